import type { KeyPath } from 'inkwright/figure';
import { pathBeside, YamlEdit } from 'inkwright/figure';
import { fileNameOf, folded, referenceTo, sourceOf } from '../files.js';
import type { Project } from '../project.js';

type Scened = Pick<Project, 'scenePath' | 'texts'>;

/** Where the scene file names a model: in the shared list, and in each figure's own. */
function sourcesIn(text: YamlEdit): [at: KeyPath, source: string][] {
  const owners = [[], ...text.keys(['figures']).map((index) => ['figures', Number(index)])];
  return owners
    .flatMap((owner) => text.keys([...owner, 'models']).map((index) => [...owner, 'models', Number(index), 'source']))
    .map((at): [KeyPath, unknown] => [at, text.get(at)])
    .filter((entry): entry is [KeyPath, string] => typeof entry[1] === 'string');
}

/** The path of each model that a project names. */
export function modelsOf({ scenePath, texts }: Scened): string[] {
  return [...new Set(sourcesIn(new YamlEdit(texts[scenePath])).map(([, source]) => pathBeside(scenePath, source)))];
}

/** The project's model of which the file at `path` looks to be another version. */
export const namesakeIn = (project: Scened, path: string): string | undefined =>
  modelsOf(project).find((model) => folded(fileNameOf(model)) === folded(fileNameOf(path)));

/** The project with `model`, one of `files`, in place of its model `old`. The other files keep their places around it. */
export function withModel(project: Project, old: string, model: string, files: Record<string, Blob>): Project {
  const name = fileNameOf(model);
  const isNamesake = folded(name) === folded(fileNameOf(old));
  const placeOf = (path: string): string =>
    path === model && isNamesake ? old : pathBeside(old, referenceTo(model, path));
  const added = Object.entries(files).map(([path, file]) => [placeOf(path), file] as const);
  const replaced = new Set([old, ...added.map(([path]) => path)].map((path) => sourceOf(project, path)));
  const others = Object.entries(project.files).filter(([, file]) => typeof file === 'string' || !replaced.has(file));

  const { scenePath, texts } = project;
  const text = new YamlEdit(texts[scenePath]);
  for (const [at, source] of isNamesake ? [] : sourcesIn(text)) {
    if (pathBeside(scenePath, source) === old)
      text.set(
        at,
        source.replace(/[^\\/]*$/, () => name),
      );
  }
  return {
    ...project,
    texts: { ...texts, [scenePath]: String(text) },
    files: Object.fromEntries([...others, ...added]),
  };
}
