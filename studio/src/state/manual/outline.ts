import { batch, computed, effect, signal, untracked } from '@preact/signals';
import { proxy, type Remote } from 'comlink';
import { handOver, startEngine } from '../../engine/client.js';
import type { Outline, Planner } from '../../engine/manual/planner.js';
import { filesVersionOf, readFile } from '../files.js';
import { type Mode, mode } from '../mode.js';
import { messageOf, notify } from '../notices.js';
import { type Project, project, projectId } from '../project.js';
import { type Drawable, drawable, loadFailure, problems } from '../scene.js';

interface Outlined extends Outline {
  project: Project;
  mode?: Mode;
  /** Set while it is what an edit should come to, and the planner has yet to answer. */
  isExpected?: boolean;
}

/** The items of the mode's scene, and a manual's steps. They stay while newer ones are worked out. */
export const outlined = signal<Outlined | undefined>(undefined);
export const outlineFailure = signal<string | undefined>(undefined);

const isOfProject = computed(() => outlined.value !== undefined && outlined.value.project === project.value);
/** Whether the planner holds the scene file as it is now, and so can draw its steps. */
export const isPlanned = computed(() => isOfProject.value && !outlined.value?.isExpected);

let planner: Remote<Planner> | undefined;
let queue: Promise<unknown> = Promise.resolve();
let followers = 0;
let stopFollowing = (): void => {};

for (const context of [projectId, mode]) {
  context.subscribe(() => {
    outlined.value = outlineFailure.value = undefined;
  });
}

/** So that an undo shows at once. */
const earlier = new WeakMap<Project, Outlined>();
outlined.subscribe((now) => now && earlier.set(now.project, now));
project.subscribe((now) => {
  const known = now && earlier.get(now);
  if (known && known.mode === mode.peek()) outlined.value = { ...known, isExpected: true };
});

/** The planner has a worker of its own, which is started when it is first needed. Calls take their turns. */
export function askPlanner<T>(ask: (planner: Remote<Planner>) => Promise<T>): Promise<T> {
  const answer = queue.then(() => {
    planner ??= startEngine().engine.planner as unknown as Remote<Planner>;
    return ask(planner);
  });
  queue = answer.catch(() => {});
  return answer;
}

/** Keeps `outlined` in step with the project. Gives what ends that. */
export function followOutline(): () => void {
  if (followers++ === 0) {
    stopFollowing = effect(() => {
      const current = drawable.value;
      if (current) void askPlanner((own) => outline(own, current));
    });
  }
  return () => {
    if (--followers === 0) stopFollowing();
  };
}

async function outline(own: Remote<Planner>, current: Drawable): Promise<void> {
  const isWanted = (): boolean => drawable.peek() === current && current.project === project.peek();
  if (!isWanted()) return;
  try {
    const models = await handOver(own, current.models);
    const filesVersion = filesVersionOf(current.project, current.scene);
    const read = proxy((path: string) => readFile(current.project, path));
    const made = await own.outline(current.scene, { models, filesVersion }, read);
    if (!isWanted()) return;
    batch(() => {
      outlined.value = { ...made, project: current.project, mode: mode.value };
      outlineFailure.value = undefined;
    });
  } catch (error) {
    if (isWanted()) outlineFailure.value = messageOf(error);
  }
}

/**
 * Runs an edit on the outline of the file as it is now: at once, or else as soon as that is known. The edit gives the
 * outline that it should come to, so that the next need not wait for the planner.
 */
export function editOutlined(edit: (outline: Outline) => Outline | undefined): void {
  onceTrue(isOfProject, () =>
    batch(() => {
      const before = project.value;
      const expected = edit(outlined.value as Outline);
      const after = project.value as Project;
      if (expected && after !== before)
        outlined.value = { ...expected, project: after, mode: mode.value, isExpected: true };
    }),
  );
}

/** Calls back once the planner holds the file as it is now. */
export const whenPlanned = (then: () => void): void => onceTrue(isPlanned, then);

/** It gives up, and says so, when the file turns out to have no outline. */
function onceTrue(condition: { value: boolean }, then: () => void): void {
  effect(function (this: { dispose(): void }) {
    const isHopeless = problems.value.length > 0 || loadFailure.value || outlineFailure.value || !outlined.value;
    if (!condition.value && !isHopeless) return;
    this.dispose();
    if (condition.value) untracked(then);
    else if (outlined.value) {
      const detail = 'Steps and items cannot be changed while it has a mistake, or its model cannot be read.';
      untracked(() => notify({ kind: 'note', title: 'Mend the scene file first', detail }));
    }
  });
}
