import { grouped } from '../../mesh/grouped.js';
import type { ModelPlacement } from '../../spec/scene.js';
import { withoutUnset } from '../../spec/without-unset.js';
import type { Selectable } from '../instances.js';
import { partsMatching, requireParts } from '../names.js';
import { Labeller } from './labels.js';

type Rule = Selectable['rule'];

/** Gives each part what its model's placement and rules say of it, in the order written. */
export function applyRules(placements: readonly ModelPlacement[], parts: readonly Selectable[]): void {
  const byModel = grouped(parts, ({ model }) => model);
  for (const [model, placement] of placements.entries()) {
    const { color, lineColor, material, style, parameters, distortion } = placement;
    const own = byModel.get(model) ?? [];
    for (const part of own) merge(part.rule, { color, lineColor, material, style, parameters, distortion });
    const labeller = new Labeller(own);
    for (const { label, ...rule } of placement.parts) {
      const matched = partsMatching(rule.pattern, own);
      // A rule that several models share need only match in one.
      const isShared = (part: Selectable): boolean =>
        placements[part.model].parts.some(({ pattern }) => pattern === rule.pattern);
      if (matched.length === 0) requireParts(rule.pattern, parts.filter(isShared), 'parts');
      // A highlight takes the accent in place of any colour set before it.
      const isAccented = rule.color ? false : rule.highlight;
      for (const part of matched) merge(part.rule, { ...rule, isAccented });
      if (label !== undefined) labeller.give(label, rule.pattern, matched);
    }
  }
}

function merge(into: Rule, rule: Rule): void {
  const parameters = into.parameters && rule.parameters && { ...into.parameters, ...rule.parameters };
  Object.assign(into, withoutUnset({ ...rule, parameters: parameters ?? rule.parameters }));
}
