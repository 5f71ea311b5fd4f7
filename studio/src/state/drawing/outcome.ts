import { effect } from '@preact/signals';
import { mode } from '../mode.js';
import { isUpToDate, pagesFailure } from '../pages/pages.js';
import { project } from '../project.js';
import { loadFailure, problems, whenCaughtUp } from '../scene.js';

/** Waits for the sheet of the latest edit. Undefined if something else comes first, such as another edit. */
export async function sheetOutcome(): Promise<{ failure?: string } | undefined> {
  const edited = project.value;
  // Until then, a failure is that of an earlier edit.
  await new Promise<void>(whenCaughtUp);
  return new Promise((resolve) => {
    effect(function (this: { dispose(): void }) {
      const isMoot =
        project.value !== edited || mode.value !== 'drawing' || loadFailure.value || problems.value.length > 0;
      if (!isMoot && !pagesFailure.value && !isUpToDate('drawing')) return;
      this.dispose();
      resolve(isMoot ? undefined : { failure: pagesFailure.value });
    });
  });
}
