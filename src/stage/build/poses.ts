import { Vector3 } from 'three';
import { InkwrightError } from '../../spec/errors.js';
import type { TaskOptions } from '../../spec/resolver.js';
import type { CameraSpec, Scene } from '../../spec/scene.js';
import type { UpAxis } from '../../spec/views.js';
import { basisLookingFrom, upVector, type ViewBasis, viewBasis } from '../camera/views.js';
import { Explosion } from '../explode/explosion.js';
import { BuildFilm } from '../film/film.js';
import type { Arrangement } from '../parts/arrange.js';
import { Seating } from '../trails/seating.js';
import { Trails } from '../trails/trails.js';
import type { ExplodeOptions, StepOptions } from '../types.js';
import { Planned } from './planned.js';
import { Poser } from './poser.js';
import { Sightlines } from './sightlines.js';
import { basisOf, StepViews } from './step-views.js';
import { stepAt, stepPose } from './steps.js';

/** The poses that a stage's plan gives: exploded views, and the steps of a manual. */
export class Poses {
  readonly planned: Planned;
  readonly poser: Poser;
  readonly seating: Seating;
  readonly #trails: Trails;
  #latest?: { key: string; explosion: Explosion; amount: number; options: ExplodeOptions };
  #up?: Vector3;

  constructor(
    private readonly scene: Scene,
    private readonly arrangement: Arrangement,
    up: UpAxis,
    task: TaskOptions,
  ) {
    this.planned = new Planned(scene, arrangement, up, task);
    this.poser = new Poser(scene, this.planned.parts, arrangement.wires, arrangement.section);
    this.seating = new Seating(this.planned);
    this.#trails = new Trails(this.planned, this.seating);
  }

  explode(amount: number, options: ExplodeOptions = {}): void {
    if (!(amount >= 0 && amount < Infinity)) {
      throw new InkwrightError(`The amount to explode by is ${amount}, but must be a number from 0 up.`);
    }
    const key = JSON.stringify(options);
    const explosion = this.#latest?.key === key ? this.#latest.explosion : this.#explosionFor(options, amount);
    this.#latest = { key, explosion, amount, options };
    this.poser.show(explosion.poseAt(amount));
    this.#up = explosion.up;
  }

  /** The latest exploded view, if there was one. */
  get exploded(): { explosion: Explosion; amount: number; options: ExplodeOptions } | undefined {
    return this.#latest;
  }

  step(number: number, t: number, options: StepOptions = {}): void {
    this.poser.show(stepPose(stepAt(this.planned, number), t, this.#trails, options));
    this.#up = undefined;
  }

  only(bodies: readonly number[]): void {
    this.poser.show({ offsets: [], shown: new Set(bodies), trails: [] });
    this.#up = undefined;
  }

  /** The steps one after the other, seen as the booklet shows them. */
  film(): BuildFilm {
    const { scene, planned } = this;
    const coverView = this.arrangement.views.of(scene.camera);
    const views = new StepViews(new Sightlines(planned.bodies), scene.manual?.steps ?? [], planned.up, coverView);
    const chosen = views.choose(planned.plan);
    return new BuildFilm(planned, {
      cover: this.#viewOf(scene.camera),
      viewOf: (step) => basisOf(views.viewsOf(step)[chosen.get(step) ?? 0], planned.up),
      poseOf: (step, t) => stepPose(step, t, this.#trails, {}),
    });
  }

  /** The camera, rolled if the present pose is a long chain that is better laid on its side. */
  turned(camera: CameraSpec): CameraSpec {
    return this.#up && leavesViewOpen(camera) ? { ...camera, up: this.#up.toArray() } : camera;
  }

  #viewOf(camera: CameraSpec): ViewBasis {
    const { planned, arrangement } = this;
    if (!camera.position && !camera.up) return viewBasis(arrangement.views.of(camera), planned.up);
    const back = arrangement.views.toViewer(camera, planned.bounds.getCenter(new Vector3()));
    return basisLookingFrom(back, camera.up ? new Vector3(...camera.up) : upVector(planned.up));
  }

  #explosionFor({ camera: given, size: givenSize }: ExplodeOptions, amount: number): Explosion {
    const { scene, planned } = this;
    const [camera, size] = [given ?? scene.camera, givenSize ?? scene.size];
    // A slider on a stage that was not exploded must not turn or fold it: the camera stays as it is.
    const laidOutFor = given || givenSize ? amount : scene.explode;
    const isFixed = laidOutFor > 0 && !scene.sheet && !scene.animation.turntable;
    const mayFold = isFixed && (scene.fold ?? !isAimed(camera));
    const mayTurn = mayFold && leavesViewOpen(camera) && !scene.section;
    const target = { view: this.#viewOf(camera), aspect: size.width / size.height, isFixed, mayFold, mayTurn };
    return new Explosion(planned, this.#trails, target, laidOutFor);
  }
}

/** Whether the author has said what the camera is to look at. */
export const isAimed = ({ position, target, height, frame }: CameraSpec): boolean =>
  Boolean(position ?? target ?? height ?? frame);

const leavesViewOpen = ({ view, viewIsDefault, up }: CameraSpec): boolean =>
  !up && (Boolean(viewIsDefault) || view === 'best');
