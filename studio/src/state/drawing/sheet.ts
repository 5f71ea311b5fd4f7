import { batch, computed, effect, signal } from '@preact/signals';
import {
  type MappedDimension,
  type MappedTable,
  type MappedView,
  type Point,
  SheetEdit,
  type SheetMap,
  type Sketch,
  withDependants,
  type YamlEdit,
} from 'inkwright/figure';
import { editScene } from '../edit.js';
import { notify } from '../notices.js';
import { isUpToDate, type LaidOut, laidOut, pagesFailure } from '../pages/pages.js';
import { project, projectId } from '../project.js';
import { problems } from '../scene.js';

export type Thing = MappedView | MappedDimension | MappedTable;

/** What a drag or a tool shows over the page, in the page's millimetres. */
export interface Ghost {
  /** SVG path data. Guides are drawn as faint chain lines. */
  lines?: string;
  guides?: string;
  /** Each about the origin of its view. */
  sketches?: { origin: Point; sketch: Sketch }[];
  /** What is on its way somewhere else, and is shown faded meanwhile. */
  leaving?: Thing[];
}

export const sheet = computed(() => laidOut.drawing.value?.sheet);
export const things = computed((): Thing[] =>
  sheet.value ? [...sheet.value.views, ...sheet.value.tables, ...sheet.value.dimensions] : [],
);

export const isView = (thing: Thing): thing is MappedView => 'name' in thing;
export const isDimension = (thing: Thing): thing is MappedDimension => 'words' in thing;
export const viewNamed = (name?: string): MappedView | undefined =>
  sheet.value?.views.find((view) => view.name === name);

/** The same for one thing on each new sheet. */
export const idOf = (thing: { name: string } | { entry?: number | string }): string =>
  JSON.stringify('name' in thing ? ['view', thing.name] : ['entry', thing.entry]);

export function labelOf(thing: Thing): string {
  if (isDimension(thing))
    return typeof thing.entry === 'string' ? `Balloon ${thing.words}, ${thing.entry}` : thing.words;
  if (!isView(thing)) return thing.entry === undefined ? 'Parts table' : 'Hole table';
  const { kind, name } = thing;
  if (kind === 'section' || kind === 'detail') return kind === 'section' ? `Section ${name}–${name}` : `Detail ${name}`;
  return `${name[0].toUpperCase()}${name.slice(1)} view`;
}

export const selectedIds = signal<string[]>([]);
export const selected = computed(() => things.value.filter((thing) => selectedIds.value.includes(idOf(thing))));

/** With Shift or Ctrl it joins the selection, or leaves it. */
export function selectThing(thing: Thing, keys?: Pick<MouseEvent, 'shiftKey' | 'ctrlKey' | 'metaKey'>): void {
  const [id, ids] = [idOf(thing), selectedIds.value];
  if (!(keys?.shiftKey || keys?.ctrlKey || keys?.metaKey)) selectedIds.value = [id];
  else selectedIds.value = ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id];
}

/** That of a drag, and those of edits whose page is not drawn yet. */
export const dragged = signal<Ghost | undefined>(undefined);
export const dropped = signal<Ghost[]>([]);

effect(() => {
  if (isUpToDate('drawing') || pagesFailure.value || problems.value.length > 0) dropped.value = [];
});
projectId.subscribe(() => {
  selectedIds.value = [];
});

/** One step of the history. `ghost` stands for it until its page is drawn. */
export function editSheet(change: (edit: SheetEdit) => void, ghost?: Ghost): void {
  const [shown, before] = [laidOut.drawing.peek(), project.peek()];
  batch(() => {
    dragged.value = undefined;
    if (!shown?.sheet) return;
    editScene((text) => {
      if (isUpToDate('drawing') || stillHolds(shown, text))
        change(new SheetEdit(text, shown.sheet as SheetMap, shown.decided));
      else
        notify({
          kind: 'note',
          title: 'That was not changed',
          detail: 'The sheet shown is not yet that of the scene file.',
        });
    });
    if (project.peek() === before) return;
    if (ghost) dropped.value = [...dropped.peek(), ghost];
    if (shown.sheet.isRevised) {
      const detail =
        'The model had changed, so the points of all dimensions were saved anew, without any that were lost.';
      notify({ kind: 'note', title: 'The drawing was brought up to date', detail });
    }
  });
}

/** Whether an older sheet still names the file's entries rightly, as it does while things are only moved or added. */
function stillHolds({ scene, sheet, decided }: LaidOut, text: YamlEdit): boolean {
  const isWhole = (key: 'views' | 'dimensions'): boolean =>
    text.has(['drawing', key])
      ? text.keys(['drawing', key]).length >= ((scene.drawing?.[key] ?? decided.drawing?.[key])?.length ?? 0)
      : !scene.drawing?.[key];
  const isSound = problems.peek().length === 0 && !pagesFailure.peek();
  return !sheet?.isRevised && isSound && isWhole('views') && isWhole('dimensions');
}

/** Balloons and the parts table follow from the model's items. */
export const canDelete = (thing: Thing): boolean => isView(thing) || typeof thing.entry === 'number';

export function deleteSelected(): void {
  const [all, leaving] = [sheet.value, selected.value.filter(canDelete)];
  const views = leaving.filter(isView);
  if (!all || leaving.length === 0) return;
  if (withDependants(views, all).length === all.views.length) {
    notify({ kind: 'note', title: 'A sheet needs at least one view' });
    return;
  }
  const entries = leaving.filter((thing): thing is MappedDimension | MappedTable => !isView(thing));
  editSheet((edit) => edit.delete(entries, views), { leaving });
  selectedIds.value = [];
}
