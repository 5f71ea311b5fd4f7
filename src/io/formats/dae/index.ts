import {
  Bone,
  type BufferGeometry,
  Group,
  type LineSegments,
  type Material,
  type Object3D,
  type SkinnedMesh,
} from 'three';
import { addTo } from '../../../mesh/grouped.js';
import { checkTree, Fault, referred } from '../../../spec/faults.js';
import { once } from '../../../spec/once.js';
import { asSkinned, bindSkin } from '../../animation/skinning.js';
import type { XmlElement } from '../../bytes/xml.js';
import { materialVariants } from '../../objects/materials.js';
import { nodeObject, placeBy } from '../../objects/placing.js';
import { polygonGeometry, shapedMesh } from '../../objects/polygon-mesh.js';
import type { Content, Reading } from '../../reading.js';
import { settleUnit } from '../../units.js';
import { Collada } from './document.js';
import { type DaeMesh, readLines, readMesh } from './geometry.js';
import { readMaterial } from './materials.js';
import { placeOf, readClips } from './motion.js';
import { type DaeSkin, readSkin } from './skin.js';

interface Shape {
  name: string;
  geometry: BufferGeometry;
  /** What to bind to each of the geometry's groups. */
  slots: DaeMesh['slots'];
  lines: LineSegments[];
  skin?: DaeSkin;
  /** The kinds of its content that are not read. */
  unread: string[];
}

/** By the name of an element in a geometry or controller. */
const UNREAD = { spline: 'splines', brep: 'B-rep solids', morph: 'morph targets' };

export async function read(reading: Reading): Promise<Content> {
  const document = new Collada(reading);
  const chosen = document.root.first('scene', 'instance_visual_scene')?.attributes.url;
  const scene = document.find(chosen, 'visual_scene') ?? document.root.first('library_visual_scenes', 'visual_scene');
  if (!scene) throw new Fault('has no triangles: it holds no scene');
  const builder = new SceneBuilder(document, reading);
  const root = await builder.build(scene);
  const upAxis = document.root.first('asset', 'up_axis')?.text.trim().toUpperCase();
  if (upAxis === 'X_UP') root.rotation.z = Math.PI / 2;
  const metres = metresOf(document.root) ?? 1;
  for (const element of document.root.tree()) {
    const own = /^(node|geometry)$/.test(element.name) && metresOf(element);
    if (own && own !== metres)
      reading.leaveOut('units for single parts', element.attributes.name ?? element.attributes.id);
    const target = element.name === 'channel' && /^(.*)\/visibility$/.exec(element.attributes.target ?? '')?.[1];
    if (target) reading.leaveOut('keys that hide or show a part', target);
  }
  const clips = readClips(document, builder.objects);
  const up = upAxis === 'Z_UP' ? 'z' : 'y';
  return { root, clips, up, statedUp: up, unit: settleUnit(root, metres) };
}

/** The length of an element's unit, if it states one. Some exporters write a decimal comma. */
function metresOf(element: XmlElement): number | undefined {
  const written = element.first('asset', 'unit')?.attributes.meter;
  return written === undefined ? undefined : Number(written.replace(',', '.'));
}

class SceneBuilder {
  /** What each node became: several objects, if it is instanced. */
  readonly objects = new Map<XmlElement, Object3D[]>();
  readonly #skinned: { mesh: SkinnedMesh; skin: DaeSkin; instance: XmlElement }[] = [];

  constructor(
    private readonly document: Collada,
    private readonly reading: Reading,
  ) {}

  async build(scene: XmlElement): Promise<Group> {
    checkTree([scene], (node) => [...this.#childrenOf(node), ...instancesOf(node).slice(1)]);
    const root = new Group();
    for (const node of this.#childrenOf(scene)) root.add(await this.#node(node));
    for (const { mesh, skin, instance } of this.#skinned) {
      const skeletons = instance.all('skeleton').flatMap(({ text }) => this.document.find(text, 'node') ?? []);
      const nodes = [...skeletons, scene].flatMap((top) => top.tree()).filter(({ name }) => name === 'node');
      const joints = skin.jointNames.map((name) => {
        const node = nodes.find(({ attributes }) => attributes.sid === name) ?? this.document.find(name, 'node');
        return referred(node && this.objects.get(node)?.[0], `the joint ${name}`);
      });
      const still = new Bone();
      root.add(still);
      bindSkin(mesh, [...joints, still], skin.jointsFromMesh);
    }
    return root;
  }

  #childrenOf(node: XmlElement): XmlElement[] {
    return node.children.flatMap((child) => {
      if (child.name !== 'instance_node') return child.name === 'node' ? child : [];
      const { url } = child.attributes;
      const found = this.document.find(url, 'node');
      if (!found) this.reading.warn(`refers to the node ${url}, which it does not hold (drawn without it)`);
      return found ?? [];
    });
  }

  async #node(node: XmlElement): Promise<Object3D> {
    const name = node.attributes.name ?? node.attributes.id;
    const drawn: Object3D[] = [];
    for (const instance of instancesOf(node)) drawn.push(...(await this.#instance(instance, name)));
    const children = this.#childrenOf(node);
    const object = nodeObject(name ?? '', drawn, children.length > 0, node.attributes.type === 'JOINT');
    placeBy(object, placeOf(node));
    // Maya's and 3ds Max's exporters write this for a hidden node.
    object.visible = !node
      .all('extra', 'technique', 'visibility')
      .some(({ text }) => /^(0(\.0*)?|false)$/i.test(text.trim()));
    if (node.first('skew')) this.reading.leaveOut('skew transforms', name);
    addTo(this.objects, node, object);
    for (const child of children) object.add(await this.#node(child));
    return object;
  }

  async #instance(instance: XmlElement, nodeName: string | undefined): Promise<Object3D[]> {
    const { document, reading } = this;
    const { url = '' } = instance.attributes;
    if (/^\s*[^#\s][^#]*#/.test(url)) {
      reading.leaveOut('meshes in other files', nodeName);
      return [];
    }
    const { geometry, slots, skin, unread, ...shape } = this.#shape(document.get(url, 'geometry', 'controller'));
    const name = nodeName ?? shape.name;
    for (const what of unread) reading.leaveOut(what, name);
    const lines = shape.lines.map((own) => Object.assign(own.clone(), { name }));
    if (slots.length === 0) return lines;
    const bindings = instance.all('bind_material', 'technique_common', 'instance_material');
    const materials: Material[] = [];
    for (const { symbol, vertexColors } of slots) {
      const target = bindings.find(({ attributes }) => attributes.symbol === symbol)?.attributes.target ?? symbol;
      materials.push((await this.#materials(document.find(target, 'material')))(vertexColors));
    }
    let mesh = shapedMesh(name, geometry, materials);
    if (skin) {
      mesh = asSkinned(mesh);
      this.#skinned.push({ mesh: mesh as SkinnedMesh, skin, instance });
    }
    return [mesh, ...lines];
  }

  readonly #materials = once(async (material: XmlElement | undefined) =>
    materialVariants(await readMaterial(this.document, material, this.reading)),
  );

  /** Of a geometry, or of a controller. A morph gives the geometry that it starts from. */
  readonly #shape = once((element: XmlElement): Shape => {
    const { document } = this;
    const skinElement = element.first('skin');
    const base = skinElement ? document.get(skinElement.attributes.source, 'geometry', 'controller') : element;
    const geometry = base.name === 'geometry' ? base : document.get(base.first('morph')?.attributes.source, 'geometry');
    const { polygons, slots } = readMesh(document, geometry);
    const skin = skinElement && readSkin(document, skinElement, polygons.positions.length / 3);
    const name = geometry.attributes.name ?? geometry.attributes.id ?? this.reading.name;
    const built = polygonGeometry(name, { ...polygons, attributes: { ...polygons.attributes, ...skin?.attributes } });
    const unread = Object.entries(UNREAD).flatMap(([kind, what]) =>
      base.first(kind) || geometry.first(kind) ? what : [],
    );
    const lines = readLines(document, geometry);
    return { name, geometry: built.geometry, slots: built.slots.map((slot) => slots[slot]), lines, skin, unread };
  });
}

function instancesOf(node: XmlElement): XmlElement[] {
  return node.children.filter(({ name }) => name === 'instance_geometry' || name === 'instance_controller');
}
