import type { Camera, Color, Scene, WebGLRenderer } from 'three';
import { draw, drawLinesSync } from '../lines/draw.js';
import { runInSlices } from '../lines/steps.js';
import type { Drawing, DrawingOptions } from '../lines/types.js';
import { InkwrightError } from '../spec/errors.js';
import type { PictureSize } from '../spec/lines.js';
import type { Parameters, ParameterValue } from '../spec/parameters.js';
import { emphasisColorsOf } from '../stage/emphasis.js';
import { type LiveSection, sectionFrameOf } from '../stage/live/planes.js';
import { toRgba } from '../styles/colors.js';
import { styleOf } from '../styles/define/define-style.js';
import { type Inspection, inspectionStyle } from '../styles/inspect/index.js';
import { contentsOf } from './contents.js';
import { drawingOptionsFor, isMovedByItsStyle, takesTrueEdges } from './drawing-options.js';
import { missingExtensions } from './gpu/device.js';
import { Gpu, TRANSPARENT } from './gpu/gpu.js';
import { BorrowedRenderer } from './gpu/renderer-state.js';
import { FrameGraph } from './graph/frame-graph.js';
import { LiveControls } from './live-controls.js';
import { Looks } from './looks.js';
import { drawOrderOf } from './order/draw-order.js';
import { finalSamplesPerPx } from './oversampling.js';
import type { Box, Frame, FrameStats, Tile } from './passes/frame.js';
import { SURFACE_FORMATS } from './passes/geometry/geometry-passes.js';
import { shiningLights } from './passes/lighting/view-lights.js';
import { MaterialRefused } from './passes/materials/native-shader.js';
import { PATCH_FORMATS, readsStrokes } from './passes/strokes/strokes.js';
import { addPicturePasses } from './picture-graph.js';
import {
  checkOptionNames,
  checkRenderer,
  type KeptParameters,
  type OPTION_NAMES,
  type ParametersOf,
  SettingsCheck,
  type StyleChoice,
  type StyleName,
} from './settings.js';
import { halvedTileBytes, TILE_BYTES, tilesOf } from './tiles.js';
import { warmUp } from './warm-up.js';

export interface InkRendererOptions<S extends StyleChoice = StyleChoice>
  extends Partial<Pick<InkRenderer, Exclude<(typeof OPTION_NAMES)[number], 'style' | 'parameters'>>> {
  style?: S;
  parameters?: NoInfer<ParametersOf<S>>;
}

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

/** Draws a three.js scene as an illustration, in place of the renderer's own `render`. */
export class InkRenderer<S extends StyleChoice = StyleName> {
  /** A built-in style's name, or a description. */
  style: StyleChoice = 'technical';
  parameters: KeptParameters<S> = {} as KeptParameters<S>;
  /** `final` is what files get: oversampled, and with true edges where the style takes them. */
  quality: 'interactive' | 'final' = 'interactive';
  /** In seconds. */
  time = 0;
  /** A colour or `transparent`. Unset: `scene.background`, or else the style's. */
  background?: ParameterValue;
  lighting: 'deferred' | 'standard' = 'deferred';
  showLights = false;
  /** Takes effect at `final` quality. */
  hiddenLines: 'none' | 'dashed' = 'none';
  /** Planes in world space. What lies behind every one of them is cut away, and solids get hatched caps. */
  section: LiveSection = [];
  /** Shows one channel in place of the style. */
  inspect?: Inspection;
  /** The most GPU memory that a frame's targets take; a larger frame is drawn in tiles. A lost context halves it. */
  tileBytes = TILE_BYTES;
  /** Of the latest frame. */
  stats: FrameStats = { meshDraws: 0, passes: [], tiles: 0 };
  /** Set while it draws, and has three draw for it. */
  isDrawing = false;

  readonly #gpu: Gpu;
  readonly #settings = new SettingsCheck();
  /** three starts these afresh when a lost context comes back. */
  #records: object;

  constructor(
    readonly renderer: WebGLRenderer,
    options: InkRendererOptions<S> = {},
  ) {
    checkRenderer(renderer);
    checkOptionNames(options);
    Object.assign(this, Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)));
    this.#settings.check(this, styleOf(this.style));
    this.#gpu = new Gpu(renderer);
    this.#records = renderer.properties;
  }

  render(scene: Scene, camera: Camera, options: FrameOptions = {}): void {
    if (this.renderer.getContext().isContextLost()) return;
    if (this.#records !== this.renderer.properties) this.tileBytes = halvedTileBytes(this.tileBytes);
    this.#records = this.renderer.properties;
    this.#settings.check(this, styleOf(this.style));
    const missing = missingExtensions(this.renderer);
    if (missing.length > 0) throw new InkwrightError(`This device lacks the WebGL extension ${missing.join(' and ')}`);
    if (scene.matrixWorldAutoUpdate) scene.updateMatrixWorld();
    if (camera.parent === null && camera.matrixWorldAutoUpdate) camera.updateMatrixWorld();

    // The types of these two are those of any object's.
    const { onBeforeRender, onAfterRender } = scene as unknown as Record<string, (...given: unknown[]) => void>;
    onBeforeRender?.call(scene, this.renderer, scene, camera, this.renderer.getRenderTarget());
    while (!this.#tryFrame(scene, camera, options));
    onAfterRender?.call(scene, this.renderer, scene, camera);
  }

  /** Fails when a material turns out to be one for three to draw, as it is from then on. */
  #tryFrame(scene: Scene, camera: Camera, options: FrameOptions): boolean {
    const host = new BorrowedRenderer(this.renderer);
    const live = new LiveControls(this.#gpu, scene, camera);
    this.isDrawing = true;
    try {
      if (host.viewport.width > 0 && host.viewport.height > 0) this.#draw(host, live, scene, camera, options);
      return true;
    } catch (error) {
      if (error instanceof MaterialRefused) return false;
      throw error;
    } finally {
      this.isDrawing = false;
      live.restore();
      host.giveBack();
      this.#gpu.endFrame();
    }
  }

  /**
   * Compiles the shaders and makes all else that the first frame would, while the page keeps running. The canvas is left
   * as it is. It takes the settings of this moment, so another style may be drawn until it is done.
   */
  async compileAsync(scene: Scene, camera: Camera, options: FrameOptions = {}): Promise<void> {
    const { width, height } = options.picture ?? this.renderer.getRenderTarget() ?? this.renderer.domElement;
    const wanted = this.quality === 'final' && !options.drawing ? this.#lineOptions({ width, height }) : undefined;
    const findLines = async (): Promise<Drawing | undefined> => wanted && runInSlices(draw(scene, camera, wanted), {});
    await warmUp(this.#gpu, this, scene, findLines, (drawing) => this.render(scene, camera, { drawing, ...options }));
  }

  /** Frees all that it holds on the device. The WebGLRenderer stays the caller's. */
  dispose(): void {
    this.#gpu.dispose();
  }

  #draw(host: BorrowedRenderer, live: LiveControls, scene: Scene, camera: Camera, options: FrameOptions): void {
    const { renderer, quality, time, lighting, showLights } = this;
    const gpu = this.#gpu;
    const { width, height } = host.viewport;
    const picture = options.picture ?? { width, height };
    const { x, y } = options.offset ?? { x: 0, y: 0 };
    const shown: Box = { left: x, right: x + width, top: picture.height - y, bottom: picture.height - y - height };
    const pixelRatio = options.pixelRatio ?? (options.picture || host.target ? 1 : renderer.getPixelRatio());

    const style = this.inspect ? inspectionStyle(this.inspect) : styleOf(this.style);
    const parameters = this.inspect ? {} : (this.parameters as Parameters);
    const looks = new Looks(style, parameters, { gpu, camera, picture, time }, pixelRatio, this.inspect !== undefined);
    const wanted = quality === 'final' && !options.drawing ? this.#lineOptions(picture) : undefined;
    const drawing = wanted ? drawLinesSync(scene, camera, wanted) : quality === 'final' ? options.drawing : undefined;
    const walk = live.applyAndWalk(emphasisColorsOf(style, parameters), sectionFrameOf(this.section));
    const contents = contentsOf(walk, scene, looks, renderer);
    const order = drawOrderOf(contents.surfaces, contents.others, camera, {
      hasStencil: host.hasStencil,
      sortsObjects: renderer.sortObjects,
    });
    const { surfaces } = order;

    const asked = options.background ?? this.background ?? scene.background ?? undefined;
    const hasBackgroundImage = typeof asked === 'object' && 'isTexture' in asked;
    const unasked = host.clears ? style.background : TRANSPARENT;
    const background = hasBackgroundImage || asked === undefined ? unasked : toRgba(asked as Color, 'background');
    const blends = !host.clears && asked === undefined;

    const hasTrueEdges =
      drawing !== undefined && takesTrueEdges(style) && order.isTraceable && !surfaces.some(isMovedByItsStyle);
    const hasPatches = readsStrokes(looks.looks) && gpu.canDrawTo([...SURFACE_FORMATS, ...PATCH_FORMATS]);
    host.bindOutput();
    this.stats = { meshDraws: 0, passes: [], tiles: 0 };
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
      tileBytes: this.tileBytes,
      stats: this.stats,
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
    this.stats.passes = frame.graph.livePasses().map(({ name }) => name);

    // A style must leave a backdrop showing.
    const behind = frame.backdrop ? TRANSPARENT : background;
    const paper = background[3] > 0 && !frame.skyColor ? background : style.background;
    for (const tile of tilesOf(frame, shown, { background: behind, paper }, isOneTile)) {
      frame.tile = tile;
      // The pieces of a large picture come in several sizes, each of which may take the whole budget.
      gpu.targets.beginTile(tile.width, tile.height, options.picture ? 0 : this.tileBytes);
      frame.graph.execute(gpu.targets);
      this.stats.tiles++;
    }
  }

  /** Undefined when the picture needs no exact lines. */
  #lineOptions(picture: PictureSize): DrawingOptions | undefined {
    const style = this.inspect ? inspectionStyle(this.inspect) : styleOf(this.style);
    const options = drawingOptionsFor(
      style,
      this.inspect ? {} : (this.parameters as Parameters),
      picture,
      this.hiddenLines,
    );
    return options && { ...options, clippingPlanes: this.renderer.clippingPlanes, section: this.section };
  }
}
