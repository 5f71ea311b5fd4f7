import { signal } from '@preact/signals';

export interface Notice {
  kind: 'error' | 'note';
  title: string;
  detail?: string;
  /** An offer, as a button. */
  action?: { label: string; run(): unknown };
}

export interface Task {
  label: string;
  fraction: number;
  cancel(): void;
}

const NOTE_MS = 8000;
const OFFER_MS = 30_000;

export const notices = signal<Notice[]>([]);
export const tasks = signal<Task[]>([]);

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
export const isCancellation = (error: unknown): boolean => error instanceof DOMException && error.name === 'AbortError';

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((other) => other !== notice);
}

/** An error stays until it is dismissed, or until another of its title takes its place. */
export function notify(notice: Notice): void {
  notices.value = [...notices.peek().filter(({ title }) => title !== notice.title), notice];
  if (notice.kind === 'note') setTimeout(() => dismiss(notice), notice.action ? OFFER_MS : NOTE_MS);
}

export function notifyFailure(title: string, error: unknown): void {
  if (!isCancellation(error)) notify({ kind: 'error', title, detail: messageOf(error) });
}

/** Shows the work's progress, with a button that cancels it. */
export async function runTask<T>(
  label: string,
  work: (signal: AbortSignal, onProgress: (fraction: number) => void) => Promise<T>,
  outer?: AbortSignal,
): Promise<T> {
  const controller = new AbortController();
  const cancel = (): void => controller.abort();
  const onProgress = (fraction: number): void => {
    tasks.value = tasks.peek().map((task) => (task.cancel === cancel ? { ...task, fraction } : task));
  };
  tasks.value = [...tasks.peek(), { label, fraction: 0, cancel }];
  try {
    return await work(outer ? AbortSignal.any([outer, controller.signal]) : controller.signal, onProgress);
  } finally {
    tasks.value = tasks.peek().filter((task) => task.cancel !== cancel);
  }
}
