import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { warmWorkspace } from '../support/workspace.js';

export const PAGES = [
  'README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

/** Every fenced block in these languages, as [where it stands, its text]. */
export function blocksIn(...languages: string[]) {
  return PAGES.flatMap((page) => {
    const text = readFileSync(page, 'utf8');
    return [...text.matchAll(/^```(\w+)\n(.*?)^```$/gms)]
      .filter(([, language]) => languages.includes(language))
      .map(({ 2: code, index }) => [`${page}:${text.slice(0, index).split('\n').length}`, code]);
  });
}

/** What the manual takes for granted: our examples, and the sample models at hand. */
export function readersFolder() {
  const work = warmWorkspace();
  cpSync('examples', work.path('examples'), { recursive: true });
  cpSync('examples/models', work.folder, { recursive: true });
  return work;
}
