import type { KeyPath, SceneFile, YamlEdit } from 'inkwright/figure';
import { editScene } from '../edit.js';

type SavedDrawing = NonNullable<SceneFile['drawing']>;

/** Undefined takes the key out. */
export function setDrawingKey<K extends keyof SavedDrawing>(key: K, value: SavedDrawing[K]): void {
  editScene((text) => {
    put(text, ['drawing', key], value);
    if (key === 'angle') forgetViewPlaces(text);
  });
}

/** Places were for the old paper or scale, so the views are arranged anew. Undefined has it chosen. */
export function setPaper(key: 'page' | 'scale', value: string | undefined): void {
  editScene((text) => {
    // `--save` writes it at the top, where a file's figures and manual share it.
    const isShared = text.has(['figures']) || text.has(['manual']);
    const isAtTop = text.has([key]) && !isShared && !text.has(['drawing', key]);
    const isInherited = text.has([key]) && !isAtTop;
    put(text, isAtTop ? [key] : ['drawing', key], value ?? (isInherited && key === 'scale' ? 'fit' : undefined));
    forgetViewPlaces(text);
    if (key !== 'scale') return;
    // These count from a feature, and not from the view's outline.
    for (const entry of [...entriesOf(text, 'dimensions'), ...entriesOf(text, 'balloons')]) {
      if (Array.isArray(text.get([...entry, 'offset'])) || text.has([...entry, 'vertex']))
        text.delete([...entry, 'offset']);
      text.delete([...entry, 'shift']);
    }
    for (const view of entriesOf(text, 'views')) if (!text.has([...view, 'detail'])) text.delete([...view, 'scale']);
  });
}

export const arrangeViews = (): void => editScene(forgetViewPlaces);

/** Leaves these lists, and what refers to them, to be decided from the model. */
export function chooseAgain(what: 'dimensions' | 'views'): void {
  const keys =
    what === 'views' ? ['views', 'dimensions', 'landmarks', 'balloons', 'partsTable'] : ['dimensions', 'landmarks'];
  editScene((text) => {
    for (const key of keys) text.delete(['drawing', key]);
  });
}

function forgetViewPlaces(text: YamlEdit): void {
  for (const view of entriesOf(text, 'views')) for (const key of ['at', 'gap']) text.delete([...view, key]);
  for (const dimension of entriesOf(text, 'dimensions')) text.delete([...dimension, 'table']);
  text.delete(['drawing', 'partsTable']);
}

const entriesOf = (text: YamlEdit, list: string): KeyPath[] =>
  text.keys(['drawing', list]).map((index) => ['drawing', list, Number(index)]);

function put(text: YamlEdit, path: KeyPath, value: unknown): void {
  if (value === undefined) text.delete(path);
  else text.set(path, value);
}
