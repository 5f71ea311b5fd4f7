import { writeFileSync } from 'node:fs';
import { sceneJsonSchema, styleJsonSchema } from '../src/parse/schema/json-schema.js';

export function writeSchemas(): void {
  writeFileSync('dist/schema.json', JSON.stringify(sceneJsonSchema()));
  writeFileSync('dist/style-schema.json', JSON.stringify(styleJsonSchema()));
}
