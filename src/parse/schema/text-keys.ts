import * as z from 'zod';
import type { Path } from '../source.js';
import { TEXT } from './basics.js';

/** Whether the schema takes a number at this path as text, as it does for a name or a title. */
export function takesText(schema: z.core.$ZodType, path: Path): boolean {
  const [step, ...rest] = path;
  if (schema instanceof z.ZodOptional) return takesText(schema.unwrap(), path);
  if (schema instanceof z.ZodPipe) return takesText(schema.in, path);
  if (schema instanceof z.ZodUnion) {
    return (path.length === 0 && schema.meta()?.title === TEXT) || schema.options.some((form) => takesText(form, path));
  }
  if (path.length === 0) return false;
  if (schema instanceof z.ZodArray) return typeof step === 'number' && takesText(schema.element, rest);
  if (schema instanceof z.ZodRecord) return takesText(schema.valueType, rest);
  return (
    schema instanceof z.ZodObject && Object.hasOwn(schema.shape, step) && takesText(schema.shape[String(step)], rest)
  );
}
