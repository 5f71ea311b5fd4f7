import { Vector3 } from 'three';
import { flatten, type Path } from '../../page/curves.js';
import { Draft } from '../../page/dimensions/draft.js';
import { Outline } from '../../page/dimensions/outline.js';
import { placeLines, placeNotes } from '../../page/dimensions/place.js';
import { angleOf, type Box, distance, minus, towards } from '../../page/dimensions/plane.js';
import type { FlatDimension, Target } from '../../page/dimensions/types.js';
import type { Lettering } from '../../page/lettering.js';
import type { Item, Pen, Point } from '../../page/types.js';
import type { Vec3 } from '../../spec/parameters.js';
import { WORLD_AXES } from '../../stage/support-function.js';
import { offsetBy } from './directions.js';
import type { Length, Measure, Note, Round } from './measure.js';

/** How a view puts the model on the page. */
export interface Projection {
  project(point: Vector3): Point;
  /** Whether a point of the model is seen. Unset, all are. */
  shows?(point: Vector3): boolean;
  /** Whether a point lies within a detail's circle. */
  holds?(point: Vector3): boolean;
  /** The model's own axes, which extension lines follow in a pictorial view. Unset in a view that is square on. */
  axes?: readonly Vector3[];
}

/** Of a note's many equal targets, the leader chooses among this many, spread over them all. */
const MOST_TARGETS = 16;
/** A circle that is seen flatter than this is an ellipse. */
const ROUND = 0.995;
const THIN_MM = 0.25;

export const thinPen = (name: string, { ink }: Lettering, width: number = THIN_MM): Pen => ({
  name,
  color: ink,
  width,
});

/** A measure in the plane of the page, with the author's words and place. A table gives the zeros of its datum. */
export function flattened(measure: Measure, projection: Projection): FlatDimension[] {
  const { prefix = '', suffix = '', side, offset } = measure.spec;
  const place = (point: Vec3): Point => projection.project(new Vector3(...point));
  const distanceGiven = typeof offset === 'number' ? offset : undefined;
  const pointGiven: Point | undefined = Array.isArray(offset) ? [offset[0], -offset[1]] : undefined;
  if (measure.type === 'table') {
    const datum = place(measure.datum);
    return (
      [
        [1, 0],
        [0, 1],
      ] as const
    ).map((along) => ({ type: 'ordinate', from: datum, to: datum, along, text: '0' }));
  }
  if (measure.type === 'note') {
    const { part } = measure;
    const lines = measure.lines.with(0, prefix + measure.lines[0] + suffix);
    return [{ type: 'note', lines, targets: targetsOf(measure, projection), part, offset: pointGiven }];
  }
  const [from, to] = [place(measure.from), place(measure.to)];
  const text = prefix + measure.text + suffix;
  if (measure.type === 'angle')
    return [{ type: 'angle', vertex: place(measure.vertex), from, to, text, offset: distanceGiven }];
  const [start, direction] = [new Vector3(...measure.from), new Vector3(...measure.along)];
  const stepOf = (along: Vector3): Point => minus(projection.project(offsetBy(start, along, spanOf(measure))), from);
  const unit = (step: Point): Point => towards([0, 0], step);
  const lengths = WORLD_AXES.map((axis) => distance([0, 0], stepOf(axis)));
  if (distance([0, 0], stepOf(direction)) < 0.02 * Math.max(...lengths)) {
    return [{ type: 'note', lines: [`${text} DEEP`], targets: [{ at: to, isFace: true }], offset: pointGiven }];
  }
  const along = unit(stepOf(direction));
  if (measure.type === 'ordinate') return [{ type: 'ordinate', from, to, along, text, side, offset: distanceGiven }];
  // Where its ends are not in line, extension lines along what parts them keep it in one plane.
  const aside = new Vector3(...measure.to).sub(start).projectOnPlane(direction);
  const square = projection.axes?.filter((axis) => Math.abs(axis.dot(direction)) < 0.5);
  const inPlane = square?.filter((axis) => aside.clone().cross(axis).length() < 1e-3 * spanOf(measure));
  const extensions = (inPlane?.length ? inPlane : square)?.map((axis) => unit(stepOf(axis)));
  return [{ type: 'length', from, to, along, text, side, offset: distanceGiven, extensions }];
}

const spanOf = ({ from, to }: Pick<Length, 'from' | 'to'>): number =>
  new Vector3(...from).distanceTo(new Vector3(...to)) || 1;

function targetsOf(
  { targets, isOnFace, isConstruction, spec }: Note & Measure,
  { project, shows, holds }: Projection,
): Target[] {
  const of = (target: Round | Vec3): { point: Vector3; flat: Target }[] => {
    if (!('radius' in target)) {
      const point = new Vector3(...target);
      return [{ point, flat: { at: project(point), isFace: isOnFace } }];
    }
    const [centre, axis] = [new Vector3(...target.centre), new Vector3(...target.axis)];
    const anySpoke = new Vector3(axis.y - axis.z, axis.z + 2 * axis.x, -axis.x - 3 * axis.y).projectOnPlane(axis);
    const spoke = (target.on ? new Vector3(...target.on).sub(centre) : anySpoke).setLength(target.radius);
    const rimAt = (turnRad: number): Vector3 => spoke.clone().applyAxisAngle(axis, turnRad).add(centre);
    const at = project(centre);
    const radii = [0, 1, 2, 3].map((eighth) => distance(at, project(rimAt((eighth * Math.PI) / 4))));
    const { halfSweepRad } = target;
    if (Math.min(...radii) > ROUND * Math.max(...radii)) {
      const arc = target.on && { middleRad: angleOf(minus(project(rimAt(0)), at)), halfSweepRad };
      return [{ point: target.on ? rimAt(0) : centre, flat: { at, radius: radii[0], ...arc } }];
    }
    const turns = target.on ? [0] : [0, 1, 2, 3, 4, 5, 6, 7].map((eighth) => (eighth * Math.PI) / 4);
    return turns.map(rimAt).map((point) => ({ point, flat: { at: project(point) } }));
  };
  let all = targets.flatMap(of);
  for (const test of [holds, isConstruction || spec.offset ? undefined : shows]) {
    const kept = test ? all.filter(({ point }) => test(point)) : [];
    if (kept.length > 0) all = kept;
  }
  const count = Math.min(all.length, MOST_TARGETS);
  return Array.from({ length: count }, (_, at) => all[Math.round((at * (all.length - 1)) / (count - 1 || 1))].flat);
}

/** Dimensions around a picture that is already drawn, such as a figure's. `unitsPerMm` is for a DXF file. */
export function annotateView(
  measures: readonly Measure[],
  view: Projection & { ink: readonly Path[]; unitsPerMm?: number; pen?: Pen; balloons?: readonly Path[] },
  lettering: Lettering,
): { items: Item[]; box: Box; unplaced: Measure[] } {
  const outline = Outline.around([...view.ink, ...(view.balloons ?? [])].map((path) => flatten(path, 0.1)));
  const draft = new Draft(
    outline,
    view.ink,
    lettering,
    view.pen ?? thinPen('dimension', lettering),
    view.unitsPerMm ?? 1,
  );
  for (const path of view.balloons ?? []) draft.avoid('leader', path);
  const owners = new Map(
    measures.flatMap((measure) => flattened(measure, view).map((flat) => [flat, measure] as const)),
  );
  const flats = [...owners.keys()];
  const unplaced = [...placeLines(draft, flats), ...placeNotes(draft, flats)].flatMap((flat) => owners.get(flat) ?? []);
  return { items: draft.items, box: draft.extent, unplaced };
}
