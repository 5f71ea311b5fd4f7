import { batch } from '@preact/signals';
import { notices } from '../notices.js';
import { stop } from '../picture/playback.js';
import { type Project, startHistory } from '../project.js';
import { chosenFigure, forgetScene } from '../scene.js';
import { keep } from '../storage/saving.js';
import type { Kept } from '../storage/work.js';
import { inspection, screen } from '../view.js';

/** Puts another project on the screen, or none. `from` is the kept work that it goes on from. */
export function showProject(next: Project | undefined, from?: Kept): void {
  batch(() => {
    stop();
    forgetScene();
    keep(next, from);
    startHistory(next);
    chosenFigure.value = 0;
    inspection.value = undefined;
    // An offer was made for the project before.
    notices.value = notices.value.filter(({ kind, action }) => kind !== 'error' && !action);
    screen.value = next ? 'work' : 'start';
  });
}
