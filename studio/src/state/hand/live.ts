import { batch, computed, signal } from '@preact/signals';
import type { Scene } from 'inkwright/figure';
import type { Grip, Lifted, Point } from '../../engine/hand/types.js';
import { scene, whenCaughtUp } from '../scene.js';

// What a drag shows before it is written to the scene file.

export interface LiveEdit {
  changes: Partial<Scene>;
  /** Set if the page is to stay as it is laid out. The balloons of these parts are left off. */
  held?: number[];
}

/** Follows the pointer on the page itself, so it waits for no picture. */
export interface Ghost extends Partial<Lifted> {
  /** The handle that is dragged. */
  id: string;
  shift: Point;
}

export const liveEdit = signal<LiveEdit | undefined>(undefined);
export const ghost = signal<Ghost | undefined>(undefined);
export const grip = signal<Grip | undefined>(undefined);
/** From a drop until its picture has come. Meanwhile the draft stays, and the handles are out of date. */
export const landing = signal<'writing' | 'drawing' | undefined>(undefined);
/** The handle that the bar under the picture speaks of. */
export const activeHandle = signal<string | undefined>(undefined);

export const liveScene = computed(() => scene.value && { ...scene.value, ...liveEdit.value?.changes });

let drops = 0;

/** Ends a drag. All edits that `write` makes under the name that it is given are one step. */
export async function land(write: (gesture: string) => unknown): Promise<void> {
  const dropped = liveEdit.peek();
  landing.value = 'writing';
  try {
    await write(`drop ${++drops}`);
  } finally {
    whenCaughtUp(() =>
      batch(() => {
        if (liveEdit.peek() === dropped) liveEdit.value = undefined;
        landing.value = 'drawing';
      }),
    );
  }
}

export function cancelDraft(): void {
  const isDrawn = liveEdit.peek() !== undefined;
  batch(() => {
    liveEdit.value = ghost.value = undefined;
    if (isDrawn) landing.value = 'drawing';
  });
}
