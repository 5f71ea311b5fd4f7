import { computed } from '@preact/signals';
import type { BillOutline, BillRow, ItemSpec } from 'inkwright/figure';
import { editScene } from '../edit.js';
import { askPlanner, editOutlined, outlined, whenPlanned } from '../manual/outline.js';
import { showBodies } from '../manual/steps.js';
import { mode } from '../mode.js';
import { notifyFailure } from '../notices.js';
import { parts } from '../parts/parts.js';
import { select } from '../parts/selection.js';
import { type Project, project } from '../project.js';
import { checkProject } from '../scene.js';
import { writeItems, writeRegrouping } from './item-text.js';

export const bill = computed(() => outlined.value?.bill);

/** It stays the same whatever the row is given. */
export const rowId = (row: BillRow): number => row.parts[0].index;

const shownParts = computed(() => new Map(parts.value.map(({ model, selector }, at) => [`${model} ${selector}`, at])));

/** A row's parts, as the mode's selection counts them. */
export function selectionOf(row: BillRow): number[] {
  return row.parts.flatMap(
    ({ model, selector, body }) =>
      (mode.value === 'figure' ? shownParts.value.get(`${model} ${selector}`) : body) ?? [],
  );
}

export function pickRow(row: BillRow): void {
  if (mode.value === 'manual') showBodies(selectionOf(row));
  else select(selectionOf(row));
}

/** Why a row cannot have a number, if it cannot. */
export function clashOf({ rows, retired }: BillOutline, id: number, number: number): string | undefined {
  const owner = rows.find((row) => row.spec.number === number && rowId(row) !== id);
  const gone = retired.find((spec) => spec.number === number);
  if (owner) return `it is the number of ${owner.name}`;
  return gone && `it was the number of ${gone.name ?? gone.part}, and is not used again`;
}

export function setItem(id: number, keys: Partial<Pick<ItemSpec, 'number' | 'name' | 'partNumber'>>): void {
  editRows((old) =>
    keys.number !== undefined && clashOf(old, id, keys.number)
      ? old.rows
      : old.rows.map((row) =>
          rowId(row) === id ? { ...row, name: keys.name ?? row.name, spec: { ...row.spec, ...keys } } : row,
        ),
  );
}

/** From 1 up in their order, passing over the numbers of retired items. */
export function renumbered({ rows, retired }: BillOutline): BillRow[] {
  let number = 0;
  return rows.map((row) => {
    do number++;
    while (retired.some((spec) => spec.number === number));
    return { ...row, spec: { ...row.spec, number } };
  });
}

export function editRows(change: (old: BillOutline) => BillRow[]): void {
  editOutlined((outline) => {
    const next = { ...outline.bill, rows: change(outline.bill).toSorted((a, b) => a.spec.number - b.spec.number) };
    editScene((text, figure) => writeItems(text, next, figure));
    return { ...outline, bill: next };
  });
}

/** Makes a group's parts one item, or the parts of one item items of their own. */
export function regroup(indices: number[]): void {
  whenPlanned(async () => {
    const before = project.value as Project;
    const first = bill.value?.rows.flatMap((row) => row.parts).find(({ index }) => index === indices[0]);
    try {
      const { manual } = await checkProject(before);
      const regrouping = await askPlanner((planner) => planner.regroup(indices, manual?.steps ?? []));
      if (project.value !== before) regroup(indices);
      else editScene((text, figure) => writeRegrouping(text, regrouping, first?.model ?? 0, figure));
    } catch (error) {
      notifyFailure('The items were not changed', error);
    }
  });
}
