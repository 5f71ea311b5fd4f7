import { checkFormatHolds, type Format, isFilm, isVector, USUAL_SIDE_PX } from '../../export/formats.js';
import type { LoadOptions, Model } from '../../io/index.js';
import { materialsOf } from '../../io/objects/materials.js';
import { surfaceKind } from '../../mesh/materials/surface-kind.js';
import type { Style } from '../../spec/effect.js';
import { InkwrightError } from '../../spec/errors.js';
import { LINE_KINDS, type LineKind, type PictureSize, resolveLineStyle } from '../../spec/lines.js';
import type { Resolver } from '../../spec/resolver.js';
import { type Scene, timeOfFrame } from '../../spec/scene.js';
import { stage } from '../../stage/index.js';
import type { Stage, StagedPart } from '../../stage/types.js';
import { STYLES } from '../../styles/index.js';
import { hasPassesOf } from '../../styles/passes.js';
import { type DocumentCache, kept } from '../cache.js';
import { fitToPage, withPrintableLines } from '../paper.js';
import { partsListWarnings } from '../parts-list.js';
import { stageKeyOf } from '../stage-key.js';
import { requireVisibleInk } from './blank.js';
import { withReadableLines } from './contrast.js';
import { fillsOf, isShaded, withFillsFor } from './fills/kind.js';
import { checkFraming } from './layout/framing-check.js';
import { layOutFigure } from './layout/layout.js';
import type { Layout } from './layout/types.js';
import { lineStyleOf, looksOf } from './looks.js';
import { vectorWarnings } from './vector-warnings.js';

/** A CAD model is meshed finely enough for details of up to this zoom. */
const FINEST_ZOOM = 4;

/**
 * As much of a stage as drawing it takes. With no `seek` and `hatchFor` it is drawn as it stands, as a picture in a
 * document or a snapshot of a host's scene is.
 */
export interface ShownStage
  extends Pick<Stage, 'scene' | 'bounds' | 'up' | 'unit'>,
    Partial<Pick<Stage, 'seek' | 'hatchFor'>> {
  parts: Pick<StagedPart, 'mesh' | 'hidden' | 'selector'>[];
}

/** A scene staged and laid out for one format: all that is settled before a back end draws. */
export interface Figure extends ShownFigure {
  stage: Stage;
}

export interface ShownFigure {
  scene: Scene;
  style: Style;
  stage: ShownStage;
  layout: Layout;
  /** 1 for a still. */
  frameCount: number;
  warnings: string[];
  /** Keeps its lines and fills for the next drawing of it. */
  cache?: DocumentCache;
}

export interface FigureOptions {
  format: Format;
  resolver: Resolver;
  /** Makes every frame of the clip or turn, as a film's format always does. */
  moving?: boolean;
  /** For one who draws a still again and again. It must serve these models and files alone. */
  cache?: DocumentCache;
}

/** That of a web page is its booklet's. */
export function styleFor(scene: Scene, format: Format): Style {
  return scene.style ?? (isVector(format) || format === 'html' ? STYLES.line : STYLES.technical);
}

/** False for a vector file that holds no image. A model's textures may yet call for one: see `withFillsFor`. */
export function needsPixels(scene: Scene, format: Format): boolean {
  return !isVector(format) || fillsOf(scene, styleFor(scene, format), format) === 'pixels';
}

/** Whether surfaces are shaded, in pixels or in vectors. */
export function needsNormals(scene: Scene, format: Format): boolean {
  const style = styleFor(scene, format);
  const hasTones = fillsOf(scene, style, format) === 'vector' && isShaded(scene, style);
  return needsPixels(scene, format) || hasTones || Boolean(style.shadeLines);
}

/** False when the scene alone does not call for a browser. Its models still may: see `isPaintedFromPage`. */
export function needsBrowser(scene: Scene, format: Format): boolean {
  return needsPixels(scene, format) && !isLinesOnPaper(scene, format);
}

/** Whether the pixels are the page's strokes and no more. A line follows a cut-out's texture only on the GPU. */
export function isPaintedFromPage({ scene, stage }: Figure, format: Format): boolean {
  const hasOutlineInTexture = ({ mesh, hidden }: StagedPart): boolean =>
    !hidden && materialsOf(mesh).some((material) => ['cutout', 'custom'].includes(surfaceKind(material)));
  return isLinesOnPaper(scene, format) && !stage.parts.some(hasOutlineInTexture);
}

/** A still whose every part has the shader of `line`, which paints it as paper, and lines of a given colour. */
function isLinesOnPaper(scene: Scene, format: Format): boolean {
  const isPlain = (style: Style): boolean =>
    style.lines === 'edges' && style.parameters.lineColor?.default !== undefined && hasPassesOf(style, STYLES.line);
  return (
    !(isVector(format) || isFilm(format) || scene.showLights) &&
    isPlain(styleFor(scene, format)) &&
    looksOf(scene).every(({ style, material, distortion }) => !material && !distortion && (!style || isPlain(style)))
  );
}

/** The kinds of line that are on for the scene, or for some part with a style or parameters of its own. */
export function kindsDrawn(scene: Scene, style: Style, picture: PictureSize): LineKind[] {
  const own = looksOf(scene).filter((look) => look.style || look.parameters);
  const lineStyles = [{}, ...own].map((look) => lineStyleOf(look, scene, style, picture));
  const kinds = LINE_KINDS.filter((kind) => lineStyles.some(({ pens }) => pens[kind].widthPx > 0));
  // The strokes of `hatch` are its vector fill.
  const isUnhatched = style.shadeLines === 'hatch' && fillsOf(scene, style, 'svg') !== 'vector';
  return isUnhatched ? kinds.filter((kind) => kind !== 'shade') : kinds;
}

/** How a scene's models are best read. Sizes go in steps, so that figures of like size can share one reading. */
export function loadOptionsFor(scene: Scene, format: Format): LoadOptions {
  const { size } = fitToPage(scene);
  const zoom = Math.max(1, ...(scene.details ?? []).map(({ zoom = Infinity }) => Math.min(zoom, FINEST_ZOOM)));
  const doublings = Math.max(0, Math.round(Math.log2((zoom * Math.max(size.width, size.height)) / USUAL_SIDE_PX)));
  return {
    creaseAngleDeg: resolveLineStyle(styleFor(scene, format), scene.parameters, size).creaseAngleDeg,
    normals: needsNormals(scene, format),
    pictureSidePx: USUAL_SIDE_PX * 2 ** doublings,
  };
}

/** Lines are exact where they may be measured, and only SVG has groups. */
export function withDefaultsFor(scene: Scene, format: Format): Scene {
  const lines = scene.lines ?? (format === 'dxf' || scene.scale !== undefined ? 'exact' : 'tidy');
  return { ...scene, lines, group: format === 'svg' ? scene.group : undefined };
}

/** Stages a scene and lays it out. That is done once: a page or a worker gets snapshots of the stage. */
export async function prepareFigure(given: Scene, models: Model[], options: FigureOptions): Promise<Figure> {
  const { format, resolver } = options;
  const moving = options.moving || isFilm(format);
  const style = styleFor(given, format);
  // A DXF file has no background.
  const readable = format === 'dxf' ? given : withReadableLines(given, style);
  const { fills } = withFillsFor(given, style, models);
  const { highlightWidth, ...others } = readable.parameters;
  // On bare paper, a white edge would be a missing one.
  const isBare = isVector(format) && fillsOf({ ...given, fills }, style, format) === 'none';
  const parameters = highlightWidth && isBare && !others.highlightColor ? others : readable.parameters;
  const scene = fitToPage({ ...withDefaultsFor(readable, format), fills, parameters });
  // A film's frames would fill it.
  const cache = moving ? undefined : options.cache;
  const staging = { moving, shaded: needsPixels(scene, format) };
  const staged = kept(
    cache,
    () => ['stage', stageKeyOf(scene), staging],
    () => stage(scene, models, staging),
  );
  const pointers = scene.callouts
    ? 'Callouts'
    : scene.details?.length
      ? 'Details'
      : scene.dimensions?.length && 'Dimensions';
  if (moving && pointers && staged.frameCount > 1) {
    throw new InkwrightError(
      `${pointers} point at one pose, so a moving figure cannot have them. Draw a still, or leave them out.`,
    );
  }
  const layout = await layOutFigure(scene, staged, { style, resolver, hasPages: format === 'pdf', cache });
  checkFormatHolds(format, layout.picture, scene.animation.fps);
  const framing = checkFraming(scene, staged, layout, { isMoving: moving, hasPixels: format !== 'dxf' });
  requireVisibleInk({ scene, style, stage: staged, layout }, format);
  const warnings = [...staged.warnings, ...layout.warnings, ...framing];
  if (scene.callouts || scene.partsTable || scene.partsList)
    warnings.push(...(staged.authored?.listing.warnings ?? []), ...partsListWarnings(staged.parts));
  if (isVector(format)) warnings.push(...vectorWarnings(scene, style, staged, format));
  if (scene.group === 'parts' && needsPixels(scene, format)) {
    warnings.push('The shading is one image, so it will not move with a part. --fills vector puts it in the groups.');
  }
  if (moving && !asksForMotion(scene, models)) {
    warnings.push(`The model has no animation, so it stands still for ${staged.durationS} s. --turntable turns it.`);
  }
  const frameCount = moving ? staged.frameCount : 1;
  return { scene: withPrintableLines(scene, layout.page), style, stage: staged, layout, frameCount, warnings, cache };
}

/** A length given by hand counts, since a style or a shader may change with time. */
function asksForMotion({ animation, lights, manual }: Scene, models: Model[]): boolean {
  const hasClips = models.some(({ clips }) => clips.length > 0);
  return (
    hasClips ||
    manual !== undefined ||
    animation.turntable ||
    animation.durationS !== undefined ||
    lights.some(({ path }) => path)
  );
}

/** Poses the figure for a frame, and gives the scene's time at it. */
export function seekFrame({ scene, stage }: ShownFigure, frame: number): number {
  stage.seek?.(frame / scene.animation.fps);
  return timeOfFrame(scene, frame);
}
