import type { z } from 'zod';
import { LIMITS } from '../spec/limits.js';
import type { Problem } from './problem.js';
import { type Path, Place, type Source } from './source.js';
import { textOf } from './text.js';

export interface DocumentOptions extends Pick<Source, 'onPath'> {
  file?: string;
  inOverrides?: boolean;
  problems: Problem[];
}

/** A document's sound part, and where it stands. */
export interface Checked<T> {
  data: Partial<T>;
  place: Place;
}

type Container = Record<PropertyKey, unknown>;

const MOST_VALUES = 2_000_000;

/** Checks text or an object against a schema. Mistakes are reported and left out, so that later checks still run. */
export async function readDocument<S extends z.ZodObject>(
  input: unknown,
  schema: S,
  { file, inOverrides = false, problems, onPath }: DocumentOptions,
): Promise<Checked<z.output<S>> | undefined> {
  const source: Source = { file, inOverrides, problems, onPath, damaged: new Set(), survivors: new Map() };
  const place = new Place(source);
  const value = typeof input === 'string' || input instanceof Uint8Array ? await readText(input, schema, place) : input;
  const copy = value === undefined ? undefined : plainCopy(value, place);
  if (copy === undefined) return undefined;

  let result: z.ZodSafeParseResult<unknown> = schema.safeParse(copy, { jitless: true });
  for (const { path, message, part } of mistakesOf(result)) {
    new Place(source, path).report(message, part);
    for (let length = 0; length <= path.length; length++)
      source.damaged.add(new Place(source, path.slice(0, length)).key);
  }
  while (!result.success) {
    const mistakes = mistakesOf(result).filter(({ path }) => path.length > 0);
    if (mistakes.length === 0) return undefined;
    prune(copy as Container, mistakes, place);
    result = schema.partial().safeParse(copy);
  }
  return { data: result.data as z.output<S>, place };
}

async function readText(content: string | Uint8Array, schema: z.ZodObject, place: Place): Promise<unknown> {
  const { source } = place;
  if (content.length > LIMITS.sceneTextBytes) {
    return place.report(`is larger than the limit of ${LIMITS.sceneTextBytes / 2 ** 20} MB for a scene or style file`);
  }
  const text = textOf(content);
  if (text.includes('\0')) return place.report('is not UTF-8 text; if it is a scene or style file, save it as UTF-8');
  const parsed = (await import('./yaml.js')).parseYaml(text, schema);
  source.layout = parsed;
  source.problems.push(...parsed.faults.map((fault) => ({ file: source.file, key: '', inOverrides: false, ...fault })));
  return parsed.value;
}

/** A copy with no shared parts and no empty keys, or nothing when the value is too deep or too large. */
function plainCopy(root: unknown, place: Place): unknown {
  let values = 0;
  const path: PropertyKey[] = [];
  const copyAt = (step: PropertyKey, value: unknown): unknown => {
    path.push(step);
    const copied = copy(value);
    path.pop();
    return copied;
  };
  const copy = (value: unknown): unknown => {
    if (++values > MOST_VALUES) throw new RangeError(`holds more than ${MOST_VALUES} values`);
    if (path.length > LIMITS.nesting) throw new RangeError('is nested too deeply, or holds itself');
    if (Array.isArray(value)) return value.map((item, index) => copyAt(index, item));
    if (typeof value !== 'object' || value === null) return value;
    const mapping: Container = {};
    for (const [key, item] of Object.entries(value)) {
      if (key === '__proto__') place.at(...path, key).report('this name cannot be a key', 'key');
      else if (item !== null && item !== undefined) mapping[key] = copyAt(key, item);
    }
    return mapping;
  };
  try {
    return copy(root);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return place.report(error.message);
  }
}

interface Mistake {
  path: Path;
  message: string;
  part?: 'key';
}

function mistakesOf(result: z.ZodSafeParseResult<unknown>): Mistake[] {
  const flatten = (issue: z.core.$ZodIssue, above: Path): Mistake[] => {
    const path = [...above, ...issue.path];
    if (issue.code === 'unrecognized_keys') {
      const messages = issue.message.split('\n');
      return issue.keys.map((key, index) => ({ path: [...path, key], message: messages[index], part: 'key' }));
    }
    const meant = issue.code === 'invalid_union' && meantBranch(issue.errors);
    return meant ? meant.flatMap((inner) => flatten(inner, path)) : [{ path, message: issue.message }];
  };
  return result.error?.issues.flatMap((issue) => flatten(issue, [])) ?? [];
}

/** Of a union's forms, the one that the author came nearest to, if the value has the type of any. */
function meantBranch(branches: z.core.$ZodIssue[][]): z.core.$ZodIssue[] | undefined {
  const isOtherType = (issue: z.core.$ZodIssue): boolean =>
    issue.path.length === 0 &&
    (issue.code === 'invalid_union' ? !meantBranch(issue.errors) : /^invalid_(type|value)$/.test(issue.code));
  const distance = (issues: z.core.$ZodIssue[]): number =>
    issues.reduce((sum, issue) => sum + (issue.code === 'unrecognized_keys' ? issue.keys.length : 1), 0);
  return branches.filter((issues) => !issues.some(isOtherType)).sort((a, b) => distance(a) - distance(b))[0];
}

/** Takes out each mistaken value or, where a needed key is missing, what should have held it. */
function prune(root: Container, mistakes: Mistake[], place: Place): void {
  const targets = mistakes.map(({ path }) => {
    let holder = root;
    let depth = 0;
    for (; depth < path.length - 1; depth++) {
      const next = holder[path[depth]];
      if (typeof next !== 'object' || next === null || !Object.hasOwn(next, path[depth + 1])) break;
      holder = next as Container;
    }
    return { holder, step: path[depth], key: place.at(...path.slice(0, depth)).key };
  });
  for (const { holder, step } of targets) delete holder[step];
  for (const [holder, key] of new Map(targets.map(({ holder, key }) => [holder, key]))) {
    if (!Array.isArray(holder)) continue;
    const written = place.source.survivors.get(key);
    const left = Object.keys(holder).map(Number);
    place.source.survivors.set(
      key,
      left.map((index) => written?.[index] ?? index),
    );
    for (const [index, from] of left.entries()) holder[index] = holder[from];
    holder.length = left.length;
  }
}
