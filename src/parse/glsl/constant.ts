import type { AstNode, FunctionCallNode } from '@shaderfrog/glsl-parser/ast/index.js';

const OPERATORS: Record<string, ((a: number, b: number) => number) | undefined> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
};

const FUNCTIONS = new Map<string, (values: number[]) => number[]>([
  ['normalize', (values) => values.map((value) => value / Math.hypot(...values))],
  ['radians', (values) => values.map((value) => (value * Math.PI) / 180)],
  ...(['sin', 'cos', 'tan', 'sqrt', 'abs'] as const).map(
    (name) => [name, (values: number[]) => values.map(Math[name])] as const,
  ),
]);

/** The components of a constant expression, or undefined when it is more than plain arithmetic. */
export function evaluate(node: AstNode, constants: ReadonlyMap<string, number[]>): number[] | undefined {
  switch (node.type) {
    case 'float_constant':
      return [Number.parseFloat(node.token)];
    case 'int_constant':
    case 'uint_constant':
      return [Number(node.token.replace(/u$/i, '').replace(/^0(?=\d)/, '0o'))];
    case 'bool_constant':
      return [Number(node.token === 'true')];
    case 'identifier':
      return constants.get(node.identifier);
    case 'group':
      return evaluate(node.expression, constants);
    case 'unary': {
      const operate = OPERATORS[node.operator.literal];
      return operate && evaluate(node.expression, constants)?.map((value) => operate(0, value));
    }
    case 'binary': {
      const operate = OPERATORS[node.operator.literal];
      const [left, right] = [evaluate(node.left, constants), evaluate(node.right, constants)];
      if (!operate || !left || !right) return undefined;
      // Matrices do not multiply by components.
      if (Math.min(left.length, right.length) > 1 && left.length + right.length > 8) return undefined;
      return (left.length > right.length ? left : right).map((_, at) =>
        operate(left[at] ?? left[0], right[at] ?? right[0]),
      );
    }
    case 'function_call':
      return evaluateCall(node, constants);
    default:
      return undefined;
  }
}

function evaluateCall(
  { identifier: callee, args }: FunctionCallNode,
  constants: ReadonlyMap<string, number[]>,
): number[] | undefined {
  const given = args.filter(({ type }) => type !== 'literal').map((argument) => evaluate(argument, constants));
  if (!given.every((components) => components !== undefined)) return undefined;
  const values = given.flat();
  if (callee.type === 'type_specifier' && callee.quantifier) return values;
  const named = callee.type === 'type_specifier' ? callee.specifier : callee;
  const name = 'token' in named ? named.token : 'identifier' in named ? named.identifier : '';

  if (/^(float|bool|u?int)$/.test(name)) return [name.endsWith('int') ? Math.trunc(values[0]) : values[0]];
  const [, kind, side] = /^[iub]?(vec|mat)(\d)$/.exec(name) ?? [];
  if (!kind) return FUNCTIONS.get(name)?.(values);
  const length = kind === 'vec' ? Number(side) : Number(side) ** 2;
  if (values.length > 1) return values.length >= length ? values.slice(0, length) : undefined;
  return Array.from({ length }, (_, at) => (kind === 'vec' || at % (Number(side) + 1) === 0 ? values[0] : 0));
}
