import type { EdgeKinds } from '../mesh/features/edge-kinds.js';
import { InkwrightError } from '../spec/errors.js';
import { DEFAULT_CREASE_ANGLE_DEG, LINE_KINDS, type LineStyle, type PictureSize, pictureScale } from '../spec/lines.js';
import { kindSet } from './kinds.js';
import type { DrawingOptions } from './types.js';

/** In the reference picture. */
const DEFAULT_LINE_WIDTH_PX = 1.6;

/** The options with their defaults filled in. */
export interface Settings {
  /** The set of kinds to draw. */
  kinds: number;
  hidden: boolean;
  creaseAngleDeg: number;
  /** 0 for exact lines. */
  lineWidthPx: number;
  curveStrayPx: number;
  edgesAsSilhouettes: boolean;
  plainSmallParts: boolean;
}

/** What to ask of `drawLines` for these pens, in pixels and in vectors alike. */
export function drawingOptionsOf(
  { pens, creaseAngleDeg, shadeLines }: LineStyle,
  { width, height }: PictureSize,
  wantsHidden: boolean,
): DrawingOptions {
  const kinds = LINE_KINDS.filter((kind) => pens[kind].widthPx > 0);
  const looksLikeSilhouette = (kind: 'sharp' | 'crease'): boolean =>
    JSON.stringify(pens[kind]) === JSON.stringify(pens.silhouette);
  return {
    width,
    height,
    creaseAngleDeg,
    kinds,
    shadeLines,
    highlights: pens.highlight.widthPx > 0,
    hidden: wantsHidden && pens.hidden.widthPx > 0,
    lineWidthPx: pens.crease.widthPx || pens.sharp.widthPx || pens.silhouette.widthPx || pens.outline.widthPx / 2,
    edgesAsSilhouettes: !looksLikeSilhouette('sharp') && !looksLikeSilhouette('crease'),
  };
}

/** The `Edge` of each half-edge, for exact lines or for tidy ones. */
export const kindsFor = ({ kinds, exactKinds = kinds }: EdgeKinds, { lineWidthPx }: Settings): Uint8Array =>
  lineWidthPx > 0 ? kinds : exactKinds;

export function settingsOf(options: DrawingOptions): Settings {
  const { width, height, lineWidthPx = DEFAULT_LINE_WIDTH_PX * pictureScale(options) } = options;
  if (!(width > 0 && height > 0 && Number.isFinite(width * height))) {
    throw new InkwrightError(`A drawing needs a width and a height above zero, but got ${width} and ${height}`);
  }
  if (!(lineWidthPx >= 0 && lineWidthPx < Infinity)) {
    throw new InkwrightError(`lineWidthPx is ${lineWidthPx}, but must be a number from zero up`);
  }
  const unknown = options.kinds?.find((kind) => !LINE_KINDS.includes(kind));
  if (unknown) throw new InkwrightError(`${unknown} is no kind of line; those are ${LINE_KINDS.join(', ')}`);
  return {
    kinds: kindSet(options.kinds ?? LINE_KINDS),
    hidden: options.hidden ?? false,
    creaseAngleDeg: options.creaseAngleDeg ?? DEFAULT_CREASE_ANGLE_DEG,
    lineWidthPx: options.tidy === false ? 0 : lineWidthPx,
    curveStrayPx: options.curveStrayPx ?? Infinity,
    edgesAsSilhouettes: options.edgesAsSilhouettes ?? false,
    plainSmallParts: options.plainSmallParts ?? false,
  };
}
