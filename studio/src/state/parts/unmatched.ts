import type { KeyPath, YamlEdit } from 'inkwright/figure';
import type { Unmatched } from '../../engine/types.js';

/** Takes the patterns out wherever the figure at this path gets them from. */
export function removeUnmatched(text: YamlEdit, figure: KeyPath, unmatched: Unmatched[]): void {
  const ownerOf = (path: KeyPath): KeyPath => (text.has([...figure, ...path]) ? figure : []);
  for (const { setting, pattern } of unmatched) {
    if (setting === 'parts') {
      const models = [...ownerOf(['models']), 'models'];
      for (const owner of [[], figure, ...text.keys(models).map((index) => [...models, Number(index)])]) {
        text.delete([...owner, 'parts', pattern], owner.length);
      }
      continue;
    }
    const owner = ownerOf(setting.split('.'));
    const path = [...owner, ...setting.split('.')];
    const rest = [text.get(path) ?? []]
      .flat()
      .filter((item) => String(item instanceof Map ? item.get('part') : item) !== pattern);
    // An empty list keeps a figure from taking the shared one.
    const isInherited = owner.length > 0 && setting === 'details' && text.has([setting]);
    if (rest.length === 0 && !isInherited) text.delete(path, owner.length);
    else text.set(path, rest);
  }
}
