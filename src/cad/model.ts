import type { Brep } from '../mesh/brep.js';

export interface Appearance {
  /** Linear RGB. */
  color?: number[];
  opacity?: number;
}

/** The triangles of a solid or a sheet, in millimetres. Faces share no vertices. */
export interface BodyMesh {
  positions: Float64Array;
  /** Zero where there is none, as at the tip of a cone. */
  normals: Float32Array;
  corners: Uint32Array;
  faceOfVertex: Uint32Array;
  faceCount: number;
  /** The faces that got no triangles, or mere slivers. */
  lostFaces: number[];
  /** Only STEP has tables. */
  brep?: Brep;
  /** Triangles that came ready from the file, whose faces are mere patches: a crease may lie inside one. */
  isPlain?: boolean;
}

export interface Piece {
  mesh: BodyMesh;
  /** Of each face. */
  appearances: Appearance[];
  /** Its place in the part, by columns. */
  matrix?: number[];
}

/** What a parts list needs to know besides a part's name. It goes into the `userData` of the part's mesh. */
export interface PartIdentity {
  partNumber?: string;
  /** Set when the name is ours: this, and a number. */
  numberedAfter?: string;
}

/** Instances of a part are this same object, or, where their colours differ, have the same meshes. */
export type CadPart =
  | { name: string; identity?: PartIdentity; pieces: Piece[] }
  | { name: string; segments: Float64Array; appearance: Appearance };

/** What a CAD file holds, as plain data. */
export interface CadNode {
  name: string;
  /** Its place in its parent, by columns. */
  matrix?: number[];
  parts: CadPart[];
  children: CadNode[];
}

/** What OpenCascade, and so KiCad and FreeCAD, calls a shape that its author did not name. */
const MADE_UP_NAME = /^\s*(COMPOUND|COMPSOLID|SOLID|SHELL|FACE|WIRE|EDGE|NONE|ASSEMBLY|=>.*|Open CASCADE .*|)\s*$/;

export function authored(name: string): string {
  return MADE_UP_NAME.test(name) ? '' : name;
}
