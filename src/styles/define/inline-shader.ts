import type { Shader } from '../../spec/effect.js';
import { InkwrightError } from '../../spec/errors.js';

const PRECISION = '(?:(?:lowp|mediump|highp)\\s+)?';
const COMMENT = /\/\/.*|\/\*[\s\S]*?\*\//g;
const UNIFORM = new RegExp(`\\buniform\\s+${PRECISION}(\\w+)\\s+([^;{]+);`, 'g');
const ATTRIBUTE = new RegExp(`\\b(?:attribute|in)\\s+${PRECISION}(\\w+)\\s+(\\w+)\\s*;`, 'g');
const OUTPUT = new RegExp(`(?:\\blayout\\s*\\([^)]*\\)\\s*)?\\bout\\s+${PRECISION}vec4\\s+(\\w+)\\s*;`);

const lineEndsOf = (text: string): string => text.replace(/.+/g, '');

/**
 * GLSL from a program, in the dialect of three's ShaderMaterial: ES 3.00, with the old names for inputs, outputs and
 * texture reads. That needs no parser, which would double the bundle. Every line keeps its number.
 */
export function inlineShader(text: string, stage: 'vertex' | 'fragment', file: string): Shader {
  if (typeof text !== 'string' || !/\bmain\s*\(/.test(text)) {
    throw new InkwrightError(
      `${file} must be GLSL with a function main(). For a style that names files, use parseStyle.`,
    );
  }
  const declared: Record<string, string> = {};
  let code = text
    .replace(COMMENT, (comment) => ` ${lineEndsOf(comment)}`)
    .replace(/#\s*version\b.*|\bprecision\s+\w+\s+\w+\s*;/g, lineEndsOf);
  for (const [, type, list] of code.matchAll(UNIFORM)) {
    if (list.includes('=')) {
      throw new InkwrightError(`${file}: give the default of ${/\w+/.exec(list)} in \`parameters\`, not in the GLSL`);
    }
    for (const [, name, size = ''] of list.matchAll(/(\w+)\s*(\[[^\]]*\])?/g)) declared[name] = type + size;
  }
  if (stage === 'vertex') {
    code = code.replace(ATTRIBUTE, (whole, type: string, name: string) => {
      declared[name] = type;
      return `${type} ${name};${lineEndsOf(whole)}`;
    });
  } else {
    const output = OUTPUT.exec(code)?.[1] ?? 'gl_FragColor';
    code = code.replace(OUTPUT, lineEndsOf).replace(new RegExp(`(?<![.\\w])${output}\\b`, 'g'), 'inkFragColor');
  }
  code = code.replace(/\bvarying\b/g, stage === 'vertex' ? 'out' : 'in').replace(/\btexture2D\b/g, 'texture');
  return { file, code, declared };
}
