import type { ScreenPass } from '../../../spec/effect.js';
import { pictureScale } from '../../../spec/lines.js';
import { TRANSPARENT } from '../../gpu/gpu.js';
import type { BoundPass, Frame, Target } from '../frame.js';
import { type PassContext, piecesOf, resultSpec, switchesOf } from './pass-pieces.js';
import pictureCode from './picture.glsl?raw';
import main from './retouch-main.glsl?raw';
import { addScreenDraw } from './screen-draw.js';
import snapshotCode from './snapshot.frag?raw';

/**
 * Runs passes that work on what `picture` shows so far. Each replaces it, but for one whose result a later pass reads.
 * `keepsCover` stops them from painting where it is clear, as round a pane of glass.
 */
export function addRetouching(
  context: PassContext,
  passes: readonly BoundPass<ScreenPass>[],
  picture: Target,
  keepsCover = false,
): void {
  const { frame } = context;
  let snapshot: Target | undefined;
  for (const [index, bound] of passes.entries()) {
    const { name, fragment, reach = 0, covers = 'picture', coarse } = bound.pass;
    const isResult = name !== undefined && passes.slice(index + 1).some(({ pass }) => pass.reads?.includes(name));
    const isCoarse = isResult && coarse === true;
    const output = isResult ? { name, spec: resultSpec(isCoarse) } : picture;
    snapshot ??= addSnapshot(frame, picture);
    const defines = switchesOf(context, bound.pass, {
      INK_LAST_PASS: !isResult,
      INK_COVERS_PICTURE: covers !== 'surfaces',
      INK_COARSE: isCoarse,
      INK_KEEPS_COVER: keepsCover,
    });
    // An earlier pass may have taken the name.
    const results = new Map([['picture', snapshot], ...context.results]);
    const soFar = { code: pictureCode, inputs: { inkPictureSoFar: snapshot } };
    addScreenDraw(frame, {
      name: fragment.file,
      output,
      pieces: [...piecesOf({ ...context, results }, bound, [soFar]), { code: main, defines }],
      clear: isResult ? TRANSPARENT : undefined,
      reachPx: reach * pictureScale(frame.picture) + (isCoarse ? 2 : 1),
    });
    if (isResult) context.results.set(name, output);
    else snapshot = undefined;
  }
}

/** No pass can read what it draws to. */
function addSnapshot(frame: Frame, inkSource: Target): Target {
  const output: Target = { name: 'picture so far', spec: { formats: ['rgba8'], smooth: true } };
  addScreenDraw(frame, { name: 'picture so far', output, pieces: [{ code: snapshotCode, inputs: { inkSource } }] });
  return output;
}
