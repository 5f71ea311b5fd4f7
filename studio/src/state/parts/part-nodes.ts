import { partsMatching } from 'inkwright/figure';
import type { PartInfo } from '../../engine/types.js';

/** A group, the parts of one name in a group, or one of those. */
export interface PartNode {
  id: string;
  kind: 'group' | 'parts' | 'namesake';
  name: string;
  path: string[];
  model: number;
  /** Indices of all parts at or under it. */
  parts: number[];
  children: PartNode[];
}

export function treeOf(parts: PartInfo[]): PartNode[] {
  const roots: PartNode[] = [];
  const nodes = new Map<string, PartNode>();
  for (const [index, { name, path, model }] of parts.entries()) {
    const steps = [...path, name];
    let siblings = roots;
    for (const [depth, step] of steps.entries()) {
      const kind = depth < path.length ? 'group' : 'parts';
      if (step === '' && kind === 'group') continue;
      const id = JSON.stringify([model, kind, ...steps.slice(0, depth + 1)]);
      if (!nodes.has(id)) {
        nodes.set(id, { id, kind, name: step, path: path.slice(0, depth), model, parts: [], children: [] });
        siblings.push(nodes.get(id) as PartNode);
      }
      const node = nodes.get(id) as PartNode;
      node.parts.push(index);
      siblings = node.children;
    }
  }
  for (const node of nodes.values()) {
    if (node.kind === 'group' || node.parts.length === 1) continue;
    node.children = node.parts.map((part, at) => ({
      ...node,
      id: `${node.id} ${at}`,
      kind: 'namesake',
      name: `${node.name || 'Unnamed part'} #${at + 1}`,
      parts: [part],
    }));
  }
  // Groups that hold everything say nothing.
  let top = roots;
  while (top.length === 1 && top[0].kind === 'group') top = top[0].children;
  return top;
}

/** Patterns that together take the node's parts and no others. Names go before numbers, which a new model may shift. */
export function patternsFor(node: PartNode, parts: PartInfo[]): string[] {
  if (node.kind === 'namesake') return [parts[node.parts[0]].selector];
  const ofModel = parts.filter(({ model }) => model === node.model);
  const held = new Set(node.parts.map((index) => parts[index]));
  const isExact = (pattern: string): boolean => {
    const found = partsMatching(pattern, ofModel);
    return found.length === held.size && found.every((part) => held.has(part));
  };
  const steps = [...node.path, node.name];
  const candidates = node.name ? steps.map((_, index) => steps.slice(-1 - index).join('/')) : ['*'];
  const named = candidates.find(isExact);
  if (named) return [named];
  if (node.children.length === 0) return [parts[node.parts[0]].selector];
  const counted = node.kind === 'group' && `${node.name}#${ordinalOf(node.name, parts[node.parts[0]], ofModel)}`;
  return counted && isExact(counted) ? [counted] : node.children.flatMap((child) => patternsFor(child, parts));
}

/** Which match of the name starts with this part, if any does. Matches are counted in the parts' order. */
function ordinalOf(name: string, first: PartInfo, parts: PartInfo[]): number {
  const place = parts.indexOf(first);
  let [low, high] = [1, place + 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    const [found] = partsMatching(`${name}#${middle}`, parts);
    if (found && parts.indexOf(found) < place) low = middle + 1;
    else high = middle;
  }
  return low;
}
