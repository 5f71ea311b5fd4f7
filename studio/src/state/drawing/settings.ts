import { batch } from '@preact/signals';
import {
  convertTolerance,
  type KeyPath,
  mmPerUnit,
  ratioText,
  type SceneFile,
  scalesDownFrom,
  type YamlEdit,
} from 'inkwright/figure';
import { editScene } from '../edit.js';
import { notify } from '../notices.js';
import { markHistory } from '../project.js';
import { scene } from '../scene.js';
import { sheetOutcome } from './outcome.js';
import { sheet } from './sheet.js';

type SavedDrawing = NonNullable<SceneFile['drawing']>;
type PaperKey = 'page' | 'scale';

/** Standard scales lie about this factor apart. Its root turns rounding down into rounding to the nearest. */
const SCALE_STEP = 2;

/** Undefined takes the key out. A further row or note may reach views that were placed before it. */
export function setTitleBlock<K extends keyof SavedDrawing>(key: K, value: SavedDrawing[K]): void {
  const wasClear = sheet.value?.overflows === false;
  editScene((text) => put(text, ['drawing', key], value));
  void sheetOutcome().then((outcome) => {
    if (!outcome || !wasClear || !sheet.value?.overflows) return;
    const action = { label: 'Arrange the views anew', run: arrangeViews };
    notify({
      kind: 'note',
      title: 'The title block has grown into a view',
      detail: 'Drag the view aside, or:',
      action,
    });
  });
}

export const setAngle = (angle: SavedDrawing['angle']): Promise<void> =>
  rearrange((text) => put(text, ['drawing', 'angle'], angle));

/** Undefined has it chosen. */
export const setPaper = (key: PaperKey, value: string | undefined): Promise<void> =>
  rearrange((text) => putPaper(text, key, value), key === 'page' ? 'scale' : 'page');

export const arrangeViews = (): Promise<void> => rearrange(() => {});

/** A model with no unit changes its size with this. On any other the numbers change, and the tolerances must too. */
export function setUnits(units: NonNullable<SavedDrawing['units']>): void {
  const [old, spec] = [scene.value?.drawing?.units ?? sheet.value?.numbers.unit ?? 'mm', scene.value?.drawing];
  const setKey = (text: YamlEdit): void => put(text, ['drawing', 'units'], units);
  if (old === units) editScene(setKey);
  else if (sheet.value?.isUnitless) {
    void rearrange((text) => {
      setKey(text);
      putPaper(text, 'scale', undefined);
      for (const [index, { detail, scale }] of spec?.views?.entries() ?? []) {
        if (!detail || !scale) continue;
        const [nearest] = scalesDownFrom((Math.sqrt(SCALE_STEP) * scale * mmPerUnit(old)) / mmPerUnit(units));
        text.set(['drawing', 'views', index, 'scale'], ratioText(nearest));
      }
    });
  } else {
    const changes = (spec?.dimensions ?? []).flatMap(({ tolerance, vertex }, index) => {
      const converted = tolerance && !vertex ? convertTolerance(tolerance, old, units) : tolerance;
      return converted === tolerance ? [] : { index, tolerance, converted };
    });
    editScene((text) => {
      setKey(text);
      for (const { index, converted } of changes) text.set(['drawing', 'dimensions', index, 'tolerance'], converted);
    });
    const detail = [...new Set(changes.map(({ tolerance, converted }) => `${tolerance} is now ${converted}`))].join(
      '; ',
    );
    if (detail) notify({ kind: 'note', title: 'The tolerances were converted and rounded', detail });
  }
}

/** Leaves these lists, and what refers to them, to be decided from the model. */
export function chooseAgain(what: 'dimensions' | 'views'): void {
  const keys =
    what === 'views' ? ['views', 'dimensions', 'landmarks', 'balloons', 'partsTable'] : ['dimensions', 'landmarks'];
  editScene((text) => {
    for (const key of keys) text.delete(['drawing', key]);
  });
}

/**
 * Makes a change that the views' places do not survive. An earlier edit may have written down a page and a scale that
 * held the views only where they stood, so if they no longer fit, the `yielding` one is chosen anew, in the same step.
 */
async function rearrange(change: (text: YamlEdit) => void, yielding: PaperKey = 'page'): Promise<void> {
  const takeBack = markHistory();
  const edit = (isYielded: boolean): void =>
    editScene((text) => {
      change(text);
      forgetViewPlaces(text);
      if (isYielded) putPaper(text, yielding, undefined);
    });
  edit(false);
  const { failure } = (await sheetOutcome()) ?? {};
  if (!failure?.includes('does not fit') || !scene.value?.drawing?.[yielding]) return;
  batch(() => {
    takeBack();
    edit(true);
  });
  notify({ kind: 'note', title: `The views did not fit, so the ${yielding} is automatic again` });
}

function putPaper(text: YamlEdit, key: PaperKey, value: string | undefined): void {
  // `--save` writes it at the top, where a file's figures and manual share it.
  const isShared = text.has(['figures']) || text.has(['manual']);
  const isAtTop = text.has([key]) && !isShared && !text.has(['drawing', key]);
  const isInherited = text.has([key]) && !isAtTop;
  put(text, isAtTop ? [key] : ['drawing', key], value ?? (isInherited && key === 'scale' ? 'fit' : undefined));
  if (key !== 'scale') return;
  // These count from a feature, and not from the view's outline.
  for (const entry of [...entriesOf(text, 'dimensions'), ...entriesOf(text, 'balloons')]) {
    if (Array.isArray(text.get([...entry, 'offset'])) || text.has([...entry, 'vertex']))
      text.delete([...entry, 'offset']);
    text.delete([...entry, 'shift']);
  }
  for (const view of entriesOf(text, 'views')) if (!text.has([...view, 'detail'])) text.delete([...view, 'scale']);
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
