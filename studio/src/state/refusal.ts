import { SceneError } from 'inkwright/figure';
import { markHistory, project } from './project.js';
import { checkProject, problems } from './scene.js';

/** Makes an edit, and takes it back if it breaks a sound scene file. Gives the reason then, or the one that `edit` gives. */
export async function refusalOf(edit: () => unknown): Promise<string | undefined> {
  const [before, takeBack, wasSound] = [project.value, markHistory(), problems.value.length === 0];
  const reason = edit();
  if (typeof reason === 'string') return reason;
  const after = project.value;
  if (!after || after === before || !wasSound) return undefined;
  const error = await checkProject(after).then(() => undefined, Object);
  if (!(error instanceof SceneError) || project.value !== after) return undefined;
  takeBack();
  return error.problems[0].message;
}
