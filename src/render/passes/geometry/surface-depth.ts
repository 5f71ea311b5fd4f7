import type { Frame, Layer, Target } from '../frame.js';
import { depthPiece, hostState } from '../output/host.js';
import { surfacePiece } from '../screen/pieces.js';
import { runScreenDraw } from '../screen/screen-draw.js';
import code from './surface-depth.frag?raw';

/** Fills the depth buffer named `surface` from a G-buffer that was drawn with another. */
export function addSurfaceDepth(frame: Frame, layer: Layer): void {
  const name = 'surface depth';
  const output: Target = { name, spec: { formats: ['r8'], depth: 'surface' } };
  const pieces = [surfacePiece(layer), depthPiece(frame), { code }];
  frame.graph.add({
    name,
    reads: [layer.gbuffer],
    // Whatever reads the G-buffer needs its depth.
    writes: [output, layer.gbuffer],
    run(targetOf) {
      frame.gpu.bind(targetOf(output));
      runScreenDraw(frame, { name, output, pieces }, hostState(false), targetOf);
    },
  });
}
