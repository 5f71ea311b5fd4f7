import { InkwrightError } from '../../../src/spec/errors.js';

export type Content = string | Uint8Array;

export interface Shape {
  name: string;
  points: number[][];
  faces: number[][];
}

export function box(name: string, corner = [0, 0, 0], sides = [1, 2, 3]): Shape {
  const points = Array.from({ length: 8 }, (_, at) =>
    corner.map((least, axis) => least + ((at >> axis) & 1) * sides[axis]),
  );
  return { name, points, faces: ['0231', '4576', '0154', '2673', '0462', '1375'].map((face) => [...face].map(Number)) };
}

export const fanned = ({ faces }: Shape) =>
  faces.flatMap((face) => face.slice(2).map((last, at) => [face[0], face[at + 1], last]));

export const insideOut = (shape: Shape) => ({ ...shape, faces: fanned(shape).map((face) => face.toReversed()) });

export const bytesOf = (content: Content) =>
  typeof content === 'string' ? new TextEncoder().encode(content) : content;

export const concat = (...pieces: Content[]) => Uint8Array.from(pieces.flatMap((piece) => [...bytesOf(piece)]));

export const raw = (array: ArrayBufferView) => new Uint8Array(array.buffer);
export const uint32 = (...values: number[]) => raw(Uint32Array.from(values));
export const float32 = (...values: number[]) => raw(Float32Array.from(values));

export const resolverOf = (files: Record<string, Content>, asked: string[] = []) => ({
  async read(path: string) {
    asked.push(path);
    if (!Object.hasOwn(files, path)) throw new InkwrightError(`${path}: no such file`);
    return bytesOf(files[path]);
  },
});

/** A TGA of 24 bits with its bottom row first: red and green on top, blue and white below. */
export const QUARTERS_TGA = Uint8Array.of(
  0,
  0,
  2,
  0,
  0,
  0,
  0,
  0,
  0,
  0,
  0,
  0,
  2,
  0,
  2,
  0,
  24,
  0,
  255,
  0,
  0,
  255,
  255,
  255,
  0,
  0,
  255,
  0,
  255,
  0,
);

/** A BMP two pixels wide, whose palette is red, green, blue and white. */
export function bmp(bits: number, height: number, compression: number, body: number[]) {
  const palette = uint32(0xff0000, 0x00ff00, 0x0000ff, 0xffffff);
  const header = uint32(0, 0, 70, 40, 2, height, 1 + (bits << 16), compression, 0, 0, 0, 4, 0);
  return concat('BM', header, palette, Uint8Array.from(body));
}
