import { Box3, Line3, Vector3 } from 'three';
import { checkLimit } from '../../spec/faults.js';
import type { Held } from '../brep/faces.js';
import { subdivided } from '../geometry/b-spline.js';
import { curveOf, edgeCurveOf, polyline, type TrueCurve } from '../geometry/curves.js';
import type { Units } from '../geometry/units.js';
import type { Entity } from '../part21/file.js';
import type { Body } from '../products/bodies.js';
import { meanSide } from './deflection.js';

/** A span is halved at most this often. */
const MOST_HALVINGS = 10;
/** Of its length: how far a chord may stray whatever the deflection, which makes steps of about 11° on a circle. */
const MOST_BULGE = 0.025;

/** Each curve of a body as line segments, six numbers each. One that cannot be read has none. */
export function wireSegments({ items, units }: Body, share: number): { held: Held; segments: number[] }[] {
  const curves = items.map(({ entity }) => curvesOf(entity, units));
  const box = new Box3();
  for (const { at, breaks } of curves.flat()) for (const t of subdivided(breaks, 2)) box.expandByPoint(at(t));
  const deflection = share * meanSide(box);
  let count = 0;
  return items.map((held, place) => {
    const segments: number[] = [];
    for (const curve of curves[place]) addChords(curve, deflection, segments);
    count += segments.length / 6;
    checkLimit('triangles', count);
    return { held, segments };
  });
}

function curvesOf(item: Entity, units: Units): TrueCurve[] {
  const entities = new Map([[item.id, item]]);
  const curves: (TrueCurve | undefined)[] = [];
  for (const entity of entities.values()) {
    if (entity.type === 'COMPOSITE_CURVE') {
      for (const segment of entity.entities(1)) entities.set(segment.entity(2).id, segment.entity(2));
    } else if (entity.type.startsWith('TESSELLATED')) {
      const coordinates = entity.entity(1).numbers(2);
      const strips = entity.type === 'TESSELLATED_EDGE' ? [entity.numbers(3)] : entity.list(2).filter(Array.isArray);
      const pointOf = (number: unknown): Vector3 =>
        new Vector3().fromArray(coordinates, 3 * (Number(number) - 1)).multiplyScalar(units.mm);
      for (const strip of strips) curves.push(polyline(strip.map(pointOf)));
    } else curves.push(entity.type === 'EDGE_CURVE' ? edgeCurveOf(entity, units) : curveOf(entity, units));
  }
  return curves.every((curve) => curve !== undefined) ? curves : [];
}

function addChords({ at, breaks }: TrueCurve, deflection: number, segments: number[]): void {
  const foot = new Vector3();
  function add(from: number, to: number, chord: Line3, halvings: number): void {
    const most = Math.min(deflection, MOST_BULGE * chord.distance()) + 1e-9 * deflection;
    // The middle alone would miss a curve that swings to both sides.
    const strays = [0.25, 0.5, 0.75].some((part) => {
      const point = at(from + part * (to - from));
      return !(chord.closestPointToPoint(point, true, foot).distanceTo(point) <= most) && Number.isFinite(point.x);
    });
    if (!strays || halvings === MOST_HALVINGS) segments.push(...chord.start, ...chord.end);
    else {
      const [middle, point] = [(from + to) / 2, at((from + to) / 2)];
      add(from, middle, new Line3(chord.start, point), halvings + 1);
      add(middle, to, new Line3(point, chord.end), halvings + 1);
    }
  }
  for (let span = 1; span < breaks.length; span++) {
    const chord = new Line3(at(breaks[span - 1]), at(breaks[span]));
    if (chord.distance() > 0 || breaks.length === 2) add(breaks[span - 1], breaks[span], chord, 0);
  }
}
