import type { ModelPlacement, PartRule } from '../../spec/scene.js';
import type { Part } from '../instances.js';
import { partsMatching } from '../names.js';

/** What the rules say of where a part and its balloon stand. A stage can take others without being made again. */
export type Placing = Pick<PartRule, 'nudge' | 'offset' | 'balloon'>;

export const placingOf = ({ rule: { nudge, offset, balloon } }: Part): Placing => ({ nudge, offset, balloon });

/** For each part, by the rules of these models. */
export function placingsBy(models: readonly ModelPlacement[], parts: readonly Part[]): Placing[] {
  const placings = new Map(parts.map((part): [Part, Placing] => [part, {}]));
  for (const [model, { parts: rules }] of models.entries()) {
    const own = parts.filter((part) => part.model === model);
    for (const rule of rules.filter(({ nudge, offset, balloon }) => nudge ?? offset ?? balloon)) {
      for (const part of partsMatching(rule.pattern, own)) {
        const { nudge, offset, balloon } = { ...placings.get(part), ...rule };
        placings.set(part, { nudge, offset, balloon });
      }
    }
  }
  return [...placings.values()];
}

/** Gives each part its placing, and says whether any has to move. */
export function place(parts: readonly Part[], placings: readonly Placing[]): boolean {
  const moves = (): string => JSON.stringify(parts.map(({ rule }) => [rule.nudge, rule.offset]));
  const before = moves();
  for (const [index, { rule }] of parts.entries()) {
    const { nudge, offset, balloon } = placings[index];
    Object.assign(rule, { nudge, offset, balloon });
  }
  return moves() !== before;
}
