import {
  type Effect,
  type EffectMaterial,
  isGeometryPass,
  type Pass,
  type Shader,
  type Technique,
} from '../spec/effect.js';
import { LIMITS } from '../spec/limits.js';
import type { Parameters } from '../spec/parameters.js';
import { type Context, readNamedFile } from './context.js';
import type { Checked } from './document.js';
import { freeName } from './glsl/names.js';
import { freeValue } from './parameters.js';
import type { EffectData, PassData, ValueData } from './schema/effect.js';
import type { SceneData } from './schema/scene.js';
import type { Place } from './source.js';
import { nearestName, show, unknownName } from './suggest.js';
import { textOf } from './text.js';

const MESH_KEYS = ['writes', 'blend', 'depthTest', 'depthWrite', 'cull'] as const;
const SCREEN_KEYS = ['reads', 'last', 'covers', 'margin', 'coarse', 'smooth'] as const;

/** A scene file's materials by name. One whose effect has mistakes is there, but undefined. */
export async function buildMaterials(
  { data, place }: Checked<SceneData>,
  context: Context,
): Promise<Map<string, EffectMaterial | undefined>> {
  const effects = new Map<string, Effect | undefined>();
  for (const [name, given] of Object.entries(data.effects ?? {})) {
    const here = place.at('effects', name);
    const techniques = await buildTechniques(given, here, context);
    const parameters = uniformParameters(
      given.parameters,
      here,
      techniques?.flatMap(({ passes }) => passes),
    );
    effects.set(name, techniques && { name, parameters, techniques });
  }

  const materials = new Map<string, EffectMaterial | undefined>();
  for (const [name, given] of Object.entries(data.materials ?? {})) {
    const here = place.at('materials', name);
    const effect = effects.get(given.effect);
    if (!effects.has(given.effect) && !place.at('effects', given.effect).isDamaged) {
      here.at('effect').report(unknownName('effect', given.effect, [...effects.keys()]));
    }
    const passes = effect?.techniques.flatMap((technique) => technique.passes);
    const parameters = uniformParameters(given.parameters, here, passes, effect?.parameters ?? {});
    materials.set(name, effect && { effect, parameters });
  }
  return materials;
}

/** The techniques of an effect or a style, or undefined when any of them has a mistake. */
export async function buildTechniques(
  given: Pick<EffectData, 'techniques' | 'passes'>,
  place: Place,
  context: Context,
): Promise<Technique[] | undefined> {
  if (given.techniques && given.passes)
    return place.at('passes').report('give `passes` or `techniques`, not both', 'key');
  const listed = given.techniques ?? (given.passes && [{ passes: given.passes }]);
  if (!listed) return place.isDamaged ? undefined : place.report('needs `passes` or `techniques`');

  const techniques: Technique[] = [];
  for (const [index, technique] of listed.entries()) {
    const here = given.techniques ? place.at('techniques', index) : place;
    const passes: Pass[] = [];
    for (const [at, data] of technique.passes.entries()) {
      const pass = await buildPass(data, here.at('passes', at), context);
      if (pass) passes.push(pass);
    }
    if (passes.length < technique.passes.length) continue;
    const parameters = uniformParameters(technique.parameters, here, passes);
    techniques.push({ requires: technique.requires, parameters, passes });
  }
  const isWhole =
    techniques.length === listed.length && !place.at(given.techniques ? 'techniques' : 'passes').isDamaged;
  return isWhole ? techniques : undefined;
}

async function buildPass(given: PassData, place: Place, context: Context): Promise<Pass | undefined> {
  for (const key of given.vertex ? SCREEN_KEYS : MESH_KEYS) {
    if (given[key] === undefined || place.isDamaged) continue;
    place.at(key).report(`is only for a pass ${given.vertex ? 'with no' : 'with a'} vertex shader`, 'key');
  }
  const vertex = given.vertex && (await loadShader(given.vertex, 'vertex', place, context));
  const fragment = await loadShader(given.fragment, 'fragment', place, context);
  if (!fragment || (given.vertex && !vertex)) return undefined;
  const { name, reads, last, covers, margin, coarse, smooth, reach, writes, blend, depthTest, depthWrite, cull } =
    given;
  const pass: Pass = vertex
    ? { vertex, fragment, writes, reach, blend, depthTest, depthWrite, cull }
    : { name, fragment, reads, last, covers, margin, coarse, smooth, reach };
  return { ...pass, parameters: uniformParameters(given.parameters, place, [pass]) };
}

async function loadShader(
  reference: string,
  stage: 'vertex' | 'fragment',
  pass: Place,
  context: Context,
): Promise<Shader | undefined> {
  const place = pass.at(stage);
  const file = place.resolve(reference);
  const key = `${stage} ${file}`;
  if (context.shaders.has(key)) return context.shaders.get(key);
  const bytes = await readNamedFile(file, place, context);
  if (!bytes) return undefined;
  if (bytes.length > LIMITS.sceneTextBytes) return place.report(`${file} is too large to be a shader`);
  const { liftShader } = await import('./glsl/lift.js');
  const shader = liftShader(textOf(bytes), { file, stage, problems: context.problems });
  context.shaders.set(key, shader);
  return shader;
}

export function shadersOf(pass: Pass): Shader[] {
  return isGeometryPass(pass) ? [pass.vertex, pass.fragment] : [pass.fragment];
}

/**
 * Parameters that go straight to the uniforms of `passes`. An effect may hold spare ones, so there only a near miss is
 * reported. A material, for which `inner` is the effect's parameters, must name one that exists.
 */
function uniformParameters(
  given: Record<string, ValueData> = {},
  owner: Place,
  passes: readonly Pass[] | undefined,
  inner?: Parameters,
): Parameters {
  const uniforms = new Map(passes?.flatMap(shadersOf).flatMap(({ declared }) => Object.entries(declared ?? {})));
  const known = [...uniforms.keys(), ...Object.keys(inner ?? {})];
  const parameters: Parameters = {};
  for (const [key, written] of Object.entries(given)) {
    const place = owner.at('parameters', key);
    const name = !uniforms.has(key) && uniforms.has(freeName(key)) ? freeName(key) : key;
    if (passes && !known.includes(name)) {
      const nearest = nearestName(name, known);
      if (inner || (nearest && !Object.hasOwn(given, nearest)))
        place.report(unknownName('parameter', name, known), 'key');
    }
    const value = freeValue(written, place);
    if (value === undefined) continue;
    const type = uniforms.get(name);
    if (type && !suits(value, type))
      place.report(`the shader declares ${name} as ${type}, which ${show(written)} is not`);
    parameters[name] = value;
  }
  return parameters;
}

function suits(value: Parameters[string], glslType: string): boolean {
  const isTexture = typeof value === 'object' && 'texture' in value;
  if (glslType === 'sampler2D' || isTexture) return glslType === 'sampler2D' && isTexture;
  if (/^(float|u?int|bool)$/.test(glslType)) return !Array.isArray(value);
  const size = Number(/^[iub]?vec(\d)$/.exec(glslType)?.[1]);
  // A colour has three numbers or four, and suits either.
  return !size || !Array.isArray(value) || value.length === size || (size > 2 && [3, 4].includes(value.length));
}
