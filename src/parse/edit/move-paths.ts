import type { YamlEdit } from './edit.js';
import { isMapping, type KeyPath } from './values.js';

/** Text under these may equal a path by chance. */
const PROSE_KEYS = ['name', 'title', 'caption', 'text', 'part', 'label'];

/** For a scene file that goes to another folder: `moved` has each path as it is written, and as it is to be. */
export function movePaths(edit: YamlEdit, moved: ReadonlyMap<string, string>, within: KeyPath = []): void {
  const value = edit.get(within);
  if (typeof value === 'string' && moved.has(value) && !PROSE_KEYS.includes(String(within.at(-1)))) {
    edit.set(within, moved.get(value));
  } else if (isMapping(value) || Array.isArray(value)) {
    for (const key of value.keys()) movePaths(edit, moved, [...within, key]);
  }
}
