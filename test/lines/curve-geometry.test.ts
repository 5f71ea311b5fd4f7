import { Matrix4, Vector3, Vector4 } from 'three';
import { expect, test } from 'vitest';
import { CurveProjector } from '../../src/lines/curves/curve-projector.js';
import { silhouettesOf } from '../../src/lines/curves/silhouettes.js';
import { View } from '../../src/lines/view.js';
import { chainThrough } from '../../src/mesh/features/curves/edge-chains.js';
import { planeSections } from '../../src/mesh/features/curves/plane-sections.js';
import { orthographic, perspective, SIDE_PX, seeded, toPixels } from './support.js';

const SEEDS = Array.from({ length: 20 }, (_, seed) => seed);
const vectorOf = (random, length = 1) => new Vector3(random() - 0.5, random() - 0.5, random() - 0.5).setLength(length);

const pointsOn = (curve) =>
  [0, 1, 2, 3, 4, 5].map((t) =>
    curve.centre
      ? curve.centre.clone().addScaledVector(curve.u, Math.cos(t)).addScaledVector(curve.v, Math.sin(t))
      : curve.point.clone().addScaledVector(curve.direction, t / 5),
  );

/** Zero on the surface. */
function implicit(surface, point) {
  const offset = point.clone().sub(new Vector3(...surface.origin));
  if (surface.type === 'sphere') return offset.length() - surface.radius;
  const height = offset.dot(new Vector3(...surface.axis));
  const radius = Math.sqrt(offset.lengthSq() - height ** 2);
  if (surface.type === 'torus') return Math.hypot(radius - surface.radius, height) - surface.tubeRadius;
  return radius - Math.abs(surface.radius + height * Math.tan(surface.halfAngleRad ?? 0));
}

function surfacesOf(random) {
  const base = { origin: vectorOf(random, 2).toArray(), axis: vectorOf(random).toArray(), radius: 4 + random() };
  return {
    cylinder: { ...base, type: 'cylinder' },
    cone: { ...base, type: 'cone', halfAngleRad: 0.6 * random() - 0.3 },
    sphere: { ...base, type: 'sphere' },
    torus: { ...base, type: 'torus', tubeRadius: 1.5 },
  };
}

test.each(SEEDS)('the sections of surfaces %i lie on both the plane and the surface', (seed) => {
  const random = seeded(seed);
  const surfaces = surfacesOf(random);
  const [origin, axis] = [surfaces.cone.origin, surfaces.cone.axis].map((values) => new Vector3(...values));
  const across = vectorOf(random).projectOnPlane(axis).normalize();
  const slanted = axis
    .clone()
    .addScaledVector(across, 0.1 + random())
    .normalize();
  for (const [type, normal, height, count] of [
    ['cylinder', axis, 1, 1],
    ['cylinder', across, 1, 2],
    ['cylinder', slanted, 1, 1],
    ['cone', axis, 1, 1],
    ['cone', across, 0, 2],
    ['cone', across, 1, 0],
    ['cone', slanted, -1, 1],
    ['sphere', slanted, 1, 1],
    ['torus', axis, 1, 2],
    ['torus', across, 0, 2],
    ['torus', slanted, 0, 0],
  ]) {
    const through = origin.clone().addScaledVector(normal, height);
    const curves = planeSections(
      { type: 'plane', origin: through.toArray(), axis: normal.toArray() },
      surfaces[type],
      through,
    );
    expect(curves).toHaveLength(count);
    for (const point of curves.flatMap(pointsOn)) {
      expect(implicit(surfaces[type], point)).toBeCloseTo(0, 7);
      expect(point.sub(through).dot(normal)).toBeCloseTo(0, 7);
    }
  }
});

test.each(SEEDS)('along the silhouettes of surfaces %i, the line of sight is tangent', (seed) => {
  const random = seeded(seed);
  const { torus, ...quadrics } = surfacesOf(random);
  const axis = new Vector3(...torus.axis);
  const across = vectorOf(random).projectOnPlane(axis).normalize();
  const slanted = across.clone().addScaledVector(axis, random());
  const cases = Object.values(quadrics).flatMap((surface) => [
    [surface, new Vector4(...slanted, 0)],
    [surface, new Vector4(...slanted.clone().setLength(40), 1)],
  ]);
  for (const [surface, eye] of [...cases, [torus, new Vector4(...axis, 0)], [torus, new Vector4(...across, 0)]]) {
    const points = silhouettesOf(surface, eye).flatMap(pointsOn);
    expect(points.length).toBeGreaterThan(0);
    for (const point of points) {
      const step = new Vector3(eye.x, eye.y, eye.z).addScaledVector(point, -eye.w).setLength(1e-4);
      expect(implicit(surface, point)).toBeCloseTo(0, 7);
      expect(implicit(surface, point.clone().add(step)) - implicit(surface, point.clone().sub(step))).toBeCloseTo(0, 8);
    }
  }
});

test.each(SEEDS)("curves %i project to where three's camera puts their points", (seed) => {
  const random = seeded(seed);
  const worldFromLocal = new Matrix4().makeScale(1, -2, 0.5).setPosition(vectorOf(random, 3));
  const curves = [
    { centre: vectorOf(random, 2), u: vectorOf(random, 5), v: vectorOf(random, 3) },
    { point: vectorOf(random, 2), direction: vectorOf(random, 5) },
  ];
  for (const camera of [orthographic, perspective].map((make) => make(vectorOf(random).toArray()))) {
    const view = new View(camera, SIDE_PX, SIDE_PX);
    for (const curve of curves) {
      const projected = new CurveProjector(view).project(curve, view.screenFromWorld.clone().multiply(worldFromLocal));
      for (const point of pointsOn(curve)) {
        expect(projected.offsetOf(...toPixels(point.applyMatrix4(worldFromLocal), camera))).toBeCloseTo(0, 5);
      }
    }
  }
});

test.each([
  ['closed', 0],
  ['open', 1],
])('each edge of a %s chain gives the same chain, however the edges are numbered and turned', (_, gap) => {
  const [corners, random] = [30, seeded(gap)];
  const angles = Array.from({ length: corners }, (_, at) => (2 * Math.PI * at) / corners);
  const positions = new Float32Array(angles.flatMap((angle) => [Math.cos(angle), Math.sin(angle), 0]));
  const ends = angles
    .map((_, at) => ({ pair: [at, (at + 1) % corners], rank: random() }))
    .slice(gap)
    .sort((a, b) => a.rank - b.rank)
    .flatMap(({ pair }) => (random() < 0.5 ? pair : pair.reverse()));
  const endsAt = (end) => [...ends.keys()].filter((other) => ends[other] === ends[end]);
  const chainOf = (edge) => chainThrough({ positions, vertexOf: (end) => ends[end], endsAt }, edge, 0.5);
  const { edges, vertices } = chainOf(0);
  expect(edges.map((edge) => ends.slice(2 * edge, 2 * edge + 2).sort())).toEqual(
    Array.from({ length: corners - gap }, (_, at) => vertices.slice(at, at + 2).sort()),
  );
  for (const edge of edges) expect(chainOf(edge)).toEqual({ edges, vertices });
});
