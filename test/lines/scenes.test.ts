import {
  BatchedMesh,
  Bone,
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  CylinderGeometry,
  InstancedMesh,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  LineSegments,
  Matrix4,
  MeshBasicMaterial,
  Plane,
  PlaneGeometry,
  ShaderMaterial,
  Skeleton,
  SkinnedMesh,
  Texture,
  TorusGeometry,
  Vector3,
} from 'three';
import { describe, expect, test } from 'vitest';
import { LINE_KINDS } from '../../src/spec/lines.js';
import {
  box,
  draw,
  FRONT,
  group,
  ISO,
  ISO_SCALE,
  lengthOf,
  mesh,
  mismatchPx,
  orthographic,
  perspective,
  strokesOf,
  type Triple,
} from './support.js';

const camera = orthographic([3, 2, 4]);
// Recovered fillets and circles depend on the rest pose, which a baked twin does not share.
const both = { hidden: true, curveStrayPx: 0, kinds: LINE_KINDS.filter((kind) => kind !== 'tangent') };
const expectSame = (a, b, view = camera) => {
  const expected = draw(b, view, both);
  expect(expected.strokes.length).toBeGreaterThan(0);
  expect(mismatchPx(draw(a, view, both), expected)).toBeLessThan(0.2);
};

describe('three.js objects', () => {
  const places: Triple[] = [
    [-8, 0, 0],
    [0, 3, -4],
    [7, -2, 3],
  ];
  const shape = () => new BoxGeometry(6, 6, 6);
  const apart = () => group(box([4, 4, 4]), ...places.map((at) => mesh(shape(), at)));

  test('instances stand where they are put, beside a plain mesh', () => {
    const instances = new InstancedMesh(shape(), new MeshBasicMaterial(), 3);
    for (const [k, at] of places.entries()) instances.setMatrixAt(k, new Matrix4().makeTranslation(...at));
    const scene = group(box([4, 4, 4]), instances);
    expectSame(scene, apart());
    expect(draw(scene, camera).parts.map(({ id, instance }) => [Number(id), instance])).toEqual([
      [1, undefined],
      [2, 0],
      [2, 1],
      [2, 2],
    ]);
  });

  test('a batch leaves out deleted and invisible instances', () => {
    const batch = new BatchedMesh(8, 200, 400, new MeshBasicMaterial());
    const [small, large] = [new BoxGeometry(4, 4, 4), shape()].map((geometry) => batch.addGeometry(geometry));
    const [deleted, invisible] = [batch.addInstance(large), batch.addInstance(large)];
    batch.addInstance(small);
    for (const at of places) batch.setMatrixAt(batch.addInstance(large), new Matrix4().makeTranslation(...at));
    batch.deleteInstance(deleted).setVisibleAt(invisible, false);
    expectSame(batch, apart());
  });

  test('a mirrored node is lined like its twin', () => {
    const lopsided = () => new CylinderGeometry(3, 7, 12, 24).rotateZ(0.5);
    const mirrored = mesh(lopsided());
    mirrored.scale.x = -1;
    expectSame(mirrored, mesh(lopsided().scale(-1, 1, 1)));
    expect(mismatchPx(draw(mirrored, camera), draw(mesh(lopsided().scale(-1, 1, 1)), camera))).toBeLessThan(0.2);
  });

  test('lines follow a bent skin beside a rigid cube', () => {
    const geometry = new CylinderGeometry(2, 2, 20, 24, 20);
    const heights = [...geometry.attributes.position.array].filter((_, k) => k % 3 === 1);
    const weights = heights.map((y) => Math.min(1, Math.max(0, 0.5 + y / 12)));
    geometry.setAttribute('skinIndex', new BufferAttribute(new Uint16Array(weights.flatMap(() => [0, 1, 0, 0])), 4));
    geometry.setAttribute(
      'skinWeight',
      new BufferAttribute(new Float32Array(weights.flatMap((w) => [1 - w, w, 0, 0])), 4),
    );
    const bones = [new Bone(), new Bone()];
    const skin = new SkinnedMesh(geometry, new MeshBasicMaterial()).add(...bones);
    skin.bind(new Skeleton(bones));
    bones[1].rotation.z = 0.8;
    const bent = geometry.clone();
    for (const [vertex, weight] of weights.entries()) {
      const rest = new Vector3().fromBufferAttribute(geometry.attributes.position, vertex);
      bent.attributes.position.setXYZ(
        vertex,
        ...rest.lerp(rest.clone().applyEuler(bones[1].rotation), weight).toArray(),
      );
    }
    expectSame(group(skin, box([4, 4, 4], [8, 0, 0])), group(mesh(bent), box([4, 4, 4], [8, 0, 0])));
  });

  test('lines follow a morph, also one that parts two sheets which touch at rest', () => {
    const geometry = new PlaneGeometry(10, 10).toNonIndexed();
    const offsets = [0, 0, 0, 1, 1, 1].flatMap((moves) => [4 * moves, 0, 0]);
    geometry.morphAttributes.position = [new BufferAttribute(new Float32Array(offsets), 3)];
    geometry.morphTargetsRelative = true;
    const morphed = mesh(geometry);
    morphed.morphTargetInfluences = [0.5];
    expect(lengthOf(draw(morphed, orthographic(FRONT)))).toBeCloseTo(40 + 20 * Math.SQRT2, 3);
  });

  test('interleaved, quantized positions', () => {
    const plain = new BoxGeometry(2, 2, 2);
    const values = [...plain.attributes.position.array].flatMap((value, k) =>
      k % 3 === 0 ? [7, 32767 * value] : [32767 * value],
    );
    const position = new InterleavedBufferAttribute(new InterleavedBuffer(new Int16Array(values), 4), 3, 1, true);
    const packed = mesh(new BufferGeometry().setAttribute('position', position).setIndex(plain.index));
    packed.scale.setScalar(5);
    expectSame(packed, box());
  });

  test('a draw range, and a geometry that changes between drawings', () => {
    const cube = box();
    expect(lengthOf(draw(cube, orthographic(FRONT)))).toBeCloseTo(40);
    cube.geometry.scale(2, 1, 1);
    expect(lengthOf(draw(cube, orthographic(FRONT)))).toBeCloseTo(60);
    cube.geometry.setDrawRange(24, 6);
    expectSame(cube, mesh(new PlaneGeometry(20, 10), [0, 0, 5]));
  });

  test('groups: a border between materials, and none where the material is the same', () => {
    const geometry = new PlaneGeometry(30, 10, 3, 1);
    for (const third of [0, 1, 2]) geometry.addGroup(6 * third, 6, third);
    const [a, b] = [new MeshBasicMaterial(), new MeshBasicMaterial()];
    expect(lengthOf(draw(mesh(geometry, undefined, [a, a, b]), orthographic(FRONT)), { kind: 'material' })).toBeCloseTo(
      10,
    );
    b.visible = false;
    expect(lengthOf(draw(mesh(geometry, undefined, [a, a, b]), orthographic(FRONT)), { kind: 'outline' })).toBeCloseTo(
      60,
    );
  });

  test.each<[string, (cover) => void]>([
    ['invisible', (cover) => cover.parent.add(Object.assign(group(cover), { visible: false }))],
    ['on another layer', (cover) => cover.layers.set(3)],
    ['left to three', (cover) => Object.assign(cover.userData, { ink: false })],
    ['a distortion', (cover) => Object.assign(cover.userData, { ink: { distortion: { type: 'haze' } } })],
    ['with shaders of its own', (cover) => Object.assign(cover, { material: new ShaderMaterial() })],
  ])('a part that is %s gives no lines and hides none', (_, change) => {
    const cover = box([20, 20, 20]);
    const scene = group(box(), cover);
    change(cover);
    expectSame(scene, box());
  });

  test('a cut-out with no image to read is solid, unless it is left to the pixels', () => {
    const leaf = mesh(
      new PlaneGeometry(20, 20),
      [0, 0, 8],
      new MeshBasicMaterial({ map: new Texture(), alphaTest: 0.5 }),
    );
    expect(lengthOf(draw(group(box(), leaf), orthographic(FRONT)))).toBeCloseTo(80);
    expect(lengthOf(draw(group(box(), leaf), orthographic(FRONT), { cutouts: 'skip' }))).toBeCloseTo(40);
  });

  test('glass has lines and hides none', () => {
    const cover = mesh(
      new BoxGeometry(20, 16, 13),
      undefined,
      new MeshBasicMaterial({ transparent: true, opacity: 0.3 }),
    );
    const drawing = draw(group(box(), cover), orthographic(ISO));
    expect(lengthOf(drawing, { part: 0 })).toBeCloseTo(73.485, 2);
    expect(lengthOf(draw(cover.clone(), orthographic(ISO)))).toBeCloseTo(4 * 49 * ISO_SCALE, 2);
    expect(strokesOf(drawing, { kind: 'outline' }).map(({ part }) => part)).toEqual([1]);
  });

  test('hatching shows on its cap, is hidden like any line, and has no hidden form', () => {
    const hatch = new LineSegments(
      new BufferGeometry().setFromPoints([new Vector3(-5, 0.1, 5), new Vector3(5, 0.1, 5)]),
    );
    hatch.userData.ink = { guide: 'hatch' };
    const drawing = draw(
      group(box(), hatch, box([2, 2, 2], [0, 0, 9]), new LineSegments(new BoxGeometry())),
      orthographic(FRONT),
      both,
    );
    expect(lengthOf(drawing, { kind: 'hatch' })).toBeCloseTo(8, 2);
    expect(strokesOf(drawing, { hidden: true })).toEqual([]);
    expect(drawing.parts).toHaveLength(3);
  });
});

describe('cameras', () => {
  const ring = () => group(mesh(new TorusGeometry(9, 3, 24, 48)), box([20, 3, 3]));

  test.each([
    [1e-5, 0],
    [1e5, 0],
    [1, 2e6],
  ])('a model scaled by %d and moved by %d gives the same picture', (scale, shift) => {
    const target: Triple = [shift, -shift, shift];
    const scene = ring();
    scene.scale.setScalar(scale);
    scene.position.set(...target);
    expect(
      mismatchPx(draw(scene, orthographic(ISO, 40 * scale, target), both), draw(ring(), orthographic(ISO), both)),
    ).toBeLessThan(0.2);
    expect(
      mismatchPx(draw(scene, perspective(ISO, 50 * scale, target), both), draw(ring(), perspective(ISO), both)),
    ).toBeLessThan(0.2);
  });

  test('zoom and a view offset choose a piece of the picture, and lines stop at its edge', () => {
    const view = orthographic(FRONT);
    view.zoom = 2;
    view.setViewOffset(2, 2, 1, 0, 1, 1);
    const [{ points }, ...others] = draw(box(), view).strokes;
    expect(others).toEqual([]);
    expect([...points].map((value) => Math.round(value) + 0).sort((a, b) => a - b)).toEqual([
      0, 600, 600, 600, 600, 1200,
    ]);
  });
});

describe('clipping', () => {
  const plane = new Plane(new Vector3(-1, 0, 0), 2);

  test("a plane cuts lines, and the cut has a rim: the renderer's or the material's", () => {
    expect(lengthOf(draw(box(), orthographic(FRONT), { clippingPlanes: [plane] }), { kind: 'outline' })).toBeCloseTo(
      34,
      3,
    );
    const cube = mesh(new BoxGeometry(10, 10, 10), undefined, new MeshBasicMaterial({ clippingPlanes: [plane] }));
    expect(lengthOf(draw(cube, orthographic(FRONT)))).toBeCloseTo(34, 3);
  });

  test('clipIntersection takes only a corner', () => {
    const clippingPlanes = [plane, new Plane(new Vector3(0, -1, 0), 1)];
    const sheet = mesh(
      new PlaneGeometry(10, 10),
      undefined,
      new MeshBasicMaterial({ clippingPlanes, clipIntersection: true }),
    );
    const drawing = draw(sheet, orthographic(FRONT));
    expect(drawing.strokes.map(({ points }) => points.length / 2)).toEqual([6]);
    expect(lengthOf(drawing)).toBeCloseTo(40, 3);
  });

  test('the near plane opens a cube, and its inside shows', () => {
    const view = perspective(FRONT, 25);
    view.near = 25;
    view.updateProjectionMatrix();
    const span = 50 * Math.tan(Math.PI / 8);
    expect(lengthOf(draw(box(), view), {}, span)).toBeCloseTo(40 + (40 * 5) / 6 + (20 * Math.SQRT2) / 6, 2);
  });

  test('from inside a room, lines that pass the camera run to the edge of the picture', () => {
    const drawing = draw(box([10, 10, 60]), perspective(FRONT, 10));
    const farWall = 10 / (80 * Math.tan(Math.PI / 8));
    expect(lengthOf(drawing, {}, 1)).toBeCloseTo(4 * farWall + 2 * Math.SQRT2 * (1 - farWall), 3);
  });

  test('the far plane cuts too', () => {
    const view = orthographic([1, 0, 1]);
    view.far = 120 - 5 / Math.SQRT2;
    expect(lengthOf(draw(box(), view))).toBeCloseTo(30 + 10 * Math.SQRT2, 3);
  });
});

test("a part's own crease angle wins, also where parts share their geometry", () => {
  const prism = new CylinderGeometry(4, 4, 10, 8).deleteAttribute('normal');
  const parts = [-12, 0, 12].map((x) => mesh(prism, [x, 0, 0]));
  parts[1].userData.ink = { parameters: { creaseAngle: 60 } };
  const drawing = draw(group(...parts), orthographic(FRONT));
  const inside = (part: number) => lengthOf(drawing, { part }) - lengthOf(drawing, { part, kind: 'outline' });
  expect([0, 1, 2].map(inside)).toEqual([30, 0, 30].map((length) => expect.closeTo(length, 3)));
});
