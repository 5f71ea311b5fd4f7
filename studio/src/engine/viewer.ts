import { transfer } from 'comlink';
import type { DeviceDescription } from 'inkwright';
import {
  type Figure,
  type Layout,
  layOutFigure,
  linesForPixels,
  type Resolver,
  STYLES,
  type Stage,
  styleFor,
  withReadableLines,
} from 'inkwright/figure';
import { resolverOver } from './jobs.js';
import { type PreviewOptions, paintPreview, poseOf } from './preview.js';
import { RenderContext } from './render-context.js';
import { paintSelection, partAt } from './selection.js';
import { describeStage, Staging } from './staging.js';
import type { Frame, FrameRequest, ReadFile } from './types.js';

/** A final picture is drawn in pieces of about this long, so that the user can break in. */
const BAND_MS = 250;
const MOST_BANDS = 8;
const THUMBNAIL_LINE_PX = 0.55;
const THUMBNAIL_OVERSAMPLING = 2;

/** Draws the viewport. Its caller makes one call at a time, but for `interrupt` and `pick`. */
export class Viewer {
  readonly #renderContext = new RenderContext();
  readonly #staging = new Staging();
  #resolver?: Resolver;
  #shown?: Figure;
  #described?: Stage;
  #refining = new AbortController();
  #finalMs = 0;
  /** How much smaller the drawing became to make room for its balloons. */
  #calloutZoom = 1;

  start(read: ReadFile): DeviceDescription {
    this.#resolver = resolverOver(read);
    return this.#renderContext.describe();
  }

  hold(key: string, packed: Uint8Array): Promise<void> {
    return this.#staging.hold(key, packed);
  }

  release(key: string): void {
    this.#staging.release(key);
  }

  /** A quick picture with no callouts. */
  async draft(request: FrameRequest): Promise<Frame> {
    const figure = await this.#prepare(request, false);
    return this.#frameOf(figure, request, { quality: 'interactive' });
  }

  /** The picture as it would be exported. Undefined when it was interrupted. */
  async refine(request: FrameRequest, onProgress: (fraction: number) => void): Promise<Frame | undefined> {
    this.#refining = new AbortController();
    const { signal } = this.#refining;
    try {
      const figure = await this.#prepare(request, true);
      const drawings = request.inspect
        ? []
        : await linesForPixels(figure, 0, { signal, onProgress: (done) => onProgress(done / 2) });
      const bands = Math.min(MOST_BANDS, Math.max(1, Math.round(this.#finalMs / BAND_MS)));
      const pause = async (done: number): Promise<void> => {
        onProgress(0.5 + done / 2);
        await new Promise((resolve) => setTimeout(resolve));
        signal.throwIfAborted();
      };
      const frame = await this.#frameOf(figure, request, { quality: 'final', drawings, bands, pause });
      this.#finalMs = frame.milliseconds;
      return frame;
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    }
  }

  interrupt(): void {
    this.#refining.abort();
  }

  /** The shown figure in a built-in style. */
  async thumbnail(name: string, widthPx: number): Promise<ImageBitmap> {
    const shown = this.#shown as Figure;
    const style = STYLES[name];
    // At their true share of so small a picture, lines would vanish.
    const lineWidth = (THUMBNAIL_LINE_PX * shown.layout.picture.width) / widthPx;
    const scene = {
      ...shown.scene,
      parameters: style.parameters.lineWidth?.default ? { lineWidth } : {},
      background: undefined,
    };
    const figure = { ...shown, scene, style, layout: { ...shown.layout, callouts: undefined } } as Figure;
    const options = { widthPx: THUMBNAIL_OVERSAMPLING * widthPx, settings: { quality: 'interactive' } } as const;
    const { canvas } = await paintPreview(this.#renderContext, figure, options);
    const bitmap = await createImageBitmap(canvas, { resizeWidth: widthPx, resizeQuality: 'high' });
    return transfer(bitmap, [bitmap]);
  }

  pick(x: number, y: number): number | undefined {
    return this.#shown && partAt(this.#shown, x, y);
  }

  outline(parts: number[], widthPx: number): ImageBitmap {
    const bitmap = paintSelection(this.#renderContext, this.#shown as Figure, parts, widthPx);
    return transfer(bitmap, [bitmap]);
  }

  async #prepare(request: FrameRequest, isFinal: boolean): Promise<Figure> {
    const resolver = this.#resolver as Resolver;
    const { scene, stage: staged } = await this.#staging.stageFor(request, resolver, isFinal);
    staged.camera = staged.frame(scene.camera, scene.size);
    const style = styleFor(scene, 'png');
    const layout = await layOutFigure({ ...scene, callouts: scene.callouts && isFinal }, staged, {
      style,
      resolver,
    });
    if (scene.callouts && !scene.sheet) this.#holdZoom(layout, staged, isFinal);
    return {
      scene: withReadableLines(scene, style),
      style,
      stage: staged,
      layout,
      frameCount: 1,
      warnings: layout.warnings,
    };
  }

  /** Keeps a draft at the size of the last picture with balloons, so that the drawing does not jump. */
  #holdZoom({ views: [{ camera }] }: Layout, stage: Stage, hasCallouts: boolean): void {
    const magnification = ({ projectionMatrix }: typeof camera): number => projectionMatrix.elements[5];
    if (hasCallouts) this.#calloutZoom = magnification(camera) / magnification(stage.camera);
    else Object.assign(camera, { zoom: this.#calloutZoom }).updateProjectionMatrix();
  }

  async #frameOf(
    figure: Figure,
    { widthPx, inspect, elapsedS, scene }: FrameRequest,
    { quality, ...options }: Partial<PreviewOptions> & { quality: 'interactive' | 'final' },
  ): Promise<Frame> {
    const startedAt = performance.now();
    const settings = { quality, inspect, time: elapsedS ?? scene.animation.timeS ?? 0 };
    const { canvas } = await paintPreview(this.#renderContext, figure, { ...options, widthPx, settings });
    const bitmap = canvas.transferToImageBitmap();
    const { stage, layout } = figure;
    const { passes, meshDraws } = this.#renderContext.ink.stats;
    const frame: Frame = {
      bitmap,
      pose: poseOf(scene.sheet ? stage.camera : layout.views[0].camera),
      stage: stage === this.#described ? undefined : describeStage(stage, scene.callouts),
      warnings: [...stage.warnings, ...layout.warnings],
      milliseconds: performance.now() - startedAt,
      passes,
      meshDraws,
    };
    this.#shown = figure;
    this.#described = stage;
    return transfer(frame, [bitmap]);
  }
}
