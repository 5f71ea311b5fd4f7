import { computed } from '@preact/signals';
import { type PartRule, partsMatching, type SceneFile } from 'inkwright/figure';
import type { PartInfo } from '../engine/types.js';
import { editScene } from './edit.js';
import { scene } from './scene.js';
import { selection, stageInfo } from './view.js';

/** A group, or the parts of one name in a group, which a rule cannot tell apart. */
export interface PartNode {
  id: string;
  name: string;
  path: string[];
  model: number;
  /** Indices of all parts at or under it. */
  parts: number[];
  children: PartNode[];
}

type Rule = NonNullable<SceneFile['parts']>[string];

export const parts = computed(() => stageInfo.value?.parts ?? []);

export const partTree = computed((): PartNode[] => {
  const roots: PartNode[] = [];
  const nodes = new Map<string, PartNode>();
  for (const [index, { name, path, model }] of parts.value.entries()) {
    const steps = [...path, name];
    let siblings = roots;
    for (const [depth, step] of steps.entries()) {
      if (step === '' && depth < path.length) continue;
      const id = JSON.stringify([model, depth === path.length, ...steps.slice(0, depth + 1)]);
      if (!nodes.has(id)) {
        nodes.set(id, { id, name: step, path: path.slice(0, depth), model, parts: [], children: [] });
        siblings.push(nodes.get(id) as PartNode);
      }
      const node = nodes.get(id) as PartNode;
      node.parts.push(index);
      siblings = node.children;
    }
  }
  // Groups that hold everything say nothing.
  let top = roots;
  while (top.length === 1 && top[0].children.length > 0) top = top[0].children;
  return top;
});

/** From the top of the tree down to the deepest node that holds all of these parts. */
export function trailTo(indices: number[]): PartNode[] {
  const trail: PartNode[] = [];
  const holds = ({ parts: held }: PartNode): boolean => held.length >= indices.length && held.includes(indices[0]);
  for (let node = partTree.value.find(holds); node; node = node.children.find(holds)) trail.push(node);
  return trail;
}

export const selectedNode = computed(() => trailTo(selection.value).at(-1));

/** The shortest pattern that takes this node and nothing else, or else its whole path. */
export function patternOf({ name, path, model, parts: held }: PartNode): string {
  const steps = [...path, name];
  const candidates = steps.map((_, index) => steps.slice(-1 - index).join('/'));
  const ofModel = parts.value.filter((part) => part.model === model);
  return (
    candidates.find((pattern) => partsMatching(pattern, ofModel).length === held.length) ??
    (candidates.at(-1) as string)
  );
}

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

/** Writes one key of the node's own rule. Undefined takes it out, and so does false unless another rule says true. */
export function setPartRule<K extends keyof Rule & keyof PartRule>(node: PartNode, key: K, value: Rule[K]): void {
  const pattern = patternOf(node);
  const others = node.parts.flatMap((index) => rulesFor(parts.value[index])).filter((rule) => rule.pattern !== pattern);
  editScene(
    (text, figure) => {
      const owner = figure.length > 0 || text.has(['parts']) ? figure : ['models', node.model];
      const rule = [...owner, 'parts', pattern];
      const isContested =
        others.some((other) => other[key] === true) || (figure.length > 0 && !text.has([...rule, key]));
      if (value === undefined || (value === false && !isContested && !text.hasComment(rule)))
        return text.delete([...rule, key], owner.length);
      text.set([...rule, key], value, rule.length);
      // Later rules win, so it moves past any that would overrule it. A group's stays, or it would undo what its parts
      // were given.
      const patterns = text.keys([...owner, 'parts']);
      const rivals = new Set(others.filter((other) => other[key] !== undefined).map((other) => other.pattern));
      const last = patterns.findLastIndex((other) => rivals.has(other));
      if (last > patterns.indexOf(pattern) && (node.children.length === 0 || value === false)) text.move(rule, last);
    },
    typeof value === 'string' ? `${node.id} ${key}` : undefined,
  );
}

export const hasDetail = (node: PartNode): boolean =>
  Boolean(scene.value?.details?.some(({ part }) => part === patternOf(node)));

/** Adds a magnified inset of the node, or takes it away. */
export function setDetail(node: PartNode, isOn: boolean): void {
  const part = patternOf(node);
  const details = (scene.value?.details ?? []).filter((detail) => detail.part !== part);
  if (isOn) details.push({ part });
  editScene((text, figure) => {
    const isInherited = figure.length > 0 && text.has(['details']);
    if (details.length > 0 || isInherited) text.set([...figure, 'details'], details);
    else text.delete([...figure, 'details']);
  });
}
