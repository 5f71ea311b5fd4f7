import type { EffectMaterial, Style } from '../spec/effect.js';
import type { Appearance, ModelPlacement, PartRule } from '../spec/scene.js';
import type { Context } from './context.js';
import { type Layer, layerOf } from './figure.js';
import { styleParameters } from './parameters.js';
import type { PartData } from './schema/scene.js';
import type { Place } from './source.js';
import { loadStyle } from './style.js';
import { unknownName } from './suggest.js';

export interface Surroundings {
  context: Context;
  materials: Map<string, EffectMaterial | undefined>;
  /** The style that is inherited here. Undefined when it has mistakes. */
  style?: Style;
  /** Styles for which a parameter may have been written instead. */
  otherStyles: Style[];
}

/** A figure's models. After its own part rules, each takes those of every layer. */
export async function buildModels(layers: Layer[], around: Surroundings): Promise<ModelPlacement[]> {
  const owner = layerOf(layers, 'models');
  if (!owner?.data.models) return [];
  const forAll: PartRule[] = [];
  for (const { data, place } of layers) forAll.push(...(await buildRules(data.parts, place, around)));

  const models: ModelPlacement[] = [];
  for (const [
    index,
    { source, encoding, up, position, rotation, scale, parts, ...look },
  ] of owner.data.models.entries()) {
    const place = owner.place.at('models', index);
    const appearance = await buildAppearance(look, place, around);
    const own = await buildRules(parts, place, { ...around, style: look.style ? appearance.style : around.style });
    models.push({
      source: place.resolve(source),
      encoding: layerOf(layers, 'encoding')?.data.encoding ?? encoding,
      up: layerOf(layers, 'up')?.data.up ?? up,
      position,
      rotationDeg: rotation,
      scale,
      ...appearance,
      parts: [...own, ...forAll],
    });
  }
  return models;
}

async function buildRules(
  parts: Record<string, PartData> | undefined,
  owner: Place,
  around: Surroundings,
): Promise<PartRule[]> {
  const place = owner.at('parts');
  const rules: PartRule[] = [];
  for (const [pattern, rule] of place.entriesOf(parts)) {
    rules.push({ pattern, ...(await buildAppearance(rule, place.at(pattern), around)) });
  }
  return rules;
}

/** Swaps names for what they name. A key that was not given stays absent, so that rules can be spread over each other. */
async function buildAppearance(
  { material, style, parameters, ...rest }: PartData,
  place: Place,
  around: Surroundings,
): Promise<Appearance> {
  const appearance: Appearance = rest;
  if (material) {
    appearance.material = around.materials.get(material);
    if (!around.materials.has(material)) {
      place.at('material').report(unknownName('material', material, [...around.materials.keys()]));
    }
  }
  if (style) appearance.style = await loadStyle(style, place.at('style'), around.context);
  const ownStyle = style ? appearance.style : around.style;
  if (parameters && ownStyle) {
    appearance.parameters = styleParameters(
      parameters,
      place.at('parameters'),
      ownStyle,
      style ? [] : around.otherStyles,
    );
  }
  return appearance;
}
