import { drawingOptionsOf } from '../lines/options.js';
import type { DrawingOptions } from '../lines/types.js';
import { isGeometryPass, type Style } from '../spec/effect.js';
import { type PictureSize, resolveLineStyle } from '../spec/lines.js';
import type { Parameters } from '../spec/parameters.js';
import type { DrawnMesh } from './passes/frame.js';

/** A style's own vertex shader may move every part, and then only the detector can find its lines. */
export function takesTrueEdges(style: Style): boolean {
  const passes = style.techniques.flatMap((technique) => technique.passes);
  return style.lines === 'edges' && !passes.some((pass) => isGeometryPass(pass) && pass.writes !== 'distortion');
}

/** The drawing leaves out parts with a material of their own, but knows nothing of a part's style. */
export function isMovedByItsStyle({ look, options }: DrawnMesh): boolean {
  return !options.material && look.surfacePasses.length > 0;
}

/** What to ask of `drawLines` for a final picture in pixels; undefined when it needs no drawing. */
export function drawingOptionsFor(
  style: Style,
  parameters: Parameters,
  picture: PictureSize,
  hiddenLines: 'none' | 'dashed' = 'none',
): DrawingOptions | undefined {
  const options = drawingOptionsOf(resolveLineStyle(style, parameters, picture), picture, hiddenLines === 'dashed');
  if (options.kinds?.length === 0 || !(options.hidden || takesTrueEdges(style))) return undefined;
  return { ...options, cutouts: 'skip', curveStrayPx: 0 };
}
