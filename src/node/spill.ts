import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { crc32, createDeflate } from 'node:zlib';
import { InkwrightError } from '../spec/errors.js';
import type { PictureSize } from '../spec/lines.js';
import { causeOf } from './files/paths.js';
import { cleanUpLater, makeTemporaryFolder, removeFolder } from './files/whole-file.js';

const SIGNATURE = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');
const RGBA_8_BITS = [8, 6, 0, 0, 0];
const NO_FILTER = Buffer.of(0);

/**
 * A poster's rows, waiting on disk as a barely compressed PNG. The encoder takes raw pixels only all at once, and
 * keeps every piece of a joined picture, but it reads one PNG a few rows at a time.
 */
export class Spill {
  private readonly folder = makeTemporaryFolder();
  private readonly deflate = createDeflate({ level: 1, chunkSize: 2 ** 20 });
  private readonly written: Promise<void>;
  readonly file = join(this.folder, 'rows.png');
  readonly dispose = cleanUpLater(() => {
    this.deflate.destroy();
    removeFolder(this.folder);
  });

  constructor(private readonly size: PictureSize) {
    async function* chunks(compressed: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
      yield SIGNATURE;
      yield chunkOf('IHDR', Buffer.of(...bigEndian(size.width), ...bigEndian(size.height), ...RGBA_8_BITS));
      for await (const data of compressed) yield chunkOf('IDAT', data);
      yield chunkOf('IEND', Buffer.of());
    }
    this.written = pipeline(this.deflate, chunks, createWriteStream(this.file)).catch((error) => {
      throw new InkwrightError(`Cannot keep a poster's rows in ${this.folder}: ${causeOf(error)}`, { cause: error });
    });
    this.written.catch(() => undefined);
  }

  async add(rows: Buffer): Promise<void> {
    const rowBytes = 4 * this.size.width;
    const pieces: Buffer[] = [];
    for (let at = 0; at < rows.length; at += rowBytes) pieces.push(NO_FILTER, rows.subarray(at, at + rowBytes));
    await Promise.race([this.written, new Promise((done) => this.deflate.write(Buffer.concat(pieces), done))]);
  }

  finish(): Promise<void> {
    this.deflate.end();
    return this.written;
  }
}

function chunkOf(type: string, data: Buffer): Buffer {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([bigEndian(data.length), body, bigEndian(crc32(body))]);
}

const bigEndian = (value: number): Buffer => Buffer.of(value >>> 24, value >>> 16, value >>> 8, value);
