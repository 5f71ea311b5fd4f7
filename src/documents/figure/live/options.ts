import { type Camera, Vector2 } from 'three';
import { USUAL_SIDE_PX, type VectorFormat } from '../../../export/formats.js';
import type { LengthUnit } from '../../../io/model.js';
import { parseScene, type SceneFile } from '../../../parse/index.js';
import type { InkRenderer, InkRendererOptions } from '../../../render/ink-renderer.js';
import { SettingsCheck } from '../../../render/settings.js';
import type { Style } from '../../../spec/effect.js';
import type { Parameters, ParameterValue } from '../../../spec/parameters.js';
import type { InkOptions } from '../../../spec/part.js';
import type { TaskOptions } from '../../../spec/resolver.js';
import type { PartRule, Scene } from '../../../spec/scene.js';
import { withoutUnset } from '../../../spec/without-unset.js';
import type { Still } from '../../../stage/live/still.js';
import { toRgba } from '../../../styles/colors.js';
import { styleOf } from '../../../styles/define/define-style.js';
import { withDefaultsFor } from '../figure.js';
import { aspectOf } from './still-stage.js';

const LOOK_KEYS = ['style', 'parameters', 'background', 'hiddenLines', 'section', 'time'] as const;
const USUAL_SETTINGS = { parameters: {}, quality: 'final', lighting: 'deferred', hiddenLines: 'none' };
type Look = Pick<InkRendererOptions, (typeof LOOK_KEYS)[number]>;

export interface DrawSceneOptions
  extends Look,
    Pick<SceneFile, 'name' | 'size' | 'page' | 'lines' | 'fills' | 'group'>,
    TaskOptions {
  format: VectorFormat;
  /** Gives the look and the size, wherever these options do not. */
  ink?: InkRenderer;
  /** Of the scene's coordinates, for a DXF file. */
  unit?: LengthUnit;
  /** Hears of each thing that the file lacks. Default: `console.warn`. */
  onWarning?: (message: string) => void;
}

export type SettledLook = Omit<Look, 'style' | 'parameters'> & { style: Style; parameters: Parameters };

/** The options that a renderer has too, or else those of `ink`, checked as it would check them. */
export function lookOf(options: DrawSceneOptions): SettledLook {
  const look: Look = Object.fromEntries(LOOK_KEYS.map((key) => [key, options[key] ?? options.ink?.[key]]));
  const style = styleOf(look.style ?? 'line');
  new SettingsCheck().check({ ...USUAL_SETTINGS, ...withoutUnset(look) }, style);
  return { ...look, style, parameters: plainValues((look.parameters ?? {}) as Parameters, style) };
}

/** The description that a scene file would give of this picture. */
export async function descriptionOf(
  options: DrawSceneOptions,
  { style, parameters, hiddenLines, time }: SettledLook,
  stills: readonly Still[],
  camera: Camera,
): Promise<Scene> {
  const { format, ink, name = 'scene', size = sizeOf(camera, ink), page, lines, fills, group } = options;
  const settings = withoutUnset({ name, size, page, lines, fills, group, hiddenLines });
  const parsed = await parseScene({ version: 1, models: [{ source: 'scene.glb' }], ...settings });
  return {
    ...withDefaultsFor(parsed, format),
    style,
    parameters,
    models: [{ source: parsed.name, parts: looksIn(stills, style) }],
    animation: { ...parsed.animation, timeS: time },
  };
}

/** The canvas in CSS pixels, in which widths are given, or else the usual size in the camera's shape. */
function sizeOf(camera: Camera, ink?: InkRenderer): string {
  const aspect = aspectOf(camera);
  const { x: width, y: height } = ink?.renderer.getSize(new Vector2()) ?? { x: USUAL_SIDE_PX, y: USUAL_SIDE_PX };
  return [Math.min(width, height * aspect), Math.min(height, width / aspect)]
    .map((side) => Math.max(1, Math.round(side)))
    .join('x');
}

/** A rule for each look that some part has, which is where a figure learns what kinds of line and fill it needs. */
function looksIn(stills: readonly Still[], usual: Style): PartRule[] {
  const rules = new Map<InkOptions, PartRule>();
  for (const { object } of stills) {
    const ink: InkOptions = object.userData.ink;
    if (!(ink.style || ink.parameters || ink.material || ink.distortion)) continue;
    const style = ink.style === undefined ? undefined : styleOf(ink.style);
    const parameters = ink.parameters && plainValues(ink.parameters, style ?? usual);
    rules.set(ink, { pattern: object.name, style, parameters, material: ink.material, distortion: ink.distortion });
    object.userData.ink = { ...ink, style, parameters };
  }
  return [...rules.values()];
}

/** A scene file's colours are lists of numbers, and its vectors too. */
function plainValues(parameters: Parameters, style: Style): Parameters {
  const plain = ([name, value]: [string, ParameterValue]): [string, ParameterValue] => {
    if (style.parameters[name]?.type === 'color') return [name, toRgba(value, name)];
    return [name, typeof value === 'object' && 'isVector3' in value ? [...(value as unknown as number[])] : value];
  };
  return Object.fromEntries(Object.entries(withoutUnset(parameters)).map(plain));
}
