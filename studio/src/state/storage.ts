import { effect } from '@preact/signals';
import { getMany, setMany } from 'idb-keyval';
import { EXAMPLE_FILES } from './examples.js';
import { notify } from './notices.js';
import { type FileSource, type Project, project } from './project.js';
import { screen } from './view.js';

/** A dropped folder may hold far more than its model uses, so past this its largest files are not kept. */
const BUDGET_BYTES = 2 ** 30;

/** Keeps the project in the browser's own storage. Dropped files are stored apart, since they seldom change. */
export function keepSaving(): void {
  let saved: Project['files'] | undefined;
  effect(() => {
    if (!project.value || screen.value === 'loading') return;
    const { files, ...rest } = project.value;
    const entries: [string, unknown][] = [['project', { ...rest, isShown: screen.value === 'work' }]];
    if (files !== saved) entries.push(['files', withinBudget(files)]);
    saved = files;
    setMany(entries).catch(() => {
      saved = undefined;
      notify({
        kind: 'note',
        title: 'This work will not survive a reload',
        detail: 'The browser has no room to keep it. Export the scene file.',
      });
    });
  });
}

export async function restore(): Promise<{ project: Project; isShown: boolean } | undefined> {
  const [stored, files] = await getMany(['project', 'files']).catch(() => []);
  if (!stored || !files) return undefined;
  const { isShown, ...rest } = stored as Project & { isShown: boolean };
  // The examples' addresses change with each build.
  const dropped = Object.fromEntries(
    Object.entries<FileSource>(files).filter(([, source]) => typeof source !== 'string'),
  );
  return { project: { ...rest, files: rest.origin === 'example' ? { ...EXAMPLE_FILES, ...dropped } : files }, isShown };
}

function withinBudget(files: Project['files']): Project['files'] {
  const sizeOf = (source: FileSource): number => (typeof source === 'string' ? 0 : source.size);
  let total = 0;
  const bySize = Object.entries(files).sort(([, a], [, b]) => sizeOf(a) - sizeOf(b));
  return Object.fromEntries(
    bySize.filter(([, source]) => {
      total += sizeOf(source);
      return total <= BUDGET_BYTES;
    }),
  );
}
