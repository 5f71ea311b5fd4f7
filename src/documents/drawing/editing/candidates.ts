import { Vector3 } from 'three';
import type { Circle } from '../../../cad/features/types.js';
import type { DimensionSpec, FeatureKey } from '../../../spec/drawing.js';
import type { Vec3 } from '../../../spec/parameters.js';
import { WORLD_AXES } from '../../../stage/support-function.js';
import { crossingOf, distanceAcross, isAlong, isSquareTo, offsetBy } from '../directions.js';
import type { SheetView } from '../views/view.js';
import { savedPoint, type Wording } from '../wording/context.js';
import { alongOf } from '../wording/lengths.js';
import type { Snap } from './types.js';

/** An entry that an author may mean by some snaps. It is offered only if the model bears it out. */
export interface Candidate {
  /** Unset for a note, which is named by what it turns out to be. */
  kind?: string;
  isUsual: boolean;
  spec: DimensionSpec;
  /** The length or the angle, in radians, between the snaps themselves. */
  size?: number;
}

/** The mean of a half circle's points lies 0.64 radii from its centre. One that is nearer than this goes further round. */
const MOST_OFF_CENTRE = 0.5;

const vectorOf = (point: Vec3): Vector3 => new Vector3(...point);

/** The likeliest first. */
export function candidatesFor(
  [first, second]: Snap[],
  view: SheetView,
  wording: Wording,
  circles: Circle[],
): Candidate[] {
  const save = (point: Vector3): Vec3 => savedPoint(point, wording.numbers);
  const seen = (way: Vector3): Vector3 => (view.isPictorial ? way : way.projectOnPlane(view.basis.back));
  const wayOf = ({ ends }: Snap): Vector3 | undefined =>
    ends && seen(vectorOf(ends[1]).sub(vectorOf(ends[0]))).normalize();

  const length = (kind: string, from: Vector3, to: Vector3, way: Vector3, isUsual: boolean = true): Candidate[] => {
    const size = Math.abs(to.clone().sub(from).dot(way));
    const along = alongOf(way, wording);
    const spec = { from: save(from), to: save(to), along };
    if (size < 10 * wording.features.tolerance) return [];
    const forms = along && !view.isPictorial ? (['ordinate', 'pitch'] as const) : [];
    const isDiameter = circles.some((circle) =>
      spansDiameter([from, to], way, circle, 10 * wording.features.tolerance),
    );
    return [
      ...(isDiameter ? [{ kind: 'Diameter', isUsual, spec: { ...spec, prefix: 'Ø' }, size }] : []),
      { kind, isUsual: isUsual && !isDiameter, spec, size },
      ...forms.map((as) => ({
        kind: as === 'pitch' ? 'Pitch' : 'Ordinate',
        isUsual: false,
        spec: { ...spec, as },
        size,
      })),
    ];
  };
  const lengths = (from: Vector3, to: Vector3): Candidate[] => {
    const straight = seen(to.clone().sub(from)).normalize();
    const axes: [string, Vector3][] = view.isPictorial
      ? WORLD_AXES.map((axis, at) => [`Along ${'XYZ'[at]}`, axis])
      : [
          ['Horizontal', view.basis.right],
          ['Vertical', view.basis.up],
        ];
    const isSlanted = axes.every(([, axis]) => !isAlong(axis, straight));
    return [
      ...axes.flatMap(([kind, axis]) => length(kind, from, to, axis, !(view.isPictorial && isSlanted))),
      ...(isSlanted ? length('Aligned', from, to, straight) : []),
    ];
  };
  const notes = (point: Vec3 | undefined, keys: FeatureKey[], isUsual: boolean = true): Candidate[] =>
    point ? keys.map((key) => ({ isUsual, spec: { [key]: save(vectorOf(point)) } })) : [];

  if (!second) {
    const { kind, point, on, about, ends } = first;
    const ofRound = about
      ? [...notes(on, ['diameter', 'radius', 'chamfer']), ...notes(about, ['slot', 'hole', 'pocket', 'pitchCircle'])]
      : [];
    return [
      ...(kind === 'edge' && ends ? [...ofRound, ...lengths(vectorOf(ends[0]), vectorOf(ends[1]))] : ofRound),
      ...(kind === 'edge' && !about ? notes(on, ['chamfer', 'slot', 'pocket', 'thickness'], false) : []),
      ...(kind === 'edge' || view.isPictorial ? [] : notes(point, ['holeTable'], false)),
    ];
  }
  const [from, to] = [first, second].map(({ point }) => vectorOf(point));
  const ways = [first, second].map(wayOf);
  const edge = ways[0] ?? ways[1];
  if (!edge) return lengths(from, to);
  if (ways[0] && ways[1] && !isAlong(ways[0], ways[1])) return anglesBetween([first, second], ways as Vector3[], save);
  return length('Distance', from, to, seen(to.clone().sub(from)).projectOnPlane(edge).normalize());
}

/** Whether two points lie on opposite sides of the cylinder that a circle bounds. A slot's end has no diameter. */
function spansDiameter(ends: Vector3[], way: Vector3, { centre, axis, radius, points }: Circle, near: number): boolean {
  const isAcross =
    isSquareTo(axis, way) &&
    Math.abs(Math.abs(ends[1].dot(way) - ends[0].dot(way)) - 2 * radius) < near &&
    ends.every((end) => Math.abs(distanceAcross(end, centre, axis) - radius) < near);
  if (!isAcross) return false;
  const mean = points.reduce((sum, point) => sum.addScaledVector(point, 1 / points.length), new Vector3());
  return mean.distanceTo(centre) < MOST_OFF_CENTRE * radius;
}

/**
 * From a vertex on either edge, towards that edge's far end and either way along the other. The vertex is where their
 * lines cross, or else the edge's near end.
 */
function anglesBetween(edges: Snap[], ways: Vector3[], save: (point: Vector3) => Vec3): Candidate[] {
  const anglesOn = (own: number, isAtCrossing: boolean): Candidate[] => {
    const [ends, others] = [edges[own], edges[1 - own]].map((edge) => (edge.ends as Vec3[]).map(vectorOf));
    const way = ways[1 - own];
    const crossing = crossingOf(ends[0], ways[own], others[0], way);
    const [near, to] = ends.toSorted((a, b) => a.distanceTo(crossing) - b.distanceTo(crossing));
    // Edges that are all but parallel cross far off the view.
    if (isAtCrossing && crossing.distanceTo(near) > near.distanceTo(to)) return [];
    const vertex = isAtCrossing ? crossing : near;
    const [, far] = others.toSorted((a, b) => a.distanceTo(vertex) - b.distanceTo(vertex));
    const reach = far.clone().sub(vertex).dot(way);
    const arm = ways[own].clone().multiplyScalar(Math.sign(to.clone().sub(vertex).dot(ways[own])));
    return [reach, -reach].map(
      (along): Candidate => ({
        kind: 'Angle',
        isUsual: true,
        spec: { vertex: save(vertex), from: save(offsetBy(vertex, way, along)), to: save(to) },
        size: arm.angleTo(way.clone().multiplyScalar(along)),
      }),
    );
  };
  return [true, false].flatMap((isAtCrossing) => [1, 0].flatMap((own) => anglesOn(own, isAtCrossing)));
}
