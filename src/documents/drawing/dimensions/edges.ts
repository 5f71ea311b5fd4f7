import { Vector3 } from 'three';
import type { Chamfer, Round } from '../../../cad/features/types.js';
import { grouped } from '../../../mesh/grouped.js';
import { bestOf, isAlong, offsetBy, sumOf } from '../directions.js';
import type { Numbers } from '../measure.js';
import type { Subject } from '../subject.js';
import type { SheetView } from '../views/view.js';
import {
  arcsSeen,
  chamferNote,
  chamferSeen,
  chamferWords,
  radiusNote,
  roundWords,
  thicknessNote,
} from '../wording/edges.js';
import { ESSENTIAL, type Plan, type Want } from './plan.js';

/** Sizes of radius, and of chamfer, that one sheet notes. Those with the shortest edges are left to the model. */
const MOST_SIZES = 10;
const WEIGHT = 2;
/** How well a leader to the face serves, where no view shows its cross-section true. */
const ON_FACE = 0.25;
/** More arcs of one radius than this are a pattern, such as teeth, whose centres would bury the view. */
const MOST_LOCATED = 4;

/** Radii and chamfers, once for each size, and the thickness of a bent sheet. */
export function edgeWants({ features, sight, size }: Subject, numbers: Numbers): Want[] {
  const shows = (view: SheetView, point: Vector3): boolean => sight.of(view).shows(point);
  const bySize = <T extends { length: number }>(
    all: T[],
    wordsOf: (one: T) => string,
    kind: string,
    wantOf: (set: T[]) => Omit<Want, 'kind' | 'weight'>,
  ): Want[] =>
    [...grouped(all, wordsOf).values()]
      .sort((a, b) => sumOf(b, ({ length }) => length) - sumOf(a, ({ length }) => length))
      .map((set, rank) => ({ kind, weight: WEIGHT, ...wantOf(set), ...(rank >= MOST_SIZES && { fitness: () => 0 }) }));
  const fitnessOf = (view: SheetView, trueAt: Vector3[], on: Vector3, { ring, length }: Round | Chamfer): number => {
    // A straight edge is seen true anywhere along it.
    const slides = ring ? [0] : [0, -0.49 * length, 0.49 * length];
    const isTrue = trueAt.some((point) => slides.some((slide) => shows(view, offsetBy(point, view.basis.back, slide))));
    return isTrue ? 1 : shows(view, on) ? ON_FACE : 0;
  };
  const best = <T>(set: T[], fitness: (one: T) => number): { one: T; fitness: number } => {
    const one = bestOf(set, fitness) ?? set[0];
    return { one, fitness: fitness(one) };
  };
  const isNearPart = (point: Vector3): boolean =>
    features.frame.every((axis, at) => {
      const [least, most] = features.extents[at];
      return point.dot(axis) > least - 0.02 * size && point.dot(axis) < most + 0.02 * size;
    });

  const roundFitness = (view: SheetView) => (round: Round) =>
    fitnessOf(
      view,
      arcsSeen(round, view.basis.back).map(({ on, centre }) => new Vector3(...(on ?? centre))),
      round.on,
      round,
    );
  const radii = bySize(
    features.rounds,
    (round) => roundWords(round, { numbers }),
    'radii',
    (rounds) => ({
      fitness: (view) => best(rounds, roundFitness(view)).fitness,
      give(view, plan) {
        plan.measures.push(radiusNote(best(rounds, roundFitness(view)).one, plan.wordingIn(view)));
        const arcs = rounds.filter(
          ({ type, ring, axis }) => type !== 'fillet' && !ring && isAlong(axis, view.basis.back),
        );
        for (const arc of arcs.length > MOST_LOCATED ? [] : arcs) {
          if (isNearPart(arc.centre) && shows(view, arc.on)) locateArc(arc, view, plan);
        }
      },
    }),
  );
  const chamfers = bySize(
    features.chamfers,
    (one) => chamferWords(one, { numbers }),
    'chamfers',
    (set) => {
      const pick = (view: SheetView): { one: (typeof set)[0]; fitness: number } =>
        best(set, (one) => fitnessOf(view, chamferSeen(one, view.basis.back), one.from.clone().lerp(one.to, 0.5), one));
      return {
        fitness: (view) => pick(view).fitness,
        give: (view, plan) => void plan.measures.push(chamferNote(pick(view).one, plan.wordingIn(view))),
      };
    },
  );

  const { sheet } = features;
  if (!sheet || sheet.isFlat || features.turned) return [...radii, ...chamfers];
  const normal = sheet.between[1].clone().sub(sheet.between[0]).normalize();
  const thickness: Want = {
    kind: 'thicknesses',
    weight: ESSENTIAL,
    fitness: (view) =>
      sheet.between.some((point) => shows(view, point)) ? 0.9 + 0.1 * Math.abs(normal.dot(view.basis.back)) : 0.85,
    give: (view, plan) => void plan.measures.push(thicknessNote(sheet, plan.wordingIn(view))),
  };
  return [thickness, ...radii, ...chamfers];
}

/** Its radius then fixes the faces that it runs into, but for the part's ends, from which its centre is measured. */
function locateArc({ centre, on, radius, sweepDeg }: Round, view: SheetView, plan: Plan): void {
  const { frame, extents, tolerance } = plan.subject.features;
  for (const from of plan.locate(view, centre, WEIGHT)) {
    for (const sign of [1, -1]) {
      const spoke = frame[from.axis].clone().multiplyScalar(sign * radius);
      const isOnArc = (spoke.angleTo(on.clone().sub(centre)) * 360) / Math.PI < sweepDeg + 0.1;
      if (!isOnArc || extents[from.axis].some((end) => Math.abs(from.at + sign * radius - end) < 10 * tolerance))
        continue;
      plan.links.push({ from, to: plan.station(view, from.axis, [spoke.add(centre)], WEIGHT), kind: 'known' });
    }
  }
}
