import fc from 'fast-check';
import {
  BoxGeometry,
  CylinderGeometry,
  InstancedMesh,
  Matrix4,
  PlaneGeometry,
  Raycaster,
  SphereGeometry,
  Vector2,
  Vector3,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { describe, expect, test } from 'vitest';
import { boltedPlates, boltShape, boxesOf, chain, HOLES, joint, offsetsOf } from './assemblies.js';
import { box, group, guideEnds, part, staged, tube, turned } from './support.js';

/** Each part's move, by its name. */
function movesOf(objects, settings = {}) {
  const [before, after] = [staged(objects), staged(objects, { explode: 1, ...settings })];
  const starts = boxesOf(before);
  return Object.fromEntries(boxesOf(after).map((end, i) => [after.parts[i].name, end.min.sub(starts[i].min)]));
}

function expectClear(result) {
  const boxes = boxesOf(result);
  const touching = boxes.flatMap((a, i) => boxes.slice(0, i).filter((b) => a.intersectsBox(b)));
  expect(touching).toEqual([]);
}

describe('an exploded view', () => {
  test.each([
    ['upright', [0, 0, 0]],
    ['upside down', [Math.PI, 0, 0]],
    ['lying', [0, 0, Math.PI / 2]],
    ['slanted', [0.5, 0, 0.8]],
  ])('takes a bolt out along its own axis, head first, with the stack in order (%s)', (_, turns) => {
    const assembly = group('joint', ...joint());
    assembly.rotation.set(...turns);
    const axis = new Vector3(0, 1, 0).applyEuler(assembly.rotation);
    const moves = movesOf([assembly]);
    for (const move of Object.values(moves)) expect(move.clone().cross(axis).length()).toBeLessThan(1e-3);
    const along = ['nut', 'body', 'cover', 'washer', 'bolt'].map((name) => moves[name].dot(axis));
    expect(along).toEqual(along.toSorted((a, b) => a - b));
    expectClear(staged([assembly], { explode: 1, camera: { view: 'front' } }));
  });

  test('takes a bolt out head first even where no hole was modelled', () => {
    const bolt = part('bolt', boltShape().rotateZ(Math.PI / 2), [-5, 0, 0]);
    const moves = movesOf([box('block', [10, 10, 10]), bolt]);
    expect(moves.block.length()).toBe(0);
    expect(moves.bolt.normalize().x).toBeCloseTo(-1);
  });

  test('takes a screw out before its cover, although its thread is wider than the hole', () => {
    const objects = [
      part('screw', boltShape(), [0, 3.5, 0]),
      part('cover', tube(3, 0.6, 0.5), [0, 3.25, 0]),
      part(
        'body',
        turned([
          [0, -3],
          [5, -3],
          [5, 3],
          [0.3, 3],
          [0.3, 2],
          [0.6, 2],
          [0.6, -2],
          [0, -2],
        ]),
      ),
    ];
    const { screw, cover } = movesOf(objects);
    expect(cover.y).toBeGreaterThan(0);
    expect(screw.y).toBeGreaterThan(cover.y + 4);
  });

  test('moves a sub-assembly off as one, and identical parts equally far', () => {
    const bracket = (name, x) =>
      group(name, box(`${name} foot`, [3, 1, 3], [x, 1, 0]), box(`${name} pad`, [0.3, 0.8, 0.8], [x + 1.65, 1, 0]));
    const moves = movesOf([box('bed', [20, 1, 8]), bracket('left', -6), bracket('right', 5)]);
    expect(moves['left foot'].y).toBeGreaterThan(0);
    for (const name of ['left pad', 'right foot', 'right pad']) expect(moves[name].y).toBeCloseTo(moves['left foot'].y);
    expect(moves['left pad'].x).toBeGreaterThan(0);
  });

  test('draws one trail along the common axis, from the nut to the bolt', () => {
    const result = staged(joint(), { explode: 1 });
    const ends = guideEnds(result, 'trail').flatMap(({ start, end }) => [start, end]);
    for (const { x, z } of ends) expect(Math.hypot(x, z)).toBeLessThan(1e-3);
    const middles = [4, 0].map((at) => expect.closeTo(boxesOf(result)[at].getCenter(new Vector3()).y));
    expect(ends.map(({ y }) => y).sort((a, b) => a - b)).toEqual(middles);
  });

  test('scales with the amount, and yields to an offset', () => {
    const whole = movesOf(joint());
    expect(movesOf(joint(), { explode: 0.5 }).bolt.y).toBeCloseTo(whole.bolt.y / 2);
    expect(movesOf(joint(), { explode: 2 }).bolt.y).toBeCloseTo(whole.bolt.y * 2);
    const parts = [{ pattern: 'nut', offset: [9, 0, 0] }];
    expect(movesOf(joint(), { parts }).nut.distanceTo(new Vector3(9, 0, 0))).toBeLessThan(1e-6);
    const byHand = staged(joint(), { parts });
    expect(guideEnds(byHand, 'trail').map((line) => line.distance())).toEqual([9]);
    expect(movesOf(joint(), { parts, explode: 0 }).bolt.length()).toBe(0);
  });

  test('holds some parts in place and moves others whole', () => {
    const parts = [
      { pattern: '*', explode: false },
      { pattern: 'bolt', explode: 'whole' },
      { pattern: 'washer', explode: 'whole' },
    ];
    const moves = movesOf(joint(), { parts });
    for (const name of ['nut', 'body', 'cover']) expect(moves[name].length()).toBe(0);
    expect(moves.bolt.y).toBeGreaterThan(3.8);
    expect(moves.washer.distanceTo(moves.bolt)).toBeLessThan(1e-6);
  });

  test('leaves no two parts of a random assembly touching', () => {
    const shapes = [
      new BoxGeometry(),
      new CylinderGeometry(0.5, 0.5, 1, 8),
      new SphereGeometry(0.5, 6, 4),
      tube(0.5, 0.3, 1, 8),
    ];
    const triple = (each) => fc.tuple(each, each, each);
    const members = fc.record({
      shape: fc.nat(3),
      branch: fc.nat(3),
      position: triple(fc.integer({ min: -3, max: 3 })),
      scale: triple(fc.constantFrom(0.2, 1, 2, 6)),
      turns: triple(fc.constantFrom(0, 0, 0, Math.PI / 2, 0.6)),
    });
    fc.assert(
      fc.property(
        fc.array(members, { minLength: 2, maxLength: 16, size: 'max' }),
        fc.constantFrom(1, 1.7),
        (list, explode) => {
          const branches = [0, 1, 2, 3].map((i) =>
            Object.assign(group('', box('seed', [1, 1, 1], [i, 0, 0])), { name: `branch ${i}` }),
          );
          for (const { shape, branch, position, scale, turns } of list) {
            const mesh = part('part', shapes[shape], position);
            mesh.scale.fromArray(scale);
            mesh.rotation.set(...turns);
            branches[branch].add(mesh);
          }
          branches[0].add(branches[1]);
          expectClear(staged([branches[0], branches[2], branches[3]], { explode, camera: { view: 'front' } }));
        },
      ),
      { seed: 6, numRuns: 30 },
    );
  });

  test('separates a block of 512 instances', () => {
    const copies = new InstancedMesh(new BoxGeometry(), box('a').material, 512);
    for (let i = 0; i < 512; i++) copies.setMatrixAt(i, new Matrix4().makeTranslation(i & 7, (i >> 3) & 7, i >> 6));
    const result = staged([copies], { explode: 1 });
    expectClear(result);
    expect(result.bounds.getSize(new Vector3()).length()).toBeLessThan(3 * Math.hypot(8, 8, 8));
  });

  test('counts the shells of a single mesh as parts, even those that share a face', () => {
    const shells = [0, 1, 3].map((x) => new BoxGeometry().translate(x, 0, 0).toNonIndexed());
    const result = staged(
      [part('print', mergeGeometries([...shells, tube(1, 0.5, 1).translate(0, 1, 0).toNonIndexed()]))],
      { explode: 1 },
    );
    expect(result.parts.map(({ name, item }) => [name, item])).toEqual([
      ['print 1', 1],
      ['print 2', 1],
      ['print 3', 1],
      ['print 4', 2],
    ]);
    expectClear(result);
  });

  test('keeps the halves of one surface together', () => {
    const halves = [0, Math.PI].map((start) =>
      part(start ? 'left' : 'right', new SphereGeometry(1, 8, 8, start, Math.PI), [0, 1, 0]),
    );
    const [first, second] = Object.values(
      movesOf([...halves, part('floor', new PlaneGeometry(9, 9).rotateX(-Math.PI / 2))]),
    );
    expect(first.y).toBeGreaterThan(0);
    expect(first.distanceTo(second)).toBeLessThan(1e-6);
  });

  test('of one part says that there is nothing to explode', () => {
    expect(staged([box('a')], { explode: 1 }).warnings).toEqual([expect.stringContaining('only one part')]);
  });
});

describe('of bolted plates', () => {
  const seated = staged(boltedPlates());
  const explode = (parts = [], more = {}) => staged(boltedPlates(), { explode: 1, parts, ...more });
  const named = (result, name) => offsetsOf(result, seated).filter((_, i) => result.parts[i].name === name);
  const trailsAt = (result, [x, z]) =>
    guideEnds(result, 'trail').filter(({ start, end }) =>
      [start, end].every((p) => Math.hypot(p.x - x, p.z - z) < 0.01),
    );

  test('equal fasteners move alike, and the nuts to the far side', () => {
    const result = explode();
    const heights = ['nut', 'base', 'cover', 'washer', 'bolt'].map((name) => {
      const [first, ...others] = named(result, name);
      for (const other of others) expect(other.distanceTo(first)).toBeLessThan(1e-6);
      expect(Math.hypot(first.x, first.z)).toBeLessThan(1e-6);
      return first.y;
    });
    expect(heights).toEqual([...new Set(heights)].sort((a, b) => a - b));
  });

  test('one trail runs from each bolt through all its holes to its nut, and there is no other', () => {
    const result = explode();
    const boxes = boxesOf(result);
    expect(guideEnds(result, 'trail')).toHaveLength(4);
    for (const [k, hole] of HOLES.entries()) {
      const [{ start, end }] = trailsAt(result, hole);
      const [low, high] = [start, end].sort((a, b) => a.y - b.y);
      expect([boxes[2 + k].containsPoint(high), boxes[10 + k].containsPoint(low)]).toEqual([true, true]);
    }
  });

  test.each([
    [30, 20],
    [-120, 50],
    [70, -35],
  ])('no part hides another from %i:%i', (azimuthDeg, elevationDeg) => {
    const result = explode([], { camera: { view: { azimuthDeg, elevationDeg } } });
    const ray = new Raycaster();
    const meshes = result.parts.map(({ mesh }) => mesh);
    for (const [i, { min, max }] of boxesOf(result).entries()) {
      const firsts = Array.from({ length: 64 }, (_, k) => {
        const shares = new Vector3(k & 3, (k >> 2) & 3, k >> 4).addScalar(0.5).divideScalar(4);
        ray.setFromCamera(
          new Vector2().copy(max.clone().sub(min).multiply(shares).add(min).project(result.camera)),
          result.camera,
        );
        return ray.intersectObject(meshes[i]).length > 0 ? [ray.intersectObjects(meshes)[0].object] : [];
      }).flat();
      // Fasteners of one set stand where their holes are, whatever they hide of each other.
      expect(firsts.filter(({ name }) => name === meshes[i].name).length / firsts.length).toBeGreaterThan(0.75);
    }
  });

  test('a nudge is added to the move, carries the bolts along, and bends their trails', () => {
    const [plain, nudged] = [explode(), explode([{ pattern: 'cover', nudge: [30, 0, 0] }])];
    for (const [name, x] of Object.entries({ cover: 30, bolt: 30, washer: 30, base: 0, nut: 0 })) {
      expect(
        named(nudged, name)[0]
          .sub(named(plain, name)[0])
          .distanceTo(new Vector3(x, 0, 0)),
      ).toBeLessThan(1e-6);
    }
    for (const [x, z] of HOLES) {
      const [[upper], [lower]] = [trailsAt(nudged, [x + 30, z]), trailsAt(nudged, [x, z])];
      expect(Math.min(upper.start.y, upper.end.y)).toBeCloseTo(Math.max(lower.start.y, lower.end.y));
    }
    // The cover has no dog-legs of its own beside those.
    const depths = guideEnds(nudged, 'trail').map(({ start }) => Math.round(start.z));
    expect(new Set(depths)).toEqual(new Set(HOLES.map(([, z]) => z)));
  });

  test('a section leaves no trail in what it takes away', () => {
    const result = explode([], { section: { planes: [{ axis: 'x', at: 0, removes: 'greater' }], except: [] } });
    expect(guideEnds(result, 'trail').map(({ start }) => start.x)).toEqual([expect.closeTo(-6), expect.closeTo(-6)]);
  });

  test('`trail: false` takes a trail away', () => {
    expect(guideEnds(explode([{ pattern: '*', trail: false }]), 'trail')).toEqual([]);
  });
});

test('`direction` sends a part another way, and its trail ends on its seat', () => {
  const objects = [box('bed', [10, 1, 10]), box('block', [2, 2, 2], [1, 1.5, 0])];
  const { block } = movesOf(objects, { parts: [{ pattern: 'block', direction: [2, 2, 0] }] });
  expect(
    block
      .clone()
      .normalize()
      .distanceTo(new Vector3(1, 1, 0).normalize()),
  ).toBeLessThan(1e-3);
  const result = staged(objects, { explode: 1 });
  const [{ start, end }] = guideEnds(result, 'trail');
  expect([start.y, end.y].sort()).toEqual([expect.closeTo(0.5), expect.closeTo(boxesOf(result)[1].min.y)]);
});

test('parts that touch nothing get no trail that ends in the air', () => {
  const objects = [0, 4, 8].map((x) => box(`block ${x}`, [2, 1 + x / 4, 2], [x, 0, x]));
  const result = staged(objects, { explode: 1 });
  const boxes = boxesOf(result);
  const ends = guideEnds(result, 'trail').flatMap(({ start, end }) => [start, end]);
  expect(ends.filter((end) => boxes.every((own) => own.distanceToPoint(end) > 1e-3))).toEqual([]);
});

describe('a long chain', () => {
  const explode = (count, settings) => staged(chain(count), { explode: 1, ...settings });
  const scaleOf = ({ camera }) => 1 / camera.top;
  const open = { camera: { viewIsDefault: true } };

  test('is laid on its side only if no view was chosen', () => {
    const [upright, turned] = [
      explode(5, { size: { width: 900, height: 300 } }),
      explode(5, { size: { width: 900, height: 300 }, ...open }),
    ];
    expect(upright.camera.up.y).toBe(1);
    expect(turned.camera.up.y).toBe(0);
    expect(scaleOf(turned) / scaleOf(upright)).toBeGreaterThan(1.3);
  });

  test('stays folded for a camera that is aimed only if it is told to', () => {
    const [camera, movesOf] = [{ height: 100 }, ({ parts }) => parts.map(({ move }) => move)];
    expect(explode(20, { camera }).isFolded).toBe(false);
    expect(movesOf(explode(20, { camera, fold: true }))).toEqual(movesOf(explode(20)));
  });

  test('is folded into rows, along one unbroken trail', () => {
    const [straight, folded] = [explode(20, { fold: false }), explode(20)];
    expect(guideEnds(straight, 'trail')).toHaveLength(1);
    expect(scaleOf(folded) / scaleOf(straight)).toBeGreaterThan(1.6);
    expectClear(folded);
    const ends = guideEnds(folded, 'trail').flatMap(({ start, end }) => [start, end]);
    const loose = ends.filter((end) => ends.filter((other) => other.distanceTo(end) < 1e-3).length === 1);
    const boxes = boxesOf(folded);
    expect(loose.map((end) => boxes.findIndex((own) => own.containsPoint(end))).sort()).toEqual([0, 19]);
  });
});
