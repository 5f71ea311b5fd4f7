import { computed } from '@preact/signals';
import type { Problem } from 'inkwright/figure';
import { fileNameOf, lackingIn } from './files.js';
import { type Project, project } from './project.js';
import { loadFailure, problems, sideTexts } from './scene.js';
import { drawFailure } from './view.js';

export type Mistake = Pick<Problem, 'file' | 'line' | 'column' | 'message'>;

/** The parser's mistakes, and those that show only in reading or drawing, as far as they have a line. */
export const mistakes = computed((): Mistake[] => {
  const failure = loadFailure.value ?? drawFailure.value;
  const placed = failure && project.value ? [...compilerErrors(failure), ...namesIn(failure, project.value)] : [];
  return [...problems.value, ...placed];
});

/** Its lines start with a file and a line. */
function compilerErrors(failure: string): Mistake[] {
  return failure.split('\n').flatMap((text) => {
    const [, file, line, message] = /^(.+?):(\d+): (.*)/.exec(text.trim()) ?? [];
    return file in sideTexts.value ? [{ file, line: Number(line), message }] : [];
  });
}

/** Where the scene file names the file, the part or the clip that a message says is not there. */
function namesIn(message: string, current: Project): Mistake[] {
  const { scenePath: file, texts } = current;
  const path = lackingIn(current).find((lacking) => message.includes(lacking));
  const name = path ? fileNameOf(path) : /no (?:part is named|clip) "([^"]+)"/.exec(message)?.[1];
  const separators = path ? /["':,[\]{}/\\]| #/ : /["':,[\]{}]/;
  const index = texts[file]
    .split('\n')
    .findIndex((line) => line.split(separators).some((word) => word.trim() === name));
  return index < 0 ? [] : [{ file, line: index + 1, message }];
}
