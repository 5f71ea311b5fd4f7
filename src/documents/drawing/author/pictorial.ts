import { type Line3, Vector3 } from 'three';
import type { Features, Frame } from '../../../cad/features/types.js';
import { SIZES } from '../../../page/dimensions/sizes.js';
import { polyline } from '../../../page/paths.js';
import { distance, dot, heading, leftTurn, moved, towards } from '../../../page/plane.js';
import type { Item, Pen, Point, Shape } from '../../../page/types.js';
import { bestOf, isAlong, offsetBy } from '../directions.js';
import type { Measure, Round } from '../measure.js';

/** Letters that would lean further are hard to read, and stay upright. An isometric view leans them by 30°. */
const MOST_SLANT_RAD = (40 * Math.PI) / 180;
/** In millimetres: how far a centre mark reaches past its circle. */
const MARK_OVERSHOOT = 1.5;

/**
 * Leans each length's number along its extension lines, so that it lies in their plane. They are no DXF dimensions
 * any more, since a CAD program would measure those anew, foreshortened.
 */
export function inTheirPlanes(items: Item[]): Item[] {
  return items.map((group) => {
    if (group.type !== 'group') return group;
    const extension = group.items.find((item): item is Shape => item.type === 'shape' && item.role === 'extension');
    const [x0, y0, x1, y1] = extension?.paths[0].points ?? [];
    const first = group.items.find((item) => item.type === 'text');
    const leaning = group.items.map((item): Item => {
      if (item.type !== 'text' || group.role !== 'length' || !extension || !first) return item;
      const [along, way] = [heading(item.angleRad ?? 0), towards([x0, y0], [x1, y1])];
      const slantRad = Math.atan(dot(way, along) / dot(way, leftTurn(along)));
      if (Math.abs(slantRad) > MOST_SLANT_RAD) return item;
      // About its middle, which is where the room for it was found.
      const rise = dot([item.x - first.x, item.y - first.y], leftTurn(along));
      const [x, y] = moved([item.x, item.y], along, (rise - SIZES.text / 2) * Math.tan(slantRad));
      return { ...item, x, y, slantRad };
    });
    return { ...group, dimension: undefined, items: leaning };
  });
}

/** A cross in the plane of each circle, along the model's axes. */
export function centreMarks(circles: Round[], frame: Frame, project: (point: Vector3) => Point, pen: Pen): Item[] {
  const distinct = new Map(
    circles.map((circle) => [circle.centre.map((value) => value.toPrecision(6)).join(), circle]),
  );
  return [...distinct.values()].map(({ centre: given, axis: normal, radius }): Item => {
    const [centre, axis] = [new Vector3(...given), new Vector3(...normal)];
    const first = (bestOf(frame, (own) => -Math.abs(own.dot(axis))) as Vector3)
      .clone()
      .projectOnPlane(axis)
      .normalize();
    const paths = [first, axis.clone().cross(first)].flatMap((way) => {
      const [from, to] = [-radius, radius].map((reach) => project(offsetBy(centre, way, reach)));
      if (distance(from, to) < MARK_OVERSHOOT) return [];
      return [
        polyline(...moved(from, towards(to, from), MARK_OVERSHOOT), ...moved(to, towards(from, to), MARK_OVERSHOOT)),
      ];
    });
    return { type: 'shape', role: 'centre', paths, pen };
  });
}

/** Seen at a slant, a diameter has no two faces for extension lines to start from. */
export function withLeader(measure: Measure): Measure {
  if (measure.type !== 'length' || !measure.spec.diameter) return measure;
  const { spec, entry, text, from, to } = measure;
  return { type: 'note', spec, entry, lines: [text], targets: [from, to] };
}

/** Slides an end of a length along its edge, if the ends lie apart along both other axes, until one plane holds them. */
export function inOnePlane(
  measure: Measure,
  { frame, tolerance }: Features,
  linesNear: (point: Vector3) => Line3[],
): Measure {
  if (measure.type !== 'length') return measure;
  const ends = [new Vector3(...measure.from), new Vector3(...measure.to)];
  const aside = ends[1]
    .clone()
    .sub(ends[0])
    .projectOnPlane(new Vector3(...measure.along));
  const axes = frame.filter((axis) => Math.abs(axis.dot(aside)) > tolerance);
  if (axes.length !== 2 || !frame.some((axis) => isAlong(axis, new Vector3(...measure.along)))) return measure;
  const slides = axes.flatMap((axis) =>
    (['from', 'to'] as const).map((key, end) => {
      const move = (end ? -1 : 1) * axis.dot(aside);
      return { key, move, point: offsetBy(ends[end], axis, move) };
    }),
  );
  const onEdges = slides.filter(({ point }) =>
    linesNear(point).some(
      (line) => line.closestPointToPoint(point, true, new Vector3()).distanceTo(point) < 10 * tolerance,
    ),
  );
  const slide = bestOf(onEdges, (own) => -Math.abs(own.move));
  return slide ? { ...measure, [slide.key]: slide.point.toArray() } : measure;
}
