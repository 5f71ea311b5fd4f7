import { batch, computed, signal } from '@preact/signals';
import type { OutlineEntry, OutlineStep, StepPlace } from 'inkwright/figure';
import { editScene } from '../edit.js';
import { notify } from '../notices.js';
import { shownPages } from '../pages/pages.js';
import { type Project, project, projectId } from '../project.js';
import { selection } from '../view.js';
import { editOutlined, outlined } from './outline.js';
import { type Edited, entriesOf, idOf, type Steps } from './plan.js';
import { moveEntries, objectionTo } from './plan-edits.js';
import { STEPS, setTitle, writeHead, writePlan } from './plan-text.js';

// In a manual, `selection` holds bodies of the plan.

export const steps = computed((): Steps => outlined.value?.manual?.steps ?? []);
const wantedIndex = signal(0);
export const chosenIndex = computed(() => Math.max(0, Math.min(wantedIndex.value, steps.value.length - 1)));
export const chosenStep = computed((): OutlineStep | undefined => steps.value[chosenIndex.value]);
/** Counts the times that the chosen step was asked for, and so should be brought into view. */
export const showCount = signal(0);

projectId.subscribe(() => {
  wantedIndex.value = showCount.value = 0;
});

export const stepIdOf = ({ entries }: OutlineStep, index: number): string =>
  idOf(
    entries.map(({ bodies }) => bodies),
    index,
  );

/** Where the chosen step lies on the pages that are shown, which may be older than the steps. */
export const chosenPlace = computed((): (StepPlace & { page: number; project?: Project }) | undefined => {
  const id = chosenStep.value && stepIdOf(chosenStep.value, chosenIndex.value);
  const places = shownPages.manual.value.flatMap(({ steps: own = [], project: source }, page) =>
    own.filter(({ pieces, index }) => idOf(pieces, index) === id).map((place) => ({ ...place, page, project: source })),
  );
  return places.find((place) => place.project === project.value) ?? places[0];
});

/** The entries with these bodies, among all that go on the same work as a step's. */
export function entriesWith(all: Steps, index: number, bodies: readonly number[]): OutlineEntry[] {
  const wanted = new Set(bodies);
  return entriesOf(all, all[index]?.builds).filter((entry) => entry.bodies.every((body) => wanted.has(body)));
}

export const picked = computed(() => entriesWith(steps.value, chosenIndex.value, selection.value));

export function chooseStep(index: number, bodies: number[] = []): void {
  batch(() => {
    if (index !== chosenIndex.value || bodies.length > 0) selection.value = bodies;
    wantedIndex.value = index;
    showCount.value++;
  });
}

/** Picks bodies in the first step that adds one of them. */
export function showBodies(bodies: number[]): void {
  const index = steps.value.findIndex(({ entries }) =>
    entries.some((entry) => !entry.fits && bodies.includes(entry.bodies[0])),
  );
  chooseStep(index < 0 ? chosenIndex.value : index, bodies);
}

/** One edit of the scene file. `change` gets the steps as they are by then, and may decline. */
export function editSteps(change: (steps: Steps) => Edited | undefined): void {
  editOutlined(({ bill, manual }) => {
    const next = manual && change(manual.steps);
    if (!manual || !next) return undefined;
    editScene((text) => writePlan(text, { bill, manual }, next.steps));
    wantedIndex.value = next.chosen;
    showCount.value++;
    return { bill, manual: { ...manual, steps: next.steps.map((step, given) => ({ ...step, given })) } };
  });
}

/** Changes a step's text or view. */
export function setHead(
  index: number,
  keys: Partial<Pick<OutlineStep, 'text' | 'view' | 'isViewOpen'>>,
  gesture?: string,
): void {
  editOutlined(({ bill, manual }) => {
    if (!manual?.steps[index]) return undefined;
    const next = manual.steps.with(index, { ...manual.steps[index], ...keys });
    const isInFile = next[index].given !== undefined;
    editScene((text) => (isInFile ? writeHead(text, next[index]) : writePlan(text, { bill, manual }, next)), gesture);
    showCount.value++;
    return { bill, manual: { ...manual, steps: isInFile ? next : next.map((step, given) => ({ ...step, given })) } };
  });
}

/** Moves the entries of the chosen step's work that have these bodies. `before` is a body of an entry of the target. */
export function moveBodies(bodies: number[], target: number, before?: number): void {
  const index = chosenIndex.value;
  editSteps((all) => {
    const entries = entriesWith(all, index, bodies);
    const objection = objectionTo(all, entries, target);
    if (objection) notify({ kind: 'note', title: `They cannot go to step ${target + 1}`, detail: objection });
    const next = all[target].entries.find((entry) => entry.bodies.includes(before ?? -1));
    return objection || entries.length === 0 ? undefined : moveEntries(all, entries, target, next);
  });
}

/** An empty one goes back to the model's name. */
export function setManualTitle(title: string): void {
  editOutlined(({ bill, manual }) => {
    editScene((text) => (title ? setTitle(text, title) : text.delete(['manual', 'title'])), 'title');
    return { bill, manual: manual && { ...manual, title: title || manual.title } };
  });
}

/** The steps go, with their texts and views. The title and the items stay. */
export function forgetSteps(): void {
  editScene((text) => text.delete(STEPS));
  selection.value = [];
}
