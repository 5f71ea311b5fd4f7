import {
  type Axis,
  type DocumentCache,
  fitToPage,
  type LiveSection,
  partsMatching,
  type Resolver,
  resourcesOf,
  type Scene,
  type Stage,
  type StagedPart,
  sectionPlanes,
  stage,
  type UpAxis,
  uprightsOf,
} from 'inkwright/figure';
import { type MeshStandardMaterial, Vector3 } from 'three';
import { ModelStore } from './model-store.js';
import type { FrameRequest, PartInfo, StageInfo, Unmatched } from './types.js';
import { stageWhatMatches, without } from './unmatched.js';

/** Holds the models, and stages them again only when something changes that the stage depends on. */
export class Staging extends ModelStore {
  #current?: { key: string; viewKey: string; poseKey: string; explode: number; stage: Stage; unmatched: Unmatched[] };

  uprights(key: string): UpAxis[] {
    return uprightsOf(this.modelsOf([key])[0]);
  }

  /**
   * The scene with its textures in place and without what matches no part, and its stage at the asked time. While a
   * section is dragged, the stage is whole, and the renderer is to cut it by `planes`.
   */
  async stageFor(
    request: FrameRequest,
    resolver: Resolver,
    isFinal: boolean,
  ): Promise<{ scene: Scene; stage: Stage; unmatched: Unmatched[]; planes?: LiveSection; cache: DocumentCache }> {
    const { filesVersion, elapsedS } = request;
    const liveSection = request.held && isAssembled(request.scene) ? request.scene.section : undefined;
    const given = fitToPage(liveSection ? { ...request.scene, section: undefined } : request.scene);
    const moving = elapsedS !== undefined;
    const scene = await this.textured(given, request, resolver);
    const { key, viewKey, poseKey } = keysOf(given, moving, [request.models, filesVersion, liveSection?.except]);
    if (key !== this.#current?.key || (isFinal && viewKey !== this.#current.viewKey)) {
      const models = this.modelsOf(request.models);
      const staged = stageWhatMatches(scene, (matching) =>
        stage(matching, models, { moving, posable: Boolean(liveSection) }),
      );
      for (const { mesh } of (liveSection?.except ?? []).flatMap((pattern) =>
        partsMatching(pattern, staged.stage.parts),
      )) {
        mesh.userData.ink = { ...mesh.userData.ink, section: false };
      }
      if (this.#current) disposeUnshared(this.#current.stage, staged.stage);
      this.#current = { key, viewKey, poseKey, explode: scene.explode, ...staged };
    }
    const current = this.#current;
    if (poseKey !== current.poseKey) current.stage.setPlacings(scene.models);
    if (scene.explode !== current.explode) current.stage.setExplode(scene.explode);
    Object.assign(current, { poseKey, explode: scene.explode });
    current.stage.seek(elapsedS ?? 0);
    const planes = liveSection && sectionPlanes(liveSection.planes, current.stage.assembledBounds);
    const { unmatched } = current;
    const cache = this.cacheOf('figure', request);
    return { scene: without(unmatched, scene), stage: current.stage, unmatched, planes, cache };
  }
}

/** A part that has moved is cut where it sat, which planes in the world cannot show. */
const isAssembled = ({ explode, models }: Scene): boolean =>
  explode === 0 && !models.some(({ parts }) => parts.some(({ offset }) => offset));

/**
 * A new `key` needs a new stage, and a new `poseKey` only a new pose of it. What the `viewKey` holds a draft does without,
 * to stay quick: moves and hatching that suit the camera, a layout for just this explosion, a highlight that suits the style.
 */
function keysOf(scene: Scene, moving: boolean, files: unknown): Record<'key' | 'viewKey' | 'poseKey', string> {
  const { style, parameters, background, hiddenLines, lighting, size, camera, title, caption, ...settings } = scene;
  const { models, explode, details, dimensions, ...rest } = settings;
  const rules = models.flatMap(({ parts }) => parts);
  const unplaced = models.map((model) => ({
    ...model,
    // Any pattern can split a mesh into its instances, which an exploded stage has done already.
    parts: model.parts
      .map(({ nudge, offset, balloon, ...rule }) => rule)
      .filter((rule) => explode === 0 || Object.keys(rule).length > 1),
  }));
  const staged = moving ? settings : [rest, unplaced, explode > 0, details?.map(({ part }) => part)];
  return {
    key: JSON.stringify([files, moving, camera.frame, staged]),
    viewKey: JSON.stringify([
      explode,
      rules.map(({ pattern, offset }) => [pattern, offset]),
      (explode > 0 || scene.section) && [{ ...camera, steady: undefined }, size],
      rules.some(({ highlight }) => highlight) && [parameters.lineColor, style?.parameters.lineColor],
    ]),
    poseKey: JSON.stringify(rules.map(({ pattern, nudge, offset, balloon }) => [pattern, nudge, offset, balloon])),
  };
}

/** Numbering compares the parts' shapes, so it is done only when asked for. */
export function describeStage(staged: Stage, isNumbered: boolean, isCut = false): StageInfo {
  const { parts, durationS, up, bounds, isFolded } = staged;
  const nodes = new Map<object, { name: string }>();
  const plain = (node: { name: string }): { name: string } =>
    nodes.get(node) ?? (nodes.set(node, { name: node.name }).get(node) as { name: string });
  const described = parts.map(({ mesh, instance, ...part }, index): PartInfo => {
    const { selector, ancestors } = parts[index] as StagedPart & Pick<PartInfo, 'ancestors'>;
    // One selector may stand for all the instances of a mesh.
    const isShared = instance !== undefined && parts[instance > 0 ? index - 1 : index + 1]?.selector === selector;
    const [{ color }] = [mesh.material].flat() as MeshStandardMaterial[];
    return {
      ...part,
      selector: isShared ? `${selector}#${instance + 1}` : selector,
      ancestors: ancestors?.map(plain),
      item: isNumbered ? parts[index].item : undefined,
      color: `#${color?.getHexString() ?? 'cccccc'}`,
    };
  });
  const along = (axis: Axis): [number, number] => [staged.assembledBounds.min[axis], staged.assembledBounds.max[axis]];
  const extents = isCut ? { x: along('x'), y: along('y'), z: along('z') } : undefined;
  return { parts: described, durationS, up, center: bounds.getCenter(new Vector3()).toArray(), isFolded, extents };
}

function disposeUnshared(old: Stage, next: Stage): void {
  const kept = resourcesOf(next.scene);
  for (const resource of resourcesOf(old.scene)) if (!kept.has(resource)) resource.dispose();
}
