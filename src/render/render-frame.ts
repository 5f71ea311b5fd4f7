import type { Camera, Color, Mesh, Scene, WebGLRenderer } from 'three';
import { drawLinesSync } from '../lines/draw.js';
import type { Drawing, DrawingOptions } from '../lines/types.js';
import type { Style } from '../spec/effect.js';
import type { PictureSize } from '../spec/lines.js';
import type { Parameters, ParameterValue } from '../spec/parameters.js';
import { emphasisColorsOf } from '../stage/emphasis.js';
import { sectionFrameOf } from '../stage/live/planes.js';
import { toRgba } from '../styles/colors.js';
import { styleOf } from '../styles/define/define-style.js';
import { inspectionStyle } from '../styles/inspect/index.js';
import { contentsOf } from './contents.js';
import { drawingOptionsFor, isMovedByItsStyle, takesTrueEdges } from './drawing-options.js';
import { type Gpu, TRANSPARENT } from './gpu/gpu.js';
import type { BorrowedRenderer } from './gpu/renderer-state.js';
import { FrameGraph } from './graph/frame-graph.js';
import type { LiveControls } from './live-controls.js';
import { Looks } from './looks.js';
import { drawOrderOf } from './order/draw-order.js';
import { finalSamplesPerPx } from './oversampling.js';
import type { Box, Frame, FrameStats, Tile } from './passes/frame.js';
import { SURFACE_FORMATS } from './passes/geometry/geometry-passes.js';
import { shiningLights } from './passes/lighting/view-lights.js';
import { PATCH_FORMATS, readsStrokes } from './passes/strokes/strokes.js';
import { addPicturePasses } from './picture/picture-graph.js';
import type { Settings } from './settings.js';
import { tilesOf } from './tiles.js';

/** For drawing one piece of a larger picture, or with work that was done elsewhere. */
export interface FrameOptions {
  /** The whole picture, which the camera's view fills. Default: the viewport. */
  picture?: PictureSize;
  /** Where the viewport's top left corner lies in the picture. */
  offset?: { x: number; y: number };
  /** Pixels of the picture for each pixel of a width. Default: the renderer's, when the picture is its canvas. */
  pixelRatio?: number;
  /** The result of `drawLines` with `drawingOptionsFor`, in place of working it out now. */
  drawing?: Drawing;
  background?: ParameterValue;
}

/** What a frame borrows and changes, and its caller gives back. */
interface Borrowed {
  host: BorrowedRenderer;
  live: LiveControls;
}

/** Works out what a scene shows and which passes that takes, and runs them for each tile. */
export function renderFrame(
  gpu: Gpu,
  settings: Settings,
  { host, live }: Borrowed,
  scene: Scene,
  camera: Camera,
  options: FrameOptions,
): FrameStats {
  const { quality, time, lighting, showLights, tileBytes } = settings;
  const { renderer } = gpu;
  const { width, height } = host.viewport;
  const picture = options.picture ?? { width, height };
  const { x, y } = options.offset ?? { x: 0, y: 0 };
  const shown: Box = { left: x, right: x + width, top: picture.height - y, bottom: picture.height - y - height };
  const pixelRatio = options.pixelRatio ?? (options.picture || host.target ? 1 : renderer.getPixelRatio());

  const { style, parameters } = shownStyleOf(settings);
  const looks = new Looks(
    style,
    parameters,
    { gpu, camera, picture, time },
    pixelRatio,
    settings.inspect !== undefined,
  );
  const wanted = quality === 'final' && !options.drawing ? lineOptionsOf(renderer, settings, picture) : undefined;
  const drawing = wanted ? drawLinesSync(scene, camera, wanted) : quality === 'final' ? options.drawing : undefined;
  const walk = live.applyAndWalk(emphasisColorsOf(style, parameters), sectionFrameOf(settings.section));
  // Or turning back to them would compile their shaders again.
  gpu.cache.spare(scene, () => resourcesOf(walk.culled));
  const contents = contentsOf(walk, scene, looks, renderer);
  const order = drawOrderOf(contents.surfaces, contents.others, camera, {
    hasStencil: host.hasStencil,
    sortsObjects: renderer.sortObjects,
  });
  const { surfaces } = order;

  const asked = options.background ?? settings.background ?? scene.background ?? undefined;
  const hasBackgroundImage = typeof asked === 'object' && 'isTexture' in asked;
  const unasked = host.clears ? style.background : TRANSPARENT;
  const background = hasBackgroundImage || asked === undefined ? unasked : toRgba(asked as Color, 'background');
  const blends = !host.clears && asked === undefined;

  const hasTrueEdges =
    drawing !== undefined && takesTrueEdges(style) && order.isTraceable && !surfaces.some(isMovedByItsStyle);
  const hasPatches = readsStrokes(looks.looks) && gpu.canDrawTo([...SURFACE_FORMATS, ...PATCH_FORMATS]);
  host.bindOutput();
  const stats: FrameStats = { meshDraws: 0, passes: [], tiles: 0 };
  const frame: Frame = {
    gpu,
    scene,
    camera,
    picture,
    quality,
    time,
    lighting,
    showLights,
    graph: new FrameGraph(),
    samplesPerPx: quality === 'final' ? finalSamplesPerPx(surfaces, hasTrueEdges, picture) : 1,
    lights: shiningLights(contents.lights, style, parameters),
    skyColor: asked === scene.background && !hasBackgroundImage ? background : undefined,
    meshes: contents.meshes,
    surfaces,
    unseen: contents.unseen,
    looks: looks.looks,
    finishes: looks.finishes,
    hasTrueEdges,
    hasPatches,
    tileBytes,
    stats,
    tile: undefined as unknown as Tile,
  };
  const isOneTile = addPicturePasses(frame, {
    background,
    hasBackgroundImage,
    drawing,
    guides: contents.guides,
    order,
    lights: contents.lights,
    output: { host, shown, blends },
  });
  stats.passes = frame.graph.livePasses().map(({ name }) => name);

  // A style must leave a backdrop showing.
  const behind = frame.backdrop ? TRANSPARENT : background;
  const paper = background[3] > 0 && !frame.skyColor ? background : style.background;
  for (const tile of tilesOf(frame, shown, { background: behind, paper }, isOneTile)) {
    frame.tile = tile;
    // The pieces of a large picture come in several sizes, each of which may take the whole budget.
    gpu.targets.beginTile(tile.width, tile.height, options.picture ? 0 : tileBytes);
    frame.graph.execute(gpu.targets);
    stats.tiles++;
  }
  return stats;
}

/** Undefined when the picture needs no exact lines. */
export function lineOptionsOf(
  renderer: WebGLRenderer,
  settings: Settings,
  picture: PictureSize,
): DrawingOptions | undefined {
  const { style, parameters } = shownStyleOf(settings);
  const options = drawingOptionsFor(style, parameters, picture, settings.hiddenLines);
  return options && { ...options, clippingPlanes: renderer.clippingPlanes, section: settings.section };
}

function resourcesOf(meshes: readonly Mesh[]): Set<unknown> {
  const resources = new Set<unknown>();
  for (const { geometry, material } of meshes) {
    resources.add(geometry);
    for (const own of Array.isArray(material) ? material : [material]) resources.add(own);
  }
  return resources;
}

function shownStyleOf({ inspect, style, parameters }: Settings): { style: Style; parameters: Parameters } {
  return inspect
    ? { style: inspectionStyle(inspect), parameters: {} }
    : { style: styleOf(style), parameters: parameters as Parameters };
}
