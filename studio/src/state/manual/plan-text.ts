import { type KeyPath, type OutlineStep, viewText, type YamlEdit } from 'inkwright/figure';
import type { Outline } from '../../engine/manual/planner.js';
import { writeItems } from '../items/item-text.js';
import type { Steps } from './plan.js';

export const STEPS = ['manual', 'steps'];
/** As `--save` orders them. */
const KEYS = { manual: ['title', 'steps'], step: ['text', 'builds', 'view', 'upsideDown', 'add'] };

/** Writes all steps. If the file has left any to be decided, it also gets what else `--save` would write. */
export function writePlan(text: YamlEdit, { manual, bill }: Required<Outline>, steps: Steps): void {
  if (manual.steps.some(({ given }) => given === undefined)) {
    // The file's figures and its drawing would take these too.
    if (!text.has(['figures']) && !text.has(['drawing'])) {
      if ((text.get(['models', 0, 'up']) ?? 'auto') === 'auto') text.set(['models', 0, 'up'], manual.up);
      if (manual.chosenView && !text.has(['camera', 'view'])) text.set(['view'], manual.chosenView);
    }
    writeItems(text, bill);
    if (!text.has(['manual', 'title'])) setTitle(text, manual.title);
  }
  text.set(
    STEPS,
    steps.map((step) => {
      const old = step.given === undefined ? [] : text.keys([...STEPS, step.given]);
      const copies = Array.from({ length: step.copies }, (_, copy) => copy);
      const add = copies.flatMap((copy) => step.entries.flatMap(({ adds }) => adds[copy] ?? []));
      const values: Record<string, unknown> = { ...headOf(step, old), add: add.length > 0 ? add : undefined };
      const keys = [...old];
      for (const key of KEYS.step) if (!old.includes(key)) keys.splice(placeFor(key, keys, KEYS.step), 0, key);
      return new Map(keys.map((key) => [key, values[key]]));
    }),
  );
}

/** Writes the text and the view of a step that the file has, and leaves its parts as they are written. */
export function writeHead(text: YamlEdit, step: OutlineStep): void {
  const path = [...STEPS, step.given as number];
  for (const [key, value] of Object.entries(headOf(step, text.keys(path)))) {
    if (value === undefined) text.delete([...path, key]);
    else setInOrder(text, [...path, key], value, KEYS.step);
  }
}

export const setTitle = (text: YamlEdit, title: string): void =>
  setInOrder(text, ['manual', 'title'], title, KEYS.manual);

function headOf({ text, builds, view, isViewOpen }: OutlineStep, oldKeys: string[]): object {
  return {
    text: text || undefined,
    builds,
    view: isViewOpen ? undefined : viewText(view.view),
    upsideDown: (view.upsideDown && (!isViewOpen || oldKeys.includes('upsideDown'))) || undefined,
  };
}

/** The file's keys keep their order, and a new one goes above those that usually follow it. */
function placeFor(key: string, keys: string[], usual: string[]): number {
  const next = keys.findIndex((other) => usual.indexOf(other) > usual.indexOf(key));
  return next < 0 ? keys.length : next;
}

function setInOrder(text: YamlEdit, path: KeyPath, value: unknown, usual: string[]): void {
  const place = text.has(path) ? -1 : placeFor(String(path.at(-1)), text.keys(path.slice(0, -1)), usual);
  text.set(path, value, path.length + 1);
  if (place >= 0) text.move(path, place);
}
