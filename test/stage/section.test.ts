import fc from 'fast-check';
import {
  AnimationClip,
  Bone,
  BoxGeometry,
  BufferAttribute,
  type BufferGeometry,
  CylinderGeometry,
  ExtrudeGeometry,
  InstancedMesh,
  Matrix4,
  Path,
  Shape,
  Skeleton,
  SkinnedMesh,
  SphereGeometry,
  TorusKnotGeometry,
  Triangle,
  Vector2,
  Vector3,
  VectorKeyframeTrack,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { describe, expect, test } from 'vitest';
import { drawLinesSync } from '../../src/lines/index.js';
import { topologyOf } from '../../src/mesh/topology/topology.js';
import { stage } from '../../src/stage/index.js';
import { box, guideEnds, modelOf, part, sceneOf, staged, tube, worldVertices } from './support.js';

const plane = (axis, at, removes = 'greater') => ({ axis, at, removes });
const cut = (objects, planes, { except = [], ...more } = {}) =>
  staged(objects, { section: { planes, except }, ...more });
const shown = ({ parts }) => parts.filter(({ hidden }) => !hidden);

function trianglesOf(parts) {
  const corners = worldVertices(parts);
  return Array.from({ length: corners.length / 3 }, (_, i) => new Triangle(...corners.slice(3 * i, 3 * i + 3)));
}

const areaIn = (result, axis, at) =>
  trianglesOf(shown(result))
    .filter(({ a, b, c }) => [a, b, c].every((corner) => Math.abs(corner[axis] - at) < 1e-5))
    .reduce((sum, triangle) => sum + triangle.getArea(), 0);

/** Taken from a point in no plane, so that a missing or doubled cap shows. */
function volumeOf(parts) {
  const apex = new Vector3(7, 11, 13);
  return trianglesOf(parts).reduce((sum, { a, b, c }) => sum + a.sub(apex).dot(b.sub(apex).cross(c.sub(apex))) / 6, 0);
}

const isClosed = ({ mesh }) => topologyOf(mesh.geometry).closedShells.every(Boolean);
const hatchOf = (result, name?) => guideEnds(result, 'hatch', name);
const outline = (points) => new Shape(points.map(([x, y]) => new Vector2(x, y)));
const extruded = (shape) => new ExtrudeGeometry(shape, { depth: 2, bevelEnabled: false });
const comb = () =>
  extruded(
    outline([
      [0, 0],
      [5, 0],
      [5, 3],
      [4, 3],
      [4, 1],
      [1, 1],
      [1, 3],
      [0, 3],
    ]),
  );

function inverted(geometry) {
  return geometry.setIndex([...geometry.index.array].reverse());
}

describe('a cut tube', () => {
  const result = cut([part('tube', tube(2, 1, 4, 64))], [plane('y', 0.5)]);

  test('has a cap with the area of its wall', () => {
    expect(areaIn(result, 'y', 0.5)).toBeCloseTo(32 * Math.sin(Math.PI / 32) * (2 ** 2 - 1 ** 2), 4);
    expect(isClosed(result.parts[0])).toBe(true);
  });

  test('is hatched all over its wall, at 45 degrees, and not in its bore', () => {
    const lines = hatchOf(result);
    for (const line of lines) {
      expect(line.start.y).toBeCloseTo(0.5, 5);
      expect(Math.abs(line.delta(new Vector3()).normalize().x)).toBeCloseTo(Math.SQRT1_2, 3);
      for (const end of [line.start, line.end]) expect(Math.abs(Math.hypot(end.x, end.z) - 1.5)).toBeCloseTo(0.5, 2);
      const nearest = line.closestPointToPoint(new Vector3(0, 0.5, 0), true, new Vector3());
      expect(Math.hypot(nearest.x, nearest.z)).toBeGreaterThan(0.99);
    }
    const across = lines[0]
      .delta(new Vector3())
      .cross(new Vector3(0, 1, 0))
      .normalize();
    const rows = [...new Set(lines.map(({ start }) => start.dot(across).toFixed(3)))].map(Number).sort((a, b) => a - b);
    const inked = lines.reduce((sum, line) => sum + line.distance(), 0) * ((rows.at(-1) - rows[0]) / (rows.length - 1));
    expect(inked / (3 * Math.PI)).toBeCloseTo(1, 1);
  });

  test('is drawn with its hatching in sight and no line across its cap', () => {
    const view = cut([part('tube', tube(2, 1, 4, 64))], [plane('y', 0.5)], { camera: { view: 'top' } });
    const { strokes } = drawLinesSync(view.scene, view.camera, { width: 800, height: 600 });
    const hatch = strokes.filter(({ kind }) => kind === 'hatch');
    expect(hatch.length).toBeGreaterThan(0.9 * hatchOf(view).length);
    expect(strokes.filter(({ kind }) => kind !== 'hatch').map(({ closed }) => closed)).toEqual([true, true]);
  });
});

describe('caps', () => {
  test('an unwelded, concave solid is capped and hatched', () => {
    const result = cut([part('comb', comb())], [plane('y', 2)]);
    expect(areaIn(result, 'y', 2)).toBeCloseTo(4);
    expect(volumeOf(result.parts)).toBeCloseTo(14);
    const middles = hatchOf(result).map((line) => line.getCenter(new Vector3()).x);
    expect(new Set(middles.map(Math.floor))).toEqual(new Set([0, 4]));
  });

  test.each([
    ['greater', 10, 4],
    ['lesser', 8, 4],
  ])('a plane along a face, removing the %s side, hatches only what it cuts', (removes, volume, hatchedArea) => {
    const result = cut([part('comb', comb())], [plane('y', 1, removes)]);
    expect(volumeOf(result.parts)).toBeCloseTo(volume);
    expect(areaIn(result, 'y', 1)).toBeCloseTo(removes === 'greater' ? 10 : hatchedArea);
    expect(new Set(hatchOf(result).map((line) => Math.floor(line.getCenter(new Vector3()).x)))).toEqual(
      new Set([0, 4]),
    );
  });

  test('an open mesh gets none', () => {
    const result = cut([part('sleeve', new CylinderGeometry(1, 1, 2, 16, 1, true))], [plane('y', 0.3)]);
    expect(result.bounds.max.y).toBeCloseTo(0.3);
    expect(areaIn(result, 'y', 0.3)).toBe(0);
    expect(hatchOf(result)).toEqual([]);
  });

  test('a solid that lacks one tiny triangle is still capped, even through the gap', () => {
    const geometry = new SphereGeometry(1, 96, 49);
    const corners = [...geometry.index.array];
    corners.splice(corners.length / 2, 3);
    expect(areaIn(cut([part('ball', geometry.setIndex(corners))], [plane('y', 0)]), 'y', 0)).toBeCloseTo(Math.PI, 1);
  });

  test('a cavity stays open, and a solid wound inside out is capped like any other', () => {
    const hollow = () => mergeGeometries([new BoxGeometry(4, 4, 4), inverted(new BoxGeometry(2, 2, 2))]);
    for (const geometry of [hollow(), inverted(hollow())]) {
      const result = cut([part('hollow', geometry)], [plane('x', 0)]);
      expect(result.parts).toHaveLength(1);
      expect(areaIn(result, 'x', 0)).toBeCloseTo(12);
    }
  });

  test('shells of one mesh that overlap, or share a face, are each capped', () => {
    for (const shift of [1, 2]) {
      const pair = mergeGeometries([new BoxGeometry(2, 2, 2), new BoxGeometry(2, 2, 2).translate(shift, 0, 0)]);
      const result = cut([part('pair', pair), box('other', [1, 1, 1], [0, -9, 0])], [plane('y', 0.2)]);
      expect(areaIn(result, 'y', 0.2)).toBeCloseTo(8);
    }
  });

  test('of two overlapping parts, the smaller shows', () => {
    const result = cut([box('pin', [1, 3, 1], [1, 0, 0]), box('block', [4, 2, 4])], [plane('y', 0)]);
    const middle = new Vector3(1, 0, 0);
    const distances = hatchOf(result, 'block').map((line) =>
      line.closestPointToPoint(middle, true, new Vector3()).distanceTo(middle),
    );
    expect(Math.min(...distances)).toBeCloseTo(0.5, 1);
    const [pin, block] = result.parts.map((one) => Math.max(...worldVertices([one]).map(({ y }) => y)));
    expect(block).toBe(0);
    expect(pin).toBeGreaterThan(1e-5);
    expect(pin).toBeLessThan(1e-3);
  });

  test('the pieces on all sides of any planes are closed and add up to the whole', () => {
    const plate = outline([
      [-2, -2],
      [2, -2],
      [2, 2],
      [-2, 2],
    ]);
    for (const [x, y] of [
      [-1.5, -1.5],
      [0.5, -1.5],
      [-1.5, 0.5],
      [0.5, 0.5],
    ]) {
      plate.holes.push(
        new Path(
          [
            [x, y],
            [x + 1, y],
            [x + 1, y + 1],
            [x, y + 1],
          ].map((point) => new Vector2(...point)),
        ),
      );
    }
    const shapes = [new TorusKnotGeometry(1, 0.3, 40, 6), tube(2, 1, 3, 8), extruded(plate).center(), comb().center()];
    // Round places and right angles put planes exactly through vertices, edges and faces.
    const place = fc.constantFrom(0, 0.5, -0.5, 0.123, -0.777);
    const turn = fc.constantFrom(0, 0, Math.PI / 2, Math.PI / 4, 0.3);
    const cases = fc.tuple(
      fc.nat(3),
      fc.tuple(turn, turn, turn),
      fc.uniqueArray(fc.tuple(fc.constantFrom('x', 'y', 'z'), place), { minLength: 1, selector: ([axis]) => axis }),
    );
    fc.assert(
      fc.property(cases, ([shape, turns, planes]) => {
        const solid = part('solid', shapes[shape]);
        solid.rotation.set(...turns);
        const whole = volumeOf(staged([solid]).parts);
        let removed = 0;
        for (let sides = 0; sides < 2 ** planes.length; sides++) {
          const result = cut(
            [solid],
            planes.map(([axis, at], i) => plane(axis, at, (sides >> i) & 1 ? 'greater' : 'lesser')),
          );
          removed += whole - volumeOf(result.parts);
          expect(topologyOf(result.parts[0].mesh.geometry).twins).not.toContain(-1);
        }
        expect(removed).toBeCloseTo(whole, 3);
      }),
      { seed: 3, numRuns: 80 },
    );
  });
});

describe('a section', () => {
  test('of two planes takes out a quarter, and leaves excepted parts whole', () => {
    const objects = [
      box('block', [2, 2, 2]),
      box('pin', [0.5, 0.5, 0.5], [1.25, 0, 1]),
      box('chip', [0.2, 0.2, 0.2], [2, 0, 2]),
    ];
    const result = cut(objects, [plane('x', 0), plane('z', 0)], { except: ['p*'] });
    expect(result.parts.map(({ hidden }) => hidden)).toEqual([false, false, true]);
    expect(volumeOf([result.parts[0]])).toBeCloseTo(6);
    expect(result.parts[1].mesh.geometry).toBe(objects[1].geometry);
    expect([areaIn(result, 'x', 0), areaIn(result, 'z', 0)]).toEqual([2, 2]);
  });

  test('hatches parts that touch at different angles', () => {
    const result = cut(
      [box('a', [2, 2, 1]), box('b', [2, 2, 1], [2, 0, 0]), box('c', [4, 1, 1], [1, 1.5, 0])],
      [plane('z')],
    );
    const [a, b, c] = ['a', 'b', 'c'].map((name) => hatchOf(result, name)[0].delta(new Vector3()).normalize());
    for (const [first, second] of [
      [a, b],
      [b, c],
      [c, a],
    ])
      expect(Math.abs(first.dot(second))).toBeLessThan(0.87);
  });

  test('keeps attributes and materials, and gives the cap a face of its own', () => {
    const geometry: BufferGeometry = new BoxGeometry(2, 2, 2);
    const { position } = geometry.attributes;
    geometry.setAttribute(
      'cadFace',
      new BufferAttribute(
        new Float32Array(24).map((_, i) => i >> 2),
        1,
      ),
    );
    geometry.setAttribute('color', new BufferAttribute(position.array.slice(), 3));
    const solid = part('solid', geometry);
    solid.material = geometry.groups.map(() => solid.material.clone());
    const { mesh } = cut([solid], [plane('x', 0.5)]).parts[0];
    const { cadFace, color, normal, uv } = mesh.geometry.attributes;
    expect(new Set(cadFace.array)).toEqual(new Set([1, 2, 3, 4, 5, 6]));
    expect(uv.count).toBe(cadFace.count);
    for (const { start, count, materialIndex } of mesh.geometry.groups) {
      for (const vertex of mesh.geometry.index.array.slice(start, start + count)) {
        if (cadFace.getX(vertex) === 6) expect(normal.getX(vertex)).toBe(1);
        else
          expect([cadFace.getX(vertex), color.getX(vertex)]).toEqual([
            materialIndex,
            mesh.geometry.attributes.position.getX(vertex),
          ]);
      }
    }
  });

  test('cuts instances, mirrored parts and morphs where they stand, far from the origin too', () => {
    const copies = new InstancedMesh(new BoxGeometry(), box('a').material, 3);
    for (const i of [0, 1, 2]) copies.setMatrixAt(i, new Matrix4().makeTranslation(0, i - 1, 0));
    const mirrored = box('mirrored', [1, 1, 1], [3, 0, 0]);
    mirrored.scale.x = -2;
    const geometry = new BoxGeometry();
    geometry.morphAttributes.position = [geometry.clone().scale(3, 1, 1).attributes.position];
    const morphed = Object.assign(part('morphed', geometry, [-4, 0, 0]), { morphTargetInfluences: [1] });
    for (const object of [copies, mirrored, morphed]) object.position.y += 2e6;
    const result = cut([copies, mirrored, morphed], [plane('y', 2e6 + 0.25)]);
    expect(result.parts.map(({ hidden }) => hidden)).toEqual([false, false, true, false, false]);
    expect(areaIn(result, 'y', 2e6 + 0.25)).toBeCloseTo(1 + 2 + 3);
    expect(volumeOf([result.parts[3]])).toBeCloseTo(1.5, 3);
  });

  test('cuts a skin as it is posed', () => {
    const geometry = new BoxGeometry(1, 4, 1);
    geometry.setAttribute('skinIndex', new BufferAttribute(new Uint16Array(4 * 24), 4));
    geometry.setAttribute(
      'skinWeight',
      new BufferAttribute(
        new Float32Array(4 * 24).map((_, i) => Number(i % 4 === 0)),
        4,
      ),
    );
    const bone = new Bone();
    const limb = new SkinnedMesh(geometry, box('a').material).add(bone);
    limb.bind(new Skeleton([bone]));
    bone.rotation.z = Math.PI / 2;
    const result = cut([limb], [plane('y', 0.25)]);
    expect(areaIn(result, 'y', 0.25)).toBeCloseTo(4);
    const { index, attributes } = result.parts[0].mesh.geometry;
    for (const [i, triangle] of trianglesOf(result.parts).entries()) {
      const normal = new Vector3().fromBufferAttribute(attributes.normal, index.getX(3 * i));
      expect(normal.dot(triangle.getNormal(new Vector3()))).toBeCloseTo(1);
    }
  });

  test('stays where it is while a clip moves a part through it', () => {
    const clips = [new AnimationClip('rise', 2, [new VectorKeyframeTrack('a.position', [0, 2], [0, -1, 0, 0, 1, 0])])];
    const result = stage(
      sceneOf({ section: { planes: [plane('y', 0)], except: [] } }),
      [modelOf([box('a')], { clips })],
      { moving: true },
    );
    const volumes = [0, 1, 1.25, 1.9, 0.2].map((timeS) => {
      result.seek(timeS);
      expect(hatchOf(result).length > 0).toBe(timeS > 0.5 && timeS < 1.5);
      return Number(volumeOf(shown(result)).toFixed(4));
    });
    expect(volumes).toEqual([1, 0.5, 0.25, 0, 1]);
  });

  test('is seen from its cut side, unless a view was chosen', () => {
    const eye = (camera) => cut([box('a')], [plane('x', 0, 'lesser')], { camera }).camera.position;
    expect(eye({ viewIsDefault: true }).toArray().map(Math.sign)).toEqual([-1, 1, 1]);
    expect(eye({}).x).toBeGreaterThan(0);
  });

  test('that misses the model says where the model is', () => {
    expect(cut([box('a')], [plane('x', 9)]).warnings).toEqual([expect.stringContaining('from x=-0.5 to 0.5')]);
    expect(() => cut([box('a')], [plane('x', -9)])).toThrow(/Nothing is left.*from x=-0.5 to 0.5/);
  });
});

describe('a solid whose surface is spread over several meshes', () => {
  /** The six sides of a cube of side 2, each a mesh. The bottom is the top, mirrored. */
  function sides(name, x = 0) {
    const cube = new BoxGeometry(2, 2, 2);
    return [0, 1, 2, 2, 4, 5].map((side, i) => {
      const geometry = cube.clone().setIndex([...cube.index.array.subarray(6 * side, 6 * side + 6)]);
      const mesh = part(`${name} ${i}`, geometry, [x, 0, 0]);
      if (i === 3) mesh.scale.y = -1;
      return mesh;
    });
  }
  const areaOf = (parts) => trianglesOf(parts).reduce((sum, triangle) => sum + triangle.getArea(), 0);

  test.each(['x', 'y', 'z'])('gets one hatched cap at %s, and its parts keep their own triangles', (axis) => {
    // Faces with like rules would be joined into one part.
    const parts = sides('side').map(({ name }) => ({ pattern: name, label: name }));
    const result = cut(sides('side'), [plane(axis, 0.25)], { parts });
    expect(result.warnings).toEqual([]);
    expect(areaIn(result, axis, 0.25)).toBeCloseTo(4, 5);
    expect(areaOf(shown(result))).toBeCloseTo(2 * 4 + 4 * 2 * 1.25, 5);
    expect(shown(result)).toHaveLength(5);
    expect(hatchOf(result).length).toBeGreaterThan(5);
  });

  test('can lose a quarter', () => {
    const result = cut(sides('side'), [plane('x', 0), plane('z', 0)]);
    expect([areaIn(result, 'x', 0), areaIn(result, 'z', 0)]).toEqual([expect.closeTo(2, 5), expect.closeTo(2, 5)]);
  });

  test('is capped by one of its own parts, and not at all when a side is missing', () => {
    const result = cut([...sides('a'), ...sides('b', 3), ...sides('open', 6).slice(1)], [plane('z', 0)]);
    const capped = (name) => areaIn({ parts: result.parts.filter((own) => own.name.startsWith(name)) }, 'z', 0);
    expect(['a', 'b', 'open'].map(capped)).toEqual([expect.closeTo(4, 5), expect.closeTo(4, 5), 0]);
  });
});
