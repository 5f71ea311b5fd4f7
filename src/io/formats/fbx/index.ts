import { Bone, Group, Matrix4, type Object3D, type SkinnedMesh, Vector3 } from 'three';
import { addTo } from '../../../mesh/grouped.js';
import { checkTree, referred } from '../../../spec/faults.js';
import { once } from '../../../spec/once.js';
import { asSkinned, bindSkin } from '../../animation/skinning.js';
import { headOf } from '../../content-sniffing.js';
import { materialVariants } from '../../objects/materials.js';
import { nodeObject, placeBy } from '../../objects/placing.js';
import { polygonGeometry, shapedMesh } from '../../objects/polygon-mesh.js';
import type { Content, Reading } from '../../reading.js';
import { settleUnit } from '../../units.js';
import { parseAscii } from './ascii.js';
import { parseBinary } from './binary.js';
import { type Animated, readClips } from './clips.js';
import { readShape } from './geometry.js';
import { connectObjects, type FbxObject, type FbxScene } from './objects.js';
import { readSurface } from './surfaces.js';
import { compensatedParent, nodeFromGeometry, parentFromNode, REST, undoScale } from './transform.js';

const IDENTITY = new Matrix4();

export async function read(reading: Reading): Promise<Content> {
  const isBinary = headOf(reading.bytes).startsWith('Kaydara');
  const scene = connectObjects((isBinary ? parseBinary : parseAscii)(reading.bytes, reading.text));
  const { settings, ofKind } = scene;
  const builder = new SceneBuilder(scene, reading);
  const root = await builder.build();

  const [axis, sign] = ['UpAxis', 'UpAxisSign'].map((name) => settings.own(name)?.[0] ?? 1);
  const up = axis === 2 ? 'z' : 'y';
  const declared = new Vector3().setComponent(axis, sign < 0 ? -1 : 1);
  root.quaternion.setFromUnitVectors(declared, new Vector3().setComponent(up === 'z' ? 2 : 1, 1));
  const centimetres = settings.own('UnitScaleFactor')?.[0] ?? 1;
  return { root, clips: readClips(ofKind('AnimationStack'), builder), up, unit: settleUnit(root, centimetres / 100) };
}

class SceneBuilder implements Animated {
  readonly nodes: Animated['nodes'] = new Map();
  readonly compensators: Animated['compensators'] = [];
  readonly morphs: Animated['morphs'] = [];
  /** Skins are bound once all joints exist. */
  readonly #bindings: (() => void)[] = [];

  constructor(
    private readonly scene: FbxScene,
    private readonly reading: Reading,
  ) {}

  async build(): Promise<Group> {
    const top = this.scene.root;
    checkTree(top.sources('Model'), (node) => node.sources('Model'));
    const root = new Group();
    for (const node of top.sources('Model')) root.add(await this.#node(node));
    for (const bind of this.#bindings) bind();
    return root;
  }

  readonly #materials = once(async (material: FbxObject | undefined) =>
    materialVariants(await readSurface(material, this.scene, this.reading)),
  );

  readonly #shape = once((geometry: FbxObject) => {
    const { polygons, clusters, channels } = readShape(geometry);
    return { ...polygonGeometry(geometry.name, polygons), clusters, channels };
  });

  async #node(node: FbxObject): Promise<Object3D> {
    const children = node.sources('Model');
    const [geometry] = node.sources('Geometry', 'Mesh');
    const drawn = geometry ? await this.#drawn(node, geometry) : [];
    const offset = nodeFromGeometry(node);
    const isOffset = !offset.equals(IDENTITY);
    if (isOffset) for (const own of drawn) placeBy(own, offset);
    const object = nodeObject(node.name, drawn, children.length > 0 || isOffset, node.subtype === 'LimbNode');
    placeBy(object, parentFromNode(node, REST));
    addTo(this.nodes, node, object);
    for (const child of children) object.add(await this.#node(child));
    const parent = compensatedParent(node);
    if (!parent) return object;
    const compensator = new Bone().add(object);
    placeBy(compensator, undoScale(parent, REST));
    this.compensators.push({ parent, compensator });
    return compensator;
  }

  /** The node's mesh and, if it has a skin, a joint that stays with the node. */
  async #drawn(node: FbxObject, geometry: FbxObject): Promise<Object3D[]> {
    const shape = this.#shape(geometry);
    const { slots, clusters, channels } = shape;
    if (slots.length === 0) return [];
    const worn = node.sources('Material');
    const variants = await Promise.all(slots.map((slot) => this.#materials(worn[slot] ?? worn[0])));
    // Beside a texture, colours at the vertices are mostly masks for a game's shaders.
    const materials = variants.map((variant) => variant(shape.geometry.hasAttribute('color') && !variant(false).map));
    const plain = shapedMesh(node.name || geometry.name || this.reading.name, shape.geometry, materials);
    const mesh = clusters.length > 0 ? asSkinned(plain) : plain;
    for (const [target, channel] of channels.entries()) {
      const percent = channel.own('DeformPercent')?.[0] ?? Number(channel.record.text('DeformPercent'));
      (mesh.morphTargetInfluences as number[])[target] = percent / 100 || 0;
      this.morphs.push({ channel, mesh, target });
    }
    if (clusters.length === 0) return [mesh];
    const still = new Bone();
    this.#bindings.push(() => {
      const joints = clusters.map((cluster) =>
        referred(this.nodes.get(cluster.sources('Model')[0])?.[0], `a joint of ${node.name}`),
      );
      const jointsFromMesh = clusters.map(({ record }) =>
        new Matrix4().fromArray(record.numbers('Transform') ?? IDENTITY.elements).multiply(nodeFromGeometry(node)),
      );
      bindSkin(mesh as SkinnedMesh, [...joints, still], [...jointsFromMesh, new Matrix4()]);
    });
    return [mesh, still];
  }
}
