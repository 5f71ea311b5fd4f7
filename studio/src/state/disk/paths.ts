import { pathBeside } from 'inkwright/figure';
import { referenceTo } from '../files.js';
import type { Project } from '../project.js';

/** Paths start at the folder in which the command ran, so they change when it is run from another. */
export function withScenePath(old: Project, scenePath: string): Project {
  if (old.scenePath === scenePath) return old;
  const moved = (path: string): string =>
    path === old.scenePath ? scenePath : pathBeside(scenePath, referenceTo(pathBeside('', old.scenePath), path));
  const renamed = <T>(byPath: Record<string, T> = {}): Record<string, T> =>
    Object.fromEntries(Object.entries(byPath).map(([path, value]) => [moved(path), value]));
  const [texts, bases] = [renamed(old.texts), renamed(old.bases)];
  return { ...old, scenePath, texts, bases, files: renamed(old.files), served: renamed(old.served) };
}

/** Changes whenever the file does. */
export const stampOf = (address = ''): string | null => new URLSearchParams(address.split('?')[1]).get('stamp');
