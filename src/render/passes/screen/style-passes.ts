import { CHANNELS, type ChannelName, type ScreenPass } from '../../../spec/effect.js';
import { InkwrightError } from '../../../spec/errors.js';
import { pictureScale } from '../../../spec/lines.js';
import { TRANSPARENT } from '../../gpu/gpu.js';
import { embedShader } from '../../gpu/shader-source.js';
import type { Frame, Layer, Look, ShaderPiece, Target } from '../frame.js';
import { barePaper } from '../paper/paper.js';
import { finishPiece, fogPiece, surfacePiece } from './pieces.js';
import { nearSurfaces } from './regions.js';
import { addScreenDraw, type Region, type ScreenDraw } from './screen-draw.js';
import head from './style-head.glsl?raw';
import main from './style-main.glsl?raw';

/** The GLSL of a channel that is not simply in the G-buffer. */
export type ChannelSource = (name: ChannelName) => ShaderPiece | undefined;

/** Runs a look's screen passes, and lays the last over `picture`. Gives the draws that wrote to it. */
export function addStylePasses(
  frame: Frame,
  layer: Layer,
  look: Look,
  channelOf: ChannelSource,
  picture: Target,
): ScreenDraw[] {
  const draws: ScreenDraw[] = [];
  const earlier = new Map<string, Target>();
  const isOneOfSeveral = layer.surfaces.some((surface) => surface.look !== look);
  const endsOnPicture = look.screenPasses.at(-1)?.pass.covers === 'picture';
  // The picture's own style lies under all the others.
  const isShared = look.index > 0 ? isOneOfSeveral || endsOnPicture : isOneOfSeveral && !endsOnPicture;
  for (const [index, { pass, uniforms }] of look.screenPasses.entries()) {
    const isLast = index === look.screenPasses.length - 1;
    const reads = pass.reads ?? [];
    const coversPicture = pass.covers === 'picture';
    const isCoarse = pass.coarse === true && !isLast;
    const spec = {
      formats: ['rgba16f'],
      smooth: true,
      ...(isCoarse ? { cell: [2, 2] as const } : { depth: 'surface' }),
    } as const;
    const output: Target = isLast ? picture : { name: pass.name ?? pass.fragment.file, spec };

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
      INK_COVERS_PICTURE: coversPicture,
      INK_SOFTENS_STEPS: frame.quality === 'final' && frame.samplesPerPx === 1 && reads.includes('normal'),
      INK_INTERACTIVE: frame.quality === 'interactive',
      INK_OWN_LINES: look.style.lines === 'own',
      INK_COARSE: isCoarse,
      INK_GLASS: layer.isGlass,
      INK_READS_LINES: reads.includes('lines'),
    };
    const draw: ScreenDraw = {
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
      mask: coversPicture || isCoarse ? undefined : 'marked',
      within: coversPicture ? withinMargin(frame, layer, look, pass) : nearSurfaces(frame, layer),
      reachPx: (pass.reach ?? 0) * pictureScale(frame.picture) + (isCoarse ? 2 : 1),
    };
    const liesOnPaper = isLast && pass.margin !== undefined && look.index === 0 && !layer.isGlass;
    const paper = liesOnPaper && reads.includes('paper') ? channelOf('paper') : undefined;
    if (paper) draws.push(barePaper(paper, picture, draw.within));
    draws.push(draw);
    if (pass.name) earlier.set(pass.name, output);
  }
  for (const draw of draws) addScreenDraw(frame, draw);
  return draws.filter(({ output }) => output === picture);
}

function withinMargin(frame: Frame, layer: Layer, { lines }: Look, { margin }: ScreenPass): Region | undefined {
  if (margin === undefined) return undefined;
  // Half of the widest line, swollen as far as the `lines` channel allows.
  const linePx = 0.8 * Math.max(...Object.values(lines.pens).map(({ widthPx }) => widthPx));
  return nearSurfaces(frame, layer, (margin * pictureScale(frame.picture) + linePx + 1) * frame.samplesPerPx);
}

function isChannel(name: string): name is ChannelName {
  return (CHANNELS as readonly string[]).includes(name);
}
