import { Box2, type BufferGeometry, Vector2, Vector3 } from 'three';
import type { Axis } from '../../assembly/types.js';
import { RayTarget } from '../../mesh/rays.js';
import { topologyOf } from '../../mesh/topology/topology.js';
import type { Planned } from '../build/planned.js';
import { basisLookingFrom } from '../camera/views.js';

/** A line along a piece's way in, from its own surface to that of its seat, with both at rest. */
export interface SeatLine {
  from: Vector3;
  to: Vector3;
}

/** `gap` is between the whole piece and its seat. */
type Probe = SeatLine & { gap: number };

/** Rays on each side of the area that a piece and its seat share. It is odd, so that one runs through the middle. */
const RAYS = 15;
/** Gaps that differ by less than this share of the assembly's size are alike. */
const SAME_GAP = 4e-3;
/** A seat that is wider than this share of the assembly's size has a line at each end. */
const WIDE = 0.2;
/** Each end is this share of its width. */
const END = 0.25;
/** A bore may be this much wider than the part that it takes. */
const BORE_SLACK = 1.15;

const TIE_BREAKER = new Vector3(0.2, 0.124, 0.076);

const targets = new WeakMap<BufferGeometry, RayTarget>();

/** From where to where these bodies lie around an axis or on it, measured from its point. Unset if they do not. */
export function spanAround(planned: Planned, bodies: readonly number[], axis: Axis): [number, number] | undefined {
  const { right, up } = basisLookingFrom(axis.direction, axis.direction);
  const [vertex, across, around] = [new Vector3(), new Vector2(), new Box2()];
  const span: [number, number] = [Infinity, -Infinity];
  for (const body of bodies) {
    const { geometry, matrix } = planned.seated[body];
    const { positions } = topologyOf(geometry);
    for (let at = 0; at < positions.length; at += 3) {
      vertex.fromArray(positions, at).applyMatrix4(matrix).sub(axis.point);
      if (across.set(vertex.dot(right), vertex.dot(up)).length() > BORE_SLACK * axis.radius) continue;
      around.expandByPoint(across);
      span[0] = Math.min(span[0], vertex.dot(axis.direction));
      span[1] = Math.max(span[1], vertex.dot(axis.direction));
    }
  }
  // Half a bore, as in a split housing, just reaches the axis.
  return around.expandByScalar(0.1 * axis.radius).containsPoint(new Vector2()) ? span : undefined;
}

/**
 * Where a piece that leaves along `direction` comes nearest its seat: amid that, or at both ends if it is wide. Each line
 * starts on `leader`, which is some or all of the piece: a shaft, say, whose bearings are drawn apart from it.
 */
export function seatLines(
  planned: Planned,
  piece: readonly number[],
  seat: readonly number[],
  direction: Vector3,
  leader: readonly number[] = piece,
): SeatLine[] {
  const slack = SAME_GAP * planned.size;
  const [start] = planned.extentOf([...piece, ...seat], direction);
  const probe = (through: Vector3): Probe[] => {
    const origin = through.clone().addScaledVector(direction, start - slack - through.dot(direction));
    const own = Math.min(...hitsOf(planned, leader, origin, direction));
    if (own === Infinity) return [];
    const leading = leader === piece ? own : Math.min(...hitsOf(planned, piece, origin, direction));
    const under = Math.max(...hitsOf(planned, seat, origin, direction).filter((hit) => hit <= leading + slack));
    const [from, to] = [own, under].map((distance) => origin.clone().addScaledVector(direction, distance));
    return under === -Infinity ? [] : [{ from, to, gap: Math.max(0, leading - under) }];
  };
  const probes = gridOver(planned, leader, seat, direction).flatMap(probe);
  const least = Math.min(...probes.map(({ gap }) => gap));
  const nearest = probes.filter(({ gap }) => gap <= least + slack);
  if (nearest.length === 0) return [];

  const distance = ({ to }: Probe, point: Vector3): number => to.clone().sub(point).projectOnPlane(direction).length();
  const byDistance = (point: Vector3): Probe[] => {
    // Seats are often symmetric, and rounding must not decide between equals.
    const biased = point.clone().addScaledVector(TIE_BREAKER, slack);
    return nearest.toSorted((a, b) => distance(a, biased) - distance(b, biased));
  };
  const middleOf = (some: Probe[]): Vector3 =>
    some.reduce((sum, { to }) => sum.add(to), new Vector3()).divideScalar(some.length);
  const amid = (some: Probe[]): Probe => byDistance(middleOf(some))[0];
  const first = byDistance(middleOf(nearest))[nearest.length - 1];
  const second = byDistance(first.to)[nearest.length - 1];
  const width = distance(first, second.to);
  if (width <= WIDE * planned.size) return [amid(nearest)];
  return [first, second].map((end) => amid(nearest.filter((line) => distance(line, end.to) <= END * width)));
}

/** Points over the rectangle that two sets of bodies share, as seen along a direction. */
function gridOver(
  planned: Planned,
  first: readonly number[],
  second: readonly number[],
  direction: Vector3,
): Vector3[] {
  const { right, up } = basisLookingFrom(direction, direction);
  const [columns, rows] = [right, up].map((side) => {
    const [own, other] = [first, second].map((bodies) => planned.extentOf(bodies, side));
    const [least, most] = [Math.max(own[0], other[0]), Math.min(own[1], other[1])];
    return least < most ? Array.from({ length: RAYS }, (_, ray) => least + ((ray + 0.5) * (most - least)) / RAYS) : [];
  });
  return columns.flatMap((x) => rows.map((y) => right.clone().multiplyScalar(x).addScaledVector(up, y)));
}

/** How far along a ray it meets these bodies at their seats. */
function hitsOf(planned: Planned, bodies: readonly number[], origin: Vector3, direction: Vector3): number[] {
  const hits: number[] = [];
  for (const body of bodies) {
    const { geometry, matrix } = planned.seated[body];
    const { positions, triangles } = topologyOf(geometry);
    if (triangles.length === 0) continue;
    const target = targets.get(geometry) ?? new RayTarget(positions, triangles);
    targets.set(geometry, target);
    const bodyFromWorld = matrix.clone().invert();
    const from = origin.clone().applyMatrix4(bodyFromWorld);
    const along = origin.clone().add(direction).applyMatrix4(bodyFromWorld).sub(from);
    target.cast(from, along, (_, distance) => hits.push(distance));
  }
  return hits;
}
