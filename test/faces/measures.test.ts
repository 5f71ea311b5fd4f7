import { CylinderGeometry, PlaneGeometry, Triangle, Vector3 } from 'three';
import { ParametricGeometry } from 'three/addons/geometries/ParametricGeometry.js';
import { expect, test } from 'vitest';
import { Facets, trianglesOfLargeFlats } from '../../src/mesh/features/faces/facets.js';
import { LeastSquares } from '../../src/mesh/features/faces/fit/least-squares.js';
import { isSoft, measureMesh } from '../../src/mesh/features/faces/measured-mesh.js';
import { measuresOf } from '../../src/mesh/features/measures.js';
import { topologyOf } from '../../src/mesh/topology/topology.js';

test("a rough sheet has three's areas, lengths and bends, and no twins on its rim", () => {
  const geometry = new PlaneGeometry(8, 6, 4, 3);
  const { position } = geometry.attributes;
  for (let vertex = 0; vertex < position.count; vertex++) position.setZ(vertex, Math.sin(7 * vertex));
  const topology = topologyOf(geometry);
  const { areas, lengths, cosines, unpaired } = measuresOf(topology);
  const triangleFrom = (edge: number) =>
    new Triangle(
      ...[0, 1, 2].map((k) =>
        new Vector3().fromArray(topology.positions, 3 * topology.triangles[edge - (edge % 3) + ((edge + k) % 3)]),
      ),
    );
  const normalAt = (edge: number) => triangleFrom(edge).getNormal(new Vector3());
  for (const [edge, twin] of topology.twins.entries()) {
    const triangle = triangleFrom(edge);
    expect(areas[Math.floor(edge / 3)]).toBeCloseTo(triangle.getArea(), 5);
    expect(lengths[edge]).toBeCloseTo(triangle.a.distanceTo(triangle.b), 5);
    expect(cosines[edge]).toBeCloseTo(twin < 0 ? -1 : normalAt(edge).dot(normalAt(twin)), 5);
  }
  expect(unpaired).toHaveLength(2 * (4 + 3));
});

test('the seam of a Möbius strip is no bend, but no fitted face runs across it', () => {
  const strip = new ParametricGeometry(
    (u, v, point) => {
      const [turn, across] = [2 * Math.PI * u, v - 0.5];
      const radius = 5 + across * Math.cos(turn / 2);
      point.set(radius * Math.cos(turn), radius * Math.sin(turn), across * Math.sin(turn / 2));
    },
    60,
    1,
  );
  const topology = topologyOf(strip);
  const measures = measuresOf(topology);
  const mesh = measureMesh(topology, measures);
  expect(measures.seams).toHaveLength(2);
  for (const edge of measures.seams) {
    expect(measures.cosines[edge]).toBeGreaterThan(0.9);
    expect(isSoft(mesh, edge)).toBe(false);
  }
});

test.each([0.05, 1, 20])('a search for flats of area %d finds the same facets as a search for all', (leastArea) => {
  const mesh = measureMesh(topologyOf(new CylinderGeometry(2, 6, 3, 48, 5).rotateX(0.4)));
  const wanted = trianglesOfLargeFlats(mesh, leastArea);
  const largeOf = (facets: Facets) =>
    [...new Set(facets.of)]
      .filter((facet) => facet >= 0)
      .map((facet) => facets.trianglesOf([facet]))
      .filter((triangles) => triangles.reduce((sum, triangle) => sum + mesh.areas[triangle], 0) >= leastArea);
  const large = largeOf(new Facets(mesh));
  expect(large.length).toBeGreaterThan(0);
  expect(largeOf(new Facets(mesh, wanted))).toEqual(large);
  expect(wanted.length).toBe(large.flat().length);
});

test('least squares finds the best line, and forgets it for the next problem', () => {
  const system = new LeastSquares(3, 4);
  const solved = (unknowns: number, values: number[]) => {
    system.start(unknowns);
    for (const [x, value] of values.entries()) {
      system.row.set([1, x, x * x]);
      system.add(value);
    }
    return [...system.solve().subarray(0, unknowns)].map((value) => Number(value.toFixed(6)));
  };
  expect(solved(2, [6, 5, 7, 10])).toEqual([4.9, 1.4]);
  expect(solved(3, [1, 6, 17, 34])).toEqual([1, 2, 3]);
});
