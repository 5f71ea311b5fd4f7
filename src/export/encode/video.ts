import {
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  StreamTarget,
  type VideoCodec,
  VideoSample,
  VideoSampleSource,
  WebMOutputFormat,
} from 'mediabunny';
import { InkwrightError } from '../../spec/errors.js';
import { canvasOverWhite, contextOf, type Pixels } from '../pixels.js';
import type { ByteSink, Film } from './types.js';

// A dynamic import of the package itself would keep all of it in a bundle.
export { getEncodableVideoCodecs } from 'mediabunny';

/** The most widely played first. Some builds of Chromium have no H.264 encoder. */
const CODECS: Record<'webm' | 'mp4', VideoCodec[]> = { webm: ['vp9', 'vp8', 'av1'], mp4: ['avc', 'vp9', 'av1'] };

/** A ceiling several times what filmed footage needs: line art and paper grain smear at less. */
const BITS_PER_PIXEL = 0.6;
const LEAST_BITRATE = 2_000_000;
const CHUNK_BYTES = 2 ** 21;

export async function encodeVideo(format: 'webm' | 'mp4', film: Film, sink: ByteSink): Promise<void> {
  // H.264 halves the colour planes and so takes only even sizes.
  const [width, height] = [film.width, film.height].map((side) => (format === 'mp4' ? side + (side % 2) : side));
  const bitrate = Math.max(LEAST_BITRATE, Math.round(width * height * film.fps * BITS_PER_PIXEL));
  const codec = await getFirstEncodableVideoCodec(CODECS[format], { width, height, bitrate });
  if (!codec) {
    throw new InkwrightError(`This browser cannot encode ${format} at ${width}x${height}. Try a smaller size, or gif.`);
  }

  const keepsAlpha = format === 'webm' && film.transparent;
  const stream = new WritableStream({ write: ({ data, position }) => sink(data, position) });
  const output = new Output({
    format: format === 'mp4' ? new Mp4OutputFormat({ fastStart: 'reserve' }) : new WebMOutputFormat(),
    target: new StreamTarget(stream, { chunked: true, chunkSize: CHUNK_BYTES }),
  });
  const source = new VideoSampleSource({ codec, bitrate, alpha: keepsAlpha ? 'keep' : 'discard' });
  output.addVideoTrack(source, { frameRate: film.fps, maximumPacketCount: film.frameCount });
  await output.start();
  try {
    let frame = 0;
    for await (const pixels of film.frames) {
      const padded = padTo(pixels, width, height);
      const canvas = keepsAlpha ? contextOf(padded).canvas : canvasOverWhite(padded);
      const sample = new VideoSample(canvas, { timestamp: frame++ / film.fps, duration: 1 / film.fps });
      await source.add(sample).finally(() => sample.close());
    }
    await output.finalize();
  } catch (error) {
    await output.cancel();
    throw error;
  }
}

/** Adds at most one column and one row, by repeating the last. */
function padTo(pixels: Pixels, width: number, height: number): Pixels {
  if (width === pixels.width && height === pixels.height) return pixels;
  const source = new Uint32Array(pixels.data.buffer);
  const padded = new Uint32Array(width * height);
  for (let y = 0; y < height; y++) {
    const start = Math.min(y, pixels.height - 1) * pixels.width;
    padded.set(source.subarray(start, start + pixels.width), y * width);
    padded[(y + 1) * width - 1] = source[start + pixels.width - 1];
  }
  return { width, height, data: new Uint8ClampedArray(padded.buffer) };
}
