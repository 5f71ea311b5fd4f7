import { type JsonSchema, sceneJsonSchema, styleJsonSchema } from '../../src/parse/schema/json-schema.js';
import { BINDINGS } from '../../src/spec/parameters.js';
import { page, table } from './markdown.js';

export const EXAMPLE = `# yaml-language-server: $schema=node_modules/inkwright/dist/schema.json
version: 1
models:
  - source: gearbox.step
    parts:
      "Housing*": { color: "#c33" }
parameters: { lineWidth: 2 }
output: figures/{name}.svg
figures:
  - name: overview
  - { name: section, section: x }
  - { name: exploded, explode: 1, callouts: true, partsList: figures/parts.csv }`;

const INTRODUCTION = `# The scene file

A scene file says what to draw, in YAML or JSON. \`inkwright render guide.yaml\` draws this one as three figures:

\`\`\`yaml
${EXAMPLE}
\`\`\`

- Only \`version\` and \`models\` are required. Paths are relative to the file.
- A colour is a CSS string, or \`[r, g, b]\` from 0 to 1 in sRGB. In YAML, \`"#c33"\` needs its quotes.
- Text keeps its digits as they are typed, with or without quotes: \`partNumber: 007\` is \`007\`.
- A flag overrides the file and its figures. A parameter that was written for a style which a flag or a figure replaces is left out.
- All mistakes are reported together, each with its line and key.
- The first line above gives an editor completion and checks. Style files have \`style-schema.json\` beside it.`;

const FIGURE = `## figure

A figure takes every key of the top level but \`version\`, \`materials\`, \`effects\`, \`manual\` and \`figures\`. Its \`camera\` and \`parameters\` are merged with the shared ones key by key, and its \`parts\` are applied after the shared rules. Any other key replaces the shared one; \`section: none\` and \`scale: fit\` undo it.`;

const VALUE = `## value

${table(
  ['Kind', 'Example'],
  [
    ['Number, switch', '`0.4`, `true`'],
    ['Vector', '`[0, 5, 5]`'],
    ['Colour', '`teal`, `"#c33"`, `[0.8, 0.3, 0]`'],
    ['Width', '`2` in pixels, or `0.5mm` on the page'],
    ['Texture', '`{ texture: ramp.png }`'],
    ['Binding', `\`{ bind: time }\`; one of ${BINDINGS.map((name) => `\`${name}\``).join(', ')}`],
  ],
)}

The outer level wins: material, effect, technique, pass, and last the uniform's initialiser in the GLSL.`;

const formsOf = (schema: JsonSchema): JsonSchema[] => [
  schema,
  ...[...(schema.anyOf ?? []), ...(schema.allOf ?? []), schema.items, schema.additionalProperties]
    .filter((inner): inner is JsonSchema => typeof inner === 'object' && !Array.isArray(inner))
    .flatMap(formsOf),
];

function describeValue(schema: JsonSchema): string {
  const links = formsOf(schema).flatMap(({ $ref }) => $ref?.split('/').at(-1) ?? []);
  const words = schema.enum?.map((word) => `\`${word}\``).join(', ') ?? schema.title ?? schema.const ?? 'a mapping';
  return `${words}${links.map((name) => `; see [${name}](#${name})`).join('')}`;
}

function rowsOf(schema: JsonSchema, prefix = ''): string[][] {
  return Object.entries(schema.properties as Record<string, JsonSchema>).flatMap(([key, value]) => {
    const required = schema.required?.includes(key) ? ' (required)' : '';
    const inner = [value, ...(value.anyOf ?? [])].find(({ properties }) => properties);
    const item = value.items ? formsOf(value).find(({ properties }) => properties) : undefined;
    return [
      [`\`${prefix}${key}\`${required}`, describeValue(value), value.description ?? ''],
      ...(inner ? rowsOf(inner, `${prefix}${key}.`) : item ? rowsOf(item, `${prefix}${key}[].`) : []),
    ];
  });
}

const section = (title: string, schema: JsonSchema): string =>
  `## ${title}\n\n${table(['Key', 'Value', 'Meaning'], rowsOf(schema))}`;

export function sceneFilePage(): string {
  const [scene, style] = [sceneJsonSchema(), styleJsonSchema()];
  const definitions = { ...(scene.definitions as object), ...(style.definitions as object) } as Record<
    string,
    JsonSchema
  >;
  const sections = (...names: string[]): string[] => names.map((name) => section(name, definitions[name]));
  return page(
    INTRODUCTION,
    section('Top level', scene),
    ...sections('model', 'part', 'camera', 'light', 'detail', 'item', 'step', 'drawing', 'view', 'dimension'),
    FIGURE,
    ...sections('material', 'effect', 'technique', 'pass'),
    VALUE,
    section('A style file', style),
    ...sections('declaration'),
  );
}
