import type { Shader } from '../../spec/effect.js';
import { InkwrightError } from '../../spec/errors.js';
import { INCLUDES } from '../glsl/includes.js';
import { missingReadOf } from './missing-reads.js';

/** GLSL numbers its source strings; an author's file gets this number, and our own code 0. */
const AUTHOR_SOURCE = 1;

/**
 * An author's shader, ready to stand among ours: `main` is `inkMain`, includes are filled in, and the compiler counts
 * lines as the author's file does. `renamed` maps names that the surrounding code uses too.
 */
export function embedShader(shader: Shader, renamed: ReadonlyMap<string, string> = new Map()): string {
  const included = new Set<string>();
  const lines = shader.code.split('\n').map((line, index) => {
    const name = /^\s*#\s*include\s*<(.*)>/.exec(line)?.[1];
    if (name === undefined) return line;
    if (!Object.hasOwn(INCLUDES, name)) {
      const known = Object.keys(INCLUDES).join(', ');
      throw new InkwrightError(`${shader.file}:${index + 1}: there is no <${name}> to include; there are ${known}`);
    }
    if (included.has(name)) return '';
    included.add(name);
    return `#line 1 0\n${INCLUDES[name]}\n#line ${index + 2} ${AUTHOR_SOURCE}`;
  });
  const names = [['main', 'inkMain'], ...renamed];
  return [
    ...names.map(([name, replacement]) => `#define ${name} ${replacement}`),
    `#line 1 ${AUTHOR_SOURCE}`,
    ...lines,
    '#line 1 0',
    ...names.map(([name]) => `#undef ${name}`),
  ].join('\n');
}

/** A compiler's log as lines of `file:line: message`. */
export function describeCompileLog(log: string, file: string): string[] {
  const errors = [...log.matchAll(/^ERROR: (\d+):(\d+): (.*)$/gm)];
  // What follows from a missing channel would only bury it.
  const missing = errors.flatMap(([, source, line, message]) => {
    const advice = missingReadOf(message);
    return advice ? `${file}${Number(source) === AUTHOR_SOURCE ? `:${line}` : ''}: ${advice}` : [];
  });
  if (missing.length > 0) return [...new Set(missing)];
  const inAuthorsFile = errors.filter(([, source]) => Number(source) === AUTHOR_SOURCE);
  if (inAuthorsFile.length > 0) return inAuthorsFile.map(([, , line, message]) => `${file}:${line}: ${message}`);
  const messages = errors.length > 0 ? errors.map(([, , , message]) => message) : [log.replaceAll('\0', '').trim()];
  return messages.filter(Boolean).map((message) => `${file}: ${message}`);
}
