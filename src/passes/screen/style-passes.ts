import { TRANSPARENT } from '../../gpu/gpu.js';
import { embedShader } from '../../gpu/shader-source.js';
import { CHANNELS, type ChannelName } from '../../spec/effect.js';
import { InkwrightError } from '../../spec/errors.js';
import { pictureScale } from '../../spec/lines.js';
import type { Frame, Layer, Look, ShaderPiece, Target } from '../frame.js';
import { finishPiece, fogPiece, surfacePiece } from './pieces.js';
import { nearSurfaces } from './regions.js';
import { addScreenDraw, type ScreenDraw } from './screen-draw.js';
import head from './style-head.glsl?raw';
import main from './style-main.glsl?raw';

/** The GLSL of a channel that is not simply in the G-buffer. */
export type ChannelSource = (name: ChannelName) => ShaderPiece | undefined;

/** Runs a look's screen passes, and lays the last over `picture`. Gives that last one. */
export function addStylePasses(
  frame: Frame,
  layer: Layer,
  look: Look,
  channelOf: ChannelSource,
  picture: Target,
): ScreenDraw | undefined {
  let last: ScreenDraw | undefined;
  const earlier = new Map<string, Target>();
  const isOneOfSeveral = layer.surfaces.some((surface) => surface.look !== look);
  for (const [index, { pass, uniforms }] of look.screenPasses.entries()) {
    const isLast = index === look.screenPasses.length - 1;
    const reads = pass.reads ?? [];
    const coversPicture = pass.covers === 'picture';
    // The picture's own style lies under all the others.
    const isShared = isLast && (look.index > 0 ? isOneOfSeveral || coversPicture : isOneOfSeveral && !coversPicture);
    const output: Target = isLast
      ? picture
      : { name: pass.name ?? pass.fragment.file, spec: { formats: ['rgba16f'], depth: 'surface', smooth: true } };

    const inputs: Record<string, Target> = {};
    for (const name of reads.filter((read) => !isChannel(read))) {
      const result = earlier.get(name);
      if (!result)
        throw new InkwrightError(`${pass.fragment.file} reads "${name}", which is no channel or earlier pass`);
      inputs[name] = result;
    }
    const switches = {
      INK_LAST_PASS: isLast,
      INK_SHARED: isShared,
      INK_SOFTENS_STEPS: frame.quality === 'final' && frame.samplesPerPx === 1 && reads.includes('normal'),
      INK_GLASS: layer.isGlass,
      INK_READS_LINES: reads.includes('lines'),
    };
    last = {
      name: pass.fragment.file,
      output,
      pieces: [
        { code: head, uniforms: { inkLook: look.index } },
        surfacePiece(layer),
        fogPiece(frame),
        ...(isShared ? [finishPiece(frame)] : []),
        ...CHANNELS.filter((name) => reads.includes(name)).flatMap((name) => channelOf(name) ?? []),
        { code: embedShader(pass.fragment), inputs, uniforms },
        {
          code: main,
          defines: Object.fromEntries(Object.entries(switches).flatMap(([n, on]) => (on ? [[n, 1]] : []))),
        },
      ],
      clear: isLast ? undefined : TRANSPARENT,
      blend: isLast,
      mask: coversPicture ? undefined : 'marked',
      within: coversPicture ? undefined : nearSurfaces(frame, layer),
      reachPx: (pass.reach ?? 0) * pictureScale(frame.picture) + 1,
    };
    addScreenDraw(frame, last);
    if (pass.name) earlier.set(pass.name, output);
  }
  return last;
}

function isChannel(name: string): name is ChannelName {
  return (CHANNELS as readonly string[]).includes(name);
}
