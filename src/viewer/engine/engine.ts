import { transfer } from 'comlink';
import { Box3, type Mesh } from 'three';
import type { Cue } from '../../documents/web-manual/recording.js';
import { InkwrightError } from '../../spec/errors.js';
import { RenderContext } from '../../workers/render-context.js';
import type { Draft, Engine, Marked, PickedPart, Progress, View } from '../protocol.js';
import { StepArrows } from './arrows.js';
import type { Exhibit, Exhibitor, Opener } from './exhibit.js';
import { homeShot, type Shot, stepShot } from './framing.js';
import { lookFor } from './look.js';
import { Orbit } from './orbit.js';
import { Pace } from './pace.js';
import { type PictureInputs, paintDraft, paintExactly, pictureAt, sizeCanvas, takePicture } from './painting.js';
import { drawMarks, partAt } from './picking.js';

/** The viewer's worker. Reading, posing, hidden lines and GL all happen here, so that none holds up the page. */
export class ViewerEngine implements Engine {
  readonly #context = new RenderContext();
  readonly #orbit = new Orbit();
  readonly #pace = new Pace();
  #exhibitor?: Exhibitor;
  #posed?: { exhibit: Exhibit; step: number; homeKey: string; poseKey: string; home: Shot; bounds: Box3 };
  #shown?: { view: View; exhibit: Exhibit; inputs: PictureInputs };
  /** The meshes that the step shows see-through, with their own `userData`. */
  readonly #ghosts = new Map<Mesh, Mesh['userData']>();
  #arrows?: StepArrows;
  #refining = new AbortController();

  constructor(private readonly opener: Opener) {}

  async open(source: string, onProgress: Progress): Promise<void> {
    // A device that cannot draw is told so before anything is downloaded.
    await this.#context.use(() => undefined).catch((cause) => Promise.reject(new InkwrightError(NO_WEBGL, { cause })));
    let percent = 0;
    this.#exhibitor = await this.opener(source, (fraction) => {
      if (100 * fraction < percent + 1) return;
      percent = 100 * fraction;
      onProgress(fraction);
    });
  }

  async draft(view: View): Promise<Draft> {
    const { exhibit, section } = await (this.#exhibitor as Exhibitor)(view);
    const look = lookFor(exhibit.look, view);
    const { home, bounds } = this.#pose(exhibit, view);
    for (const gesture of view.gestures) this.#orbit.apply(gesture, home, bounds);
    const camera = this.#orbit.camera(home, view.arrival, view.width / view.height, bounds);
    const inputs = { objects: exhibit.objects, camera, look, section, up: exhibit.up, size: view };
    const startedMs = performance.now();
    const density = this.#pace.draftDensity(view);
    const bare = (await this.#context.use((painter) => paintDraft(painter, inputs, density))) as ImageBitmap;
    this.#pace.noteDraft(view, performance.now() - startedMs);
    const picture = this.#arrows?.drawOver(bare, inputs, view.travel, 'draft') ?? bare;
    const contents = exhibit === this.#shown?.exhibit ? undefined : exhibit.contents;
    this.#shown = { view, exhibit, inputs };
    const marks = await this.#marks(view.marked, density);
    return transfer({ picture, marks, contents }, marks ? [picture, marks] : [picture]);
  }

  async refine(): Promise<ImageBitmap | undefined> {
    if (!this.#shown) return undefined;
    this.#refining = new AbortController();
    const [{ view, inputs }, { signal }] = [this.#shown, this.#refining];
    const task = { signal, bandCount: this.#pace.bandCount(view) };
    try {
      const density = this.#pace.exactDensity(view);
      const bare = await this.#context.use((painter) => paintExactly(painter, inputs, density, task));
      const picture = this.#arrows?.drawOver(bare, inputs, view.travel, 'exact') ?? bare;
      return transfer(picture, [picture]);
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    }
  }

  interrupt(): void {
    this.#refining.abort();
  }

  pick(x: number, y: number): PickedPart | undefined {
    return this.#shown && partAt(this.#shown.exhibit.parts, this.#shown.inputs, x, y);
  }

  async mark(marked: Marked): Promise<ImageBitmap | undefined> {
    const marks = this.#shown && (await this.#marks(marked, this.#pace.exactDensity(this.#shown.view)));
    return marks && transfer(marks, [marks]);
  }

  async #marks(marked: Marked, density: number): Promise<ImageBitmap | undefined> {
    if (!this.#shown || marked.pointed.length + marked.sought.length === 0) return undefined;
    const { exhibit, inputs } = this.#shown;
    return this.#context.use((painter) => {
      sizeCanvas(painter, pictureAt(inputs.size, density));
      const hasAny = drawMarks(painter.webgl, inputs, exhibit, marked);
      return hasAny ? takePicture(painter) : undefined;
    });
  }

  /** Poses and frames again only what has changed. */
  #pose(exhibit: Exhibit, view: View): { home: Shot; bounds: Box3 } {
    const { step = 0, explode, travel, width, height } = view;
    if (step > exhibit.cues.length) {
      throw new InkwrightError(`There is no step ${step}. The steps run from 1 to ${exhibit.cues.length}.`);
    }
    const homeKey = JSON.stringify([step, step === 0 && explode, width, height]);
    const poseKey = JSON.stringify([homeKey, step > 0 && travel]);
    const before = this.#posed?.exhibit === exhibit ? this.#posed : undefined;
    if (before?.poseKey === poseKey) return before;
    if (this.#posed && this.#posed.step !== step) this.#orbit.leave();
    const cue = exhibit.cues[step - 1] as Cue | undefined;

    for (const [mesh, userData] of this.#ghosts) mesh.userData = userData;
    this.#ghosts.clear();
    let home = before?.homeKey === homeKey ? before.home : undefined;
    if (step > 0) home ??= stepShot(exhibit, step, view);
    exhibit.show(view);
    home ??= homeShot(exhibit, { width, height });
    for (const mesh of cue?.ghosts.flatMap((body) => exhibit.meshOf(body) ?? []) ?? []) {
      this.#ghosts.set(mesh, mesh.userData);
      mesh.userData = { ...mesh.userData, ink: { ...mesh.userData.ink, ghost: true } };
    }
    if (before?.step !== step) {
      this.#arrows = cue && new StepArrows(cue, exhibit.sightlines(), (body) => Boolean(exhibit.meshOf(body)?.visible));
    }
    this.#posed = { exhibit, step, homeKey, poseKey, home, bounds: new Box3().setFromObject(exhibit.objects) };
    return this.#posed;
  }
}

const NO_WEBGL = 'This browser cannot show the model in 3D: it gives no WebGL 2.';
