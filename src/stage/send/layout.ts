import { AmbientLight } from 'three';
import type { PackedArray } from '../../io/packing/container.js';
import type { Fields } from '../../io/packing/fields.js';
import {
  OBJECTS,
  type PackedGeometry,
  type PackedImage,
  type PackedInstances,
  type PackedMaterial,
  type PackedTexture,
} from '../../io/packing/layout.js';

export const STAGED_OBJECTS = { AmbientLight, ...OBJECTS };

/** The settings that stay as they are from frame to frame. */
export const STAGED_FIELDS =
  'name frustumCulled renderOrder bindMode bindMatrix color intensity distance decay angle penumbra'.split(' ');

export interface SentObject {
  type: keyof typeof STAGED_OBJECTS;
  fields: Fields;
  userData: Fields;
  /** Its `userData.ink`. Styles and effects stand apart, since the renderer knows each by its identity. */
  ink: { own: Fields; style?: number; material?: number } | false;
  material?: number | number[];
  instances?: PackedInstances;
  boneInverses?: PackedArray;
}

/** What is sent once. Each refers to others by their keys. */
export type Resource =
  | { geometry: PackedGeometry }
  | { image: PackedImage }
  | { texture: PackedTexture }
  | { material: PackedMaterial }
  | { description: unknown }
  | { object: SentObject };

export interface SentPose {
  object: number;
  geometry?: number;
  morphs?: number[];
}

export interface SnapshotHeader {
  /** All that are in use, by key, each after those that it refers to. One that the receiver holds is only named. */
  resources: [key: number, resource?: Resource][];
  poses: SentPose[];
  /** For each pose in turn, the world matrices of the object, its bones and its target. */
  matrices: PackedArray;
}
