import type { ScreenPass } from '../../../spec/effect.js';
import { pictureScale } from '../../../spec/lines.js';
import { TRANSPARENT } from '../../gpu/gpu.js';
import type { Frame, Layer, Look, Target } from '../frame.js';
import { addLayOver, addSheet } from '../output/sheets.js';
import { barePaper } from '../paper/paper.js';
import { paintsSky } from '../sky/air.js';
import { type PassContext, piecesOf, resultSpec, switchesOf } from './pass-pieces.js';
import { finishPiece } from './pieces.js';
import { nearSurfaces } from './regions.js';
import { addRetouching } from './retouch.js';
import { addScreenDraw, type Region, type ScreenDraw } from './screen-draw.js';
import main from './style-main.glsl?raw';

/** Draws a look over `picture`, and retouches it. Gives the draws of its own passes that wrote to `picture`. */
export function addStylePasses(context: PassContext, picture: Target): ScreenDraw[] {
  const { frame, layer, look } = context;
  if (look.retouchPasses.length === 0 || (look.index === 0 && !layer.isGlass)) {
    const draws = addOwnPasses(context, picture);
    addRetouching(context, look.retouchPasses, picture);
    return draws;
  }
  // What lies behind glass, or round a part with a style of its own, is not this look's to retouch.
  const sheet = addSheet(frame, 'look', picture);
  addOwnPasses(context, sheet);
  addRetouching(context, look.retouchPasses, sheet, true);
  addLayOver(frame, sheet, picture);
  return [];
}

function addOwnPasses(context: PassContext, picture: Target): ScreenDraw[] {
  const { frame, layer, look, channelOf, results } = context;
  const draws: ScreenDraw[] = [];
  const isOneOfSeveral = layer.surfaces.some((surface) => surface.look !== look);
  const endsOnPicture = look.screenPasses.at(-1)?.pass.covers === 'picture';
  // The picture's own style lies under all the others.
  const isShared = look.index > 0 ? isOneOfSeveral || endsOnPicture : isOneOfSeveral && !endsOnPicture;
  for (const [index, bound] of look.screenPasses.entries()) {
    const { pass } = bound;
    const isLast = index === look.screenPasses.length - 1;
    const reads = pass.reads ?? [];
    const coversPicture = pass.covers === 'picture';
    const isCoarse = pass.coarse === true && !isLast;
    const output: Target = isLast ? picture : { name: pass.name ?? pass.fragment.file, spec: resultSpec(isCoarse) };
    const defines = switchesOf(context, pass, {
      INK_LAST_PASS: isLast,
      INK_SHARED: isShared,
      INK_COVERS_PICTURE: coversPicture,
      INK_SOFTENS_STEPS: frame.quality === 'final' && frame.samplesPerPx === 1 && reads.includes('normal'),
      INK_COARSE: isCoarse,
    });
    const draw: ScreenDraw = {
      name: pass.fragment.file,
      output,
      pieces: [...piecesOf(context, bound, isShared ? [finishPiece(frame)] : []), { code: main, defines }],
      clear: isLast ? undefined : TRANSPARENT,
      blend: isLast,
      mask: coversPicture || isCoarse ? undefined : 'marked',
      within: coversPicture ? withinMargin(frame, layer, look, pass) : nearSurfaces(frame, layer),
      reachPx: (pass.reach ?? 0) * pictureScale(frame.picture) + (isCoarse ? 2 : 1),
    };
    const liesOnPaper = isLast && pass.margin !== undefined && look.index === 0 && !layer.isGlass && !paintsSky(frame);
    const paper = liesOnPaper && reads.includes('paper') ? channelOf('paper') : undefined;
    if (paper) draws.push(barePaper(paper, picture, draw.within));
    draws.push(draw);
    if (pass.name && !isLast) results.set(pass.name, output);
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
