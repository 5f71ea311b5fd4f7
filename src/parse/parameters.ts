import type { Style } from '../spec/effect.js';
import { parseWidthPx } from '../spec/lines.js';
import type { ParameterDeclaration, Parameters, ParameterValue } from '../spec/parameters.js';
import { parseColor } from './color.js';
import { color, describeRange, numberFromText } from './schema/basics.js';
import { parameterValue, type ValueData } from './schema/effect.js';
import type { Place } from './source.js';
import { show, unknownName } from './suggest.js';

const TRUTH = new Map([
  ...['true', 'yes', 'on', '1'].map((word) => [word, true] as const),
  ...['false', 'no', 'off', '0'].map((word) => [word, false] as const),
]);

/**
 * The parameters that `style` declares, checked. One that only some of `others` declare is left out, not reported: a
 * flag or a figure may swap the style for which it was written.
 */
export function styleParameters(
  given: Record<string, ValueData> = {},
  place: Place,
  style: Style,
  others: readonly Style[],
): Parameters {
  const checked: Parameters = {};
  for (const [name, written] of Object.entries(given)) {
    if (Object.hasOwn(style.parameters, name)) {
      const value = declaredValue(written, style.parameters[name], place.at(name));
      if (value !== undefined) checked[name] = value;
    } else if (!others.some(({ parameters }) => Object.hasOwn(parameters, name))) {
      // The many pens come last, since a long list is cut short.
      const isAdvanced = (known: string): number => Number(style.parameters[known].advanced ?? false);
      const known = Object.keys(style.parameters).sort((a, b) => isAdvanced(a) - isAdvanced(b));
      place.at(name).report(unknownName(`${style.name} parameter`, name, known), 'key');
    }
  }
  return checked;
}

/** A value in the form that its declaration asks for. Any kind may come as text, from a flag. */
export function declaredValue(
  written: ValueData,
  declaration: ParameterDeclaration,
  place: Place,
): ParameterValue | undefined {
  const { type, min, max } = declaration;
  const refuse = (what: string): undefined => place.report(`must be ${what}, not ${show(written)}`);
  const isInRange = (value: number): boolean =>
    Number.isFinite(value) && value >= (min ?? value) && value <= (max ?? value);
  const value = typeof written === 'string' && type !== 'texture' ? valueFromText(written) : written;
  const binding = typeof value === 'object' && 'bind' in value ? value : undefined;

  switch (type) {
    case 'number':
    case 'integer': {
      const whole = type === 'integer';
      if (binding?.bind === 'time') return binding;
      const fits = typeof value === 'number' && isInRange(value) && (!whole || Number.isInteger(value));
      return fits ? value : refuse(describeRange({ min, max, whole }));
    }
    case 'boolean':
      return TRUTH.get(String(value).toLowerCase()) ?? refuse('true or false');
    case 'width':
      return isInRange(parseWidthPx(value) ?? Number.NaN)
        ? value
        : refuse(`a width on the page such as 0.5mm, or in pixels ${describeRange({ min: min ?? 0, max })}`);
    case 'color':
      return (
        color.safeParse(Array.isArray(value) ? value : written).data ?? refuse('a CSS colour, or [r, g, b] from 0 to 1')
      );
    case 'vector': {
      if (binding && binding.bind !== 'time') return binding;
      const length = Array.isArray(declaration.default) ? declaration.default.length : undefined;
      const fits = Array.isArray(value) && value.length > 0 && value.length === (length ?? value.length);
      return fits
        ? value
        : refuse(`a list of ${length ? `${length} ` : ''}numbers, or a binding such as { bind: camera.position }`);
    }
    case 'texture': {
      const path = typeof value === 'object' && 'texture' in value ? value.texture : value;
      return typeof path === 'string' && path
        ? { texture: place.resolve(path) }
        : refuse('an image, such as { texture: ramp.png }');
    }
  }
}

/** A value that no declaration types, such as an effect's. Text can then only be a number or a colour. */
export function freeValue(written: ValueData, place: Place): ParameterValue | undefined {
  if (typeof written === 'object' && 'texture' in written) return { texture: place.resolve(written.texture) };
  if (typeof written !== 'string') return written;
  const value = numberFromText(written);
  if (typeof value === 'number') return value;
  return (
    parseColor(value) ?? place.report(`${show(written)} is no colour; an image is written { texture: ${written} }`)
  );
}

/** The type that a bare value implies for a parameter of this name. */
export function impliedType(name: string, value: ParameterValue): ParameterDeclaration['type'] {
  if (typeof value === 'boolean') return 'boolean';
  if (typeof value === 'number') return 'number';
  if (typeof value === 'string') return parseWidthPx(value) === undefined ? 'color' : 'width';
  if ('texture' in value) return 'texture';
  if ('bind' in value) return value.bind === 'time' ? 'number' : 'vector';
  return /colou?r|tint/i.test(name) && color.safeParse(value).success ? 'color' : 'vector';
}

function valueFromText(text: string): ValueData {
  const items = text
    .replace(/^\s*\[|\]\s*$/g, '')
    .trim()
    // PowerShell turns commas into blanks.
    .split(/\s*,\s*|\s+/)
    .map(numberFromText);
  if (items.every((item) => typeof item === 'number')) return items.length === 1 ? items[0] : items;
  const bind = text.replace(/^\s*\{?\s*bind\s*:|\}\s*$/g, '').trim();
  return parameterValue.safeParse({ bind }).data ?? text;
}
