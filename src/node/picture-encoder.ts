import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Sharp } from 'sharp';
import { LOSSY_QUALITY, type StillFormat } from '../figure/formats.js';
import { InkwrightError } from '../spec/errors.js';
import { CSS_PX_PER_MM, type PictureSize } from '../spec/lines.js';
import { causeOf } from './paths.js';
import { cleanUpLater, makeTemporaryFolder, removeFolder } from './whole-file.js';

/** A larger picture waits for its last band on disk, compressed, and not in memory. */
const HELD_PIXELS = 2 ** 25;
const STRIP_ROWS = 256;
const MM_PER_INCH = 25.4;

/** The encoder is native code that takes a while to load, which is best done while waiting for pixels. */
export const loadEncoder = async (): Promise<typeof import('sharp').default> => (await import('sharp')).default;

/** Takes a picture's bands of RGBA bytes from the top down, and encodes it. */
export class PictureEncoder {
  private bands: Buffer[] = [];
  private rows = 0;
  private readonly spilled: string[] = [];
  private spill?: { folder: string; remove: () => void };

  constructor(private readonly size: PictureSize) {}

  get isComplete(): boolean {
    return this.rows === this.size.height;
  }

  async add(band: Buffer): Promise<void> {
    const { width, height } = this.size;
    this.bands.push(band);
    this.rows += band.length / (4 * width);
    const heldRows = this.rows - this.spilled.length * STRIP_ROWS;
    if (width * height > HELD_PIXELS && (heldRows >= STRIP_ROWS || this.isComplete)) await this.spillStrips();
  }

  async toPng(): Promise<Buffer> {
    return (await this.encoding('png')).toBuffer();
  }

  /** Streams to the file, so that not even the compressed poster is held. */
  async save(format: StillFormat, file: string): Promise<void> {
    await (await this.encoding(format)).toFile(file);
  }

  dispose(): void {
    this.spill?.remove();
  }

  private async encoding(format: StillFormat): Promise<Sharp> {
    const { width, height, pxPerMm = CSS_PX_PER_MM } = this.size;
    const quality = Math.round(LOSSY_QUALITY * 100);
    const sharp = await loadEncoder();
    const picture = this.spill
      ? sharp(this.spilled, { join: { across: 1 }, limitInputPixels: false }).extract({
          left: 0,
          top: 0,
          width,
          height,
        })
      : await this.fromRaw(this.bands.length === 1 ? this.bands[0] : Buffer.concat(this.bands));
    // A word processor then places the picture at the size of its page, or else of its SVG.
    picture.withDensity(pxPerMm * MM_PER_INCH);
    if (format === 'png') return picture.png();
    if (format === 'webp') return picture.webp({ quality, smartSubsample: true });
    // Optimised coding would hold all of a poster in memory.
    const settings = { quality, chromaSubsampling: '4:4:4', optimiseCoding: !this.spill };
    return picture.flatten({ background: 'white' }).jpeg(settings);
  }

  private async fromRaw(rows: Buffer): Promise<Sharp> {
    const sharp = await loadEncoder();
    const { width } = this.size;
    return sharp(rows, { raw: { width, height: rows.length / (4 * width), channels: 4 }, limitInputPixels: false });
  }

  /** Strips are joined on a grid, so all but the last must be equally tall. */
  private async spillStrips(): Promise<void> {
    if (!this.spill) {
      const folder = makeTemporaryFolder();
      this.spill = { folder, remove: cleanUpLater(() => removeFolder(folder)) };
    }
    const stripBytes = 4 * this.size.width * STRIP_ROWS;
    let rest = this.bands.length === 1 ? this.bands[0] : Buffer.concat(this.bands);
    for (; rest.length >= (this.isComplete ? 1 : stripBytes); rest = rest.subarray(stripBytes)) {
      const file = join(this.spill.folder, `${this.spilled.length}.png`);
      const strip = await (await this.fromRaw(rest.subarray(0, stripBytes))).png({ compressionLevel: 1 }).toBuffer();
      await writeFile(file, strip).catch((error) => {
        throw new InkwrightError(`Cannot keep a poster's pieces in ${this.spill?.folder}: ${causeOf(error)}`);
      });
      this.spilled.push(file);
    }
    this.bands = [Buffer.from(rest)];
  }
}
