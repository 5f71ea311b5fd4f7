import { createEncoderModule } from 'draco3d';
import sharp from 'sharp';
import { Color, type InstancedMesh, type LineSegments, type SpotLight, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { describeModel, type Model } from '../../src/io/index.js';
import { areaOf, colorsOf, load, meshesOf, outline, pose } from './support.js';
import { binaryFbx, type FbxNode, fbxTree, GEOMETRY, MODEL, OTHER, properties, textFbx } from './writers/fbx.js';
import {
  binaryStl,
  DAE_INPUT,
  dae,
  daeSource,
  glb,
  gltfParts,
  model3mf,
  obj,
  object3mf,
  package3mf,
} from './writers/meshes.js';
import { box, concat, fanned, QUARTERS_TGA } from './writers/shapes.js';

const BOX = box('Box');
const near = (values: number[]) => values.map((value) => expect.closeTo(value, 4));
const boundsOf = (model: Model) => Object.values(describeModel(model).bounds).flat();
const firstColor = (model: Model, vertex = 0) =>
  new Color().fromBufferAttribute(meshesOf(model.root)[0].geometry.attributes.color, vertex).getHexString();

describe('OBJ', () => {
  test('an object with faces and lines keeps both', async () => {
    const { root } = await load({ 'a.obj': `${obj(BOX)}l 1 2 4\n` });
    expect(areaOf(root)).toBeCloseTo(22);
    expect([
      ...(root.getObjectByProperty('isLineSegments', true) as LineSegments).geometry.attributes.position.array,
    ]).toEqual([0, 0, 0, 1, 0, 0, 1, 0, 0, 1, 2, 0]);
  });

  test('groups within an object are its parts, and a group may be taken up again', async () => {
    const text =
      'v 0 0 0\nv 1 0 0#comment\nv 0 1 \\\n 0\no Pump\ng A\nf 1 2 3\ng B\nf 1 2 3 # note\ng A\nf 1/ 3/ 2/\no Lid\ng Lid_mesh\nf 1 2 3';
    const model = await load({ 'a.obj': text });
    expect(outline(model.root)).toEqual([{ Pump: ['A', 'B'] }, 'Lid']);
    expect(describeModel(model).parts.map(({ triangles }) => triangles)).toEqual([2, 1, 1]);
  });

  test("Blender's colours are linear", async () => {
    const { root } = await load({
      'a.obj': `mtllib a.mtl\nusemtl m\n${obj(BOX)}`,
      'a.mtl': '# Blender 3.4.1 MTL File\nnewmtl m\nKd 1 0.5 0',
    });
    expect(colorsOf(meshesOf(root)[0])).toEqual(['ffbc00']);
  });

  test.each(['maps\\my tile.tga', 'C:\\Users\\me\\maps\\my tile.tga', '"maps/my%20tile.tga"'])(
    'finds a texture named %s',
    async (path) => {
      const model = await load({
        'in/a.obj': `mtllib my lib.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl Red paint\nf 1 2 3\nusemtl tiles\nf 1/1 3/1 2/1\n`,
        'in/my lib.mtl': `\uFEFFnewmtl Red paint\r\n\tKd 1 0.2 0\r\nd 0.5\r\nNEWMTL Tiles\r\nKd 0 0 0\r\nmap_Kd -s 2 3 1 -clamp off ${path}\r\n`,
        [path.startsWith('C') ? 'in/textures/my tile.tga' : 'in/maps/my tile.tga']: QUARTERS_TGA,
      });
      const [mesh] = meshesOf(model.root);
      expect(model.warnings).toEqual([]);
      expect(colorsOf(mesh)).toEqual(['ff3300', 'ffffff']);
      expect(mesh.material).toMatchObject([
        { name: 'Red paint', opacity: 0.5, transparent: true },
        { map: { repeat: { x: 2, y: 3 } } },
      ]);
    },
  );
});

test('STL: both ways of colouring facets', async () => {
  expect(firstColor(await load({ 'a.stl': binaryStl(BOX, 'VisCAM', 0x801f) }))).toBe('0000ff');
  const header = concat('COLOR=', Uint8Array.of(0, 255, 0, 255));
  expect(firstColor(await load({ 'a.stl': binaryStl(BOX, header, 0x001f) }))).toBe('ff0000');
  expect(colorsOf(meshesOf((await load({ 'a.stl': binaryStl(BOX, header, 0x8000) })).root)[0])).toEqual(['00ff00']);
});

test('PLY: colours and triangle strips', async () => {
  const header =
    'ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\nproperty uchar red\nproperty uchar green\nproperty uchar blue\nelement tristrips 1\nproperty list int int vertex_indices\nend_header\n';
  const model = await load({
    'a.ply': `${header}${['0 0', '1 0', '0 1', '1 1'].map((xy) => `${xy} 0 255 128 0\n`).join('')}8 0 1 2 3 -1 0 1 2\n`,
  });
  expect([firstColor(model), areaOf(model.root)]).toEqual(['ff8000', 1.5]);
});

describe('glTF', () => {
  const primitive = (material: number) => ({ attributes: { POSITION: 0 }, indices: 1, material });
  const tinted = (...baseColorFactor: number[]) => ({ pbrMetallicRoughness: { baseColorFactor } });

  test('a mesh of several primitives is one part, whose namesakes keep their name and share its geometry', async () => {
    const { root } = await load({
      'a.glb': glb(BOX, {
        nodes: [
          { name: 'Set 1', children: [1, 2] },
          { name: 'Bolt M3.5', mesh: 0 },
          { name: 'Bolt M3.5', mesh: 0, scale: [-1, 1, 1] },
        ],
        meshes: [{ primitives: [primitive(0), primitive(1)] }],
        materials: [tinted(1, 0, 0, 1), tinted(0, 0, 1, 1)],
      }),
    });
    const [first, mirrored] = meshesOf(root);
    expect(outline(root)).toEqual([{ 'Set 1': ['Bolt M3.5', 'Bolt M3.5'] }]);
    expect(colorsOf(first)).toEqual(['ff0000', '0000ff']);
    expect(mirrored.geometry).toBe(first.geometry);
    expect(mirrored.matrixWorld.determinant()).toBe(-1);
  });

  test('a shearing matrix is kept', async () => {
    const model = await load({
      'a.glb': glb(BOX, { nodes: [{ mesh: 0, matrix: [1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1] }] }),
    });
    expect(boundsOf(model)).toEqual([0, 0, 0, 3, 2, 3]);
  });

  test('Draco', async () => {
    const draco = await createEncoderModule();
    const [builder, mesh, packed] = [new draco.MeshBuilder(), new draco.Mesh(), new draco.DracoInt8Array()];
    builder.AddFacesToMesh(mesh, 12, Uint32Array.from(fanned(BOX).flat()));
    const id = builder.AddFloatAttributeToMesh(mesh, draco.POSITION, 8, 3, Float32Array.from(BOX.points.flat()));
    const byteLength = new draco.Encoder().EncodeMeshToDracoBuffer(mesh, packed);
    const bytes = Uint8Array.from({ length: byteLength }, (_, at) => packed.GetValue(at));
    const { json } = gltfParts(BOX, {
      meshes: [
        {
          primitives: [
            {
              attributes: { POSITION: 0 },
              indices: 1,
              extensions: { KHR_draco_mesh_compression: { bufferView: 0, attributes: { POSITION: id } } },
            },
          ],
        },
      ],
      bufferViews: [{ buffer: 0, byteLength }],
      buffers: [{ uri: 'a.drc' }],
    });
    const loadWith = (body: Uint8Array) => load({ 'a.gltf': JSON.stringify(json), 'a.drc': body });
    await expect(loadWith(bytes.with(8, 9))).rejects.toThrow(/Draco data cannot be unpacked/);
    expect(areaOf((await loadWith(bytes)).root)).toBeCloseTo(22);
  });

  test('instances and lights', async () => {
    const model = await load({
      'a.glb': glb(BOX, {
        nodes: [
          {
            mesh: 0,
            translation: [0, 5, 0],
            extensions: {
              EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 0 } },
              KHR_lights_punctual: { light: 0 },
            },
          },
        ],
        extensions: {
          KHR_lights_punctual: { lights: [{ type: 'spot', intensity: 7, spot: { outerConeAngle: 0.5 } }] },
        },
      }),
    });
    const light = model.root.getObjectByProperty('isLight', true) as SpotLight;
    expect((meshesOf(model.root)[0] as InstancedMesh).count).toBe(8);
    expect(boundsOf(model)).toEqual([0, 5, 0, 2, 9, 6]);
    expect([light.intensity, light.angle, ...light.target.getWorldPosition(new Vector3())]).toEqual([7, 0.5, 0, 5, -1]);
  });

  test.each([
    ['jpeg', 3, false],
    ['png', 3, false],
    ['webp', 3, false],
    ['png', 4, true],
    ['webp', 4, true],
  ] as const)(
    'a blended material with a %s of %i channels stays blended: %s',
    async (format, channels, transparent) => {
      const image = await sharp({ create: { width: 2, height: 2, channels, background: '#f008' } })
        .toFormat(format)
        .toBuffer();
      const { json, body } = gltfParts(BOX, {
        meshes: [{ primitives: [primitive(0)] }],
        materials: [{ alphaMode: 'BLEND', pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
        textures: [{ source: 0 }],
        images: [{ uri: 'my%20image' }],
        buffers: [{ uri: 'a.bin' }],
      });
      const { root } = await load({ 'a.gltf': JSON.stringify(json), 'a.bin': body, 'my image': image });
      expect(meshesOf(root)[0].material).toMatchObject({ transparent, map: { flipY: false } });
    },
  );

  test.each([
    ['a screen', { emissiveFactor: [1, 1, 1], emissiveTexture: { index: 1 } }, ['ffffff', true]],
    ['its own picture', { emissiveFactor: [1, 1, 1], emissiveTexture: { index: 0 } }, ['000000', false]],
    ['a texture with no factor', { emissiveTexture: { index: 1 } }, ['000000', false]],
  ])('the glow of %s', async (_, glow, expected) => {
    const image = await sharp({ create: { width: 2, height: 2, channels: 3, background: 'red' } })
      .png()
      .toBuffer();
    const { json, body } = gltfParts(BOX, {
      meshes: [{ primitives: [primitive(0)] }],
      materials: [{ ...glow, pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
      textures: [{ source: 0 }, { source: 1 }],
      images: [{ uri: 'a.png' }, { uri: 'b.png' }],
      buffers: [{ uri: 'a.bin' }],
    });
    const { root } = await load({ 'a.gltf': JSON.stringify(json), 'a.bin': body, 'a.png': image, 'b.png': image });
    const { emissive, emissiveMap } = meshesOf(root)[0].material;
    expect([emissive.getHexString(), emissiveMap !== null]).toEqual(expected);
  });
});

describe('3MF', () => {
  test("a slicer's project: components in further model parts, its own names, and no modifiers", async () => {
    const component = (path: string, id: number, x: number) =>
      `<component p:path="${path}" objectid="${id}" transform="1 0 0 0 1 0 0 0 1 ${x} 0 0"/>`;
    const part = (id: number, subtype: string, name: string) =>
      `<part id="${id}" subtype="${subtype}"><metadata key="name" value="${name}"/></part>`;
    const model = await load({
      'a.3mf': package3mf(
        model3mf(
          `<object id="1"><components>${component('/3D/Objects/A%201.model', 1, 0)}${component('/3D/Objects/b.model', 2, 10)}${component('/3D/Objects/b.model', 3, 99)}</components></object>`,
          '<item objectid="1" transform="0 1 0 -1 0 0 0 0 1 0 0 5"/>',
          'inch',
        ),
        {
          '3D/Objects/a 1.model': model3mf(object3mf(box(''), 1), ''),
          '3D/Objects/b.model': model3mf(object3mf(box(''), 2) + object3mf(box(''), 3), ''),
          'Metadata/model_settings.config': `<config><object id="1"><metadata key="name" value="Hinge"/>${part(1, 'normal_part', 'Leaf')}${part(2, 'normal_part', 'Pin')}${part(3, 'support_blocker', 'Blocker')}</object></config>`,
        },
      ),
    });
    expect(outline(model.root)).toEqual([{ Hinge: ['Leaf', 'Pin'] }]);
    expect([model.unit, ...boundsOf(model)]).toEqual(['in', ...near([-2, 0, 5, 0, 11, 8])]);
  });

  test('base materials, colour groups and textures', async () => {
    const groups =
      '<basematerials id="5"><base name="Steel" displaycolor="#112233"/></basematerials><m:colorgroup id="6"><m:color color="#FF0000"/><m:color color="#00FF00FF"/></m:colorgroup><m:texture2d id="7" path="/t.tga"/><m:texture2dgroup id="8" texid="7"><m:tex2coord u="0.25" v="0.5"/></m:texture2dgroup>';
    const object = object3mf(
      BOX,
      1,
      'pid="5" pindex="0"',
      (triangle) => ['pid="6" p1="0" p2="1" p3="1"', 'pid="8" p1="0"'][triangle] ?? '',
    );
    const model = await load({ 'a.3mf': package3mf(model3mf(groups + object), { 't.tga': QUARTERS_TGA }) });
    const [{ material, geometry }] = meshesOf(model.root);
    expect(material).toMatchObject([
      { vertexColors: true },
      { map: { name: '/t.tga' } },
      { name: 'Steel', vertexColors: false },
    ]);
    expect(material[2].color.getHexString()).toBe('112233');
    expect([0, 1].map((corner) => firstColor(model, geometry.index.getX(corner)))).toEqual(['ff0000', '00ff00']);
    expect(geometry.attributes.uv.getX(geometry.index.getX(3))).toBe(0.25);
  });
});

describe('Collada', () => {
  test.each([
    ['strips', `<tristrips>${DAE_INPUT}<p>0 1 2 3</p><p>4 5 6 7</p></tristrips>`, 4],
    ['fans', `<trifans>${DAE_INPUT}<p>0 1 3 2</p></trifans>`, 2],
    ['holes', `<polygons>${DAE_INPUT}<ph><p>0 1 3 2</p><h>8 9 10</h></ph></polygons>`, 2 - 0.125],
  ])('%s', async (_, faces, area) => {
    const points = [...BOX.points, [0.25, 0.25, 0], [0.75, 0.25, 0], [0.25, 0.75, 0]];
    expect(areaOf((await load({ 'a.dae': dae({ ...BOX, points }, { faces }) })).root)).toBeCloseTo(area);
  });

  test('a material with a texture and transparency', async () => {
    const libraries =
      '<library_images><image id="i"><init_from>file:///C:/art/t.tga</init_from></image></library_images><library_materials><material id="m" name="Pane"><instance_effect url="#e"/></material></library_materials><library_effects><effect id="e"><profile_COMMON><newparam sid="f"><surface><init_from>i</init_from></surface></newparam><newparam sid="s"><sampler2D><source>f</source></sampler2D></newparam><technique><phong><diffuse><texture texture="s"/></diffuse><transparent><color>1 1 1 0.5</color></transparent><transparency><float>0.5</float></transparency></phong></technique></profile_COMMON></effect></library_effects>';
    const nodes =
      '<node><instance_geometry url="#shape"><bind_material><technique_common><instance_material symbol="paint" target="#m"/></technique_common></bind_material></instance_geometry></node>';
    const { root } = await load({ 'a.dae': dae(BOX, { libraries, nodes }), 't.tga': QUARTERS_TGA });
    expect(meshesOf(root)[0].material).toMatchObject({ name: 'Pane', opacity: 0.25, map: { flipY: true } });
  });

  test('a skin follows a joint that turns by more than half a circle between keys', async () => {
    const identity = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
    const input = (semantic: string, source: string, offset = 0) =>
      `<input semantic="${semantic}" source="#${source}" offset="${offset}"/>`;
    const libraries = `<library_controllers><controller id="skin"><skin source="#shape"><source id="j"><Name_array>arm</Name_array></source>${daeSource('b', identity, 16)}${daeSource('w', [1], 1)}<joints>${input('JOINT', 'j')}${input('INV_BIND_MATRIX', 'b')}</joints><vertex_weights>${input('JOINT', 'j')}${input('WEIGHT', 'w', 1)}<vcount>${'1 '.repeat(8)}</vcount><v>${'0 0 '.repeat(8)}</v></vertex_weights></skin></controller></library_controllers>
      <library_animations><animation>${daeSource('t', [0, 2], 1)}${daeSource('a', [0, 360], 1)}<sampler id="s">${input('INPUT', 't')}${input('OUTPUT', 'a')}</sampler><channel source="#s" target="joint/turn.ANGLE"/></animation></library_animations>`;
    const nodes =
      '<node id="joint" sid="arm" type="JOINT"><rotate sid="turn">0 0 1 0</rotate></node><node name="Skin"><instance_controller url="#skin"/></node>';
    const model = await load({ 'a.dae': dae(BOX, { libraries, nodes }) });
    pose(model.root, model.clips[0], 0.5);
    expect(boundsOf(model)).toEqual(near([-2, 0, 0, 0, 1, 3]));
  });
});

describe.each([textFbx, binaryFbx])('FBX by %o', (write) => {
  test('pivots, and a geometric transform', async () => {
    const model = {
      RotationPivot: [1, 0, 0],
      'Lcl Rotation': [0, 0, 90],
      'Lcl Translation': [10, 0, 0],
      GeometricScaling: [1, 1, 2],
    };
    expect(boundsOf(await load({ 'a.fbx': write(fbxTree(BOX, { model })) }))).toEqual(near([9, -1, 0, 11, 0, 6]));
  });

  test("a joint that compensates for its parent's scale is moved by it, but not stretched", async () => {
    const model = { InheritType: [2], 'Lcl Translation': [0, 1, 0], 'Lcl Rotation': [0, 0, 45] };
    const tree = fbxTree(BOX, {
      model,
      objects: [['Model', [OTHER, 'Model::Hip', 'LimbNode'], [properties({ 'Lcl Scaling': [1, 5, 1] })]]],
      links: [[OTHER, 0n]],
    });
    tree[3][2]?.splice(0, 1, ['C', ['OO', MODEL, OTHER]]);
    expect(boundsOf(await load({ 'a.fbx': write(tree) }))).toEqual(
      near([-Math.SQRT2, 5, 0, Math.SQRT1_2, 5 + 3 * Math.SQRT1_2, 3]),
    );
  });

  test('a material and a blend shape', async () => {
    const [blend, channel, shape] = [11n, 12n, 13n];
    const objects: FbxNode[] = [
      ['Material', [OTHER, 'Material::Brass', ''], [properties({ DiffuseColor: [1, 0.8, 0] })]],
      ['Deformer', [blend, 'Deformer::', 'BlendShape']],
      ['Deformer', [channel, 'SubDeformer::Grow', 'BlendShapeChannel'], [['DeformPercent', [50]]]],
      [
        'Geometry',
        [shape, 'Geometry::', 'Shape'],
        [
          ['Indexes', [Int32Array.of(7)]],
          ['Vertices', [Float64Array.of(0, 0, 4)]],
        ],
      ],
    ];
    const links = [
      [OTHER, MODEL],
      [blend, GEOMETRY],
      [channel, blend],
      [shape, channel],
    ];
    const model = await load({ 'a.fbx': write(fbxTree(BOX, { objects, links })) });
    expect(colorsOf(meshesOf(model.root)[0])).toEqual(['ffcc00']);
    expect(boundsOf(model)).toEqual([0, 0, 0, 1, 2, 5]);
  });
});

test('UTF-8 that holds a replacement character is still UTF-8', async () => {
  const { root } = await load({ 'a.obj': 'o Gehäuse \uFFFD\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n' });
  expect(meshesOf(root)[0].name).toBe('Gehäuse \uFFFD');
});

test.each([
  ['d 0', 1],
  ['Tr 1', 1],
  ['d 0.25', 0.25],
])('an MTL material with "%s" has an opacity of %d', async (statement, opacity) => {
  const { root } = await load({
    'a.obj': 'mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n',
    'a.mtl': `newmtl m\n${statement}\n`,
  });
  expect(meshesOf(root)[0].material.opacity).toBe(opacity);
});
