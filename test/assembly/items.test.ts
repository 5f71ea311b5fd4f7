import { BoxGeometry, CylinderGeometry, ExtrudeGeometry, Path, Shape, Vector2 } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { describe, expect, test } from 'vitest';
import { listItems, partsListWarnings } from '../../src/documents/parts-list.js';
import { stage } from '../../src/stage/index.js';
import { load } from '../io/support.js';
import { step } from '../io/writers/cad.js';
import { model3mf, object3mf, package3mf } from '../io/writers/meshes.js';
import { box as solid } from '../io/writers/shapes.js';
import { box, group, part, sceneOf, staged, tube, turned } from '../stage/support.js';

const rowsOf = (objects, settings = {}) =>
  listItems(staged(objects, { callouts: true, ...settings }).parts).map(({ text, name, quantity }) =>
    [text, name, quantity].join(),
  );
const warningsFor = (objects, settings = {}) => partsListWarnings(staged(objects, settings).parts);
const namesIn = async (files) => listItems(stage(sceneOf(), [await load(files)]).parts).map(({ name }) => name);
const itemsOf = (objects) => staged(objects).parts.map(({ item }) => item);

describe('names', () => {
  test.each([
    ['Bolt', 'Bolt.001', 'Bolt (2)', 'Bolt:3', 'Bolt<2>'],
    ['Bolt.012', 'Bolt.047'],
    ['Bolt', 'Bolt (1)', 'Bolt (1) (2)', 'Bolt (2):4'],
    ['Bolt', 'Bolt.1', 'Bolt.2'],
    ['Bolt:1', 'Bolt:2'],
    ['Bolt', 'Bolt_1', 'Bolt001', 'Bolt '],
  ])('%s, %s and the like are copies', (...names) => {
    expect(rowsOf(names.map((name) => box(name)))).toEqual([`1,Bolt,${names.length}`]);
  });

  test.each([
    ['Fuse 5A', 'Fuse 10A'],
    ['Marker 1001', 'Marker 1002'],
    ['Marker', 'Marker 1', 'Marker 2'],
    ['Marker', 'Marker_1001', 'Marker-1', 'Marker (1001)', 'Marker1001'],
    ['Resistor (100)', 'Resistor (220)'],
    ['Resistor (10)', 'Resistor (12)', 'Resistor (100)', 'Resistor (220)', 'Resistor (470)'],
    ['Fuse 2', 'Fuse 2.5'],
    ['Shim 0.001', 'Shim 0.002'],
    ['Shim .002', 'Shim .005'],
    ['Gear 1:2', 'Gear 1:3', 'Gear 1:50'],
    ['Key No.1', 'Key No.2'],
    ['Fuse<5>', 'Fuse<30>'],
    ['Fuse (1)', 'Fuse (2)'],
    ['GB-001', 'GB-002'],
    ['PN001', 'PN002'],
    ['Wire_1', 'Wire_2'],
    ['1001', '1002'],
    ['Body', 'Shell', 'Body 1001', 'Body 1002'],
  ])('%s, %s and the like are different parts', (...names) => {
    expect(rowsOf(names.map((name) => box(name)))).toEqual(names.map((name, at) => `${at + 1},${name},1`));
  });

  test('a doubtful number is a count beside the original, or on instances of one mesh', () => {
    expect(rowsOf([box('Bearing 608'), box('Bearing 608.001')])).toEqual(['1,Bearing 608,2']);
    const geometry = new BoxGeometry();
    const names = ['Bolt-1', 'Bolt-2', 'Fuse-5', 'Fuse-30'];
    expect(itemsOf(names.map((name) => part(name, geometry)))).toEqual([1, 1, 2, 3]);
  });

  test.each([
    ['Bolt.#', 3, 150],
    ['Bolt.#', 1, 150],
    ['Bolt#', 3, 150],
    ['Bolt:#', 1, 1100],
    ['Bolt (#)', 1, 1100],
  ])('a count such as %s, of %i digits, runs on to %i', (form, digits, count) => {
    const geometry = new BoxGeometry();
    const numbers = [...Array.from({ length: count }, (_, at) => at + 1), 90_210];
    const names = numbers.map((number) => form.replace('#', String(number).padStart(digits, '0')));
    expect(rowsOf(names.map((name) => part(name, geometry)))).toEqual([`1,Bolt,${count}`, `2,${names[count]},1`]);
  });

  test('STEP products of one name differ by their ids, unless those only count copies', async () => {
    const ids = ['1001', '1002', '1002_1', 'MK.001', 'MK.002', 'Marker.1', 'Marker.2'];
    const children = ids.map((name, at) => ({ product: { name, solids: [{ shape: solid('') }] }, at: [9 * at, 0, 0] }));
    const text = step({ name: 'Rail', children }).replace(/PRODUCT\('([1M].+?)','.+?'/g, "PRODUCT('$1','Marker'");
    const { parts } = stage(sceneOf(), [await load({ 'a.step': text })]);
    expect(listItems(parts).map(({ name, quantity }) => [name, quantity])).toEqual([
      ['Marker (1001)', 1],
      ['Marker (1002)', 2],
      ['Marker (MK.001)', 1],
      ['Marker (MK.002)', 1],
      ['Marker', 2],
    ]);
  });

  test('STEP products whose ids are their names are never copies of a product that is not there', async () => {
    const names = ['AB.001', 'AB.002'];
    const children = names.map((name, at) => ({
      product: { name, solids: [{ shape: solid('') }] },
      at: [9 * at, 0, 0],
    }));
    expect(await namesIn({ 'a.step': step({ name: 'Rail', children }) })).toEqual(names);
  });

  test('3MF objects and build items differ by their part numbers', async () => {
    const objects = [1, 2].map((id) => object3mf(solid('Marker'), id, `partnumber="100${id}"`)).join('');
    const build = '<item objectid="1"/><item objectid="2"/><item objectid="2" partnumber="A&amp;B"/>';
    expect(await namesIn({ 'a.3mf': package3mf(model3mf(objects, build)) })).toEqual([
      'Marker (1001)',
      'Marker (1002)',
      'Marker (A&B)',
    ]);
  });

  test.each(['Body1', 'Object_4', 'defaultMaterial'])('a lone %s has the name of its node', (name) => {
    const nodes = ['Fuse 5A:1', 'Fuse 30A:1', 'Fuse 5A:2'].map((own) => group(own, group('Node', box(name))));
    expect(rowsOf(nodes)).toEqual(['1,Fuse 5A,2', '2,Fuse 30A:1,1']);
  });

  test('a glTF mesh with no name has that of its node', async () => {
    const uri = `data:application/octet-stream;base64,${Buffer.from(Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0).buffer).toString('base64')}`;
    const gltf = {
      asset: { version: '2.0' },
      scenes: [{ nodes: [0, 1] }],
      nodes: [{ name: '12V', children: [2] }, { name: '24V', children: [3] }, { mesh: 0 }, { mesh: 0 }],
      meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
      accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3' }],
      bufferViews: [{ buffer: 0, byteLength: 36 }],
      buffers: [{ uri, byteLength: 36 }],
    };
    expect(await namesIn({ 'a.gltf': JSON.stringify(gltf) })).toEqual(['12V', '24V']);
  });

  test('the unnamed bodies of different groups are different parts', () => {
    const motors = ['12V:1', '24V:1', '12V:2'].map((name) => group(name, box('Body1'), box('Body2', [1, 2, 3])));
    expect(rowsOf(motors)).toEqual(['1,Body1 (12V),2', '2,Body2 (12V),2', '3,Body1 (24V),1', '4,Body2 (24V),1']);
  });

  test('names that differ are never merged in silence', () => {
    const wheels = ['Left', 'Right'].map((name) => group(name, box('Wheel')));
    expect(warningsFor([box('AB.001'), box('AB.002'), box('Nut'), box('Nut'), ...wheels])).toEqual([
      expect.stringContaining('copies: AB.001, AB.002; Left, Right.'),
    ]);
  });

  test('unless the author has named their item', () => {
    const warningsWith = (item) =>
      warningsFor([box('AB.001'), box('AB.002')], { items: [{ number: 1, part: 'AB.001', ...item }] });
    expect([warningsWith({}), warningsWith({ name: 'Peg' })]).toEqual([[expect.stringContaining('copies: AB')], []]);
  });

  test('namesakes differ by material, and their rows say so', () => {
    const leds = ['red', 'blue', 'red'].map((color) => part('LED', new BoxGeometry(), [0, 0, 0], color));
    expect(rowsOf(leds)).toEqual(['1,LED (#ff0000),2', '2,LED (#0000ff),1']);
    const washers = ['Steel', 'Nylon', 'Steel.001'].map((name) => {
      const washer = box('Washer');
      washer.material.name = name;
      return washer;
    });
    expect(rowsOf(washers)).toEqual(['1,Washer (Steel),2', '2,Washer (Nylon),1']);
  });

  test('rows of one name show their sizes, however they lie, or get a warning', () => {
    const askew = part('Rod', new BoxGeometry(2, 1, 30).rotateX(0.7).rotateZ(2));
    expect(rowsOf([box('Rod', [1, 20, 2]), askew])).toEqual(['1,Rod (20 x 2 x 1),1', '2,Rod (30 x 2 x 1),1']);
    expect(rowsOf([box('Rod', [1000.5, 1, 1]), box('Rod ', [1001, 1, 1])])).toEqual([
      '1,Rod (1000.5 x 1 x 1),1',
      '2,Rod (1001 x 1 x 1),1',
    ]);
    expect(warningsFor([part('Ring', tube(5, 3, 1)), part('Ring', tube(5, 4, 1))])).toEqual([
      expect.stringContaining('Ring (items 1, 2)'),
    ]);
  });

  test('parts with made-up names go by shape and colour', () => {
    const red = part('Object_9', new BoxGeometry(), [0, 0, 0], 'red');
    expect(itemsOf([box('Object_4'), box('Object_170'), red])).toEqual([1, 1, 2]);
    const bodies = [1, 2, 1].map((side, at) => new BoxGeometry(side).translate(5 * at, 0, 0));
    expect(rowsOf([part('print', mergeGeometries(bodies))])).toEqual(['1,print 1,2', '2,print 2,1']);
  });
});

describe('shapes', () => {
  /** 200 × 120 × 2, with round holes as x, y and diameter. */
  function plate(holes, sides = 24) {
    const outline = new Shape().moveTo(-100, -60).lineTo(100, -60).lineTo(100, 60).lineTo(-100, 60);
    for (const [x, y, diameter] of holes) {
      const corner = (_, at) => new Vector2(diameter / 2, 0).rotateAround(new Vector2(), (2 * Math.PI * at) / sides);
      outline.holes.push(new Path(Array.from({ length: sides }, corner).map((point) => point.add({ x, y }))));
    }
    return new ExtrudeGeometry(outline, { depth: 2, bevelEnabled: false });
  }
  const areOne = (a, b) =>
    itemsOf([part('Part', a), part('Part', b.rotateX(0.7).rotateZ(2).translate(400, -90, 3))])[1] === 1;
  const HOLE = [40, 20, 3];
  const rod = (dimple, sides) => turned([[0, 0], [50, 0], [50, 200], ...dimple, [0, 200 - dimple.length / 2]], sides);

  test.each([
    ['a hole', plate([]), plate([[40, 20, 1]])],
    ['a further hole', plate([HOLE]), plate([HOLE, [0, 0, 0.5]])],
    ['a wider hole', plate([HOLE]), plate([[40, 20, 3.2]])],
    ['a wider hole with other facets', plate([HOLE]), plate([[40, 20, 3.2]], 36)],
    ['a moved hole', plate([HOLE]), plate([[41, 20, 3]])],
    [
      'a blind hole',
      rod([], 24),
      rod(
        [
          [1, 200],
          [1, 199],
        ],
        24,
      ),
    ],
    ['a hundredth of the diameter', new CylinderGeometry(5, 5, 30, 24), new CylinderGeometry(5.05, 5.05, 30, 32)],
  ])('%s makes another part', (_, a, b) => expect(areOne(a, b)).toBe(false));

  test.each([
    ['a plate', plate([HOLE], 12), plate([HOLE], 64)],
    ['a pin', new CylinderGeometry(5, 5, 30, 16), new CylinderGeometry(5, 5, 30, 64, 3)],
    ['a washer', tube(10, 5, 1, 20), tube(10, 5, 1, 48)],
    ['a block', new BoxGeometry(1, 2, 3), new BoxGeometry(1, 2, 3, 4, 2, 3)],
  ])('two tessellations of %s are one part', (_, a, b) => expect(areOne(a, b)).toBe(true));
});

describe('labels', () => {
  const bearing = (name, balls = 3) =>
    group(name, box('Ring', [4, 4, 1]), ...Array.from({ length: balls }, () => box('Ball')));
  const labelled = (labels) => ({ parts: Object.entries(labels).map(([pattern, label]) => ({ pattern, label })) });

  test('a labelled group is one item, and its copies are counted', () => {
    const objects = () => [box('Shaft', [1, 1, 9]), group('Bearings', bearing('Bearing:1'), bearing('Bearing:2'))];
    expect(rowsOf(objects(), labelled({ 'Bearing*': 'B' }))).toEqual(['1,Shaft,1', 'B,Bearing,2']);
    expect(rowsOf(objects(), labelled({ Bearings: 'B' }))).toEqual(['1,Shaft,1', 'B,Bearings,1']);
    expect(rowsOf(objects(), labelled({ Bearings: 'B', Shaft: 'S', 'Ring#1': 'R' }))).toEqual([
      'S,Shaft,1',
      'R,Ring,1',
      'B,Bearings,1',
    ]);
  });

  test.each([
    { Sub: 'S', Bearing: 'B' },
    { Bearing: 'B', Sub: 'S' },
  ])('a label inside a labelled group keeps its row, with a warning: %o', (labels) => {
    const objects = () => [group('Sub', bearing('Bearing'), box('Pin'))];
    expect(rowsOf(objects(), labelled(labels))).toEqual(['B,Bearing,1', 'S,Sub,1']);
    expect(warningsFor(objects(), labelled(labels))).toEqual([expect.stringContaining('"B" in Sub')]);
  });

  test('a group of identical parts is so many of them', () => {
    expect(rowsOf([group('Bolts', box('Bolt'), box('Bolt'))], labelled({ 'Bolt*': 'M5' }))).toEqual(['M5,Bolt,2']);
  });

  test('different items with one label get a warning', () => {
    const warningsOf = (labels) =>
      partsListWarnings(
        staged([box('Nut'), box('Nut'), box('Pin'), bearing('Race'), bearing('Race', 4)], labelled(labels)).parts,
      );
    expect(warningsOf({ Nut: 'A', Pin: 'B' })).toEqual([]);
    expect(warningsOf({ Nut: 'A', Pin: 'A' })).toEqual([expect.stringMatching(/"A" .* 2 different items: Nut, Pin/)]);
    expect(warningsOf({ Pin: '1' })).toEqual([expect.stringMatching(/"1" .*Nut, Pin/)]);
    expect(warningsOf({ Race: 'R' })).toEqual([expect.stringMatching(/"R" .*Race, Race/)]);
  });
});
