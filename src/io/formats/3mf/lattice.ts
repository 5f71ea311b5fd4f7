import { Vector3 } from 'three';
import { RayTarget } from '../../../mesh/rays.js';
import { checkLimit, damaged, referred } from '../../../spec/faults.js';
import type { XmlAttributes } from '../../bytes/xml.js';
import { coordinate, type Lattice, type ModelPart, type ObjectDef } from './model-part.js';

/** A beam has the most sides that keep a lattice within the budget. From 16 on, no side makes a crease. */
const SIDES = [24, 16, 8, 4];
const TRIANGLE_BUDGET = 1_000_000;
/** Slanted, so that a ray does not run along the edges of a clipping box. */
const PROBE = new Vector3(0.5377, 0.2846, 0.7936);

interface End {
  point: Vector3;
  radius: number;
  cap: string;
  /** Unset where the beam was clipped. */
  vertex?: number;
}

/** A property group and an item of it, or -1. */
type Paint = [group: number, item: number];

interface Beam {
  ends: End[];
  paint: Paint;
}

/** Adds a lattice's beams and balls to the object's own triangles, each as a closed surface of revolution. */
export function addLattice(object: ObjectDef, { settings, beams, balls }: Lattice, home: ModelPart): void {
  const pointAt = (vertex: number): Vector3 => {
    if (!(vertex >= 0 && 3 * vertex < object.positions.length))
      throw damaged('a beam uses a vertex that does not exist');
    return new Vector3().fromArray(object.positions.values, 3 * vertex);
  };
  const paintOf = (pid = settings.pid, item = settings.pindex): Paint =>
    item === undefined ? [-1, -1] : [Number(pid ?? object.groupId), Number(item)];
  const beamOf = ({ v1, v2, r1 = settings.radius, r2 = r1, cap1, cap2, pid, p1 }: XmlAttributes): Beam => ({
    ends: [
      [v1, r1, cap1],
      [v2, r2, cap2],
    ].map(([vertex, radius, cap = settings.cap ?? 'sphere']) => ({
      point: pointAt(Number(vertex)),
      radius: coordinate(radius),
      cap,
      vertex: Number(vertex),
    })),
    paint: paintOf(pid, p1),
  });
  const clipper = new Clipper(settings, home);
  const shortest = coordinate(settings.minlength) || Number.MIN_VALUE;
  const drawn = beams
    .map(beamOf)
    .filter(({ ends: [from, to] }) => from.point.distanceTo(to.point) >= shortest)
    .flatMap((beam) => clipper.piecesOf(beam));

  const nodes = new Map<number, { radius: number; paint: Paint }>();
  const addNode = (vertex: number, radius: number, paint: Paint): void => {
    if (radius > (nodes.get(vertex)?.radius ?? 0)) nodes.set(vertex, { radius, paint });
  };
  const degrees = new Map<number | undefined, number>();
  for (const { ends } of drawn) for (const { vertex } of ends) degrees.set(vertex, (degrees.get(vertex) ?? 0) + 1);
  const sides = SIDES.find((count) => count * (4 * drawn.length + count * degrees.size) <= TRIANGLE_BUDGET) ?? 4;
  // The round caps of beams that meet would lie on each other, so one ball stands for them. Its facets clear their rims.
  const clearance = 1 / Math.cos(Math.PI / sides) ** 2;
  const { ballmode = 'none', ballradius } = settings;
  const listed = new Map(balls.map((ball) => [Number(ball.vindex), ball]));
  for (const { ends, paint } of drawn) {
    for (const end of ends) {
      if (end.vertex === undefined) continue;
      const ball = ballmode === 'none' ? undefined : (listed.get(end.vertex) ?? (ballmode === 'all' ? {} : undefined));
      if (ball) addNode(end.vertex, coordinate(ball.r ?? ballradius), paintOf(ball.pid, ball.p));
      const bulges = end.cap === 'sphere' && end.radius > Math.min(ends[0].radius, ends[1].radius);
      if (end.cap === 'butt' || (degrees.get(end.vertex) === 1 && !bulges)) continue;
      addNode(end.vertex, clearance * end.radius, paint);
      end.cap = 'butt';
    }
  }

  for (const {
    ends: [from, to],
    paint,
  } of drawn) {
    const axis = to.point.clone().sub(from.point);
    const length = axis.length();
    const far = capProfile(to, sides).map(([along, radius]) => [length - along, radius]);
    revolve(object, from.point, axis.normalize(), [...capProfile(from, sides), ...far.reverse()], sides, paint);
  }
  for (const [vertex, { radius, paint }] of nodes) {
    const half = capProfile({ radius, cap: 'sphere' }, sides);
    const other = half.slice(0, -1).map(([along, own]) => [-along, own]);
    revolve(object, pointAt(vertex), new Vector3(0, 0, 1), [...half, ...other.reverse()], sides, paint);
  }
}

/** From the pole to the rim: how far along the beam, and how far from its axis. */
function capProfile({ radius, cap }: Pick<End, 'radius' | 'cap'>, sides: number): number[][] {
  const steps = cap === 'butt' ? 1 : sides / 4;
  return Array.from({ length: steps + 1 }, (_, step) => {
    const angle = (step / steps) * (Math.PI / 2);
    return [cap === 'butt' || step === steps ? 0 : -radius * Math.cos(angle), radius * Math.sin(angle)];
  });
}

/** `profile` runs from one pole to the other. */
function revolve(
  object: ObjectDef,
  origin: Vector3,
  axis: Vector3,
  profile: number[][],
  sides: number,
  paint: Paint,
): void {
  const { positions, corners, properties } = object;
  const across = new Vector3(...(Math.abs(axis.x) < 0.9 ? [1, 0, 0] : [0, 1, 0])).projectOnPlane(axis).normalize();
  const onward = axis.clone().cross(across);
  const first = positions.length / 3;
  const last = profile.length - 1;
  const point = new Vector3();
  for (const [ring, [along, radius]] of profile.entries()) {
    for (let side = 0; side < (ring % last === 0 ? 1 : sides); side++) {
      const angle = (2 * Math.PI * side) / sides;
      point.copy(origin).addScaledVector(axis, along);
      point.addScaledVector(across, radius * Math.cos(angle)).addScaledVector(onward, radius * Math.sin(angle));
      for (const value of point) positions.push(value);
    }
  }
  const vertexAt = (ring: number, side: number): number =>
    ring === 0 ? first : first + 1 + (ring - 1) * sides + (ring === last ? 0 : side % sides);
  const addTriangle = (...vertices: number[]): void => {
    if (paint[0] >= 0) {
      properties.padTo((4 * corners.length) / 3, -1);
      for (const value of [...paint, paint[1], paint[1]]) properties.push(value);
    }
    for (const vertex of vertices) corners.push(vertex);
  };
  for (let ring = 0; ring < last; ring++) {
    for (let side = 0; side < sides; side++) {
      if (ring > 0) addTriangle(vertexAt(ring, side), vertexAt(ring, side + 1), vertexAt(ring + 1, side + 1));
      if (ring < last - 1) addTriangle(vertexAt(ring, side), vertexAt(ring + 1, side + 1), vertexAt(ring + 1, side));
    }
  }
  checkLimit('triangles', corners.length / 3);
}

/** Ends each beam, square, where its axis crosses the clipping mesh. */
class Clipper {
  readonly #target?: RayTarget;
  readonly #keepsInside: boolean;

  constructor({ clippingmode = 'none', clippingmesh = '' }: XmlAttributes, home: ModelPart) {
    this.#keepsInside = clippingmode === 'inside';
    if (clippingmode === 'none') return;
    const { positions, corners } = referred(home.objects.get(clippingmesh), `object ${clippingmesh}`);
    this.#target = new RayTarget(Float32Array.from(positions.values), Uint32Array.from(corners.values));
  }

  piecesOf(beam: Beam): Beam[] {
    const target = this.#target;
    if (!target) return [beam];
    const [from, to] = beam.ends;
    const cuts = new Set([0, 1]);
    target.cast(from.point, to.point.clone().sub(from.point), (_, share) =>
      cuts.add(Math.min(Math.round(share * 1e6) / 1e6, 1)),
    );
    const endAt = (share: number): End =>
      beam.ends[share] ?? {
        point: from.point.clone().lerp(to.point, share),
        radius: from.radius + share * (to.radius - from.radius),
        cap: 'butt',
      };
    const shares = [...cuts].sort((a, b) => a - b);
    return shares.slice(1).flatMap((end, piece) => {
      let winding = 0;
      target.cast(endAt((shares[piece] + end) / 2).point, PROBE, (_triangle, _distance, leaves) => {
        winding += leaves ? 1 : -1;
      });
      return winding > 0 === this.#keepsInside ? { ...beam, ends: [endAt(shares[piece]), endAt(end)] } : [];
    });
  }
}
