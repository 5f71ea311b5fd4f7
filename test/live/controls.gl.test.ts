import {
  BackSide,
  Color,
  CylinderGeometry,
  DirectionalLight,
  Group,
  InstancedMesh,
  LOD,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  PerspectiveCamera,
  PlaneGeometry,
  SphereGeometry,
} from 'three';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { parseScene } from '../../src/parse/index.js';
import { sectionPlanes, stage } from '../../src/stage/index.js';
import { card, image } from '../support/beside-three.js';
import { cameraFrom, draw, meshOf, sceneOf } from '../support/pixels.js';
import { beyond, boxOf } from './support.js';

const size = [120, 120];
const FRONT = cameraFrom([0, 0, 1]);
const SLANT = cameraFrom([1, 1, 1.5]);
const parameters = { lineWidth: 1.5, hatchWidth: 0 };

/** A block with a pin through it, beside another. */
async function staged(settings = {}, parts = {}) {
  const objects = [
    Object.assign(boxOf(2, [0, 0, 0], '#48c'), { name: 'Block' }),
    Object.assign(meshOf(new CylinderGeometry(0.4, 0.4, 3, 16), { color: '#c44' }), { name: 'Pin' }),
    Object.assign(boxOf([1, 2, 2], [1.5, 0, 0], '#4a6'), { name: 'Plate' }),
  ];
  const scene = await parseScene({ version: 1, models: [{ source: 'made.glb', parts }], size: '300x300', ...settings });
  return stage(scene, [{ name: 'made', root: new Group().add(...objects), clips: [], up: 'y', warnings: [] }]);
}

describe('userData.ink', () => {
  it.each(['interactive', 'final'])('highlights and ghosts as a scene file does, at %s quality', async (quality) => {
    const rules = { Pin: { highlight: true }, Block: { ghost: true }, Plate: { lines: false } };
    const [live, file] = [await staged(), await staged({}, rules)];
    const plain = draw(live.scene, live.camera, { size, quality });
    for (const { name, mesh } of live.parts) mesh.userData.ink = rules[name];
    const materials = live.parts.map(({ mesh }) => mesh.material);
    const picture = draw(live.scene, live.camera, { size, quality });
    expect(picture.shareDiffering(draw(file.scene, file.camera, { size, quality }))).toBe(0);
    expect(picture.shareDiffering(plain)).toBeGreaterThan(0.2);

    expect(live.parts.every(({ mesh }, at) => mesh.material === materials[at])).toBe(true);
    for (const { mesh } of live.parts) mesh.userData.ink = undefined;
    expect(draw(live.scene, live.camera, { size, quality }).shareDiffering(plain, 0)).toBe(0);
  });

  it('gives a colour to a group alone, also where it shares its material', () => {
    const [left, right] = [boxOf(1, [-1, 0, 0], '#4a6'), boxOf(1, [1, 0, 0])];
    right.material = left.material;
    const group = new Group().add(left);
    const scene = sceneOf(group, right);
    const plain = draw(scene, FRONT, { size });
    group.userData.ink = { highlight: '#0000ff' };
    const picture = draw(scene, FRONT, { size });
    const [red, green, blue] = picture.at(30, 60);
    expect(blue).toBeGreaterThan(1.5 * Math.max(red, green));
    expect(picture.at(90, 60)).toEqual(plain.at(90, 60));
    expect(Object.keys(left.userData)).toEqual([]);
  });

  it('warns once of a mistyped key', () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    const parts = [boxOf(1), boxOf(1)].map((part) => Object.assign(part, { userData: { ink: { higlight: true } } }));
    draw(sceneOf(...parts), FRONT, { size });
    expect(warn.mock.calls).toEqual([[expect.stringMatching(/"higlight".*highlight/)]]);
  });

  it("warns once of a mistyped parameter, and not of another style's", () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    const parts = [1, 2].map((lineWidht) => {
      const ink = { parameters: { lineWidht, grain: 0.5 } };
      return Object.assign(boxOf(1), { name: 'Lid', userData: { ink } });
    });
    draw(sceneOf(...parts), FRONT, { size });
    expect(warn.mock.calls).toEqual([[expect.stringMatching(/"lineWidht".*"Lid".*lineWidth/)]]);
  });

  it('leaves a blob shadow and a sky dome as they are', () => {
    const map = image((u, v) => [0, 0, 0, Math.max(0, 1 - 2.2 * Math.hypot(u - 0.5, v - 0.5))], 64);
    const blob = card(new MeshBasicMaterial({ map, transparent: true, opacity: 0.6 }), [-1, 0, 0]);
    const dome = new Mesh(new SphereGeometry(15), new MeshBasicMaterial({ color: 'skyblue', side: BackSide }));
    const part = boxOf(0.5, [1.5, 0, 0]);
    const [scene, camera] = [sceneOf(blob, dome, part), new PerspectiveCamera().translateZ(5)];
    const plain = draw(scene, camera, { size });
    part.userData.ink = { highlight: true };
    const picture = draw(scene, camera, { size });
    for (const x of [2, 15, 34]) expect(picture.at(x, 60)).toEqual(plain.at(x, 60));
    expect(picture.at(100, 60)).not.toEqual(plain.at(100, 60));
  });

  it.each(['interactive', 'final'])('lines: false draws none, and still hides others, at %s quality', (quality) => {
    const [far, near] = [boxOf(1, [0, 0, -1]), boxOf(1, [0.5, 0.5, 1])];
    near.userData.ink = { lines: false };
    const picture = draw(sceneOf(far, near), FRONT, { size, quality, style: 'line', parameters });
    const inkAt = (x, y) => picture.inkNear(picture.place(FRONT, x, y, 0));
    expect(inkAt(-0.5, 0)).toBeGreaterThan(0.6);
    expect([inkAt(1, 0.5), inkAt(0.5, 1), inkAt(0.5, 0.25), inkAt(0.25, 0)]).toEqual([0, 0, 0, 0]);
  });
});

describe('ink.section', () => {
  it('cuts the level of detail that shows, in the frame in which it changes', () => {
    const lod = new LOD().addLevel(boxOf(2), 0).addLevel(boxOf(1), 1);
    const options = { size, section: [beyond('z', 0.1)] };
    const alone = draw(sceneOf(boxOf(1)), SLANT, options);
    expect(draw(sceneOf(lod), SLANT, options).shareDiffering(alone)).toBe(0);
  });

  it.each([
    ['interactive', 0.01],
    ['final', 0.004],
  ])("looks as a scene file's section, at %s quality", async (quality, most) => {
    const [live, file] = [await staged(), await staged({ section: ['x=0.1', 'z=0.1'], view: 'iso' })];
    const planes = ['x', 'z'].map((axis) => ({ axis, at: 0.1, removes: 'greater' }));
    const options = { size: [300, 300], quality, parameters: { hatchWidth: 0.8 } };
    const picture = draw(live.scene, file.camera, { ...options, section: sectionPlanes(planes, live.bounds) });
    expect(picture.shareDiffering(draw(file.scene, file.camera, options), 40)).toBeLessThan(most);
    expect(picture.shareDiffering(draw(live.scene, file.camera, options), 40)).toBeGreaterThan(0.1);
  });

  it('caps nested solids and instances in their own colours, and leaves an open mesh open', () => {
    const ball = meshOf(new SphereGeometry(0.3), { color: '#f00' }, [-1, 1, 0]);
    const instances = new InstancedMesh(boxOf(1).geometry, boxOf(1, [0, 0, 0], 'white').material, 2);
    for (const [at, color] of ['#00f', '#ff0'].entries()) {
      instances.setMatrixAt(at, new Matrix4().makeTranslation(at - 1, -1, 0));
      instances.setColorAt(at, new Color(color));
    }
    const tube = meshOf(new CylinderGeometry(0.5, 0.5, 1, 32, 1, true), {}, [1, 1, 0]);
    const scene = sceneOf(boxOf(1.4, [-1, 1, 0], '#0f0'), ball, instances, tube);
    const section = [beyond('z')];
    const colors = draw(scene, FRONT, { size, section, inspect: 'color' });
    const at = (picture, x, y) => picture.at(...picture.place(FRONT, x, y, 0)).slice(0, 3);
    expect([at(colors, -1, 1), at(colors, -1.5, 1), at(colors, -1, -1), at(colors, 0, -1)]).toEqual([
      [255, 0, 0],
      [0, 255, 0],
      [0, 0, 255],
      [255, 255, 0],
    ]);
    const normals = draw(scene, FRONT, { size, section, inspect: 'normal' });
    expect(at(normals, -1.2, 1)).toEqual(at(normals, -1, -1));
    // The inside of the tube's far wall leans toward its axis.
    expect(at(normals, 1.3, 1)[0]).toBeLessThan(at(normals, -1, -1)[0] - 40);
    expect(at(colors, 1.3, 1)).toEqual([255, 255, 255]);
    expect(at(normals, 1.3, 1)[2]).toBeGreaterThan(200);
  });

  it.each(['interactive', 'final'])(
    'outlines touching caps and hatches them each its own way, at %s quality',
    (quality) => {
      const [left, right] = [boxOf([1.6, 2, 2], [-0.8, 0, 0]), boxOf([1.4, 2, 2], [0.7, 0, 0])];
      // Exact lines pass a hooked mesh by.
      right.material.onBeforeCompile = () => {};
      const camera = cameraFrom([0, 0, 1], 3.4);
      const options = { size: [500, 500], quality, style: 'line', section: [beyond('z')] };
      const picture = draw(sceneOf(left, right), camera, { ...options, parameters: { lineWidth: 2, hatchWidth: 1 } });
      /** How much the ink changes along one diagonal, over how much along the other. */
      const slantAt = (x0) => {
        const change = (step) => {
          let sum = 0;
          for (let y = 200; y < 300; y++)
            for (let x = x0; x < x0 + 60; x++) sum += Math.abs(picture.ink(x, y) - picture.ink(x + 1, y + step));
          return sum;
        };
        return change(1) / change(-1);
      };
      expect(slantAt(100)).toBeGreaterThan(5);
      expect(slantAt(320)).toBeLessThan(1 / 5);
      expect(picture.inkIn(248, 150, 252, 350) / 200).toBeGreaterThan(1.7);
    },
  );

  it('cuts shadows and occlusion too', () => {
    const floor = meshOf(new PlaneGeometry(4, 4).rotateX(-Math.PI / 2));
    floor.userData.ink = { section: false };
    const sun = new DirectionalLight('white', 3);
    sun.position.set(-1, 2, 0.5);
    for (const [style, height] of [
      ['toon', 1],
      ['technical', 0.5],
    ]) {
      const [whole, half] = [boxOf([2, 1, 1], [0, height, 0]), boxOf([1, 1, 1], [-0.5, height, 0])];
      const options = { size, style, parameters };
      const cut = draw(sceneOf(floor, whole, sun), SLANT, { ...options, section: beyond('x') });
      expect(cut.shareDiffering(draw(sceneOf(floor, half, sun), SLANT, options), 12)).toBeLessThan(0.006);
    }
  });

  it('neither caps nor loses a face that lies in the plane, and spares the children of what goes', () => {
    const [behind, before] = [boxOf(2, [0, 0, -1], '#48c'), boxOf(2, [0, 0, 1], '#c44')];
    const child = boxOf(0.5, [1.5, 0, -2]);
    const cut = draw(sceneOf(behind, before.add(child)), SLANT, { size, section: [beyond('z')] });
    before.material.visible = false;
    expect(cut.shareDiffering(draw(sceneOf(behind, before), SLANT, { size }))).toBe(0);
  });

  it('names what is wrong with its planes', () => {
    expect(() => draw(sceneOf(boxOf(1)), FRONT, { section: ['x=0'] })).toThrow(/takes three.js Planes.*"x=0"/);
    const slanted = beyond('x');
    slanted.normal.set(1, 1, 1);
    const section = [beyond('x'), beyond('y'), beyond('z'), slanted];
    expect(() => draw(sceneOf(boxOf(1)), FRONT, { section })).toThrow(/at most three ways/);
  });
});
