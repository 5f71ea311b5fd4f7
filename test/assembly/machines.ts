import {
  BoxGeometry,
  type BufferGeometry,
  ExtrudeGeometry,
  LatheGeometry,
  Matrix4,
  Path,
  Quaternion,
  Shape,
  Vector2,
  Vector3,
} from 'three';
import type { Body, GivenStep, Move, Plan } from '../../src/assembly/types.js';

// Small assemblies whose order is known. z is up, and no name says what a part is.

export type Point = [number, number, number];

export interface Part extends Partial<Body> {
  /** What a test calls it. Parts with one role, but for its digits, are identical. */
  role: string;
  geometry: BufferGeometry;
  at?: Point;
  isUpsideDown?: boolean;
}

export const UP = new Vector3(0, 0, 1);

const polygon = (radius: number, sides: number, x = 0, y = 0) =>
  Array.from({ length: sides }, (_, k) =>
    new Vector2(radius, 0).rotateAround(new Vector2(), (2 * Math.PI * k) / sides).add({ x, y }),
  );

export const rectangle = (width: number, depth: number, x = 0, y = 0) =>
  [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([a, b]) => new Vector2(x + (a * width) / 2, y + (b * depth) / 2));

export const circle = (diameter: number, x = 0, y = 0, sides = 24) => polygon(diameter / 2, sides, x, y);

/** From z = 0 up. */
export function prism(outline: Vector2[], height: number, holes: Vector2[][] = []) {
  const shape = Object.assign(new Shape(outline), { holes: holes.map((hole) => new Path(hole)) });
  return new ExtrudeGeometry(shape, { depth: height, bevelEnabled: false });
}

export const block = (width: number, depth: number, height: number) =>
  new BoxGeometry(width, depth, height).translate(0, 0, height / 2);

/** About z, from pairs of radius and height. */
export const turned = (points: number[][], sides = 20) =>
  new LatheGeometry(
    points.map(([radius, z]) => new Vector2(radius, z)),
    sides,
  ).rotateX(Math.PI / 2);

export const ring = (bore: number, outer: number, height: number) => prism(circle(outer), height, [circle(bore)]);
export const nut = (size: number, bore = size) => prism(polygon(size, 6), 0.8 * size, [circle(bore)]);

/** With its head above z = 0. A thread is a row of ridges. */
export function screw(size: number, length: number, { hasSocket = true, isThreaded = false } = {}) {
  const [radius, pitch] = [size / 2, size / 6];
  const ridges = Array.from({ length: isThreaded ? Math.floor((1.6 * length) / pitch) : 0 }, (_, k) => [
    radius * (k % 2 ? 1 : 0.82),
    -length + (k * pitch) / 2,
  ]);
  const top = hasSocket
    ? [
        [0.4 * size, size],
        [0.4 * size, 0.4 * size],
        [0, 0.4 * size],
      ]
    : [[0, size]];
  const tip = ridges.length > 0 ? ridges : [[radius, -length]];
  return turned([[0, -length], ...tip, [radius, 0], [0.85 * size, 0], [0.85 * size, size], ...top]);
}

/** A round case with a floor, open above. */
export const cup = (inner: number, height: number, wall: number) =>
  turned(
    [
      [0, 0],
      [inner / 2 + wall, 0],
      [inner / 2 + wall, height],
      [inner / 2, height],
      [inner / 2, wall],
      [0, wall],
    ],
    32,
  );

export function seeded(seed: number) {
  let state = seed * 2654435761 + 1;
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const between = (low: number, high: number) => low + (high - low) * next();
  return { next, between, count: (low: number, high: number) => Math.floor(between(low, high + 1)) };
}

export type Random = ReturnType<typeof seeded>;

/** With `random`, the parts are shuffled, and the whole is turned, scaled and moved, in its matrices or in its vertices. */
export function machine(parts: Part[], random?: Random) {
  const world = new Matrix4();
  if (random) {
    const turn = new Quaternion(...[0, 0, 0, 0].map(() => random.between(-1, 1))).normalize();
    const scale = new Vector3().setScalar(10 ** random.count(-3, 1));
    world.compose(new Vector3(300, -200, 100).multiply(scale), random.next() < 0.3 ? new Quaternion() : turn, scale);
  }
  const isBaked = random && random.next() < 0.4;
  const order = parts.map((part) => ({ part, rank: random?.next() ?? 0 })).sort((a, b) => a.rank - b.rank);
  const roles = order.map(({ part }) => part.role);
  const items = new Map(roles.map((role, at) => [role.replace(/ \d+$/, ''), at]));
  const bodies = order.map(({ part: { role, geometry, at = [0, 0, 0], isUpsideDown, ...more } }): Body => {
    const matrix = new Matrix4()
      .makeRotationX(isUpsideDown ? Math.PI : 0)
      .setPosition(...at)
      .premultiply(world);
    return {
      geometry: isBaked ? geometry.clone().applyMatrix4(matrix) : geometry,
      worldFromBody: isBaked ? new Matrix4() : matrix,
      name: 'Object',
      selector: role,
      groups: [],
      item: items.get(role.replace(/ \d+$/, '')),
      ...more,
    };
  });
  return {
    bodies,
    roles,
    scale: world.getMaxScaleOnAxis(),
    up: UP.clone().transformDirection(world),
    body: (role: string) => roles.indexOf(role),
  };
}

export type Machine = ReturnType<typeof machine>;

export const moveOf = (plan: Plan, { body }: Machine, role: string): Move =>
  plan.moves.find(({ piece }) => piece === plan.unitOf[body(role)]);

export const rolesByStep = (plan: Plan, { roles }: Machine) =>
  plan.steps.map(({ moves }) =>
    moves.map(({ piece }) => (piece.type === 'unit' ? roles[piece.bodies[0]] : piece.name)),
  );

/** As a scene file holds it. */
export const saved = (plan: Plan): GivenStep[] =>
  plan.steps.map((step) => ({
    builds: step.build.name || undefined,
    add: [step, ...step.repeats].flatMap(({ moves }) =>
      moves.map(({ piece, path: [from, ...via] }) => ({
        ...(piece.type === 'unit'
          ? { bodies: piece.bodies.slice(0, 1) }
          : { build: piece.name, copy: piece.copies.indexOf(piece) }),
        from,
        via,
      })),
    ),
  }));

/** All that the pictures depend on. */
export const summary = ({ steps, warnings }: Plan) => ({
  warnings: warnings.length,
  steps: steps.map((step) => ({
    build: step.build.name,
    moves: [step, ...step.repeats].map(({ moves }) =>
      moves.map(({ piece, path, isFree, seats }) => [piece.bodies, path.map((stop) => stop.toArray()), isFree, seats]),
    ),
  })),
});
