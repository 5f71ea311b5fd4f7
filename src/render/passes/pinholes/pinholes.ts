import { TRANSPARENT } from '../../gpu/gpu.js';
import type { Frame, Layer, Target } from '../frame.js';
import { surfacePiece } from '../screen/pieces.js';
import { nearSurfaces } from '../screen/regions.js';
import { addScreenDraw } from '../screen/screen-draw.js';
import fill from './fill.frag?raw';
import find from './find.frag?raw';

/** Simplified and quantized meshes have hairline cracks, which show as specks. Fills them from the samples beside. */
export function addPinholeFill(frame: Frame, layer: Layer): void {
  // A copy of the layer, since its blocks are found again once the holes are filled.
  const within = nearSurfaces(frame, { ...layer }, 1);
  const mended: Target = { name: 'mended samples', spec: { formats: ['rgba8', 'rgba32f'] } };
  addScreenDraw(frame, {
    name: 'find pinholes',
    output: mended,
    pieces: [surfacePiece(layer), { code: find }],
    clear: TRANSPARENT,
    within,
    reachPx: 1 / frame.samplesPerPx,
  });
  addScreenDraw(frame, {
    name: 'fill pinholes',
    output: layer.gbuffer,
    pieces: [
      {
        code: fill,
        inputs: { inkRepairedColors: [mended, 0], inkRepairedSurfaces: [mended, 1] },
        defines: frame.hasPatches ? { INK_PATCHES: 1 } : {},
      },
    ],
    mask: 'add',
    within,
  });
}
