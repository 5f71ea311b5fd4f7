import { newId, type Project } from '../project.js';
import { putWork } from './database.js';
import { isEdited, type Kept, type Work } from './work.js';

/** A dropped folder may hold far more than its model uses, so past this its largest files are not kept. */
const BUDGET_BYTES = 2 ** 30;

const keys = new WeakMap<Blob, string>();

/** Keeps one project for one page. If another page has edited it too, this page's version becomes a project of its own. */
export class Keeper {
  readonly #page = newId();
  #kept: Kept;
  #hasUnsavedEdit = false;
  #saving: Promise<unknown> = Promise.resolve();
  #saved?: Kept;

  /** `from` is what the project was opened from, unless it is new. */
  constructor(project: Project, from?: Kept) {
    for (const [path, file] of Object.entries(from?.files ?? {})) keys.set(file, from?.work.fileKeys[path] as string);
    this.#kept = keptOf(project, from?.work ?? { id: project.id, edits: {}, changedAt: Date.now() });
  }

  get work(): Work {
    return this.#kept.work;
  }

  note(project: Project, isEdit: boolean): void {
    const { id, edits } = this.work;
    const edited = { id, edits: { ...edits, [this.#page]: (edits[this.#page] ?? 0) + 1 }, changedAt: Date.now() };
    this.#kept = keptOf(project, isEdit ? edited : this.work);
    this.#hasUnsavedEdit ||= isEdit;
  }

  /** Calls that come while one is writing share the next write. `then` is told of what was written, in order. */
  save(then?: (work: Work) => void): Promise<void> {
    const saving = this.#saving.then(async () => {
      if (await this.#write()) then?.(this.work);
    });
    this.#saving = saving.catch(() => undefined);
    return saving;
  }

  async #write(): Promise<boolean> {
    const [kept, isEdit] = [this.#kept, this.#hasUnsavedEdit];
    // An example or a file on disk can be opened again as it is.
    if (kept === this.#saved || (kept.work.origin !== 'drop' && !isEdited(kept.work))) return false;
    const isWritten = await putWork(kept);
    if (!isWritten && isEdit) {
      this.#kept = { ...this.#kept, work: { ...this.work, id: newId() } };
      return this.#write();
    }
    this.#saved = kept;
    if (kept === this.#kept) this.#hasUnsavedEdit = false;
    return isWritten;
  }
}

function keptOf({ files, ...rest }: Project, { id, edits, changedAt }: Pick<Work, 'id' | 'edits' | 'changedAt'>): Kept {
  let totalBytes = 0;
  const dropped = Object.entries(files)
    .filter((entry): entry is [string, Blob] => typeof entry[1] !== 'string')
    .sort(([, a], [, b]) => a.size - b.size)
    .filter(([, { size }]) => {
      totalBytes += size;
      return totalBytes <= BUDGET_BYTES;
    });
  for (const [, file] of dropped) if (!keys.has(file)) keys.set(file, newId());
  const fileKeys = Object.fromEntries(dropped.map(([path, file]) => [path, keys.get(file) as string]));
  return { work: { ...rest, id, edits, changedAt, fileKeys }, files: Object.fromEntries(dropped) };
}
