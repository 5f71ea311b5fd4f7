import { InkwrightError, partsMatching, type Scene, type Stage } from 'inkwright/figure';
import type { Unmatched } from './types.js';

type Mention = Pick<Unmatched, 'setting' | 'pattern'>;

/**
 * Stages the scene without the patterns that match no part, as when a newer model has renamed one. Only staging knows
 * all that a pattern can match, such as wires, faces and bodies, so each is found by its refusal.
 */
export function stageWhatMatches(
  scene: Scene,
  stage: (scene: Scene) => Stage,
): { stage: Stage; unmatched: Unmatched[] } {
  const unmatched: Unmatched[] = [];
  for (;;) {
    const rest = without(unmatched, scene);
    try {
      const staged = stage(rest);
      for (const { part: pattern } of rest.details ?? []) {
        const message = `details: no part is named ${JSON.stringify(pattern)}.`;
        if (partsMatching(pattern, staged.parts).length === 0) unmatched.push({ setting: 'details', pattern, message });
      }
      return { stage: staged, unmatched };
    } catch (error) {
      if (!(error instanceof InkwrightError)) throw error;
      const refused = mentionsIn(rest).find((mention) => isRefusalOf(mention, error.message));
      if (!refused) throw error;
      unmatched.push({ ...refused, message: error.message });
    }
  }
}

export function without(unmatched: Unmatched[], scene: Scene): Scene {
  if (unmatched.length === 0) return scene;
  const stays = (setting: Mention['setting'], pattern: string): boolean =>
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

function mentionsIn({ models, camera, section }: Scene): Mention[] {
  return [
    ...models.flatMap(({ parts }) => parts.map(({ pattern }): Mention => ({ setting: 'parts', pattern }))),
    ...(camera.frame ?? []).map((pattern): Mention => ({ setting: 'camera.frame', pattern })),
    ...(section?.except ?? []).map((pattern): Mention => ({ setting: 'section.except', pattern })),
  ];
}

const isRefusalOf = ({ setting, pattern }: Mention, message: string): boolean =>
  message.startsWith(`${setting}: `) && message.startsWith(JSON.stringify(pattern), message.indexOf('"'));
