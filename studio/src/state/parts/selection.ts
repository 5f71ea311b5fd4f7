import { computed } from '@preact/signals';
import { selection } from '../view.js';
import type { PartNode } from './part-nodes.js';
import { partTree } from './parts.js';

type Modifiers = Pick<MouseEvent, 'shiftKey' | 'ctrlKey' | 'metaKey'>;

export const isAdding = ({ shiftKey, ctrlKey, metaKey }: Modifiers): boolean => shiftKey || ctrlKey || metaKey;

/** Picks these parts alone. With Shift or Ctrl they join the picked ones, or leave if they are all among them. */
export function select(parts: number[], keys?: Modifiers): void {
  const after = new Set(keys && isAdding(keys) ? selection.value : []);
  const areIn = parts.every((part) => after.has(part));
  for (const part of parts) after[areIn ? 'delete' : 'add'](part);
  selection.value = [...after].sort((a, b) => a - b);
}

/** The fewest rows of the tree that hold the picked parts and no others. */
export const selectedNodes = computed(() => {
  const picked = new Set(selection.value);
  const within = (node: PartNode): PartNode[] => {
    if (!node.parts.every((part) => picked.has(part))) return node.children.flatMap(within);
    const [only] = node.children;
    return node.children.length === 1 ? within(only) : [node];
  };
  return picked.size > 0 ? partTree.value.flatMap(within) : [];
});
