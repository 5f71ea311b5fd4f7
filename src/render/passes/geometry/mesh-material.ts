import {
  type BufferAttribute,
  GLSL3,
  IntType,
  type Material,
  type MeshStandardMaterial,
  NoBlending,
  ShaderMaterial,
  type ShaderMaterialParameters,
} from 'three';
import { CAD_FACE, CAP } from '../../../mesh/attributes.js';
import color from '../../glsl/color.glsl?raw';
import surfaceTexel from '../../glsl/surface-texel.glsl?raw';
import type { DrawnMesh, Frame } from '../frame.js';
import { PATCH_CODE } from '../strokes/strokes.js';
import pose from './pose.glsl?raw';
import writeSurface from './write-surface.glsl?raw';

export type Defines = Record<string, string | number | false | undefined>;

/**
 * A material that poses a mesh as three does, and is clipped like `source`. Its vertex shader follows pose.glsl and
 * its fragment shader write-surface.glsl. `key` must tell apart all that `describe` can give.
 */
export function meshMaterial(
  frame: Frame,
  surface: DrawnMesh,
  source: Material,
  key: string,
  defines: Defines,
  describe: () => ShaderMaterialParameters,
): ShaderMaterial {
  const variant = variantOf(frame, surface, source, defines);
  const create = (): ShaderMaterial => {
    const { vertexShader, fragmentShader, ...parameters } = describe();
    const shared = sharedCode(defines);
    return new ShaderMaterial({
      glslVersion: GLSL3,
      // Depths and identities need all 32 bits, whatever the host's renderer asks for.
      precision: 'highp',
      vertexShader: [shared.vertex, vertexShader].join('\n'),
      fragmentShader: [shared.fragment, fragmentShader].join('\n'),
      defines: Object.fromEntries(variant.defines),
      blending: NoBlending,
      clipping: true,
      toneMapped: false,
      forceSinglePass: true,
      ...parameters,
    });
  };
  const { cache } = frame.gpu;
  const material = cache.get(`mesh ${cache.idOf(source)} ${key} ${variant.key}`, create, source);
  material.clippingPlanes = source.clippingPlanes;
  material.clipIntersection = source.clipIntersection;
  material.polygonOffset = source.polygonOffset;
  material.polygonOffsetFactor = source.polygonOffsetFactor;
  material.polygonOffsetUnits = source.polygonOffsetUnits;
  return material;
}

/** The defines that are set for this mesh, and a key that tells its program from others. */
export function variantOf(
  frame: Frame,
  { mesh, options }: DrawnMesh,
  source: Material,
  defines: Defines,
): { defines: [string, Defines[string]][]; key: string } {
  const { attributes } = mesh.geometry;
  const all: Defines = {
    ...defines,
    INK_PATCHES_ALONE: frame.hasPatchesAlone && 1,
    INK_FLAT: (!attributes.normal || (source as MeshStandardMaterial).flatShading) && 1,
    INK_CAP: attributes[CAP] && !attributes[CAD_FACE] && 1,
    INK_CAD_FACE: !options.merge && attributes[CAD_FACE] && glslTypeOf(attributes[CAD_FACE] as BufferAttribute),
  };
  // three switches programs whenever a material meets another kind of mesh, so each kind gets its own.
  let key = `${mesh.type} ${'isInstancedMesh' in mesh} ${mesh.morphTargetInfluences?.length}`;
  const set: [string, Defines[string]][] = [];
  for (const name in all) {
    if (all[name] === undefined || all[name] === false) continue;
    set.push([name, all[name]]);
    key += ` ${name} ${all[name]}`;
  }
  return { defines: set, key };
}

export function sharedCode({ INK_PATCHES }: Defines): { vertex: string; fragment: string } {
  return {
    vertex: [pose, INK_PATCHES ? PATCH_CODE.vertex : ''].join('\n'),
    fragment: [color, surfaceTexel, INK_PATCHES ? PATCH_CODE.fragment : '', writeSurface].join('\n'),
  };
}

/** three binds 32-bit integer arrays as integers, and all else as floats. */
function glslTypeOf({ array, gpuType }: BufferAttribute): string {
  if (array instanceof Uint32Array) return 'uint';
  return array instanceof Int32Array || gpuType === IntType ? 'int' : 'float';
}
