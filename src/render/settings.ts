import type { Object3D, WebGLRenderer } from 'three';
import type { Style } from '../spec/effect.js';
import { InkwrightError } from '../spec/errors.js';
import type { ParameterDeclaration, Parameters, ParameterValue } from '../spec/parameters.js';
import type { InkOptions } from '../spec/part.js';
import type { LiveSection } from '../stage/live/planes.js';
import type { StyleDefinition } from '../styles/define/define-style.js';
import { STYLES } from '../styles/index.js';
import { INSPECTIONS, type Inspection } from '../styles/inspect/index.js';
import type { StyleParameters } from '../styles/parameter-types.js';

export type StyleName = keyof StyleParameters;
export type StyleChoice = StyleName | Style | StyleDefinition;

/** The parameters of a built-in style by its name. Those of one's own style are free. */
export type ParametersOf<S> = S extends StyleName ? StyleParameters[S] : Parameters;

type Intersection<T> = (T extends unknown ? (one: T) => void : never) extends (all: infer All) => void ? All : never;

/** A renderer may change its style and keep its parameters, so it takes those of all built-in ones. */
export type KeptParameters<S> = [S] extends [StyleName] ? Intersection<StyleParameters[StyleName]> : Parameters;

/** The options of an InkRenderer, which are also its properties. */
export interface Settings {
  /** A built-in style's name, or a description. */
  style: StyleChoice;
  parameters: object;
  /** `final` is what files get: oversampled, and with true edges where the style takes them. */
  quality: 'interactive' | 'final';
  /** In seconds. */
  time: number;
  /** A colour or `transparent`. Unset: `scene.background`, or else the style's. */
  background?: ParameterValue;
  lighting: 'deferred' | 'standard';
  showLights: boolean;
  /** Takes effect at `final` quality. */
  hiddenLines: 'none' | 'dashed';
  /** Planes in world space. What lies behind every one of them is cut away, and solids get hatched caps. */
  section: LiveSection;
  /** Shows one channel in place of the style. */
  inspect?: Inspection;
  /** The most GPU memory that a frame's targets take; a larger frame is drawn in tiles. A lost context halves it. */
  tileBytes: number;
}

export const OPTION_NAMES: readonly (keyof Settings)[] = [
  'style',
  'parameters',
  'quality',
  'time',
  'background',
  'lighting',
  'showLights',
  'hiddenLines',
  'section',
  'inspect',
  'tileBytes',
];

const CHOICES: Record<string, readonly unknown[]> = {
  quality: ['interactive', 'final'],
  lighting: ['deferred', 'standard'],
  hiddenLines: ['none', 'dashed'],
  inspect: [undefined, ...INSPECTIONS],
};

const isNumber = (value: ParameterValue): boolean =>
  Number.isFinite(value) || (value instanceof Object && 'bind' in value);

/** Colours and widths are checked where they are converted. */
const KINDS: Partial<Record<ParameterDeclaration['type'], [string, (value: ParameterValue) => boolean]>> = {
  number: ['a number', isNumber],
  integer: ['a number', isNumber],
  boolean: ['true or false', (value) => typeof value === 'boolean' || value === 0 || value === 1],
};

export function checkRenderer(renderer: WebGLRenderer): void {
  if (!renderer?.capabilities || 'isWebGPURenderer' in renderer) {
    const given = renderer && 'isWebGPURenderer' in renderer ? ', and cannot draw with a WebGPURenderer' : '';
    throw new InkwrightError(`InkRenderer needs a WebGLRenderer from "three"${given}`);
  }
  if (renderer.capabilities.reversedDepthBuffer) {
    throw new InkwrightError('InkRenderer cannot use a reversed depth buffer; use a logarithmic one');
  }
}

export function checkOptionNames(options: object): void {
  const known: readonly string[] = OPTION_NAMES;
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new InkwrightError(`InkRenderer has no option "${unknown}"; the options are ${known.join(', ')}`);
  }
}

const INK_KEYS: Record<keyof InkOptions, true> = {
  lineColor: true,
  style: true,
  parameters: true,
  material: true,
  distortion: true,
  merge: true,
  highlight: true,
  ghost: true,
  lines: true,
  section: true,
  hatch: true,
  guide: true,
};
const metKeys = new Set(Object.keys(INK_KEYS));

/** Warns once of each unknown key of an object's `userData.ink`. */
export function checkInkKeys({ userData, name, type }: Object3D): void {
  for (const key in userData.ink) {
    if (metKeys.has(key)) continue;
    metKeys.add(key);
    const known = Object.keys(INK_KEYS).join(', ');
    console.warn(`Inkwright ignores "${key}" in the userData.ink of "${name || type}"; the keys are ${known}`);
  }
}

const BUILT_IN_NAMES = Object.values(STYLES).flatMap(({ parameters }) => Object.keys(parameters));
const metNames = new Set(BUILT_IN_NAMES);

/** Warns once of each of a part's parameters that neither its own style, the picture's nor a built-in one has. */
export function checkPartParameters({ name, type }: Object3D, parameters: Parameters, own: Style, outer: Style): void {
  for (const key in parameters) {
    if (metNames.has(key) || key in own.parameters || key in outer.parameters) continue;
    metNames.add(key);
    console.warn(
      `Inkwright knows no parameter "${key}" in the userData.ink of "${name || type}"; the style "${own.name}" has ${namesIn(own)}`,
    );
  }
}

function namesIn({ parameters }: Style): string {
  const names = Object.keys(parameters).filter((name) => !parameters[name].advanced);
  return names.join(', ') || 'none';
}

/** Refuses what a program has mistyped. A parameter that was meant for another style is let through, and has no effect. */
export class SettingsCheck {
  readonly #knownNames = new Set(BUILT_IN_NAMES);
  #style?: Style;

  check(settings: { parameters: object }, style: Style): void {
    for (const [name, choices] of Object.entries(CHOICES)) {
      const value = (settings as Record<string, unknown>)[name];
      if (choices.includes(value)) continue;
      throw new InkwrightError(`${name} is "${value}", but must be one of ${choices.filter(Boolean).join(', ')}`);
    }
    if (style !== this.#style) for (const name of Object.keys(style.parameters)) this.#knownNames.add(name);
    this.#style = style;
    for (const [name, value] of Object.entries(settings.parameters)) {
      if (!this.#knownNames.has(name)) {
        throw new InkwrightError(`The style "${style.name}" has no parameter "${name}"; it has ${namesIn(style)}`);
      }
      const [kind, fits] = KINDS[style.parameters[name]?.type] ?? [];
      if (value !== undefined && fits && !fits(value)) {
        throw new InkwrightError(
          `${name} is ${typeof value === 'number' ? value : JSON.stringify(value)}, but must be ${kind}`,
        );
      }
      if (value === null) throw new InkwrightError(`${name} is null; to leave it unset, give undefined`);
    }
  }
}
