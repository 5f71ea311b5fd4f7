import { transfer } from 'comlink';
import { type DeviceDescription, describeDevice } from 'inkwright';
import {
  compositionOf,
  type Drawing,
  type Figure,
  layOutFigure,
  linesForPixels,
  type PaintOptions,
  type Resolver,
  STYLES,
  type Stage,
  styleFor,
  withReadableLines,
} from 'inkwright/figure';
import { resolverOver } from './jobs.js';
import { cameraPoseOf, paintPreview } from './preview.js';
import { RenderContext } from './render-context.js';
import { paintSelection, partAt } from './selection.js';
import { describeStage, Staging } from './staging.js';
import type { Frame, FrameRequest, ReadFile, Unmatched } from './types.js';

/** A final picture is drawn in pieces of about this long, so that the user can break in. */
const BAND_MS = 250;
const MOST_BANDS = 8;
const THUMBNAIL_LINE_PX = 0.55;
const THUMBNAIL_OVERSAMPLING = 2;

type Prepared = Figure & { unmatched: Unmatched[] };

/** Draws the viewport. Its caller makes one call at a time, but for `interrupt` and `pick`. */
export class Viewer {
  readonly #renderContext = new RenderContext();
  readonly #staging = new Staging();
  #resolver?: Resolver;
  #shown?: Figure;
  #described?: Stage;
  #refining = new AbortController();
  #finalMs = 0;

  start(read: ReadFile): Promise<DeviceDescription> {
    this.#resolver = resolverOver(read);
    return this.#renderContext.use(({ webgl }) => describeDevice(webgl));
  }

  hold(key: string, packed: Uint8Array): Promise<void> {
    return this.#staging.hold(key, packed);
  }

  release(key: string): void {
    this.#staging.release(key);
  }

  /** A quick picture with no balloons and no details. */
  async draft(request: FrameRequest): Promise<Frame> {
    const figure = await this.#prepare(request, false);
    return this.#frameOf(figure, request, [], { quality: 'interactive' });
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
      const frame = await this.#frameOf(figure, request, drawings, {
        bandCount: Math.min(MOST_BANDS, Math.max(1, Math.round(this.#finalMs / BAND_MS))),
        signal,
        onProgress: (done) => onProgress(0.5 + done / 2),
      });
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
    const scene: Figure['scene'] = {
      ...shown.scene,
      parameters: style.parameters.lineWidth?.default ? { lineWidth } : {},
      background: undefined,
    };
    const layout = { ...shown.layout, views: shown.layout.views.filter(({ isDetail }) => !isDetail), annotation: [] };
    const composition = compositionOf(
      { ...shown, scene, style, layout },
      { widthPx: THUMBNAIL_OVERSAMPLING * widthPx },
    );
    const pose = { objects: shown.stage.scene, drawings: [], timeS: 0 };
    const { canvas } = await paintPreview(this.#renderContext, composition, pose, { quality: 'interactive' });
    const bitmap = await createImageBitmap(canvas, { resizeWidth: widthPx, resizeQuality: 'high' });
    return transfer(bitmap, [bitmap]);
  }

  pick(x: number, y: number): number | undefined {
    return this.#shown && partAt(this.#shown, x, y);
  }

  async outline(parts: number[], widthPx: number): Promise<ImageBitmap> {
    const bitmap = await this.#renderContext.use(({ webgl }) =>
      paintSelection(webgl, this.#shown as Figure, parts, widthPx),
    );
    return transfer(bitmap, [bitmap]);
  }

  async #prepare(request: FrameRequest, isFinal: boolean): Promise<Prepared> {
    const resolver = this.#resolver as Resolver;
    const readable = withReadableLines(request.scene, styleFor(request.scene, 'png'));
    const {
      scene,
      stage: staged,
      unmatched,
    } = await this.#staging.stageFor({ ...request, scene: readable }, resolver, isFinal);
    staged.camera = staged.frame(scene.camera, scene.size);
    const style = styleFor(scene, 'png');
    const layout = await layOutFigure(scene, staged, { style, resolver, isDraft: !isFinal });
    return {
      scene,
      style,
      stage: staged,
      layout,
      frameCount: 1,
      warnings: layout.warnings,
      unmatched,
    };
  }

  async #frameOf(
    figure: Prepared,
    { widthPx, inspect, elapsedS, scene }: FrameRequest,
    drawings: Drawing[],
    options: PaintOptions,
  ): Promise<Frame> {
    const startedAt = performance.now();
    const pose = { objects: figure.stage.scene, drawings, timeS: (scene.animation.timeS ?? 0) + (elapsedS ?? 0) };
    const composition = compositionOf(figure, { widthPx });
    const { canvas } = await paintPreview(this.#renderContext, composition, pose, { ...options, inspect });
    const bitmap = canvas.transferToImageBitmap();
    const { stage, layout } = figure;
    const { passes, meshDraws } = await this.#renderContext.use(({ ink }) => ink.stats);
    const [view] = layout.views;
    const frame: Frame = {
      bitmap,
      pose: scene.sheet
        ? cameraPoseOf(stage.camera, 1)
        : cameraPoseOf(view.camera, view.height / layout.picture.height),
      stage: stage === this.#described ? undefined : describeStage(stage, scene.callouts || Boolean(scene.partsTable)),
      warnings: [...stage.warnings, ...layout.warnings],
      unmatched: figure.unmatched,
      milliseconds: performance.now() - startedAt,
      passes,
      meshDraws,
    };
    this.#shown = figure;
    this.#described = stage;
    return transfer(frame, [bitmap]);
  }
}
