import { Vector3 } from 'three';
import { flatten, type Path } from '../../page/curves.js';
import { Draft } from '../../page/dimensions/draft.js';
import { placeLines, placeNotes } from '../../page/dimensions/place.js';
import type { FlatDimension } from '../../page/dimensions/types.js';
import type { Lettering } from '../../page/lettering.js';
import { Outline } from '../../page/outline.js';
import { type Box, distance, minus, towards } from '../../page/plane.js';
import type { Item, Pen, Point } from '../../page/types.js';
import type { Vec3 } from '../../spec/parameters.js';
import { WORLD_AXES } from '../../stage/support-function.js';
import { offsetBy } from './directions.js';
import { type Length, type Measure, withAuthorsWords } from './measure.js';
import { namedEndOf, type Projection, targetsOf } from './projection.js';

const THIN_MM = 0.25;

export const thinPen = (name: string, { ink }: Lettering, width: number = THIN_MM): Pen => ({
  name,
  color: ink,
  width,
});

/** A measure in the plane of the page, with the author's words and place. A table gives the zeros of its datum. */
export function flattened(measure: Measure, projection: Projection): FlatDimension[] {
  const { side, offset, shift } = measure.spec;
  const place = (point: Vec3): Point => projection.project(new Vector3(...point));
  const distanceGiven = typeof offset === 'number' ? offset : undefined;
  const elbowFrom = ([x, y]: Point): Point | undefined =>
    Array.isArray(offset) ? [x + offset[0], y - offset[1]] : undefined;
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
    const lines = measure.lines.with(0, withAuthorsWords(measure.lines[0], measure.spec));
    const named = Array.isArray(offset) ? namedEndOf(measure, projection) : undefined;
    const targets = named?.targets ?? targetsOf(measure, projection);
    return [{ type: 'note', lines, targets, part, elbow: named && elbowFrom(named.origin) }];
  }
  const [from, to] = [place(measure.from), place(measure.to)];
  const text = withAuthorsWords(measure.text, measure.spec);
  if (measure.type === 'angle')
    return [{ type: 'angle', vertex: place(measure.vertex), from, to, text, offset: distanceGiven }];
  const [start, direction] = [new Vector3(...measure.from), new Vector3(...measure.along)];
  const stepOf = (along: Vector3): Point => minus(projection.project(offsetBy(start, along, spanOf(measure))), from);
  const unit = (step: Point): Point => towards([0, 0], step);
  const lengths = WORLD_AXES.map((axis) => distance([0, 0], stepOf(axis)));
  if (distance([0, 0], stepOf(direction)) < 0.02 * Math.max(...lengths)) {
    return [{ type: 'note', lines: [`${text} DEEP`], targets: [{ at: to, isFace: true }], elbow: elbowFrom(to) }];
  }
  const along = unit(stepOf(direction));
  if (measure.type === 'ordinate') return [{ type: 'ordinate', from, to, along, text, side, offset: distanceGiven }];
  // Where its ends are not in line, extension lines along what parts them keep it in one plane.
  const aside = new Vector3(...measure.to).sub(start).projectOnPlane(direction);
  const square = projection.axes?.filter((axis) => Math.abs(axis.dot(direction)) < 0.5);
  const inPlane = square?.filter((axis) => aside.clone().cross(axis).length() < 1e-3 * spanOf(measure));
  const extensions = (inPlane?.length ? inPlane : square)?.map((axis) => unit(stepOf(axis)));
  return [{ type: 'length', from, to, along, text, side, offset: distanceGiven, shift, extensions }];
}

const spanOf = ({ from, to }: Pick<Length, 'from' | 'to'>): number =>
  new Vector3(...from).distanceTo(new Vector3(...to)) || 1;

/** Dimensions around a picture that is already drawn, such as a figure's. `unitsPerMm` is for a DXF file. */
export function annotateView(
  measures: readonly Measure[],
  view: Projection & { ink: readonly Path[]; unitsPerMm?: number; pen?: Pen; balloons?: readonly Path[] },
  lettering: Lettering,
): { items: Item[]; box: Box; unplaced: Measure[]; draft: Draft; owners: Map<FlatDimension, Measure> } {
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
  return { items: draft.items, box: draft.extent, unplaced, draft, owners };
}
