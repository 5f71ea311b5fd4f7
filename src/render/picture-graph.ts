import type { Light } from 'three';
import type { Drawing } from '../lines/types.js';
import type { ChannelName } from '../spec/effect.js';
import type { Rgba } from '../spec/parameters.js';
import { premultiplied } from '../styles/colors.js';
import type { DrawOrder } from './order/draw-order.js';
import { type BlendedLayer, surfacesOf } from './order/layers.js';
import type { Item } from './order/render-list.js';
import { addBackdrop, addOthers, takesShadows } from './order/three-layers.js';
import { addDistortion } from './passes/distortion/distortion.js';
import { type Guide, inkDrawing, inkGuides } from './passes/edges/inked-strokes.js';
import type { InkedStroke } from './passes/edges/segments.js';
import { addStrokePass } from './passes/edges/stroke-pass.js';
import type { Channel, Frame, Layer, ShaderPiece, Target } from './passes/frame.js';
import { addGlassLayer, addOpaqueLayer, addOverlayPasses } from './passes/geometry/geometry-passes.js';
import { hasEmission } from './passes/geometry/material-light.js';
import { lightChannel } from './passes/lighting/lighting.js';
import { DetectedLines } from './passes/lines/detected-lines.js';
import { occlusionChannel } from './passes/occlusion/occlusion.js';
import { addFusedOutput, canFuse } from './passes/output/fused-output.js';
import { holdsGlow, type Output } from './passes/output/host.js';
import { addOutputPass, addSheetOutput, type Sheet } from './passes/output/output-pass.js';
import { addLayOver, addOwnLines, addSheet } from './passes/output/sheets.js';
import { paperChannel } from './passes/paper/paper.js';
import { addPinholeFill } from './passes/pinholes/pinholes.js';
import type { ChannelSource, PassContext } from './passes/screen/pass-pieces.js';
import { addRetouching } from './passes/screen/retouch.js';
import type { ScreenDraw } from './passes/screen/screen-draw.js';
import { addStylePasses } from './passes/screen/style-passes.js';
import { shadowChannel } from './passes/shadow/shadow.js';
import { addSky } from './passes/sky/sky.js';
import { addLightSprites } from './passes/sprites/light-sprites.js';
import { strokesChannel } from './passes/strokes/strokes.js';
import { fitsOneTile } from './tiles.js';

/** The channels that take passes of their own. The others are in the G-buffer. */
const CHANNEL_SOURCES: Partial<Record<ChannelName, Channel>> = {
  light: lightChannel,
  shadow: shadowChannel,
  occlusion: occlusionChannel,
  strokes: strokesChannel,
  paper: paperChannel,
};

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
interface Ground {
  picture: Target;
  opaque: Layer;
  shaded: Shading;
  strokes: Record<'highlights' | 'opaque' | 'glass', readonly InkedStroke[]>;
}

interface Shading {
  lines: DetectedLines;
  channelOf: ChannelSource;
  draws: ScreenDraw[];
  /** Of the picture's own style. */
  context: PassContext;
}

/** Adds every pass of a frame to its graph, back to front. Tells whether they must run as one tile. */
export function addPicturePasses(frame: Frame, inputs: PictureInputs): boolean {
  const { order, output } = inputs;
  const ground = addGround(frame, inputs);
  if (frame.looks[0].lastPasses.length > 0) {
    const composed = addComposed(frame, ground, inputs);
    addRetouching(ground.shaded.context, frame.looks[0].lastPasses, composed);
    addOutputPass(frame, ground.opaque, composed, output);
    return false;
  }
  const hasGlowingGlass =
    holdsGlow(output) && order.layers.some((layer) => hasEmission({ surfaces: surfacesOf(layer), isGlass: true }));
  if (hasOthers(order) || hasGlowingGlass) return addInSheets(frame, ground, inputs);
  addInPicture(frame, ground, inputs);
  return addOutput(frame, ground, inputs, true);
}

/** When nothing is laid over the style, its last pass can write to the viewport itself. Tells whether it does. */
function addOutput(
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

/** All that the picture shows, three's objects too, in one target. */
function addComposed(frame: Frame, ground: Ground, inputs: PictureInputs): Target {
  if (!hasOthers(inputs.order)) {
    addInPicture(frame, ground, inputs);
    return ground.picture;
  }
  const stencil = inputs.output.host.hasStencil;
  const into: Target = { name: 'composed', spec: { formats: ['rgba8'], depth: 'composed', stencil } };
  addInSheets(frame, ground, { ...inputs, output: { ...inputs.output, blends: false, into } });
  return into;
}

function hasOthers({ opaque, layers }: DrawOrder): boolean {
  return opaque.length > 0 || layers.some(({ kind }) => kind === 'others');
}

function addGround(frame: Frame, inputs: PictureInputs): Ground {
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

/** With nothing of three's between them, lines and glass go straight into the picture. */
function addInPicture(frame: Frame, ground: Ground, { guides, order }: PictureInputs): void {
  const { picture, opaque, strokes } = ground;
  addLines(frame, ground, guides, picture);
  const glass = order.layers.map((layer) => addGlass(frame, opaque, layer, order, picture)).at(-1);
  addStrokePass(frame, opaque, strokes.glass, picture);
  addLightSprites(frame, opaque, glass, picture);
  addDistortion(frame, opaque, picture);
}

/** three draws straight to the output, to look as it always does. So lines and glass follow it there, sheet by sheet. */
function addInSheets(frame: Frame, ground: Ground, inputs: PictureInputs): boolean {
  const { guides, order, lights, output } = inputs;
  const { picture, opaque, shaded, strokes } = ground;
  const lay = (target: Target, settings: Omit<Sheet, 'target' | 'under'>): void => {
    addDistortion(frame, opaque, target);
    addSheetOutput(frame, opaque, { ...settings, target, under: picture }, output);
    addLayOver(frame, target, picture);
  };
  const byThree = [order.opaque, ...order.layers.flatMap(({ kind, items }) => (kind === 'others' ? [items] : []))];
  const [first, firstLit] = [
    byThree.find((items) => items.length > 0),
    byThree.find((items) => items.some(takesShadows)),
  ];
  const addThree = (items: Item[]): void =>
    addOthers(frame, items, output, { lights, isFirst: items === first, updatesShadows: items === firstLit });

  const lines = addSheet(frame, 'lines', picture);
  for (const look of new Set(opaque.surfaces.map((surface) => surface.look))) {
    const channel = look.style.lines === 'own' && shaded.channelOf('lines');
    if (channel) addOwnLines(frame, opaque, look, channel, { picture, sheet: lines });
  }
  addLines(frame, ground, guides, lines);
  addDistortion(frame, opaque, picture);
  const hasLines = frame.graph.writersOf(lines).length > 1;
  const nearestGlass = order.layers.findLast(({ kind }) => kind !== 'others');
  const isFused = addOutput(frame, ground, inputs, !(hasLines || nearestGlass || frame.showLights || output.into));
  if (order.opaque.length > 0) addThree(order.opaque);
  if (hasLines) lay(lines, { depthTest: true, depthWrite: order.layers.some(({ kind }) => kind === 'others') });

  let glass: Layer | undefined;
  for (const [at, layer] of order.layers.entries()) {
    if (layer.kind === 'others') {
      addThree(layer.items);
      continue;
    }
    const sheet = addSheet(frame, 'glass', picture);
    glass = addGlass(frame, opaque, layer, order, sheet);
    if (layer === nearestGlass) addStrokePass(frame, opaque, strokes.glass, sheet);
    // Glass hides what three draws behind it later, as it does in three; but it never hides other glass needlessly.
    const hides = layer.kind === 'glass' && layer.items.every(({ material }) => material.depthWrite);
    lay(sheet, {
      glass,
      depthTest: layer.kind !== 'on top',
      depthWrite: hides && order.layers[at + 1]?.kind === 'others',
    });
  }
  if (!frame.showLights) return isFused;
  const glows = addSheet(frame, 'lights', picture);
  addLightSprites(frame, opaque, glass, glows);
  lay(glows, { depthTest: false, depthWrite: false });
  return false;
}

function addLines(frame: Frame, { opaque, shaded, strokes }: Ground, guides: readonly Guide[], target: Target): void {
  shaded.lines.paint(target);
  addStrokePass(frame, opaque, strokes.highlights, target);
  addStrokePass(frame, opaque, [...strokes.opaque, ...inkGuides(frame, guides)], target);
}

function addGlass(frame: Frame, opaque: Layer, layer: BlendedLayer, { hasStencil }: DrawOrder, target: Target): Layer {
  const glass = addGlassLayer(frame, opaque, surfacesOf(layer), { isStacked: layer.kind !== 'veils', hasStencil });
  addShading(frame, glass, target).lines.paint(target);
  return glass;
}

/** Runs the screen passes of each look that the layer holds. A channel is worked out once, when first read. */
function addShading(frame: Frame, layer: Layer, picture: Target): Shading {
  const lines = new DetectedLines(frame, layer);
  const sources: typeof CHANNEL_SOURCES = { ...CHANNEL_SOURCES, lines: () => lines.channel() };
  const channels = new Map<ChannelName, ShaderPiece | undefined>();
  const channelOf = (name: ChannelName): ShaderPiece | undefined => {
    if (!channels.has(name)) channels.set(name, sources[name]?.(frame, layer));
    return channels.get(name);
  };
  const used = new Set(layer.surfaces.map(({ look }) => look));
  let draws: ScreenDraw[] = [];
  const contexts = frame.looks.map((look): PassContext => ({ frame, layer, look, channelOf, results: new Map() }));
  if (!layer.isGlass) addSky(contexts[0], picture);
  for (const context of contexts) {
    const { index, screenPasses, retouchPasses, lastPasses } = context.look;
    const coversPicture =
      screenPasses.at(-1)?.pass.covers === 'picture' || retouchPasses.length + lastPasses.length > 0;
    if (used.has(context.look) || (index === 0 && !layer.isGlass && coversPicture))
      draws = addStylePasses(context, picture);
  }
  return { lines, channelOf, draws, context: contexts[0] };
}
