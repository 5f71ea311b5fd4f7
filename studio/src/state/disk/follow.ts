import { batch, computed, effect, signal } from '@preact/signals';
import type { Clash, Side } from 'inkwright/figure';
import { mergeVersions } from 'inkwright/figure';
import { fileNameOf, isDocument, readText, sceneTextFor } from '../files.js';
import { dismiss, type Notice, notify, notifyFailure } from '../notices.js';
import { amend, commit, commitFromDisk, editedPaths, hasEdits, type Project, project, projectId } from '../project.js';
import { stampOf } from './paths.js';
import { isCutOff, type Listing, listing, withToken } from './server.js';

/** What the user must settle before a save on disk is taken in. Until then the project stays as it is. */
export interface Question {
  clashes: (Clash & { path: string })[];
  answer(choices: Side[]): void;
  putOff(): void;
}

export const question = signal<Question | undefined>(undefined);

const CUT_OFF: Notice = {
  kind: 'error',
  title: 'Changes on disk are no longer followed',
  detail: 'The studio has stopped. Start it again, and open the address that it prints.',
};

const UNSETTLED: Notice = {
  kind: 'error',
  title: 'The changes on disk are not in the picture',
  detail: 'They clash with yours, and nothing is saved until you have chosen.',
  action: { label: 'Choose', run: takeInAgain },
};

/** Whether the user has yet to be told that edits from an earlier run are in the picture. */
let isResuming = false;

/** Follows the command line's file and its side files, whenever their project is the open one. */
export function followDisk(isNewVisit: boolean): void {
  isResuming = isNewVisit;
  const events = new EventSource(withToken('changes'));
  events.onmessage = ({ data }) => {
    dismiss(CUT_OFF);
    isCutOff.value = false;
    listing.value = JSON.parse(data);
  };
  events.onerror = () => {
    // The browser tries again every few seconds, which must not bring a dismissed message back.
    if (!isCutOff.peek() && project.peek()?.home === listing.peek()?.home) notify(CUT_OFF);
    isCutOff.value = true;
  };
  effect(() => {
    const listed = listing.value;
    if (!projectId.value || !listed || project.peek()?.home !== listed.home) return;
    const controller = new AbortController();
    // Outside the effect, so that it does not follow the project that it changes.
    queueMicrotask(() =>
      takeIn(listed, controller.signal).catch((error) => notifyFailure('A file on disk could not be read', error)),
    );
    return () => {
      controller.abort();
      question.value = undefined;
      dismiss(UNSETTLED);
    };
  });
}

/** Merges the files on disk with the project as it is now, and asks about their clashes. */
export function takeInAgain(): void {
  listing.value &&= { ...listing.value };
}

/** A file that was dropped in place of one on disk stands until that one changes. */
export function withFilesOf({ files: addresses, missing }: Listing, step: Project): Project {
  const changed = Object.entries(addresses).filter(([path, address]) =>
    step.files[path] instanceof Blob
      ? stampOf(step.served?.[path]) !== stampOf(address)
      : step.files[path] !== withToken(address),
  );
  const gone = missing.filter((path) => typeof step.files[path] === 'string');
  if (changed.length === 0 && gone.length === 0) return step;
  const kept = Object.entries(step.files).filter(([path]) => !gone.includes(path));
  const renewed = changed.map(([path, address]) => [path, withToken(address)]);
  return { ...step, files: Object.fromEntries([...kept, ...renewed]) };
}

/** Whether the open project is the command line's, and differs from its files. */
export const canRevert = computed(() => {
  const current = project.value;
  if (!current || !listing.value || current.home !== listing.value.home) return false;
  return hasEdits(current) || Object.values(current.files).some((source) => source instanceof Blob);
});

/** Goes back to the files as they are on disk, as a step that can be undone. */
export function revertToDisk(): void {
  const [current, listed] = [project.value, listing.value];
  if (!current || !listed || !canRevert.value) return;
  const texts = { [current.scenePath]: current.bases[current.scenePath] ?? sceneTextFor(listed.input) };
  commit(withFilesOf(listed, { ...current, texts, bases: texts, files: {} }));
}

async function takeIn(listed: Listing, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  const known = withFilesOf(listed, project.value as Project);
  const saved: Record<string, string> = {};
  for (const path of editedPaths()) {
    if (path in listed.files && !(known.files[path] instanceof Blob))
      saved[path] = await readText({ ...known, texts: {} }, path);
  }
  signal.throwIfAborted();

  const { clashes } = mergeAll(listed, saved, []);
  if (clashes.length === 0) return settle(listed, saved);
  const putOff = (): void => {
    question.value = undefined;
    notify(UNSETTLED);
  };
  question.value = { clashes, answer: (choices) => settle(listed, saved, choices), putOff };
}

function mergeAll(
  listed: Listing,
  saved: Project['texts'],
  choices: Side[],
): Pick<Project, 'texts'> & Pick<Question, 'clashes'> {
  const { texts: own, bases, served } = project.value as Project;
  const texts = { ...own };
  const clashes: Question['clashes'] = [];
  for (const [path, theirs] of Object.entries(saved)) {
    if (!(path in own)) continue;
    // Work from version 0.1.0 has no bases, but a file that has not changed since is its own.
    const base = bases[path] ?? (stampOf(served?.[path]) === stampOf(listed.files[path]) ? theirs : undefined);
    const merged = mergeVersions(
      { base, mine: own[path], theirs, isYaml: isDocument(path) },
      choices.slice(clashes.length),
    );
    texts[path] = merged.text;
    clashes.push(...merged.clashes.map((clash) => ({ ...clash, path })));
  }
  return { texts, clashes };
}

function settle(listed: Listing, saved: Project['texts'], choices?: Side[]): void {
  const { texts } = mergeAll(listed, saved, choices ?? []);
  const changed = Object.keys(texts).filter((path) => texts[path] !== project.value?.texts[path]);
  batch(() => {
    question.value = undefined;
    amend((step) => ({ ...withFilesOf(listed, step), bases: { ...step.bases, ...saved }, served: listed.files }));
    if (changed.length > 0) (choices ? commit : commitFromDisk)({ ...(project.value as Project), texts });
  });
  const merged = changed.filter((path) => texts[path] !== saved[path]).map(fileNameOf);
  if (isResuming && !choices && canRevert.value) {
    const [title, detail] = [`Your edits to ${fileNameOf(listed.input)} are back`, 'They are not in the file on disk.'];
    notify({ kind: 'note', title, detail, action: { label: 'Discard them', run: revertToDisk } });
  } else if (merged.length > 0 && !choices) {
    const detail = 'The picture has those changes, and the edits that you made here.';
    notify({ kind: 'note', title: `${merged.join(' and ')} changed on disk`, detail });
  }
  isResuming = false;
}
