import { isDeepStrictEqual } from 'node:util';
import { formatHex } from 'culori';
import { lineParameters } from '../../src/spec/lines.js';
import type { ParameterDeclaration, ParameterDeclarations } from '../../src/spec/parameters.js';
import { STYLES } from '../../src/styles/index.js';
import { page, table } from './markdown.js';

const INTRODUCTION = `# Parameters

Set a parameter with \`--set name=value\`, or under \`parameters\` in a [scene file](scene-file.md#value). \`inkwright styles NAME\` prints these lists. A width given as a number is in pixels, and one such as \`0.5mm\` is on the page. Default widths are those of a picture whose shorter side is 1200 px, and scale with it.`;

function describeDefault({ type, default: value }: ParameterDeclaration): string {
  if (value === undefined) return '';
  const [r, g, b] = Array.isArray(value) ? value : [];
  const text = type === 'color' && Array.isArray(value) ? formatHex({ mode: 'rgb', r, g, b }) : JSON.stringify(value);
  return `\`${text.replaceAll('"', '')}\``;
}

function parameterTable(declarations: ParameterDeclarations): string {
  return table(
    ['Name', 'Type', 'Default', 'Meaning'],
    Object.entries(declarations).map(([name, declaration]) => {
      const { type, min, max, description = '' } = declaration;
      const range = min !== undefined && max !== undefined ? `, ${min} to ${max}` : '';
      return [`\`${name}\``, type + range, describeDefault(declaration), description];
    }),
  );
}

export function parametersPage(): string {
  const { lineWidth, lineColor, ...shared } = lineParameters({ width: 1 });
  const styles = Object.values(STYLES).map(({ name, description, parameters }) => {
    const own = Object.entries(parameters).filter(([key, declaration]) => !isDeepStrictEqual(declaration, shared[key]));
    return `## ${name}\n\n${description}\n\n${parameterTable(Object.fromEntries(own))}`;
  });
  return page(INTRODUCTION, ...styles, `## Every style with lines\n\n${parameterTable(shared)}`);
}
