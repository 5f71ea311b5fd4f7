import { pictureScale } from '../../../spec/lines.js';
import { TRANSPARENT } from '../../gpu/gpu.js';
import type { Frame, Layer, Target } from '../frame.js';
import { drawEffectPasses } from '../geometry/geometry-passes.js';
import { surfacePiece } from '../screen/pieces.js';
import { addScreenDraw } from '../screen/screen-draw.js';
import bend from './bend.frag?raw';
import copy from './copy.frag?raw';

/** For a pass that does not say how long its offsets are. */
const DEFAULT_REACH_PX = 32;

/** Lets parts write offsets, and bends the finished picture by them. It overwrites the `surface` depth buffer. */
export function addDistortion(frame: Frame, opaque: Layer, picture: Target): void {
  const reaches = frame.looks.flatMap((look) =>
    look.distortionPasses.map(({ pass }) => pass.reach ?? DEFAULT_REACH_PX),
  );
  if (reaches.length === 0) return;
  const offsets: Target = { name: 'offsets', spec: { formats: ['rgba16f'], depth: 'surface' } };
  frame.graph.add({
    name: 'distortion offsets',
    reads: [opaque.gbuffer],
    writes: [offsets],
    run(targetOf) {
      frame.gpu.bind(targetOf(offsets), { color: TRANSPARENT, depth: true });
      drawEffectPasses(frame, frame.surfaces, 'distortion', targetOf(opaque.gbuffer).textures[1]);
    },
  });

  const inkLongestOffsetPx = Math.max(...reaches) * pictureScale(frame.picture);
  const inkLineReachPx = frame.looks[0].lines.pens.silhouette.widthPx / 2 + 1;
  const bent: Target = { name: 'bent picture', spec: picture.spec };
  addScreenDraw(frame, {
    name: 'bend',
    output: bent,
    pieces: [
      surfacePiece(opaque),
      {
        code: bend,
        inputs: { inkPicture: picture, inkOffsets: offsets },
        uniforms: { inkLongestOffsetPx, inkLineReachPx },
      },
    ],
    mask: 'marked',
    reachPx: inkLongestOffsetPx + inkLineReachPx + 1,
  });
  addScreenDraw(frame, {
    name: 'lay bend',
    output: picture,
    pieces: [{ code: copy, inputs: { inkBent: bent } }],
    mask: 'marked',
  });
}
