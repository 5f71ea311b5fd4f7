import { type Box3, type LineSegments, MathUtils, type Matrix4, Quaternion } from 'three';
import type { Step } from '../../assembly/types.js';
import { LIMITS } from '../../spec/limits.js';
import type { Planned } from '../build/planned.js';
import type { Pose } from '../build/poser.js';
import { bodiesAfter } from '../build/steps.js';
import { upVector, type ViewBasis } from '../camera/views.js';
import { boxIn, rotationOf, Screen, type Shot } from './shots.js';

/** A stretch of the film. */
interface Beat {
  durationS: number;
  /** `t` runs from 0 to 1. */
  at(t: number): { pose: Pose; shot: Shot };
}

/** At the film's own pace. A given duration stretches them all alike. */
const SECONDS = { zoom: 0.5, halfTurn: 1.4, standOff: 0.4, move: 1.1, seated: 0.25, finished: 2, turntable: 6 };
/** The camera stays still over steps that would each fill at least this share of its picture. */
const LEAST_FILL = 0.75;
/** A long piece that points at the camera may be this many times as deep as the picture is wide. */
const DEPTH = 3;
const USUAL_FOV_DEG = 30;

export interface FilmSetting {
  /** How the finished product is seen. */
  cover: ViewBasis;
  viewOf(step: Step): ViewBasis;
  poseOf(step: Step, t: number): Pose;
}

/**
 * The whole build, step by step. The camera stands still, since a painter gets it once; the work turns and comes nearer
 * instead, as on a turntable.
 */
export class BuildFilm {
  readonly frameCount: number;
  readonly #screen: Screen;
  readonly #beats: Beat[] = [];
  readonly #ownDurationS: number;

  constructor(
    private readonly planned: Planned,
    { cover, viewOf, poseOf }: FilmSetting,
  ) {
    const { size, camera, animation } = planned.scene;
    const whole: Pose = { offsets: [], trails: [] };
    const home = rotationOf(cover);
    const product = boxIn(planned, home, [whole]);
    const slope =
      camera.projection === 'perspective' ? Math.tan(MathUtils.degToRad(camera.fovDeg ?? USUAL_FOV_DEG) / 2) : 0;
    this.#screen = new Screen(product, home, size.width / size.height, slope);

    const { steps } = planned.plan;
    const shots = this.#shotsOf(steps, viewOf);
    for (const [at, step] of steps.entries()) {
      const shot = shots[at];
      // From one sub-assembly to another the film cuts.
      if (steps[at - 1]?.build === step.build) this.#change(() => poseOf(steps[at - 1], 1), shots[at - 1], shot);
      const add = (durationS: number, progress: (t: number) => number): void =>
        void this.#beats.push({ durationS, at: (t) => ({ pose: poseOf(step, progress(t)), shot }) });
      add(SECONDS.standOff, () => 0);
      if (step.moves.some(({ path }) => path.length > 0)) add(SECONDS.move, (t) => t);
      add(SECONDS.seated, () => 1);
    }
    const last = this.#screen.shotOf(product, home);
    this.#change(() => whole, shots[shots.length - 1], last);
    if (animation.turntable) this.#turn(whole, last);
    this.#beats.push({ durationS: SECONDS.finished, at: () => ({ pose: whole, shot: last }) });

    this.#ownDurationS = this.#beats.reduce((sum, { durationS }) => sum + durationS, 0);
    const frames = Math.round((animation.durationS ?? this.#ownDurationS) * animation.fps);
    this.frameCount = MathUtils.clamp(frames, 1, LIMITS.frames);
  }

  /** What the camera is to frame, and what must lie between its near and far planes. */
  get subject(): { screen: LineSegments; depthBounds: Box3 } {
    return { screen: this.#screen.shape, depthBounds: this.#screen.boundsFor(DEPTH) };
  }

  /** The last frame always shows the finished product. */
  at(elapsedS: number): { pose: Pose; matrix: Matrix4 } {
    const share = this.frameCount > 1 ? (elapsedS * this.planned.scene.animation.fps) / (this.frameCount - 1) : 1;
    let leftS = MathUtils.clamp(share, 0, 1) * this.#ownDurationS;
    let index = 0;
    for (; index + 1 < this.#beats.length && leftS >= this.#beats[index].durationS; index++) {
      leftS -= this.#beats[index].durationS;
    }
    const { pose, shot } = this.#beats[index].at(leftS / this.#beats[index].durationS);
    return { pose, matrix: this.#screen.matrixOf(shot) };
  }

  /** One for each step. Steps of one build and view share theirs for as long as each fills it well. */
  #shotsOf(steps: readonly Step[], viewOf: FilmSetting['viewOf']): Shot[] {
    const runs: { step: Step; worldFromView: Quaternion; box: Box3; closest: number; count: number }[] = [];
    for (const step of steps) {
      const worldFromView = rotationOf(viewOf(step));
      const box = boxIn(this.planned, worldFromView, posesThrough(step));
      const { scale } = this.#screen.shotOf(box, worldFromView);
      const run = runs.at(-1);
      if (run?.step.build === step.build && run.worldFromView.equals(worldFromView)) {
        const [both, closest] = [run.box.clone().union(box), Math.max(run.closest, scale)];
        if (this.#screen.shotOf(both, worldFromView).scale >= LEAST_FILL * closest) {
          Object.assign(run, { box: both, closest, count: run.count + 1 });
          continue;
        }
      }
      runs.push({ step, worldFromView, box, closest: scale, count: 1 });
    }
    return runs.flatMap(({ box, worldFromView, count }) => Array(count).fill(this.#screen.shotOf(box, worldFromView)));
  }

  #change(poseOf: () => Pose, from: Shot, to: Shot): void {
    if (from === to) return;
    const halfTurns = from.worldFromView.angleTo(to.worldFromView) / Math.PI;
    this.#beats.push({
      durationS: MathUtils.lerp(SECONDS.zoom, SECONDS.halfTurn, Math.sqrt(halfTurns)),
      at: (t) => {
        const eased = MathUtils.smoothstep(t, 0, 1);
        const worldFromView = from.worldFromView.clone().slerp(to.worldFromView, eased);
        const middle = from.middle.clone().lerp(to.middle, eased);
        return this.#within(poseOf(), { worldFromView, middle, scale: from.scale * (to.scale / from.scale) ** eased });
      },
    });
  }

  #turn(pose: Pose, shot: Shot): void {
    const shotAt = (turns: number): Shot => {
      const turn = new Quaternion().setFromAxisAngle(upVector(this.planned.up), 2 * Math.PI * turns);
      return { ...shot, worldFromView: turn.multiply(shot.worldFromView) };
    };
    const scale = Math.min(...Array.from({ length: 24 }, (_, at) => this.#within(pose, shotAt(at / 24)).shot.scale));
    this.#change(() => pose, shot, { ...shot, scale });
    this.#beats.push({
      durationS: SECONDS.turntable,
      at: (t) => ({ pose, shot: { ...shotAt(MathUtils.smoothstep(t, 0, 1)), scale } }),
    });
    this.#change(() => pose, { ...shot, scale }, shot);
  }

  /** Work that turns may need more room than at either end. */
  #within(pose: Pose, shot: Shot): { pose: Pose; shot: Shot } {
    const box = boxIn(this.planned, shot.worldFromView, [pose]);
    const middle = shot.middle.clone().applyQuaternion(shot.worldFromView.clone().invert());
    return {
      pose,
      shot: box.isEmpty() ? shot : { ...shot, scale: Math.min(shot.scale, this.#screen.scaleFor(box, middle)) },
    };
  }
}

/** With its pieces at the start of their ways, at each corner, and seated. */
function posesThrough(step: Step): Pick<Pose, 'offsets' | 'shown'>[] {
  const shown = new Set(bodiesAfter(step));
  const longest = step.moves.reduce((most, { path }) => Math.max(most, path.length), 0);
  return Array.from({ length: longest + 1 }, (_, at) => {
    const offsets: Pose['offsets'] = [];
    for (const { piece, path } of step.moves) for (const body of piece.bodies) offsets[body] = path[at];
    return { offsets, shown };
  });
}
