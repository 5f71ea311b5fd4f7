import { Box3, Matrix4, Vector3 } from 'three';
import { findEdges, findFeatures } from '../../../cad/features/index.js';
import type { Features, Frame } from '../../../cad/features/types.js';
import type { DimensionSpec, DrawingUnit } from '../../../spec/drawing.js';
import { once } from '../../../spec/once.js';
import type { Vec3 } from '../../../spec/parameters.js';
import type { ViewBasis } from '../../../stage/camera/views.js';
import { WORLD_AXES } from '../../../stage/support-function.js';
import type { Stage } from '../../../stage/types.js';
import { bestOf, distanceAcross } from '../directions.js';
import { type Measure, type Numbers, numbersOf, type Round } from '../measure.js';
import { matrixOf } from '../subject.js';
import { pointOf, quoted, resolveDimensions } from './resolve.js';
import { boxOf, type PlacedPart } from './snap.js';

/** At its seat and uncut. `pose` takes it from there to where the figure shows it. */
interface PosedPart extends PlacedPart {
  pose: Matrix4;
}

/** Of an assembly's diagonal: lengths that differ by less are the same. */
const TOLERANCE = 2e-5;
/** A mesh lies within this share of its size of its true surfaces. */
const MESH_SLACK = 0.005;

/** Measures a figure's dimensions on its parts as they are put together, and moves each with the part that it is on. */
export function measuresOnFigure(
  specs: DimensionSpec[],
  units: DrawingUnit | undefined,
  stage: Stage,
  basis: ViewBasis,
): { measures: Measure[]; frame: Frame; numbers: Numbers; warnings: string[] } {
  const parts = posedPartsOf(stage);
  const features = parts.length === 1 ? findFeatures(parts[0].geometry, parts[0].matrix) : outlineOf(parts);
  const numbers = numbersOf(stage, { units }, Math.max(...features.extents.map(([least, most]) => most - least)));
  const inOneView = specs.map(({ in: _, ...spec }) => spec);
  const { measures, warnings } = resolveDimensions(inOneView, { features, parts }, new Map([['', basis]]), numbers);
  const edgesOf = once(({ geometry, matrix }: PlacedPart) => findEdges(geometry, matrix));
  const holdersOf = (point: Vector3): PosedPart[] => {
    const gapTo = once((part: PosedPart): number => {
      const { lines, circles } = edgesOf(part);
      const gaps = [
        ...lines.map((line) => line.closestPointToPoint(point, true, new Vector3()).distanceTo(point)),
        ...circles.map(({ centre, axis, radius }) => {
          const across = distanceAcross(point, centre, axis);
          return Math.hypot(point.dot(axis) - centre.dot(axis), Math.min(across, Math.abs(across - radius)));
        }),
      ];
      return gaps.reduce((least, gap) => Math.min(least, gap), Number.MAX_VALUE);
    });
    const near = parts.filter((part) => isNear(part, point));
    const nearest = bestOf(near, (part) => -gapTo(part));
    return near.filter((part) => nearest && gapTo(part) <= gapTo(nearest) + features.tolerance);
  };
  const isStill = parts.every(({ pose }) => isSamePose(pose, new Matrix4(), features.tolerance));
  const posed = measures.flatMap((measure): Measure[] => {
    if (measure.type === 'table') {
      warnings.push(`${quoted(measure.spec)} is left out: only a drawing has room for a table of holes.`);
      return [];
    }
    if (isStill) return [measure];
    const points = measure.type === 'note' ? [pointOf(measure.spec)] : [measure.from, measure.to];
    const [starts, ends = starts] = points.map((point) => holdersOf(new Vector3(...point)));
    const holder = starts.find((part) => ends.some(({ pose }) => isSamePose(pose, part.pose, features.tolerance)));
    if (holder) return [movedBy(holder.pose, measure)];
    warnings.push(`${quoted(measure.spec)} is left out: its ends are on parts that have moved apart.`);
    return [];
  });
  return { measures: posed, frame: features.frame, numbers, warnings };
}

function isNear(part: PlacedPart, point: Vector3): boolean {
  const box = boxOf(part);
  return box.distanceToPoint(point) <= MESH_SLACK * box.min.distanceTo(box.max);
}

const isSamePose = (a: Matrix4, b: Matrix4, tolerance: number): boolean =>
  a.elements.every((value, at) => Math.abs(value - b.elements[at]) < (at < 12 ? 1e-6 : tolerance));

function posedPartsOf(stage: Stage): PosedPart[] {
  // The instances of one mesh have no seats of their own, since they never move apart.
  if (stage.parts.some(({ instance }) => instance !== undefined))
    return stage.bodies.map((part) => ({ geometry: part.mesh.geometry, matrix: matrixOf(part), pose: new Matrix4() }));
  return stage.solids.map(({ geometry, worldFromBody }, at) => ({
    geometry,
    matrix: worldFromBody,
    pose: worldFromBody.clone().invert().premultiply(stage.bodies[at].mesh.matrixWorld),
  }));
}

/** An assembly's overall sizes, and no more: its features are found on its parts, when a dimension asks for them. */
function outlineOf(parts: PlacedPart[]): Features {
  const whole = parts.reduce((box, part) => box.union(boxOf(part)), new Box3());
  const diagonal = whole.min.distanceTo(whole.max);
  const featuresOf = once(({ geometry, matrix }: PlacedPart) => findFeatures(geometry, matrix));
  const farthest = (direction: Vector3): Vector3 => {
    const boundOf = once((part: PlacedPart): number => {
      const { min, max } = boxOf(part);
      return (['x', 'y', 'z'] as const).reduce(
        (sum, own) => sum + Math.max(min[own] * direction[own], max[own] * direction[own]),
        0,
      );
    });
    let best = whole.getCenter(new Vector3()).addScaledVector(direction, -diagonal);
    for (const part of parts.toSorted((a, b) => boundOf(b) - boundOf(a))) {
      if (boundOf(part) + MESH_SLACK * diagonal < best.dot(direction)) break;
      best = bestOf([best, featuresOf(part).farthest(direction)], (point) => point.dot(direction)) as Vector3;
    }
    return best;
  };
  const frame = WORLD_AXES.map((axis) => axis.clone()) as Frame;
  return {
    frame,
    extents: frame.map((axis) =>
      [axis.clone().negate(), axis].map((way) => farthest(way).dot(axis)),
    ) as Features['extents'],
    farthest,
    tolerance: TOLERANCE * diagonal,
    ...{
      holes: [],
      holeSets: [],
      slots: [],
      pockets: [],
      bosses: [],
      rounds: [],
      chamfers: [],
      levels: [],
      slants: [],
    },
    freeformShare: 0,
  };
}

function movedBy(pose: Matrix4, measure: Exclude<Measure, { type: 'table' }>): Measure {
  const place = (point: Vec3): Vec3 => new Vector3(...point).applyMatrix4(pose).toArray();
  const turn = (direction: Vec3): Vec3 => new Vector3(...direction).transformDirection(pose).toArray();
  const moveRound = ({ centre, axis, on, ...round }: Round): Round => ({
    ...round,
    centre: place(centre),
    axis: turn(axis),
    on: on && place(on),
  });
  if (measure.type === 'note')
    return {
      ...measure,
      targets: measure.targets.map((target) => ('radius' in target ? moveRound(target) : place(target))),
    };
  const ends = { from: place(measure.from), to: place(measure.to) };
  return measure.type === 'angle'
    ? { ...measure, ...ends, vertex: place(measure.vertex) }
    : { ...measure, ...ends, along: turn(measure.along) };
}
