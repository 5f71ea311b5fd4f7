import type { EllipticArc, Path } from '../../page/curves.js';
import { endOfArc, flatten, isBezier, segmentCount, splitArc, TURN } from '../../page/curves.js';
import type { Page } from '../../page/types.js';
import { tags } from './document.js';

/** An entity's type, and the tags of that type. */
export type Entity = [type: string, body: string];

/** Polyline flags. With the second, dashes run on around corners instead of starting again at each point. */
const CLOSED = 1;
const CONTINUOUS_DASHES = 128;

/** How far a polyline may lie from a curve for which no entity is written. */
const FLATNESS_PX = 0.02;

/** Millimetres of the page to drawing units, with y upward. */
export class Plane {
  readonly flatnessMm: number;
  readonly #stepsPerUnit: number;

  constructor(private readonly page: Page) {
    this.flatnessMm = FLATNESS_PX / page.picture.pxPerMm;
    // Rounding to a decimal step near 1e-5 px takes the noise of projection off the model's own round numbers.
    this.#stepsPerUnit = 10 ** Math.ceil(5 - Math.log10(page.modelSpace.unitsPerMm / page.picture.pxPerMm));
  }

  get unitsPerMm(): number {
    return this.page.modelSpace.unitsPerMm;
  }

  length(mm: number): number {
    return Math.round(mm * this.unitsPerMm * this.#stepsPerUnit) / this.#stepsPerUnit;
  }

  x(mm: number): number {
    return this.length(mm - this.page.modelSpace.x);
  }

  y(mm: number): number {
    return this.length(this.page.modelSpace.y - mm);
  }

  /** Under a group code such as 10, whose y has the code 20. */
  point(code: number, x: number, y: number): string {
    return `${code}\n${this.x(x)}\n${code + 10}\n${this.y(y)}\n${code + 20}\n0\n`;
  }
}

/** A path of lines and circular arcs. */
interface Run extends Path {
  curves?: (EllipticArc | undefined)[];
}

/** As few entities as hold the path exactly. A polyline cannot hold an elliptic arc, so it is broken at each. */
export function entitiesOf(path: Path, plane: Plane, isDashed: boolean): Entity[] {
  if (path.curves?.some((curve) => curve && isBezier(curve))) {
    const points = flatten(path, plane.flatnessMm);
    return [runEntity({ points: path.closed ? points.slice(0, -2) : points, closed: path.closed }, plane, isDashed)];
  }
  const { points, closed, curves } = path as Run;
  if (!curves) return [runEntity(path as Run, plane, isDashed)];
  const whole = wholeCurveOf(path as Run, plane);
  if (whole) return [arcEntity(whole, plane)];
  const firstEllipse = curves.findIndex(isElliptic);
  if (firstEllipse < 0) return [runEntity(path as Run, plane, isDashed)];

  const entities: Entity[] = [];
  const count = segmentCount(path);
  const pointAt = (index: number): number[] => [0, 1].map((k) => points[(2 * index + k) % points.length]);
  let run: Required<Run> | undefined;
  for (let step = 0; step <= count; step++) {
    const segment = closed ? (firstEllipse + step) % count : step;
    const curve = curves[segment];
    if (step < count && !isElliptic(curve)) {
      run ??= { points: pointAt(segment), closed: false, curves: [] };
      run.curves.push(curve);
      run.points.push(...pointAt(segment + 1));
      continue;
    }
    if (run) entities.push(runEntity(run, plane, isDashed));
    if (curve && step < count) entities.push(arcEntity(curve, plane));
    run = undefined;
  }
  return entities;
}

/** A solid HATCH, bounded by polylines. */
export function fillEntity(paths: Path[], plane: Plane): Entity {
  const boundaries = paths.map((path) => {
    const points = flatten({ ...path, closed: true }, plane.flatnessMm).slice(0, -2);
    const vertices = points.map((mm, at) => (at % 2 ? [20, plane.y(mm)] : [10, plane.x(mm)]));
    return tags([92, 2, 72, 0, 73, 1, 93, points.length / 2], vertices.flat(), [97, 0]);
  });
  const head = [100, 'AcDbHatch', 10, 0, 20, 0, 30, 0, 210, 0, 220, 0, 230, 1, 2, 'SOLID', 70, 1, 71, 0];
  return ['HATCH', tags(head, [91, paths.length]) + boundaries.join('') + tags([75, 0, 76, 1, 98, 0])];
}

const isElliptic = (arc?: EllipticArc): boolean => Boolean(arc && arc.radiusX !== arc.radiusY);

/** Angles, ratios and bulges keep their digits: rounding one would move the end of a long or shallow arc. */
const exact = (value: number): number => +value.toPrecision(14);

/** The one circle or ellipse that a path runs all the way round, in however many arcs. */
function wholeCurveOf(path: Run, plane: Plane): EllipticArc | undefined {
  const arcs = Array.from({ length: segmentCount(path) }, (_, segment) => path.curves?.[segment]);
  const [first] = arcs;
  if (!first) return undefined;
  const isPieceOfFirst = (arc?: EllipticArc): arc is EllipticArc =>
    arc?.rotationRad === first.rotationRad &&
    (['x', 'y', 'radiusX', 'radiusY'] as const).every((key) => plane.length(arc[key] - first[key]) === 0);
  if (!arcs.every(isPieceOfFirst)) return undefined;
  const sweptRad = Math.abs(arcs.reduce((sum, { sweepRad }) => sum + sweepRad, 0));
  return sweptRad > (path.closed ? TURN / 2 : TURN - 1e-9) ? { ...first, sweepRad: TURN } : undefined;
}

function runEntity(run: Run, plane: Plane, isDashed: boolean): Entity {
  const { points, closed, curves } = run;
  if (points.length === 4 && !closed && curves?.[0]) return arcEntity(curves[0], plane);
  if (points.length === 4 && !curves?.some(Boolean)) {
    return ['LINE', `100\nAcDbLine\n${plane.point(10, points[0], points[1])}${plane.point(11, points[2], points[3])}`];
  }
  let [vertices, count] = ['', points.length / 2];
  for (let i = 0; i < points.length; i += 2) {
    vertices += `10\n${plane.x(points[i])}\n20\n${plane.y(points[i + 1])}\n`;
    const arc = curves?.[i / 2];
    if (!arc) continue;
    // A bulge is the tangent of a quarter of the sweep, anticlockwise. Past a half turn, the chord shrinks and it soars.
    const pieces = splitArc(arc, TURN / 2);
    const bulge = `42\n${exact(Math.tan(-pieces[0].sweepRad / 4))}\n`;
    vertices += bulge;
    for (const [x, y] of pieces.slice(0, -1).map(endOfArc))
      vertices += `10\n${plane.x(x)}\n20\n${plane.y(y)}\n${bulge}`;
    count += pieces.length - 1;
  }
  const flags = (closed ? CLOSED : 0) | (isDashed ? CONTINUOUS_DASHES : 0);
  return ['LWPOLYLINE', `100\nAcDbPolyline\n90\n${count}\n70\n${flags}\n${vertices}`];
}

/** With y upward all angles change their sign, and DXF's arcs run anticlockwise. */
function arcEntity(arc: EllipticArc, plane: Plane): Entity {
  const { x, y, radiusX, radiusY, rotationRad, startRad, sweepRad } = arc;
  const isWhole = Math.abs(sweepRad) >= TURN;
  const inTurns = (angleRad: number): number => +(angleRad / TURN - Math.floor(angleRad / TURN)).toFixed(14);
  const ends = [Math.max(startRad, startRad + sweepRad), Math.min(startRad, startRad + sweepRad)];
  const [start, end] = isWhole ? [0, 1] : ends.map((angleRad) => inTurns(-angleRad));
  if (isElliptic(arc)) {
    const major = [
      11,
      plane.length(radiusX * Math.cos(rotationRad)),
      21,
      plane.length(-radiusX * Math.sin(rotationRad)),
    ];
    const shape = tags(major, [31, 0, 40, exact(radiusY / radiusX), 41, start * TURN, 42, end * TURN]);
    return ['ELLIPSE', `100\nAcDbEllipse\n${plane.point(10, x, y)}${shape}`];
  }
  const circle = `100\nAcDbCircle\n${plane.point(10, x, y)}40\n${plane.length(radiusX)}\n`;
  if (isWhole) return ['CIRCLE', circle];
  return ['ARC', circle + tags([100, 'AcDbArc', 50, exact(360 * start), 51, exact(360 * end)])];
}
