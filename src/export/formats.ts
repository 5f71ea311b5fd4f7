import { InkwrightError } from '../spec/errors.js';
import { LIMITS } from '../spec/limits.js';
import type { PictureSize } from '../spec/lines.js';

const STILL_FORMATS = ['png', 'jpg', 'webp'] as const;
const VECTOR_FORMATS = ['svg', 'pdf', 'dxf'] as const;
const FILM_FORMATS = ['gif', 'webm', 'mp4'] as const;

/** `html` is for a manual alone. */
export const FORMATS = [...STILL_FORMATS, ...VECTOR_FORMATS, ...FILM_FORMATS, 'html'] as const;

export type StillFormat = (typeof STILL_FORMATS)[number];
export type VectorFormat = (typeof VECTOR_FORMATS)[number];
export type FilmFormat = (typeof FILM_FORMATS)[number];
export type Format = (typeof FORMATS)[number];

export const MEDIA_TYPES: Record<Format, string> = {
  png: 'image/png',
  jpg: 'image/jpeg',
  webp: 'image/webp',
  svg: 'image/svg+xml',
  pdf: 'application/pdf',
  dxf: 'image/vnd.dxf',
  gif: 'image/gif',
  webm: 'video/webm',
  mp4: 'video/mp4',
  html: 'text/html',
};

/** The longer side of a picture of the default size. */
export const USUAL_SIDE_PX = 1600;

/** Of JPEG and WebP, from 0 to 1: high, because thin dark lines ring first. */
export const LOSSY_QUALITY = 0.95;

/** WebP's is the format's own limit. A film's frames are held whole, and video encoders stop near here. */
const LONGEST_SIDE_PX: Partial<Record<Format, number>> = { webp: 16_383, gif: 8192, webm: 8192, mp4: 8192 };

/** A GIF counts in hundredths of a second, and viewers play a delay of one as ten. */
const FASTEST_GIF_FPS = 50;

export const isVector = (format: Format): format is VectorFormat => VECTOR_FORMATS.includes(format as VectorFormat);
export const isFilm = (format: Format): format is FilmFormat => FILM_FORMATS.includes(format as FilmFormat);

/** The format that a file name's extension stands for, if any. */
export function formatOfPath(path: string): Format | undefined {
  const extension = /\.(\w+)$/.exec(path)?.[1].toLowerCase();
  return extension === 'jpeg' ? 'jpg' : FORMATS.find((format) => format === extension);
}

/** Refuses a size or a frame rate that the format cannot hold. */
export function checkFormatHolds(format: Format, { width, height }: PictureSize, fps: number): void {
  const longestPx = LONGEST_SIDE_PX[format] ?? LIMITS.outputSidePx;
  if (Math.max(width, height) > longestPx) {
    throw new InkwrightError(`${width}x${height} is too large: a side of a ${format} file is at most ${longestPx} px.`);
  }
  if (format === 'gif' && fps > FASTEST_GIF_FPS) {
    throw new InkwrightError(
      `A gif plays at most ${FASTEST_GIF_FPS} frames a second. Lower fps, or write webm or mp4.`,
    );
  }
}
