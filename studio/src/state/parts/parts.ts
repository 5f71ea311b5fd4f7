import { computed } from '@preact/signals';
import { type PartRule, partsMatching, type SceneFile } from 'inkwright/figure';
import type { PartInfo } from '../../engine/types.js';
import { editScene } from '../edit.js';
import { scene } from '../scene.js';
import { stageInfo } from '../view.js';
import { type PartNode, patternsFor, treeOf } from './part-nodes.js';
import { writeRule } from './part-rules.js';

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

const partsOf = (nodes: PartNode[]): PartInfo[] => nodes.flatMap((node) => node.parts.map((at) => parts.value[at]));

const valueFor = <K extends keyof PartRule>(part: PartInfo, key: K): PartRule[K] | undefined =>
  rulesFor(part).findLast((rule) => rule[key] !== undefined)?.[key];

/** What the rules give all parts of these nodes. Where they differ, what a rule for them all says. */
export function ruleValue<K extends keyof PartRule>(nodes: PartNode[], key: K): PartRule[K] | undefined {
  const held = partsOf(nodes);
  const [first, ...others] = held.map((part) => valueFor(part, key));
  if (others.every((value) => String(value) === String(first))) return first;
  const isShared = (rule: PartRule): boolean => held.every((part) => rulesFor(part).includes(rule));
  return rulesFor(held[0]).findLast((rule) => typeof rule[key] === 'object' && isShared(rule))?.[key];
}

/** Whether a rule gives any of these parts any of these keys. */
export const hasRule = (indices: number[], keys: readonly (keyof PartRule)[]): boolean =>
  indices.some((index) => keys.some((key) => valueFor(parts.value[index], key) !== undefined));

/** By a rule, that is. A part that a section takes away is out of sight too, but cannot be shown again from here. */
export const isHidden = (node: PartNode): boolean => partsOf([node]).every((part) => valueFor(part, 'hidden'));

export const isAllHidden = computed(() => partTree.value.length > 0 && partTree.value.every(isHidden));

/** Sets one key for the parts of these nodes, in one step. Undefined takes it out. */
export function setPartRule<K extends keyof Rule>(nodes: PartNode | PartNode[], key: K, value: Rule[K]): void {
  const all = [nodes].flat();
  editScene(
    (text, figure) => {
      for (const node of all) {
        const target = { model: node.model, parts: partsOf([node]), patterns: patternsOf(node) };
        writeRule(text, figure, parts.value, target, [key, value]);
      }
    },
    typeof value === 'string' ? `${all.map(({ id }) => id)} ${key}` : undefined,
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
