import type { GeometryPass, Pass, ScreenPass, Style } from '../../spec/effect.js';
import {
  BLEND_MODES,
  COVERAGES,
  CULL_MODES,
  DEPTH_TESTS,
  isGeometryPass,
  LINE_SOURCES,
  PASS_OUTPUTS,
} from '../../spec/effect.js';
import { InkwrightError } from '../../spec/errors.js';
import { parseWidthPx } from '../../spec/lines.js';
import {
  PARAMETER_TYPES,
  type ParameterDeclaration,
  type ParameterDeclarations,
  type ParameterValue,
} from '../../spec/parameters.js';
import { toRgba } from '../colors.js';
import { STYLES } from '../index.js';
import type { StyleParameters } from '../parameter-types.js';
import { extendTechnique, inherit, type StyleFacts } from './inherit.js';
import { inlineShader } from './inline-shader.js';

/** A pass as in a style file, with GLSL in place of each path. With a vertex shader, it draws the mesh. */
export type PassDefinition = { fragment: string; name?: string; before?: string } & (
  | Omit<ScreenPass, 'fragment'>
  | (Omit<GeometryPass, 'vertex' | 'fragment'> & { vertex: string })
);

/** A style as in a style file, but given in a program. */
export interface StyleDefinition extends Omit<StyleFacts, 'background'> {
  name?: string;
  extends?: keyof StyleParameters | Style | StyleDefinition;
  /** A bare value changes an inherited default, or declares a parameter of its type. */
  parameters?: Record<string, ParameterDeclaration | ParameterValue>;
  background?: ParameterValue;
  passes?: readonly PassDefinition[];
}

/** The keys of each, with the values that one may have where those are few. */
type Keys = Record<string, readonly unknown[] | true>;
const any = (...names: string[]): Keys => Object.fromEntries(names.map((name) => [name, true]));
const STYLE_KEYS: Keys = {
  ...any('name', 'description', 'extends', 'parameters', 'background', 'shaded', 'passes'),
  lines: [...LINE_SOURCES, 'none'],
};
const PASS_KEYS = any('fragment', 'name', 'before', 'parameters', 'reach');
const SCREEN_KEYS: Keys = { ...PASS_KEYS, ...any('reads', 'last', 'margin', 'coarse', 'smooth'), covers: COVERAGES };
const MESH_KEYS: Keys = {
  ...PASS_KEYS,
  ...any('vertex', 'depthWrite'),
  writes: PASS_OUTPUTS,
  blend: BLEND_MODES,
  depthTest: DEPTH_TESTS,
  cull: CULL_MODES,
};
const DECLARATION_KEYS: Keys = { ...any('default', 'description', 'min', 'max', 'advanced'), type: PARAMETER_TYPES };

const defined = new WeakMap<StyleDefinition, Style>();

/** The style that a name, a definition or a finished description stands for. A definition is read only once. */
export function styleOf(style: string | Style | StyleDefinition): Style {
  if (typeof style === 'object' && style !== null) {
    if ('techniques' in style) return style;
    if (!defined.has(style)) defined.set(style, defineStyle(style));
    return defined.get(style) as Style;
  }
  if (Object.hasOwn(STYLES, style)) return STYLES[style];
  throw new InkwrightError(`There is no style "${style}"; the styles are ${Object.keys(STYLES).join(', ')}`);
}

/** Checks a style that is given in a program, and gives its description. */
export function defineStyle(definition: StyleDefinition): Style {
  const { name = 'custom', passes: given = [] } = definition;
  const where = `The style "${name}"`;
  checkKeys(definition, STYLE_KEYS, where);
  const base = definition.extends === undefined ? undefined : styleOf(definition.extends);
  if (!Array.isArray(given) || (!base && given.length === 0)) {
    throw new InkwrightError(`${where} needs a list of \`passes\`, or a style that it \`extends\``);
  }
  const added = given.map((pass, at) => ({ ...pass, pass: passOf(pass, `${name}/${pass.name ?? `pass ${at + 1}`}`) }));
  const techniques = (base?.techniques ?? [{ passes: [] }]).map((technique) =>
    extendTechnique(technique, added, (_, before, known) => {
      throw new InkwrightError(
        `${where} has no pass "${before}" to go before; it has ${known.join(', ') || 'no named one'}`,
      );
    }),
  );
  const background = definition.background === undefined ? undefined : toRgba(definition.background, 'background');
  const style = inherit({ ...definition, background }, base, added.length > 0);
  const uniforms = added.flatMap(({ pass }) =>
    Object.keys({ ...pass.fragment.declared, ...(isGeometryPass(pass) && pass.vertex.declared) }),
  );
  return { ...style, name, techniques, parameters: declare(definition.parameters, style.parameters, uniforms, where) };
}

function passOf(given: PassDefinition, file: string): Pass {
  checkKeys(given, 'vertex' in given ? MESH_KEYS : SCREEN_KEYS, file);
  const { before: _, ...settings } = given;
  const fragment = inlineShader(given.fragment, 'fragment', `${file}.frag`);
  if ('vertex' in given) return { ...settings, fragment, vertex: inlineShader(given.vertex, 'vertex', `${file}.vert`) };
  if (!Array.isArray(given.reads ?? [])) throw new InkwrightError(`${file}: reads must be a list of names`);
  return { ...(settings as Omit<ScreenPass, 'fragment'>), fragment };
}

function declare(
  given: StyleDefinition['parameters'] = {},
  inherited: ParameterDeclarations,
  uniforms: string[],
  where: string,
): ParameterDeclarations {
  const declarations = { ...inherited };
  for (const [name, value] of Object.entries(given)) {
    if (value === null || value === undefined) {
      throw new InkwrightError(`${where} gives "${name}" no value; to leave it unset, declare it with a \`type\``);
    }
    if (typeof value === 'object' && 'type' in value && !('isTexture' in value)) {
      checkKeys(value, DECLARATION_KEYS, `The parameter ${name}`);
      declarations[name] = value;
    } else if (Object.hasOwn(inherited, name) || uniforms.includes(name)) {
      const bare = value as ParameterValue;
      declarations[name] = { ...(inherited[name] ?? { type: typeOf(bare) }), default: bare };
    } else {
      throw new InkwrightError(`${where} sets "${name}", which is no inherited parameter and no uniform of its passes`);
    }
  }
  return declarations;
}

function typeOf(value: ParameterValue): ParameterDeclaration['type'] {
  if (typeof value === 'string') return parseWidthPx(value) === undefined ? 'color' : 'width';
  if (typeof value !== 'object') return typeof value === 'number' ? 'number' : 'boolean';
  if ('bind' in value) return value.bind === 'time' ? 'number' : 'vector';
  return 'isTexture' in value ? 'texture' : 'isColor' in value ? 'color' : 'vector';
}

function checkKeys(given: object, keys: Keys, where: string): void {
  for (const [key, value] of Object.entries(given)) {
    if (!Object.hasOwn(keys, key)) {
      throw new InkwrightError(`${where} has no key "${key}"; the keys are ${Object.keys(keys).join(', ')}`);
    }
    const choices = keys[key];
    if (choices !== true && value !== undefined && !choices.includes(value)) {
      throw new InkwrightError(`${where}: ${key} is "${value}", but must be one of ${choices.join(', ')}`);
    }
  }
}
