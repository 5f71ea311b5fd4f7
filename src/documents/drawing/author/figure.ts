import { type Line3, Matrix4, Vector3 } from 'three';
import { findFeatures } from '../../../cad/features/index.js';
import type { Frame } from '../../../cad/features/types.js';
import type { DimensionSpec, DrawingUnit } from '../../../spec/drawing.js';
import { once } from '../../../spec/once.js';
import type { Vec3 } from '../../../spec/parameters.js';
import type { ViewBasis } from '../../../stage/camera/views.js';
import type { Stage } from '../../../stage/types.js';
import { bestOf, distanceAcross, isAlong } from '../directions.js';
import { type Measure, type Numbers, numbersOf, type Round } from '../measure.js';
import { matrixOf } from '../subject.js';
import { pointOf, quoted } from './entries.js';
import { pinned } from './notes.js';
import { MESH_SLACK, outlineOf } from './outline.js';
import { inOnePlane, withLeader } from './pictorial.js';
import { resolveDimensions } from './resolve.js';
import { boxOf, edgesOf, type PlacedPart } from './snap.js';

/** At its seat and uncut. `pose` takes it from there to where the figure shows it. */
interface PosedPart extends PlacedPart {
  pose: Matrix4;
}

export interface FigureMeasures {
  measures: Measure[];
  /** The circles at whose centres lengths end, which take centre marks. */
  centres: Round[];
  frame: Frame;
  numbers: Numbers;
  warnings: string[];
}

/** Measures a figure's dimensions on its parts as they are put together, and moves each with the part that it is on. */
export function measuresOnFigure(
  specs: DimensionSpec[],
  units: DrawingUnit | undefined,
  stage: Stage,
  basis: ViewBasis,
): FigureMeasures {
  const parts = posedPartsOf(stage);
  const features = parts.length === 1 ? findFeatures(parts[0].geometry, parts[0].matrix) : outlineOf(parts);
  const numbers = numbersOf(stage, { units }, Math.max(...features.extents.map(([least, most]) => most - least)));
  const inOneView = specs.map(({ in: _, ...spec }) => spec);
  const { measures, warnings } = resolveDimensions(inOneView, { features, parts }, new Map([['', basis]]), numbers);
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
  const linesNear = (point: Vector3): Line3[] =>
    parts.filter((part) => isNear(part, point)).flatMap((part) => edgesOf(part).lines);
  const centres: Round[] = [];
  const markCentres = (measure: Measure, { pose }: Pick<PosedPart, 'pose'>): void => {
    for (const end of measure.type === 'length' ? [measure.from, measure.to] : []) {
      const point = new Vector3(...end);
      const circles = parts.filter((part) => isNear(part, point)).flatMap((part) => edgesOf(part).circles);
      const about = circles.filter(({ centre }) => centre.distanceTo(point) < 10 * features.tolerance);
      const circle = bestOf(about, ({ radius }) => -radius);
      if (circle) centres.push(movedRound(pose, { centre: end, axis: circle.axis.toArray(), radius: circle.radius }));
    }
  };
  const isPictorial = !features.frame.some((axis) => isAlong(axis, basis.back));
  const posed = measures
    .map(pinned)
    .map((own) => (isPictorial ? inOnePlane(withLeader(own), features, linesNear) : own))
    .flatMap((measure): Measure[] => {
      if (measure.type === 'table') {
        warnings.push(`${quoted(measure.spec)} is left out: only a drawing has room for a table of holes.`);
        return [];
      }
      const points = measure.type === 'note' ? [pointOf(measure.spec)] : [measure.from, measure.to];
      const [starts, ends = starts] = points.map((point) => (isStill ? [parts[0]] : holdersOf(new Vector3(...point))));
      const holder = starts.find((part) => ends.some(({ pose }) => isSamePose(pose, part.pose, features.tolerance)));
      if (holder) {
        markCentres(measure, holder);
        return [movedBy(holder.pose, measure)];
      }
      warnings.push(`${quoted(measure.spec)} is left out: its ends are on parts that have moved apart.`);
      return [];
    });
  return { measures: posed, centres, frame: features.frame, numbers, warnings };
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
    return stage.bodies.map((part) => ({
      geometry: part.uncut.geometry,
      matrix: matrixOf({ mesh: part.uncut, instance: part.instance }),
      pose: new Matrix4(),
    }));
  return stage.solids.map(({ geometry, worldFromBody }, at) => ({
    geometry,
    matrix: worldFromBody,
    pose: worldFromBody.clone().invert().premultiply(stage.bodies[at].uncut.matrix),
  }));
}

function movedBy(pose: Matrix4, measure: Exclude<Measure, { type: 'table' }>): Measure {
  const place = (point: Vec3): Vec3 => new Vector3(...point).applyMatrix4(pose).toArray();
  const turn = (direction: Vec3): Vec3 => new Vector3(...direction).transformDirection(pose).toArray();
  if (measure.type === 'note')
    return {
      ...measure,
      targets: measure.targets.map((target) => ('radius' in target ? movedRound(pose, target) : place(target))),
    };
  const ends = { from: place(measure.from), to: place(measure.to) };
  return measure.type === 'angle'
    ? { ...measure, ...ends, vertex: place(measure.vertex) }
    : { ...measure, ...ends, along: turn(measure.along) };
}

function movedRound(pose: Matrix4, { centre, axis, on, ...round }: Round): Round {
  const place = (point: Vec3): Vec3 => new Vector3(...point).applyMatrix4(pose).toArray();
  return {
    ...round,
    centre: place(centre),
    axis: new Vector3(...axis).transformDirection(pose).toArray(),
    on: on && place(on),
  };
}
