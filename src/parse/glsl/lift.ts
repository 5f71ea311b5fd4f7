import { type AstNode, type Program, visit } from '@shaderfrog/glsl-parser/ast/index.js';
import { parse } from '@shaderfrog/glsl-parser/parser/parser.js';
import type { Shader } from '../../spec/effect.js';
import type { Problem } from '../problem.js';
import { lineAt, ShaderFault } from './fault.js';
import { type Rewrite, rewriteGlobals, type ShaderStage } from './globals.js';
import { modernNames } from './names.js';
import { expandDirectives } from './preprocess.js';

export interface LiftOptions {
  file: string;
  stage: ShaderStage;
  problems: Problem[];
}

interface Edit {
  start: number;
  end: number;
  text: string;
}

/** A user's GLSL ES 1.00 or 3.00 as a `Shader`. Its mistakes are added to `problems`, and there is then no result. */
export function liftShader(text: string, { file, stage, problems }: LiftOptions): Shader | undefined {
  const before = problems.length;
  const report = (message: string, line?: number): void =>
    void problems.push({ file, line, key: '', message, inOverrides: false });
  try {
    const expanded = expandDirectives(text);
    const code = modernNames(expanded.code, expanded.version);
    const edits: Edit[] = [];
    const rewrite: Rewrite = {
      stage,
      declared: {},
      defaults: {},
      textOf: (from, to = from) => code.slice(spanOf(from, code).start, spanOf(to, code).end),
      replace: (text, from, to = from) =>
        void edits.push({ start: spanOf(from, code).start, end: spanOf(to, code).end, text }),
      report: (node, message) => report(message, lineAt(code, spanOf(node, code).start)),
    };
    rewriteGlobals(parseProgram(code), rewrite);
    if (problems.length > before) return undefined;
    const lines = applyEdits(code, edits).split('\n');
    for (const [index, directive] of expanded.kept) lines[index] = directive;
    return { file, code: lines.join('\n'), declared: rewrite.declared, defaults: rewrite.defaults };
  } catch (error) {
    if (error instanceof ShaderFault) report(error.message, error.line);
    else if (error instanceof RangeError) report('is nested too deeply');
    else throw error;
    return undefined;
  }
}

function parseProgram(code: string): Program {
  let program: Program | undefined;
  try {
    program = code.trim() ? parse(code, { quiet: true, includeLocation: true }) : undefined;
  } catch (error) {
    const { location, expected } = error as {
      location?: { start: { offset: number } };
      expected?: { text?: string }[];
    };
    if (!location) throw error;
    const { offset } = location.start;
    const found = /^(\w+|\S)/.exec(code.slice(offset))?.[0];
    const previous = code.slice(0, offset).trimEnd();
    const wantsSemicolon = expected?.some(({ text }) => text === ';');
    if (wantsSemicolon && code.slice(previous.length, offset).includes('\n') && /[\w)\]]$/.test(previous)) {
      throw new ShaderFault('syntax error: a ";" is missing at the end of this line', lineAt(code, previous.length));
    }
    throw found
      ? new ShaderFault(`syntax error at "${found}"`, lineAt(code, offset))
      : new ShaderFault('syntax error: the file ends too soon; is a "}" missing?', lineAt(code, previous.length));
  }
  if (!program?.program.some((node) => node.type === 'function' && node.prototype.header.name.identifier === 'main')) {
    throw new ShaderFault('has no function main()');
  }
  return program;
}

/** From a node's first token to its last. The locations of inner nodes are not to be trusted, and hold trailing space. */
function spanOf(root: AstNode, code: string): { start: number; end: number } {
  let [start, end] = [code.length, 0];
  const token = {
    enter: ({ node: { location } }: { node: AstNode }): void => {
      if (location) [start, end] = [Math.min(start, location.start.offset), Math.max(end, location.end.offset)];
    },
  };
  const constants = { float_constant: token, int_constant: token, uint_constant: token, bool_constant: token };
  visit(root, { keyword: token, literal: token, identifier: token, type_name: token, ...constants });
  return { start, end: start + code.slice(start, end).trimEnd().length };
}

function applyEdits(code: string, edits: Edit[]): string {
  let result = '';
  let done = 0;
  for (const { start, end, text } of edits.sort((a, b) => a.start - b.start)) {
    result += code.slice(done, start) + text + code.slice(start, end).replace(/.+/g, '');
    done = end;
  }
  return result + code.slice(done);
}
