import { Bone, Group, Matrix4, type Object3D, type SkinnedMesh, Vector3 } from 'three';
import { addTo } from '../../../mesh/grouped.js';
import { checkTree, referred } from '../../../spec/faults.js';
import { once } from '../../../spec/once.js';
import { asSkinned, bindSkin } from '../../animation/skinning.js';
import { headOf } from '../../content-sniffing.js';
import { looseLines, twoCornerFaces } from '../../objects/lines.js';
import { materialVariants } from '../../objects/materials.js';
import { nodeObject, placeBy } from '../../objects/placing.js';
import { polygonGeometry, shapedMesh } from '../../objects/polygon-mesh.js';
import type { Content, Reading } from '../../reading.js';
import { settleUnit } from '../../units.js';
import { parseAscii } from './ascii.js';
import { parseBinary } from './binary.js';
import { type Animated, readClips } from './clips.js';
import { readLines, readShape } from './geometry.js';
import { readMaterial } from './materials.js';
import { connectObjects, type FbxObject, type FbxScene } from './objects.js';
import { nodeFromGeometry, parentFromNode, REST, undoneScales, undoScale } from './transform.js';

const IDENTITY = new Matrix4();
/** By the subtype of a geometry. Any other that is no mesh or line is some kind of NURBS surface. */
const UNREAD: Record<string, string> = {
  NurbsCurve: 'NURBS curves',
  Patch: 'patch surfaces',
  Subdiv: 'subdivision surfaces',
};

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
  return {
    root,
    clips: readClips(ofKind('AnimationStack'), builder, reading),
    up,
    statedUp: up,
    unit: settleUnit(root, centimetres / 100),
  };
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
    for (const node of top.sources('Model')) root.add(await this.#node(node, true));
    for (const bind of this.#bindings) bind();
    return root;
  }

  readonly #materials = once(async (material: FbxObject | undefined) =>
    materialVariants({ ...(await readMaterial(material, this.scene, this.reading)), singleSided: true }),
  );

  readonly #shape = once((geometry: FbxObject) => {
    const { polygons, clusters, channels } = readShape(geometry);
    const lines = looseLines(geometry.name, polygons.positions, twoCornerFaces(polygons));
    return { ...polygonGeometry(geometry.name, polygons), lines, clusters, channels };
  });

  readonly #lines = once((geometry: FbxObject) =>
    geometry.subtype === 'Line' ? readLines(geometry) : this.#shape(geometry).lines,
  );

  async #node(node: FbxObject, isParentVisible: boolean): Promise<Object3D> {
    const children = childrenOf(node);
    const isVisible = isSwitchedOn(node) && (isParentVisible || node.property('Visibility Inheritance')?.[0] === 0);
    // `Show` is not inherited, and a child may opt out of the rest, so groups stay visible.
    const isShown = isVisible && node.property('Show')?.[0] !== 0;
    const drawn = await this.#drawn(node, isShown);
    for (const own of drawn) own.visible = isShown;
    const offset = nodeFromGeometry(node);
    const isOffset = !offset.equals(IDENTITY);
    if (isOffset) for (const own of drawn) placeBy(own, offset);
    const object = nodeObject(node.name, drawn, children.length > 0 || isOffset, node.subtype === 'LimbNode');
    placeBy(object, parentFromNode(node, REST));
    addTo(this.nodes, node, object);
    for (const child of children) object.add(await this.#node(child, isVisible));
    if (undoneScales(node).length === 0) return object;
    const compensator = new Bone().add(object);
    placeBy(compensator, undoScale(node, REST));
    this.compensators.push({ node, compensator });
    return compensator;
  }

  async #drawn(node: FbxObject, isShown: boolean): Promise<Object3D[]> {
    const drawn: Object3D[] = [];
    for (const geometry of node.sources('Geometry')) {
      const { subtype } = geometry;
      const name = node.name || geometry.name || this.reading.name;
      if (subtype === 'Mesh') drawn.push(...(await this.#mesh(node, geometry, name)));
      if (subtype === 'Mesh' || subtype === 'Line')
        drawn.push(...this.#lines(geometry).map((lines) => Object.assign(lines.clone(), { name })));
      else if (isShown) this.reading.leaveOut(UNREAD[subtype] ?? 'NURBS surfaces', name);
      if (isShown && geometry.sources('Deformer', 'VertexCacheDeformer')[0])
        this.reading.leaveOut('vertex caches', name);
    }
    return drawn;
  }

  /** The node's mesh and, if it has a skin, a joint that stays with the node. */
  async #mesh(node: FbxObject, geometry: FbxObject, name: string): Promise<Object3D[]> {
    const shape = this.#shape(geometry);
    const { slots, clusters, channels } = shape;
    if (slots.length === 0) return [];
    const worn = node.sources('Material');
    const variants = await Promise.all(slots.map((slot) => this.#materials(worn[slot] ?? worn[0])));
    // Beside a texture, colours at the vertices are mostly masks for a game's shaders.
    const materials = variants.map((variant) => variant(shape.geometry.hasAttribute('color') && !variant(false).map));
    const plain = shapedMesh(name, shape.geometry, materials);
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

/** The children of a LOD group are its levels, from the finest to the coarsest. */
function childrenOf(node: FbxObject): FbxObject[] {
  const isLodGroup = node.subtype === 'LodGroup' || node.sources('NodeAttribute', 'LodGroup').length > 0;
  return node.sources('Model').slice(0, isLodGroup ? 1 : undefined);
}

function isSwitchedOn(node: FbxObject): boolean {
  const layers = node.targets.map(({ target }) => target).filter(({ subtype }) => subtype === 'DisplayLayer');
  return node.property('Visibility')?.[0] !== 0 && layers.every((layer) => layer.property('Show')?.[0] !== 0);
}
