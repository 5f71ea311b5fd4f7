import { requireMagnifiable, type Scene, type Stage, UnmatchedError } from 'inkwright/figure';
import type { Unmatched } from './types.js';

/**
 * Stages the scene without the patterns that match no part, as when a newer model has renamed one. Only staging knows
 * all that a pattern can match, such as wires, faces and bodies, so each is found by its refusal.
 */
export function stageWhatMatches(
  scene: Scene,
  stage: (scene: Scene) => Stage,
): { stage: Stage; unmatched: Unmatched[] } {
  const unmatched: Unmatched[] = [];
  const attempt = <T>(work: () => T): T | undefined => {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof UnmatchedError)) throw error;
      unmatched.push({ setting: error.setting, pattern: error.pattern, message: error.message });
      return undefined;
    }
  };
  for (;;) {
    const staged = attempt(() => stage(without(unmatched, scene)));
    if (!staged) continue;
    for (const { part } of scene.details ?? []) attempt(() => requireMagnifiable(part, staged.parts));
    return { stage: staged, unmatched };
  }
}

export function without(unmatched: Unmatched[], scene: Scene): Scene {
  if (unmatched.length === 0) return scene;
  const stays = (setting: Unmatched['setting'], pattern: string): boolean =>
    !unmatched.some((other) => other.setting === setting && other.pattern === pattern);
  const { models, camera, section, details } = scene;
  const frame = camera.frame?.filter((pattern) => stays('camera.frame', pattern));
  return {
    ...scene,
    models: models.map((model) => ({ ...model, parts: model.parts.filter(({ pattern }) => stays('parts', pattern)) })),
    camera: { ...camera, frame: frame?.length ? frame : undefined },
    section: section && { ...section, except: section.except.filter((pattern) => stays('section.except', pattern)) },
    details: details?.filter(({ part }) => stays('details', part)),
  };
}
