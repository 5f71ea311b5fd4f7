import * as z from 'zod';
import { styleSchema } from './effect.js';
import { sceneSchema } from './scene.js';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

// Draft 7 is what editors read.
const jsonSchemaOf = (schema: z.ZodType, title: string): JsonSchema => ({
  title,
  ...z.toJSONSchema(schema, { io: 'input', target: 'draft-7' }),
});

export const sceneJsonSchema = (): JsonSchema => jsonSchemaOf(sceneSchema, 'Inkwright scene file');

export const styleJsonSchema = (): JsonSchema => jsonSchemaOf(styleSchema, 'Inkwright style file');
