import { InkwrightError } from '../spec/errors.js';
import type { Scene } from '../spec/scene.js';

export interface Problem {
  /** Unset for an override, and for a scene that was given with no file name. */
  file?: string;
  /** Counted from 1, like `column`. Both are unset where there is no text to point at. */
  line?: number;
  column?: number;
  /** Such as `models[0].color`. Empty when the fault is in the text itself. */
  key: string;
  message: string;
  /** The mistake is in `overrides`, such as a flag, and in no file. */
  inOverrides: boolean;
}

const MOST_LISTED = 50;

/** Every mistake in a scene and in the style and shader files that it names. The message has a line for each. */
export class SceneError extends InkwrightError {
  override name = 'SceneError';
  readonly problems: Problem[];

  constructor(
    problems: Problem[],
    /** What could be made of a scene in spite of its mistakes. It tells which files it names, and is not for drawing. */
    readonly partial?: Scene,
  ) {
    const files = [...new Set(problems.map(({ file }) => file))];
    // Shared settings are checked once for each figure.
    const distinct = [...new Map(problems.map((problem) => [describeProblem(problem), problem])).values()].sort(
      (a, b) =>
        files.indexOf(a.file) - files.indexOf(b.file) ||
        (a.line ?? 0) - (b.line ?? 0) ||
        (a.column ?? 0) - (b.column ?? 0),
    );
    const lines = distinct.slice(0, MOST_LISTED).map(describeProblem);
    if (distinct.length > MOST_LISTED) lines.push(`and ${distinct.length - MOST_LISTED} more`);
    super(lines.join('\n'));
    this.problems = distinct;
  }
}

function describeProblem({ file, line, column, key, message }: Problem): string {
  const position = [file ?? (line && 'scene'), line, column].filter(Boolean).join(':');
  return [position, key, message].filter(Boolean).join(': ');
}
