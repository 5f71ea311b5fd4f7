import { MathUtils } from 'three';
import { CAD_FACE } from '../../../../mesh/attributes.js';
import { pictureScale } from '../../../../spec/lines.js';
import type { Frame, Layer, ShaderPiece, Target } from '../../frame.js';
import { addScreenDraw } from '../../screen/screen-draw.js';
import densityCode from './density.frag?raw';
import { subjectOf } from './subject.js';
import code from './thinning.glsl?raw';

/** Density is taken in cells of about this many pixels of the reference picture, and within these limits in samples. */
const CELL_PX = 20;
const CELL_SAMPLES = [8, 128] as const;
/** A crayon's line, in pixels of the reference picture; and a fine pen's, in those of any picture. */
const WIDEST_JUDGED_PX = 4.6;
const FINEST_JUDGED_PX = 1.3;
/** Lines keep their width up to this many times the subject's distance, which spans any figure that is framed whole. */
const FULL_WIDTH_DISTANCES = 1.5;
/** In cells: half of one inward, one to the middle of the next, and one for that cell's square. */
const REACH_CELLS = 2.5;

/** How lines thin out, and how far from its own sample that reads. */
export function addThinning(
  frame: Frame,
  layer: Layer,
  edgePatches: Target,
): { piece: ShaderPiece; reachSamples: number } {
  const { thinning, thinningDistance } = frame.looks[0].lines;
  const { subjectNearness, scenery } = subjectOf(frame.meshes, frame.camera);
  const isCad = layer.surfaces.every(({ mesh }) => mesh.geometry.hasAttribute(CAD_FACE));
  const crowding = isCad ? 0 : thinning * scenery;
  const samplesPerReferencePx = pictureScale(frame.picture) * frame.samplesPerPx;
  const cell = MathUtils.clamp(2 ** Math.round(Math.log2(CELL_PX * samplesPerReferencePx)), ...CELL_SAMPLES);
  const finest = FINEST_JUDGED_PX * frame.samplesPerPx;
  const uniforms = {
    inkLineDensity: null,
    inkDensityCell: cell,
    inkJudgedWidths: [finest, Math.max(WIDEST_JUDGED_PX * samplesPerReferencePx, finest)],
    inkThinningNearness: thinningDistance ? 1 / thinningDistance : subjectNearness / FULL_WIDTH_DISTANCES,
    inkThinning: [thinning, crowding],
  };
  if (crowding === 0) return { piece: { code, uniforms }, reachSamples: 0 };

  const density: Target = { name: 'line density', spec: { formats: ['rgba16f'], cell: [cell, cell], smooth: true } };
  const inkCellPatches = cell / (edgePatches.spec.cell?.[0] ?? 1);
  addScreenDraw(frame, {
    name: 'line density',
    output: density,
    pieces: [{ code: densityCode, inputs: { inkEdgePatches: edgePatches }, uniforms: { inkCellPatches } }],
  });
  return { piece: { code, inputs: { inkLineDensity: density }, uniforms }, reachSamples: REACH_CELLS * cell };
}
