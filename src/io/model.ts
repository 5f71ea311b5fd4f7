import type { AnimationClip, Object3D } from 'three';

export type LengthUnit = 'um' | 'mm' | 'cm' | 'm' | 'in' | 'ft';

/**
 * A file's content as three.js objects, the same in Node, a worker and a page.
 *
 * - One Mesh is one part, under the name that its author wrote; several materials are groups of one geometry.
 * - Meshes with equal vertices and triangles share a geometry, even where the file repeats them.
 * - What the author hid is there, but not `visible`. Loose lines are LineSegments, named as parts are.
 * - A Mesh has no children. Attributes are plain arrays, and tracks name their objects by `uuid`.
 * - Every mesh has usable normals, unless they were declined. A geometry that had none has `userData.hasMadeNormals`.
 * - CAD meshes carry the `cadFace` attribute.
 * - Geometry far from the origin is recentred, and its object's position, which is in doubles, makes up for it.
 * - Materials are double-sided, unless the file relies on back-face culling. Then an inside-out one has `userData.isHull`.
 * - A material whose colour the file does not state has `userData.defaultColor` set.
 * - One that it states to be polished metal has `userData.isMetal`.
 * - A geometry whose shells overlap to make one thing, as a lattice's beams do, has `userData.isOneBody` set.
 * - Textures keep their encoded bytes until `decodeTextures` runs in a browser.
 */
export interface Model {
  /** The file's name with no folder or extension. */
  name: string;
  /** In the file's own axes and units. */
  root: Object3D;
  clips: AnimationClip[];
  up: 'y' | 'z';
  /** The axis that the file itself, or the program that wrote it, takes for up. Unset where `up` is only a custom. */
  statedUp?: 'y' | 'z';
  /** Unset when the format has no units. */
  unit?: LengthUnit;
  /** The unit that a STEP file was written in. Its coordinates are brought to millimetres all the same. */
  authoredUnit?: LengthUnit;
  warnings: string[];
}
