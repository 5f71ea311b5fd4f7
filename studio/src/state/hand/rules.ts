import { type KeyPath, partsMatching, type YamlEdit } from 'inkwright/figure';
import type { PartInfo } from '../../engine/types.js';
import type { PartNode } from '../parts/part-nodes.js';
import type { RuleTarget } from '../parts/part-rules.js';
import { parts, patternsOf, trailTo } from '../parts/parts.js';

export const targetOf = (node: PartNode): RuleTarget => ({
  model: node.model,
  parts: node.parts.map((index) => parts.value[index]),
  patterns: patternsOf(node),
});

export const targetOfPart = (index: number): RuleTarget => targetOf(trailTo([index]).at(-1) as PartNode);

/** Where the figure gets a key from: from itself, or else from the top level. */
export const pathOf = (text: YamlEdit, figure: KeyPath, key: string): KeyPath =>
  text.has([...figure, key]) ? [...figure, key] : [key];

/** The figure's own list under this key. One that it shares with other figures is copied first. */
export function ownList(text: YamlEdit, figure: KeyPath, key: string): KeyPath {
  if (!text.has([...figure, key])) text.set([...figure, key], text.get([key]));
  return [...figure, key];
}

/** Takes keys out of every rule that the figure has for any of these parts. */
export function removeFromRules(text: YamlEdit, figure: KeyPath, keys: string[], wanted: PartInfo[]): void {
  const models = pathOf(text, figure, 'models');
  const held = new Set(wanted);
  for (const model of new Set(wanted.map((part) => part.model))) {
    const ofModel = parts.value.filter((part) => part.model === model);
    for (const owner of [[...models, model], [], figure]) {
      for (const pattern of text.keys([...owner, 'parts'])) {
        const paths = keys.map((key) => [...owner, 'parts', pattern, key]).filter((path) => text.has(path));
        if (paths.length === 0 || !partsMatching(pattern, ofModel).some((part) => held.has(part))) continue;
        for (const path of paths) text.delete(path, owner.length);
      }
    }
  }
}
