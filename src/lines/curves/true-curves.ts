import { InkMap } from '../chain/ink-map.js';
import { isClosed, type Path, startingAt } from '../chain/path.js';
import { farthestBetween } from '../chain/simplify.js';
import type { Arc } from '../types.js';
import type { View } from '../view.js';
import { junctionOf, landingOn } from './junctions.js';
import { ontoCurve, type Point, parameterNear, type ScreenCurve, ScreenEllipse, ScreenLine } from './screen-curve.js';

/** How far the points of an arc may cut its corners, for those who draw the points. */
const CHORD_HEIGHT_PX = 0.05;
/** A reader of the file may take an arc of next to no length for a whole turn. */
const SHORTEST_ARC_PX = 0.01;
const WIDEST_STEP_RAD = Math.PI / 8;
/** An end this near to another line, in tolerances, ends on it. An end with no curve may be a true corner, and so needs less. */
const TOUCHING = 24;
const PLAINLY_TOUCHING = 4;

/** x, y, z of each point, with the first repeated if it is closed. */
export interface TruePath {
  points: number[];
  arcs: Arc[];
}

/** A stretch of a path along one true curve, or along none, between the points that start at `from` and `to`. */
interface Run {
  from: number;
  to: number;
  curve?: ScreenCurve;
}

/**
 * Moves paths from their meshes' chords onto their true curves. Visibility was settled on the meshes, so each end goes to
 * where the true curves meet whose chords met there.
 */
export class TrueCurves {
  private readonly unused = new Set<ScreenCurve | undefined>();
  private readonly ink: InkMap;

  /** A curve stays as its mesh has it when the two are more than `mostStrayPx` apart. */
  constructor(
    paths: Path[],
    private readonly view: View,
    mostStrayPx: number,
  ) {
    this.ink = new InkMap(view, TOUCHING * view.tolerancePx, paths.length);
    for (const path of paths) {
      const { points, edges } = path;
      for (let at = 0; at < points.length - 3; at += 3) {
        const { curve } = edges[at / 3];
        if (!curve) continue;
        this.ink.add(path, at);
        const strayPx = curve.offsetOf((points[at] + points[at + 3]) / 2, (points[at + 1] + points[at + 4]) / 2);
        if (Math.abs(strayPx) > mostStrayPx) this.unused.add(curve);
      }
    }
  }

  follow(given: Path): TruePath {
    const path = this.startingAtJunction(given);
    const runs = this.runsOf(path);
    const closed = isClosed(path);
    const result: TruePath = { points: [], arcs: [] };
    const isWhole = closed && runs.length === 1;
    for (const [k, run] of runs.entries()) {
      const before = runs[k - 1] ?? (closed ? runs.at(-1) : undefined);
      const after = runs[k + 1] ?? (closed ? runs[0] : undefined);
      const start = this.endOf(path, run, run.from, before, isWhole);
      const end = this.endOf(path, run, run.to, after, isWhole);
      this.append(result, path, run, start, end, isWhole);
    }
    if (closed) {
      const [x, y, z] = result.points;
      this.moveOn(result, { x, y }, z);
      result.points.splice(-3, 3, x, y, z);
    }
    return result;
  }

  private curveAt({ edges }: Path, segment: number): ScreenCurve | undefined {
    const { curve } = edges[segment];
    return this.unused.has(curve) ? undefined : curve;
  }

  private startingAtJunction(path: Path): Path {
    if (!isClosed(path)) return path;
    const last = this.curveAt(path, path.edges.length - 1);
    const first = path.edges.findIndex((_, segment) => this.curveAt(path, segment) !== last);
    return first > 0 ? startingAt(path, first) : path;
  }

  private runsOf(path: Path): Run[] {
    const runs: Run[] = [];
    for (let segment = 0; segment < path.edges.length; segment++) {
      const curve = this.curveAt(path, segment);
      const last = runs.at(-1);
      if (last && last.curve === curve) last.to += 3;
      else runs.push({ from: 3 * segment, to: 3 * segment + 3, curve });
    }
    return runs;
  }

  /** Where the end of a run that starts at `at` truly lies. `next` goes on from there, if the path does. */
  private endOf(path: Path, run: Run, at: number, next: Run | undefined, isWhole: boolean): Point {
    const { tolerancePx } = this.view;
    const near = pointOf(path, at);
    const own = run.curve;
    const other = isWhole ? undefined : next ? next.curve : this.curveTouched(path, at, own);
    if (own && other) return junctionOf(own, other, near, tolerancePx) ?? ontoCurve(own, near);
    if (other) return landingOn(other, lastSegment(path, run, at), near, tolerancePx);
    if (!own) return near;
    if (!next || isWhole) return ontoCurve(own, near);
    return landingOn(own, lastSegment(path, next, at === run.from ? next.to : next.from), near, tolerancePx);
  }

  private curveTouched(path: Path, at: number, own?: ScreenCurve): ScreenCurve | undefined {
    let nearestPx = Infinity;
    let nearest: ScreenCurve | undefined;
    this.ink.visitNear(
      path.points,
      at,
      (own ? TOUCHING : PLAINLY_TOUCHING) * this.view.tolerancePx,
      (other, place, distancePx) => {
        // A place at a point belongs to either segment.
        for (const segment of [Math.floor(place), Math.ceil(place) - 1]) {
          const curve = other.edges[segment] && this.curveAt(other, segment);
          if (!curve || curve === own || distancePx >= nearestPx) continue;
          nearestPx = distancePx;
          nearest = curve;
        }
      },
    );
    return nearest;
  }

  private append(result: TruePath, path: Path, run: Run, start: Point, end: Point, isWhole: boolean): void {
    const { points } = path;
    const { from, to, curve } = run;
    this.moveOn(result, start, points[from + 2]);
    if (curve instanceof ScreenEllipse) appendArc(result, path, run, curve, [start, end], isWhole);
    else if (!curve || isWhole) {
      for (let at = from + 3; at < to; at += 3) {
        result.points.push(points[at], points[at + 1], points[at + 2]);
        this.dropStraightPoint(result);
      }
    }
    result.points.push(end.x, end.y, points[to + 2]);
    this.dropStraightPoint(result);
  }

  /** Edges that differ in space, such as arcs seen edge-on, may be one straight line in the picture. */
  private dropStraightPoint({ points, arcs }: TruePath): void {
    const middle = points.length - 6;
    if (middle <= 3 * (arcs.at(-1)?.to ?? 0)) return;
    if (farthestBetween(points, middle - 3, middle + 3, this.view.tolerancePx / 8) < 0) points.splice(middle, 3);
  }

  /** Adds a point, unless the path is already there. */
  private moveOn({ points }: TruePath, { x, y }: Point, z: number): void {
    const gapPx = Math.hypot(x - points[points.length - 3], y - points[points.length - 2]);
    if (!(gapPx <= this.view.tolerancePx)) points.push(x, y, z);
  }
}

const pointOf = ({ points }: Path, at: number): Point => ({ x: points[at], y: points[at + 1] });

function lastSegment(path: Path, { from }: Run, at: number): ScreenLine {
  return ScreenLine.through(pointOf(path, at), pointOf(path, at === from ? at + 3 : at - 3));
}

/** Adds the arc, and its points between the two ends. */
function appendArc(
  result: TruePath,
  { points }: Path,
  { from, to }: Run,
  ellipse: ScreenEllipse,
  [start, end]: Point[],
  isWhole: boolean,
): void {
  const startRad = ellipse.parameterOf(start.x, start.y);
  const angles: number[] = [];
  for (let at = from; at <= to; at += 3) {
    angles.push(parameterNear(ellipse, points[at], points[at + 1], angles.at(-1) ?? startRad));
  }
  const turned = parameterNear(ellipse, end.x, end.y, angles[angles.length - 1]) - startRad;
  const sweepRad = isWhole || Math.abs(turned) > 2 * Math.PI ? 2 * Math.PI * Math.sign(turned) : turned;
  const { x, y, radiusX, radiusY, rotationRad } = ellipse;
  const stepRad = Math.min(WIDEST_STEP_RAD, Math.sqrt((8 * CHORD_HEIGHT_PX) / radiusX));
  const steps = Math.ceil(Math.abs(sweepRad) / stepRad);
  if (Math.abs(sweepRad) * radiusX < SHORTEST_ARC_PX) return;
  const first = result.points.length / 3 - 1;
  result.arcs.push({ from: first, to: first + steps, x, y, radiusX, radiusY, rotationRad, startRad, sweepRad });
  for (let step = 1, chord = 0; step < steps; step++) {
    const angle = startRad + (sweepRad * step) / steps;
    while (chord < angles.length - 2 && (angle - angles[chord + 1]) * sweepRad > 0) chord++;
    const share = Math.max(0, Math.min(1, (angle - angles[chord]) / (angles[chord + 1] - angles[chord]) || 0));
    const point = ellipse.pointAt(angle);
    const at = from + 3 * chord;
    result.points.push(point.x, point.y, points[at + 2] + share * (points[at + 5] - points[at + 2]));
  }
}
