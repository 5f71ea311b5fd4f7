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
import type { PackedArray } from './container.js';
import type { Fields } from './fields.js';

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
  'name visible color emissive opacity transparent alphaTest depthWrite side polygonOffset polygonOffsetFactor polygonOffsetUnits vertexColors roughness metalness size sizeAttenuation userData'.split(
    ' ',
  );
export const TEXTURE_FIELDS =
  'name channel wrapS wrapT magFilter minFilter colorSpace flipY offset repeat rotation center matrixAutoUpdate matrix'.split(
    ' ',
  );

export type PackedAttribute = [array: PackedArray, itemSize: number];

export interface PackedObject {
  type: keyof typeof OBJECTS;
  fields: Fields;
  /** Objects, geometries, materials, textures and images are referred to by their place in the header's lists. */
  parent?: number;
  matrix?: number[];
  geometry?: number;
  material?: number | number[];
  instances?: PackedInstances;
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

export interface PackedInstances {
  matrices: PackedArray;
  colors?: PackedArray;
}

export interface PackedMaterial {
  type: keyof typeof MATERIALS;
  fields: Fields;
  textures: Record<string, number>;
}

export interface PackedTexture {
  image: number;
  fields: Fields;
}

export interface PackedImage {
  name: string;
  type: string;
  bytes: PackedArray;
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
  materials: PackedMaterial[];
  textures: PackedTexture[];
  images: PackedImage[];
  clips: { name: string; duration: number; tracks: PackedTrack[] }[];
}
