import {
  Color,
  Group,
  InstancedMesh,
  LineSegments,
  Matrix4,
  Mesh,
  type Object3D,
  Points,
  Quaternion,
  type SkinnedMesh,
  Vector3,
} from 'three';
import { checkLimit, checkTree, Fault, referred } from '../../../spec/faults.js';
import { once } from '../../../spec/once.js';
import { asSkinned, bindSkin } from '../../animation/skinning.js';
import { lineMaterial, pointsMaterial, surfaceMaterial } from '../../objects/materials.js';
import { nodeObject, placeBy } from '../../objects/placing.js';
import type { Content, Reading } from '../../reading.js';
import { Asset } from './asset.js';
import { readClips } from './clips.js';
import { kindOf, LINES, mergePrimitives, POINTS, repeated, TRIANGLES } from './geometry.js';
import { makeLight } from './lights.js';
import { readMaterial } from './materials.js';
import type { Attributes, NodeDef } from './schema.js';

/** Those that change only how a surface shines, or what image it wears, can be passed over. */
const UNDERSTOOD =
  /^((KHR|EXT)_(materials_.*|texture_.*|lights_.*|meshopt_compression)|KHR_(mesh_quantization|draco_mesh_compression|node_.*|animation_pointer|xmp.*)|EXT_mesh_gpu_instancing|MSFT_lod)$/;

const KINDS = [
  { kind: TRIANGLES, Drawable: Mesh, makeMaterial: surfaceMaterial },
  { kind: LINES, Drawable: LineSegments, makeMaterial: lineMaterial },
  { kind: POINTS, Drawable: Points, makeMaterial: pointsMaterial },
];

export async function read(reading: Reading): Promise<Content> {
  const asset = new Asset(reading);
  const unknown = asset.json.extensionsRequired?.find((name) => !UNDERSTOOD.test(name));
  if (unknown) throw new Fault(`needs the glTF extension ${unknown}, which is not supported; export it without that`);
  const builder = new SceneBuilder(asset);
  const root = await builder.build();
  return { root, clips: await readClips(asset, builder.nodes, builder.drawn), up: 'y', statedUp: 'y', unit: 'm' };
}

class SceneBuilder {
  readonly nodes = new Map<number, Object3D>();
  readonly drawn = new Map<number, Mesh[]>();
  readonly #joints: Set<number>;
  readonly #skinned: { mesh: SkinnedMesh; skin: number }[] = [];
  readonly #coarseLevels: Set<number>;
  #instanceCount = 0;

  constructor(private readonly asset: Asset) {
    this.#joints = new Set(asset.json.skins?.flatMap(({ joints }) => joints));
    this.#coarseLevels = new Set(asset.json.nodes?.flatMap(({ extensions }) => extensions?.MSFT_lod?.ids ?? []));
  }

  async build(): Promise<Group> {
    const { scenes, scene = 0, nodes = [] } = this.asset.json;
    const children = new Set(nodes.flatMap((node) => node.children ?? []));
    const orphans = [...nodes.keys()].filter((number) => !children.has(number));
    const roots = this.#finest(scenes?.length ? (referred(scenes[scene], `scene ${scene}`).nodes ?? []) : orphans);
    checkTree(roots, (number) => this.#definition(number).children ?? []);
    const root = new Group();
    for (const number of roots) root.add(await this.#node(number));
    // Joints may stand outside the scene.
    for (const number of this.#skinned.length > 0 ? orphans : []) {
      if (this.#joints.has(number) && !this.nodes.has(number)) {
        checkTree([number], (below) => this.#definition(below).children ?? []);
        root.add(await this.#node(number));
      }
    }
    for (const { mesh, skin } of this.#skinned) await this.#bind(mesh, skin);
    for (const [number, { name, nodes: tops = [] }] of (scenes ?? []).entries()) {
      if (this.#finest(tops).some((top) => !this.nodes.has(top)))
        this.asset.reading.leaveOut('further scenes', name || `scene ${number}`);
    }
    return root;
  }

  #finest(numbers: number[]): number[] {
    return numbers.filter((number) => !this.#coarseLevels.has(number));
  }

  #definition(number: number): NodeDef {
    return referred(this.asset.json.nodes?.[number], `node ${number}`);
  }

  readonly #surface = once((index: number | undefined) => readMaterial(this.asset, index));
  readonly #materials = new Map<string, Mesh['material']>();

  /** A mesh's triangles, lines and points, as one object for each kind that it has. */
  readonly #prototypes = once(async (index: number): Promise<Mesh[]> => {
    const definition = referred(this.asset.json.meshes?.[index], `mesh ${index}`);
    const prototypes: Mesh[] = [];
    for (const { kind, Drawable, makeMaterial } of KINDS) {
      const primitives = (definition.primitives ?? []).filter(
        (own) => kindOf(own) === kind && own.attributes?.POSITION !== undefined,
      );
      if (primitives.length === 0) continue;
      const materials = [];
      for (const { material, attributes } of primitives) {
        const vertexColors = attributes.COLOR_0 !== undefined;
        const key = `${kind} ${material} ${vertexColors}`;
        if (!this.#materials.has(key))
          this.#materials.set(key, makeMaterial({ ...(await this.#surface(material)), vertexColors }));
        materials.push(this.#materials.get(key));
      }
      const geometry = await mergePrimitives(this.asset, primitives);
      if (new Set(materials).size === 1) geometry.clearGroups();
      prototypes.push(
        new (Drawable as typeof Mesh)(
          geometry,
          (geometry.groups.length > 0 ? materials : materials[0]) as Mesh['material'],
        ),
      );
    }
    return prototypes;
  });

  async #node(number: number): Promise<Object3D> {
    const definition = this.#definition(number);
    const { matrix, translation, rotation, scale, children = [], extensions } = definition;
    const drawn = await this.#drawn(definition);
    const holdsMore = children.length > 0 || Boolean(extensions?.KHR_lights_punctual);
    const object = nodeObject(String(definition.name ?? ''), drawn, holdsMore, this.#joints.has(number));
    object.visible = extensions?.KHR_node_visibility?.visible !== false;
    if (matrix) placeBy(object, new Matrix4().fromArray(matrix));
    if (translation) object.position.fromArray(translation);
    if (rotation) object.quaternion.fromArray(rotation).normalize();
    if (scale) object.scale.fromArray(scale);
    const light = extensions?.KHR_lights_punctual?.light;
    const lights = this.asset.json.extensions?.KHR_lights_punctual?.lights;
    if (light !== undefined) object.add(makeLight(referred(lights?.[light], `light ${light}`)));
    this.nodes.set(number, object);
    this.drawn.set(number, drawn);
    for (const child of this.#finest(children)) object.add(await this.#node(child));
    return object;
  }

  async #drawn({ name, mesh, skin, weights, extensions }: NodeDef): Promise<Mesh[]> {
    if (mesh === undefined) return [];
    const instancing = extensions?.EXT_mesh_gpu_instancing?.attributes;
    const objects: Mesh[] = [];
    for (const prototype of await this.#prototypes(mesh)) {
      const { skinIndex, skinWeight } = prototype.geometry.attributes;
      let object: Mesh;
      if (prototype.isMesh && instancing) object = await this.#instances(prototype, instancing);
      else if (instancing) object = repeated(prototype, await this.#instances(prototype, instancing), this.asset);
      else if (prototype.isMesh && skin !== undefined && skinIndex && skinWeight) {
        object = asSkinned(prototype);
        this.#skinned.push({ mesh: object as SkinnedMesh, skin });
      } else object = new (prototype.constructor as typeof Mesh)(prototype.geometry, prototype.material);
      const definition = this.asset.json.meshes?.[mesh];
      const number = this.asset.json.meshes?.length === 1 ? '' : ` ${mesh + 1}`;
      object.name = String(name || definition?.name || this.asset.reading.name + number);
      if (!name && !definition?.name) object.userData.isUnnamed = true;
      object.morphTargetInfluences &&= object.morphTargetInfluences.map(
        (_, target) => (weights ?? definition?.weights)?.[target] ?? 0,
      );
      objects.push(object);
    }
    return objects;
  }

  async #instances({ geometry, material }: Mesh, attributes: Attributes): Promise<InstancedMesh> {
    const { count } = this.asset.accessor(Object.values(attributes)[0]);
    this.#instanceCount += count;
    checkLimit('instances', this.#instanceCount);
    const [translations, rotations, scales, colors] = await Promise.all(
      ['TRANSLATION', 'ROTATION', 'SCALE', '_COLOR_0'].map((key) =>
        attributes[key] === undefined ? undefined : this.asset.values(attributes[key]),
      ),
    );
    const mesh = new InstancedMesh(geometry, material, count);
    const [translation, rotation, scale, matrix] = [
      new Vector3(),
      new Quaternion(),
      new Vector3(1, 1, 1),
      new Matrix4(),
    ];
    const color = new Color();
    for (let instance = 0; instance < count; instance++) {
      if (translations) translation.fromArray(translations.array, 3 * instance);
      if (rotations) rotation.fromArray(rotations.array, 4 * instance).normalize();
      if (scales) scale.fromArray(scales.array, 3 * instance);
      if (colors) mesh.setColorAt(instance, color.fromArray(colors.array, colors.itemSize * instance));
      mesh.setMatrixAt(instance, matrix.compose(translation, rotation, scale));
    }
    return mesh;
  }

  async #bind(mesh: SkinnedMesh, skin: number): Promise<void> {
    const { joints, inverseBindMatrices } = referred(this.asset.json.skins?.[skin], `skin ${skin}`);
    const matrices = inverseBindMatrices === undefined ? undefined : await this.asset.values(inverseBindMatrices);
    bindSkin(
      mesh,
      joints.map((joint) => referred(this.nodes.get(joint), `joint ${joint}`)),
      joints.map((_, place) => (matrices ? new Matrix4().fromArray(matrices.array, 16 * place) : new Matrix4())),
    );
  }
}
