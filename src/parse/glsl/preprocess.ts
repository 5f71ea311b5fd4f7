import { generate, parser, preprocessAst } from '@shaderfrog/glsl-parser/preprocessor/index.js';
import { ShaderFault } from './fault.js';

export interface Expanded {
  /** With no comment, macro or directive left, and everything on its own line number. */
  code: string;
  version?: number;
  /** Directives that are the renderer's business, by line index. */
  kept: Map<number, string>;
}

/** WebGL 1 extensions that are part of ES 3.00. */
const CORE_EXTENSIONS = [
  'GL_OES_standard_derivatives',
  'GL_EXT_shader_texture_lod',
  'GL_EXT_frag_depth',
  'GL_EXT_draw_buffers',
];
const FOR_THE_LIBRARY = /^#(define|undef|if|ifdef|ifndef|elif|else|endif)\b/;
const LONGEST_EXPANSION = 2 ** 20;

/** Runs the preprocessor. The library drops line ends, so each line goes through it behind a mark of its number. */
export function expandDirectives(text: string): Expanded {
  const lines = logicalLines(text);
  const version = Number(/^#version\s+(\d+)/m.exec(lines.join('\n'))?.[1]) || undefined;
  checkConditionals(lines);
  checkMacroGrowth(lines);
  const marked = lines.map((line, index) => {
    if (FOR_THE_LIBRARY.test(line)) return /^#(define|undef)/.test(line) ? `${line}\n@${index}@` : line;
    return `@${index}@ ${line.startsWith('#') ? '' : line.replaceAll('@', '`')}`;
  });
  const names = ['GL_ES', 'GL_FRAGMENT_PRECISION_HIGH', ...CORE_EXTENSIONS];
  const defines = { ...Object.fromEntries(names.map((name) => [name, '1'])), __VERSION__: String(version ?? 100) };

  let pieces: string[];
  try {
    pieces = generate(preprocessAst(parser.parse(`${marked.join('\n')}\n`), { defines })).split(/@(\d+)@ ?/);
  } catch (error) {
    const { message, location } = error as Error & { location?: { start: { line: number } } };
    const written = marked.flatMap((line, index) => line.split('\n').map(() => index + 1));
    throw location
      ? new ShaderFault('this directive cannot be read', written[location.start.line - 1])
      : new ShaderFault(`a macro cannot be expanded: ${message.slice(0, 200)}`);
  }

  const expanded = lines.map(() => '');
  const kept = new Map<number, string>();
  const lastInclude = lines.findLastIndex((line) => line.startsWith('#include'));
  // A macro that repeats an argument repeats the marks in it.
  let index = 0;
  for (let piece = 1; piece < pieces.length; piece += 2) {
    index = Math.max(index, Number(pieces[piece]));
    expanded[index] += pieces[piece + 1].replaceAll('\n', ' ');
    if (lines[index].startsWith('#') && isKept(lines[index], index + 1, index < lastInclude))
      kept.set(index, lines[index]);
  }
  const code = expanded.map((line) => line.trimEnd()).join('\n');
  if (code.length > LONGEST_EXPANSION) throw new ShaderFault('is too long to be a shader');
  return { code, version, kept };
}

/** Takes out comments and joins continued lines, leaving as many lines as there were. */
function logicalLines(text: string): string[] {
  const bare = text.replace(/\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g, (comment) => ` ${comment.replace(/.+/g, '')}`);
  const lines = bare.split('\n');
  for (let index = lines.length - 2; index >= 0; index--) {
    if (!lines[index].endsWith('\\')) continue;
    lines[index] = lines[index].slice(0, -1) + lines[index + 1];
    lines[index + 1] = '';
  }
  return lines.map((line) => line.replace(/^\s*#\s*/, '#').trimEnd());
}

function checkConditionals(lines: string[]): void {
  const open: number[] = [];
  for (const [index, line] of lines.entries()) {
    if (line.startsWith('#if')) open.push(index + 1);
    else if (/^#(elif|else|endif)\b/.test(line) && open.length === 0)
      throw new ShaderFault(`${line} has no #if`, index + 1);
    else if (line.startsWith('#endif')) open.pop();
  }
  if (open.length > 0) throw new ShaderFault('this #if has no #endif', open.at(-1));
}

/** Thirty macros that each name the one before twice would fill the memory. */
function checkMacroGrowth(lines: string[]): void {
  const bodies = new Map(
    lines.map((line) => /^#define\s+(\w+)(.*)/.exec(line)).flatMap((match) => (match ? [[match[1], match[2]]] : [])),
  );
  const lengths = new Map<string, number>();
  const lengthOf = (word: string): number => {
    const body = bodies.get(word);
    if (body !== undefined && !lengths.has(word)) {
      lengths.set(word, word.length);
      lengths.set(
        word,
        [...(body.match(/\w+/g) ?? [])].reduce((sum, inner) => sum + lengthOf(inner), body.length),
      );
    }
    return lengths.get(word) ?? 0;
  };
  for (const name of bodies.keys()) {
    if (lengthOf(name) > LONGEST_EXPANSION) throw new ShaderFault(`the macro ${name} expands to too much text`);
  }
}

function isKept(directive: string, line: number, precedesInclude: boolean): boolean {
  const [, name, rest] = /^#(\w*)\s*(.*)/.exec(directive) ?? [];
  if (name === 'include' && !/^<[\w./-]+>$/.test(rest)) {
    throw new ShaderFault("only Inkwright's shader library can be included, as #include <name>", line);
  }
  if (name === 'error') throw new ShaderFault(directive, line);
  if (name === 'extension' && rest.endsWith('require') && !CORE_EXTENSIONS.some((core) => rest.startsWith(core))) {
    throw new ShaderFault(`a shader cannot require ${rest.split(/[\s:]/)[0]}`, line);
  }
  if (name === 'define' || name === 'undef') return precedesInclude;
  if (!['', 'include', 'version', 'extension', 'pragma', 'line'].includes(name)) {
    throw new ShaderFault(`unknown directive #${name}`, line);
  }
  return name === 'include';
}
