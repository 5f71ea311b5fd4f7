import { BoxGeometry, DoubleSide, FrontSide, TorusKnotGeometry, Vector3 } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { describe, expect, test } from 'vitest';
import { surfaceKind } from '../../src/mesh/materials/surface-kind.js';
import { partsMatching, stage } from '../../src/stage/index.js';
import { box, group, modelOf, part, sceneOf, staged } from './support.js';

const machine = () => [group('Lid', box('Plate'), box('Screw (M3)')), group('Body', box('Housing'), box('Screw (M3)'))];
const colorsOf = ({ parts }) => parts.map(({ mesh }) => mesh.material.color.getHexString());

describe('part rules', () => {
  test.each([
    ['Lid', [0, 1]],
    ['Screw (M3)', [1, 3]],
    ['*o*', [2, 3]],
    ['Body/Screw*', [3]],
    ['Plate*e', []],
    ['Pl.te', []],
  ])('%s matches parts %j', (pattern, expected) => {
    const { parts } = staged(machine());
    expect(partsMatching(pattern, parts).map((found) => parts.indexOf(found))).toEqual(expected);
  });

  test('an accent matches however it is encoded', () => {
    expect(partsMatching('Geha\u0308use', [{ name: 'Geh\u00e4use', path: [] }])).toHaveLength(1);
  });

  test.each([
    { parts: [{ pattern: 'housin', hidden: true }] },
    { camera: { frame: ['housin'] } },
    { section: { planes: [{ axis: 'x', removes: 'greater' }], except: ['housin'] } },
  ])('a name that matches nothing lists the near ones: %j', (settings) => {
    expect(() => staged(machine(), settings)).toThrow(/no part is named "housin". The nearest names are "Housing"/);
  });

  test('later rules win, and the model is left as it was', () => {
    const objects = machine();
    const parts = [
      { pattern: '*', color: [1, 0, 0, 1], hidden: true },
      { pattern: 'Lid', color: [0, 0, 1, 1], hidden: false, lineColor: [0, 1, 0, 1] },
      { pattern: 'Plate', ghost: true },
    ];
    const result = staged(objects, { parts });
    expect(colorsOf(result)).toEqual(['0000ff', '0000ff', 'ff0000', 'ff0000']);
    expect(result.parts.map(({ mesh }) => mesh.visible && surfaceKind(mesh.material))).toEqual([
      'glass',
      'solid',
      false,
      false,
    ]);
    const [source, { mesh }] = [objects[0].children[1], result.parts[1]];
    expect(mesh).toMatchObject({ userData: { ink: { lineColor: [0, 1, 0, 1] } }, material: { side: DoubleSide } });
    expect(mesh.geometry).toBe(source.geometry);
    expect([source.material.color.getHexString(), source.material.side, source.userData]).toEqual([
      '888888',
      FrontSide,
      {},
    ]);
  });

  test('a highlight is vivid and the rest are pale', () => {
    const objects = [part('a', new BoxGeometry(), [0, 0, 0], 'navy'), part('b', new BoxGeometry(), [2, 0, 0], 'red')];
    const [lit, rest] = staged(objects, { parts: [{ pattern: 'a', highlight: true }] }).parts.map(({ mesh }) =>
      mesh.material.color.getHSL({}, 'srgb'),
    );
    expect(lit.s).toBeGreaterThan(0.9);
    expect(rest.s).toBeLessThan(0.3);
    expect(rest.l).toBeGreaterThan(0.75);
  });

  test('a later rule takes a highlight back', () => {
    const parts = [
      { pattern: '*', highlight: true },
      { pattern: '*', highlight: false },
    ];
    expect(new Set(colorsOf(staged(machine(), { parts })))).toEqual(new Set(['888888']));
  });

  test('hiding everything is an error', () => {
    expect(() => staged(machine(), { parts: [{ pattern: '*', hidden: true }] })).toThrow(/Nothing is left to draw/);
  });

  test('a rule can name one shell of a single mesh', () => {
    const pair = part('print', mergeGeometries([new BoxGeometry(), new BoxGeometry().translate(3, 0, 0)]));
    expect(staged([pair]).parts).toHaveLength(1);
    expect(staged([pair], { parts: [{ pattern: 'print 2', hidden: true }] }).bounds.max.x).toBe(0.5);
  });
});

describe('a further model', () => {
  test("takes the first one's axes and units, and shares rules that match in only one", () => {
    const parts = [{ pattern: 'base', hidden: true }];
    const scene = sceneOf({
      models: [
        { source: 'a', parts },
        { source: 'b', parts, position: [10, 0, 0] },
      ],
    });
    const first = modelOf([box('base')], { up: 'z', unit: 'mm' });
    const second = modelOf([box('mast', [0.002, 0.1, 0.002], [0, 0.05, 0.02])], { up: 'y', unit: 'm' });
    const { bounds, up, unit } = stage(scene, [first, second]);
    expect([up, unit]).toEqual(['z', 'mm']);
    expect(bounds.max.distanceTo(new Vector3(11, -19, 100))).toBeLessThan(1e-4);
  });
});

describe('item numbers', () => {
  const itemsOf = (objects) => staged(objects).parts.map(({ item }) => item);
  const crank = () =>
    mergeGeometries([
      new BoxGeometry(6, 1, 1),
      new BoxGeometry(1, 3, 1).translate(3, 1, 0),
      new BoxGeometry(1, 1, 2).translate(3, 3, 1),
    ]);

  test('are shared by separate copies of one shape, however they lie', () => {
    const moved = crank().rotateX(0.7).rotateZ(2).translate(40, -9, 3);
    expect(
      itemsOf([part('Crank', crank()), part('knot', new TorusKnotGeometry(1, 0.2, 16, 4)), part('Crank.001', moved)]),
    ).toEqual([1, 2, 1]);
  });

  test('differ for another size, a mirror image, another name or another colour', () => {
    const geometry = crank();
    const [first, larger, mirrored] = [0, 1, 2].map(() => part('Crank', geometry));
    larger.scale.setScalar(1.01);
    mirrored.scale.x = -1;
    const others = [part('Lever', geometry), part('Crank.001', geometry), part('Crank', geometry, [0, 0, 0], 'blue')];
    expect(itemsOf([first, larger, mirrored, ...others])).toEqual([1, 2, 3, 4, 1, 5]);
  });

  test('are shared by a symmetrical part and its mirror image', () => {
    const bracket = () => mergeGeometries([new BoxGeometry(6, 1, 2), new BoxGeometry(1, 3, 2).translate(3, 1, 0)]);
    expect(itemsOf([part('a', bracket().rotateY(0.3)), part('a', bracket().scale(-1, 1, 1).rotateX(1))])).toEqual([
      1, 1,
    ]);
  });
});

test('a colour replaces the glow of a part too, and a muted part has none', () => {
  const lamps = ['painted', 'muted'].map((name) => box(name));
  for (const { material } of lamps) material.emissive.set('red');
  const { parts } = staged(lamps, { parts: [{ pattern: 'painted', highlight: true, color: [0, 0, 1, 1] }] });
  expect(parts.map(({ mesh }) => mesh.material.emissive.getHex())).toEqual([0, 0]);
  expect(lamps[0].material.emissive.getHexString()).toBe('ff0000');
});

test('a motion of too many frames is refused, but can be posed', () => {
  const path = { center: [0, 0, 0], axis: [0, 1, 0], radius: 1, periodS: 1e9, phase: 0 };
  const settings = { lights: [{ type: 'point', color: [1, 1, 1, 1], intensity: 1, path }] };
  expect(() => staged([box('a')], settings, { moving: true })).toThrow(/limit of 100000 frames/);
  expect(staged([box('a')], settings).parts).toHaveLength(1);
});
