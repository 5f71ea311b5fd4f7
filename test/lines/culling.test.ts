import {
  BoxGeometry,
  CylinderGeometry,
  ExtrudeGeometry,
  MeshBasicMaterial,
  Path,
  Plane,
  PlaneGeometry,
  Shape,
  Vector2,
  Vector3,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { expect, test } from 'vitest';
import { gatherSources } from '../../src/lines/project/gather.js';
import { Occlusion } from '../../src/lines/project/occlusion.js';
import { ProjectedTriangles } from '../../src/lines/project/projected-triangles.js';
import { placeVertices } from '../../src/lines/project/vertices.js';
import { runAtOnce } from '../../src/lines/steps.js';
import { enclosingShellsOf } from '../../src/mesh/topology/enclosing.js';
import { topologyOf } from '../../src/mesh/topology/topology.js';
import { box, draw, FRONT, group, lengthOf, mesh, orthographic, perspective, seeded } from './support.js';

/** A square of side 30 with a slit and a pinhole, both narrower than a cell of the occlusion map. */
function piercedPlate() {
  const rectangle = (x: number, y: number, width: number, height: number) =>
    [
      [x, y],
      [x + width, y],
      [x + width, y + height],
      [x, y + height],
    ].map((corner) => new Vector2(...corner));
  const shape = new Shape(rectangle(-15, -15, 30, 30));
  shape.holes.push(new Path(rectangle(-10, 2, 20, 0.05)), new Path(rectangle(1, -3, 0.08, 0.08)));
  return new ExtrudeGeometry(shape, { depth: 0.01, bevelEnabled: false });
}

test('what lies behind a plate is culled, unless it reaches a slit, the rim or the front', () => {
  const places = [
    [0, -8, -2],
    [0, 2, -2],
    [1, -3, -2],
    [15, -8, -2],
    [-8, -8, -0.4],
  ] as [number, number, number][];
  const scene = group(mesh(piercedPlate()), ...places.map((at) => box([1, 1, 1], at)));
  const camera = orthographic(FRONT);
  const { view, meshes } = runAtOnce(gatherSources(scene, camera, { width: 1200, height: 1200 }), {});
  const surfaces = new ProjectedTriangles(0, 0);
  const firsts = meshes.map((source) => placeVertices(source, view, surfaces));
  const occlusion = new Occlusion(view, surfaces);
  occlusion.addOccluders(meshes[0], firsts[0]);
  const isCulled = meshes.map(
    (source, k) => occlusion.findHidden(source, firsts[k], new Uint8Array(99), new Uint8Array(99)) === 12,
  );
  expect(isCulled.slice(1)).toEqual([true, false, false, false, false]);
});

test.each([1, 2, 3, 4, 5, 6])('culling leaves the visible lines as a drawing with hidden ones has them: %i', (seed) => {
  const random = seeded(seed);
  const spread = (size: number) => size * (random() - 0.5);
  const walls = [
    mesh(piercedPlate()),
    mesh(new PlaneGeometry(90, 6, 3, 2), [0, 8, 3]).rotateY(spread(2)),
    mesh(new CylinderGeometry(6, 6, 20, 48), [8, 0, 2]),
    mesh(new BoxGeometry(12, 12, 1), [-8, -6, 6], new MeshBasicMaterial({ transparent: true, opacity: 0.3 })),
  ];
  walls[2].scale.x = seed % 3 ? 1 : -1;
  const bits = Array.from({ length: 60 }, () => box([2, 2, 2], [spread(30), spread(30), spread(8)]).rotateY(spread(3)));
  const camera = (seed % 2 ? orthographic : perspective)([spread(1), spread(1), seed === 5 ? -1 : 1], 40);
  const clippingPlanes = seed > 3 ? [new Plane(new Vector3(1, 0.3, 0).normalize(), 5)] : [];
  const [culled, whole] = [false, true].map((hidden) => {
    const drawing = draw(group(...walls, ...bits), camera, { hidden, tidy: false, clippingPlanes });
    return drawing.parts.map((_, part) => lengthOf(drawing, { part }));
  });
  expect(culled).toEqual(whole.map((length) => expect.closeTo(length, 1)));
});

test('solids that share an edge enclose a volume, unless they are inside out or open', () => {
  const enclosingOf = (...shapes: BoxGeometry[]) => [...enclosingShellsOf(topologyOf(mergeGeometries(shapes)))];
  const cube = (at: number) => new BoxGeometry().translate(at, at, 0);
  const open = cube(1);
  open.setIndex([...open.index.array.slice(6)]);
  expect(enclosingOf(cube(0), cube(1))).toEqual([1, 1]);
  expect(enclosingOf(cube(0), cube(1).scale(1, 1, -1))).toEqual([1, 0]);
  expect(enclosingOf(cube(0), open)).toEqual([1, 0]);
});
