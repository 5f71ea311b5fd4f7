import * as z from 'zod';
import { LIMITS } from '../../spec/limits.js';
import type { Rgba, Vec3 } from '../../spec/parameters.js';
import { parseColor } from '../color.js';
import { show, unknownName } from '../suggest.js';

/** Every schema says in words what it takes. The words serve both its messages and the reference page. */
export function takes<S extends z.ZodType>(what: string, make: (error: { error: z.core.$ZodErrorMap }) => S): S {
  const error: z.core.$ZodErrorMap = ({ input }) =>
    input === undefined ? `is missing; give ${what}` : `must be ${what}, not ${show(input)}`;
  return make({ error }).meta({ title: what });
}

export const either = <const T extends readonly z.ZodType[]>(what: string, forms: T): z.ZodUnion<T> =>
  takes(what, (error) => z.union(forms, error));

export const flag = takes('true or false', (error) => z.boolean(error));

export const text = (what: string): z.ZodString => takes(what, (error) => z.string(error).min(1, error));

export const filePath = text('a path');

export const TEXT = 'text';

/** YAML reads a name such as 608 as a number. */
export const name = either(TEXT, [z.string().min(1, 'must not be empty'), z.number()]).transform(String);

export const prose = either(TEXT, [z.string(), z.number()])
  .transform(String)
  .refine(({ length }) => length <= LIMITS.textLength, `is longer than the limit of ${LIMITS.textLength} characters`);

export const listOf = <S extends z.ZodType>(item: S, what = 'a list'): z.ZodArray<S> =>
  takes(what, (error) => z.array(item, error));

export const oneOrMore = <S extends z.ZodType>(
  item: S,
  what: string,
): z.ZodType<z.output<S>[], z.input<S> | z.input<S>[]> =>
  either(what, [item, z.array(item)]).transform((value) => (Array.isArray(value) ? value : [value]) as z.output<S>[]);

export const named = <S extends z.ZodType>(item: S, what: string): z.ZodRecord<z.ZodString, S> =>
  takes(what, (error) => z.record(z.string(), item, error));

/** A mapping with fixed keys. The message for unknown keys has one line for each. */
export function mapping<S extends z.ZodRawShape>(shape: S): z.ZodObject<S, z.core.$strict> {
  const keys = Object.keys(shape);
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? issue.keys.map((key) => unknownName('key', key, keys)).join('\n')
        : `must be a mapping with keys such as ${keys.slice(0, 2).join(' and ')}, not ${show(issue.input)}`,
  });
}

/** One of a few words, in any letter case. */
export function choice<const T extends string>(what: string, words: readonly T[]): z.ZodType<T, T> {
  const error: z.core.$ZodErrorMap = ({ input }) =>
    input === undefined ? `is missing; give one of ${words.join(', ')}` : unknownName(what, String(input), words);
  const lowered = (value: T): unknown => (typeof value === 'string' ? value.toLowerCase() : value);
  return z.preprocess(lowered, z.enum(words, { error }));
}

export const DECIMAL = String.raw`[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?`;
const DECIMAL_TEXT = new RegExp(`^\\s*${DECIMAL}\\s*$`, 'i');

/** Flags give numbers as text. */
export const numberFromText = <T>(value: T): T | number =>
  typeof value === 'string' && DECIMAL_TEXT.test(value) ? Number(value) : value;

export interface Range {
  min?: number;
  /** An open lower end. */
  above?: number;
  max?: number;
  whole?: boolean;
}

export function describeRange({ min, above, max, whole }: Range): string {
  const noun = whole ? 'a whole number' : 'a number';
  if (above !== undefined) return `${noun} above ${above}${max === undefined ? '' : ` and up to ${max}`}`;
  if (min !== undefined) return max === undefined ? `${noun} from ${min} up` : `${noun} from ${min} to ${max}`;
  return max === undefined ? noun : `${noun} up to ${max}`;
}

export function number(range: Range = {}): z.ZodType<number, number | string> {
  return takes(describeRange(range), (error) => {
    let schema = range.whole ? z.int(error) : z.number(error);
    if (range.min !== undefined) schema = schema.min(range.min, error);
    if (range.above !== undefined) schema = schema.gt(range.above, error);
    if (range.max !== undefined) schema = schema.max(range.max, error);
    return z.preprocess(numberFromText<number | string>, schema);
  });
}

/** Text in a little syntax of its own. `parse` gives undefined for anything else. */
export function syntax<T>(
  what: string,
  parse: (text: string) => T | undefined,
  hint?: (text: string) => string | undefined,
): z.ZodType<T, string> {
  return takes(what, (error) =>
    z.string(error).transform((written, context) => {
      const value = parse(written.trim().toLowerCase());
      if (value !== undefined) return value;
      context.addIssue({ code: 'custom', message: hint?.(written) ?? `must be ${what}, not ${show(written)}` });
      return z.NEVER;
    }),
  );
}

const within = (most: number, unit: string, range?: Range): ReturnType<typeof number> =>
  number(range).refine(
    (value) => Math.abs(value) <= most,
    `is beyond the limit of ${most.toLocaleString('en-US')}${unit}`,
  );

/** A place or a length in the model. */
export const coordinate = (range?: Range): ReturnType<typeof number> => within(LIMITS.coordinate, '', range);

/** A place or a length on the paper. */
export const paperMm = (range?: Range): ReturnType<typeof number> => within(LIMITS.pageSideMm, ' mm', range);

export const vec3: z.ZodType<Vec3, readonly (number | string)[]> = takes('[x, y, z]', (error) =>
  z.array(coordinate(), error).length(3, error),
).transform(([x, y, z]): Vec3 => [x, y, z]);

export const direction = vec3.refine((vector) => vector.some(Boolean), 'is a direction, so it cannot be [0, 0, 0]');

const A_COLOR = 'a CSS colour or [r, g, b]';

export const color: z.ZodType<Rgba, string | readonly (number | string)[]> = either(A_COLOR, [
  syntax(A_COLOR, parseColor),
  takes(A_COLOR, (error) =>
    z
      .array(number({ min: 0, max: 1 }), error)
      .min(3, error)
      .max(4, error),
  ).transform(([r, g, b, a = 1]): Rgba => [r, g, b, a]),
]);
