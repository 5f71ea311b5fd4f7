import { existsSync, readFileSync } from 'node:fs';
import { copyFile, writeFile } from 'node:fs/promises';
import { dirname, isAbsolute, relative, resolve } from 'node:path';
import type { Document } from '../../documents/document.js';
import type { Model } from '../../io/model.js';
import { savedSceneText } from '../../parse/edit/saved-scene.js';
import { parseScene } from '../../parse/index.js';
import { stemOf } from '../../parse/text.js';
import { InkwrightError } from '../../spec/errors.js';
import { pathBeside } from '../../spec/resolver.js';
import { withUpright } from '../../stage/camera/upright.js';
import { DiskResolver } from '../files/disk-resolver.js';
import { identityOf, realPathOf, withForwardSlashes } from '../files/paths.js';
import { isSceneFile } from '../input.js';
import type { JobContext } from './draw-job.js';
import type { Job, Saving } from './plan.js';

/** Writes the scene file from which `render` draws the job's document again. */
export async function saveScene(
  job: Job,
  models: Model[],
  { decided, up: firstUp }: Pick<Document, 'decided' | 'up'>,
  context: JobContext,
): Promise<void> {
  const { scene, resolver } = job;
  const { path, file, content, overrides } = job.saving as Saving;
  const folder = dirname(realPathOf(path));
  const fromSaved = (target: string): string =>
    isAbsolute(target) ? target : withForwardSlashes(relative(folder, realPathOf(target)));
  const moved = new Map<string, string>();
  if (dirname(resolve(file ?? 'scene')) !== dirname(resolve(path))) {
    const onPath = (written: string): void => void moved.set(written, fromSaved(pathBeside(file ?? '', written)));
    await parseScene(content, { file, resolver, onPath });
  }
  const { style, font, partsList } = overrides;
  const text = savedSceneText({
    given: content,
    moved,
    overrides: {
      // The name stands in the title and the output's path, whatever the saved file is called.
      ...(stemOf(path) !== scene.name && { name: scene.name }),
      ...overrides,
      style: style && isSceneFile(style) ? fromSaved(style) : style,
      font: font && fromSaved(font),
      partsList: partsList && fromSaved(partsList),
    },
    decided,
    ups: withUpright(scene, models).models.map(({ up }, at) => (at === 0 && up && firstUp) || up),
    isJson: /\.json$/i.test(path),
  });

  const old = existsSync(path) ? readFileSync(path) : undefined;
  if (old?.toString() === text) return;
  const isSource = file !== undefined && identityOf(file) === identityOf(path);
  if (isSource && !old?.equals(content as Uint8Array)) {
    throw new InkwrightError(`${path} was changed while it was being drawn, so it was not saved over.`);
  }
  await context.publish(
    path,
    async (draft) => {
      await writeFile(draft, text);
      if (old && !isSource) context.warn(await keepOld(path));
    },
    { mayBeInput: isSource },
  );
  const fence = new DiskResolver([path]);
  for (const { source } of scene.models.filter(({ source }) => !fence.allows(source))) {
    context.warn(`${source} lies outside the folder of ${path}. Draw that file with --root "${dirname(source)}".`);
  }
}

/** A scene file may hold hours of an author's work, which a slip of the command must not cost. */
async function keepOld(path: string): Promise<string> {
  let backup = `${path}.bak`;
  for (let count = 2; existsSync(backup); count++) backup = `${path}.${count}.bak`;
  await copyFile(path, backup);
  return `${path} was replaced, and the old one is now ${backup}. To keep a file's edits, give it as the input.`;
}
