import type { ScreenPass } from '../../../spec/effect.js';
import { pictureScale } from '../../../spec/lines.js';
import { TRANSPARENT } from '../../gpu/gpu.js';
import type { BoundPass, ShaderPiece, Target } from '../frame.js';
import { haloPiece, NO_HALO } from '../lighting/night/halo.js';
import { type PassContext, piecesOf, switchesOf } from '../screen/pass-pieces.js';
import { addScreenDraw } from '../screen/screen-draw.js';
import { paintsSky } from './air.js';
import plain from './plain.frag?raw';
import code from './sky.glsl?raw';
import main from './sky-main.glsl?raw';

/** For a style on paper that has no way of its own with the sky. */
const PLAIN: BoundPass<ScreenPass> = { pass: { fragment: { file: 'plain.frag', code: plain } }, uniforms: {} };

/** Paints the sky in the medium of the picture's style. It lies under surfaces too, where fog lets it show. */
export function addSky(context: PassContext, picture: Target): void {
  const { frame, layer, look } = context;
  if (!paintsSky(frame)) return;
  const { skyColor = TRANSPARENT, backdrop } = frame;
  const bound = look.skyPass ?? PLAIN;
  const { fragment, reach = 0 } = bound.pass;
  const halo = fragment.code.includes('inkHalo') ? haloPiece(frame, layer) : NO_HALO;
  const sky: ShaderPiece = {
    code,
    uniforms: { inkSkyColor: skyColor },
    ...(backdrop && { inputs: { inkBackdrop: backdrop }, defines: { INK_BACKDROP: 1 } }),
  };
  addScreenDraw(frame, {
    name: fragment.file,
    output: picture,
    pieces: [...piecesOf(context, bound, [halo, sky]), { code: main, defines: switchesOf(context, bound.pass, {}) }],
    blend: true,
    reachPx: reach * pictureScale(frame.picture) + 1,
  });
}
