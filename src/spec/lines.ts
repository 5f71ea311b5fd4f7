import { LINE_SHADE } from './color.js';
import type { Style } from './effect.js';
import { InkwrightError } from './errors.js';
import {
  byPrecedence,
  defaultsOf,
  type ParameterDeclarations,
  type Parameters,
  type ParameterValue,
  type Rgba,
} from './parameters.js';

/** Each kind of line, and its width as a multiple of `lineWidth`. Where two lines coincide, the earlier kind is drawn. */
const KINDS = {
  outline: { weight: 2, what: 'the outer contour' },
  silhouette: { weight: 1, what: 'lines where a surface turns away' },
  border: { weight: 1, what: 'the rims of open meshes' },
  sharp: { weight: 1, what: 'sharp edges between CAD faces' },
  crease: { weight: 1, what: 'creases in meshes' },
  intersection: { weight: 1, what: 'lines where parts pierce or rest on each other' },
  material: { weight: 1, what: 'borders between materials' },
  wire: { weight: 1, what: "a model's own curves and loose lines" },
  tangent: { weight: 0.55, what: 'smooth edges, such as those of fillets' },
  highlight: { weight: 0, what: 'white lines that replace convex edges between faces that show' },
  hatch: { weight: 0.55, what: 'section hatching' },
  trail: { weight: 0.55, what: 'the trails of exploded parts' },
  shade: { weight: 0, what: 'shade lines' },
  shadow: { weight: 0, what: 'edges that throw a shadow, which are drawn over' },
  hidden: { weight: 0.7, what: 'hidden lines' },
} as const;

/** A kind of line, or `hidden`, which draws every line that lies behind something. */
export type PenName = keyof typeof KINDS;
export type LineKind = Exclude<PenName, 'hidden'>;

const PEN_NAMES = Object.keys(KINDS) as PenName[];
export const LINE_KINDS = PEN_NAMES.filter((name): name is LineKind => name !== 'hidden');

/** Default widths, strokes and grain are stated for a picture whose shorter side is this long, and scale with it. */
const REFERENCE_SIDE_PX = 1200;
export const CSS_PX_PER_MM = 96 / 25.4;
export const DEFAULT_CREASE_ANGLE_DEG = 30;

/** In view space, toward the light that shines where a scene has none. */
export const KEY_DIRECTION = [-0.45, 0.7, 0.55].map((value, _, all) => value / Math.hypot(...all));

/** In widths of the shade pen. */
const SHADE_SPACINGS = { patent: 4.6, hatch: 3.4 };

const WHITE: Rgba = [1, 1, 1, 1];

/** ISO 128: dashes of 12 line widths, gaps of 3. */
const DASH_IN_WIDTHS = [12, 3] as const;
const MM_PER_UNIT: Record<string, number> = { mm: 1, cm: 10, in: 25.4, pt: 25.4 / 72 };

export interface PictureSize {
  width: number;
  height: number;
  /** Default: that of CSS. */
  pxPerMm?: number;
}

export interface Pen {
  /** 0 means that these lines are off. */
  widthPx: number;
  /** The kind's own colour, which wins over `lineColor` of the style and of parts. */
  color?: ParameterValue;
  /** Dash and gap. */
  dashPx?: readonly [number, number];
}

export interface LineStyle {
  pens: Record<PenName, Pen>;
  /** Unset means a darker shade of each part. */
  color?: ParameterValue;
  /** That shade is the part's sRGB colour times this. */
  shade: number;
  creaseAngleDeg: number;
  /** How much detected lines thin out, from 0 to 1, and from which depth on. Unset, that follows the subject. */
  thinning: number;
  thinningDistance?: number;
  /** Set when the `shade` or the `shadow` pen is on. */
  shadeLines?: ShadeLines;
}

/** How surfaces are shaded by lines. All but the first two are for `hatch`, and are its parameters. */
export interface ShadeLines {
  method: 'patent' | 'hatch';
  /** Between the closest lines. */
  spacingPx: number;
  shading: number;
  localTone: number;
  angleDeg: number;
  wobble: number;
  seed: number;
}

/** The parameters that every style with lines has. Without `color`, a line is a darker shade of its part. */
export function lineParameters(defaults: {
  width: number;
  color?: Rgba;
  weights?: Style['penWeights'];
}): ParameterDeclarations {
  const declarations: ParameterDeclarations = {
    lineWidth: {
      type: 'width',
      default: defaults.width,
      min: 0,
      max: 200,
      description: "The inner lines' width; 0 turns all lines off. The default scales with the picture.",
    },
    lineColor: {
      type: 'color',
      default: defaults.color,
      description: `The lines' colour${defaults.color ? '' : '; unset, a darker shade of each part'}.`,
    },
    creaseAngle: {
      type: 'number',
      default: DEFAULT_CREASE_ANGLE_DEG,
      min: 0,
      max: 180,
      description: 'A mesh that bends by more degrees than this gets a line.',
    },
    lineThinning: {
      type: 'number',
      default: 1,
      min: 0,
      max: 1,
      advanced: true,
      description: 'How much lines that are found on screen thin out with distance, and where they crowd.',
    },
    thinningDistance: {
      type: 'number',
      min: 0,
      advanced: true,
      description: "The depth from which they thin out, in the scene's units; unset, just behind the subject.",
    },
  };
  for (const name of PEN_NAMES) {
    const { what } = KINDS[name];
    const weight = defaults.weights?.[name] ?? KINDS[name].weight;
    declarations[`${name}Width`] = {
      type: 'width',
      min: 0,
      max: 400,
      advanced: name !== 'outline',
      description: `The width of ${what}; unset, ${weight ? `${weight} × lineWidth` : 'they are off'}.`,
    };
    declarations[`${name}Color`] = { type: 'color', advanced: true, description: `The colour of ${what}.` };
  }
  return declarations;
}

/** How many times larger than the reference picture this one is. */
export function pictureScale({ width, height }: PictureSize): number {
  return Math.min(width, height) / REFERENCE_SIDE_PX;
}

/** A number is in pixels; a string such as `0.5mm` is on the page. Undefined when the value is no width. */
export function parseWidthPx(value: ParameterValue, pxPerMm: number = CSS_PX_PER_MM): number | undefined {
  if (typeof value === 'number') return value >= 0 && Number.isFinite(value) ? value : undefined;
  const match = typeof value === 'string' && /^(\d+\.?\d*|\.\d+)\s*(mm|cm|in|pt|px)?$/i.exec(value.trim());
  if (!match) return undefined;
  const mmPerUnit = MM_PER_UNIT[match[2]?.toLowerCase() ?? 'px'];
  return Number(match[1]) * (mmPerUnit ? mmPerUnit * pxPerMm : 1);
}

/** A width that the user gave is taken as it is; a style's default in pixels scales with the picture. */
export function widthParameterPx(
  name: string,
  style: Style,
  parameters: Parameters,
  size: PictureSize,
): number | undefined {
  const given = parameters[name];
  const value = given ?? style.parameters[name]?.default;
  if (value === undefined) return undefined;
  const widthPx = parseWidthPx(value, size.pxPerMm);
  if (widthPx === undefined) {
    throw new InkwrightError(
      `${name} is ${typeof value === 'number' ? value : JSON.stringify(value)}, but must be a width such as 2 or 0.5mm`,
    );
  }
  return given === undefined && typeof value === 'number' ? widthPx * pictureScale(size) : widthPx;
}

/** The one meaning of the line parameters, for pixels and vectors alike. */
export function resolveLineStyle(style: Style, parameters: Parameters, size: PictureSize): LineStyle {
  const values = byPrecedence(parameters, defaultsOf(style.parameters));
  const lineWidthPx = widthParameterPx('lineWidth', style, parameters, size) ?? 0;
  const numberOf = (name: string, otherwise: number): number => Number(values[name] ?? otherwise);
  const weightOf = (name: PenName): number =>
    (style.penWeights?.[name] ?? KINDS[name].weight) * (name === 'shade' ? numberOf('strokeSize', 1) : 1);
  const pens = {} as Record<PenName, Pen>;
  for (const name of PEN_NAMES) {
    const ownWidthPx = widthParameterPx(`${name}Width`, style, parameters, size);
    const widthPx = lineWidthPx === 0 ? 0 : (ownWidthPx ?? lineWidthPx * weightOf(name));
    pens[name] = { widthPx, color: values[`${name}Color`] ?? (name === 'highlight' ? WHITE : undefined) };
    if (name === 'hidden' || name === 'trail') {
      pens[name].dashPx = [DASH_IN_WIDTHS[0] * widthPx, DASH_IN_WIDTHS[1] * widthPx];
    }
  }
  const method = style.shadeLines ?? 'patent';
  const shadeLines = {
    method,
    spacingPx: SHADE_SPACINGS[method] * (pens.shade.widthPx || lineWidthPx / 2),
    shading: numberOf('shading', 0.5),
    localTone: numberOf('localTone', 0.5),
    angleDeg: numberOf('strokeAngle', 0),
    wobble: numberOf('wobble', 0),
    seed: numberOf('seed', 0),
  };
  return {
    pens,
    ...((pens.shade.widthPx > 0 || pens.shadow.widthPx > 0) && { shadeLines }),
    color: values.lineColor,
    shade: Number(values.lineShade ?? LINE_SHADE),
    creaseAngleDeg: Number(values.creaseAngle ?? DEFAULT_CREASE_ANGLE_DEG),
    thinning: numberOf('lineThinning', 1),
    thinningDistance: numberOf('thinningDistance', 0) || undefined,
  };
}
