import { SceneError } from 'inkwright/figure';
import { sheetOutcome } from './drawing/outcome.js';
import { mode } from './mode.js';
import { pagesFailure } from './pages/pages.js';
import { markHistory, project } from './project.js';
import { checkProject, problems } from './scene.js';

/** Settles once the latest edit of a field has been kept or taken back. */
export let latestVerdict: Promise<string | undefined> = Promise.resolve(undefined);

/**
 * Makes an edit, and takes it back if it breaks a sound scene file or its drawing. Gives the reason then, or the one that
 * `edit` gives.
 */
export function refusalOf(edit: () => unknown): Promise<string | undefined> {
  latestVerdict = verdictOn(edit);
  return latestVerdict;
}

async function verdictOn(edit: () => unknown): Promise<string | undefined> {
  const [before, takeBack, wasSound] = [project.value, markHistory(), problems.value.length === 0];
  const wasDrawn = mode.value === 'drawing' && !pagesFailure.value;
  const given = edit();
  if (typeof given === 'string') return given;
  const after = project.value;
  if (!after || after === before || !wasSound) return undefined;
  const error = await checkProject(after).then(() => undefined, Object);
  // Only drawing it shows that the font lacks a character.
  const reason = error instanceof SceneError ? error.problems[0].message : wasDrawn && (await sheetOutcome())?.failure;
  if (!reason || project.value !== after) return undefined;
  takeBack();
  return reason;
}
