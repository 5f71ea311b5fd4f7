import { transfer } from 'comlink';
import { type DeviceDescription, describeDevice } from 'inkwright';
import {
  compositionOf,
  type DocumentCache,
  type Drawing,
  type Figure,
  type Layout,
  type LiveSection,
  layOutFigure,
  linesForPixels,
  type PaintOptions,
  type PartRule,
  pixelsKeyOf,
  type Resolver,
  STYLES,
  type Stage,
  styleFor,
  type TaskOptions,
  type UpAxis,
  withReadableLines,
} from 'inkwright/figure';
import { gripOf } from './hand/grip.js';
import { annotated, handlesOf, heldLayout, lift } from './hand/handles.js';
import { partAt, partsWithin, pointBeside } from './hand/picking.js';
import type { Grip, Handles, Liftable, Lifted, PartPoint, Point, Rectangle } from './hand/types.js';
import { resolverOver } from './jobs.js';
import { cameraPoseOf, paintPreview } from './preview.js';
import { RenderContext } from './render-context.js';
import { paintSelection } from './selection.js';
import { describeStage, Staging } from './staging.js';
import type { Frame, FrameRequest, ReadFile, Unmatched } from './types.js';

/** A final picture is drawn in pieces of about this long, so that the user can break in. */
const BAND_MS = 250;
const MOST_BANDS = 8;
const THUMBNAIL_LINE_PX = 0.55;
const THUMBNAIL_OVERSAMPLING = 2;

type Prepared = Figure & { unmatched: Unmatched[]; planes?: LiveSection; cache: DocumentCache };

/** A picture with no annotation, and what painting it took. */
interface Painted extends Pick<Frame, 'milliseconds' | 'passes' | 'meshDraws'> {
  bare: ImageData;
}

/** Draws the viewport. Its caller makes one call at a time, but for `interrupt` and those that only read what is shown. */
export class Viewer {
  readonly #renderContext = new RenderContext();
  readonly #staging = new Staging();
  #resolver?: Resolver;
  #shown?: Figure;
  /** Its picture, with no annotation. */
  #bare?: ImageData;
  /** Of the latest picture that was laid out, which a drag holds on to. */
  #settled?: { layout: Layout; handles: Handles };
  #described?: Stage;
  #refining = new AbortController();
  #finalMs = 0;
  /** Of the latest finished picture. */
  #drawingKey = '';

  start(read: ReadFile): Promise<DeviceDescription> {
    this.#resolver = resolverOver(read);
    return this.#renderContext.use(({ webgl }) => describeDevice(webgl));
  }

  hold(key: string, packed: Uint8Array): Promise<void> {
    return this.#staging.hold(key, packed);
  }

  keepOnly(keys: string[]): string[] {
    return this.#staging.keepOnly(keys);
  }

  uprights(key: string): UpAxis[] {
    return this.#staging.uprights(key);
  }

  /** A quick picture. Only if it `isComplete` does it have balloons and details, and all in its final place. */
  async draft(request: FrameRequest, isComplete = false): Promise<Frame> {
    const figure = await this.#prepare(request, isComplete);
    return this.#frameOf(figure, request, await this.#paint(figure, request, [], { quality: 'interactive' }));
  }

  /** The finished picture at once, if only words or balloons have changed, and have left the drawing where it was. */
  async recall(request: FrameRequest): Promise<Frame | undefined> {
    if (drawingKeyOf(request) !== this.#drawingKey) return undefined;
    const figure = await this.#prepare(request, true);
    return figure.cache.has(finalKeyOf(figure, request)) ? this.#finish(figure, request, {}) : undefined;
  }

  /** The picture as it would be exported. Undefined when it was interrupted. */
  async refine(request: FrameRequest, onProgress: (fraction: number) => void): Promise<Frame | undefined> {
    this.#refining = new AbortController();
    const { signal } = this.#refining;
    try {
      return await this.#finish(await this.#prepare(request, true), request, { signal, onProgress });
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    }
  }

  /** The next frame lists the parts, even of the same stage. */
  describeAgain(): void {
    this.#described = undefined;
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
    const picture = await paintPreview(this.#renderContext, composition, pose, { quality: 'interactive' });
    const bitmap = await createImageBitmap(picture, { resizeWidth: widthPx, resizeQuality: 'high' });
    return transfer(bitmap, [bitmap]);
  }

  pick(at: Point, wanted?: number[]): PartPoint | undefined {
    return this.#shown && partAt(this.#shown, at, wanted);
  }

  pickWithin(box: Rectangle): number[] {
    return this.#shown ? partsWithin(this.#shown, box) : [];
  }

  /** On the part that the main view shows there, or else beside this one. */
  pointNear(at: Point, part: number): PartPoint {
    return this.pick(at, [part]) ?? pointBeside(this.#shown as Figure, at, part);
  }

  async lift(piece: Liftable): Promise<Lifted> {
    const lifted = await lift(this.#shown as Figure, this.#bare as ImageData, piece);
    return transfer(lifted, Object.values(lifted));
  }

  async outline(parts: number[], widthPx: number): Promise<{ ring: ImageBitmap; grip?: Grip }> {
    const shown = this.#shown as Figure;
    const { ring, mask } = await this.#renderContext.use(({ webgl }) => paintSelection(webgl, shown, parts, widthPx));
    return transfer({ ring, grip: gripOf(shown, parts, mask) }, [ring]);
  }

  async #prepare(request: FrameRequest, isFinal: boolean): Promise<Prepared> {
    const resolver = this.#resolver as Resolver;
    const readable = withReadableLines(request.scene, styleFor(request.scene, 'png'));
    const staged = await this.#staging.stageFor({ ...request, scene: readable }, resolver, isFinal);
    const { scene, stage, cache } = staged;
    stage.camera = stage.frame(scene.camera, scene.size);
    const style = styleFor(scene, 'png');
    const layout =
      request.held && this.#settled
        ? heldLayout(this.#settled, request.held, stage)
        : await layOutFigure(scene, stage, { style, resolver, isDraft: !isFinal, cache });
    return { ...staged, style, layout, frameCount: 1, warnings: layout.warnings };
  }

  async #finish(figure: Prepared, request: FrameRequest, { signal, onProgress }: TaskOptions): Promise<Frame> {
    const painted = await figure.cache.keep(finalKeyOf(figure, request), async () => {
      const drawings = request.inspect
        ? []
        : await linesForPixels(figure, 0, { signal, onProgress: (done) => onProgress?.(done / 2) });
      return this.#paint(figure, request, drawings, {
        bandCount: Math.min(MOST_BANDS, Math.max(1, Math.round(this.#finalMs / BAND_MS))),
        signal,
        onProgress: (done) => onProgress?.(0.5 + done / 2),
      });
    });
    figure.cache.trim();
    this.#finalMs = painted.milliseconds;
    this.#drawingKey = drawingKeyOf(request);
    return this.#frameOf(figure, request, painted);
  }

  async #paint(
    figure: Prepared,
    { widthPx, inspect, elapsedS, scene }: FrameRequest,
    drawings: Drawing[],
    options: PaintOptions,
  ): Promise<Painted> {
    const startedAt = performance.now();
    const pose = { objects: figure.stage.scene, drawings, timeS: (scene.animation.timeS ?? 0) + (elapsedS ?? 0) };
    const { layout, planes } = figure;
    const composition = compositionOf({ ...figure, layout: { ...layout, annotation: [] } }, { widthPx });
    const bare = await paintPreview(this.#renderContext, composition, pose, { ...options, inspect, planes });
    const { passes, meshDraws } = await this.#renderContext.use(({ ink }) => ink.stats);
    return { bare, passes, meshDraws, milliseconds: performance.now() - startedAt };
  }

  async #frameOf(figure: Prepared, { inspect, scene, held }: FrameRequest, { bare, ...cost }: Painted): Promise<Frame> {
    const { stage, layout } = figure;
    const bitmap = await createImageBitmap(inspect || layout.annotation.length === 0 ? bare : annotated(bare, figure));
    if (!held || !this.#settled) this.#settled = { layout, handles: handlesOf(figure) };
    // A drag keeps the list of parts that it began with.
    const isDescribed = stage === this.#described || held !== undefined;
    const frame: Frame = {
      bitmap,
      pose: cameraPoseOf(figure),
      handles: this.#settled.handles,
      stage: isDescribed
        ? undefined
        : describeStage(stage, scene.callouts || Boolean(scene.partsTable), Boolean(scene.section)),
      warnings: [...stage.warnings, ...layout.warnings],
      unmatched: figure.unmatched,
      ...cost,
    };
    this.#shown = figure;
    this.#bare = bare;
    if (!isDescribed) this.#described = stage;
    return transfer(frame, [bitmap]);
  }
}

const finalKeyOf = (figure: Figure, { widthPx, inspect }: FrameRequest): unknown[] => [
  pixelsKeyOf(figure),
  widthPx,
  inspect,
];

/** All of a request but its words and balloons. It only says whether a look into the cache is worth its time. */
function drawingKeyOf({ scene: { title, caption, models, ...rest }, ...request }: FrameRequest): string {
  const rulesOf = (parts: PartRule[]): object[] =>
    parts.map(({ balloon, label, ...rule }) => rule).filter((rule) => Object.keys(rule).length > 1);
  return JSON.stringify([request, rest, models.map((model) => ({ ...model, parts: rulesOf(model.parts) }))]);
}
