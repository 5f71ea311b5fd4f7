import { MathUtils } from 'three';
import { pictureScale } from '../../../../spec/lines.js';
import type { Frame, Layer, ShaderPiece, Target } from '../../frame.js';
import { emissionTarget } from '../../geometry/material-light.js';
import { memoized } from '../../memoized.js';
import { addScreenDraw } from '../../screen/screen-draw.js';
import code from './halo.glsl?raw';
import blur from './halo-blur.frag?raw';
import gather from './halo-gather.frag?raw';

/** The Gaussian's width on the reference picture. */
const SIGMA_PX = 26;
/** It spans at least this many cells, or their corners would show. */
const LEAST_SIGMA_CELLS = 2;

export const NO_HALO: ShaderPiece = { code };

/** `inkHalo`: the layer's emission, blurred. It takes passes only where something emits. */
export const haloPiece = memoized(addHalo, (_, layer) => layer);

function addHalo(frame: Frame, layer: Layer): ShaderPiece {
  const emission = emissionTarget(frame, layer);
  if (!emission) return NO_HALO;
  const sigma = SIGMA_PX * pictureScale(frame.picture) * frame.samplesPerPx;
  const cell = MathUtils.floorPowerOfTwo(Math.max(sigma / LEAST_SIGMA_CELLS, 1));
  const target = (): Target => ({ name: 'halo', spec: { formats: ['rgba16f'], cell: [cell, cell], smooth: true } });
  const [cells, rows, halos] = [target(), target(), target()];
  const blurOf = (inkCells: Target, inkAxis: number[]): ShaderPiece[] => [
    { code: blur, inputs: { inkCells }, uniforms: { inkAxis, inkSigma: sigma / cell } },
  ];
  addScreenDraw(frame, {
    name: 'gather emission',
    output: cells,
    pieces: [{ code: gather, inputs: { inkEmissionBuffer: emission }, uniforms: { inkCell: cell } }],
  });
  // One reaches across and the other up, so the two count as one.
  addScreenDraw(frame, { name: 'spread halos', output: rows, pieces: blurOf(cells, [1, 0]) });
  const reachPx = (3 * sigma + 2 * cell) / frame.samplesPerPx;
  addScreenDraw(frame, { name: 'spread halos', output: halos, pieces: blurOf(rows, [0, 1]), reachPx });
  return { code, inputs: { inkHalos: halos }, uniforms: { inkHaloCell: cell }, defines: { INK_HALO: 1 } };
}
