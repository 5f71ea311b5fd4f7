import { Color, NoColorSpace, type Texture } from 'three';
import { pathBeside } from '../../spec/resolver.js';
import { withoutByteOrderMark } from '../../spec/text.js';
import { colorWrittenBy, type MaterialSpec, patternedGlow } from '../objects/materials.js';
import type { Reading } from '../reading.js';

/** A material's statements by their keyword in lower case, and the library that they stand in. */
export interface MtlEntry {
  library: string;
  /** The library's first line, in which a program may have signed it. */
  heading: string;
  statements: Map<string, string>;
}

const MAP_OPTION = /^-(?:(o|s|t|mm)((?:\s+[-+]?[\d.]+(?:e[-+]?\d+)?(?=\s)){1,3})|[a-z]+\s+\S+)\s+/i;

const AFTER_FILE_NAME = /(?<=\.(mtl|png|jpe?g|webp|avif|gif|ktx2|tga|bmp)"?)\s*#.*/i;

/** Names may hold a hash, as `Material #25` does. It starts a comment where it stands alone. */
export function withoutComment(text: string): string {
  return text.replace(/(^|\s)#(\s.*)?$/, '').trimEnd();
}

function fileNamesIn(text: string): string {
  return withoutComment(text.replace(AFTER_FILE_NAME, ''));
}

/** `libraries` are the texts of `mtllib` lines: each is one name with blanks in it, or several names. */
export async function readLibraries(libraries: Iterable<string>, reading: Reading): Promise<Map<string, MtlEntry>> {
  const entries = new Map<string, MtlEntry>();
  for (const reference of [...libraries].flatMap((line) => fileNamesIn(line).split(/(?<=\.mtl"?)\s+/i)).map(unquoted)) {
    const bytes = await reading.optional('its materials', () => reading.sideFile(reference));
    let statements = new Map<string, string>();
    const lines = bytes ? textOf(bytes, reading).split(/[\r\n]+/) : [];
    for (const line of lines) {
      const [, keyword = '', rest = ''] = /^(\S+)\s*(.*)$/.exec(line.trim()) ?? [];
      if (keyword.toLowerCase() === 'newmtl') {
        statements = new Map();
        entries.set(withoutComment(rest), {
          library: pathBeside(reading.path, reference),
          heading: lines[0],
          statements,
        });
      } else statements.set(keyword.toLowerCase(), rest);
    }
  }
  return entries;
}

function textOf(file: Uint8Array, { text, utf8Text }: Reading): string {
  const bytes = withoutByteOrderMark(file);
  return bytes === file ? text(bytes) : utf8Text(bytes);
}

export async function materialOf(
  name: string,
  { library, heading, statements }: MtlEntry,
  reading: Reading,
): Promise<MaterialSpec> {
  if (/^(spectral|xyz)\b/i.test(statements.get('kd') ?? '')) {
    reading.leaveOut('spectral or CIE XYZ colours', name);
    statements.delete('kd');
  }
  const [dissolve] = numbersIn(statements.get('d'));
  const [transparency] = numbersIn(statements.get('tr'));
  const [diffuse, emissive] = ['kd', 'ke'].map((keyword) => {
    const [red, green = red, blue = red] = numbersIn(statements.get(keyword));
    return red === undefined ? undefined : colorWrittenBy(heading, [red, green, blue]);
  });
  const glow = await mapOf(statements.get('map_ke'), library, reading);
  // Scans often carry their picture as light given off by a black surface.
  const map = (await mapOf(statements.get('map_kd'), library, reading)) ?? (diffuse?.getHex() === 0 ? glow : undefined);
  const mask = await mapOf(statements.get('map_d'), library, reading);
  const alphaMap = mask?.source === map?.source ? undefined : mask;
  if (alphaMap) alphaMap.colorSpace = NoColorSpace;
  // Exporters that use a texture in place of the colour leave the colour black.
  const color = map && diffuse?.getHex() === 0 ? undefined : diffuse;
  // Some exporters reverse the sense, or leave all to the mask: a material that cannot be seen at all is never meant.
  const opacity = (dissolve ?? (transparency < 1 ? 1 - transparency : 1)) || 1;
  // Beside `map_Kd` alone, `Ke` is the share of that picture which 3ds Max shows unshaded.
  const isPatterned = Boolean(map) || statements.has('map_ke');
  const emission = isPatterned
    ? patternedGlow(emissive?.getHex() ? emissive : new Color('white'), glow, map)
    : { emissive };
  return { name, color, ...emission, opacity, map, alphaMap, blended: Boolean(mask) };
}

async function mapOf(statement: string | undefined, library: string, reading: Reading): Promise<Texture | undefined> {
  if (!statement) return undefined;
  const options: Record<string, number[]> = {};
  let rest = statement;
  for (let option = MAP_OPTION.exec(rest); option; option = MAP_OPTION.exec(rest)) {
    options[option[1]] = numbersIn(option[2]);
    rest = rest.slice(option[0].length);
  }
  const reference = unquoted(fileNamesIn(rest));
  const texture = await reading.texture(reference, () => reading.sideFile(reference, library));
  texture?.repeat.set(options.s?.[0] ?? 1, options.s?.[1] ?? 1);
  texture?.offset.set(options.o?.[0] ?? 0, options.o?.[1] ?? 0);
  return texture;
}

function numbersIn(text = ''): number[] {
  const words = text.replace(/#.*/, '').replaceAll(',', '.').match(/\S+/g) ?? [];
  return words.map(Number).filter(Number.isFinite);
}

function unquoted(text: string): string {
  return text.replace(/^"(.*)"$/, '$1');
}
