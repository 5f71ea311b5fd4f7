import type { EffectMaterial, GeometryPass } from '../../spec/effect.js';
import { InkwrightError } from '../../spec/errors.js';
import type { Distortion } from '../../spec/part.js';
import haze from './haze.frag?raw';
import lens from './lens.frag?raw';
import shape from './shape.vert?raw';

const vertex = {
  file: 'shape.vert',
  code: shape,
  declared: {
    vertexPosition: 'vec3',
    vertexNormal: 'vec3',
    modelView: 'mat4',
    projectionMatrix: 'mat4',
    modelViewNormal: 'mat3',
  },
};

/** `reach` is the longest offset at a strength of 1. */
const PASSES: Record<Distortion['type'], GeometryPass & { reach: number }> = {
  haze: { vertex, fragment: { file: 'haze.frag', code: haze }, writes: 'distortion', reach: 8, cull: 'back' },
  lens: { vertex, fragment: { file: 'lens.frag', code: lens }, writes: 'distortion', reach: 33, cull: 'back' },
};

/** The built-in distortions are materials such as a user can write. */
export function distortionMaterial({ type, strength = 1 }: Distortion): EffectMaterial {
  if (!Object.hasOwn(PASSES, type)) {
    throw new InkwrightError(`There is no distortion "${type}"; there are ${Object.keys(PASSES).join(', ')}`);
  }
  const pass = { ...PASSES[type], reach: PASSES[type].reach * Math.abs(strength) };
  return { effect: { name: type, techniques: [{ passes: [pass] }] }, parameters: { strength } };
}
