import {
  Bone,
  DirectionalLight,
  Group,
  InstancedMesh,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshStandardMaterial,
  NumberKeyframeTrack,
  Object3D,
  PointLight,
  Points,
  PointsMaterial,
  QuaternionKeyframeTrack,
  SkinnedMesh,
  SpotLight,
  VectorKeyframeTrack,
} from 'three';
import type { Model } from '../model.js';

/** A packed model is: this number, the header's length, the header as JSON, and then the arrays. */
export const PACK_MAGIC = 0x314b4e49;
export const PREFIX_BYTES = 8;

export function aligned(offset: number): number {
  return Math.ceil(offset / 8) * 8;
}

export const ARRAYS = { Uint8Array, Uint16Array, Uint32Array, Float32Array, Float64Array };
export const MATERIALS = { MeshStandardMaterial, LineBasicMaterial, PointsMaterial };
export const TRACKS = { number: NumberKeyframeTrack, vector: VectorKeyframeTrack, quaternion: QuaternionKeyframeTrack };
/** A class comes before those that it extends. */
export const OBJECTS = {
  SkinnedMesh,
  InstancedMesh,
  Mesh,
  LineSegments,
  Points,
  PointLight,
  SpotLight,
  DirectionalLight,
  Bone,
  Group,
  Object3D,
};

/** The settings that are carried; one that a class lacks, or that has its default, is left out. */
export const OBJECT_FIELDS =
  'name visible position quaternion scale matrixAutoUpdate frustumCulled userData morphTargetInfluences bindMatrix bindMatrixInverse color intensity distance decay angle penumbra'.split(
    ' ',
  );
export const MATERIAL_FIELDS =
  'name visible color emissive opacity transparent alphaTest side vertexColors roughness metalness size sizeAttenuation userData'.split(
    ' ',
  );
export const TEXTURE_FIELDS =
  'name channel wrapS wrapT magFilter minFilter colorSpace flipY offset repeat rotation center matrixAutoUpdate matrix'.split(
    ' ',
  );

export type Fields = Record<string, unknown>;
export type PackedArray = [type: keyof typeof ARRAYS, byteOffset: number, length: number];
export type PackedAttribute = [array: PackedArray, itemSize: number];

export interface PackedObject {
  type: keyof typeof OBJECTS;
  fields: Fields;
  /** Objects, geometries, materials, textures and images are referred to by their place in the header's lists. */
  parent?: number;
  matrix?: number[];
  geometry?: number;
  material?: number | number[];
  instances?: { matrices: PackedArray; colors?: PackedArray };
  skeleton?: { bones: number[]; inverses: PackedArray };
  target?: number;
}

export interface PackedGeometry {
  index?: PackedAttribute;
  attributes: Record<string, PackedAttribute>;
  morphs: Record<string, PackedAttribute[]>;
  morphsAreRelative: boolean;
  groups: { start: number; count: number; materialIndex?: number }[];
  /** Plain data, such as the B-rep tables. */
  userData: Fields;
}

export interface PackedTrack {
  type: keyof typeof TRACKS;
  object: number;
  property: string;
  times: PackedArray;
  values: PackedArray;
  interpolation: number;
}

export interface Header extends Omit<Model, 'root' | 'clips'> {
  objects: PackedObject[];
  geometries: PackedGeometry[];
  materials: { type: keyof typeof MATERIALS; fields: Fields; textures: Record<string, number> }[];
  textures: { image: number; fields: Fields }[];
  images: { name: string; type: string; bytes: PackedArray }[];
  clips: { name: string; duration: number; tracks: PackedTrack[] }[];
}
