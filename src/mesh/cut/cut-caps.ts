import { Box2, ShapeUtils, type Vector2 } from 'three';
import { grouped } from '../grouped.js';
import { fanOut } from '../repair/t-junctions.js';
import { flipToDelaunay } from './delaunay.js';
import type { RimEdge, RimPoint } from './rim.js';

/**
 * Anticlockwise triangles that fill a rim and leave its holes open. Every point of the rim is a corner of one, so the
 * cap joins the surface edge to edge. A point within `straight` of the line between its neighbours makes no sliver.
 */
export function fillRim(edges: readonly RimEdge[], straight: number): RimPoint[][] {
  const skipped = new Map<string, RimPoint[]>();
  return fillRegions(edges, straight, skipped).flatMap((triangles) => {
    flipToDelaunay(triangles);
    return triangles.flatMap((corners) => {
      return fanOut(
        corners,
        corners.map((from, k) => skipped.get(`${from.id} ${corners[(k + 1) % 3].id}`) ?? []),
      );
    });
  });
}

/** The same area in thinner triangles that pass the straight points by, for a cap that joins no surface. */
export function fillRimRoughly(edges: readonly RimEdge[], straight: number): RimPoint[][] {
  return fillRegions(edges, straight).flat();
}

/** The triangles of each outer loop, less its holes. */
function fillRegions(edges: readonly RimEdge[], straight: number, skipped?: Map<string, RimPoint[]>): RimPoint[][][] {
  const loops = chain(edges)
    .map((loop) => withoutStraightPoints(loop, straight, skipped))
    .map((points) => ({
      points,
      area: ShapeUtils.area(points),
      box: new Box2().setFromPoints(points),
      holes: [] as RimPoint[][],
    }));
  const outers = loops.filter(({ area }) => area > 0).sort((a, b) => a.area - b.area);
  for (const hole of loops.filter(({ area }) => area < 0)) {
    const probe = hole.points[0].clone().lerp(hole.points[1], 0.5);
    const around = outers.find(
      ({ area, box, points }) => area > -hole.area && box.containsPoint(probe) && encloses(points, probe),
    );
    around?.holes.push(hole.points);
  }
  return outers.map(({ points, holes }) => {
    const all = [points, ...holes].flat();
    const triangles = ShapeUtils.triangulateShape([...points], holes).map((corners) => corners.map((at) => all[at]));
    const isClockwise = triangles.reduce((sum, corners) => sum + ShapeUtils.area(corners), 0) < 0;
    if (isClockwise) for (const corners of triangles) corners.reverse();
    return triangles;
  });
}

function chain(edges: readonly RimEdge[]): RimPoint[][] {
  const leaving = grouped([...edges, ...bridges(edges)], ([from]) => from);
  const loops: RimPoint[][] = [];
  for (const [start, first] of leaving) {
    for (let edge = first.pop(); edge; edge = first.pop()) {
      const loop = [start];
      while (edge[1] !== start) {
        loop.push(edge[1]);
        edge = takeLeftmost(leaving.get(edge[1]) as RimEdge[], edge);
      }
      loops.push(loop);
    }
  }
  return loops;
}

/** Edges from each loose end to the nearest loose start, which close the rim across a flaw in the surface. */
function bridges(edges: readonly RimEdge[]): RimEdge[] {
  const surplus = new Map<RimPoint, number>();
  for (const [from, to] of edges) {
    surplus.set(from, (surplus.get(from) ?? 0) + 1);
    surplus.set(to, (surplus.get(to) ?? 0) - 1);
  }
  const loose = (sign: number): RimPoint[] =>
    [...surplus].flatMap(([point, count]) => Array<RimPoint>(Math.max(0, sign * count)).fill(point));
  const starts = loose(1);
  return loose(-1).map((end) => {
    const nearest = starts.reduce(
      (best, start, at) => (end.distanceTo(start) < end.distanceTo(starts[best]) ? at : best),
      0,
    );
    return [end, starts.splice(nearest, 1)[0]];
  });
}

/** Where regions touch at a point, the sharpest left turn stays on the region that it came along. */
function takeLeftmost(choices: RimEdge[], [from, at]: RimEdge): RimEdge {
  if (choices.length > 1) {
    const heading = at.clone().sub(from);
    const turn = ([, to]: RimEdge): number => {
      const onward = to.clone().sub(at);
      return Math.atan2(heading.cross(onward), heading.dot(onward));
    };
    choices.sort((a, b) => turn(a) - turn(b));
  }
  return choices.pop() as RimEdge;
}

/** Notes the points left out in `skipped`, under the edge that passes them. */
function withoutStraightPoints(loop: RimPoint[], straight: number, skipped?: Map<string, RimPoint[]>): RimPoint[] {
  const corner = loop.reduce(
    (best, { x, y }, at) => (x + 0.37 * y < loop[best].x + 0.37 * loop[best].y ? at : best),
    0,
  );
  const kept = [loop[corner]];
  let passed: RimPoint[] = [];
  for (let step = 1; step <= loop.length; step++) {
    const [point, next] = [loop[(corner + step) % loop.length], loop[(corner + step + 1) % loop.length]];
    const last = kept[kept.length - 1];
    const [behind, ahead] = [point.clone().sub(last), next.clone().sub(point)];
    const isStraight = behind.dot(ahead) >= 0 && Math.abs(behind.cross(ahead)) <= straight * last.distanceTo(next);
    if (isStraight && step < loop.length) {
      passed.push(point);
      continue;
    }
    if (passed.length > 0) skipped?.set(`${last.id} ${point.id}`, passed);
    passed = [];
    if (step < loop.length) kept.push(point);
  }
  return kept;
}

function encloses(loop: readonly Vector2[], { x, y }: Vector2): boolean {
  let inside = false;
  for (let i = 0, j = loop.length - 1; i < loop.length; j = i++) {
    const [a, b] = [loop[i], loop[j]];
    if (a.y > y !== b.y > y && x < a.x + ((y - a.y) / (b.y - a.y)) * (b.x - a.x)) inside = !inside;
  }
  return inside;
}
