import { Box3, DoubleSide, type Matrix4, Ray, Triangle, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import type { Body, Build, Move, Plan } from '../../src/assembly/types.js';

// A check of a plan that shares nothing with the planner. Points on each mesh are carried along the path, and it is
// measured how deep they sink into the other.

const POINTS = 260;
/** As shares of the smaller part's size: the mismatch of two meshes, and the depth of a thread. */
const TOLERANCE = 0.006;
const THREAD = 0.035;
const OBLIQUE = new Vector3(0.5381, 0.3177, 0.7807).normalize();

interface Solid {
  bvh: MeshBVH;
  points: Vector3[];
  box: Box3;
  size: number;
  toLocal: Matrix4;
  scale: number;
}

const shapes = new WeakMap<object, { bvh: MeshBVH; points: Vector3[] }>();

/** Half of the points are spread by area, and half by triangle. */
function shapeOf(source: Body['geometry']) {
  if (shapes.has(source)) return shapes.get(source);
  const geometry = source.clone();
  geometry.clearGroups();
  const bvh = new MeshBVH(geometry);
  const { index, attributes } = geometry;
  const triangleAt = (at: number) =>
    new Triangle().setFromAttributeAndIndices(attributes.position, ...[0, 1, 2].map((k) => index.getX(3 * at + k)));
  let total = 0;
  const sums = Array.from({ length: index.count / 3 }, (_, at) => (total += triangleAt(at).getArea()));
  const points = Array.from({ length: POINTS }, (_, k) => {
    const share = (k + 0.5) / POINTS;
    const { a, b, c } = triangleAt(
      k % 2 ? Math.floor(share * sums.length) : sums.findIndex((sum) => sum >= share * total),
    );
    const [s, t] = [Math.sqrt((k * 0.7549 + 0.3) % 1), (k * 0.5698 + 0.3) % 1];
    return a.lerp(b.lerp(c, t), s);
  });
  return shapes.set(source, { bvh, points }).get(source);
}

function solidOf({ geometry, worldFromBody }: Body): Solid {
  const { bvh, points } = shapeOf(geometry);
  const own = bvh.getBoundingBox(new Box3());
  const scale = worldFromBody.getMaxScaleOnAxis();
  return {
    bvh,
    points: points.map((point) => point.clone().applyMatrix4(worldFromBody)),
    box: own.clone().applyMatrix4(worldFromBody),
    size: scale * own.getSize(new Vector3()).length(),
    toLocal: worldFromBody.clone().invert(),
    scale,
  };
}

function hitsAlong({ bvh, toLocal, scale }: Solid, from: Vector3, along: Vector3) {
  const ray = new Ray(from.clone(), along.clone().normalize()).applyMatrix4(toLocal);
  return bvh
    .raycast(ray, DoubleSide)
    .map(({ distance }) => distance * scale)
    .sort((a, b) => a - b);
}

function depthIn(solid: Solid, point: Vector3) {
  if (!solid.box.containsPoint(point)) return 0;
  const isInside = [1, -1].every((sign) => hitsAlong(solid, point, OBLIQUE.clone().multiplyScalar(sign)).length % 2);
  return isInside ? solid.scale * solid.bvh.closestPointToPoint(point.clone().applyMatrix4(solid.toLocal)).distance : 0;
}

/** The greatest depth of the points in a solid as they go from one offset to another. */
function deepest(points: Vector3[], solid: Solid, from: Vector3, to: Vector3) {
  const along = to.clone().sub(from);
  const length = along.length();
  let most = 0;
  for (const point of points) {
    const start = point.clone().add(from);
    if (length === 0) most = Math.max(most, depthIn(solid, start));
    if (length === 0 || !new Ray(start, along.clone().normalize()).intersectsBox(solid.box)) continue;
    const hits = [0, ...hitsAlong(solid, start, along)];
    // The ray ends outside, so every other stretch from the last is inside.
    for (let at = hits.length - 2; at >= 0; at -= 2) {
      if (hits[at] >= length) continue;
      const middle = (hits[at] + Math.min(length, hits[at + 1])) / 2;
      most = Math.max(most, depthIn(solid, start.clone().addScaledVector(along, middle / length)));
    }
  }
  return most;
}

const depthBetween = (mover: Solid, other: Solid, from: Vector3, to: Vector3) =>
  Math.max(
    deepest(mover.points, other, from, to),
    deepest(other.points, mover, from.clone().negate(), to.clone().negate()),
  );

export interface Verdict {
  move: Move;
  /** Bodies that it sinks further into on its way than it does at its seat. */
  hits: { body: number; depth: number }[];
  /** Whether it can be seen, where it stands off, from some side. */
  isSeen: boolean;
}

const CORNERS = Array.from(
  { length: 8 },
  (_, k) => new Vector3(k & 1 ? 1 : -1, k & 2 ? 0.9 : -0.9, k & 4 ? 0.8 : -0.8),
);

/** From each corner, and from near each axis, as into the end of a tube. */
const VIEWS = [
  [1, 1, 1],
  [4, 1, 1],
  [1, 4, 1],
  [1, 1, 4],
].flatMap((weights) => CORNERS.map((corner) => corner.clone().multiply(new Vector3(...weights))));

export function sweep(plan: Plan, bodies: readonly Body[]): Verdict[] {
  const solids = bodies.map(solidOf);
  const seat = new Vector3();
  const hitsOf = ({ piece, path, joint }: Move, there: number[]) =>
    piece.bodies.flatMap((own) =>
      there.flatMap((body) => {
        const [mover, other] = [solids[own], solids[body]];
        const depth = Math.max(
          0,
          ...path.map((from, at) => {
            const to = path[at + 1] ?? seat;
            const swept = mover.box.clone().translate(from).union(mover.box.clone().translate(to));
            return swept.intersectsBox(other.box) ? depthBetween(mover, other, from, to) : 0;
          }),
        );
        const isThreaded =
          joint?.fastener === piece ? joint.stack.includes(plan.unitOf[body]) : joint?.fastener === plan.unitOf[body];
        const tolerance = (isThreaded ? THREAD : TOLERANCE) * Math.min(mover.size, other.size);
        return depth > tolerance && depth > tolerance + depthBetween(mover, other, seat, seat) ? [{ body, depth }] : [];
      }),
    );
  const check = ({ steps }: Build): Verdict[] => {
    const there: number[] = [];
    return steps.flatMap(({ moves }) => {
      const offsets = new Map([
        ...there.map((body) => [body, seat] as const),
        ...moves.flatMap(({ piece, path }) => piece.bodies.map((body) => [body, path[0] ?? seat] as const)),
      ]);
      const isSeen = ({ piece, path }: Move) =>
        VIEWS.some((corner) =>
          solids[piece.bodies[0]].points
            .filter((_, at) => at % 26 === 0)
            .some((point) =>
              [...offsets].every(
                ([body, offset]) =>
                  piece.bodies.includes(body) ||
                  hitsAlong(
                    solids[body],
                    point
                      .clone()
                      .add(path[0] ?? seat)
                      .sub(offset),
                    corner,
                  ).length === 0,
              ),
            ),
        );
      return moves.flatMap((move) => {
        const verdict = { move, hits: hitsOf(move, there), isSeen: isSeen(move) };
        there.push(...move.piece.bodies);
        return [...(move.piece.type === 'build' ? check(move.piece) : []), verdict];
      });
    });
  };
  return check(plan.product);
}
