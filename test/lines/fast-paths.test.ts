import fc from 'fast-check';
import { BoxGeometry, BufferAttribute, BufferGeometry, PlaneGeometry, SphereGeometry } from 'three';
import { expect, test } from 'vitest';
import { DepthMap } from '../../src/lines/depth-map.js';
import { Grid } from '../../src/lines/grid.js';
import { runAtOnce } from '../../src/lines/steps.js';
import { sortByKey } from '../../src/mesh/counting.js';
import { findIntersections } from '../../src/mesh/features/intersections.js';
import { repair } from '../../src/mesh/repair/repair.js';
import { BORDER, JUNCTION, nextCorner } from '../../src/mesh/topology/half-edges.js';
import { topologyOf } from '../../src/mesh/topology/topology.js';
import { weld } from '../../src/mesh/topology/weld.js';
import { TriangleScan } from '../../src/mesh/triangle-scan.js';
import { seeded } from './support.js';

test('sorting by key is a stable sort, and tells where each key starts', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(6)), (keys) => {
      const { order, starts } = sortByKey(Uint32Array.from(keys), 7);
      expect([...order]).toEqual([...keys.keys()].sort((a, b) => keys[a] - keys[b]));
      expect([...starts]).toEqual([...starts.keys()].map((key) => keys.filter((other) => other < key).length));
    }),
    { seed: 1 },
  );
});

test.each([1, 2, 3, 4, 5])('depth map %i agrees with trying each triangle at each centre', (seed) => {
  const random = seeded(seed);
  // Whole numbers make level sides, and keep corners off the centres.
  const coordinate = () => (seed % 2 ? 60 * random() - 10 : Math.round(60 * random() - 10) + 0.01 * Math.E);
  const screen = Float64Array.from({ length: 9 * 12 }, (_, at) => (at % 3 === 2 ? random() : coordinate()));
  const grid = new Grid({ left: 1, top: 2, right: 40, bottom: 33 }, Math.SQRT2, 0);
  const map = new DepthMap(grid);
  for (let triangle = 0; triangle < 12; triangle++) map.draw(screen, Uint32Array.from(Array(36).keys()), triangle);
  const depthAt = (triangle: number, x: number, y: number) => {
    const corners = [0, 3, 6].map((k) => screen.subarray(9 * triangle + k));
    const weights = corners.map((_, k) => {
      const [from, to] = [corners[(k + 1) % 3], corners[(k + 2) % 3]];
      return (from[0] - x) * (to[1] - y) - (from[1] - y) * (to[0] - x);
    });
    const whole = weights[0] + weights[1] + weights[2];
    if (weights.some((weight) => weight / whole < 0)) return Infinity;
    return weights.reduce((z, weight, k) => z + (weight / whole) * corners[k][2], 0);
  };
  for (let cell = 0; cell < grid.size; cell++) {
    const [column, row] = [cell % grid.columns, Math.floor(cell / grid.columns)];
    const isAtEdge = column === 0 || row === 0 || column === grid.columns - 1 || row === grid.rows - 1;
    const depths = Array.from({ length: 12 }, (_, triangle) =>
      isAtEdge ? Infinity : depthAt(triangle, 1 + (column + 0.5) * Math.SQRT2, 2 + (row + 0.5) * Math.SQRT2),
    );
    const nearest = Math.min(...depths);
    expect(map.z[cell]).toBeCloseTo(nearest, 9);
    if (nearest < Infinity) expect(map.nearest[cell]).toBe(depths.indexOf(nearest));
  }
});

test('a scan covers the centres on the sides of a square and on its diagonal', () => {
  const points = Float64Array.from([1, 1, 0, 8, 1, 0, 8, 8, 0, 1, 8, 0], (value) => value * 0.1);
  const scan = new TriangleScan({ columns: 10, rows: 10, cellsPerUnit: 10 });
  const covered = new Uint8Array(100);
  for (const corner of [3, 9]) {
    for (scan.start(points, 0, corner, 6); scan.nextRow(); ) covered.fill(1, scan.first, scan.last + 1);
  }
  const isInside = (cell: number) => [cell % 10, Math.floor(cell / 10)].every((place) => place > 0 && place < 9);
  expect(covered).toEqual(covered.map((_, cell) => Number(isInside(cell))));
});

function slowTwins(triangles: Uint32Array) {
  const keys = [...triangles].map((vertex, edge) => [vertex, triangles[nextCorner(edge)]].sort().join());
  return keys.map((key, edge) => {
    const others = [...keys.keys()].filter((other) => other !== edge && keys[other] === key);
    return others.length === 1 ? others[0] : others.length === 0 ? BORDER : JUNCTION;
  });
}

test('after all repairs, the twins are those of a fresh search, and no triangle is doubled', () => {
  // A small lattice is full of doubles, junctions and T-junctions, and the nudge makes cracks.
  const coordinate = fc.tuple(fc.nat(2), fc.nat(9)).map(([place, dice]) => place + (dice === 0 ? 1e-5 : 0));
  const point = fc.tuple(coordinate, coordinate, fc.nat(1));
  fc.assert(
    fc.property(fc.array(fc.tuple(point, point, point), { minLength: 10, maxLength: 80, size: 'max' }), (soup) => {
      const mesh = weld(Float32Array.from(soup.flat(2)), Uint32Array.from(Array(3 * soup.length).keys()), 0);
      const twins = repair(mesh);
      expect([...twins]).toEqual(slowTwins(mesh.triangles));
      const triples = [...mesh.sourceTriangles].map((_, t) =>
        mesh.triangles
          .slice(3 * t, 3 * t + 3)
          .sort()
          .join(),
      );
      expect(new Set(triples).size).toBe(triples.length);
      expect(mesh.sourceCorners.map((corner) => corner / 3)).toEqual(
        mesh.triangles.map((_, corner) => mesh.sourceTriangles[Math.floor(corner / 3)]),
      );
    }),
    { seed: 1 },
  );
});

test.each([
  ['ball', new SphereGeometry(10, 120, 60), 0],
  ['far-off sheet', new PlaneGeometry(20, 20, 80, 80).translate(-300, 40, 7), 4 * 80],
])('a sample of the edges finds that a %s has thousands of T-junctions', (_, clean, rimEdges) => {
  const random = seeded(4);
  const { array } = clean.toNonIndexed().attributes.position;
  const soup: number[] = [];
  for (let at = 0; at < array.length; at += 9) {
    const [a, b, c] = [0, 3, 6].map((k) => [...array.slice(at + k, at + k + 3)]);
    const middle = a.map((value, axis) => (value + b[axis]) / 2);
    soup.push(...(random() < 0.4 ? [a, middle, c, middle, b, c] : [a, b, c]).flat());
  }
  const { twins } = topologyOf(
    new BufferGeometry().setAttribute('position', new BufferAttribute(Float32Array.from(soup), 3)),
  );
  // A split may add an edge to the rim.
  expect(twins.filter((twin) => twin === BORDER).length).toBeLessThanOrEqual(2 * rimEdges);
});

test.each([1, 2, 3])('among many shells in no order, each peg meets its slab all round: %i', (seed) => {
  const random = seeded(seed);
  const boxes = Array.from({ length: 30 }, (_, place) => {
    const [x, y, z] = [10 * (place % 5), 10 * Math.floor(place / 5), 20 * random()];
    const side = 1 + random();
    return [
      { perimeter: 0, shape: new BoxGeometry(8, 8, 2, 5, 5, 1).translate(x, y, z) },
      {
        perimeter: 4 * side,
        shape: new BoxGeometry(side, side, 2, 2, 2, 3).translate(x + random(), y + random(), z + 1.4),
      },
    ];
  })
    .flat()
    .map((box) => ({ ...box, rank: random() }))
    .sort((a, b) => a.rank - b.rank);
  const corners = boxes.map(({ shape }) => [...shape.toNonIndexed().attributes.position.array]);
  const positions = Float64Array.from(corners.flat());
  const soup = {
    positions,
    triangles: Uint32Array.from(Array(positions.length / 3).keys()),
    shells: Uint32Array.from(corners.flatMap((own, shell) => Array(own.length / 9).fill(shell))),
    shellCount: boxes.length,
    isScrap: () => false,
  };
  const lengths = boxes.map(() => 0);
  const steps = findIntersections(soup, (ends, smaller) => {
    lengths[soup.shells[smaller]] += Math.hypot(ends[3] - ends[0], ends[4] - ends[1], ends[5] - ends[2]);
  });
  runAtOnce(steps, {});
  expect(lengths).toEqual(boxes.map(({ perimeter }) => expect.closeTo(perimeter, 4)));
});
