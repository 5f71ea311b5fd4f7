import {
  BackSide,
  Bone,
  BoxGeometry,
  CircleGeometry,
  DataTexture,
  DirectionalLight,
  DoubleSide,
  Float32BufferAttribute,
  Group,
  MeshStandardMaterial,
  OrthographicCamera,
  PlaneGeometry,
  PointLight,
  Skeleton,
  SkinnedMesh,
  SphereGeometry,
  SpotLight,
  Uint16BufferAttribute,
  Vector3,
  WebGLRenderer,
} from 'three';
import { describe, expect, test } from 'vitest';
import { InkRenderer } from '../../src/index.js';
import { cameraFrom, draw, meshOf, readPicture, sceneOf, sharedInk } from '../support/pixels.js';
import { ball, drawInTiles, perspectiveFrom, placed, scatteredLights } from './support.js';

const SHADOW = { inspect: 'shadow', background: 'white' };
const front = cameraFrom([0, 0, 1]);
const wall = (side = 8) => meshOf(new PlaneGeometry(side, side));
const disc = (material = {}) => meshOf(new CircleGeometry(0.5, 96), material, [-1, 0, 1]);
const sun = (position = [-2, 0, 1], intensity = 1) => placed(new DirectionalLight('white', intensity), position);
/** At 50 px to the unit. */
const DISC_AREA_PX = Math.PI * 25 ** 2;

function expectDisc(picture, x: number, growth = 1) {
  expect(picture.inkIn() / (DISC_AREA_PX * growth ** 2)).toBeCloseTo(1, 1);
  const [inner, outer] = [25 * growth - 3, 25 * growth + 3];
  const rim = [-outer, -inner, inner, outer].map((offset) => Math.round(picture.ink(x + offset, 100)));
  expect(rim).toEqual([0, 1, 1, 0]);
}

describe("a disc's shadow has the right place and size", () => {
  test('under the strongest directional light', () => {
    expectDisc(draw(sceneOf(wall(), disc(), sun([0, 2, 1], 0.5), sun()), front, SHADOW), 150);
  });

  test.each([
    ['spot', new SpotLight('white', 1, 0, 0.6)],
    ['lone point', new PointLight()],
  ])('under a %s light', (_, light) => {
    expectDisc(draw(sceneOf(wall(), disc(), placed(light, [-4, 0, 3])), front, SHADOW), 125, 1.5);
  });

  test('with a logarithmic depth buffer', () => {
    const ink = new InkRenderer(new WebGLRenderer({ logarithmicDepthBuffer: true }), SHADOW);
    ink.renderer.setSize(200, 200, false);
    ink.render(sceneOf(wall(), disc(), placed(new SpotLight('white', 1, 0, 0.6), [-4, 0, 3])), front);
    expectDisc(readPicture(ink.renderer), 125, 1.5);
  });

  test('on a floor a thousand times as wide, even when that is a slab', () => {
    const slab = meshOf(new BoxGeometry(1000, 1000, 2), {}, [0, 0, -1]);
    for (const floor of [wall(1000), slab]) expectDisc(draw(sceneOf(floor, disc(), sun()), front, SHADOW), 150);
  });

  test.each([1e-5, 1e5])('at a scale of %d, far from the origin', (scale) => {
    const place = [3e7 * scale, 0, 0];
    const group = placed(new Group().add(wall(), disc()), place);
    group.scale.setScalar(scale);
    expectDisc(draw(sceneOf(group, sun()), cameraFrom([0, 0, 1], 4 * scale, place), SHADOW), 150);
  });

  test('when a bone has carried it there', () => {
    const geometry = new CircleGeometry(0.5, 96).translate(9, 9, 9);
    const { count } = geometry.attributes.position;
    geometry.setAttribute('skinIndex', new Uint16BufferAttribute(new Uint16Array(4 * count), 4));
    geometry.setAttribute('skinWeight', new Float32BufferAttribute(Array(count).fill([1, 0, 0, 0]).flat(), 4));
    const bone = new Bone();
    const skin = new SkinnedMesh(geometry, new MeshStandardMaterial()).add(bone);
    skin.bind(new Skeleton([bone]));
    bone.position.set(-10, -9, -8);
    expectDisc(draw(sceneOf(wall(), skin, sun()), front, SHADOW), 150);
  });
});

test('a cut-out casts the shadow of what is left of it, and glass casts none', () => {
  const map = new DataTexture(new Uint8Array([255, 255, 255, 255, 255, 255, 255, 0]), 2, 1);
  map.needsUpdate = true;
  const half = draw(sceneOf(wall(), disc({ map, alphaTest: 0.5 }), sun()), front, SHADOW);
  expect([half.ink(135, 100), half.ink(165, 100)]).toEqual([1, 0]);
  expect(draw(sceneOf(wall(), disc({ transparent: true, opacity: 0.4 }), sun()), front, SHADOW).inkIn()).toBe(0);
});

test('where a scene marks its casters, only those cast', () => {
  const other = Object.assign(placed(disc(), [-1, 1.2, 1]), { castShadow: true });
  const picture = draw(sceneOf(wall(), disc(), other, sun()), front, SHADOW);
  expect([picture.ink(150, 100), picture.ink(150, 40)]).toEqual([0, 1]);
});

test('a lamp among its casters, as in a room, casts in every direction when it is marked to', () => {
  const marked = (object) => Object.assign(object, { castShadow: true });
  const axes = [0, 1, 2].flatMap((axis) => [1, -1].map((sign) => new Vector3().setComponent(axis, sign)));
  const discs = axes.map((toward) => {
    const own = marked(placed(disc(), toward.clone().multiplyScalar(3).toArray()));
    own.lookAt(0, 0, 0);
    return own;
  });
  const lamp = marked(new PointLight());
  const scene = sceneOf(meshOf(new BoxGeometry(12, 12, 12), { side: BackSide }), lamp, ...discs);
  const wallAt = (toward) => {
    // It stands between the disc and the wall.
    const camera = placed(new OrthographicCamera(-2, 2, 2, -2, 0, 4), toward.clone().multiplyScalar(4).toArray());
    camera.lookAt(toward.clone().multiplyScalar(6));
    return draw(scene, camera, SHADOW);
  };
  for (const toward of axes) expectDisc(wallAt(toward), 100, 2);
  // From a corner three shadows show at once, which no one map could hold.
  const corner = perspectiveFrom([-5, -5, -5]);
  Object.assign(corner, { fov: 90 }).updateProjectionMatrix();
  const picture = draw(scene, corner, SHADOW);
  const inks = [0, 2, 4].map((at) => picture.ink(...picture.place(corner, ...axes[at].clone().multiplyScalar(6))));
  expect(inks).toEqual([1, 1, 1]);
  lamp.castShadow = false;
  expect(draw(scene, corner, SHADOW).inkIn()).toBe(0);
});

test("the camera's key light casts down and to the right; many point lights cast nothing", () => {
  const scene = sceneOf(wall(), placed(disc(), [0, 0, 1]));
  expect(draw(scene, front, SHADOW).ink(141, 164)).toBe(1);
  expect(draw(scene.add(...scatteredLights(8, 6)), front, SHADOW).inkIn()).toBe(0);
});

test.each(['interactive', 'final'])('a convex solid never shades itself: %s', (quality) => {
  const solids = [new SphereGeometry(1.5, 96, 48), new SphereGeometry(1.5, 24, 12), new BoxGeometry(2, 2, 2)];
  for (const geometry of solids) {
    for (const light of [sun([1, 0.3, 0.2]), sun([-1, 3, 2]), placed(new SpotLight(), [4, 1, 3])]) {
      const scene = sceneOf(meshOf(geometry, { side: DoubleSide }), light);
      expect(draw(scene, perspectiveFrom([2, 2, 4]), { ...SHADOW, quality }).inkIn()).toBeLessThan(2);
    }
  }
});

test('toon and its shadow are the same in tiles', () => {
  const scene = sceneOf(wall(), placed(ball(), [-0.5, 0.5, 0]), placed(disc(), [-1, 1, 2]));
  const camera = perspectiveFrom([1, 1, 6]);
  const whole = draw(scene, camera, { style: 'toon' });
  expect(drawInTiles(scene, camera, 200, 100).shareDiffering(whole, 4)).toBeLessThan(0.001);
});

test('only a style that reads the shadow pays for it', () => {
  const scene = sceneOf(wall(), disc(), sun());
  const hasMap = (style) => draw(scene, front, { style }) && sharedInk().stats.passes.includes('shadow map');
  expect(['toon', 'lit', 'technical'].map(hasMap)).toEqual([true, false, false]);
});

test.each([2, 3])('toon has %d flat bands with smooth borders, at one sample a pixel', (bands) => {
  const parameters = { bands, lineWidth: 0 };
  const { data } = draw(sceneOf(ball({ color: '#c84' })), front, {
    style: 'toon',
    parameters,
    background: 'transparent',
  });
  const counts = new Map();
  for (let at = 0; at < data.length; at += 4) {
    if (data[at + 3] > 0) counts.set(data[at + 1], (counts.get(data[at + 1]) ?? 0) + 1);
  }
  const areas = [...counts.values()];
  const blended = areas.filter((area) => area < 1000).reduce((sum, area) => sum + area, 0);
  expect(areas.filter((area) => area >= 1000)).toHaveLength(bands);
  // Each border is about 200 px long.
  expect(blended / (bands - 1)).toBeGreaterThan(120);
  expect(blended / (bands - 1)).toBeLessThan(350);
});

test.each(['interactive', 'final'])("toon's lines are a darker shade of the colour beside them: %s", (quality) => {
  const map = new DataTexture(new Uint8Array([255, 0, 0, 255, 0, 0, 255, 255]), 2, 1);
  map.needsUpdate = true;
  const scene = sceneOf(
    meshOf(new PlaneGeometry(2, 1), { map }),
    meshOf(new PlaneGeometry(2, 1), { color: 'lime' }, [0, -1.5, 0]),
  );
  const picture = draw(scene, front, { style: 'toon', quality, parameters: { lineWidth: 3, lineShade: 0.2 } });
  expect([picture.at(70, 73), picture.at(130, 73), picture.at(100, 148)]).toEqual([
    [51, 0, 0, 255],
    [0, 0, 51, 255],
    [0, 51, 0, 255],
  ]);
});
