import { Euler, type EulerOrder, MathUtils, Matrix4, Vector3 } from 'three';
import type { FbxObject } from './objects.js';

/** FBX names the axes in the order in which they act; three, in the order of the product. */
const ORDERS: EulerOrder[] = ['ZYX', 'YZX', 'XZY', 'ZXY', 'YXZ', 'XYZ'];
/** The value of `InheritType` for a joint that its parent's own scale moves but does not stretch. */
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

/** The parent whose scale a node undoes, if it does. */
export function compensatedParent(node: FbxObject): FbxObject | undefined {
  if (node.property('InheritType')?.[0] !== IGNORES_PARENT_SCALE) return undefined;
  const parent = node.targets.find(({ target }) => target.record.name === 'Model')?.target;
  const isScaled = parent?.driver('Lcl Scaling') || parent?.property('Lcl Scaling')?.some((factor) => factor !== 1);
  return isScaled ? parent : undefined;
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
  const parent = compensatedParent(node);
  if (!parent) return place;
  return place.setPosition(
    new Vector3().setFromMatrixPosition(place).applyMatrix4(stretch(pose(parent, 'Lcl Scaling'))),
  );
}

/** Stands between a node and its compensated parent, since the two in one matrix would shear. */
export function undoScale(parent: FbxObject, pose: Pose): Matrix4 {
  return stretch(pose(parent, 'Lcl Scaling')?.map((factor) => 1 / (factor || 1)));
}

/** Acts on a node's mesh, but not on its children. */
export function nodeFromGeometry(node: FbxObject): Matrix4 {
  return product(
    move(node.property('GeometricTranslation')),
    turn(node.property('GeometricRotation')),
    stretch(node.property('GeometricScaling')),
  );
}
