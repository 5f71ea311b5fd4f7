import { Vector3 } from 'three';
import { planAssembly } from '../../assembly/plan/plan.js';
import type { Body, GivenMove, GivenStep, Move, Plan, PlanOptions } from '../../assembly/types.js';
import type { StepSpec } from '../../spec/manual.js';
import { type Lookup, resolveSteps, warningsOf } from './resolve-steps.js';

/** The cosine above which two ways in are one, but for rounding. */
const SAME_WAY = 0.999;

export interface AuthoredPlanOptions extends Omit<PlanOptions, 'steps'>, Lookup {
  steps: readonly StepSpec[];
  /** The plan of the same bodies with no steps given. */
  unaided(): Plan;
}

/** The plan that follows an author's steps. Its steps are those that a manual prints, and warnings count them so. */
export function planAsAuthored(
  bodies: Body[],
  { steps, finder, bodyOf, unaided, ...options }: AuthoredPlanOptions,
): Plan {
  const { given, remarks } = resolveSteps(steps, { finder, bodyOf });
  const kept = [...steps.keys()].filter((at) => given[at].add.length > 0 || steps[at].text?.trim());
  const plan = planWithFreshWays(
    bodies,
    kept.map((at) => given[at]),
    options,
    unaided,
  );
  for (const step of new Set(plan.steps.flatMap((own) => [own, ...own.repeats]))) {
    if (step.given !== undefined) step.given = kept[step.given];
  }
  const numberOf = (at: number): number | undefined =>
    plan.steps.findIndex((step) => step.given === at) + 1 || undefined;
  const bare = kept.flatMap((at) => {
    const [number, { add }] = [numberOf(at), steps[at]];
    if (!number)
      return given[at].add.length > 0 ? [] : `The text of the file's step ${at + 1} is left out, as that has no parts.`;
    return add.length > 0 && plan.steps[number - 1].moves.length === 0
      ? `Step ${number} has no parts left, and shows only its text. Delete the step, or give it parts.`
      : [];
  });
  plan.warnings.unshift(...warningsOf(remarks, numberOf), ...bare);
  return plan;
}

/**
 * A saved `from` suits the order that it was saved with. So one that is blocked now, and is just what would be chosen
 * unaided, is chosen again; any other is the author's, and stays.
 */
function planWithFreshWays(
  bodies: Body[],
  steps: GivenStep[],
  options: Omit<PlanOptions, 'steps'>,
  unaided: () => Plan,
): Plan {
  const plan = planAssembly(bodies, { ...options, steps });
  const entries = steps.flatMap(({ add }) => add);
  const entryOf = ({ piece }: Move): GivenMove | undefined =>
    entries.find((entry) =>
      piece.type === 'build' && entry.build !== undefined
        ? entry.build === piece.name && (entry.copy === undefined || piece.copies[entry.copy] === piece)
        : piece.type === 'unit' && entry.bodies && piece.bodies.includes(entry.bodies[0]),
    );
  const blocked = plan.moves.filter((move) => !move.isFree && entryOf(move)?.from);
  if (blocked.length === 0) return plan;
  const counterpartOf = counterpartsIn(unaided());
  const stale = blocked.filter(
    (move) => move.direction.dot(counterpartOf(move)?.direction ?? new Vector3()) > SAME_WAY,
  );
  for (const move of stale) Object.assign(entryOf(move) as GivenMove, { from: undefined, via: undefined });
  return stale.length > 0 ? planAssembly(bodies, { ...options, steps }) : plan;
}

/** Finds the move of the same bodies in this plan. */
export function counterpartsIn({ moves }: Plan): (move: Move) => Move | undefined {
  const keyOf = ({ piece }: Move): string => piece.bodies.toSorted().join();
  const byBodies = new Map(moves.map((move) => [keyOf(move), move]));
  return (move) => byBodies.get(keyOf(move));
}
