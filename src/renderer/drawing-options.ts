import type { DrawingOptions } from '../drawing/types.js';
import { isGeometryPass, type Style } from '../spec/effect.js';
import { LINE_KINDS, type PictureSize, resolveLineStyle } from '../spec/lines.js';
import type { Parameters } from '../spec/parameters.js';

/** A style's own vertex shader may move every part, and then only the detector can find its lines. */
export function takesTrueEdges(style: Style): boolean {
  const passes = style.techniques.flatMap((technique) => technique.passes);
  return style.lines === 'edges' && !passes.some((pass) => isGeometryPass(pass) && pass.writes !== 'distortion');
}

/** What to ask of `drawLines` for a final picture in pixels; undefined when it needs no drawing. */
export function drawingOptionsFor(
  style: Style,
  parameters: Parameters,
  picture: PictureSize,
  hiddenLines: 'none' | 'dashed' = 'none',
): DrawingOptions | undefined {
  const { pens, creaseAngleDeg } = resolveLineStyle(style, parameters, picture);
  const kinds = LINE_KINDS.filter((kind) => pens[kind].widthPx > 0);
  const hidden = hiddenLines === 'dashed' && pens.hidden.widthPx > 0;
  if (kinds.length === 0 || !(hidden || takesTrueEdges(style))) return undefined;
  const lineWidthPx = pens.crease.widthPx || pens[kinds[0]].widthPx;
  return { width: picture.width, height: picture.height, creaseAngleDeg, kinds, hidden, lineWidthPx, cutouts: 'skip' };
}
