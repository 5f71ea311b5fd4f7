import { CHANNELS, isGeometryPass, type Style, type Technique } from '../spec/effect.js';
import { LIMITS } from '../spec/limits.js';
import type { ParameterDeclarations } from '../spec/parameters.js';
import { extendTechnique, inherit } from '../styles/define/inherit.js';
import { STYLES } from '../styles/index.js';
import { type Context, readNamedFile } from './context.js';
import { readDocument } from './document.js';
import { buildTechniques, shadersOf } from './effects.js';
import { freeName } from './glsl/names.js';
import { declaredValue, impliedType } from './parameters.js';
import { type PassData, type StyleData, styleSchema } from './schema/effect.js';
import type { Place } from './source.js';
import { nearestName, unknownName } from './suggest.js';
import { stemOf } from './text.js';

/** The built-in style or the style file named at `place`. `chain` is the files that extend it. */
export async function loadStyle(
  reference: string,
  place: Place,
  context: Context,
  chain: string[] = [],
): Promise<Style | undefined> {
  if (Object.hasOwn(STYLES, reference.toLowerCase())) return STYLES[reference.toLowerCase()];
  if (!/[./\\]/.test(reference)) return place.report(unknownName('style', reference, Object.keys(STYLES)));
  const file = place.resolve(reference);
  if (chain.includes(file) || chain.length > LIMITS.nesting) {
    return place.report(`styles cannot extend each other in a circle: ${[...chain.slice(-8), file].join(' → ')}`);
  }
  if (!context.styles.has(file)) {
    const bytes = await readNamedFile(file, place, context);
    context.styles.set(file, bytes && (await readStyle(bytes, file, context, chain)));
  }
  return context.styles.get(file);
}

export async function readStyle(
  input: unknown,
  file: string | undefined,
  context: Context,
  chain: string[] = [],
): Promise<Style | undefined> {
  const document = await readDocument(input, styleSchema, { file, problems: context.problems });
  if (!document) return undefined;
  const { data, place } = document;
  const base = data.extends
    ? await loadStyle(data.extends, place.at('extends'), context, [...chain, file ?? ''])
    : undefined;
  const hasPasses = Boolean(data.passes ?? data.techniques);
  const own = data.extends && !hasPasses ? [] : await buildTechniques(data, place, context);
  if (!own || (data.extends && !base)) return undefined;

  const techniques =
    base && !data.techniques ? base.techniques.map((technique) => extend(technique, own[0], data.passes, place)) : own;
  checkReads(techniques, own, place, data);
  const style = inherit(data, base, hasPasses);
  return {
    name: data.name ?? stemOf(file ?? 'custom'),
    ...style,
    parameters: declare(data.parameters, style.parameters, own, place.at('parameters')),
    techniques,
  };
}

function extend(base: Technique, added: Technique | undefined, given: PassData[] = [], place: Place): Technique {
  const passes = added?.passes.map((pass, index) => ({ ...given[index], pass })) ?? [];
  return extendTechnique(base, passes, (index, before, known) =>
    place.at('passes', index, 'before').report(unknownName('pass', before, known)),
  );
}

function checkReads(techniques: Technique[], own: Technique[], style: Place, data: StyleData): void {
  for (const [index, { passes }] of techniques.entries()) {
    const written = own[data.techniques ? index : 0]?.passes ?? [];
    const place = data.techniques ? style.at('techniques', index) : style;
    const known: string[] = [...CHANNELS, 'picture'];
    for (const pass of passes) {
      if (isGeometryPass(pass)) continue;
      for (const [at, read] of written.includes(pass) ? (pass.reads ?? []).entries() : []) {
        if (known.includes(read)) continue;
        place
          .at('passes', written.indexOf(pass), 'reads', at)
          .report(unknownName('channel or earlier pass', read, known));
      }
      if (pass.name) known.push(pass.name);
    }
  }
}

function declare(
  given: StyleData['parameters'] = {},
  inherited: ParameterDeclarations,
  own: Technique[],
  place: Place,
): ParameterDeclarations {
  const declarations = { ...inherited };
  const shaders = own.flatMap(({ passes }) => passes.flatMap(shadersOf));
  const uniforms = shaders.flatMap(({ declared }) => Object.keys(declared ?? {}));

  for (const [name, written] of Object.entries(given)) {
    const here = place.at(name);
    const isDeclaration = typeof written === 'object' && 'type' in written;
    const known = Object.hasOwn(declarations, name) ? declarations[name] : undefined;
    if (uniforms.includes(freeName(name)))
      here.report(`GLSL ES 3.00 has taken the name ${name}; choose another, here and in the shader`, 'key');
    else if (!isDeclaration && !known && !uniforms.includes(name)) {
      const names = [...Object.keys(inherited), ...uniforms];
      if (shaders.length === 0 || nearestName(name, names)) here.report(unknownName('parameter', name, names), 'key');
    }
    const declaration = isDeclaration ? written : (known ?? { type: impliedType(name, written) });
    const value = isDeclaration ? written.default : written;
    const checked =
      value === undefined ? value : declaredValue(value, declaration, isDeclaration ? here.at('default') : here);
    declarations[name] = { ...declaration, default: checked };
  }

  // What a technique, a pass or an initialiser sets can be set from outside too. With no default here, theirs holds.
  const inner = [...own, ...own.flatMap(({ passes }) => passes)].map(({ parameters }) => parameters);
  for (const level of [...inner, ...shaders.map(({ defaults }) => defaults)]) {
    for (const [name, value] of Object.entries(level ?? {})) {
      if (Object.hasOwn(declarations, name)) continue;
      declarations[name] = { type: impliedType(name, value), description: `Unset, ${JSON.stringify(value)}.` };
    }
  }
  return declarations;
}
