import { type BufferAttribute, type InstancedMesh, type Mesh, Object3D, type WebGLRenderTarget } from 'three';
import { isReshaped } from '../../../mesh/materials/surface-kind.js';
import { versionOf } from '../../../mesh/read-attribute.js';
import { createTarget } from '../../gpu/target-pool.js';
import type { DrawnMesh, Frame } from '../frame.js';

/** What one square of the map should hold. */
export interface Wanted {
  /** All that its content depends on besides the casters. */
  view: string;
  casters: readonly DrawnMesh[];
  /** Whether a mesh was left out only because its shadow falls outside the camera's view. */
  isCulled(mesh: Mesh): boolean;
}

/** A shadow map that outlives the frame. Where light and casters stand still, only newcomers are drawn. */
export class KeptMap {
  readonly target: WebGLRenderTarget;
  readonly #slots: { view: string; stamps: Map<Mesh, number[]> }[] = [];

  /** `across` squares of `texels` lie along each side. */
  constructor(
    private readonly texels: number,
    private readonly across: number,
  ) {
    const side = texels * across;
    this.target = createTarget({ formats: ['r8'], depth: 'shadow', comparesDepth: true }, side, side, new Map());
    this.target.scissorTest = true;
  }

  /** Binds a square, and gives the casters that are to be drawn into it. */
  update(frame: Frame, slot: number, { view, casters, isCulled }: Wanted): DrawnMesh[] {
    const stamps = new Map(
      casters.map((caster) => [caster.mesh, isRestless(frame, caster) ? RESTLESS : stampOf(frame, caster.mesh)]),
    );
    const held = this.#slots[slot];
    const isUnchanged = ([mesh, stamp]: [Mesh, number[]]): boolean => {
      const now = stamps.get(mesh) ?? (isCulled(mesh) && isShown(frame, mesh) ? stampOf(frame, mesh) : RESTLESS);
      return now.length === stamp.length && now.every((value, at) => value === stamp[at]);
    };
    const isKept = held?.view === view && [...held.stamps].every(isUnchanged);
    const missing = casters.filter(({ mesh }) => !(isKept && held.stamps.has(mesh)));
    if (isKept && missing.length === 0) return missing;
    this.#slots[slot] = { view, stamps: isKept ? new Map([...held.stamps, ...stamps]) : stamps };

    const { target, texels, across } = this;
    target.viewport.set(texels * (slot % across), texels * Math.floor(slot / across), texels, texels);
    target.scissor.copy(target.viewport);
    frame.gpu.bind(target, { depth: !isKept });
    return missing;
  }

  dispose(): void {
    this.target.depthTexture?.dispose();
    this.target.dispose();
  }
}

/** Equals no stamp, not even itself. */
const RESTLESS = [Number.NaN];

/** Whether its shape may change with nothing in its stamp to show it. */
function isRestless({ gpu }: Frame, { mesh, look, materials }: DrawnMesh): boolean {
  const isPosed = 'isSkinnedMesh' in mesh || 'isBatchedMesh' in mesh || mesh.morphTargetInfluences !== undefined;
  const isHooked = mesh.customDepthMaterial !== undefined || mesh.onBeforeRender !== Object3D.prototype.onBeforeRender;
  const isPlain = (own: DrawnMesh['materials'][number]): boolean =>
    own?.kind === 'solid' && !isReshaped(own.source) && !own.source.clippingPlanes?.length;
  return (
    isPosed ||
    isHooked ||
    look.surfacePasses.length > 0 ||
    gpu.renderer.clippingPlanes.length > 0 ||
    !materials.every(isPlain)
  );
}

function stampOf({ gpu: { cache } }: Frame, mesh: Mesh): number[] {
  const { id, attributes, index, drawRange, groups } = mesh.geometry;
  const { count = 1, instanceMatrix } = mesh as InstancedMesh;
  return [
    ...mesh.matrixWorld.elements,
    ...[id, drawRange.start, drawRange.count, groups.length, count, Number(mesh.castShadow)],
    ...[attributes.position as BufferAttribute, index, instanceMatrix].flatMap((own) =>
      own ? [cache.idOf(own), versionOf(own)] : [],
    ),
    ...[mesh.material]
      .flat()
      .flatMap((own) => [
        cache.idOf(own),
        own.version,
        own.side,
        own.shadowSide ?? -1,
        own.opacity,
        Number(own.visible),
      ]),
  ];
}

function isShown({ scene, camera }: Frame, mesh: Mesh): boolean {
  let object: Object3D | null = mesh;
  while (object?.visible && object !== scene) object = object.parent;
  return object === scene && mesh.layers.test(camera.layers);
}
