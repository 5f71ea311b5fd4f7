import type { Kind } from '../types.js';

const words = (list: string): RegExp => new RegExp(`(?<![a-z])(?:${list})s?(?![a-z])`);
/** For languages that join their words, or write no blanks. */
const endings = (list: string): RegExp => new RegExp(`(?:${list})(?:e?n|s)?(?![a-z])`);
const standards = (din: string, iso: string): RegExp => new RegExp(`(?:din ?(?:${din})|iso ?(?:${iso}))(?!\\d)`);

/** In English, German, Dutch, French, Spanish, Italian, Portuguese, Russian, Chinese and Japanese, and by standard. */
const KINDS: [Kind, ...RegExp[]][] = [
  ['insert', words('insert|inserto|heatset|helicoil|rivnut|threadsert'), endings('gewindeeinsatz|einpressmutter')],
  [
    'washer',
    words('washer|rondelle|arandela|rondella|rosetta|arruela'),
    endings('scheibe|federring|sluitring|шайба|垫圈|垫片|座金|ワッシャ'),
    standards('125|126|127|433|6798|9021', '7089|7090|7092|7093'),
  ],
  [
    'nut',
    words('nut|locknut|nyloc|nylock|tnut|wingnut|ecrou|tuerca|dado|porca'),
    endings('mutter|nutenstein|moer|гаика|螺母|ナット'),
    standards('315|439|557|562|934|982|985|1587|6923', '4032|4033|4035|4161|7040|10511'),
  ],
  [
    'screw',
    words('screw|bolt|setscrew|capscrew|grub|shcs|bhcs|fhcs|rivet|vis|boulon|tornillo|perno|vite|bullone|parafuso'),
    endings('schraube|gewindestift|schroef|bout|винт|болт|螺钉|螺栓|螺丝|ねし|ネシ|ホルト'),
    standards(
      '84|603|91[2-6]|93[13]|96[35]|6912|6921|798[1-5]|7991',
      '1207|401[47]|402[6-9]|4762|704[56]|7380|10642|145(?:79|8\\d)',
    ),
  ],
  [
    'pin',
    words('pin|dowel|goupille|pasador|spina'),
    endings('stift|штифт|销'),
    standards('7|1481|6325', '2338|8734|8752'),
  ],
  [
    'bearing',
    words('bearing|roulement|rodamiento|cuscinetto|rolamento|lm ?\\d+ ?l?uu|\\d{3,4} ?(?:zz|2 ?rs|2 ?z)'),
    endings('lager|подшипник|轴承|軸受|ヘアリンク'),
  ],
];

const BOUGHT = [
  words(
    'motor|moteur|motore|stepper|servo|nema|dynamixel|solenoid|fan|blower|pump|encoder|sensor|switch|microswitch|relay|' +
      'battery|connector|pcb|pcba|arduino|raspberry|esp ?32|lcd|oled|psu|potentiometer|camera|' +
      'power supply|speaker|joystick|valve|caster|castor|\\d\\d ?hs ?\\d+|sts ?\\d{4}|mg ?9\\d+|sg ?90|28 ?byj',
  ),
  endings('motor|lufter|schalter|platine|leiterplatte|двигатель|电机|舵机|モータ|基板'),
];

/** A name with one of these is of something that is made for a bought part, or fitted to one. */
const MADE = [
  words('mount|mounting|holder|bracket|support|soporte|supporto|clamp|adapter|adaptor|carrier|pulley|coupler|coupling'),
  endings('halter|halterung|houder|支架'),
];

/** A group with one of these may be a maker's whole product, or the author's assembly round one. */
const BUILT = [
  words('assembly|assy|asm|subassembly|module|group|unit|housing|block|frame|arm|stage|axis|drive|box|case'),
  endings('baugruppe'),
];

/** What is sprung or stretched over its seat. */
const ELASTIC = [
  words('circlip|e ?clip|c ?clip|snap ?ring|retaining ring|o ?ring|grommet'),
  endings('sicherungsring|sprengring|seegerring|borgring|挡圈|卡簧|止め輪'),
  standards('471|472|3771|6799', '3601'),
];

/** Without accents, and with `M3HexNut` split into its words. */
const plain = (name: string): string =>
  name
    .replace(/(?<=\p{Ll})(?=\p{Lu})|[_-]/gu, ' ')
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase();

/** All that a name suggests. It only ever helps a shape, as a `Nut holder` is no nut. */
export function kindsNamed(name: string): Kind[] {
  const text = plain(name);
  return KINDS.filter(([, ...forms]) => forms.some((form) => form.test(text))).map(([kind]) => kind);
}

export const soundsMade = (name: string): boolean => MADE.some((form) => form.test(plain(name)));

export const soundsElastic = (name: string): boolean =>
  !soundsMade(name) && ELASTIC.some((form) => form.test(plain(name)));

export const soundsBuilt = (name: string): boolean => BUILT.some((form) => form.test(plain(name)));

export const soundsBought = (name: string): boolean =>
  !soundsMade(name) && (BOUGHT.some((form) => form.test(plain(name))) || kindsNamed(name).includes('bearing'));

/** As a maker names the insides of its product: `DC15_A01_CASE`. */
export const soundsCoded = (name: string): boolean => /\d/.test(name) && !/\p{Ll}{2}|\s/u.test(name);
