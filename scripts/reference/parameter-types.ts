import { lineParameters } from '../../src/spec/lines.js';
import type { ParameterDeclaration } from '../../src/spec/parameters.js';
import { STYLES } from '../../src/styles/index.js';

const TYPES: Record<ParameterDeclaration['type'], string> = {
  number: 'number | Binding',
  integer: 'number | Binding',
  boolean: 'boolean',
  width: 'number | string',
  color: 'ColorRepresentation | readonly number[]',
  vector: 'readonly number[] | Binding',
  texture: 'Texture',
};

function members(declarations: [string, ParameterDeclaration][], indent: string): string {
  return declarations
    .map(([name, { type, description }]) => `${indent}/** ${description} */\n${indent}${name}?: ${TYPES[type]};\n`)
    .join('');
}

export function parameterTypes(): string {
  const shared = lineParameters({ width: 1 });
  const styles = Object.entries(STYLES).map(([name, { description, parameters }]) => {
    const own = Object.entries(parameters).filter(([key]) => !(key in shared));
    const hasLines = Object.keys(shared).every((key) => key in parameters);
    const parts = [...(hasLines ? ['LineParameters'] : []), ...(own.length ? [`{\n${members(own, '    ')}  }`] : [])];
    return `  /** ${description} */\n  ${name}: ${parts.join(' & ')};\n`;
  });
  return `// \`npm run docs:reference\` writes this file from the styles' declarations.
import type { ColorRepresentation, Texture } from 'three';
import type { Binding } from '../spec/parameters.js';

/** What every style with lines takes. */
export interface LineParameters {
${members(Object.entries(shared), '  ')}}

/** Each built-in style, and its parameters. */
export interface StyleParameters {
${styles.join('')}}
`;
}
