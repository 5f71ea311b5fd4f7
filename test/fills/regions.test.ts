import {
  BoxGeometry,
  BufferAttribute,
  CylinderGeometry,
  DataTexture,
  DoubleSide,
  FrontSide,
  IcosahedronGeometry,
  Mesh,
  MeshStandardMaterial,
  PlaneGeometry,
  Raycaster,
  TetrahedronGeometry,
  TorusKnotGeometry,
  Vector2,
  Vector3,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { expect, test } from 'vitest';
import { flatten } from '../../src/page/curves.js';
import { KEY_DIRECTION } from '../../src/spec/lines.js';
import { STYLES } from '../../src/styles/index.js';
import { distanceToInk, seeded, segmentsOf } from '../lines/support.js';
import { areaOf, filled, part, pixelsOf, polygonsOf, windingAt } from './support.js';

const SLOW_MS = 120_000;
/** A ray this near to a border may fall either way. */
const NEAR_PX = 0.06;
const AROUND = [0.3, 1.5, 2.8, 4.1, 5.3].map((angle) => [Math.cos(angle), Math.sin(angle)]);
const raycaster = new Raycaster();

/** Whole-numbered boxes and a sheet, which touch, overlap and share planes; or tumbled solids that pierce each other. */
function randomParts(random, isAligned) {
  const whole = (least, most) => 2 * (least + Math.floor(random() * (most - least + 1)));
  return Array.from({ length: 8 }, (_, k) => {
    const size = [whole(1, 5), whole(1, 5), whole(1, 5)];
    const shapes = [
      () => new BoxGeometry(...size),
      () => new TetrahedronGeometry(size[0]),
      () => new CylinderGeometry(3, 4, size[1], 5, 1, true),
      () => new TorusKnotGeometry(3, 1.9, 17, 4),
    ];
    const geometry = k === 0 ? new PlaneGeometry(size[0], size[1]) : shapes[isAligned ? 0 : k % 4]();
    const glass = k === 5 ? { transparent: true, opacity: 0.4 } : {};
    const mesh = part(`part ${k}`, geometry, [whole(-2, 2), whole(-2, 2), whole(-2, 2)], undefined, glass);
    if (!isAligned) mesh.rotation.set(7 * random(), 7 * random(), 7 * random());
    if (k === 2) mesh.scale.x = -1;
    return mesh;
  });
}

function hitsAt({ stage, camera, layout: { picture } }, x, y) {
  raycaster.setFromCamera(new Vector2((2 * x) / picture.width - 1, 1 - (2 * y) / picture.height), camera);
  const meshes = [];
  stage.scene.traverseVisible((object) => object.isMesh && meshes.push(object));
  const depthOf = ({ point }) => -point.clone().applyMatrix4(camera.matrixWorldInverse).z;
  return raycaster.intersectObjects(meshes, false).filter((hit) => depthOf(hit) >= camera.near);
}

/** The names that may show at a point, of solids and of glass: several where faces coincide, and '' for none. */
function namesAt(figure, x, y) {
  const hits = hitsAt(figure, x, y);
  const solids = hits.filter(({ object }) => !object.material.transparent);
  const nearest = solids[0]?.distance ?? Infinity;
  const glass = hits.find(({ object }) => object.material.transparent);
  const isFlush = ({ distance }) => Math.abs(distance - nearest) < 1e-4;
  return {
    solid: solids.length > 0 ? solids.filter(isFlush).map(({ object }) => object.name) : [''],
    glass: glass && isFlush(glass) ? [glass.object.name, ''] : [glass?.distance < nearest ? glass.object.name : ''],
  };
}

const CAMERAS = {
  isometric: { projection: 'orthographic', view: 'iso' },
  'square on': { projection: 'orthographic', view: 'front' },
  perspective: { projection: 'perspective', view: { azimuthDeg: 25, elevationDeg: 20 } },
  'cut by the near plane': {
    projection: 'perspective',
    view: 'iso',
    position: [5, 6, 9],
    target: [0, 0, 0],
    near: 7,
    fovDeg: 80,
  },
};

test.for(Object.keys(CAMERAS))(
  'on seeded scenes each point has exactly the fill of the part that a ray hits, and the background none: %s',
  { timeout: SLOW_MS },
  async (name) => {
    for (let seed = 0; seed < 8; seed++) {
      const random = seeded(seed);
      const section = seed % 5 === 4 ? { planes: [{ axis: 'x', at: 1, removes: 'greater' }], except: [] } : undefined;
      const figure = await filled(randomParts(random, seed % 2 === 0), {
        fills: 'vector',
        camera: CAMERAS[name],
        section,
      });
      const fills = figure.shapes
        .filter(({ role }) => role === 'fill')
        .map((shape) => ({
          ...shape,
          kind: shape.fill[3] < 1 ? 'glass' : 'solid',
          polygons: polygonsOf(shape, figure.page),
        }));
      let covered = 0;
      for (let probe = 0; probe < 400; probe++) {
        // Every other probe is aimed just beside a corner of some fill, where mistakes would be.
        const corners = fills[probe % fills.length].polygons.flat();
        const corner = 2 * Math.floor((random() * corners.length) / 2);
        const [x, y] =
          probe % 2 ? [0, 1].map((axis) => corners[corner + axis] + random() - 0.5) : [400 * random(), 300 * random()];
        if (x < 0 || y < 0 || x > 400 || y > 300) continue;
        for (const kind of ['solid', 'glass']) {
          const over = fills.filter((fill) => fill.kind === kind && windingAt(fill.polygons, x, y) !== 0);
          const isRight = ([dx, dy]) =>
            over.length <= 1 && namesAt(figure, x + NEAR_PX * dx, y + NEAR_PX * dy)[kind].includes(over[0]?.part ?? '');
          const isOnBorder = () =>
            new Set(AROUND.map(([dx, dy]) => `${namesAt(figure, x + NEAR_PX * dx, y + NEAR_PX * dy)[kind]}`)).size > 1;
          if (!isRight([0, 0]) && !isOnBorder())
            expect.fail(`seed ${seed}: ${kind} at ${x}, ${y} is ${over.map((fill) => fill.part)}`);
          covered += over.length;
        }
      }
      expect(covered).toBeGreaterThan(120);
    }
  },
);

test('the areas of the fills are exact, and of coincident faces the smaller shows', async () => {
  const plate = part('plate', new BoxGeometry(40, 30, 2));
  const inlay = part('inlay', new BoxGeometry(10, 5, 1), [3, 2, 0.5]);
  const camera = { projection: 'orthographic', view: 'front', height: 60 };
  for (const objects of [
    [plate, inlay],
    [inlay, plate],
  ]) {
    const { shapes, page } = await filled(
      objects.map((mesh) => mesh.clone()),
      { fills: 'vector', camera },
    );
    const areas = shapes
      .filter(({ role }) => role === 'fill')
      .map((shape) => [shape.part, areaOf(polygonsOf(shape, page)) / 25]);
    expect(Object.fromEntries(areas)).toEqual({ plate: expect.closeTo(1150, 3), inlay: expect.closeTo(50, 3) });
  }
});

test("a coarse cylinder's fill lies on the true curves of its strokes", async () => {
  const { shapes, drawings, page } = await filled([part('drum', new CylinderGeometry(10, 10, 8, 28))], {
    fills: 'vector',
  });
  const ink = drawings[0].strokes.flatMap(segmentsOf);
  const [path] = shapes[0].paths;
  expect(path.curves.filter(Boolean)).toHaveLength(2);
  const points = flatten(path, 0.001).map((mm) => mm * page.picture.pxPerMm);
  for (let at = 0; at < points.length; at += 2) expect(distanceToInk(ink, points.slice(at, at + 2))).toBeLessThan(0.1);
});

test('a cut-out is filled within its mask, and shows what is behind the rest', async () => {
  const alphas = Array.from({ length: 64 * 64 }, (_, at) =>
    Math.hypot((at % 64) - 31.5, (at >> 6) - 31.5) < 24 ? 255 : 0,
  );
  const map = new DataTexture(Uint8Array.from(alphas.flatMap((alpha) => [255, 255, 255, alpha])), 64, 64);
  const leaf = part('leaf', new PlaneGeometry(16, 16), [0, 0, 3], undefined, { map, alphaTest: 0.5, side: DoubleSide });
  const camera = { projection: 'orthographic', view: 'front', height: 30 };
  const { shapes, page } = await filled([leaf, part('wall', new BoxGeometry(20, 20, 1))], { fills: 'vector', camera });
  const [wall, disc] = shapes
    .filter(({ role }) => role === 'fill')
    .map((shape) => areaOf(polygonsOf(shape, page)) / 100);
  expect(disc / (Math.PI * 36)).toBeCloseTo(1, 1);
  expect(wall + disc).toBeCloseTo(400, 1);
});

test('a mesh that an exporter split at random is one fill', async () => {
  const ball = new IcosahedronGeometry(10, 12);
  const random = seeded(1);
  const halves = [[], []];
  for (let at = 0; at < ball.attributes.position.count; at += 3)
    halves[Number(random() < 0.3)].push(at, at + 1, at + 2);
  const material = new MeshStandardMaterial();
  const pieces = halves.map((corners) => new Mesh(ball.clone().setIndex(corners), material));
  const { shapes } = await filled(pieces, { style: STYLES.technical });
  expect(shapes.filter(({ role }) => role === 'fill').map(({ paths }) => paths.length)).toEqual([1]);
});

test('no hairline parts the facets of a surface that has no line there', async () => {
  const ball = part('ball', new IcosahedronGeometry(10, 4));
  ball.geometry.computeVertexNormals();
  const { page } = await filled([ball], { style: STYLES.technical, parameters: { highlight: 0 } });
  const { at } = pixelsOf(page);
  for (let y = 90; y < 210; y++) {
    for (let x = 140; x < 260; x++) expect(at(x, y)[0] - Math.max(at(x - 1, y)[0], at(x + 1, y)[0])).toBeLessThan(9);
  }
});

test('noisy vertex colours make no more shapes than there are triangles', { timeout: SLOW_MS }, async () => {
  const sheet = part('sheet', new PlaneGeometry(10, 10, 30, 30), [0, 0, 0], [1, 1, 1], { vertexColors: true });
  sheet.geometry.setAttribute('color', new BufferAttribute(Float32Array.from({ length: 3 * 31 * 31 }, seeded(1)), 3));
  const { shapes } = await filled([sheet], { style: STYLES.technical, camera: { view: 'front' } });
  expect(shapes.filter(({ role }) => role === 'fill').flatMap(({ paths }) => paths).length).toBeLessThanOrEqual(1800);
});

test('a sheet that is stored once for each side shows the colour of the side that is seen', async () => {
  const oneSided = { side: FrontSide, polygonOffset: true };
  const sides = () => [
    part('front', new PlaneGeometry(), [0, 0, 0], [1, 0, 0], oneSided),
    part('back', new PlaneGeometry().setIndex([0, 1, 2, 2, 1, 3]), [0, 0, 0], [0, 0, 1], oneSided),
  ];
  const inOneMesh = () => [
    new Mesh(
      mergeGeometries(
        sides().map(({ geometry }) => geometry),
        true,
      ),
      sides().map(({ material }) => material),
    ),
  ];
  for (const objects of [sides, inOneMesh]) {
    for (const view of ['front', 'back']) {
      const { page } = await filled(objects(), { style: STYLES.technical, camera: { view } });
      const [red, , blue] = pixelsOf(page).at(190, 160);
      expect(red > blue + 50 ? 'front' : blue > red + 50 ? 'back' : 'neither').toBe(view);
    }
  }
});

test("toon's cast shadow lies where a ray to the light is blocked", { timeout: SLOW_MS }, async () => {
  const objects = [
    part('floor', new BoxGeometry(40, 1, 40)),
    part('knot', new TorusKnotGeometry(5, 1.5, 40, 6), [-4, 10, 0]),
  ];
  const figure = await filled(objects, { style: STYLES.toon, parameters: { lineWidth: 0 } });
  const toLight = new Vector3(...KEY_DIRECTION).transformDirection(figure.camera.matrixWorld);
  const knot = figure.stage.parts[1].mesh;
  const isShadowed = (x, y) => {
    const [hit] = hitsAt(figure, x, y);
    if (hit?.object.name !== 'floor' || hit.face.normal.y < 1) return undefined;
    return new Raycaster(hit.point, toLight).intersectObject(knot).length > 0;
  };
  const { at } = pixelsOf(figure.page);
  const reds = [new Set(), new Set()];
  for (let y = 2; y < 300; y += 7) {
    for (let x = 2; x < 400; x += 7) {
      const answers = new Set(AROUND.map(([dx, dy]) => isShadowed(x + 0.5 + 1.5 * dx, y + 0.5 + 1.5 * dy)));
      if (answers.size === 1 && !answers.has(undefined)) reds[Number(answers.has(true))].add(at(x, y)[0]);
    }
  }
  expect(reds.map(({ size }) => size)).toEqual([1, 1]);
  expect([...reds[0]][0] - [...reds[1]][0]).toBeGreaterThan(40);
});
