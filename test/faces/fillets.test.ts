import { readFileSync } from 'node:fs';
import {
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  CapsuleGeometry,
  ConeGeometry,
  CylinderGeometry,
  ExtrudeGeometry,
  IcosahedronGeometry,
  LatheGeometry,
  Path,
  PlaneGeometry,
  Shape,
  SphereGeometry,
  TorusGeometry,
  TorusKnotGeometry,
  Vector2,
  Vector3,
} from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';
import { describe, expect, test } from 'vitest';
import { loadModel } from '../../src/io/index.js';
import { Edge } from '../../src/mesh/features/edge.js';
import { edgeKindsOf } from '../../src/mesh/features/edge-kinds.js';
import { nextCorner } from '../../src/mesh/topology/half-edges.js';
import { topologyOf } from '../../src/mesh/topology/topology.js';
import { corpusPath, hasCorpus } from '../support/corpus.js';
import { tessellator } from '../support/tessellator.js';

/** As an STL holds it: positions alone, with no shared vertices. */
function plain(geometry) {
  const { position } = (geometry.index ? geometry.toNonIndexed() : geometry).attributes;
  return new BufferGeometry().setAttribute('position', position);
}

function edgesOf(geometry, creaseAngleDeg = 30) {
  const topology = topologyOf(geometry);
  const { kinds } = edgeKindsOf(geometry, topology, creaseAngleDeg);
  const point = (corner) => new Vector3().fromArray(topology.positions, 3 * topology.triangles[corner]);
  const face = (corner) => geometry.attributes.cadFace?.getX(topology.sourceCorners[corner]);
  return [...topology.twins].flatMap((twin, edge) => {
    if (twin < edge) return [];
    const [from, to] = [point(edge), point(nextCorner(edge))];
    return [{ kind: kinds[edge], from, length: from.distanceTo(to), isBorder: face(edge) !== face(twin) }];
  });
}

const lengthOf = (edges) => edges.reduce((sum, { length }) => sum + length, 0);
const tangentsOf = (geometry, angle = 30) =>
  edgesOf(plain(geometry), angle).filter(({ kind }) => kind === Edge.tangent);
const extruded = (shape, curveSegments) => new ExtrudeGeometry(shape, { depth: 7, bevelEnabled: false, curveSegments });
const roundCorner = () =>
  new Shape()
    .moveTo(0, 0)
    .lineTo(20, 0)
    .absarc(17, 7, 3, 0, Math.PI / 2)
    .lineTo(0, 10);
const tilted = (geometry) => geometry.rotateX(0.4).rotateY(1.1).translate(30, -12, 5);

describe('known answers', () => {
  test.each([2, 3, 8, 32])('a rounded corner has a line at each end (%i segments)', (segments) => {
    const lines = tangentsOf(extruded(roundCorner(), segments));
    expect(lines.map(({ from }) => `${from.x} ${from.y}`).sort()).toEqual(['17 10', '20 7']);
    expect(lengthOf(tangentsOf(tilted(extruded(roundCorner(), segments))))).toBeCloseTo(14, 3);
  });

  test('also after its coordinates were rounded to four decimals', () => {
    const { array } = tilted(extruded(roundCorner(), 4)).attributes.position;
    const rounded = new BufferAttribute(
      array.map((value) => Number(value.toFixed(4))),
      3,
    );
    expect(lengthOf(tangentsOf(new BufferGeometry().setAttribute('position', rounded)))).toBeCloseTo(14, 2);
  });

  test('a sheet with one bend, evenly divided', () => {
    const sheet = new PlaneGeometry(30, 5, 30, 4);
    const { position } = sheet.attributes;
    for (let i = 0; i < position.count; i++) {
      const x = position.getX(i);
      const angle = (Math.min(Math.max(x, 0), 6) * Math.PI) / 12;
      position.setX(i, Math.min(x, 0) + 4 * Math.sin(angle));
      position.setZ(i, 4 - 4 * Math.cos(angle) + Math.max(x - 6, 0));
    }
    expect(lengthOf(tangentsOf(sheet))).toBeCloseTo(10, 4);
  });

  test('two arcs of different radius meet in a line', () => {
    const shape = new Shape()
      .moveTo(0, 0)
      .absarc(0, 0, 10, 0, Math.PI / 2)
      .absarc(0, 7, 3, Math.PI / 2, Math.PI);
    expect(tangentsOf(extruded(shape, 6)).map(({ from }) => Math.round(from.y))).toEqual([10]);
  });

  test('a rounded shaft end has a circle on the shaft and one on the end face', () => {
    const profile = new Path()
      .moveTo(0, 0)
      .lineTo(5, 0)
      .absarc(4, 19, 1, 0, Math.PI / 2)
      .lineTo(0, 20);
    const lines = tangentsOf(new LatheGeometry(profile.getPoints(4), 48));
    expect(new Set(lines.map(({ from }) => from.y))).toEqual(new Set([19, 20]));
    expect(lines).toHaveLength(96);
  });

  test('a capsule has a circle at each end of its cylinder', () => {
    const lines = tangentsOf(new CapsuleGeometry(1, 4, 8, 32));
    expect(lines.map(({ from }) => Math.abs(from.y))).toEqual(Array(64).fill(2));
  });

  test('a rounded box has the outline of each face', () => {
    const lines = tangentsOf(new RoundedBoxGeometry(10, 10, 10, 4, 1));
    expect(lengthOf(lines.filter(({ length }) => length > 7))).toBeCloseTo(6 * 4 * 8, 3);
  });

  test('a shallow taper on a shaft has its circle', () => {
    const profile = [0, 5, 5, 3, 0].map((x, i) => new Vector2(x, [0, 0, 20, 30, 30][i]));
    const lines = edgesOf(plain(new LatheGeometry(profile, 48))).filter(
      ({ kind, from }) => kind !== Edge.smooth && from.y % 30,
    );
    expect(lines.map(({ kind, from }) => [kind, from.y])).toEqual(Array(48).fill([Edge.crease, 20]));
  });

  test('the crease angle alone decides on plain folds, and on steep ones', () => {
    const roof = new Shape().moveTo(0, 0).lineTo(20, 0).lineTo(20, 5).lineTo(8, 7).lineTo(0, 5);
    expect(tangentsOf(extruded(roof, 1))).toEqual([]);
    expect(lengthOf(tangentsOf(extruded(roundCorner().lineTo(-3, 6), 8), 100))).toBeCloseTo(14, 4);
  });
});

test.each([
  ['sphere', new SphereGeometry(1, 48, 24)],
  ['coarse sphere', new SphereGeometry(1, 14, 8)],
  ['squashed sphere', new SphereGeometry(1, 64, 32).scale(1, 0.3, 2)],
  ['icosphere', new IcosahedronGeometry(1, 6)],
  ['torus', new TorusGeometry(3, 1, 24, 64)],
  ['coarse torus', new TorusGeometry(3, 0.4, 14, 16)],
  ['fat torus', new TorusGeometry(1, 0.9, 48, 48)],
  ['knot', new TorusKnotGeometry(1, 0.3, 300, 24)],
  ['coarse knot', new TorusKnotGeometry(1, 0.4, 64, 14)],
  ['cylinder', new CylinderGeometry(1, 1, 5, 40, 3)],
  ['oval cylinder', new CylinderGeometry(1, 1, 5, 40).scale(3, 1, 1)],
  ['cone', new ConeGeometry(1, 2, 32, 4)],
  ['box', new BoxGeometry(1, 2, 3, 4, 4, 4)],
])('a %s gets no line', (_, geometry) => {
  expect(tangentsOf(geometry).length).toBe(0);
  expect(tangentsOf(tilted(geometry)).length).toBe(0);
});

describe.skipIf(!hasCorpus)('on the corpus', () => {
  async function geometriesOf(file) {
    const { root } = await loadModel(
      corpusPath(file),
      { read: async (path) => new Uint8Array(readFileSync(path)) },
      { tessellator },
    );
    const geometries = new Set();
    root.traverse(({ geometry }) => geometry && geometries.add(geometry));
    return [...geometries];
  }

  test.each([
    ['step/featuretype.STEP', 0.95, 0.99],
    ['step/linbearhouse.step', 0.99, 0.99],
    ['step/sonicator_tool_assembly.STEP', 0.98, 0.75],
    ['step/box_sides.STEP', 0.99, 0.99],
    ['step/transmission_pulley_at3_t10_center.STEP', 0.99, 0.99],
    ['step/Rotation_Pitch_SO101.step', 0.97, 0.93],
    ['step/Amazing Hand Parts - Gimbal.step', 0.99, 0.75],
  ])('%s with its faces thrown away: precision %f and recall %f by length', async (file, precision, recall) => {
    const edges = (await geometriesOf(file)).flatMap((geometry) => {
      const truth = edgesOf(geometry);
      const faceless = geometry.clone().deleteAttribute('cadFace').deleteAttribute('normal');
      return edgesOf(faceless).map(({ kind }, i) => ({ ...truth[i], found: kind }));
    });
    const found = edges.filter(({ found }) => found === Edge.tangent);
    const wanted = edges.filter(({ kind, found }) => kind !== Edge.smooth && found !== Edge.crease);
    expect(lengthOf(found.filter(({ isBorder }) => isBorder)) / lengthOf(found)).toBeGreaterThan(precision);
    expect(lengthOf(wanted.filter(({ found }) => found === Edge.tangent)) / lengthOf(wanted)).toBeGreaterThan(recall);
  });

  test.each([
    'obj/koala.obj',
    'obj/spot.obj',
    'obj/scorpion_low_resolution.obj',
    'stl/utah_teapot.stl',
    'gltf/turbocharger.glb',
    'gltf/CesiumMan.glb',
    'gltf/RobotExpressive.glb',
    'gltf/Fox.glb',
  ])('%s gets no line', async (file) => {
    for (const geometry of await geometriesOf(file)) {
      expect(edgeKindsOf(geometry, topologyOf(geometry), 30).kinds.includes(Edge.tangent)).toBe(false);
    }
  });
});
