import fc from 'fast-check';
import { Box3, BoxGeometry, Mesh, MeshStandardMaterial, Quaternion, Scene, SphereGeometry, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { fromBytePlanes, toBytePlanes } from '../../src/documents/web-manual/byte-planes.js';
import { drawFigure } from '../../src/figure.js';
import { Snapshot } from '../../src/stage/send/snapshot.js';
import { Orbit } from '../../src/viewer/engine/orbit.js';
import { Pace } from '../../src/viewer/engine/pace.js';
import { PAIR, start } from '../support/workspace.js';

const BOUNDS = new Box3(new Vector3(-50, -50, -50), new Vector3(50, 50, 50));
const HOME = { worldFromView: new Quaternion(), target: new Vector3(), height: 10, up: new Vector3(0, 1, 0) };

test('a server can import the viewer', async () => {
  const program = "import('inkwright/viewer').then((viewer) => console.log(typeof viewer.InkViewerElement))";
  expect(await start([process.execPath, '-e', program], '.').ended).toEqual({
    status: 0,
    stdout: 'function\n',
    stderr: '',
  });
});

test('drawFigure writes the web page of a manual, with no browser', async () => {
  const options = { format: 'html', resolver: { read: async () => new TextEncoder().encode(PAIR) } } as const;
  const scene = { version: 1, models: [{ source: 'pair.obj' }] };
  const page = new TextDecoder().decode(await drawFigure({ ...scene, manual: {} }, options));
  expect(page).toMatch(/^<!doctype html>.*<title>Pair<.*>Knob<.*<\/html>\s*$/s);
  await expect(drawFigure(scene, options)).rejects.toThrow('Only a manual');
});

test.each([undefined, 30])('a zoom keeps what lies under the pointer there, with a fov of %s', (fovDeg) => {
  const near = fc.double({ min: -0.5, max: 0.5, noNaN: true });
  const zooms = fc.property(
    near,
    near,
    near,
    near,
    fc.double({ min: 0.3, max: 20, noNaN: true }),
    (turn, tilt, x, y, factor) => {
      const [orbit, home] = [new Orbit(), { ...HOME, fovDeg }];
      orbit.apply({ type: 'turn', x: turn, y: tilt }, home, BOUNDS);
      const point = new Vector3(10 * x, -10 * y, 0).applyQuaternion(orbit.camera(home, 1, 1, BOUNDS).quaternion);
      orbit.apply({ type: 'zoom', x, y, factor }, home, BOUNDS);
      const seen = point.project(orbit.camera(home, 1, 1, BOUNDS));
      expect([seen.x, seen.y]).toEqual([expect.closeTo(2 * x, 6), expect.closeTo(-2 * y, 6)]);
    },
  );
  fc.assert(zooms, { seed: 1 });
});

test('an orbit stops at the pole, and cannot lose the model', () => {
  const orbit = new Orbit();
  orbit.apply({ type: 'turn', x: 0, y: 5 }, HOME, BOUNDS);
  orbit.apply({ type: 'pan', x: 1000, y: 0 }, HOME, BOUNDS);
  const camera = orbit.camera(HOME, 1, 1, BOUNDS);
  expect([camera.getWorldDirection(new Vector3()).y, camera.position.x]).toEqual([
    expect.closeTo(-1),
    expect.closeTo(-55),
  ]);
});

test('drafts lose resolution on a slow device, but not for one slow frame, and win it back', () => {
  const [pace, view] = [new Pace(), { width: 400, height: 300, pixelRatio: 3 }];
  const after = (...timesMs: number[]) => {
    for (const ms of timesMs) pace.noteDraft(view, ms);
    return pace.draftDensity(view);
  };
  expect([
    after(900, 20, 900, 20),
    after(90, 90, 90),
    after(...Array(30).fill(90)),
    after(...Array(30).fill(5)),
  ]).toEqual([2, expect.closeTo(Math.SQRT2), expect.closeTo(Math.SQRT1_2), 2]);
  expect(pace.exactDensity(view)).toBe(3);
});

test('byte planes lose nothing, also where geometries share their arrays', () => {
  const [sphere, twin] = [new SphereGeometry(), new BoxGeometry()];
  twin.attributes = sphere.attributes;
  const meshes = [sphere, twin, new BoxGeometry().toNonIndexed()].map(
    (own) => new Mesh(own, new MeshStandardMaterial()),
  );
  const packed = new Snapshot(new Scene().add(...meshes)).pack();
  const planes = toBytePlanes(packed.slice());
  expect(Buffer.compare(planes, packed)).not.toBe(0);
  expect(Buffer.compare(fromBytePlanes(planes), packed)).toBe(0);
});
