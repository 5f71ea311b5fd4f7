import {
  type Bone,
  type Color,
  DetachedBindMode,
  type DirectionalLight,
  InstancedMesh,
  type Light,
  LineSegments,
  Matrix4,
  Mesh,
  type Object3D,
  type Points,
  Skeleton,
  SkinnedMesh,
  Vector3,
} from 'three';
import type { Model } from '../io/model.js';
import type { PartRule } from '../spec/scene.js';
import type { Rig } from './pose/rig.js';

/** A group that the scene gives a label, which makes it one item. */
export interface LabelledGroup {
  name: string;
  /** Tells it from other groups of that name. */
  id: string;
}

/** Something in the staged scene that follows a node of a rig. */
export interface Instance<T extends Object3D = Object3D> {
  object: T;
  rig: Rig;
  /** Unset for a skin, which its bones place. */
  node?: Object3D;
  nodeFromObject?: Matrix4;
  /** Its move in an exploded view. */
  offset: Vector3;
  /** Turns it at its seat, in the world, before that move. */
  spin?: Matrix4;
}

/** An instance that the scene's rules can name. */
export interface Selectable<T extends Object3D = Object3D> extends Instance<T> {
  name: string;
  path: string[];
  /** The nodes above it, from the model's root down. Unlike their names, these are never alike. */
  ancestors: Object3D[];
  model: number;
  /** All that the scene says of it. */
  rule: Omit<PartRule, 'pattern' | 'label'> & {
    label?: string | false;
    isAccented?: boolean;
    labelledGroup?: LabelledGroup;
    outerGroups?: LabelledGroup[];
  };
}

/** A model's own curves or loose lines. */
export type Wire = Selectable<LineSegments>;

export interface Part extends Selectable<Mesh> {
  source: Mesh;
  /** Set when its name is ours: this, and a number. */
  numberedAfter?: string;
  /** Set when it is only some faces of this solid, which is not drawn. */
  whole?: Part;
  /** The colour of an instance that has become a mesh of its own. */
  tint?: Color;
  /** For each material of a part that was joined from faces, the colour that the scene gives those faces. */
  faceColors?: PartRule['color'][];
  /** The cut copy that is shown in its place. */
  standIn?: Mesh;
  /** Set while a pose leaves it out, as a step does with the parts of later ones. */
  isAway?: boolean;
}

export const shownMesh = ({ object, standIn }: Part): Mesh => (standIn?.visible ? standIn : object);

export interface ModelInstances {
  parts: Part[];
  wires: Wire[];
  /** The model's own lights. */
  extras: Instance[];
  warnings: string[];
}

export function follow({ object, rig, node, nodeFromObject, offset, spin }: Instance): void {
  const matrix = object.matrix.copy(rig.worldFromRig);
  if (node) matrix.multiply(node.matrixWorld);
  if (nodeFromObject) matrix.multiply(nodeFromObject);
  if (spin) matrix.premultiply(spin);
  matrix.elements[12] += offset.x;
  matrix.elements[13] += offset.y;
  matrix.elements[14] += offset.z;
  object.matrixAutoUpdate = false;
  object.matrixWorldNeedsUpdate = true;
}

/** New objects for all that a model shows, on the model's own geometry and materials. */
export function instancesOf(model: Model, modelIndex: number, rig: Rig): ModelInstances {
  const found: ModelInstances = { parts: [], wires: [], extras: [], warnings: [] };
  const visit = (source: Object3D, ancestors: Object3D[], path: string[], isShown: boolean): void => {
    const shown = isShown && source.visible;
    const mesh = source as Mesh;
    const name = source.name || path.at(-1) || model.name;
    const selectable = { name, path, ancestors, model: modelIndex, rule: { hidden: !shown } };
    if (mesh.isMesh && mesh.geometry.attributes.position?.count) {
      const part = { ...meshInstance(mesh, rig), ...selectable, source: mesh };
      part.object.name = name;
      found.parts.push(part);
    } else if ((source as LineSegments).isLineSegments) {
      const object = Object.assign(new LineSegments(mesh.geometry, mesh.material), { name });
      found.wires.push({ object, rig, node: rig.nodeOf(source), offset: new Vector3(), ...selectable });
    } else if (shown && (source as Light).isLight) {
      found.extras.push(...lightInstances(source, rig));
    } else if (shown && (source as Points).isPoints) {
      found.warnings = [`${model.name} has loose points, which are left out: only surfaces and lines are drawn.`];
    }
    if (source.children.length === 0) return;
    const innerAncestors = [...ancestors, source];
    const innerPath = source.name ? [...path, source.name] : path;
    for (const child of source.children) visit(child, innerAncestors, innerPath, shown);
  };
  visit(model.root, [], [], true);
  return found;
}

function meshInstance(source: Mesh, rig: Rig): Instance<Mesh> {
  const node = rig.nodeOf(source);
  const instance = (source as SkinnedMesh).isSkinnedMesh
    ? skinInstance(source as SkinnedMesh, rig)
    : { object: rigidCopy(source), rig, node, offset: new Vector3() };
  instance.object.morphTargetInfluences = (node as Mesh).morphTargetInfluences;
  instance.object.renderOrder = source.renderOrder;
  return instance;
}

function rigidCopy(source: Mesh): Mesh {
  const instanced = source as InstancedMesh;
  if (!instanced.isInstancedMesh) return new Mesh(source.geometry, source.material);
  const { count, instanceMatrix, instanceColor, morphTexture } = instanced;
  return Object.assign(new InstancedMesh(source.geometry, source.material, 0), {
    count,
    instanceMatrix,
    instanceColor,
    morphTexture,
  });
}

/** The bones work in the rig's space, near its origin; the mesh's own matrix, in doubles, takes the result to the world. */
function skinInstance(source: SkinnedMesh, rig: Rig): Instance<Mesh> {
  // three tells a triangle's front by the mesh's matrix alone, so a mirror must show there.
  const mirror = new Matrix4().makeScale(rig.nodeOf(source).matrixWorld.determinant() < 0 ? -1 : 1, 1, 1);
  const { bones, boneInverses } = source.skeleton;
  const object = new SkinnedMesh(source.geometry, source.material);
  object.bindMode = DetachedBindMode;
  object.frustumCulled = false;
  const skeleton = new Skeleton(
    bones.map((bone) => rig.nodeOf(bone) as Bone),
    boneInverses.map((inverse) => inverse.clone().multiply(source.bindMatrix).multiply(mirror)),
  );
  object.bind(skeleton, mirror);
  return { object, rig, nodeFromObject: mirror, offset: new Vector3() };
}

function lightInstances(source: Object3D, rig: Rig): Instance[] {
  const object = source.clone(false);
  const instances = [{ object, rig, node: rig.nodeOf(source), offset: new Vector3() }];
  const { target } = source as DirectionalLight;
  if (target)
    instances.push({
      object: (object as DirectionalLight).target,
      rig,
      node: rig.nodeOf(target),
      offset: new Vector3(),
    });
  return instances;
}
