import {
  type AnimationAction,
  type AnimationClip,
  AnimationMixer,
  Euler,
  Group,
  LoopOnce,
  MathUtils,
  Matrix4,
  type Mesh,
  Object3D,
  Quaternion,
  type SkinnedMesh,
  Vector3,
} from 'three';
import type { LengthUnit, Model } from '../../io/model.js';
import { mmPerUnit } from '../../io/units.js';
import type { ModelPlacement } from '../../spec/scene.js';
import type { UpAxis } from '../../spec/views.js';
import { upOf } from '../camera/upright.js';
import { axesChange } from '../camera/views.js';

/** From a model's own axes and units to its place in the world. */
export function placementMatrix(
  placement: ModelPlacement,
  model: Model,
  world: { up: UpAxis; unit?: LengthUnit },
): Matrix4 {
  const [x, y, z] = (placement.rotationDeg ?? [0, 0, 0]).map(MathUtils.degToRad);
  const unitScale = model.unit && world.unit ? mmPerUnit(model.unit) / mmPerUnit(world.unit) : 1;
  return new Matrix4()
    .compose(
      new Vector3(...(placement.position ?? [0, 0, 0])),
      new Quaternion().setFromEuler(new Euler(x, y, z)),
      new Vector3(...(placement.scale ?? [1, 1, 1])).multiplyScalar(unitScale),
    )
    .multiply(axesChange(upOf(placement, model), world.up));
}

/**
 * A bare copy of a model's tree for a clip to move. It is never drawn: the staged meshes lie side by side in the
 * scene and follow its nodes, so that each can be hidden, cut or moved without its children.
 */
export class Rig {
  readonly worldFromRig: Matrix4;
  private readonly root = new Group();
  private readonly nodes = new Map<Object3D, Object3D>();
  private action?: AnimationAction;

  constructor(model: Model, worldFromModel: Matrix4, clip?: AnimationClip) {
    const modelRoot = this.copy(model.root);
    this.root.add(modelRoot).updateMatrixWorld(true);
    // Bone matrices become 32-bit floats, so the rig stands with a bone at its origin.
    const skin = [...this.nodes.keys()].find((source) => (source as SkinnedMesh).isSkinnedMesh) as
      | SkinnedMesh
      | undefined;
    const bone = skin && this.nodes.get(skin.skeleton.bones[0]);
    const origin = bone ? new Vector3().setFromMatrixPosition(bone.matrixWorld) : new Vector3();
    this.root.position.sub(origin);
    this.root.updateMatrixWorld(true);
    this.worldFromRig = new Matrix4().makeTranslation(origin).premultiply(worldFromModel);
    if (clip) this.action = new AnimationMixer(modelRoot).clipAction(clip).setLoop(LoopOnce, 1).play();
  }

  get isAnimated(): boolean {
    return this.action !== undefined;
  }

  nodeOf(source: Object3D): Object3D {
    return this.nodes.get(source) ?? source;
  }

  /** Past its end the clip starts again; its very end is its last pose. */
  pose(timeS: number): void {
    if (!this.action) return;
    const { duration } = this.action.getClip();
    // Key times are 32-bit floats, so the end as a user types it may lie just past the stored one.
    const isWithin = timeS >= 0 && timeS <= duration * (1 + 1e-6);
    this.action.time = isWithin || duration <= 0 ? timeS : MathUtils.euclideanModulo(timeS, duration);
    this.action.getMixer().update(0);
    this.root.updateMatrixWorld(true);
  }

  private copy(source: Object3D): Object3D {
    // A track names its node by name or by uuid.
    const node = Object.assign(new Object3D().copy(source, false), { uuid: source.uuid });
    const { geometry, morphTargetInfluences, morphTargetDictionary } = source as Mesh;
    if (morphTargetInfluences) {
      Object.assign(node, { geometry, morphTargetDictionary, morphTargetInfluences: [...morphTargetInfluences] });
    }
    this.nodes.set(source, node);
    for (const child of source.children) node.add(this.copy(child));
    return node;
  }
}
