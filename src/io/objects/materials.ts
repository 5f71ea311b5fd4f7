import {
  Color,
  DoubleSide,
  FrontSide,
  LineBasicMaterial,
  type Material,
  type Mesh,
  MeshStandardMaterial,
  type Object3D,
  PointsMaterial,
  SRGBColorSpace,
  type Texture,
} from 'three';
import { once } from '../../spec/once.js';

/** What a file says of a surface, as far as an illustration shows it. */
export interface MaterialSpec {
  name?: string;
  color?: Color;
  emissive?: Color;
  /** Multiplies `emissive`. */
  emissiveMap?: Texture;
  opacity?: number;
  map?: Texture;
  alphaMap?: Texture;
  /** Whether the alpha of the map and of vertex colours counts. */
  blended?: boolean;
  alphaTest?: number;
  vertexColors?: boolean;
  isMetal?: boolean;
  /** Whether the format's viewers cull its back faces. See `settleCulling`. */
  singleSided?: boolean;
}

export const TEXTURE_SLOTS = ['map', 'alphaMap', 'emissiveMap'] as const;

const DEFAULT_COLOR = 0xcccccc;

export function surfaceMaterial(surface: MaterialSpec = {}): MeshStandardMaterial {
  const { name = '', color, emissive, map = null, alphaMap = null, vertexColors = false, alphaTest = 0 } = surface;
  const opacity = Number.isFinite(surface.opacity) ? Math.max(0, Math.min(1, Number(surface.opacity))) : 1;
  const hasColor = Boolean(color || map || vertexColors);
  const material = new MeshStandardMaterial({
    name: String(name),
    color: color ?? (hasColor ? 0xffffff : DEFAULT_COLOR),
    emissive: emissive ?? 0,
    emissiveMap: surface.emissiveMap ?? null,
    map,
    alphaMap,
    vertexColors,
    alphaTest,
    opacity,
    transparent: opacity < 1 || Boolean(alphaMap || surface.blended),
    side: surface.singleSided ? FrontSide : DoubleSide,
  });
  if (!hasColor) material.userData.defaultColor = true;
  if (surface.isMetal) material.userData.isMetal = true;
  return material;
}

/**
 * A glow that an image shapes. There is none where the image is missing, since the colour alone would wash the surface
 * out, or where it is the surface's own picture, which is how exporters ask for no shading.
 */
export function patternedGlow(
  emissive: Color | undefined,
  emissiveMap: Texture | undefined,
  map?: Texture,
): MaterialSpec {
  return emissive?.getHex() && emissiveMap && emissiveMap.source !== map?.source ? { emissive, emissiveMap } : {};
}

/** One material of this surface for meshes with colours at their vertices, and one for those without. */
export function materialVariants(surface: MaterialSpec): (vertexColors: boolean) => MeshStandardMaterial {
  return once((vertexColors) => surfaceMaterial({ ...surface, vertexColors }));
}

export function lineMaterial({ color, vertexColors = false }: MaterialSpec = {}): LineBasicMaterial {
  return new LineBasicMaterial({ color: color ?? (vertexColors ? 0xffffff : 0), vertexColors });
}

export function pointsMaterial({ color, vertexColors = false }: MaterialSpec = {}): PointsMaterial {
  const material = new PointsMaterial({ color: color ?? (vertexColors ? 0xffffff : 0), vertexColors });
  material.sizeAttenuation = false;
  return material;
}

export function srgbColor(rgb: ArrayLike<number>): Color {
  return new Color().setRGB(rgb[0], rgb[1], rgb[2], SRGBColorSpace);
}

/** OBJ, FBX and Collada name no colour space. Most programs write sRGB; Blender writes linear values. */
export function colorWrittenBy(program: string | undefined, rgb: ArrayLike<number>): Color {
  return /blender/i.test(program ?? '') ? new Color().fromArray(rgb) : srgbColor(rgb);
}

export function linearFromSrgb(value: number): number {
  return value < 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
}

export function materialsOf(object: Object3D): Material[] {
  const { material = [] } = object as Mesh;
  return Array.isArray(material) ? [...material] : [material];
}
