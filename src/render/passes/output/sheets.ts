import { TRANSPARENT } from '../../gpu/gpu.js';
import type { Frame, Layer, Look, ShaderPiece, Target } from '../frame.js';
import { surfacePiece } from '../screen/pieces.js';
import { addScreenDraw } from '../screen/screen-draw.js';
import code from './lay.frag?raw';

/** A clear target like the picture. */
export function addSheet(frame: Frame, name: string, { spec }: Target): Target {
  const sheet: Target = { name, spec };
  frame.graph.add({
    name: 'clear sheet',
    reads: [],
    writes: [sheet],
    run: (targetOf) => frame.gpu.bind(targetOf(sheet), { color: TRANSPARENT }),
  });
  return sheet;
}

/** Lays premultiplied colour over the output. */
export function addLayOver(frame: Frame, inkSource: Target, output: Target): void {
  addScreenDraw(frame, {
    name: `lay ${inkSource.name}`,
    output,
    pieces: [{ code, inputs: { inkSource } }],
    blend: true,
  });
}

/** A style that draws its own lines has them in the picture. Copies those to the sheet of lines. */
export function addOwnLines(
  frame: Frame,
  layer: Layer,
  look: Look,
  lines: ShaderPiece,
  { picture, sheet }: { picture: Target; sheet: Target },
): void {
  addScreenDraw(frame, {
    name: 'copy own lines',
    output: sheet,
    pieces: [
      { code: 'uniform int inkLook;', uniforms: { inkLook: look.index }, defines: { INK_OWN_LINES: 1 } },
      surfacePiece(layer),
      lines,
      { code, inputs: { inkSource: picture } },
    ],
    blend: true,
  });
}
