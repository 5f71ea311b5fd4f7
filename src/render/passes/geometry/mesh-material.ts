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
  { mesh, options }: DrawnMesh,
  source: Material,
  key: string,
  defines: Defines,
  describe: () => ShaderMaterialParameters,
): ShaderMaterial {
  const { attributes } = mesh.geometry;
  const allDefines: Defines = {
    ...defines,
    INK_PATCHES_ALONE: frame.hasPatchesAlone && 1,
    INK_FLAT: (!attributes.normal || (source as MeshStandardMaterial).flatShading) && 1,
    INK_CAP: attributes[CAP] && !attributes[CAD_FACE] && 1,
    INK_CAD_FACE: !options.merge && attributes[CAD_FACE] && glslTypeOf(attributes[CAD_FACE] as BufferAttribute),
  };
  const set = Object.entries(allDefines).filter(([, value]) => value !== undefined && value !== false);
  // three switches programs whenever a material meets another kind of mesh, so each kind gets its own.
  const kindOfMesh = `${mesh.type} ${'isInstancedMesh' in mesh} ${mesh.morphTargetInfluences?.length}`;
  const material = frame.gpu.cache.get(`mesh ${frame.gpu.cache.idOf(source)} ${kindOfMesh} ${key} ${set}`, () => {
    const { vertexShader, fragmentShader, ...parameters } = describe();
    return new ShaderMaterial({
      glslVersion: GLSL3,
      // Depths and identities need all 32 bits, whatever the host's renderer asks for.
      precision: 'highp',
      vertexShader: [pose, defines.INK_PATCHES ? PATCH_CODE.vertex : '', vertexShader].join('\n'),
      fragmentShader: [
        color,
        surfaceTexel,
        defines.INK_PATCHES ? PATCH_CODE.fragment : '',
        writeSurface,
        fragmentShader,
      ].join('\n'),
      defines: Object.fromEntries(set),
      blending: NoBlending,
      clipping: true,
      toneMapped: false,
      forceSinglePass: true,
      ...parameters,
    });
  });
  material.clippingPlanes = source.clippingPlanes;
  material.clipIntersection = source.clipIntersection;
  material.polygonOffset = source.polygonOffset;
  material.polygonOffsetFactor = source.polygonOffsetFactor;
  material.polygonOffsetUnits = source.polygonOffsetUnits;
  return material;
}

/** three binds 32-bit integer arrays as integers, and all else as floats. */
function glslTypeOf({ array, gpuType }: BufferAttribute): string {
  if (array instanceof Uint32Array) return 'uint';
  return array instanceof Int32Array || gpuType === IntType ? 'int' : 'float';
}
