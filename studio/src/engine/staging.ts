import {
  decodeTextures,
  fitToPage,
  type Model,
  type Resolver,
  resourcesOf,
  type Scene,
  type Stage,
  type StagedPart,
  stage,
  unpackModel,
  withTextures,
} from 'inkwright/figure';
import { type MeshStandardMaterial, type Texture, Vector3 } from 'three';
import type { FrameRequest, PartInfo, StageInfo, Unmatched } from './types.js';
import { stageWhatMatches, without } from './unmatched.js';

/** Holds the models, and stages them again only when something changes that the stage depends on. */
export class Staging {
  readonly #models = new Map<string, Model>();
  readonly #textures = new Map<string, Texture>();
  #filesVersion = -1;
  #current?: { key: string; viewKey: string; stage: Stage; unmatched: Unmatched[] };
  #style?: Scene['style'];

  async hold(key: string, packed: Uint8Array): Promise<void> {
    const model = unpackModel(packed);
    await decodeTextures(model);
    this.#models.set(key, model);
  }

  release(key: string): void {
    this.#models.delete(key);
  }

  /** The scene with its textures in place and without what matches no part, and its stage at the asked time. */
  async stageFor(
    request: FrameRequest,
    resolver: Resolver,
    isFinal: boolean,
  ): Promise<{ scene: Scene; stage: Stage; unmatched: Unmatched[] }> {
    const { filesVersion, elapsedS } = request;
    const given = fitToPage(request.scene);
    // The renderer knows a shader by its identity, which each message to the worker would renew.
    if (JSON.stringify(given.style) !== JSON.stringify(this.#style)) this.#style = given.style;
    if (filesVersion !== this.#filesVersion) {
      for (const texture of this.#textures.values()) texture.dispose();
      this.#textures.clear();
      this.#filesVersion = filesVersion;
    }
    const moving = elapsedS !== undefined;
    const scene = await withTextures({ ...given, style: this.#style }, resolver, this.#textures);
    const { style, parameters, background, hiddenLines, lighting, size, camera, title, caption, ...rest } = given;
    const key = JSON.stringify([request.models, filesVersion, moving, camera.frame, rest]);
    // Moves and hatching suit the camera, and a highlight the style's lines. A draft spares that work, to stay quick.
    const highlights = given.models.some(({ parts }) => parts.some(({ highlight }) => highlight));
    const viewKey = JSON.stringify([
      (given.explode > 0 || given.section) && [camera, size],
      highlights && [parameters.lineColor, style?.parameters.lineColor],
    ]);
    if (key !== this.#current?.key || (isFinal && viewKey !== this.#current.viewKey)) {
      const models = request.models.map((name) => this.#models.get(name) as Model);
      const staged = stageWhatMatches(scene, (matching) => stage(matching, models, { moving }));
      if (this.#current) disposeUnshared(this.#current.stage, staged.stage);
      this.#current = { key, viewKey, ...staged };
    }
    this.#current.stage.seek(elapsedS ?? 0);
    const { unmatched } = this.#current;
    return { scene: without(unmatched, scene), stage: this.#current.stage, unmatched };
  }
}

/** Numbering compares the parts' shapes, so it is done only when asked for. */
export function describeStage({ parts, durationS, up, bounds }: Stage, isNumbered: boolean): StageInfo {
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
  return { parts: described, durationS, up, center: bounds.getCenter(new Vector3()).toArray() };
}

function disposeUnshared(old: Stage, next: Stage): void {
  const kept = resourcesOf(next.scene);
  for (const resource of resourcesOf(old.scene)) if (!kept.has(resource)) resource.dispose();
}
