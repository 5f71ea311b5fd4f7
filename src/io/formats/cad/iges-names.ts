import type { Decode } from '../../../spec/text.js';

const LINE_COLUMNS = 80;
const SECTION_COLUMN = 72;
const PARAMETER_COLUMNS = 64;
/** Of an entity's label, in the second line of its directory entry. */
const LABEL_COLUMN = 56;
const LABEL_COLUMNS = 8;
const [CR, LF, SPACE, ZERO, D, H, P] = [...'\r\n 0DHP'].map((character) => character.charCodeAt(0));

const isBeyondAscii = (byte: number): boolean => byte > 0x7f;

/**
 * OpenCascade takes every name for UTF-8, and garbles any other. So it is given the file with an ASCII stand-in of the
 * same length for each name that is not ASCII, and `nameOf` turns those back.
 */
export function withAsciiNames(file: Uint8Array, decode: Decode): { bytes: Uint8Array; nameOf(read: string): string } {
  if (!file.some(isBeyondAscii)) return { bytes: file, nameOf: (read) => read };
  const bytes = file.slice();
  const names = new Map<string, Uint8Array>();
  for (const places of placesOfStrings(file)) {
    const name = Uint8Array.from(places, (place) => file[place]);
    const standIn = `~${names.size.toString(36)}`.padStart(name.length, '~');
    if (!name.some(isBeyondAscii) || standIn.length > name.length) continue;
    names.set(standIn, name);
    for (const [at, place] of places.entries()) bytes[place] = standIn.charCodeAt(at);
  }
  const restore = (standIn: string): string => {
    const name = names.get(standIn);
    return name ? decode(name) : standIn;
  };
  return { bytes, nameOf: (read) => read.replace(/~+[\da-z]+/, restore) };
}

/** Where the bytes of each label lie, and of each string among the parameters: `5HShaft`, which may run over lines. */
function* placesOfStrings(file: Uint8Array): Generator<number[]> {
  let string: number[] = [];
  let [count, left] = [0, 0];
  for (let line = 0; line < file.length; line += LINE_COLUMNS) {
    while (file[line] === CR || file[line] === LF) line++;
    const section = file[line + SECTION_COLUMN];
    if (section === D) {
      const label = Array.from({ length: LABEL_COLUMNS }, (_, at) => line + LABEL_COLUMN + at);
      const isInk = (place: number): boolean => file[place] !== SPACE;
      yield label.slice(label.findIndex(isInk), label.findLastIndex(isInk) + 1);
    }
    for (let place = line; section === P && place < line + PARAMETER_COLUMNS; place++) {
      if (left > 0) {
        string.push(place);
        if (--left === 0) yield string;
        continue;
      }
      if (file[place] === H) [string, left] = [[], count];
      const digit = file[place] - ZERO;
      count = digit >= 0 && digit <= 9 ? 10 * count + digit : 0;
    }
  }
}
