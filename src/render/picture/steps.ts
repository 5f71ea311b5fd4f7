import type { Light } from 'three';
import type { Drawing } from '../../lines/types.js';
import type { Rgba } from '../../spec/parameters.js';
import { premultiplied } from '../../styles/colors.js';
import type { DrawOrder } from '../order/draw-order.js';
import { type BlendedLayer, surfacesOf } from '../order/layers.js';
import { addBackdrop } from '../order/three-layers.js';
import { type Guide, inkDrawing, inkGuides } from '../passes/edges/inked-strokes.js';
import type { InkedStroke } from '../passes/edges/segments.js';
import { addStrokePass } from '../passes/edges/stroke-pass.js';
import type { Frame, Layer, Target } from '../passes/frame.js';
import { addGlassLayer, addOpaqueLayer, addOverlayPasses } from '../passes/geometry/geometry-passes.js';
import { hasEmission } from '../passes/geometry/material-light.js';
import { addFusedOutput, canFuse } from '../passes/output/fused-output.js';
import { holdsGlow, type Output } from '../passes/output/host.js';
import { addOutputPass } from '../passes/output/output-pass.js';
import { addLayOver } from '../passes/output/sheets.js';
import { addPinholeFill } from '../passes/pinholes/pinholes.js';
import { fitsOneTile } from '../tiles.js';
import { addShading, type Shading } from './shading.js';

export interface PictureInputs {
  background: Rgba;
  /** three is to draw the scene's background, which is an image. */
  hasBackgroundImage: boolean;
  drawing?: Drawing;
  guides: readonly Guide[];
  order: DrawOrder;
  /** All of the scene's, for what three draws. */
  lights: Light[];
  output: Output;
}

/** The opaque surfaces, shaded but not yet lined. */
export interface Ground {
  picture: Target;
  opaque: Layer;
  shaded: Shading;
  strokes: Record<'highlights' | 'opaque' | 'glass', readonly InkedStroke[]>;
}

export function addGround(frame: Frame, inputs: PictureInputs): Ground {
  const { background, hasBackgroundImage, drawing, guides, order, lights } = inputs;
  const picture: Target = { name: 'picture', spec: { formats: ['rgba8'], depth: 'surface' } };
  const strokes = drawing ? inkDrawing(frame, drawing, guides) : { highlights: [], opaque: [], glass: [] };
  frame.graph.add({
    name: 'background',
    reads: [],
    writes: [picture],
    run: (targetOf) => frame.gpu.bind(targetOf(picture), { color: premultiplied(background) }),
  });
  if (hasBackgroundImage || order.backdrops.length > 0) {
    frame.backdrop = addBackdrop(frame, order.backdrops, lights, hasBackgroundImage);
    addLayOver(frame, frame.backdrop, picture);
  }

  const opaque = addOpaqueLayer(frame, order);
  if (frame.quality === 'final' && !order.isUnusual && (drawing?.hasOpenMeshes ?? true)) addPinholeFill(frame, opaque);
  const shaded = addShading(frame, opaque, picture);
  addOverlayPasses(frame, picture);
  return { picture, opaque, shaded, strokes };
}

export function addLines(
  frame: Frame,
  { opaque, shaded, strokes }: Ground,
  guides: readonly Guide[],
  target: Target,
): void {
  shaded.lines.paint(target);
  addStrokePass(frame, opaque, strokes.highlights, target);
  addStrokePass(frame, opaque, [...strokes.opaque, ...inkGuides(frame, guides)], target);
}

export function addGlass(
  frame: Frame,
  opaque: Layer,
  layer: BlendedLayer,
  { hasStencil }: DrawOrder,
  target: Target,
): Layer {
  const glass = addGlassLayer(frame, opaque, surfacesOf(layer), { isStacked: layer.kind !== 'veils', hasStencil });
  addShading(frame, glass, target).lines.paint(target);
  return glass;
}

/** When nothing is laid over the style, its last pass can write to the viewport itself. Tells whether it does. */
export function addOutput(
  frame: Frame,
  ground: Ground,
  { background, output }: PictureInputs,
  isLastReader: boolean,
): boolean {
  const { picture, opaque, shaded } = ground;
  const isStyleAlone = shaded.draws.length > 0 && frame.graph.writersOf(picture).length === shaded.draws.length + 1;
  const isFused =
    isLastReader &&
    isStyleAlone &&
    canFuse(frame, output) &&
    !(holdsGlow(output) && hasEmission(opaque)) &&
    fitsOneTile(frame, output.shown, picture);
  if (isFused) addFusedOutput(frame, shaded.draws, background, output);
  else addOutputPass(frame, opaque, picture, output);
  return isFused;
}
