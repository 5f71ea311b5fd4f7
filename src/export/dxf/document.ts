/** Group codes and their values, in turn. */
export type Tags = (number | string)[];

export interface DxfLayer {
  name: string;
  /** In hundredths of a millimetre. */
  lineweight: number;
  /** Unset, it is continuous. */
  linetype?: string;
}

/** In drawing units. */
export interface DxfLinetype {
  name: string;
  /** Dashes and gaps in turn. */
  pattern: number[];
}

/** Lengths are in drawing units. */
export interface DimensionStyle {
  textHeight: number;
  arrow: number;
  gap: number;
  extensionOffset: number;
  extensionOverrun: number;
  decimals: number;
}

export interface DxfSetup {
  /** The value of $INSUNITS. */
  units: number;
  extents: { left: number; bottom: number; right: number; top: number };
  layers: DxfLayer[];
  linetypes: DxfLinetype[];
  /** The file name of the font for text. */
  font: string;
  dimensions?: DimensionStyle;
}

export const APPLICATION = 'INKWRIGHT';

interface Block {
  name: string;
  handle: string;
  entities: string[];
}

const ANONYMOUS = 1;
const BLACK_OR_WHITE = 7;
const IMPERIAL_UNITS = [1, 2];
const SPACES = ['*Model_Space', '*Paper_Space'];

/** The frame of an AutoCAD 2007 file, the first version in UTF-8, with every table and block that AutoCAD insists on. */
export class DxfDocument {
  private lastHandle = 0;
  private readonly blocks = SPACES.map((name): Block => ({ name, handle: this.handle(), entities: [] }));
  private owner = this.blocks[0];

  constructor(readonly setup: DxfSetup) {}

  /** `common` holds the tags that any entity may have, and `body` those of its type. */
  add(type: string, layer: string, common: string, body: string): void {
    const { handle: owner, entities } = this.owner;
    entities.push(`0\n${type}\n5\n${this.handle()}\n330\n${owner}\n100\nAcDbEntity\n8\n${layer}\n${common}${body}`);
  }

  /** What `fill` adds goes into a new anonymous block, whose name is given. */
  addBlock(fill: () => void): string {
    const outer = this.owner;
    const block = { name: `*D${this.blocks.length - SPACES.length + 1}`, handle: this.handle(), entities: [] };
    this.blocks.push(block);
    this.owner = block;
    fill();
    this.owner = outer;
    return block.name;
  }

  toString(): string {
    const sections = [
      section('CLASSES', ''),
      section('TABLES', this.tables()),
      section('BLOCKS', this.definitions()),
      section('ENTITIES', this.blocks[0].entities.join('')),
      section('OBJECTS', this.objects()),
    ];
    // The header comes last, since it states the first handle that is still free.
    return `${section('HEADER', this.header())}${sections.join('')}0\nEOF\n`;
  }

  private handle(): string {
    return (++this.lastHandle).toString(16).toUpperCase();
  }

  private header(): string {
    const { units, extents } = this.setup;
    return tags(
      [9, '$ACADVER', 1, 'AC1021'],
      [9, '$DWGCODEPAGE', 3, 'ANSI_1252'],
      [9, '$HANDSEED', 5, this.handle()],
      [9, '$INSUNITS', 70, units],
      [9, '$MEASUREMENT', 70, IMPERIAL_UNITS.includes(units) ? 0 : 1],
      [9, '$LTSCALE', 40, 1],
      [9, '$LWDISPLAY', 290, 1],
      ...dimensionVariables(this.setup.dimensions).map(({ name, code, value }) => [
        9,
        name,
        isLength(code) ? 40 : 70,
        value,
      ]),
      [9, '$EXTMIN', 10, extents.left, 20, extents.bottom, 30, 0],
      [9, '$EXTMAX', 10, extents.right, 20, extents.top, 30, 0],
    );
  }

  private tables(): string {
    const { extents, layers, font, dimensions } = this.setup;
    const [width, height] = [extents.right - extents.left, extents.top - extents.bottom];
    const centre = [12, extents.left + width / 2, 22, extents.bottom + height / 2];
    const linetypes = [
      ...['ByBlock', 'ByLayer', 'Continuous'].map((name) => [2, name, 70, 0, 3, '', 72, 65, 73, 0, 40, 0]),
      ...this.setup.linetypes.map(dashedLinetype),
    ];
    const layerRecords = [{ name: '0', lineweight: -3 }, ...layers].map(({ name, lineweight, linetype }: DxfLayer) => {
      return [2, name, 70, 0, 62, BLACK_OR_WHITE, 6, linetype ?? 'Continuous', 370, lineweight, 390, 0];
    });
    return [
      this.table('VPORT', 'Viewport', [
        [2, '*Active', 70, 0, 10, 0, 20, 0, 11, 1, 21, 1, ...centre, 40, height, 41, width / height],
      ]),
      this.table('LTYPE', 'Linetype', linetypes),
      this.table('LAYER', 'Layer', layerRecords),
      this.table('STYLE', 'TextStyle', [[2, 'Standard', 70, 0, 40, 0, 41, 1, 50, 0, 71, 0, 42, 2.5, 3, font, 4, '']]),
      this.table('VIEW', 'View', []),
      this.table('UCS', 'UCS', []),
      this.table(
        'APPID',
        'RegApp',
        ['ACAD', APPLICATION].map((name) => [2, name, 70, 0]),
      ),
      this.table('DIMSTYLE', 'DimStyle', [
        [2, 'Standard', 70, 0, ...dimensionVariables(dimensions).flatMap(({ code, value }) => [code, value])],
      ]),
      this.table(
        'BLOCK_RECORD',
        'Block',
        this.blocks.map(({ name }) => [2, name]),
        this.blocks.map(({ handle }) => handle),
      ),
    ].join('');
  }

  private table(type: string, subclass: string, records: Tags[], handles: string[] = []): string {
    const table = this.handle();
    const isDimStyle = type === 'DIMSTYLE';
    return tags(
      [0, 'TABLE', 2, type, 5, table, 330, 0, 100, 'AcDbSymbolTable', 70, records.length],
      isDimStyle ? [100, 'AcDbDimStyleTable'] : [],
      ...records.flatMap((record, index) => [
        [0, type, isDimStyle ? 105 : 5, handles[index] ?? this.handle(), 330, table],
        [100, 'AcDbSymbolTableRecord', 100, `AcDb${subclass}TableRecord`, ...record],
      ]),
      [0, 'ENDTAB'],
    );
  }

  private definitions(): string {
    const definitions = this.blocks.map(({ name, handle, entities }) => {
      const start = (type: string): Tags => [0, type, 5, this.handle(), 330, handle, 100, 'AcDbEntity', 8, '0'];
      const isSpace = SPACES.includes(name);
      const begin = [100, 'AcDbBlockBegin', 2, name, 70, isSpace ? 0 : ANONYMOUS, 10, 0, 20, 0, 30, 0, 3, name, 1, ''];
      const content = isSpace ? '' : entities.join('');
      return tags(start('BLOCK'), begin) + content + tags(start('ENDBLK'), [100, 'AcDbBlockEnd']);
    });
    return definitions.join('');
  }

  private objects(): string {
    const [root, groups] = [this.handle(), this.handle()];
    return tags(
      [0, 'DICTIONARY', 5, root, 330, 0, 100, 'AcDbDictionary', 281, 1, 3, 'ACAD_GROUP', 350, groups],
      [0, 'DICTIONARY', 5, groups, 330, root, 100, 'AcDbDictionary', 281, 1],
    );
  }
}

export function tags(...rows: Tags[]): string {
  return `${rows.flat().join('\n')}\n`;
}

function section(name: string, content: string): string {
  return `0\nSECTION\n2\n${name}\n${content}0\nENDSEC\n`;
}

function dashedLinetype({ name, pattern }: DxfLinetype): Tags {
  const period = pattern.reduce((sum, length) => sum + length);
  const elements = pattern.flatMap((length, at) => [49, at % 2 ? -length : length, 74, 0]);
  return [
    2,
    name,
    70,
    0,
    3,
    pattern.length > 2 ? '__ . __' : '__ __ __',
    72,
    65,
    73,
    pattern.length,
    40,
    period,
    ...elements,
  ];
}

const isLength = (code: number): boolean => (code >= 40 && code < 60) || (code >= 140 && code < 150);

/** Each is written twice: AutoCAD reads the style, under `code`, and LibreCAD the header, under `name`. */
function dimensionVariables(style?: DimensionStyle): { name: string; code: number; value: number }[] {
  if (!style) return [];
  const variables: [string, number, number][] = [
    ['SCALE', 40, 1],
    ['ASZ', 41, style.arrow],
    ['EXO', 42, style.extensionOffset],
    ['EXE', 44, style.extensionOverrun],
    // Text lies along its line and above it, with no trailing zeros.
    ['TIH', 73, 0],
    ['TOH', 74, 0],
    ['TAD', 77, 1],
    ['ZIN', 78, 8],
    ['TXT', 140, style.textHeight],
    ['LFAC', 144, 1],
    ['GAP', 147, style.gap],
    ['DEC', 271, style.decimals],
    ['LUNIT', 277, 2],
    ['DSEP', 278, '.'.charCodeAt(0)],
  ];
  return variables.map(([name, code, value]) => ({ name: `$DIM${name}`, code, value }));
}
