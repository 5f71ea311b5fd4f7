import { EqualDepth, LessDepth } from 'three';
import coverage from '../../glsl/coverage.glsl?raw';
import { BLEND_OVER } from '../../gpu/gpu.js';
import type { Frame, Layer, ShaderPiece, Target } from '../frame.js';
import { finishPiece, fogPiece, surfacePiece } from '../screen/pieces.js';
import { inputsOf, screenMaterial, uniformsOf } from '../screen/screen-draw.js';
import fragment from './segment.frag?raw';
import vertexShader from './segment.vert?raw';
import { type InkedStroke, segmentsOf } from './segments.js';

/** Inks strokes over the picture. It overwrites the `surface` depth buffer. */
export function addStrokePass(frame: Frame, opaque: Layer, strokes: readonly InkedStroke[], picture: Target): void {
  if (strokes.length === 0) return;
  const { geometry, nearestDepth, furthestDepth } = segmentsOf(strokes, frame.picture.height);
  const testsDepth =
    frame.finishes.some(({ isUntraced }) => isUntraced) || strokes.some(({ hiddenBy }) => hiddenBy === 'all');
  const pieces: ShaderPiece[] = [
    ...(testsDepth ? [surfacePiece(opaque), { ...finishPiece(frame), defines: { INK_TESTS_DEPTH: 1 } }] : []),
    fogPiece(frame),
    { code: coverage },
    { code: fragment, uniforms: { inkStrokeDepths: [nearestDepth, 1 / (furthestDepth - nearestDepth || 1)] } },
  ];
  frame.graph.add({
    name: 'strokes',
    reads: inputsOf(pieces),
    writes: [picture],
    run(targetOf) {
      const uniforms = uniformsOf(frame, pieces, targetOf);
      const material = screenMaterial(frame, 'strokes', pieces, uniforms, {
        vertexShader,
        depthTest: true,
        ...BLEND_OVER,
      });
      frame.gpu.bind(targetOf(picture), { depth: true });
      // Blending overlapping segments one by one would darken every joint. So first elect one for each sample.
      try {
        Object.assign(material, { colorWrite: false, depthWrite: true, depthFunc: LessDepth });
        frame.gpu.drawScreen(material, uniforms, geometry);
        Object.assign(material, { colorWrite: true, depthWrite: false, depthFunc: EqualDepth });
        frame.gpu.drawScreen(material, uniforms, geometry);
      } finally {
        geometry.dispose();
      }
    },
  });
}
