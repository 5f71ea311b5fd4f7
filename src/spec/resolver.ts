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

/** The path of `reference` as written inside `file`, with backslashes, `.` and `..` settled. */
export function pathBeside(file: string, reference: string): string {
  const target = reference.replaceAll('\\', '/');
  const isAbsolute = /^(\/|[a-z]:\/)/i.test(target);
  const folder = isAbsolute ? [] : file.replaceAll('\\', '/').split('/').slice(0, -1);
  const steps: string[] = [];
  for (const [index, step] of [...folder, ...target.split('/')].entries()) {
    if (step === '.' || (step === '' && index > 0)) continue;
    const last = steps.at(-1);
    if (step === '..' && last && last !== '..') steps.pop();
    else steps.push(step);
  }
  return steps.join('/');
}
