import { type BufferGeometry, type Camera, MathUtils, Matrix3, Matrix4, Quaternion, Vector3 } from 'three';
import { MOST_CHARTS } from '../../../mesh/fields/strokes/charts.js';
import { type StrokeLayout, strokeLayoutOf, strokeLayoutSteps } from '../../../mesh/fields/strokes/layout.js';
import table from '../../glsl/table.glsl?raw';
import { DataTable } from '../../gpu/data-table.js';
import { TRANSPARENT, type UniformValues } from '../../gpu/gpu.js';
import type { Frame, Layer, Look, ShaderPiece, Target } from '../frame.js';
import { memoized } from '../memoized.js';
import { readerOf } from '../screen/stages.js';
import channel from './channel.glsl?raw';
import patchesCode from './patches.glsl?raw';
import place from './place.glsl?raw';
import { STROKES_PER_SHEET, scribbleTexture } from './scribbles.js';
import writePatches from './write-patches.glsl?raw';

/** What the G-buffer and its shaders gain when some style reads `strokes`. */
export const PATCH_FORMATS = ['rgba32ui', 'rgba32ui'] as const;
export const PATCH_CODE = { vertex: [table, place].join('\n'), fragment: writePatches };

export function readsStrokes(looks: readonly Look[]): boolean {
  return readerOf(looks, 'strokes') !== undefined;
}

/** The latitude on the sky's sheet that the top or the bottom of the view may reach. */
const HIGHEST_SKY_RAD = MathUtils.degToRad(50);

/** The patches alone, on which the paper's grain rides too. */
export const patchPiece = memoized(addPatches, (_, layer) => layer);

function addPatches(frame: Frame, layer: Layer): ShaderPiece {
  const [patches, first] = frame.hasPatches ? [layer.gbuffer, 2] : [addPatchPass(frame, layer), 0];
  return {
    code: patchesCode,
    inputs: { inkFirstPatches: [patches, first], inkSecondPatches: [patches, first + 1] },
    uniforms: { inkSkyFromView: skyFromView(frame.camera) },
  };
}

/** The `strokes` channel. */
export function strokesChannel(frame: Frame, layer: Layer): ShaderPiece {
  const { code, inputs, uniforms } = patchPiece(frame, layer);
  return {
    code: [code, channel].join('\n'),
    inputs,
    uniforms: { ...uniforms, inkScribbles: frame.gpu.cache.get('scribbles', () => scribbleTexture(frame.gpu.cache)) },
    defines: { INK_STROKES_PER_SHEET: STROKES_PER_SHEET },
  };
}

/**
 * The sky's y is the world's axis that is nearest to the camera's `up`, which some controls tilt all the time. Level
 * strokes would swirl round that pole, so a camera that looks up or down far enough takes the sheet along.
 */
function skyFromView({ up, matrixWorld, projectionMatrix }: Camera): Matrix3 {
  const leans = up.toArray().map(Math.abs);
  const zenith = new Vector3().setComponent(leans.indexOf(Math.max(...leans)), 1);
  const skyFromWorld = new Quaternion().setFromUnitVectors(zenith, new Vector3(0, 1, 0));
  const worldFromView = new Matrix4().extractRotation(matrixWorld);
  const { y, z } = zenith.transformDirection(worldFromView.clone().transpose());
  const pitch = Math.asin(MathUtils.clamp(-z, -1, 1));
  const most = Math.max(HIGHEST_SKY_RAD - Math.atan(1 / Math.abs(projectionMatrix.elements[5])), 0);
  // A camera that looks straight up must not pass for one that is upside down.
  const excess = (pitch - MathUtils.clamp(pitch, -most, most)) * (y < -0.01 ? -1 : 1);
  const turn = new Matrix4().makeRotationFromQuaternion(skyFromWorld).multiply(worldFromView);
  return new Matrix3().setFromMatrix4(turn.multiply(new Matrix4().makeRotationX(-excess)));
}

/** Where the G-buffer has no room for the patches, the meshes are drawn again for them. */
function addPatchPass(frame: Frame, { meshes }: Layer): Target {
  const patches: Target = { name: 'patches', spec: { formats: PATCH_FORMATS, depth: 'patches' } };
  frame.graph.add({
    name: 'patches',
    reads: meshes.reads,
    writes: [patches],
    run(targetOf) {
      frame.gpu.bind(targetOf(patches), { color: TRANSPARENT, depth: true });
      meshes.draw({ ...frame, hasPatches: true, hasPatchesAlone: true }, targetOf);
    },
  });
  return patches;
}

/** The uniforms of PATCH_CODE. */
export function patchUniforms({ gpu: { cache, isCompiling } }: Frame, geometry: BufferGeometry): UniformValues {
  const layout = isCompiling ? cache.finish(geometry, () => strokeLayoutSteps(geometry)) : strokeLayoutOf(geometry);
  return cache.get(`charts ${geometry.id}`, () => new UploadedLayout(), geometry).uniformsOf(layout);
}

/** The fits travel in a texture, since an attribute would alter the user's geometry. */
class UploadedLayout {
  readonly #fits = new DataTable();
  #layout: StrokeLayout | undefined;
  #uniforms: UniformValues = {};

  uniformsOf(layout: StrokeLayout): UniformValues {
    if (layout === this.#layout) return this.#uniforms;
    const axes = (name: 'along' | 'across'): Vector3[] =>
      Array.from({ length: MOST_CHARTS }, (_, at) => layout.charts[at]?.[name] ?? new Vector3());
    this.#layout = layout;
    this.#uniforms = {
      inkChartFits: this.#fits.fill(layout.fits),
      inkRestBounds: [...layout.centre, 1 / layout.radius],
      inkChartAlong: axes('along'),
      inkChartAcross: axes('across'),
    };
    return this.#uniforms;
  }

  dispose(): void {
    this.#fits.dispose();
  }
}
