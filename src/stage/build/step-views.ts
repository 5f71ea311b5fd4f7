import { isFastener, type Move, type Plan, type Step, sizeOf } from '../../assembly/types.js';
import { grouped } from '../../mesh/grouped.js';
import type { StepSpec } from '../../spec/manual.js';
import type { View } from '../../spec/scene.js';
import type { UpAxis } from '../../spec/views.js';
import { type ViewBasis, viewAngles, viewBasis } from '../camera/views.js';
import type { Sightlines } from './sightlines.js';
import { bodiesAfter } from './steps.js';
import { opaqueIn, SHARES, type Sight, type Survey, surveyStep } from './survey.js';

/** How a step's work lies before the reader. */
export interface StepView {
  view: View;
  upsideDown: boolean;
}

export interface ViewSurvey extends Survey {
  /** The author's view, if there is one, comes last. */
  views: StepView[];
}

/** Makes a value, unless it has the one for this key. The key is plain data. */
export type Keep = <T>(key: unknown[], make: () => T) => T;

/** All that tells what a step shows from what another does, in any plan of the same bodies. */
export const actionKeyOf = (step: Step): unknown[] => [
  bodiesAfter(step).sort((a, b) => a - b),
  step.moves.map(({ piece, path, direction, clear, seats, joint }) => [
    [piece.bodies, piece.key, seats, joint?.stack.map(({ bodies }) => bodies)],
    [path, direction, clear],
  ]),
];

const ELEVATIONS_DEG = { usual: 30, steep: 50 };
/** What a fault costs the reader. Turning the work is the unit. */
const COSTS = {
  turn: 1,
  nudge: 0.7,
  turnOver: 1.3,
  turnOverLoose: 3.5,
  hiddenPiece: 3,
  lostPiece: 2,
  hiddenSeat: 2.2,
  endOn: 2,
  edgeOn: 2,
  steep: 0.4,
  upsideDown: 0.2,
  startUpsideDown: 0.9,
  fromBelow: 0.35,
  /** More, for a piece from below that is as large as the work, which would have to hang in the air. */
  hanging: 3,
  awayFromCover: 0.05,
};
/** A way in is too foreshortened to read when its cosine with the line of sight is above this. */
const END_ON = 0.85;

/** A flat piece is seen too nearly from its edge when its picture is under this share of its largest. */
const EDGE_ON = 0.35;

export function basisOf({ view, upsideDown }: StepView, up: UpAxis): ViewBasis {
  const basis = viewBasis(view, up);
  return upsideDown ? { right: basis.right.negate(), up: basis.up.negate(), back: basis.back } : basis;
}

/** Three-quarter views all round, from above, from high above, and turned over. The cover's side comes first. */
function viewsAround(cover: View): StepView[] {
  const { azimuthDeg } = viewAngles(cover);
  const offSide = Math.abs(azimuthDeg - 90 * Math.round(azimuthDeg / 90));
  const home = offSide >= 20 ? Math.round(azimuthDeg) : 90 * Math.round(azimuthDeg / 90) + 35;
  const around = [home, -home].flatMap((first) => [0, 90, -90, 180].map((turn) => wrapped(first + turn)));
  return [ELEVATIONS_DEG.usual, ELEVATIONS_DEG.steep, -ELEVATIONS_DEG.usual].flatMap((elevationDeg) =>
    [...new Set(around)].map((own) => ({ view: { azimuthDeg: own, elevationDeg }, upsideDown: elevationDeg < 0 })),
  );
}

/** From -180 to 180. */
export const wrapped = (degrees: number): number => degrees - 360 * Math.round(degrees / 360);

/** Chooses the views of a whole plan together, so that each new part and its seat are seen with few changes of view. */
export class StepViews {
  readonly #around: StepView[];
  readonly #surveys = new Map<Step, ViewSurvey>();

  constructor(
    private readonly sightlines: Sightlines,
    private readonly specs: readonly StepSpec[],
    private readonly up: UpAxis,
    cover: View,
    /** Lets an editor keep what it has surveyed from one plan to the next. */
    private readonly keep: Keep = (_, make) => make(),
  ) {
    this.#around = viewsAround(cover);
  }

  /** Those of its survey. */
  viewsOf(step: Step): StepView[] {
    return [...this.#around, ...this.#given(step)];
  }

  surveyOf(step: Step): ViewSurvey {
    if (!this.#surveys.has(step)) {
      const views = this.viewsOf(step);
      const toViewers = views.map(({ view }) => viewBasis(view, this.up).back);
      const { sights, ghosts } = this.keep(['survey', actionKeyOf(step), toViewers], () => {
        const { opaque, ...kept } = surveyStep(step, this.sightlines, toViewers, this.#around.length);
        return kept;
      });
      this.#surveys.set(step, { views, sights, ghosts, opaque: opaqueIn(step, ghosts) });
    }
    return this.#surveys.get(step) as ViewSurvey;
  }

  /** For each step, an index into its survey's views: the cheapest path through each build's steps (Viterbi). */
  choose({ steps }: Plan): Map<Step, number> {
    const chosen = new Map<Step, number>();
    for (const own of grouped(steps, ({ build }) => build).values()) {
      let paths: Path[] = [];
      for (const step of own) {
        const views = this.viewsOf(step);
        const allowed = this.#allowed(step, views);
        const before = paths;
        const isLoose = before.length > 0 && fastens(step, before[0].step);
        paths = allowed.map((index) => {
          const view = views[index];
          const ways = before.map((from) => ({ from, cost: from.cost + changeCost(from.view, view, isLoose) }));
          const { from, cost } = ways.length > 0 ? cheapest(ways) : { from: undefined, cost: startCost(view) };
          // The author's view has no rival, and needs no survey.
          const own = allowed.length > 1 ? this.#costOf(step, this.surveyOf(step).sights[index], view) : 0;
          return { step, index, view, from, cost: cost + own };
        });
      }
      for (let path: Path | undefined = cheapest(paths); path; path = path.from) chosen.set(path.step, path.index);
    }
    return chosen;
  }

  /** Half the mean and half the worst of the moves, so that one hidden part counts among many that are seen. */
  #costOf({ moves, build }: Step, sights: Sight[], view: StepView): number {
    const { back, up } = basisOf(view, this.up);
    // One of a pattern that is plain to see says much of the others.
    const plain = new Set(
      moves.filter((_, index) => sights[index].piece >= SHARES.plain).map(({ piece }) => piece.key),
    );
    const isFromBelow = ({ path, direction }: Move): boolean => path.length > 0 && direction.dot(up) < -0.6;
    const hanging = Math.max(0, ...moves.filter(isFromBelow).map(({ piece }) => sizeOf(piece) / sizeOf(build)));
    const costs = moves.map(({ piece: moved, path, direction, joint }, index) => {
      const { piece, seat, breadth } = sights[index];
      const hidden =
        COSTS.hiddenPiece * Math.max(0, 1 - piece / SHARES.plain) +
        (piece < SHARES.lost && !plain.has(moved.key) ? COSTS.lostPiece : 0) +
        COSTS.edgeOn * Math.max(0, 1 - breadth / EDGE_ON);
      if (path.length === 0) return hidden / 2;
      // The screw shows where its nut goes.
      const isLed =
        moved.type === 'unit' &&
        isFastener(moved) &&
        moves.some((other) => other.piece === joint?.fastener && other.direction.dot(direction) < 0);
      const endOn = Math.max(0, Math.abs(direction.dot(back)) - END_ON) / (1 - END_ON);
      const fromBelow = isFromBelow(moves[index]) ? COSTS.fromBelow : 0;
      return (
        hidden + COSTS.endOn * endOn + (isLed ? 0 : fromBelow + COSTS.hiddenSeat * Math.max(0, 1 - seat / SHARES.plain))
      );
    });
    const { azimuthDeg, elevationDeg } = viewAngles(view.view);
    const away = Math.abs(wrapped(azimuthDeg - viewAngles(this.#around[0].view).azimuthDeg)) / 90;
    return (
      (costs.reduce((sum, cost) => sum + cost / costs.length, 0) + costs.reduce((a, b) => Math.max(a, b), 0)) / 2 +
      COSTS.hanging * hanging ** 2 +
      (elevationDeg === ELEVATIONS_DEG.steep ? COSTS.steep : 0) +
      (view.upsideDown ? COSTS.upsideDown : 0) +
      COSTS.awayFromCover * away
    );
  }

  #given({ given }: Step): StepView[] {
    const { view, upsideDown = false } = this.specs[given ?? -1] ?? {};
    return view ? [{ view, upsideDown }] : [];
  }

  #allowed(step: Step, views: StepView[]): number[] {
    if (this.#given(step).length > 0) return [views.length - 1];
    const { upsideDown } = this.specs[step.given ?? -1] ?? {};
    return [...views.keys()].filter((index) => upsideDown === undefined || views[index].upsideDown === upsideDown);
  }
}

interface Path {
  step: Step;
  index: number;
  view: StepView;
  from?: Path;
  cost: number;
}

export const cheapest = <T extends { cost: number }>(choices: T[]): T =>
  choices.reduce((best, other) => (other.cost < best.cost - 1e-9 ? other : best));

const startCost = ({ upsideDown }: StepView): number => (upsideDown ? COSTS.startUpsideDown : 0);

/** Whether a step has nothing but the fasteners of what the one before it added, which is therefore still loose. */
function fastens({ moves }: Step, before: Step): boolean {
  const loose = new Set(before.moves.flatMap(({ piece, path }) => (path.length > 0 ? piece.bodies : [])));
  return (
    moves.every(({ joint }) => joint) &&
    moves.some(({ joint }) => joint?.stack.some((unit) => !isFastener(unit) && loose.has(unit.bodies[0])))
  );
}

function changeCost(from: StepView, to: StepView, isLoose: boolean): number {
  const [before, after] = [viewAngles(from.view), viewAngles(to.view)];
  const turnDeg = Math.abs(wrapped(after.azimuthDeg - before.azimuthDeg));
  if (from.upsideDown !== to.upsideDown) return (isLoose ? COSTS.turnOverLoose : COSTS.turnOver) + turnDeg / 3600;
  if (turnDeg === 0 && before.elevationDeg === after.elevationDeg) return 0;
  return (turnDeg < 45 ? COSTS.nudge : COSTS.turn) + turnDeg / 1800;
}
