import type { MeshStandardMaterial } from 'three';
import { TRANSPARENT } from '../../gpu/gpu.js';
import type { Frame, Layer, Look, ShaderPiece, SurfaceMaterial, Target } from '../frame.js';
import { emitsByHook, isUnlit } from '../materials/native-shader.js';
import { hasGlass, surfaceStandIns } from '../materials/surface-stand-in.js';
import { memoized } from '../memoized.js';
import { drawMeshes } from './draw-meshes.js';
import code from './material-light.glsl?raw';

type Members = Pick<Layer, 'surfaces' | 'isGlass'>;

const materialLightTarget = memoized(addMaterialLight, (_, { gbuffer }) => gbuffer);

/** Whether any of the layer's materials gives off light, or takes none. */
export function hasEmission(layer: Members): boolean {
  return has(layer, emits);
}

/** The light that materials bring with them: emission, and light and occlusion maps. It follows `surfacePiece`. */
export function materialLightPiece(frame: Frame, layer: Layer): ShaderPiece {
  const target = materialLightTarget(frame, layer);
  if (!target) return { code };
  const [isEmitting, hasBaked] = [hasEmission(layer), target.spec.formats.length > 1];
  return {
    code,
    inputs: { ...(isEmitting && { inkEmissionBuffer: target }), ...(hasBaked && { inkBakedBuffer: [target, 1] }) },
    defines: { ...(isEmitting && { INK_EMISSION: 1 }), ...(hasBaked && { INK_BAKED: 1 }) },
  };
}

/** Linear emission, with an alpha of 1 where the material is unlit. */
export function emissionTarget(frame: Frame, layer: Layer): Target | undefined {
  return hasEmission(layer) ? materialLightTarget(frame, layer) : undefined;
}

/** Few meshes have any, so those are drawn again, and the G-buffer stays as small as it is. */
function addMaterialLight(frame: Frame, layer: Layer): Target | undefined {
  const hasBaked = has(layer, isBaked);
  if (!hasBaked && !hasEmission(layer)) return undefined;
  const target: Target = { name: 'material light', spec: { formats: hasBaked ? ['rgba16f', 'rgba16f'] : ['rgba16f'] } };
  frame.graph.add({
    name: 'material light',
    reads: [layer.gbuffer],
    writes: [target],
    run(targetOf) {
      const standInFor = surfaceStandIns(frame, { name: 'light', seenSurfaces: targetOf(layer.gbuffer).textures[1] });
      frame.gpu.bind(targetOf(target), { color: TRANSPARENT });
      drawMeshes(frame, layer.surfaces, (surface, own) =>
        isShown(layer, surface.look, own) && (emits(own) || isBaked(own)) ? standInFor(surface, own) : undefined,
      );
    },
  });
  return target;
}

function has(layer: Members, test: (own: SurfaceMaterial) => boolean): boolean {
  return layer.surfaces.some(({ look, materials }) =>
    materials.some((own) => own && test(own) && isShown(layer, look, own)),
  );
}

/** An author's effect takes the place of the material. */
function isShown({ isGlass }: Members, { surfacePasses }: Look, own: SurfaceMaterial): boolean {
  return surfacePasses.length === 0 && (isGlass ? hasGlass(own) : own.kind !== 'glass');
}

function emits({ source }: SurfaceMaterial): boolean {
  if (isUnlit(source)) return true;
  const { emissive, emissiveIntensity } = source as MeshStandardMaterial;
  return emissiveIntensity * (emissive.r + emissive.g + emissive.b) > 0 || emitsByHook(source);
}

/** An unlit material has both maps in its colour. */
function isBaked({ source }: SurfaceMaterial): boolean {
  const { aoMap, lightMap } = source as MeshStandardMaterial;
  return Boolean(aoMap || lightMap) && !isUnlit(source);
}
