import { EqualDepth, LessDepth } from 'three';
import coverage from '../../glsl/coverage.glsl?raw';
import table from '../../glsl/table.glsl?raw';
import { DataTable } from '../../gpu/data-table.js';
import { BLEND_OVER } from '../../gpu/gpu.js';
import type { Frame, Layer, ShaderPiece, Target } from '../frame.js';
import { finishPiece, surfacePiece } from '../screen/pieces.js';
import { inputsOf, screenMaterial, uniformsOf } from '../screen/screen-draw.js';
import { fogPiece } from '../sky/air.js';
import fragment from './segment.frag?raw';
import vertex from './segment.vert?raw';
import { FLOATS_PER_SEGMENT, type InkedStroke, segmentsOf } from './segments.js';

/** Blending overlapping segments one by one would darken every joint, so a first round elects one for each sample. */
const ROUNDS = [
  { colorWrite: false, depthWrite: true, depthFunc: LessDepth },
  { colorWrite: true, depthWrite: false, depthFunc: EqualDepth },
];
/** Fills a table of 2,048 rows, which every device allows. */
const BATCH_FLOATS = 2 ** 23;

/** Inks strokes over the picture. It overwrites the `surface` depth buffer. */
export function addStrokePass(frame: Frame, opaque: Layer, strokes: readonly InkedStroke[], picture: Target): void {
  if (strokes.length === 0) return;
  const { data, nearestDepth, furthestDepth } = segmentsOf(strokes, frame.picture.height);
  const testsDepth =
    frame.finishes.some(({ isUntraced }) => isUntraced) || strokes.some(({ hiddenBy }) => hiddenBy === 'all');
  const following = strokes.filter(({ surfaceShade }) => surfaceShade !== undefined);
  const pieces: ShaderPiece[] = [
    ...(testsDepth || following.length > 0 ? [surfacePiece(opaque)] : []),
    ...(testsDepth ? [{ ...finishPiece(frame), defines: { INK_TESTS_DEPTH: 1 } }] : []),
    ...(following.length > 0 ? [{ code: '', defines: { INK_FOLLOWS_SURFACE: 1 } }] : []),
    fogPiece(frame),
    { code: coverage },
    { code: fragment, uniforms: { inkStrokeDepths: [nearestDepth, 1 / (furthestDepth - nearestDepth || 1)] } },
  ];
  frame.graph.add({
    name: 'strokes',
    reads: inputsOf(pieces),
    writes: [picture],
    reachPx: following.reduce((most, { ink }) => Math.max(most, ink.widthPx / 2 + 4), 0),
    run(targetOf) {
      const { gpu } = frame;
      const uniforms = uniformsOf(frame, pieces, targetOf);
      const state = { depthTest: true, ...BLEND_OVER };
      const material = screenMaterial(frame, 'strokes', pieces, uniforms, state, [table, vertex].join('\n'));
      const segments = gpu.cache.get('segments', () => new DataTable());
      gpu.bind(targetOf(picture), { depth: true });
      for (const round of ROUNDS) {
        Object.assign(material, round);
        for (let start = 0; start < data.length; start += BATCH_FLOATS) {
          const batch = data.subarray(start, start + BATCH_FLOATS);
          gpu.drawQuads(
            material,
            { ...uniforms, inkSegments: segments.fill(batch) },
            batch.length / FLOATS_PER_SEGMENT,
          );
        }
      }
    },
  });
}
