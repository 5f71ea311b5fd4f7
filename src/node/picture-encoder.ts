import type { Sharp } from 'sharp';
import { LOSSY_QUALITY, type StillFormat } from '../export/formats.js';
import { CSS_PX_PER_MM, type PictureSize } from '../spec/lines.js';
import type { Spill } from './spill.js';

/** A larger picture waits for its last rows on disk, and not in memory. */
const HELD_PIXELS = 2 ** 25;
const MM_PER_INCH = 25.4;

/** The encoder is native code that takes a while to load, which is best done while waiting for pixels. */
export const loadEncoder = async (): Promise<typeof import('sharp').default> => (await import('sharp')).default;

/** Takes a picture's rows of RGBA bytes from the top down, and encodes it. */
export class PictureEncoder {
  private readonly held: Buffer[] = [];
  private spill?: Spill;
  private rows = 0;

  constructor(private readonly size: PictureSize) {}

  get isComplete(): boolean {
    return this.rows === this.size.height;
  }

  async add({ buffer, byteOffset, length }: Uint8Array | Uint8ClampedArray): Promise<undefined> {
    const rows = Buffer.from(buffer, byteOffset, length);
    const { width, height } = this.size;
    this.rows += rows.length / (4 * width);
    if (width * height > HELD_PIXELS) this.spill ??= new (await import('./spill.js')).Spill(this.size);
    if (this.spill) await this.spill.add(rows);
    else this.held.push(rows);
  }

  async toPng(top: number = 0, rows: number = this.size.height): Promise<Buffer> {
    return (await this.encoding('png')).extract({ left: 0, top, width: this.size.width, height: rows }).toBuffer();
  }

  /** Streams to the file, so that not even the compressed poster is held. */
  async save(format: StillFormat, file: string): Promise<void> {
    await (await this.encoding(format)).toFile(file);
  }

  dispose(): void {
    this.spill?.dispose();
  }

  private async encoding(format: StillFormat): Promise<Sharp> {
    const { width, height, pxPerMm = CSS_PX_PER_MM } = this.size;
    const sharp = await loadEncoder();
    await this.spill?.finish();
    const picture = this.spill
      ? sharp(this.spill.file, { limitInputPixels: false })
      : sharp(Buffer.concat(this.held), { raw: { width, height, channels: 4 } });
    // A word processor then places the picture at the size of its page, or else of its SVG.
    picture.withDensity(pxPerMm * MM_PER_INCH);
    const quality = Math.round(LOSSY_QUALITY * 100);
    if (format === 'png') return picture.png();
    if (format === 'webp') return picture.webp({ quality, smartSubsample: true });
    // Optimised coding would hold all of a poster in memory.
    const settings = { quality, chromaSubsampling: '4:4:4', optimiseCoding: !this.spill };
    return picture.flatten({ background: 'white' }).jpeg(settings);
  }
}
