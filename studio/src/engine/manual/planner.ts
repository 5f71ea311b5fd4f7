import { transfer } from 'comlink';
import {
  type BillOutline,
  compositionOf,
  type ManualOutline,
  type Model,
  manualPaperFor,
  outlineBill,
  outlineManual,
  type Regrouping,
  type RegroupOptions,
  RenderContext,
  regroup,
  type Scene,
  type ShownFigure,
  type Stage,
  StepFigures,
  type StepMoment,
  type StepShot,
  type StepView,
  stage,
} from 'inkwright/figure';
import { resolverOver } from '../jobs.js';
import { ModelStore } from '../model-store.js';
import { paintPreview } from '../preview.js';
import { paintSelection } from '../selection.js';
import type { ReadFile, Sources } from '../types.js';
import { stageWhatMatches, without } from '../unmatched.js';

export interface Outline {
  bill: BillOutline;
  /** Set for a scene with a manual. */
  manual?: ManualOutline;
}

/** A thumbnail is drawn as a picture of this size on the page would be, which gives the weight of its lines. */
const THUMBNAIL_FRAME = { x: 0, y: 0, width: 48, height: 36 };

/** Tells a scene's items and steps, and draws drafts of a step. No page holds it up. It takes one call at a time. */
export class Planner extends ModelStore {
  readonly #renderContext = new RenderContext();
  #staged?: { scene: Scene; models: Model[]; stage: Stage; figures: StepFigures };

  /** All other calls are about the scene that this was last given. */
  async outline(given: Scene, sources: Sources, read: ReadFile): Promise<Outline> {
    const cache = this.cacheOf('outline', sources);
    const listed = { ...given, items: given.items ?? [], explode: 0 };
    const paper = manualPaperFor(await this.textured(listed, sources, resolverOver(read)));
    const models = this.modelsOf(sources.models);
    const shaded = given.manual !== undefined;
    const { stage: staged, unmatched } = stageWhatMatches(paper.scene, (own) => stage(own, models, { shaded }));
    const scene = without(unmatched, paper.scene);
    this.#staged?.stage.dispose();
    this.#staged = { scene, models, stage: staged, figures: new StepFigures(paper, staged) };
    const outline = { bill: outlineBill(staged), manual: scene.manual && outlineManual(scene, models, staged, cache) };
    cache.trim();
    return outline;
  }

  regroup(parts: number[], steps: RegroupOptions['steps']): Regrouping {
    const { scene, models, stage: staged } = this.#current;
    return regroup(scene, staged, { parts, steps, restage: (other) => stage(other, models, { shaded: false }) });
  }

  draft(moment: StepMoment, shot: StepShot, widthPx: number): Promise<ImageBitmap> {
    return this.#current.figures.use(moment, shot, (figure) => this.#paint(figure, widthPx));
  }

  thumbnail(index: number, view: StepView, widthPx: number): Promise<ImageBitmap> {
    return this.draft({ index }, this.#current.figures.fitted(index, view, THUMBNAIL_FRAME), widthPx);
  }

  /** A ring around those of the bodies that the step shows. */
  ring(index: number, shot: StepShot, bodies: number[], widthPx: number): Promise<ImageBitmap> {
    const { figures, stage: staged } = this.#current;
    const parts = bodies.map((body) => staged.parts.indexOf(staged.bodies[body]));
    return figures.use({ index }, shot, async (figure) => {
      const { ring } = await this.#renderContext.use(({ webgl }) => paintSelection(webgl, figure, parts, widthPx));
      return transfer(ring, [ring]);
    });
  }

  bodyAt(index: number, shot: StepShot, point: readonly [number, number]): number | undefined {
    return this.#current.figures.bodyAt(index, shot, point);
  }

  get #current(): { scene: Scene; models: Model[]; stage: Stage; figures: StepFigures } {
    if (!this.#staged) throw new Error('No scene has been outlined.');
    return this.#staged;
  }

  async #paint(figure: ShownFigure, widthPx: number): Promise<ImageBitmap> {
    const pose = { objects: figure.stage.scene, drawings: [], timeS: 0 };
    const composition = compositionOf(figure, { widthPx });
    const picture = await paintPreview(this.#renderContext, composition, pose, { quality: 'interactive' });
    const bitmap = await createImageBitmap(picture);
    return transfer(bitmap, [bitmap]);
  }
}
