import { MathUtils } from 'three';
import { pictureScale } from '../../../spec/lines.js';
import type { Frame, Layer, ShaderPiece, Target } from '../frame.js';
import { surfacePiece } from '../screen/pieces.js';
import { nearSurfaces } from '../screen/regions.js';
import { addScreenDraw } from '../screen/screen-draw.js';
import blur from './blur.frag?raw';
import cells from './cells.glsl?raw';
import channel from './channel.glsl?raw';
import gather from './gather.frag?raw';

/** On the reference picture. A radius on screen does not depend on the model's size, and bounds the tiles' overlap. */
const RADIUS_PX = 36;
/** Open, and too far away to count for any surface. */
const BACKGROUND_CELL = [0, 1e30, 0, 0] as const;
const TAPS = { interactive: 4, final: 10 };

/** The `occlusion` channel, worked out on cells of about two pixels. */
export function occlusionChannel(frame: Frame, layer: Layer): ShaderPiece {
  const scale = pictureScale(frame.picture);
  const cell = MathUtils.ceilPowerOfTwo(frame.samplesPerPx * Math.max(1.3, 1.5 * scale));
  const cellPx = cell / frame.samplesPerPx;
  const uniforms = { inkOcclusionCell: cell, inkOcclusionRadius: RADIUS_PX * scale * frame.samplesPerPx };
  const raw: Target = { name: 'raw occlusion', spec: { formats: ['rg32f'], cell: [cell, cell] } };
  const blurred: Target = { name: 'occlusion', spec: raw.spec };
  const nearby = { clear: BACKGROUND_CELL, within: nearSurfaces(frame, layer) };
  addScreenDraw(frame, {
    name: 'gather occlusion',
    output: raw,
    ...nearby,
    pieces: [surfacePiece(layer), { code: gather, uniforms, defines: { INK_TAPS: TAPS[frame.quality] } }],
    reachPx: RADIUS_PX * scale + cellPx,
  });
  addScreenDraw(frame, {
    name: 'blur occlusion',
    output: blurred,
    ...nearby,
    pieces: [{ code: cells, inputs: { inkOcclusionCells: raw }, uniforms }, { code: blur }],
    reachPx: 3 * cellPx,
  });
  return {
    code: [cells, channel].join('\n'),
    inputs: { inkOcclusionCells: blurred },
    uniforms,
    defines: frame.quality === 'final' ? { INK_SMOOTH_OCCLUSION: 1 } : {},
  };
}
