import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import sharp from 'sharp';
import type { Picture, Polyline } from './polyline.js';

/** A drawing, and the runs of line in which it differs from its reference. */
export interface Difference {
  drawn: Picture;
  missed: Polyline[];
  added: Polyline[];
}

/** Writes a PNG of the drawing in grey, with missed lines in red and added ones in blue. */
export async function writeOverlay(path: string, { drawn, missed, added }: Difference): Promise<void> {
  const pathData = (line: Polyline) => `M${line.map(({ x, y }) => `${x.toFixed(2)} ${y.toFixed(2)}`).join(' ')}`;
  const paths = (lines: Polyline[], color: string, widthPx: number) =>
    lines.map((line) => `<path d="${pathData(line)}" stroke="${color}" stroke-width="${widthPx}"/>`).join('');
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${drawn.width} ${drawn.height}" fill="none"
    stroke-linecap="round">${paths(drawn.lines, '#888', 0.6)}${paths(missed, 'red', 1.5)}${paths(added, 'blue', 1.5)}</svg>`;
  mkdirSync(dirname(path), { recursive: true });
  // Twice the picture's size, to part lines that lie a pixel apart.
  await sharp(Buffer.from(svg), { density: 144, unlimited: true }).flatten({ background: 'white' }).toFile(path);
}
