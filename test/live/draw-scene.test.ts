import {
  Bone,
  BufferAttribute,
  BufferGeometry,
  CylinderGeometry,
  DataTexture,
  DirectionalLight,
  EqualStencilFunc,
  Fog,
  InstancedMesh,
  Line,
  LineBasicMaterial,
  Matrix4,
  Mesh,
  Plane,
  Points,
  ShaderMaterial,
  Skeleton,
  SkinnedMesh,
  Sprite,
  Vector3,
  WebGLRenderTarget,
} from 'three';
import { expect, test } from 'vitest';
import { leftOutOf } from '../../src/documents/figure/live/left-out.js';
import { drawScene } from '../../src/figure.js';
import { cameraFrom, meshOf, sceneOf } from '../support/pixels.js';
import { beyond, boxOf } from './support.js';

const FRONT = cameraFrom([0, 0, 1]);
const named = (name: string, object) => Object.assign(object, { name });

async function drawn(scene, options = {}, camera = FRONT) {
  const warnings: string[] = [];
  const onWarning = (message) => warnings.push(message);
  const bytes = await drawScene(scene, camera, { format: 'svg', onWarning, ...options });
  return { text: new TextDecoder().decode(bytes), warnings };
}

/** The least and greatest x and y of a DXF file's polylines and lines. */
function extentOf(dxf: string) {
  const lines = dxf
    .slice(dxf.indexOf('ENTITIES'), dxf.indexOf('OBJECTS'))
    .split(/\r?\n/)
    .map((line) => line.trim());
  return ['1', '2'].flatMap((axis) => {
    const values = lines
      .filter((_, at) => at % 2 === 0 && [`${axis}0`, `${axis}1`].includes(lines[at - 1]))
      .map(Number);
    return [Math.min(...values), Math.max(...values)].map((value) => +value.toFixed(3) + 0);
  });
}

test('a DXF file is true to size, with instances and skins where they stand at the call', async () => {
  const { geometry, material } = boxOf(1);
  const instances = new InstancedMesh(geometry, material, 2);
  instances.setMatrixAt(1, new Matrix4().makeTranslation(-1.25, 0, 0));
  const skin = new SkinnedMesh(geometry.clone(), material);
  const { count } = geometry.attributes.position;
  skin.geometry.setAttribute('skinIndex', new BufferAttribute(new Uint16Array(4 * count), 4));
  skin.geometry.setAttribute(
    'skinWeight',
    new BufferAttribute(
      new Float32Array(4 * count).map((_, at) => +(at % 4 === 0)),
      4,
    ),
  );
  const bone = new Bone();
  skin.add(bone).bind(new Skeleton([bone]));
  bone.position.set(1.25, 1, 0);
  const scene = sceneOf(instances, skin);
  const drawing = drawn(scene, { format: 'dxf', unit: 'mm' });
  bone.position.y = -1;
  instances.position.x = 9;
  scene.updateMatrixWorld();
  expect(extentOf((await drawing).text)).toEqual([-1.75, 1.75, -0.5, 1.5]);
});

test('a slanted section of a rod is an ellipse, hatched, under the name of its part', async () => {
  const rod = named('Rod', meshOf(new CylinderGeometry(0.5, 0.5, 3.6, 64)));
  const section = new Plane(new Vector3(0, -1, -1), 0);
  const camera = cameraFrom([0, 1, 1]);
  const { text, warnings } = await drawn(sceneOf(rod), { section }, camera);
  expect(text).toMatch(/data-part="Rod" class="hatch"/);
  expect(warnings).toEqual([]);
  const [left, right, , top] = extentOf((await drawn(sceneOf(rod), { section, format: 'dxf' }, camera)).text);
  expect([left, right].map(Math.abs).every((reach) => reach > 0.49)).toBe(true);
  expect(top).toBeGreaterThan(0.69);
  expect(top).toBeLessThan(0.72);
});

test('parts keep their own lines, and the lines of three their colours', async () => {
  const [red, bare, whole] = ['Red', 'Bare', 'Whole'].map((name, at) => named(name, boxOf(0.8, [at - 1, 0, 0])));
  red.userData.ink = { lineColor: 'red', hatch: false };
  bare.userData.ink = { lines: false };
  whole.userData.ink = { section: false };
  const points = [new Vector3(-1, 1, -1), new Vector3(1, 1, -1)];
  const line = new Line(new BufferGeometry().setFromPoints(points), new LineBasicMaterial({ color: '#0000ff' }));
  const { text } = await drawn(sceneOf(red, bare, whole, line), { section: [beyond('z')] });
  expect(text).toMatch(/data-part="Red"[^>]*stroke="#ff0000"/);
  expect(text).toMatch(/class="wire"[^>]*stroke="#0000ff"/);
  expect(text).toContain('data-part="Whole"');
  expect(text).not.toMatch(/data-part="Bare"|class="hatch"/);
});

test('it names all that it leaves out', async () => {
  const grass = named('Grass', boxOf(1));
  grass.material.onBeforeCompile = () => {};
  const { geometry } = grass;
  const gizmo = named('Gizmo', boxOf(1));
  gizmo.userData.ink = false;
  const water = named('Water', new Mesh(geometry, new ShaderMaterial()));
  const scene = sceneOf(grass, named('Label', new Sprite()), named('Stars', new Points(geometry)), water, gizmo);
  scene.add(Object.assign(new Sprite(), { visible: false }));
  scene.fog = new Fog('white');
  const { text, warnings } = await drawn(scene);
  expect(text).toContain('data-part="Grass"');
  expect(warnings).toEqual([
    expect.stringMatching(/onBeforeCompile.* at rest.*: Grass\.$/),
    'Sprites are left out: Label.',
    'Points are left out: Stars.',
    'Meshes with a ShaderMaterial are left out: Water.',
    'Objects whose userData.ink is false are left out: Gizmo.',
    'Fog is left out.',
  ]);
});

test.each([
  [-4, false, ['Decals are left out: Logo.']],
  // As the stage offsets the topmost of coincident surfaces.
  [-0.8, true, []],
])(
  'a blended image with an offset of %d has lines: %s, as on the canvas',
  async (polygonOffsetFactor, isLined, said) => {
    const map = new DataTexture(Uint8Array.of(0, 0, 0, 255), 1, 1);
    const material = { map, transparent: true, polygonOffset: true, polygonOffsetFactor };
    const logo = named('Logo', meshOf(boxOf(0.5).geometry, material).translateZ(0.3));
    const { text, warnings } = await drawn(sceneOf(boxOf(1), logo));
    expect([text.includes('data-part="Logo"'), warnings]).toEqual([isLined, said]);
  },
);

test('it names a texture that exists only in the context of the host', () => {
  const screen = named('Screen', meshOf(boxOf(1).geometry, { map: new WebGLRenderTarget().texture }));
  expect(leftOutOf(sceneOf(screen), FRONT).warnings(true)).toEqual([
    expect.stringMatching(/render targets.*in Screen\.$/),
  ]);
});

test("it takes a game's subclasses, and userData that leads round in a circle", async () => {
  class Rain extends Points {
    constructor({ drops }) {
      super(new BufferGeometry().setFromPoints(drops));
    }
  }
  const [sun, rain, camera] = [new DirectionalLight(), new Rain({ drops: [new Vector3()] }), FRONT.clone()];
  for (const { userData } of [sun, sun.target, rain, camera]) userData.entity = { userData };
  const { text, warnings } = await drawn(sceneOf(boxOf(1), sun, rain), {}, camera);
  expect([text.includes('<path'), warnings]).toEqual([true, ['Points are left out: an unnamed Points.']]);
});

test('it leaves out what a stencil masks, and says so', async () => {
  const [beyondPortal, gizmo] = [named('Beyond', boxOf(3)), named('Gizmo', boxOf(1))];
  Object.assign(beyondPortal.material, { stencilWrite: true, stencilFunc: EqualStencilFunc });
  gizmo.material.depthTest = false;
  const { text, warnings } = await drawn(sceneOf(beyondPortal, gizmo));
  expect(warnings).toEqual([
    expect.stringMatching(/stencil.*: Beyond\.$/),
    expect.stringMatching(/depthTest.*: Gizmo\.$/),
  ]);
  expect(text).toBe((await drawn(sceneOf(gizmo))).text);
});

test('a PDF takes the size of its page', async () => {
  const { text } = await drawn(sceneOf(boxOf(1)), { format: 'pdf', page: 'A4', style: 'technical' });
  expect(
    text
      .match(/MediaBox \[0 0 ([\d.]+) ([\d.]+)/)
      .slice(1)
      .map(Math.round)
      .sort(),
  ).toEqual([595, 842]);
});

test.each([
  [{ format: 'png' }, /writes svg, pdf or dxf/],
  [{ style: 'lien' }, /no style "lien"/],
  [{ parameters: { linewidth: 2 } }, /no parameter "linewidth"/],
  [{ style: 'crayon' }, /need a browser/],
  [{ section: [beyond('z', -5)] }, /Nothing can be seen/],
])('%j is refused', async (options, message) => {
  await expect(drawn(sceneOf(boxOf(1)), options)).rejects.toThrow(message);
});
