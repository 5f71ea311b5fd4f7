import { gzipSync, zipSync } from 'fflate';
import { Box3, type LineSegments, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { describeModel, packModel, threadTessellator, unpackModel } from '../../src/io/index.js';
import { brepOf } from '../../src/mesh/brep.js';
import { Edge } from '../../src/mesh/features/edge.js';
import { edgeKindsOf } from '../../src/mesh/features/edge-kinds.js';
import { grouped } from '../../src/mesh/grouped.js';
import { topologyOf } from '../../src/mesh/topology/topology.js';
import { InkwrightError } from '../../src/spec/errors.js';
import { Fault } from '../../src/spec/faults.js';
import { areaOf, colorsOf, load, meshesOf, outline, refusal, seededRandom } from '../io/support.js';
import { type StepProduct, type StepWriter, step } from '../io/writers/cad.js';
import { box } from '../io/writers/shapes.js';
import { BUSH, type Corner, turned, turnedFaces } from './turned.js';

const inThread = threadTessellator();
const results = new Map();
/** Most tests hold the same solids. */
function tessellator(job) {
  const key = JSON.stringify([job.deflection, Buffer.from(job.bytes).toString()]);
  if (!results.has(key)) results.set(key, inThread(job));
  return results.get(key);
}
const read = (product: StepProduct | string, options = {}) =>
  load(
    { 'a.step': typeof product === 'string' ? product : step(product) },
    { tessellator, pictureSidePx: 800, ...options },
  );
const holding = (name: string, ...products: StepProduct[]): StepProduct => ({
  name,
  children: products.map((product, place) => ({ product, at: [10 * place, 0, 0] })),
});
const [RED, BLUE] = [
  [1, 0, 0],
  [0, 0, 1],
];
const block = { name: 'Block', solids: [{ shape: box(''), color: RED }] };
const bush: StepProduct = { name: 'Bush', items: (writer) => [turned(writer, BUSH)] };
const boundsOf = (object) => {
  const { min, max } = new Box3().setFromObject(object, true);
  return [...min, ...max].map((value) => Number(value.toFixed(3)) + 0);
};

/** The kinds of the mesh's edges at each corner of the bush's profile. Each must lie on its circle in the table. */
function kindsAround({ geometry }) {
  const topology = topologyOf(geometry);
  const { kinds, brepEdges } = edgeKindsOf(geometry, topology, 30);
  const found = BUSH.map(() => new Set());
  for (const [edge, place] of brepEdges.entries()) {
    if (place < 0) {
      expect(kinds[edge]).toBe(Edge.smooth);
      continue;
    }
    const { centre, radius } = brepOf(geometry).edges[place].curve;
    const vertex = new Vector3().fromArray(topology.positions, 3 * topology.triangles[edge]);
    expect(vertex.distanceTo(new Vector3(...centre))).toBeCloseTo(radius, 5);
    found[BUSH.findIndex(([r, z]) => r === radius && z === centre[2])].add(Object.keys(Edge)[kinds[edge]]);
  }
  return found.map((own) => [...own].join());
}
const BUSH_KINDS = ['sharp', 'sharp', 'sharp', 'smooth', 'tangent', 'tangent', 'sharp'];

describe('tables', () => {
  test('hold the surfaces and circles of the file, and give edges their kinds', async () => {
    const [mesh] = meshesOf(unpackModel(packModel(await read(bush))).root);
    expect(brepOf(mesh.geometry).faces).toMatchObject([
      { type: 'plane' },
      { type: 'cone', radius: 3, axis: [0, 0, 1], halfAngleRad: expect.closeTo(Math.PI / 4, 9) },
      { type: 'cylinder', radius: 4 },
      { type: 'cylinder', radius: 4 },
      { type: 'torus', origin: [0, 0, 5], radius: 3, tubeRadius: 1 },
      { type: 'plane', origin: [0, 0, 6] },
      { type: 'cylinder', radius: 1.1 },
    ]);
    expect(kindsAround(mesh)).toEqual(BUSH_KINDS);
  });

  test('loose faces are one part, with the same edges', async () => {
    const items = (writer: StepWriter) =>
      turnedFaces(writer, BUSH, { isLoose: true }).map((face, place) =>
        place % 2
          ? writer.paint(face, BLUE)
          : writer.add(`SHELL_BASED_SURFACE_MODEL('',(${writer.add(`OPEN_SHELL('',(${face}))`)}))`),
      );
    const { root } = await read({ name: 'Skin', items });
    expect([outline(root), colorsOf(meshesOf(root)[0])]).toEqual([['Skin'], ['cccccc', '0000ff']]);
    expect(kindsAround(meshesOf(root)[0])).toEqual(BUSH_KINDS);
  });

  test('a border that they do not list is sharp, and edges on one pair of faces are told apart by geometry', async () => {
    const [{ geometry }] = meshesOf((await read(bush)).root);
    const { faces, edges } = brepOf(geometry);
    const decoys = edges.map((edge) => ({
      ...edge,
      path: undefined,
      curve: { ...edge.curve, radius: 2 },
      continuity: 'sharp',
    }));
    const bare = edges.map((edge) => ({ ...edge, path: undefined }));
    const withEdges = (own) => Object.assign(geometry.clone(), { userData: { brep: { faces, edges: own } } });
    expect(kindsAround({ geometry: withEdges([...decoys, ...bare]) })).toEqual(BUSH_KINDS);
    const unlisted = withEdges([]);
    expect(new Set(edgeKindsOf(unlisted, topologyOf(unlisted), 30).kinds)).toEqual(new Set([Edge.smooth, Edge.sharp]));
  });

  test('follow the recentring of far geometry', async () => {
    const far = BUSH.map(([r, z, centre]): Corner => [r, z + 1e6, centre && [centre[0], centre[1] + 1e6]]);
    const [mesh] = meshesOf((await read({ name: 'Far', items: (writer) => [turned(writer, far)] })).root);
    const { faces, edges } = brepOf(mesh.geometry);
    expect([mesh.position.z, faces[4].origin[2], edges[0].curve.centre[2], edges[0].path[0][2]]).toEqual([
      1e6 + 3,
      2,
      -3,
      -3,
    ]);
  });

  test('a part in inches and degrees takes its place in an assembly in millimetres', async () => {
    const part = { name: 'Bush', isImperial: true, items: (writer) => [turned(writer, BUSH, 180 / Math.PI)] };
    const model = await read({ name: 'Top', children: [{ product: part, at: [0, 0, 10] }] });
    const [mesh] = meshesOf(model.root);
    expect(brepOf(mesh.geometry).faces[1]).toMatchObject({
      radius: 3 * 25.4,
      halfAngleRad: expect.closeTo(Math.PI / 4, 9),
    });
    expect([boundsOf(mesh)[2], boundsOf(mesh)[5], model.warnings]).toEqual([10, 162.4, []]);
    expect(areaOf(mesh) / areaOf((await read(bush)).root) / 25.4 ** 2).toBeCloseTo(1, 3);
  });
});

describe('the tree', () => {
  test.each(['forward', 'reversed', 'mapped'] as const)('instances that are placed %s', async (placing) => {
    const arm = { name: 'Arm', children: [{ product: bush, at: [0, 0, 10] }] };
    const top = {
      name: 'Top',
      children: [0, 1].map((turn) => ({ product: arm, at: [0, 0, 100], z: [0, turn, 1 - turn] })),
    };
    const { root } = await read(step(top, placing));
    expect(outline(root)).toEqual([{ Top: [{ Arm: ['Bush'] }, { Arm: ['Bush'] }] }]);
    const [upright, lying] = meshesOf(root);
    expect([boundsOf(upright)[2], boundsOf(upright)[5], boundsOf(lying)[1], boundsOf(lying)[4]]).toEqual([
      110, 116, 10, 16,
    ]);
    expect(upright.geometry).toBe(lying.geometry);
  });

  test('a hidden mapped instance is left out, and the others keep their places', async () => {
    const text = step(holding('Top', block, block, block), 'mapped');
    const [, second] = [...text.matchAll(/(#\d+) = MAPPED_ITEM/g)].map(([, id]) => id);
    const hiding = `#90001 = STYLED_ITEM('',(),${second});\n#90002 = INVISIBILITY((#90001));\n`;
    const { root } = await read(text.replace(/ENDSEC;\s*END-ISO/, `${hiding}$&`));
    const [first, , third] = meshesOf((await read(text)).root).map(boundsOf);
    expect(meshesOf(root).map(boundsOf)).toEqual([first, third]);
  });

  test('an instance may have its own colour, and still shares its geometry', async () => {
    const children = [undefined, BLUE, undefined].map((color) => ({ product: block, at: [0, 0, 0], color }));
    const meshes = meshesOf((await read({ name: 'Top', children })).root);
    expect(meshes.flatMap(colorsOf)).toEqual(['ff0000', '0000ff', 'ff0000']);
    expect(new Set(meshes.map(({ geometry }) => geometry)).size).toBe(1);
  });

  test("solids with made-up names are one part, under their product's", async () => {
    const resistor = holding(
      'R_0603',
      { ...block, name: 'SOLID' },
      { ...bush, name: 'Open CASCADE STEP translator 7.6 2' },
    );
    const { root } = await read(holding('Board', resistor, { ...block, name: 'COMPOUND' }));
    expect(outline(root)).toEqual([{ Board: ['R_0603', 'Board'] }]);
    const { faces, edges } = brepOf(meshesOf(root)[0].geometry);
    expect([faces.length, edges.at(-1).faces, edges.at(-1).curve.centre]).toEqual([13, [11, 12], [10, 0, 6]]);
  });

  test('a sheet beside a solid is no second part, and what is hidden stays so', async () => {
    const items = (writer: StepWriter) => [
      writer.add(
        `SHELL_BASED_SURFACE_MODEL('Fill.1',(${writer.add(`OPEN_SHELL('',(${turnedFaces(writer, BUSH)[0]}))`)}))`,
      ),
      writer.hide(turned(writer, BUSH)),
    ];
    const { root } = await read({ ...block, items });
    expect([outline(root), brepOf(meshesOf(root)[0].geometry).faces.length]).toEqual([['Block'], 7]);
  });
});

test('solids that belong to no product are drawn if they are all there is, and else named', async () => {
  const unlinked = (text: string) => text.replace('SHAPE_DEFINITION_REPRESENTATION', 'OTHER_LINK');
  expect(outline((await read(unlinked(step(block)))).root)).toEqual(['a']);
  const spare = (writer: StepWriter) => {
    writer.add(`ADVANCED_BREP_SHAPE_REPRESENTATION('',(${turned(writer, BUSH)}),$)`);
    return [];
  };
  const { root, warnings } = await read({ ...block, items: spare });
  expect([outline(root), warnings]).toEqual([
    ['Block'],
    [expect.stringMatching(/solids that belong to no product.*: #\d+$/)],
  ]);
});

describe('other shapes', () => {
  const wire = ({ add, point, frame }: StepWriter) => {
    const arc = add(
      `TRIMMED_CURVE('',${add(`CIRCLE('',${frame([0, 0, 1])},5.)`)},(PARAMETER_VALUE(0.)),(${point([-5, 0, 1])}),.T.,.PARAMETER.)`,
    );
    return [
      add(
        `GEOMETRIC_CURVE_SET('',(${[arc, add(`POLYLINE('',(${point([0, 0, 0])},${point([0, 0, 3])}))`), point([9, 9, 9])]}))`,
      ),
    ];
  };

  test('curves are line segments under their name, also on their own', async () => {
    const [lines] = (await read({ name: 'Path', items: wire })).root.children as LineSegments[];
    expect([lines.name, lines.isLineSegments, boundsOf(lines)]).toEqual(['Path', true, [-5, 0, 0, 5, 5, 3]]);
    expect(lines.computeLineDistances().geometry.attributes.lineDistance.array.at(-1)).toBeCloseTo(5 * Math.PI + 3, 2);
  });

  test('a sketch beside a solid is left out, with a warning', async () => {
    const { root, warnings } = await read({ ...block, sketch: wire });
    expect([outline(root), warnings]).toEqual([
      ['Block'],
      ['a.step has construction curves, which are left out, in: Block'],
    ]);
  });

  test("AP242's triangles, strips and fans", async () => {
    const items = ({ add, paint }: StepWriter) => {
      const points = add("COORDINATES_LIST('',5,((0.,0.,0.),(6.,0.,0.),(6.,6.,0.),(0.,6.,0.),(3.,3.,4.)))");
      const base = add(`COMPLEX_TRIANGULATED_FACE('',${points},4,((0.,0.,-1.)),$,(1,4,2,3),((1,2,3,4)),())`);
      const sides = add(`COMPLEX_TRIANGULATED_FACE('',${points},5,(),$,(),(),((5,1,2,3,4)))`);
      const last = add(`TRIANGULATED_FACE('',${points},5,(),$,(),((4,1,5)))`);
      return [add(`TESSELLATED_SOLID('',(${[paint(base, BLUE), sides, last]}),$)`)];
    };
    const { root } = await read({ name: 'Pyramid', items });
    expect([outline(root), areaOf(root), colorsOf(meshesOf(root)[0])]).toEqual([['Pyramid'], 96, ['0000ff', 'cccccc']]);
  });

  test('a ball that is bounded only by a seam is whole', async () => {
    const items = ({ add, point, frame }: StepWriter) => {
      const vertex = add(`VERTEX_POINT('',${point([0, 0, -5])})`);
      const circle = add(`CIRCLE('',${frame([0, 0, 0], new Vector3(0, -1, 0), new Vector3(0, 0, -1))},5.)`);
      const seam = add(`EDGE_CURVE('',${vertex},${vertex},${circle},.T.)`);
      const loop = add(`EDGE_LOOP('',(${['.T.', '.F.'].map((way) => add(`ORIENTED_EDGE('',*,*,${seam},${way})`))}))`);
      const face = add(
        `ADVANCED_FACE('',(${add(`FACE_BOUND('',${loop},.T.)`)}),${add(`SPHERICAL_SURFACE('',${frame([0, 0, 0])},5.)`)},.T.)`,
      );
      return [add(`MANIFOLD_SOLID_BREP('',${add(`CLOSED_SHELL('',(${face}))`)})`)];
    };
    expect(areaOf((await read({ name: 'Ball', items })).root) / (100 * Math.PI)).toBeCloseTo(1, 2);
  });
});

describe('other files', () => {
  const files = {
    'top.step': step(
      holding('Top', { name: 'Leg', file: 'parts\\\\leg.stp' }, { name: 'Other leg', file: 'parts/leg.stp' }),
    ),
    'parts/leg.stp': step(holding('Leg', { name: 'Foot', file: 'foot.stp' })),
    'parts/foot.stp': step(block),
  };
  const TREE = [{ Top: [{ Leg: ['Foot'] }, { 'Other leg': ['Foot'] }] }];
  const zipped = (own) =>
    zipSync(Object.fromEntries(Object.entries(own).map(([name, text]) => [name, Buffer.from(text)])));

  test('parts are read from them once, each beside the file that names it', async () => {
    const { root, warnings } = await load(files, { tessellator });
    const [one, other] = meshesOf(root);
    expect([outline(root), warnings, colorsOf(other), boundsOf(other)[0]]).toEqual([TREE, [], ['ff0000'], 10]);
    expect(one.geometry).toBe(other.geometry);
  });

  test('one that is missing or cut off is a warning, and a loop an error', async () => {
    const top = step(holding('Top', block, { name: 'A', file: 'gone.stp' }, { name: 'B', file: 'half.stp' }));
    const { warnings } = await load({ 'a.step': top, 'half.stp': step(block).slice(0, 900) }, { tessellator });
    expect(warnings).toEqual([
      expect.stringMatching(/^a.step needs gone.stp: .*without/),
      expect.stringMatching(/half.stp, which is cut off/),
    ]);
    expect(await refusal({ ...files, 'parts/foot.stp': files['parts/leg.stp'] })).toMatch(
      /parts\/foot.stp is a part of itself/,
    );
  });

  test('zipped STEP opens, with the parts in its archive', async () => {
    expect(outline((await load({ 'top.stpZ': zipped(files) }, { tessellator })).root)).toEqual(TREE);
    expect(outline((await load({ 'a.stpz': gzipSync(Buffer.from(step(block))) }, { tessellator })).root)).toEqual([
      'Block',
    ]);
    expect(await refusal({ 'a.stpz': zipped(files) })).toMatch(/holds 3 STEP files/);
    expect(await refusal({ 'a.stpz': gzipSync(new Uint8Array(2 ** 26 + 1), { level: 1 }) })).toMatch(/is too large/);
  });

  test('a zip or an IFC file is called what it is', async () => {
    expect(await refusal({ 'a.zip': zipped(files) })).toMatch(/holds STEP; .* \.stpz/);
    expect(await refusal({ 'a.zip': zipped({ 'notes.txt': 'x' }) })).toBe(
      'a.zip is a zip archive, not a model; unpack it first',
    );
    expect(await refusal({ 'a.ifc': step(block).replace('AUTOMOTIVE_DESIGN', 'IFC4') })).toMatch(
      /is an IFC building model/,
    );
  });
});

describe('jobs', () => {
  async function jobsOf(text: string) {
    const jobs: string[] = [];
    const noting = (job) => {
      jobs.push(JSON.stringify([job.deflection, Buffer.from(job.bytes).toString()]));
      return tessellator(job);
    };
    await read(text, { tessellator: noting });
    return jobs;
  }

  test('are the same after a new export, but for the part that was revised; twins are one', async () => {
    const before = await jobsOf(step(holding('Top', block, bush, { ...bush, name: 'Twin' })));
    const taller = { name: 'Taller', solids: [{ shape: box('Body', [0, 0, 4]) }] };
    const after = await jobsOf(
      step(holding('New', taller, { ...bush, name: 'Renamed' })).replaceAll(/#(\d+)/g, '#7$1'),
    );
    expect([before.length, after.length, after[0] === before[0], after[1] === before[1]]).toEqual([2, 2, false, true]);
  });

  test('a solid that fails and a face with no triangles are named, and the rest is drawn', async () => {
    const text = step(holding('Top', block, bush));
    const failing = (job) =>
      Buffer.from(job.bytes).includes('TOROIDAL') ? Promise.reject(new Fault('failed on it')) : tessellator(job);
    const model = await read(text, { tessellator: failing });
    const solid = /(#\d+) = MANIFOLD_SOLID_BREP/.exec(text.slice(text.indexOf('TOROIDAL')))[1];
    expect(model.warnings).toEqual([expect.stringContaining(`left out: ${solid} of Bush (OpenCascade failed on it)`)]);
    expect(outline(model.root)).toEqual([{ Top: ['Block'] }]);
    const { warnings } = await read(text.replace('TOROIDAL_SURFACE', 'ODD_SURFACE'));
    expect(warnings).toEqual([
      expect.stringMatching(/faces that could not be tessellated.*: #\d+ of Bush \(odd surface\)$/),
    ]);
  });
});

describe('damage', () => {
  const sound = step(holding('Top', holding('Arm', block, bush), block), 'forward');

  test.each([
    ['a solid of the wrong type', 'MANIFOLD_SOLID_BREP', 'DIRECTION', 'parts with no shape, which are left out: Block'],
    [
      'a shape of nothing',
      /(?<=SOLID_BREP.*SHAPE_DEFINITION_REPRESENTATION\()#\d+/s,
      '$',
      'no shape, which are left out: Block',
    ],
    ['a usage of the wrong type', 'USAGE_OCCURRENCE', 'USAGE', 'make no sense'],
    ['a usage with no child', /(?<=OCCURRENCE\(.*)#\d+(?=,\$)/, '#1', 'make no sense'],
    ['a placing with no move', /(?<=WITH_TRANSFORMATION\()#\d+/, '$', 'make no sense'],
    ['a shell that has lost a face', /(?<=CLOSED_SHELL\('',\()#\d+/, '$', 'make no sense'],
    ['an unknown unit', '.METRE.', '.MPTRE.', 'make no sense: #2'],
    ['an unknown prefix', '.MILLI.', '.MILI.', 'make no sense: #2'],
    ['a prefix out of its place', '.MILLI.', '.MILLI.,$', 'make no sense: #2'],
    ['an edge of the wrong type', 'EDGE_CURVE', 'EDGE_CURV', 'make no sense'],
    ['a garbled word', '.MILLI.', '.MIL?LI.', 'make no sense: #2'],
    ['a number given twice', '#3 =', '#1 =', 'make no sense: #1'],
    ['an endless radius', /(?<=CYLINDRICAL_SURFACE\('',#\d+,)[\d.]+/, '1.E999', 'has a number that is out of range'],
  ])('%s is named', async (_, old, text, warning) => {
    expect((await read(sound.replace(old, text))).warnings.join()).toContain(warning);
  });

  test('a decoder that cannot be loaded is not blamed on the file', async () => {
    const { localTessellator } = await import('../../src/cad/tessellation/tessellator.js');
    await expect(read(block, { tessellator: localTessellator('no/occt.wasm') })).rejects.toThrow(
      'The decoder for STEP and IGES cannot be loaded from no/occt.wasm',
    );
  });

  test('an instance that has lost its mapped item is named', async () => {
    const text = step(holding('Top', block, bush), 'mapped').replace('MAPPED_ITEM', 'MAPPED');
    expect((await read(text)).warnings.join()).toMatch(/gives no place to some parts.*: Block/);
  });

  test('a usage with no placing is allowed: its part is named, and the file is not called damaged', async () => {
    const text = step(holding('Top', block, bush), 'forward').replace(/#\d+ = CONTEXT_DEPENDENT_SHAPE[^;]*;/, '');
    const { warnings } = await read(text.replace(/#\d+ = \( ?REPRESENTATION_RELATIONSHIP[^;]*;/, ''));
    expect(warnings).toEqual([expect.stringMatching(/gives no place to some parts.*: Block$/)]);
  });

  test('a spline that has lost a point is left out', async () => {
    const items = ({ add, point }: StepWriter) => [
      add(`BEZIER_CURVE('',2,(${point([0, 0, 0])},$,${point([1, 1, 0])}),.UNSPECIFIED.,.F.,.F.)`),
    ];
    const { warnings } = await read(holding('Top', block, { name: 'Wire', items }));
    expect(warnings).toEqual([expect.stringMatching(/curves that could not be read.*of Wire$/)]);
  });

  test('seeded, it ends in one clear line, or in a model that has all its parts or a warning', async () => {
    // Each type of entity is as likely as any other, or nearly all of it would fall on points.
    const types = [...grouped(sound.matchAll(/^#\d+ = (\(?\w+).*/gm), ([, type]) => type).values()];
    const tokens = sound.match(/#\d+|[A-Z_]{4,}/g);
    const random = seededRandom(12);
    const oneOf = (list) => list[random(list.length)];
    const ends = new Set();
    for (let round = 0; round < 120; round++) {
      const line = oneOf(oneOf(types));
      const { index, 0: token } = oneOf([...line[0].matchAll(/#\d+|-?\d+\.\d*|[A-Z_]{4,}|[(),;']/g)]);
      const other = oneOf(['', '$', '0.', '1.E308', '#999999', /#\d+/.exec(line[0])[0], oneOf(tokens), oneOf(tokens)]);
      const text = sound.slice(0, line.index + index) + other + sound.slice(line.index + index + token.length);
      const end = await read(text).then(
        (model) => {
          const isSound = describeModel(model).bounds.max.every(Number.isFinite);
          if (isSound && model.warnings.length > 0) return 'warned';
          return isSound && meshesOf(model.root).length >= 3 ? 'whole' : `${line[0]} with ${other} for ${token}`;
        },
        (error) => (error instanceof InkwrightError && error.cause instanceof Fault ? 'refused' : error),
      );
      ends.add(end);
    }
    expect([...ends].filter((end) => end !== 'refused').sort()).toEqual(['warned', 'whole']);
  });
});
