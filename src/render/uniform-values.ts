import { type Camera, NoColorSpace, type Texture, Vector3, Vector4 } from 'three';
import { InkwrightError } from '../spec/errors.js';
import type { PictureSize } from '../spec/lines.js';
import {
  BINDINGS,
  type Binding,
  type ParameterDeclarations,
  type Parameters,
  type ParameterValue,
} from '../spec/parameters.js';
import { toRgba } from '../styles/colors.js';
import type { Gpu, UniformValues } from './gpu/gpu.js';

/** What live bindings follow. */
export interface BindingContext {
  gpu: Gpu;
  camera: Camera;
  picture: PictureSize;
  time: number;
}

/**
 * Parameters as uniforms. Beside each `x` go `xIsSet` and, for a vector, `xInView`: the same point in view space,
 * worked out in doubles. `types` are the GLSL types that the shaders declare, where they are known.
 */
export function uniformValues(
  values: Parameters,
  declarations: ParameterDeclarations,
  types: Record<string, string>,
  context: BindingContext,
): UniformValues {
  const uniforms: UniformValues = { time: context.time };
  for (const name of new Set([...Object.keys(declarations), ...Object.keys(values)])) {
    const value = values[name];
    const type = declarations[name]?.type;
    const uniform =
      value === undefined ? undefined : toUniform(name, type === 'color' ? toRgba(value, name) : value, context);
    uniforms[`${name}IsSet`] = uniform !== undefined;
    if (Array.isArray(uniform) && uniform.length <= 4 && !/^(float|int|mat2)|\[/.test(types[name] ?? '')) {
      // three hands a Vector4 to a vector of any length.
      uniforms[name] = new Vector4(uniform[0], uniform[1], uniform[2] ?? 0, uniform[3] ?? 1);
      if (type !== 'color') {
        uniforms[`${name}InView`] = new Vector3(...uniform).applyMatrix4(context.camera.matrixWorldInverse);
      }
    } else if (uniform !== undefined) {
      uniforms[name] = uniform;
    } else if (type === 'vector') {
      uniforms[`${name}InView`] = new Vector3();
    } else if (type === 'texture') {
      uniforms[name] = null;
    } else if (type === 'boolean' || type === 'number' || type === 'integer') {
      // Looks share their programs, so it would otherwise keep the value of the part that was drawn before.
      uniforms[name] = 0;
    }
  }
  return uniforms;
}

function toUniform(name: string, value: ParameterValue, context: BindingContext): unknown {
  if (typeof value === 'string') return toRgba(value, name);
  if (typeof value !== 'object' || Array.isArray(value)) return value;
  if ('bind' in value) return boundValue(name, value, context);
  if ('isColor' in value) return toRgba(value, name);
  if ('isTexture' in value) return asStored(value as Texture, context.gpu);
  if ('toArray' in value) return (value as unknown as Vector3).toArray();
  throw new InkwrightError(`The parameter ${name} must be a three.js Texture; load its image first`);
}

function boundValue(name: string, { bind }: Binding, { camera, picture, time }: BindingContext): number | number[] {
  const axis = (column: number): Vector3 => new Vector3().setFromMatrixColumn(camera.matrixWorld, column);
  switch (bind) {
    case 'camera.position':
      return axis(3).toArray();
    case 'camera.direction':
      return axis(2).normalize().negate().toArray();
    case 'camera.up':
      return axis(1).normalize().toArray();
    case 'time':
      return time;
    case 'resolution':
      return [picture.width, picture.height];
    default:
      throw new InkwrightError(`The parameter ${name} is bound to "${bind}"; the bindings are ${BINDINGS.join(', ')}`);
  }
}

/** Styles work in display values, so an sRGB image must reach them without being decoded to linear light. */
function asStored(texture: Texture, { cache }: Gpu): Texture {
  if (texture.colorSpace === NoColorSpace || texture.isRenderTargetTexture || texture.version === 0) return texture;
  const twin = cache.get(
    `stored ${texture.uuid}`,
    () => Object.assign(texture.clone(), { colorSpace: NoColorSpace }),
    texture,
  );
  Object.assign(twin, { version: texture.version });
  return twin;
}
