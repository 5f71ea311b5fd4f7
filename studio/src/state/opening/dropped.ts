import type { Files } from './contents.js';

const isHidden = (path: string): boolean => /(^|\/)(\.|node_modules\/|__MACOSX\/)/.test(path);

export function pickedFiles(list: FileList | null): Files {
  const named = [...(list ?? [])].map((file) => [file.webkitRelativePath || file.name, file] as const);
  return Object.fromEntries(named.filter(([path]) => !isHidden(path)));
}

/** All files of a drop by their paths, those in folders too. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<Files> {
  const entries = [...items].map((item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  if (!entries.some(({ isDirectory }) => isDirectory)) return pickedFiles(files);
  return Object.fromEntries((await Promise.all(entries.map(filesUnder))).flat());
}

async function filesUnder(entry: FileSystemEntry): Promise<[string, Blob][]> {
  const path = entry.fullPath.slice(1);
  if (isHidden(`${path}/`)) return [];
  if (entry.isFile)
    return [[path, await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject))]];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: [string, Blob][] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return found;
    for (const file of (await Promise.all(batch.map(filesUnder))).flat()) found.push(file);
  }
}
