import {
  BoxGeometry,
  Curve,
  CylinderGeometry,
  LatheGeometry,
  MeshBasicMaterial,
  TubeGeometry,
  Vector2,
  Vector3,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { describe, expect, test, vi } from 'vitest';
import { dropCovered } from '../../src/lines/visibility/covered.js';
import {
  box,
  draw,
  FRONT,
  group,
  ISO,
  lengthOf,
  mesh,
  mismatchPx,
  orthographic,
  perspective,
  seeded,
  type Triple,
} from './support.js';

vi.mock('../../src/lines/visibility/covered.js', { spy: true });

const EXACT = { tidy: false };

describe('a shell that passes through itself', () => {
  class Eight extends Curve<Vector3> {
    constructor(private readonly lift: number) {
      super();
    }
    getPoint(t: number) {
      const angle = 2 * Math.PI * t + 0.77;
      return new Vector3(14 * Math.sin(angle), this.lift * Math.cos(angle), 7 * Math.sin(2 * angle));
    }
  }

  /** The same triangles as two shells, each with one of the strands that cross. */
  function halvesOf(geometry) {
    const { array } = geometry.index;
    const [quarter, whole] = [6 * Math.round(array.length / 6 / 7.8), array.length];
    const ranges = [
      [...array.slice(quarter, quarter + whole / 2)],
      [...array.slice(0, quarter), ...array.slice(quarter + whole / 2)],
    ];
    return ranges.map((index) => mesh(geometry.clone().setIndex(index)));
  }

  test.each([
    ['a small mesh', 120, 16],
    ['a large one', 400, 40],
  ])('has the line that two shells would have, in %s', (_, along, around) => {
    const geometry = new TubeGeometry(new Eight(0.6), along, 2, around, true);
    for (const camera of [orthographic(ISO), orthographic([0.01, 1, 0.02]), perspective([1, 2, -0.3])]) {
      const [one, two] = [group(mesh(geometry)), group(...halvesOf(geometry))].map((scene) =>
        lengthOf(draw(scene, camera, EXACT), { kind: 'intersection' }),
      );
      expect(two).toBeGreaterThan(3);
      expect(one).toBeCloseTo(two, 1);
    }
  });

  test('has a line round a bump that pokes through face on, which no contour runs into', () => {
    const outline = [
      [0, -2],
      [10, -2],
      [10, 0],
      [2, 0],
      [0, -4],
    ].map((point) => new Vector2(...point));
    const dented = mesh(new LatheGeometry(outline, 32));
    expect(lengthOf(draw(dented, orthographic([0, -1, 1e-6]), EXACT), { kind: 'intersection' })).toBeCloseTo(
      2 * Math.PI,
      1,
    );
  });

  test('has none where its strands clear each other', () => {
    const scene = mesh(new TubeGeometry(new Eight(2.2), 120, 2, 16, true));
    expect(lengthOf(draw(scene, orthographic(ISO), EXACT), { kind: 'intersection' })).toBe(0);
  });
});

describe('coincident copies', () => {
  const shaft = () => new CylinderGeometry(5, 5, 20, 24);

  test('draw as one does, whether shared, separate or in one mesh', () => {
    const [shared, options] = [shaft(), { hidden: true }];
    const one = draw(mesh(shared), orthographic(ISO), options);
    for (const copies of [
      Array.from({ length: 200 }, () => mesh(shared)),
      Array.from({ length: 50 }, (_, k) => mesh(shaft().translate(k, 0, 0), [-k, 0, 0])),
      [mesh(mergeGeometries(Array.from({ length: 50 }, shaft)))],
    ]) {
      const drawing = draw(group(...copies), orthographic(ISO), options);
      expect(mismatchPx(drawing, one)).toBeLessThan(0.05);
      expect(lengthOf(drawing)).toBeCloseTo(lengthOf(one));
    }
  });

  test('still hide when the first is glass', () => {
    const glass = mesh(
      new BoxGeometry(10, 10, 10),
      [0, 0, 0],
      new MeshBasicMaterial({ transparent: true, opacity: 0.3 }),
    );
    expect(lengthOf(draw(group(glass, box(), box([2, 2, 2], [0, 0, -9])), orthographic(FRONT)))).toBeCloseTo(40);
  });
});

test.each([0, 1, 2])('a pile of boxes has the same lines with its covered triangles left out (seed %i)', (seed) => {
  const random = seeded(seed);
  const boxes = Array.from({ length: 70 }, () =>
    box([10, 4, 10], [12 * random() - 6, seed && 3 * random(), 12 * random() - 6]).rotateY(seed === 2 ? random() : 0),
  );
  const camera = seed === 1 ? perspective(ISO) : orthographic([2, 1.3, 1]);
  const thinned = draw(group(...boxes), camera, EXACT);
  const isCovered = vi.mocked(dropCovered).mock.results.at(-1).value;
  expect(isCovered.filter(Boolean).length).toBeGreaterThan(isCovered.length / 4);
  vi.mocked(dropCovered).mockImplementationOnce(({ count }) => new Uint8Array(count));
  const whole = draw(group(...boxes), camera, EXACT);
  expect(lengthOf(thinned)).toBeCloseTo(lengthOf(whole), 1);
  expect(mismatchPx(thinned, whole)).toBeLessThan(0.5);
});

describe('merged parts', () => {
  function merged(...objects) {
    const scene = group(...objects);
    scene.userData.ink = { merge: true };
    return scene;
  }
  const mirrored = (object) => {
    object.scale.x = -1;
    return object;
  };
  const place = (size: Triple, at: Triple) => new BoxGeometry(...size).translate(...at);

  test.each([
    ['abut', () => [box([4, 10, 10], [-3, 0, 0]), box([6, 4, 10], [2, 3, 0]), box([6, 6, 10], [2, -2, 0])]],
    ['overlap', () => [box([7, 10, 10], [-1.5, 0, 0]), box([7, 10, 10], [1.5, 0, 0]), box([2, 10, 3], [0, 0, 1])]],
    ['are mirrored', () => [box([5, 10, 10], [-2.5, 0, 0]), mirrored(mesh(place([5, 10, 10], [-2.5, 0, 0])))]],
    ['share a mesh', () => [mesh(mergeGeometries([place([4, 10, 10], [-3, 0, 0]), place([6, 10, 10], [2, 0, 0])]))]],
  ])('that %s have the lines of their union, hidden ones too', (_, parts) => {
    for (const camera of [orthographic([2, 1.3, 1]), perspective(ISO)]) {
      const [drawing, union] = [merged(...parts()), box()].map((scene) =>
        draw(scene, camera, { ...EXACT, hidden: true }),
      );
      expect(mismatchPx(drawing, union)).toBeLessThan(0.5);
      expect(lengthOf(draw(group(...parts()), camera))).toBeGreaterThan(lengthOf(union) + 5);
    }
  });

  test('keep a step, an inner corner, and their joint with a part that is not merged', () => {
    const parts = () => [box([10, 4, 10], [0, -2, 0]), box([4, 6, 10], [-3, 3, 0])];
    const camera = orthographic(FRONT);
    expect(lengthOf(draw(merged(...parts()), camera))).toBeCloseTo(40, 1);
    expect(lengthOf(draw(merged(...parts()), orthographic([1, 0, 0])))).toBeCloseTo(50, 1);
    const [slab, wall] = parts();
    expect(lengthOf(draw(group(merged(slab), wall), camera))).toBeCloseTo(44, 1);
  });
});
