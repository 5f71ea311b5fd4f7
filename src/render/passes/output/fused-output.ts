import { Color } from 'three';
import type { Rgba } from '../../../spec/parameters.js';
import { premultiplied } from '../../../styles/colors.js';
import colorCode from '../../glsl/color.glsl?raw';
import { BLEND_OVER } from '../../gpu/gpu.js';
import type { Frame } from '../frame.js';
import { readsOf, runScreenDraw, type ScreenDraw } from '../screen/screen-draw.js';
import code from './fused.frag?raw';
import { holdsLinear, hostPiece, hostState, type Output } from './host.js';
import underlay from './underlay.frag?raw';

/** The host's pixels must be the tile's samples, and every sample must run to the end to leave its depth. */
export function canFuse({ samplesPerPx, looks }: Frame, { host }: Output): boolean {
  const [{ screenPasses }, ...otherLooks] = looks;
  const mayDiscard = otherLooks.length > 0 || /\bdiscard\b/.test(screenPasses.at(-1)?.pass.fragment.code ?? '');
  return samplesPerPx === 1 && host.isFilled && !mayDiscard;
}

/** Runs a style's last pass straight into the host's viewport, which spares writing the picture and reading it back. */
export function addFusedOutput(frame: Frame, draws: ScreenDraw[], background: Rgba, output: Output): void {
  const { host, blends } = output;
  const style = draws.at(-1) as ScreenDraw;
  const underlays = draws.slice(0, -1).map((under) => asUnderlay(frame, under, output));
  const draw: ScreenDraw = {
    ...style,
    pieces: [
      ...style.pieces.slice(0, -1),
      { code: '#define main inkStyleMain' },
      ...style.pieces.slice(-1),
      { code: '#undef main' },
      hostPiece(frame, output),
      { code, defines: style.mask ? { INK_SURFACES_ONLY: 1 } : {} },
    ],
  };
  const [red, green, blue, alpha] = background;
  const linear = new Color(red, green, blue).convertSRGBToLinear();
  const color = premultiplied(holdsLinear(frame, output) ? [linear.r, linear.g, linear.b, alpha] : background);
  frame.graph.add({
    name: style.name,
    reads: [...underlays, draw].flatMap(readsOf),
    writes: [],
    isOutput: true,
    run(targetOf) {
      host.bindOutput();
      if (!blends) frame.gpu.clear({ color, depth: true });
      for (const under of underlays) runScreenDraw(frame, under, blends ? BLEND_OVER : {}, targetOf);
      runScreenDraw(frame, draw, hostState(blends), targetOf);
    },
  });
}

function asUnderlay(frame: Frame, draw: ScreenDraw, output: Output): ScreenDraw {
  const pieces = [{ code: `${colorCode}\n#define main inkUnderlayMain` }, ...draw.pieces, { code: '#undef main' }];
  return { ...draw, pieces: [...pieces, hostPiece(frame, output), { code: underlay }] };
}
