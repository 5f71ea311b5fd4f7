import {
  type BufferGeometry,
  CylinderGeometry,
  ExtrudeGeometry,
  IcosahedronGeometry,
  Shape,
  SphereGeometry,
  TorusGeometry,
  TorusKnotGeometry,
  Vector2,
  Vector3,
} from 'three';
import { expect, test } from 'vitest';
import { Edge } from '../../src/mesh/features/edge.js';
import { edgeKindsOf } from '../../src/mesh/features/edge-kinds.js';
import { measureFaces, smoothNormals } from '../../src/mesh/fields/normals.js';
import { nextCorner } from '../../src/mesh/topology/half-edges.js';
import { topologyOf } from '../../src/mesh/topology/topology.js';

const bare = (geometry: BufferGeometry) => geometry.deleteAttribute('normal');

/** A block 10 deep whose top runs through these lengths at these slopes, in degrees. */
function blockUnder(...runs: number[][]) {
  const points = [new Vector2(0, 20)];
  for (const [length, slope] of runs) {
    points.push(new Vector2(length, 0).rotateAround(new Vector2(), (slope * Math.PI) / 180).add(points.at(-1)));
  }
  const outline = [...points, new Vector2(points.at(-1).x, 0), new Vector2()];
  return bare(new ExtrudeGeometry(new Shape(outline), { depth: 10, steps: 3, bevelEnabled: false }));
}

/** The length of the creases that bend by less than the usual crease angle. */
function foldLength(geometry: BufferGeometry, creaseAngleDeg = 30) {
  const topology = topologyOf(geometry);
  const { positions, triangles, twins } = topology;
  const { normals } = measureFaces(positions, triangles);
  const pointAt = (corner) => new Vector3().fromArray(positions, 3 * triangles[corner]);
  const normalAt = (corner) => new Vector3().fromArray(normals, corner - (corner % 3));
  return edgeKindsOf(geometry, topology, creaseAngleDeg).kinds.reduce((sum, kind, edge) => {
    const isFold = kind === Edge.crease && twins[edge] > edge && normalAt(edge).angleTo(normalAt(twins[edge])) < 0.52;
    return isFold ? sum + pointAt(edge).distanceTo(pointAt(nextCorner(edge))) : sum;
  }, 0);
}

test.each([
  ['a ramp of 20°', blockUnder([20, 0], [20, -20]), 10],
  ['a ramp of 8°', blockUnder([20, 0], [30, -8]), 10],
  ['a ramp between two levels', blockUnder([20, 0], [20, -20], [20, 0]), 20],
  ['a plateau between two ramps', blockUnder([12, 15], [30, 0], [12, -15]), 20],
  ['an arc of three chords', blockUnder([15, 15], [15, 0], [15, -15]), 0],
  ['a curve of uneven chords', blockUnder([10, 25], [16, 10], [11, -5], [19, -20]), 0],
  ['a coarse fillet between flats', blockUnder([30, 0], [4, -10], [4, -30], [12, -40]), 0],
  ['a shaft of 16 sides', bare(new CylinderGeometry(5, 5, 20, 16)), 0],
  ['a coarse cone', bare(new CylinderGeometry(2, 9, 10, 14)), 0],
  ['a coarse ball', bare(new SphereGeometry(5, 14, 8)), 0],
  ['a geodesic ball', bare(new IcosahedronGeometry(5, 1)), 0],
  ['a coarse ring', bare(new TorusGeometry(5, 2, 14, 16)), 0],
  ['a twisted tube', bare(new TorusKnotGeometry(5, 1, 100, 16)), 0],
])('%s has its gentle folds, and no others', (_, geometry, length) => {
  expect(foldLength(geometry)).toBeCloseTo(length, 3);
});

test('a fold has no line with a wider crease angle, or where its author shaded it smoothly', () => {
  const ramp = blockUnder([20, 0], [20, -20]);
  expect(foldLength(ramp, 40)).toBe(0);
  const { position } = ramp.attributes;
  expect(foldLength(ramp.clone().setAttribute('normal', position.clone()))).toBe(0);
});

test('shading is flat on both sides of a fold, and smooth over a curve', () => {
  const worstTilt = (geometry) => {
    const { positions, triangles } = topologyOf(geometry);
    const [normals, faces] = [smoothNormals(positions, triangles, 30), measureFaces(positions, triangles).normals];
    const tiltAt = (corner) =>
      new Vector3().fromArray(normals, 3 * corner).angleTo(new Vector3().fromArray(faces, corner - (corner % 3)));
    return (Math.max(...Array.from(triangles.keys(), tiltAt)) * 180) / Math.PI;
  };
  expect(worstTilt(blockUnder([20, 0], [20, -20]))).toBeLessThan(0.1);
  expect(worstTilt(blockUnder([15, 15], [15, 0], [15, -15]))).toBeCloseTo(7.5, 1);
});
