import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { syntaxTree } from '@codemirror/language';
import { STYLES } from 'inkwright';
import { type JsonSchema, sceneJsonSchema, VIEW_NAMES } from 'inkwright/figure';
import { style } from '../../state/scene.js';

const SCHEMA = sceneJsonSchema();

/** A schema with those that it stands for: what it refers to, its alternatives, and its items. */
function formsOf(schema: unknown): JsonSchema[] {
  if (typeof schema !== 'object' || schema === null) return [];
  const { $ref, anyOf = [], allOf = [], items } = schema as JsonSchema;
  const referred = $ref && (SCHEMA.definitions as Record<string, JsonSchema>)[$ref.split('/').at(-1) as string];
  return [schema as JsonSchema, ...[referred, ...anyOf, ...allOf, items].flatMap(formsOf)];
}

function formsAt(path: string[]): JsonSchema[] {
  return path.reduce(
    (forms, key) => forms.flatMap((form) => formsOf(form.properties?.[key] ?? form.additionalProperties)),
    [SCHEMA],
  );
}

/** The keys above a spot. Half-typed text parses badly, so block keys are found by their indentation. */
function pathAbove({ state, pos }: CompletionContext): string[] {
  const path: string[] = [];
  for (let node = syntaxTree(state).resolveInner(pos, -1); node.parent; node = node.parent) {
    const key = node.name === 'FlowMapping' && node.parent.getChild('Key');
    if (key) path.unshift(state.sliceDoc(key.from, key.to));
  }
  const line = state.doc.lineAt(pos);
  let indent = /^[\s-]*/.exec(line.text)?.[0].length ?? 0;
  for (let number = line.number - 1; number > 0 && indent > 0; number--) {
    const [, space, key] = /^([\s-]*)([^#:]+):\s*(#.*)?$/.exec(state.doc.line(number).text) ?? [];
    if (key === undefined || space.length >= indent) continue;
    path.unshift(key);
    indent = space.length;
  }
  return path;
}

/** Offers the scene file's keys, and the words that a key takes. */
export function completeSceneFile(context: CompletionContext): CompletionResult | null {
  const word = context.matchBefore(/\w*/);
  if (!word || (word.from === word.to && !context.explicit)) return null;
  const path = pathAbove(context);
  const key = context.matchBefore(/\w+: +\w*/)?.text.split(':')[0];
  return { from: word.from, options: key ? valuesOf(key, path) : keysAt(path), validFor: /^\w*$/ };
}

function keysAt(path: string[]): Completion[] {
  const described =
    path.at(-1) === 'parameters' ? [style.value?.parameters] : formsAt(path).map(({ properties }) => properties);
  return described
    .flatMap((keys) => Object.entries<{ description?: string }>((keys ?? {}) as Record<string, JsonSchema>))
    .map(([label, { description }]) => ({ label, apply: `${label}: `, info: description?.replaceAll('`', '') }));
}

function valuesOf(key: string, path: string[]): Completion[] {
  const listed = formsAt([...path, key]).flatMap((form) => form.enum ?? (form.type === 'boolean' ? [true, false] : []));
  const words = key === 'style' ? Object.keys(STYLES) : key === 'view' ? [...VIEW_NAMES, 'best'] : listed;
  return words.map((word) => ({ label: String(word) }));
}
