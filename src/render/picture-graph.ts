import type { Drawing } from '../lines/types.js';
import type { ChannelName } from '../spec/effect.js';
import type { Rgba } from '../spec/parameters.js';
import { premultiplied } from '../styles/colors.js';
import { addDistortion } from './passes/distortion/distortion.js';
import { type Guide, inkDrawing, inkGuides } from './passes/edges/inked-strokes.js';
import { addStrokePass } from './passes/edges/stroke-pass.js';
import type { Channel, Frame, Layer, ShaderPiece, Target } from './passes/frame.js';
import { addGlassLayer, addOpaqueLayer, addOverlayPasses } from './passes/geometry/geometry-passes.js';
import { lightChannel } from './passes/lighting/lighting.js';
import { DetectedLines } from './passes/lines/detected-lines.js';
import { occlusionChannel } from './passes/occlusion/occlusion.js';
import { addFusedOutput, canFuse } from './passes/output/fused-output.js';
import { addOutputPass, type Output } from './passes/output/output-pass.js';
import { paperChannel } from './passes/paper/paper.js';
import { addPinholeFill } from './passes/pinholes/pinholes.js';
import type { ScreenDraw } from './passes/screen/screen-draw.js';
import { addStylePasses } from './passes/screen/style-passes.js';
import { shadowChannel } from './passes/shadow/shadow.js';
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
  drawing?: Drawing;
  guides: readonly Guide[];
  output: Output;
}

/** Adds every pass of a frame to its graph, back to front. Tells whether they must run as one tile. */
export function addPicturePasses(frame: Frame, { background, drawing, guides, output }: PictureInputs): boolean {
  const picture: Target = { name: 'picture', spec: { formats: ['rgba8'], depth: 'surface' } };
  const strokes = drawing ? inkDrawing(frame, drawing, guides) : { highlights: [], opaque: [], glass: [] };
  frame.graph.add({
    name: 'background',
    reads: [],
    writes: [picture],
    run: (targetOf) => frame.gpu.bind(targetOf(picture), { color: premultiplied(background) }),
  });

  const opaque = addOpaqueLayer(frame);
  if (frame.quality === 'final' && (drawing?.hasOpenMeshes ?? true)) addPinholeFill(frame, opaque);
  const shaded = addShading(frame, opaque, picture);
  addOverlayPasses(frame, picture);
  shaded.lines.paint(picture);
  addStrokePass(frame, opaque, strokes.highlights, picture);
  addStrokePass(frame, opaque, [...strokes.opaque, ...inkGuides(frame, guides)], picture);

  const glass = addGlassLayer(frame, opaque);
  if (glass) addShading(frame, glass, picture).lines.paint(picture);
  addStrokePass(frame, opaque, strokes.glass, picture);
  addLightSprites(frame, opaque, glass, picture);

  addDistortion(frame, opaque, picture);
  // When nothing is laid over the style, its last pass can write to the viewport itself.
  const isStyleAlone = shaded.draws.length > 0 && frame.graph.writersOf(picture).length === shaded.draws.length + 1;
  const isFused = isStyleAlone && canFuse(frame, output) && fitsOneTile(frame, output.shown, picture);
  if (isFused) addFusedOutput(frame, shaded.draws, background, output);
  else addOutputPass(frame, opaque, picture, output);
  return isFused;
}

/** Runs the screen passes of each look that the layer holds. A channel is worked out once, when first read. */
function addShading(frame: Frame, layer: Layer, picture: Target): { lines: DetectedLines; draws: ScreenDraw[] } {
  const lines = new DetectedLines(frame, layer);
  const sources: typeof CHANNEL_SOURCES = { ...CHANNEL_SOURCES, lines: () => lines.channel() };
  const channels = new Map<ChannelName, ShaderPiece | undefined>();
  const channelOf = (name: ChannelName): ShaderPiece | undefined => {
    if (!channels.has(name)) channels.set(name, sources[name]?.(frame, layer));
    return channels.get(name);
  };
  const used = new Set(layer.surfaces.map(({ look }) => look));
  let draws: ScreenDraw[] = [];
  for (const look of frame.looks) {
    const paintsPaper = look.index === 0 && !layer.isGlass && look.screenPasses.at(-1)?.pass.covers === 'picture';
    if (used.has(look) || paintsPaper) draws = addStylePasses(frame, layer, look, channelOf, picture);
  }
  return { lines, draws };
}
