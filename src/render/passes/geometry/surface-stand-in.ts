import { type MeshStandardMaterial, SRGBColorSpace, type Texture } from 'three';
import { baseColorOf, opacityOf, SOLID_OPACITY } from '../../../mesh/surface-kind.js';
import type { DrawnMesh, Frame, SurfaceMaterial } from '../frame.js';
import { patchUniforms } from '../strokes/strokes.js';
import type { StandIn } from './draw-meshes.js';
import lightShader from './light.frag?raw';
import { meshMaterial } from './mesh-material.js';
import fragmentShader from './surface.frag?raw';
import vertexShader from './surface.vert?raw';

/** Glass fainter than this is not there. */
const FAINTEST_ALPHA = 0.02;

/** Whether any of the material's fragments belong in the glass layer. */
export function hasGlass({ kind, source }: SurfaceMaterial): boolean {
  return kind === 'glass' || (kind === 'cutout' && source.transparent);
}

/** Writes a three.js material's base colour to the G-buffer. `opaqueSurfaces` is given for the glass layer. */
export function surfaceStandIn(
  frame: Frame,
  surface: DrawnMesh,
  own: SurfaceMaterial,
  opaqueSurfaces?: Texture,
): StandIn | undefined {
  const isGlass = opaqueSurfaces !== undefined;
  if (isGlass ? !hasGlass(own) : own.kind === 'glass') return undefined;

  const source = own.source as MeshStandardMaterial;
  const { map = null, alphaMap = null, side } = source;
  const vertexColors = source.vertexColors && surface.mesh.geometry.hasAttribute('color');
  const { hasPatches } = frame;
  const material = meshMaterial(
    frame,
    surface,
    source,
    `surface ${side} ${vertexColors} ${map?.channel} ${alphaMap?.channel}`,
    { INK_GLASS: isGlass && 1, INK_PATCHES: hasPatches && 1, INK_ALPHA_RANGE: own.kind !== 'solid' && 1 },
    () => ({ name: 'surface', vertexShader, fragmentShader, side, vertexColors }),
  );
  // three turns on its texture chunks by these.
  Object.assign(material, { map, alphaMap });

  for (const texture of [map, alphaMap]) if (texture?.matrixAutoUpdate) texture.updateMatrix();
  const linear = baseColorOf(source);
  const srgb = linear.getRGB({ r: 0, g: 0, b: 0 }, SRGBColorSpace);
  const uniforms = {
    inkDiffuse: [linear.r, linear.g, linear.b, opacityOf(source)],
    inkDiffuseSrgb: [srgb.r, srgb.g, srgb.b],
    inkAlphaRange: alphaRange(own, isGlass),
    ...(opaqueSurfaces && { inkOpaqueSurfaces: opaqueSurfaces }),
    ...(hasPatches && patchUniforms(frame, surface.mesh.geometry)),
    ...(map && { map, mapTransform: map.matrix }),
    ...(alphaMap && { alphaMap, alphaMapTransform: alphaMap.matrix }),
  };
  return { material, uniforms: () => uniforms };
}

function alphaRange({ kind, source }: SurfaceMaterial, isGlass: boolean): [number, number] {
  const lowest = Math.max(source.alphaTest, FAINTEST_ALPHA);
  if (isGlass) return [lowest, kind === 'glass' ? 2 : SOLID_OPACITY];
  return [source.transparent ? Math.max(lowest, SOLID_OPACITY) : source.alphaTest, 2];
}

export function emits({ source }: SurfaceMaterial): boolean {
  const { emissive, emissiveIntensity } = source as MeshStandardMaterial;
  return !emissive || emissiveIntensity * (emissive.r + emissive.g + emissive.b) > 0;
}

export function isBaked({ source }: SurfaceMaterial): boolean {
  const { emissive, aoMap, lightMap } = source as MeshStandardMaterial;
  return Boolean(emissive && (aoMap || lightMap));
}

/** Writes a material's own light, at the samples where `seen` shows it. */
export function lightStandIn(frame: Frame, surface: DrawnMesh, own: SurfaceMaterial, seen: Texture): StandIn {
  const { side, emissive, emissiveIntensity } = own.source as MeshStandardMaterial;
  const material = meshMaterial(frame, surface, own.source, `emission ${side}`, {}, () => ({
    name: 'material light',
    vertexShader,
    fragmentShader: lightShader,
    side,
  }));
  const inkEmissive = emissive ? [...emissive.clone().multiplyScalar(emissiveIntensity), 0] : [0, 0, 0, 1];
  return { material, uniforms: () => ({ inkEmissive, inkSeenSurfaces: seen }) };
}
