import {
  CylinderGeometry,
  DirectionalLight,
  Group,
  PerspectiveCamera,
  PlaneGeometry,
  SphereGeometry,
  Sprite,
  WebGLRenderer,
} from 'three';
import { afterAll, expect, it } from 'vitest';
import { InkRenderer } from '../../src/index.js';
import { parseScene } from '../../src/parse/index.js';
import { stage } from '../../src/stage/index.js';
import { cameraFrom, meshOf, readPicture, sceneOf } from '../support/pixels.js';
import { beyond, boxOf, watchAllocations } from './support.js';

const renderer = new WebGLRenderer({ preserveDrawingBuffer: true });
renderer.setSize(64, 64, false);
const watch = watchAllocations(renderer);
const ink = new InkRenderer(renderer);
afterAll(() => ink.dispose());

const SLANT = cameraFrom([1, 1, 1.5]);

/** What is made on the GPU during some work. */
function madeBy(work: () => void) {
  const before = watch.made.length;
  work();
  return watch.made.slice(before);
}

function busyScene() {
  const glass = meshOf(new SphereGeometry(0.5, 12, 8), { transparent: true, opacity: 0.4 }, [1, 0, 1]);
  const windy = boxOf(0.5, [-1, 0, 1]);
  windy.material.onBeforeCompile = () => {};
  return sceneOf(boxOf(1), glass, windy, new Sprite(), new DirectionalLight());
}

it('after compileAsync a first frame compiles nothing, and shows what a cold one does', async () => {
  const scene = busyScene();
  const hidden = meshOf(new SphereGeometry(0.5, 12, 8), { flatShading: true }, [50, 0, 0]);
  scene.add(hidden);
  ink.style = 'line';
  ink.render(scene, SLANT);
  const shown = readPicture(renderer);

  ink.style = 'crayon';
  const compiling = ink.compileAsync(scene, SLANT);
  ink.style = 'line';
  let turns = 0;
  const timer = setInterval(() => {
    if (turns++ === 3) ink.render(scene, SLANT);
  });
  await compiling;
  clearInterval(timer);
  expect(turns).toBeGreaterThan(3);
  expect([ink.style, renderer.getRenderTarget()]).toEqual(['line', null]);
  expect(readPicture(renderer).shareDiffering(shown, 0)).toBe(0);

  ink.style = 'crayon';
  expect(madeBy(() => ink.render(scene, SLANT))).toEqual([]);
  const warm = readPicture(renderer);
  const cold = new InkRenderer(renderer, { style: 'crayon' });
  cold.render(scene, SLANT);
  expect(readPicture(renderer).shareDiffering(warm, 0)).toBe(0);
  cold.dispose();

  hidden.position.x = 0;
  expect(madeBy(() => ink.render(scene, SLANT))).not.toContain('Program');
});

it('compileAsync rejects a shader that does not compile, and stops when the renderer is disposed of', async () => {
  const fragment = { file: 'broken.frag', code: 'void main() { nonsense; }' };
  const style = { name: 'broken', parameters: {}, background: [1, 1, 1, 1], techniques: [{ passes: [{ fragment }] }] };
  const scene = sceneOf(boxOf(1));
  renderer.render(scene, SLANT);
  const other = new InkRenderer(renderer, { style });
  await expect(other.compileAsync(scene, SLANT)).rejects.toThrow(/broken.frag:1/);
  other.dispose();

  const alive = watch.alive.size;
  const compiling = other.compileAsync(scene, SLANT);
  other.dispose();
  await compiling;
  expect(watch.alive.size).toBe(alive);
});

it('a steady frame makes nothing on the GPU, with a second viewport, a highlight and a section', () => {
  const scene = busyScene();
  scene.children[0].userData.ink = { highlight: true };
  Object.assign(ink, { style: 'crayon', section: [beyond('z', 0.2)] });
  const above = cameraFrom([0, 1, 0.01]);
  const frame = () => {
    renderer.setViewport(0, 0, 24, 16);
    ink.render(scene, above);
    renderer.setViewport(0, 0, 64, 64);
    ink.render(scene, SLANT);
  };
  frame();
  expect(madeBy(() => Array.from({ length: 20 }, frame))).toEqual([]);
  ink.section = [];
});

it('frees the targets of a viewport that is drawn no more', () => {
  const scene = sceneOf(boxOf(1));
  const aliveAfter = (frames: number, side = 64) => {
    renderer.setViewport(0, 0, side, side);
    for (let frame = 0; frame < frames; frame++) ink.render(scene, SLANT);
    return renderer.info.memory.textures;
  };
  ink.style = 'line';
  const steady = aliveAfter(20);
  expect(aliveAfter(1, 40)).toBeGreaterThan(steady);
  expect(aliveAfter(20)).toBeLessThanOrEqual(steady);
});

it('keeps the shader of a mesh for as long as it is out of view', () => {
  const windy = boxOf(0.5);
  windy.material.onBeforeCompile = (shader) => Object.assign(shader, { vertexShader: `//\n${shader.vertexShader}` });
  const scene = sceneOf(windy, boxOf(1));
  const lone = new InkRenderer(renderer, { style: 'line' });
  renderer.setViewport(0, 0, 4, 4);
  lone.render(scene, SLANT);
  windy.position.x = 50;
  for (let frame = 0; frame < 241; frame++) lone.render(scene, SLANT);
  windy.position.x = 0;
  expect(madeBy(() => lone.render(scene, SLANT))).toEqual([]);
  renderer.setViewport(0, 0, 64, 64);
  lone.dispose();
});

it('disposing of a geometry frees its crayon texture at once', () => {
  const [kept, passing] = [boxOf(1), boxOf(0.5, [1, 0, 0])];
  const scene = sceneOf(kept);
  ink.style = 'crayon';
  ink.render(scene, SLANT);
  const { textures } = renderer.info.memory;
  ink.render(scene.add(passing), SLANT);
  expect(renderer.info.memory.textures).toBe(textures + 1);
  passing.geometry.dispose();
  expect(renderer.info.memory.textures).toBe(textures);
});

it('looks at no material of a mesh behind the camera, and keeps the numbers of parts', () => {
  const camera = new PerspectiveCamera(45, 1, 0.1, 50).translateZ(5);
  const [wanderer, block] = [boxOf(0.5, [1.5, 0, 0]), boxOf(1)];
  const scene = sceneOf(wanderer, block);
  let reads = 0;
  for (let count = 0; count < 2000; count++) {
    const mesh = wanderer.clone().translateZ(20);
    scene.add(Object.defineProperty(mesh, 'material', { get: () => ++reads && wanderer.material }));
  }
  const ink = new InkRenderer(renderer);
  ink.render(scene, camera);
  expect([reads, ink.stats.meshDraws]).toEqual([0, 2]);

  ink.inspect = 'part';
  const partOfBlock = () => {
    ink.render(scene, camera);
    return readPicture(renderer).at(32, 32);
  };
  const inView = partOfBlock();
  wanderer.position.z = 30;
  expect(partOfBlock()).toEqual(inView);
  wanderer.visible = false;
  expect(partOfBlock()).not.toEqual(inView);
  ink.dispose();
});

it('a mesh out of view still casts its shadow', () => {
  const camera = cameraFrom([0, 1, 0.01]);
  const sun = new DirectionalLight('white', 3);
  sun.position.set(1, 1, 0);
  const caster = boxOf(1, [5, 5, 0]);
  const scene = sceneOf(meshOf(new PlaneGeometry(8, 8).rotateX(-Math.PI / 2)), caster, sun);
  ink.style = 'toon';
  ink.render(scene, camera);
  const picture = readPicture(renderer);
  expect(picture.ink(32, 32)).toBeGreaterThan(picture.ink(32, 5) + 0.1);
});

it('ticks of explode, step and section leak nothing, and poses make no geometry', async () => {
  const pin = meshOf(new CylinderGeometry(0.3, 0.3, 1, 12), {}, [0, 1.25, 0]);
  const root = new Group().add(boxOf([2, 1, 2]), boxOf([2, 0.25, 2], [0, 0.625, 0]), pin);
  const scene = await parseScene({ version: 1, models: [{ source: 'made.glb' }], section: 'z' });
  const staged = stage(scene, [{ name: 'made', root, clips: [], up: 'y', warnings: [] }], { posable: true });
  const tick = (pose: (t: number) => void) => {
    for (let t = 0; t <= 1; t += 0.125) {
      pose(t);
      ink.render(staged.scene, staged.camera);
    }
  };
  const geometryIds = () => {
    const ids = new Set();
    staged.scene.traverse((object) => object.userData.ink?.guide !== 'trail' && ids.add(object.geometry?.id));
    return ids;
  };
  ink.style = 'technical';
  const before = renderer.info.memory.geometries;
  tick(staged.setExplode);
  const [ids, { plan }] = [geometryIds(), staged];
  expect(madeBy(() => tick(staged.setExplode))).toEqual([]);
  expect(geometryIds()).toEqual(ids);
  tick((t) => staged.setStep(plan.steps.length, t));
  expect(madeBy(() => tick((t) => staged.setStep(plan.steps.length, t)))).toEqual([]);
  expect(staged.plan).toBe(plan);

  const held = renderer.info.memory.geometries;
  const plane = beyond('x');
  ink.section = [plane];
  tick((t) => Object.assign(plane, { constant: t / 4 }));
  expect(renderer.info.memory.geometries).toBe(held + 3);
  expect(madeBy(() => tick((t) => Object.assign(plane, { constant: -t / 4 })))).toEqual([]);
  tick((t) => Object.assign(plane, { constant: 2 * t }));
  expect(renderer.info.memory.geometries).toBe(held);
  ink.section = [];
  staged.dispose();
  expect(renderer.info.memory.geometries).toBeLessThanOrEqual(before);
});
