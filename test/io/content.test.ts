import { zipSync } from 'fflate';
import { Box3, Euler, Matrix4, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { describeModel } from '../../src/io/index.js';
import { drawLinesSync } from '../../src/lines/index.js';
import { stage } from '../../src/stage/index.js';
import { sceneOf } from '../stage/support.js';
import { colorsOf, load, meshesOf, refusal, seededRandom, trianglesIn } from './support.js';
import { type FbxNode, fbxNode, fbxWith, MODEL, OTHER, properties } from './writers/fbx.js';
import {
  binaryStl,
  DAE_INPUT,
  dae,
  daeSource,
  glb,
  gltf,
  model3mf,
  obj,
  object3mf,
  package3mf,
  ply,
  textStl,
} from './writers/meshes.js';
import { box, bytesOf, concat, QUARTERS_TGA } from './writers/shapes.js';

const BOX = box('Box');
const near = (values: number[], digits = 4) => values.map((value) => expect.closeTo(value, digits));
const namesIn = (model) => describeModel(model).parts.map(({ name }) => name);
const boundsOf = (model) => Object.values(describeModel(model).bounds).flat();
const in3mf = (resources: string, build?: string, others?) => ({
  'a.3mf': package3mf(model3mf(resources, build), others),
});
const besideBox = (node: string) => `<node name="Box"><instance_geometry url="#shape"/></node>${node}`;
const fbxGeometry = (kind: string, records: FbxNode[] = []) => ({
  objects: [['Geometry', [9n, 'Geometry::', kind], records] as FbxNode],
  links: [[9n, OTHER]],
});

describe('FBX scale inheritance', () => {
  test.each([
    [0, [3, 1, 1]],
    [1, [1, 3, 1]],
    [2, [1, 1, 1]],
  ])('InheritType %i', async (type, size) => {
    const child = fbxNode(OTHER, 'Child', MODEL, { InheritType: [type], 'Lcl Rotation': [0, 0, 90] });
    const { root } = await load({
      'a.fbx': fbxWith(box('Parent', [0, 0, 0], [1, 1, 1]), { 'Lcl Scaling': [1, 3, 1] }, child),
    });
    expect([...new Box3().setFromObject(root.getObjectByName('Child')).getSize(new Vector3())]).toEqual(near(size));
  });

  test('down a chain of type 0, rotations and scales multiply apart', async () => {
    const random = seededRandom(5);
    const three = (make) => [0, 1, 2].map(make);
    const steps = [0, 1, 2, 3].map((at) => ({
      InheritType: [0],
      'Lcl Translation': three(() => random(5)),
      'Lcl Rotation': three(() => random(180)),
      'Lcl Scaling': at === 1 ? [2, 2, 2] : three(() => 1 + random(3)),
    }));
    const nodes = steps.map((values, at) => fbxNode(BigInt(11 + at), `N${at}`, at ? BigInt(10 + at) : 0n, values));
    const { root } = await load({ 'a.fbx': fbxWith(BOX, {}, ...nodes) });
    const [turn, scale, world] = [new Matrix4(), new Vector3(1, 1, 1), new Matrix4()];
    for (const [at, step] of steps.entries()) {
      const position = new Vector3(...step['Lcl Translation']).applyMatrix4(world);
      turn.multiply(
        new Matrix4().makeRotationFromEuler(
          new Euler(...step['Lcl Rotation'].map((deg) => (deg * Math.PI) / 180), 'ZYX'),
        ),
      );
      world
        .copy(turn)
        .scale(scale.multiply(new Vector3(...step['Lcl Scaling'])))
        .setPosition(position);
      expect(meshesOf(root).find(({ name }) => name === `N${at}`).matrixWorld.elements).toEqual(near(world.elements));
    }
  });
});

describe('what the author hid', () => {
  const proxy = (values, parent = 0n) => fbxNode(OTHER, 'Proxy', parent, { 'Lcl Scaling': [3, 3, 3], ...values });
  const layer = {
    objects: [
      ['CollectionExclusive', [8n, 'DisplayLayer::Off', 'DisplayLayer'], [properties({ Show: [0] })]] as FbxNode,
    ],
    links: [[OTHER, 8n]],
  };
  const hiddenGroup = fbxNode(7n, 'Group', 0n, { Visibility: [0] }, 'Null');
  const gltfNodes = (first, second) => ({
    scenes: [{ nodes: [1, 0] }],
    nodes: [
      { name: 'Box', mesh: 0, ...first },
      { name: 'Proxy', mesh: 0, scale: [3, 3, 3], ...second },
    ],
  });
  const files = {
    'visibility.fbx': fbxWith(BOX, {}, proxy({ Visibility: [0] })),
    'show.fbx': fbxWith(BOX, {}, proxy({ Show: [0] })),
    'layer.fbx': fbxWith(BOX, {}, proxy({}), layer),
    'inherited.fbx': fbxWith(BOX, {}, hiddenGroup, proxy({}, 7n)),
    'visibility.glb': glb(BOX, {
      ...gltfNodes({}, { extensions: { KHR_node_visibility: { visible: false } } }),
      extensionsRequired: ['KHR_node_visibility'],
    }),
    'visibility.dae': dae(BOX, {
      nodes: besideBox(
        '<node name="Proxy"><scale>3 3 3</scale><instance_geometry url="#shape"/><extra><technique profile="FCOLLADA"><visibility>0</visibility></technique></extra></node>',
      ),
    }),
  };

  test.each(Object.keys(files))('%s: it is in no list or drawing, until a rule shows it', async (file) => {
    const model = await load({ [file]: files[file] });
    expect([namesIn(model), boundsOf(model), model.warnings]).toEqual([['Box'], [0, 0, 0, 1, 2, 3], []]);
    const { scene, camera, parts } = stage(sceneOf(), [model]);
    expect(drawLinesSync(scene, camera, { width: 80, height: 60 }).parts.map(({ name }) => name)).toEqual(['Box']);
    expect(parts.filter(({ hidden }) => !hidden).map(({ name, item }) => [name, item])).toEqual([['Box', 1]]);
    const revealed = stage(sceneOf({ parts: [{ pattern: 'Proxy', hidden: false }] }), [model]);
    expect(revealed.parts.map(({ hidden }) => hidden)).toEqual([false, false]);
  });

  test('an FBX node may decline to inherit it', async () => {
    const file = fbxWith(BOX, {}, hiddenGroup, proxy({ 'Visibility Inheritance': [0] }, 7n));
    expect(namesIn(await load({ 'a.fbx': file }))).toEqual(['Box', 'Proxy']);
  });

  test('only the finest level of detail is loaded', async () => {
    const levels = [fbxNode(7n, 'Levels', 0n, {}, 'LodGroup'), fbxNode(8n, 'Fine', 7n), fbxNode(9n, 'Coarse', 7n)];
    const preview = object3mf(box('Preview'), 2, 'pa:modelresolution="lowres"').replace(
      '</mesh>',
      '</mesh><pa:alternatives><pa:alternative objectid="1" modelresolution="fullres"/></pa:alternatives>',
    );
    for (const [source, names] of [
      [{ 'a.fbx': fbxWith(BOX, {}, ...levels) }, ['Box', 'Fine']],
      [
        { 'a.glb': glb(BOX, { ...gltfNodes({ extensions: { MSFT_lod: { ids: [1] } } }, {}), scenes: undefined }) },
        ['Box'],
      ],
      [in3mf(object3mf(BOX, 1) + preview, '<item objectid="2"/>'), ['Box']],
    ])
      expect(meshesOf((await load(source)).root).map(({ name }) => name)).toEqual(names);
  });

  test('levels that only their names declare are hidden, with a warning, unless they stand side by side', async () => {
    const model = await load({
      'a.obj': [box('Rock_LOD1'), box('Rock_LOD0'), box('Rock_LOD2', [5, 0, 0])].map(obj).join(''),
    });
    expect(namesIn(model)).toEqual(['Rock_LOD0', 'Rock_LOD2']);
    expect(model.warnings).toEqual(['a.obj has coarser levels of detail, which are hidden: "Rock_LOD1"']);
  });
});

describe('lines', () => {
  const withEdges = ply(BOX).replace(
    'end_header',
    'element edge 3\nproperty int vertex1\nproperty int vertex2\nend_header',
  );
  const files = {
    'polyline.obj': `${obj(BOX)}o Wire\nl 1 4 6\n`,
    'faces.obj': `${obj(BOX)}o Wire\nf 1 4\nf 4 6\n`,
    'Wire.ply': `${withEdges}0 3\n1 0\n3 5\n`,
    'a.fbx': fbxWith(
      BOX,
      {},
      fbxNode(OTHER, 'Wire', 0n, {}, 'Line'),
      fbxGeometry('Line', [
        ['Points', [Float64Array.from(BOX.points.flat())]],
        ['PointsIndex', [Int32Array.of(0, ~3, 3, ~5)]],
      ]),
    ),
    'lines.dae': dae({ ...BOX, name: 'Wire' }, { faces: `<lines>${DAE_INPUT}<p>0 3 3 5</p></lines>` }),
    'strips.dae': dae({ ...BOX, name: 'Wire' }, { faces: `<linestrips>${DAE_INPUT}<p>0 3 5</p></linestrips>` }),
    'a.glb': glb(
      { ...BOX, name: 'Wire', faces: [[0, 3, 5]] },
      { meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1, mode: 3 }] }] },
    ),
  };

  test.each(Object.keys(files))('%s gives named segments', async (file) => {
    const { root } = await load({ [file]: files[file] });
    const all = root.getObjectsByProperty('isLineSegments', true);
    expect(all.map(({ name }) => name)).toEqual(['Wire']);
    const { index, attributes } = all[0].geometry;
    const ends = [...(index?.array ?? Array(attributes.position.count).keys())];
    expect(ends.map((end) => [...new Vector3().fromBufferAttribute(attributes.position, end)])).toEqual(
      [0, 3, 3, 5].map((vertex) => BOX.points[vertex]),
    );
  });
});

describe('3MF beam lattices', () => {
  const STRUTS = {
    name: 'Lattice',
    points: [
      [0, 0, 0],
      [0, 0, 10],
      [10, 0, 10],
    ],
    faces: [],
  };
  const lattice = (settings: string, content: string) =>
    object3mf(STRUTS, 1).replace(
      '</mesh>',
      `<b:beamlattice radius="1" minlength="0.1" ${settings}>${content}</b:beamlattice></mesh>`,
    );
  const beam = (more = '') => `<b:beams><b:beam v1="0" v2="1" ${more}/></b:beams>`;
  const volumeOf = ({ root }) =>
    trianglesIn(root).reduce((sum, { points: [a, b, c] }) => sum + a.dot(b.clone().cross(c)) / 6, 0);
  const clipper = object3mf(box('Clip', [-5, -5, 2], [10, 10, 3]), 2);

  test.each([
    ['a capsule', lattice('', beam()), [-1, 11], 10 + 4 / 3],
    ['a frustum', lattice('cap="butt"', beam('r1="2" r2="1"')), [0, 10], 70 / 3],
    [
      'a ball',
      lattice(
        'cap="butt" b2:ballmode="mixed" b2:ballradius="2"',
        `${beam()}<b2:balls><b2:ball vindex="1"/></b2:balls>`,
      ),
      [0, 12],
      10 + 32 / 3,
    ],
    ['clipped to the inside', clipper + lattice('clippingmode="inside" clippingmesh="2"', beam()), [2, 5], 3],
    [
      'clipped to the outside',
      clipper + lattice('cap="butt" clippingmode="outside" clippingmesh="2"', beam()),
      [0, 10],
      7,
    ],
  ])('%s', async (_, resources, heights, volumeInPi) => {
    const model = await load(in3mf(resources));
    expect([boundsOf(model)[2], boundsOf(model)[5]]).toEqual(near(heights));
    expect(volumeOf(model) / (Math.PI * volumeInPi)).toBeCloseTo(0.98, 1);
  });

  test('is one part, with the colours of its beams', async () => {
    const colors = '<basematerials id="5"><base displaycolor="#FF0000"/><base displaycolor="#0000FF"/></basematerials>';
    const model = await load(
      in3mf(
        colors +
          lattice('pid="5" pindex="0"', '<b:beams><b:beam v1="0" v2="1"/><b:beam v1="1" v2="2" p1="1"/></b:beams>'),
      ),
    );
    expect(colorsOf(meshesOf(model.root)[0])).toEqual(['ff0000', '0000ff']);
    expect(stage(sceneOf({ callouts: true }), [model]).parts).toHaveLength(1);
  });
});

test('a 3MF composite has the mixed colour of its materials', async () => {
  const mix =
    '<basematerials id="5"><base displaycolor="#FF0000"/><base displaycolor="#0000FF"/></basematerials><m:compositematerials id="6" matid="5" matindices="0 1"><m:composite values="0.5 0.5"/></m:compositematerials>';
  const { root } = await load(in3mf(mix + object3mf(BOX, 1, 'pid="6" pindex="0"')));
  expect(colorsOf(meshesOf(root)[0])).toEqual(['bc00bc']);
});

describe('content that is not read is named', () => {
  const spline = '<library_geometries><geometry id="s"><spline/></geometry></library_geometries>';
  const negative = '<config><object id="1"><part id="9" subtype="negative_part"/></object></config>';
  const cut =
    '<object id="2" name="Cut"><bo:booleanshape objectid="1"><bo:boolean objectid="1"/></bo:booleanshape></object>';
  const pointer = { path: 'pointer', extensions: { KHR_animation_pointer: { pointer: '/materials/0/alphaCutoff' } } };
  test.each([
    [
      /NURBS surfaces.*"Canopy"/,
      { 'a.fbx': fbxWith(BOX, {}, fbxNode(OTHER, 'Canopy', 0n, {}, 'Nurbs'), fbxGeometry('NurbsSurface')) },
    ],
    [/free-form surfaces.*"Canopy"/, { 'a.obj': `${obj(BOX)}g Canopy\nsurf 0 1 0 1 1 2 3 4\nend\n` }],
    [/points.*"Box"/, { 'a.obj': `${obj(BOX)}p 1\n` }],
    [/library lacks.*"Blue"/, { 'a.obj': `mtllib a.mtl\nusemtl Blue\n${obj(BOX)}`, 'a.mtl': 'newmtl Red\nKd 1 0 0' }],
    [
      /splines.*"Rail"/,
      {
        'a.dae': dae(BOX, {
          libraries: spline,
          nodes: besideBox('<node name="Rail"><instance_geometry url="#s"/></node>'),
        }),
      },
    ],
    [
      /other files.*"Lid"/,
      { 'a.dae': dae(BOX, { nodes: besideBox('<node name="Lid"><instance_geometry url="lid.dae#s"/></node>') }) },
    ],
    [
      /further scenes.*"Spares"/,
      {
        'a.glb': glb(BOX, {
          scenes: [{ nodes: [0] }, { name: 'Spares', nodes: [1] }],
          nodes: [{ mesh: 0 }, { mesh: 0 }],
        }),
      },
    ],
    [
      /keys for materials.*"Fade"/,
      {
        'a.glb': glb(BOX, {
          animations: [{ name: 'Fade', channels: [{ sampler: 0, target: pointer }], samplers: [] }],
        }),
      },
    ],
    [/painted colours.*"Box"/, in3mf(object3mf(BOX, 1, '', () => 'paint_color="4"'))],
    [/negative parts.*"Box"/, in3mf(object3mf(BOX, 1), undefined, { 'Metadata/model_settings.config': negative })],
    [/boolean operations.*"Cut"/, in3mf(object3mf(BOX, 1) + cut, '<item objectid="2"/>')],
    [/room for 25 triangles.*12/, { 'a.stl': concat(binaryStl(BOX), binaryStl(BOX)) }],
  ])('%s', async (warning, files) => {
    const model = await load(files);
    expect(model.warnings).toEqual([expect.stringMatching(warning)]);
    expect(describeModel(model).triangles).toBe(12);
  });

  test('in the error, where there is nothing else', async () => {
    expect(await refusal({ 'a.obj': 'v 0 0 0\no Canopy\nsurf 0 1 0 1 1 1 1 1\n' })).toMatch(
      /no triangles; it has free-form surfaces.*"Canopy"/,
    );
  });
});

describe('an empty mesh is skipped', () => {
  const NOTHING = { name: 'Empty', points: [], faces: [] };
  const emptyDae = `<library_geometries><geometry id="e"><mesh>${daeSource('none', [], 0)}<vertices id="ev"><input semantic="POSITION" source="#none"/></vertices><triangles count="0"><input semantic="VERTEX" source="#ev"/><p/></triangles></mesh></geometry></library_geometries>`;
  const { accessors, meshes } = JSON.parse(gltf(BOX));
  test.each([
    {
      'a.dae': dae(BOX, {
        libraries: emptyDae,
        nodes: besideBox('<node name="Empty"><instance_geometry url="#e"/></node>'),
      }),
    },
    { 'a.fbx': fbxWith(BOX, {}, fbxNode(OTHER, 'Empty', 0n, {}, 'Null'), fbxGeometry('Mesh')) },
    { 'a.stl': textStl(NOTHING) + textStl(BOX) },
    { 'a.obj': obj(NOTHING) + obj(BOX) },
    in3mf(object3mf(BOX, 1) + object3mf(NOTHING, 2), '<item objectid="1"/><item objectid="2"/>'),
    {
      'a.glb': glb(BOX, {
        scenes: [{ nodes: [0, 1, 2] }],
        nodes: [{ name: 'Box', mesh: 0 }, { mesh: 1 }, { mesh: 2 }],
        meshes: [...meshes, {}, { primitives: [{ attributes: { POSITION: 2 } }] }],
        accessors: [...accessors, { componentType: 5126, type: 'VEC3', count: 0 }],
      }),
    },
  ])('%#', async (files) => {
    const model = await load(files);
    expect([namesIn(model), model.warnings]).toEqual([['Box'], []]);
  });
});

test.each([
  ['a.mtl # library', 'Red # paint', 'Red'],
  ['a.mtl#library', 'Red #paint', 'Red # bright'],
  ['a.mtl', 'Material #25', 'Material #25'],
])('OBJ comments are no part of a name: %s, %s, %s', async (library, used, defined) => {
  const { root, warnings } = await load({
    'a.obj': `mtllib ${library}\nusemtl ${used}\n${obj(box('Bolt #2 # spare'))}`,
    'a.mtl': `newmtl Material #24\nKd 0 0 1\nnewmtl ${defined}\nKd 1 0 0 # red\nmap_Kd a.tga # tiles`,
    'a.tga': QUARTERS_TGA,
  });
  const [mesh] = meshesOf(root);
  expect([mesh.name, colorsOf(mesh), warnings]).toEqual(['Bolt #2', ['ff0000'], []]);
});

test.each([
  ['', ['ffffff', false, false]],
  ['map_Ke a.tga', ['ffffff', true, false]],
  ['map_Ke a.tga\nmap_Kd b.tga', ['ffffff', true, true]],
  ['map_Ke missing.tga', ['000000', false, false]],
  ['map_Kd a.tga', ['000000', false, true]],
  ['map_Kd a.tga\nmap_Ke a.tga', ['000000', false, true]],
  ['Kd 0 0 0\nmap_Ke a.tga', ['000000', false, true]],
])('Ke of MTL glows through its image, and washes none out: %j', async (statements, expected) => {
  const { root } = await load({
    'a.obj': `mtllib a.mtl\nusemtl m\n${obj(BOX)}`,
    'a.mtl': `newmtl m\nKe 1 1 1\n${statements}`,
    'a.tga': QUARTERS_TGA,
    'b.tga': QUARTERS_TGA,
  });
  const { emissive, emissiveMap, map } = meshesOf(root)[0].material;
  expect([emissive.getHexString(), emissiveMap !== null, map !== null]).toEqual(expected);
});

test('a file that is no model of ours is called what it is', async () => {
  const zipOf = (name: string) => zipSync({ [name]: bytesOf('content') });
  for (const [file, content, kind] of [
    ['a.3mf', zipOf('scene.usdc'), /is a USDZ package/],
    ['a.3mf', zipOf('notes.txt'), /is a zip archive, not a model/],
    ['a.docx', zipOf('word/document.xml'), /is an office document/],
    ['a.f3d', zipOf('Manifest.dat'), /CAD program's own file.*STEP/],
    ['a.ifc', "ISO-10303-21;\nHEADER;\nFILE_SCHEMA(('IFC4'));", /is an IFC building model/],
    ['a.fbx', 'BLENDER-v402', /is a Blender file/],
    ['a.stl', '  0\r\nSECTION\r\n  2\r\nHEADER', /is a DXF drawing/],
    ['a.dae', '<?xml version="1.0"?><!-- made --><X3D profile="Full"/>', /VRML or X3D/],
    ['a.SLDPRT', 'anything', /CAD program's own file/],
    ['a.3mf', package3mf('%3McF\0\0\0'), /is encrypted/],
  ])
    expect(await refusal({ [file]: content })).toMatch(kind);
});

test.each([
  ['0,001', []],
  ['1', [expect.stringMatching(/units for single parts.*"Lid"/)]],
])("a Collada node's unit of %s is compared with the file's, also in decimal commas", async (metres, warnings) => {
  const nodes = `<node name="Lid"><asset><unit meter="${metres}"/></asset><instance_geometry url="#shape"/></node>`;
  const model = await load({ 'a.dae': dae(BOX, { nodes }).replace('0.001', '0,001') });
  expect([model.unit, model.warnings]).toEqual(['mm', warnings]);
});

test('a mesh that a file repeats is stored once, and one that differs in any way is not', async () => {
  const shapes = [
    box('First'),
    box('Longer', [0, 0, 0], [1, 2, 3.001]),
    box('Again'),
    { ...box('Turned'), faces: BOX.faces.map((face) => face.toReversed()) },
  ];
  const meshes = meshesOf((await load({ 'a.obj': shapes.map(obj).join('') })).root);
  expect(meshes.map(({ name }) => name)).toEqual(['First', 'Longer', 'Again', 'Turned']);
  expect(meshes.map((own) => meshes.findIndex(({ geometry }) => geometry === own.geometry))).toEqual([0, 1, 0, 3]);
});
