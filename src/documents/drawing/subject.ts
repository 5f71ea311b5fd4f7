import { type InstancedMesh, Matrix4, Vector3 } from 'three';
import { findFarthest, findFeatures, holeSetsOf } from '../../cad/features/index.js';
import type { Features, Frame, Level, Range } from '../../cad/features/types.js';
import { brepOf } from '../../mesh/brep.js';
import { grouped } from '../../mesh/grouped.js';
import type { UpAxis } from '../../spec/views.js';
import { isDeformed, supportOf, WORLD_AXES } from '../../stage/support-function.js';
import type { Stage, StagedPart } from '../../stage/types.js';
import { MESH_SLACK, TOLERANCE } from './author/outline.js';
import { boxOf, type PlacedPart } from './author/snap.js';
import { withBoreChamfers } from './bores.js';
import { bestOf, isAlong } from './directions.js';
import { openHoles } from './open-holes.js';
import { Sight } from './sight.js';

/** What a drawing is of, in world space. */
export interface Subject {
  stage: Stage;
  /** An assembly has only its extents, and the holes that are open from outside. */
  features: Features;
  /** Those that are shown, and rigid. */
  parts: PlacedPart[];
  sight: Sight;
  up: UpAxis;
  isAssembly: boolean;
  /** Its longest side. */
  size: number;
}

export function subjectOf(stage: Stage): Subject {
  const shown = stage.parts.filter(({ hidden }) => !hidden);
  const sight = new Sight(stage);
  const isAssembly = new Set(shown.map((part) => part.solid ?? part)).size > 1;
  const isOneRigid = shown.length === 1 && !isDeformed(shown[0].mesh);
  const features = isOneRigid
    ? withBoreChamfers(withoutChanceFaces(findFeatures(shown[0].mesh.geometry, matrixOf(shown[0]))))
    : outsideFeatures(
        stage,
        shown.filter(({ mesh }) => !isDeformed(mesh)),
        sight,
      );
  return {
    stage,
    features: { ...features, farthest: remembering(features.farthest) },
    parts: shown.filter(({ mesh }) => !isDeformed(mesh)).map(placed),
    sight,
    up: stage.up,
    isAssembly,
    size: Math.max(...features.extents.map(([least, most]) => most - least)),
  };
}

/** Above this share of free-form area a thing is no machined part. */
const ORGANIC = 0.7;

export const isOrganic = ({ freeformShare }: Features): boolean => freeformShare > ORGANIC;

/** Where an organic shape is flat or round, it is so by chance. Its holes are still meant. */
function withoutChanceFaces(features: Features): Features {
  if (!isOrganic(features)) return features;
  const levels = features.levels.filter(({ isOutermost }) => isOutermost);
  return { ...features, levels, slants: [], rounds: [], chamfers: [], bosses: [], reliefs: [] };
}

/** The same few directions are asked for again and again. */
function remembering(farthest: Features['farthest']): Features['farthest'] {
  const found = new Map<string, Vector3>();
  return (direction) => {
    const key = direction
      .toArray()
      .map((part) => Math.round(1e9 * part))
      .join();
    if (!found.has(key)) found.set(key, farthest(direction));
    return (found.get(key) as Vector3).clone();
  };
}

export function matrixOf({ mesh, instance }: Pick<StagedPart, 'mesh' | 'instance'>): Matrix4 {
  if (instance === undefined) return mesh.matrixWorld;
  const own = new Matrix4();
  (mesh as InstancedMesh).getMatrixAt(instance, own);
  return own.premultiply(mesh.matrixWorld);
}

const placed = (part: StagedPart): PlacedPart => ({ geometry: part.mesh.geometry, matrix: matrixOf(part) });

function outsideFeatures({ bounds, parts: all }: Stage, parts: StagedPart[], sight: Sight): Features {
  const size = bounds.getSize(new Vector3()).length();
  const frame = WORLD_AXES.map((axis) => axis.clone()) as Frame;
  // Only the parts that come near an end are worth measuring exactly.
  const farthest = remembering((direction) => {
    const reach = sight.farthest(direction);
    const near = parts
      .map((part) => ({ part, support: supportOf([part.mesh])([direction])[0] }))
      .filter(({ support }) => Math.abs(support - reach.dot(direction)) < MESH_SLACK * size)
      .filter(({ part, support }) => !endsFlat(part, direction, support, TOLERANCE * size));
    const kinds = [
      ...grouped(
        near,
        ({ part, support }) => `${part.mesh.geometry.id} ${part.instance} ${support.toPrecision(6)}`,
      ).values(),
    ];
    const points = kinds.map(([{ part }]) => findFarthest(part.mesh.geometry, matrixOf(part), direction));
    const exact = bestOf(points, (point) => point.dot(direction));
    return exact && exact.dot(direction) > reach.dot(direction) - TOLERANCE * size ? exact : reach;
  });
  const holes = openHoles(parts.map(placed), sight, TOLERANCE * size);
  const extents = frame.map((axis): Range => [farthest(axis.clone().negate()).dot(axis), farthest(axis).dot(axis)]);
  // The broad outside faces of its largest part are the datums that it has.
  const base = bestOf(parts, (part) => boxOf(placed(part)).getSize(new Vector3()).length());
  const levels = ([0, 1, 2] as const).flatMap((axis) =>
    sight.flatsAlong(all.indexOf(base as StagedPart), frame[axis], TOLERANCE * size).map((flat): Level => {
      const isOutermost = Math.abs(flat.at - extents[axis][Number(flat.facing > 0)]) < TOLERANCE * size;
      return { ...flat, axis, isOutermost, faces: [] };
    }),
  );
  return {
    frame,
    extents: extents as Features['extents'],
    levels,
    farthest,
    tolerance: TOLERANCE * size,
    holes,
    holeSets: holeSetsOf(holes, frame, TOLERANCE * size),
    ...{ slots: [], pockets: [], bosses: [], rounds: [], chamfers: [], slants: [] },
    freeformShare: 0,
  };
}

/** Then its mesh reaches exactly as far as it does. */
function endsFlat(part: StagedPart, direction: Vector3, support: number, tolerance: number): boolean {
  const matrix = matrixOf(part);
  return (brepOf(part.mesh.geometry)?.faces ?? []).some(
    (face) =>
      face.type === 'plane' &&
      isAlong(new Vector3(...face.axis).transformDirection(matrix), direction) &&
      Math.abs(new Vector3(...face.origin).applyMatrix4(matrix).dot(direction) - support) < tolerance,
  );
}
