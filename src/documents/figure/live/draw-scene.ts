import { type Camera, type Color, type Scene as ThreeScene, Vector2 } from 'three';
import { isVector, USUAL_SIDE_PX, type VectorFormat } from '../../../export/formats.js';
import type { LengthUnit } from '../../../io/model.js';
import { parseScene, type SceneFile } from '../../../parse/index.js';
import type { InkRenderer, InkRendererOptions } from '../../../render/ink-renderer.js';
import { SettingsCheck } from '../../../render/settings.js';
import type { Style } from '../../../spec/effect.js';
import { InkwrightError } from '../../../spec/errors.js';
import type { Parameters, ParameterValue } from '../../../spec/parameters.js';
import type { InkOptions } from '../../../spec/part.js';
import type { TaskOptions } from '../../../spec/resolver.js';
import type { PartRule, Scene } from '../../../spec/scene.js';
import { emphasisColorsOf } from '../../../stage/emphasis.js';
import { sectionFrameOf } from '../../../stage/live/planes.js';
import type { Still } from '../../../stage/live/still.js';
import { toRgba } from '../../../styles/colors.js';
import { styleOf } from '../../../styles/define/define-style.js';
import { withReadableLines } from '../contrast.js';
import { drawFrame, requireCanvas } from '../draw-figure.js';
import { needsPixels } from '../figure.js';
import { textureWarnings, withFillsFor } from '../fills/kind.js';
import { fitToPage, pxPerMmOnPage } from '../layout/paper.js';
import { createPainter } from '../paint/create-painter.js';
import { solidMaskWarnings } from '../solid-masks.js';
import { leftOutOf } from './left-out.js';
import { snapshotOf, unstyledCopyOf } from './snapshot.js';
import { aspectOf, stillCameraOf, stillStageOf, viewOn } from './still-stage.js';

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

/** A three.js scene as the camera sees it now, as the bytes of an SVG, PDF or DXF file. The scene may move on at once. */
export async function drawScene(
  source: ThreeScene,
  sourceCamera: Camera,
  options: DrawSceneOptions,
): Promise<Uint8Array> {
  const { format, ink, onWarning = console.warn } = options ?? {};
  if (!isVector(format)) {
    throw new InkwrightError(`The format is ${JSON.stringify(format)}, but drawScene writes svg, pdf or dxf.`);
  }
  const look: Look = Object.fromEntries(LOOK_KEYS.map((key) => [key, options[key] ?? ink?.[key]]));
  const style = styleOf(look.style ?? 'line');
  new SettingsCheck().check({ ...USUAL_SETTINGS, ...definedOf(look) }, style);
  const parameters = plainValues((look.parameters ?? {}) as Parameters, style);

  // All that is read from the host is read before the first wait.
  const { objects, cut } = snapshotOf(source, sourceCamera, emphasisColorsOf(style, parameters), {
    section: sectionFrameOf(look.section),
    clippingPlanes: ink?.renderer.clippingPlanes,
  });
  const camera = stillCameraOf(sourceCamera);
  const leftOut = [false, true].map((hasImage) => leftOutOf(source, sourceCamera, hasImage));
  const unstyled = leftOut[0].unstyled.map(unstyledCopyOf);

  const { name = source.name || 'scene', size = sizeOf(camera, ink), page, lines, fills, group } = options;
  const settings = { name, size, page, lines, fills, group, hiddenLines: look.hiddenLines };
  const parsed = await parseScene({ version: 1, models: [{ source: 'scene.glb' }], ...definedOf(settings) });
  const described: Scene = {
    ...parsed,
    style,
    parameters,
    models: [{ source: parsed.name, parts: looksIn(cut.stills, style) }],
    lines: parsed.lines ?? (format === 'dxf' ? 'exact' : 'tidy'),
    group: format === 'svg' ? parsed.group : undefined,
    animation: { ...parsed.animation, timeS: look.time },
  };
  const filled = fitToPage(withFillsFor(described, style, [{ root: objects }]));
  const hasImage = needsPixels(filled, format);
  requireCanvas(filled, format);
  // In an image, the renderer sees to the scene's own background.
  const asked =
    look.background ?? (!hasImage && (objects.background as Color | null)?.isColor ? objects.background : undefined);
  const backed = {
    ...filled,
    background: asked === undefined ? undefined : toRgba(asked as ParameterValue, 'background'),
  };
  const scene = format === 'dxf' || hasImage ? backed : withReadableLines(backed, style);

  const stage = stillStageOf(objects, camera, options.unit);
  if (hasImage) for (const object of unstyled) objects.add(object);
  const picture = { ...scene.size, ...(scene.page && { pxPerMm: pxPerMmOnPage(scene, scene.page) }) };
  const layout = {
    picture,
    page: scene.page,
    views: [viewOn(picture, camera)],
    annotation: [],
    morePages: [],
    warnings: [],
  };
  const warnings = [
    ...leftOut[Number(hasImage)].warnings,
    ...cut.warnings,
    ...solidMaskWarnings(stage.parts.map((part) => ({ ...part, name: part.mesh.name }))),
    ...textureWarnings(scene, style, stage, format),
  ];
  for (const warning of warnings) onWarning(warning);

  const painter = hasImage ? await createPainter() : undefined;
  try {
    if (painter && ink)
      Object.assign(painter.webgl, {
        toneMapping: ink.renderer.toneMapping,
        toneMappingExposure: ink.renderer.toneMappingExposure,
      });
    if (painter) painter.webgl.localClippingEnabled = true;
    return await drawFrame({ scene, style, stage, layout, frameCount: 1, warnings }, 0, painter, options);
  } finally {
    painter?.dispose();
  }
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
  return Object.fromEntries(Object.entries(definedOf(parameters)).map(plain));
}

function definedOf<T extends object>(values: T): T {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as T;
}
