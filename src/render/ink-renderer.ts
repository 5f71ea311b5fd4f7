import type { Camera, Scene, WebGLRenderer } from 'three';
import { draw } from '../lines/draw.js';
import { runInSlices } from '../lines/steps.js';
import type { Drawing } from '../lines/types.js';
import { InkwrightError } from '../spec/errors.js';
import type { ParameterValue } from '../spec/parameters.js';
import type { LiveSection } from '../stage/live/planes.js';
import { styleOf } from '../styles/define/define-style.js';
import type { Inspection } from '../styles/inspect/index.js';
import { missingExtensions } from './gpu/device.js';
import { Gpu } from './gpu/gpu.js';
import { BorrowedRenderer } from './gpu/renderer-state.js';
import { LiveControls } from './live-controls.js';
import type { FrameStats } from './passes/frame.js';
import { MaterialRefused } from './passes/materials/native-shader.js';
import { type FrameOptions, lineOptionsOf, renderFrame } from './render-frame.js';
import {
  checkOptionNames,
  checkRenderer,
  type KeptParameters,
  type ParametersOf,
  type Settings,
  SettingsCheck,
  type StyleChoice,
  type StyleName,
} from './settings.js';
import { halvedTileBytes, TILE_BYTES } from './tiles.js';
import { warmUp } from './warm-up.js';

export type { FrameOptions };

export interface InkRendererOptions<S extends StyleChoice = StyleChoice>
  extends Partial<Omit<Settings, 'style' | 'parameters'>> {
  style?: S;
  parameters?: NoInfer<ParametersOf<S>>;
}

/** Draws a three.js scene as an illustration, in place of the renderer's own `render`. */
export class InkRenderer<S extends StyleChoice = StyleName> implements Settings {
  style: StyleChoice = 'technical';
  parameters: KeptParameters<S> = {} as KeptParameters<S>;
  quality: Settings['quality'] = 'interactive';
  time = 0;
  background?: ParameterValue;
  lighting: Settings['lighting'] = 'deferred';
  showLights = false;
  hiddenLines: Settings['hiddenLines'] = 'none';
  section: LiveSection = [];
  inspect?: Inspection;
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
      if (host.viewport.width > 0 && host.viewport.height > 0) {
        this.stats = renderFrame(this.#gpu, this, { host, live }, scene, camera, options);
      }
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
    const wanted =
      this.quality === 'final' && !options.drawing ? lineOptionsOf(this.renderer, this, { width, height }) : undefined;
    const findLines = async (): Promise<Drawing | undefined> => wanted && runInSlices(draw(scene, camera, wanted), {});
    await warmUp(this.#gpu, this, scene, findLines, (drawing) => this.render(scene, camera, { drawing, ...options }));
  }

  /** Frees all that it holds on the device. The WebGLRenderer stays the caller's. */
  dispose(): void {
    this.#gpu.dispose();
  }
}
