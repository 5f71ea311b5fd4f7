import type { ChannelName } from '../../spec/effect.js';
import type { Channel, Frame, Layer, ShaderPiece, Target } from '../passes/frame.js';
import { lightChannel } from '../passes/lighting/lighting.js';
import { DetectedLines } from '../passes/lines/detected-lines.js';
import { occlusionChannel } from '../passes/occlusion/occlusion.js';
import { paperChannel } from '../passes/paper/paper.js';
import type { ChannelSource, PassContext } from '../passes/screen/pass-pieces.js';
import type { ScreenDraw } from '../passes/screen/screen-draw.js';
import { addStylePasses } from '../passes/screen/style-passes.js';
import { shadowChannel } from '../passes/shadow/shadow.js';
import { addSky } from '../passes/sky/sky.js';
import { strokesChannel } from '../passes/strokes/strokes.js';

/** The channels that take passes of their own. The others are in the G-buffer. */
const CHANNEL_SOURCES: Partial<Record<ChannelName, Channel>> = {
  light: lightChannel,
  shadow: shadowChannel,
  occlusion: occlusionChannel,
  strokes: strokesChannel,
  paper: paperChannel,
};

export interface Shading {
  lines: DetectedLines;
  channelOf: ChannelSource;
  draws: ScreenDraw[];
  /** Of the picture's own style. */
  context: PassContext;
}

/** Runs the screen passes of each look that the layer holds. A channel is worked out once, when first read. */
export function addShading(frame: Frame, layer: Layer, picture: Target): Shading {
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
