import { computed } from '@preact/signals';
import type { KeyPath, YamlEdit } from 'inkwright/figure';
import { type PartRule, partsMatching, type SceneFile } from 'inkwright/figure';
import type { PartInfo } from '../engine/types.js';
import { editScene } from './edit.js';
import { type PartNode, patternsFor, treeOf } from './part-nodes.js';
import { scene } from './scene.js';
import { selection, stageInfo } from './view.js';

type Rule = NonNullable<SceneFile['parts']>[string];

export const parts = computed(() => stageInfo.value?.parts ?? []);

export const partTree = computed(() => treeOf(parts.value));

/** From the top of the tree down to the deepest node that holds all of these parts. */
export function trailTo(indices: number[]): PartNode[] {
  const trail: PartNode[] = [];
  const holds = ({ parts: held }: PartNode): boolean => held.length >= indices.length && held.includes(indices[0]);
  for (let node = partTree.value.find(holds); node; node = node.children.find(holds)) trail.push(node);
  return trail;
}

export const selectedNode = computed(() => trailTo(selection.value).at(-1));

export const patternsOf = (node: PartNode): string[] => patternsFor(node, parts.value);

/** What a pattern takes depends on the other parts of its model, so each is matched against them all. */
const rulesByPart = computed(() => {
  const rules = new Map(parts.value.map((part): [PartInfo, PartRule[]] => [part, []]));
  for (const [model, placement] of scene.value?.models.entries() ?? []) {
    const ofModel = parts.value.filter((part) => part.model === model);
    for (const rule of placement.parts) {
      for (const part of partsMatching(rule.pattern, ofModel)) rules.get(part)?.push(rule);
    }
  }
  return rules;
});

const rulesFor = (part: PartInfo): PartRule[] => rulesByPart.value.get(part) ?? [];

/** What the scene's rules come to for the node's first part. */
export const ruleOf = (node: PartNode): Partial<PartRule> => Object.assign({}, ...rulesFor(parts.value[node.parts[0]]));

/** By a rule, that is. A part that a section takes away is out of sight too, but cannot be shown again from here. */
export function isHidden(node: PartNode): boolean {
  return node.parts.every((index) => {
    const part = parts.value[index];
    return part.hidden && rulesFor(part).findLast((rule) => rule.hidden !== undefined)?.hidden;
  });
}

/** Writes one key of the node's own rules. Undefined takes it out, and so does false unless another rule says true. */
export function setPartRule<K extends keyof Rule & keyof PartRule>(node: PartNode, key: K, value: Rule[K]): void {
  const own = new Set(patternsOf(node));
  const others = node.parts.flatMap((index) => rulesFor(parts.value[index])).filter((rule) => !own.has(rule.pattern));
  const rivals = new Set(others.filter((other) => other[key] !== undefined).map((other) => other.pattern));
  const write = (text: YamlEdit, figure: KeyPath, pattern: string): void => {
    const owner = figure.length > 0 || text.has(['parts']) ? figure : ['models', node.model];
    const rule = [...owner, 'parts', pattern];
    const isContested = others.some((other) => other[key] === true) || (figure.length > 0 && !text.has([...rule, key]));
    if (value === undefined || (value === false && !isContested && !text.hasComment(rule))) {
      text.delete([...rule, key], owner.length);
      return;
    }
    text.set([...rule, key], value, rule.length);
    // Later rules win, so it moves past any that would overrule it. A group's stays, or it would undo what its parts
    // were given.
    const patterns = text.keys([...owner, 'parts']);
    const last = patterns.findLastIndex((other) => rivals.has(other));
    if (last > patterns.indexOf(pattern) && (node.kind !== 'group' || value === false)) text.move(rule, last);
  };
  editScene(
    (text, figure) => {
      for (const pattern of own) write(text, figure, pattern);
    },
    typeof value === 'string' ? `${node.id} ${key}` : undefined,
  );
}

export function hasDetail(node: PartNode): boolean {
  const patterns = patternsOf(node);
  return Boolean(scene.value?.details?.some(({ part }) => patterns.includes(part)));
}

/** Adds a magnified inset of the node, or of the first of its namesakes, or takes it away. */
export function setDetail(node: PartNode, isOn: boolean): void {
  const patterns = patternsOf(node);
  const details = (scene.value?.details ?? []).filter(({ part }) => !patterns.includes(part));
  if (isOn) details.push({ part: patterns[0] });
  editScene((text, figure) => {
    const isInherited = figure.length > 0 && text.has(['details']);
    if (details.length > 0 || isInherited) text.set([...figure, 'details'], details);
    else text.delete([...figure, 'details']);
  });
}
