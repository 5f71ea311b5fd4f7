/** The only way to files: a disk behind a fence, a drop of files, or a map in a test. */
export interface Resolver {
  /** `path` uses forward slashes. Rejects with an InkwrightError that names the file and the cause. */
  read(path: string): Promise<Uint8Array>;
}

/** Long work reports how far it is, from 0 to 1, and stops when the signal fires. */
export interface TaskOptions {
  signal?: AbortSignal;
  onProgress?: (fraction: number) => void;
}

/** What `..` cannot leave: a Windows share such as `//server/share/`, a drive, or `/`. */
const ROOT = /^(\/\/[^/]+\/[^/]+\/|[a-z]:\/|\/)/i;

/** The path of `reference` as written inside `file`, with backslashes, `.` and `..` settled. */
export function pathBeside(file: string, reference: string): string {
  const [from, target] = [file, reference].map((path) => path.replaceAll('\\', '/'));
  const path = ROOT.test(target) ? target : from.slice(0, from.lastIndexOf('/') + 1) + target;
  const root = ROOT.exec(path)?.[0] ?? '';
  const steps: string[] = [];
  for (const step of path.slice(root.length).split('/')) {
    if (step === '.' || step === '') continue;
    if (step === '..' && steps.length > 0 && steps.at(-1) !== '..') steps.pop();
    else if (step !== '..' || !root) steps.push(step);
  }
  return root + steps.join('/');
}
