import { Euler, type EulerOrder, MathUtils, Matrix4, Vector3 } from 'three';
import type { FbxObject } from './objects.js';

/** FBX names the axes in the order in which they act; three, in the order of the product. */
const ORDERS: EulerOrder[] = ['ZYX', 'YZX', 'XZY', 'ZXY', 'YXZ', 'XYZ'];
/** Values of `InheritType`. With the first, a node's own axes take its parent's scale, so that nothing shears. */
const SCALES_OWN_AXES = 0;
/** The parent's own scale moves the node but does not stretch it, as with Maya's joints. */
const IGNORES_PARENT_SCALE = 2;

/** The value of a property: at rest, or at some moment of a clip. */
export type Pose = (object: FbxObject, property: string) => number[] | undefined;

export const REST: Pose = (object, property) => object.property(property);

function move([x, y, z]: number[] = [0, 0, 0], sign = 1): Matrix4 {
  return new Matrix4().makeTranslation(sign * x, sign * y, sign * z);
}

function turn(degrees: number[] = [0, 0, 0], order = 0): Matrix4 {
  const [x, y, z] = degrees.map(MathUtils.degToRad);
  return new Matrix4().makeRotationFromEuler(new Euler(x, y, z, ORDERS[order] ?? ORDERS[0]));
}

function stretch([x, y, z]: number[] = [1, 1, 1]): Matrix4 {
  return new Matrix4().makeScale(x, y, z);
}

function product(...factors: Matrix4[]): Matrix4 {
  return factors.reduce((left, right) => left.multiply(right));
}

function parentOf(node: FbxObject): FbxObject | undefined {
  return node.targets.find(({ target, property }) => target.record.name === 'Model' && !property)?.target;
}

/** The ancestors whose own scale acts along this node's axes, after its rotation. */
function scaleGivers(node: FbxObject): FbxObject[] {
  const [type] = node.property('InheritType') ?? [];
  const parent = type === SCALES_OWN_AXES || type === IGNORES_PARENT_SCALE ? parentOf(node) : undefined;
  if (!parent) return [];
  return type === SCALES_OWN_AXES ? [parent, ...scaleGivers(parent)] : scaleGivers(parent);
}

/** The ancestors whose scale a node undoes before it turns. None where a plain product of matrices would do. */
export function undoneScales(node: FbxObject): FbxObject[] {
  const [type] = node.property('InheritType') ?? [];
  const parent = type === SCALES_OWN_AXES || type === IGNORES_PARENT_SCALE ? parentOf(node) : undefined;
  if (!parent) return [];
  const scalers = [parent, ...scaleGivers(parent)];
  const matters = (scaler: FbxObject): boolean => {
    const [x, y, z] = scaler.property('Lcl Scaling') ?? [1, 1, 1];
    const isIgnored = type === IGNORES_PARENT_SCALE && scaler === parent;
    return Boolean(scaler.driver('Lcl Scaling')) || x !== y || x !== z || (isIgnored && x !== 1);
  };
  return scalers.some(matters) ? scalers : [];
}

function scaleOf(nodes: FbxObject[], pose: Pose): Vector3 {
  const scale = new Vector3(1, 1, 1);
  for (const node of nodes) scale.multiply(new Vector3().fromArray(pose(node, 'Lcl Scaling') ?? [1, 1, 1]));
  return scale;
}

/** T · Roff · Rp · Rpre · R · Rpost⁻¹ · Rp⁻¹ · Soff · Sp · S · Sp⁻¹, as Autodesk's SDK defines it. */
export function parentFromNode(node: FbxObject, pose: Pose): Matrix4 {
  const value = (property: string): number[] | undefined => pose(node, property);
  const ifActive = (property: string): number[] | undefined =>
    value('RotationActive')?.[0] === 0 ? undefined : value(property);
  const place = product(
    move(value('Lcl Translation')),
    move(value('RotationOffset')),
    move(value('RotationPivot')),
    turn(ifActive('PreRotation')),
    turn(value('Lcl Rotation'), ifActive('RotationOrder')?.[0]),
    turn(ifActive('PostRotation')).transpose(),
    move(value('RotationPivot'), -1),
    move(value('ScalingOffset')),
    move(value('ScalingPivot')),
    stretch(value('Lcl Scaling')),
    move(value('ScalingPivot'), -1),
  );
  const undone = undoneScales(node);
  if (undone.length === 0) return place;
  const position = new Vector3().setFromMatrixPosition(place).multiply(scaleOf(undone, pose));
  return place.scale(scaleOf(scaleGivers(node), pose)).setPosition(position);
}

/** Stands between a node and the parent whose scale it undoes, since the two in one matrix would shear. */
export function undoScale(node: FbxObject, pose: Pose): Matrix4 {
  return stretch([...scaleOf(undoneScales(node), pose)].map((factor) => 1 / (factor || 1)));
}

/** Acts on a node's mesh, but not on its children. */
export function nodeFromGeometry(node: FbxObject): Matrix4 {
  return product(
    move(node.property('GeometricTranslation')),
    turn(node.property('GeometricRotation')),
    stretch(node.property('GeometricScaling')),
  );
}
