import {
  type AstNode,
  type DeclarationNode,
  type DeclaratorListNode,
  type Program,
  visit,
} from '@shaderfrog/glsl-parser/ast/index.js';
import type { Parameters } from '../../spec/parameters.js';
import { unknownName } from '../suggest.js';
import { evaluate } from './constant.js';

export type ShaderStage = 'vertex' | 'fragment';

/** A shader while it is being rewritten. Edits keep every line end, and so all line numbers. */
export interface Rewrite {
  stage: ShaderStage;
  declared: Record<string, string>;
  defaults: Parameters;
  textOf(from: AstNode, to?: AstNode): string;
  /** Puts `text` in place of the nodes from `from` to `to`. */
  replace(text: string, from: AstNode, to?: AstNode): void;
  report(node: AstNode, message: string): void;
}

interface Globals {
  constants: Map<string, number[]>;
  variables: Set<string>;
  /** Assignments that must wait until `main` starts. */
  deferred: string[];
  output?: string;
}

const ATTRIBUTES = ['vertexPosition', 'vertexNormal', 'vertexTexCoord'];
const PRECISIONS = ['lowp', 'mediump', 'highp'];

const tokenOf = (node: AstNode): string => (node.type === 'keyword' ? node.token : node.type);

/** Brings a shader's global declarations into the form that `Shader` describes. */
export function rewriteGlobals(program: Program, rewrite: Rewrite): void {
  const globals: Globals = { constants: new Map(), variables: new Set(), deferred: [] };
  for (const statement of program.program) {
    if (statement.type === 'function' && statement.prototype.header.name.identifier === 'main') {
      rewrite.replace(['{', ...globals.deferred].join(' '), statement.body.lb);
    }
    if (statement.type !== 'declaration_statement') continue;
    const { declaration } = statement;
    // The renderer's own defaults hold, so that a uniform has one precision in both stages.
    if (declaration.type === 'precision') rewrite.replace('', statement);
    if (declaration.type === 'declarator_list') rewriteDeclaration(declaration, statement, globals, rewrite);
  }

  const { output } = globals;
  if (!output) return;
  for (const statement of program.program.filter(({ type }) => type === 'function')) {
    visit(statement, {
      struct: { enter: (path) => path.skip() },
      field_selection: { enter: (path) => path.skip() },
      identifier: { enter: ({ node }) => node.identifier === output && rewrite.replace('inkFragColor', node) },
    });
  }
}

function rewriteDeclaration(list: DeclaratorListNode, statement: AstNode, globals: Globals, rewrite: Rewrite): void {
  const qualifiers = list.specified_type.qualifiers ?? [];
  const has = (token: string): boolean => qualifiers.some((qualifier) => tokenOf(qualifier) === token);
  const type = rewrite.textOf(list.specified_type.specifier);
  const isVertex = rewrite.stage === 'vertex';
  const isAttribute = has('attribute') || (isVertex && has('in'));
  const isOutput = !isVertex && has('out');

  if (isOutput) rewrite.replace('', statement);
  for (const qualifier of isOutput ? [] : qualifiers) {
    const token = tokenOf(qualifier);
    if (token === 'varying') rewrite.replace(isVertex ? 'out' : 'in', qualifier);
    else if (isAttribute ? !PRECISIONS.includes(token) : token === 'invariant' && !isVertex)
      rewrite.replace('', qualifier);
  }

  for (const declaration of list.declarations ?? []) {
    const { identifier, initializer } = declaration;
    const name = identifier.identifier;
    if (has('const')) {
      const value = initializer && evaluate(initializer, globals.constants);
      if (value) globals.constants.set(name, value);
      continue;
    }
    if (has('uniform')) {
      readUniform(declaration, type, globals, rewrite);
    } else if (isAttribute) {
      if (!isVertex)
        rewrite.report(identifier, 'a fragment shader has no attributes; hand the value over in a varying');
      else if (!ATTRIBUTES.includes(name)) rewrite.report(identifier, unknownName('attribute', name, ATTRIBUTES));
      rewrite.declared[name] = type;
    } else if (isOutput) {
      if (globals.output || type !== 'vec4' || declaration.quantifier)
        rewrite.report(identifier, 'a pass has one output, a vec4');
      globals.output = name;
    } else if (initializer && declaration.equal && mentionsAny(initializer, globals.variables)) {
      // WebGL 1 lets a global start from a uniform, and ES 3.00 does not.
      globals.deferred.push(`${name} = ${rewrite.textOf(initializer).replaceAll('\n', ' ')};`);
      rewrite.replace('', declaration.equal, initializer);
    }
    globals.variables.add(name);
  }
}

function readUniform(
  { identifier, quantifier, equal, initializer }: DeclarationNode,
  type: string,
  globals: Globals,
  rewrite: Rewrite,
): void {
  const name = identifier.identifier;
  rewrite.declared[name] = type + (quantifier ?? []).map((size) => rewrite.textOf(size).replace(/\s/g, '')).join('');
  if (!equal || !initializer) return;
  const value = evaluate(initializer, globals.constants);
  if (!value?.every(Number.isFinite)) {
    rewrite.report(
      identifier,
      `the default of ${name} must be plain numbers and arithmetic, such as vec3(1.0, 0.5, 0.0)`,
    );
    return;
  }
  const scalar = type === 'bool' ? value[0] !== 0 : type.endsWith('int') ? Math.trunc(value[0]) : value[0];
  rewrite.defaults[name] = value.length === 1 && !quantifier ? scalar : value;
  rewrite.replace('', equal, initializer);
}

function mentionsAny(expression: AstNode, names: ReadonlySet<string>): boolean {
  let found = false;
  visit(expression, {
    identifier: {
      enter: ({ node }) => {
        found ||= names.has(node.identifier);
      },
    },
  });
  return found;
}
