import { type BufferGeometry, type Matrix4, Triangle, Vector3 } from 'three';
import { CAD_FACE } from '../../../mesh/attributes.js';
import { brepOf, transformBrep } from '../../../mesh/brep.js';
import { type RecoveredBrep, recoverBrep } from '../../../mesh/features/faces/recover-brep.js';
import { cornersOf } from '../../../mesh/read-attribute.js';
import { type Topology, topologyOf } from '../../../mesh/topology/topology.js';
import { once } from '../../../spec/once.js';
import { SPLINE_SHARE } from '../thresholds.js';
import { type Shape, shapeOf } from './shape.js';

/** A part's welded triangles and the surfaces that they lie on, after its matrix. */
export interface Tables {
  points: Vector3[];
  corners: Uint32Array;
  twins: Int32Array;
  idOfTriangle: Uint32Array;
  shapes: Shape[];
  /** Whether a triangle's corners run clockwise, seen from outside the material. */
  isReversed(triangle: number): boolean;
  /** How far rounding may have moved a vertex. */
  rounding: number;
}

export function tablesOf(geometry: BufferGeometry, matrix: Matrix4): Tables {
  const topology = topologyOf(geometry);
  const { brep, faceOfTriangle, tolerance } = facesOf(geometry, topology);
  const { positions, triangles, twins, shells } = topology;
  const isMirrored = matrix.determinant() < 0;
  const isCavity = cavityTest(geometry, topology);
  return {
    points: Array.from({ length: positions.length / 3 }, (_, at) =>
      new Vector3().fromArray(positions, 3 * at).applyMatrix4(matrix),
    ),
    corners: triangles,
    twins,
    idOfTriangle: faceOfTriangle,
    shapes: transformBrep({ faces: brep.faces, edges: [] }, matrix).faces.map(shapeOf),
    isReversed: (triangle) => isMirrored !== isCavity(shells[triangle]),
    rounding: tolerance * matrix.getMaxScaleOnAxis(),
  };
}

function facesOf(geometry: BufferGeometry, topology: Topology): RecoveredBrep {
  const [brep, ids] = [brepOf(geometry), geometry.attributes[CAD_FACE]];
  if (!brep || !ids) return recoverBrep(topology);
  const faceOfTriangle = topology.shells.map((_, triangle) => ids.getX(topology.sourceCorners[3 * triangle]));
  const isFreeform = (face: number): boolean => brep.faces[face]?.type === 'freeform';
  if (brep.faces.filter((_, face) => isFreeform(face)).length < SPLINE_SHARE * brep.faces.length)
    return { brep, faceOfTriangle, tolerance: 0 };
  const fitted = recoverBrep(topology);
  return {
    brep: { faces: [...brep.faces, ...fitted.brep.faces], edges: [] },
    faceOfTriangle: faceOfTriangle.map((face, at) =>
      isFreeform(face) ? brep.faces.length + fitted.faceOfTriangle[at] : face,
    ),
    tolerance: fitted.tolerance,
  };
}

/** The topology winds every shell outwards. One that the file wound against its first lines a sealed cavity. */
function cavityTest(geometry: BufferGeometry, topology: Topology): (shell: number) => boolean {
  const { shells, closedShells, sourceCorners, sourceTriangles } = topology;
  if (closedShells.length < 2) return () => false;
  const [source, { position }] = [cornersOf(geometry), geometry.attributes];
  const normalOf = (corners: Uint32Array, at: number): Vector3 =>
    new Triangle()
      .setFromAttributeAndIndices(position, corners[3 * at], corners[3 * at + 1], corners[3 * at + 2])
      .getNormal(new Vector3());
  const firsts: number[] = [];
  for (let at = shells.length - 1; at >= 0; at--) firsts[shells[at]] = at;
  const wasTurned = once(
    (shell: number) => normalOf(sourceCorners, firsts[shell]).dot(normalOf(source, sourceTriangles[firsts[shell]])) < 0,
  );
  // The shell that reaches furthest is no cavity.
  const { positions, triangles } = topology;
  const furthest = triangles.reduce(
    (best, own, at) => (positions[3 * own] > positions[3 * triangles[best]] ? at : best),
    0,
  );
  const outer = shells[Math.floor(furthest / 3)];
  return (shell) => closedShells[shell] === 1 && wasTurned(shell) && !wasTurned(outer);
}
