import { Vector3 } from 'three';
import { planAssembly } from '../../assembly/plan/plan.js';
import type { Body, GivenMove, GivenStep, Move, Plan, PlanOptions } from '../../assembly/types.js';
import { grouped } from '../../mesh/grouped.js';
import { firstFew } from '../../spec/first-few.js';
import type { AddSpec, StepSpec } from '../../spec/manual.js';
import type { Part } from '../instances.js';
import type { Finder } from './finder.js';

const NAMES_IN_WARNING = 12;
/** The cosine above which two ways in are one, but for rounding. */
const SAME_WAY = 0.999;

export interface AuthoredPlanOptions extends Omit<PlanOptions, 'steps'> {
  steps: readonly StepSpec[];
  finder: Finder<Part>;
  /** Unset for a part that is not shown. */
  bodyOf(part: Part): number | undefined;
}

/**
 * The plan that follows an author's steps. A saved `from` suits the order that it was saved with. So one that is
 * blocked now, and is just what would be chosen unaided, is chosen again; any other is the author's, and stays.
 */
export function planAsAuthored(bodies: Body[], { steps, finder, bodyOf, ...options }: AuthoredPlanOptions): Plan {
  if (steps.length === 0) return planAssembly(bodies, options);
  const { given, warnings } = resolveSteps(steps, finder, bodyOf);
  let plan = planAssembly(bodies, { ...options, steps: given });

  const entryOf = ({ piece }: Move): GivenMove | undefined =>
    given
      .flatMap(({ add }) => add)
      .find((entry) =>
        piece.type === 'build' && entry.build !== undefined
          ? entry.build === piece.name && (entry.copy === undefined || piece.copies[entry.copy] === piece)
          : piece.type === 'unit' && entry.bodies && piece.bodies.includes(entry.bodies[0]),
      );
  const blocked = plan.moves.filter((move) => !move.isFree && entryOf(move)?.from);
  if (blocked.length > 0) {
    const keyOf = ({ piece }: Move): string => piece.bodies.toSorted().join();
    const unaided = new Map(planAssembly(bodies, options).moves.map((move) => [keyOf(move), move]));
    const stale = blocked.filter(
      (move) => move.direction.dot(unaided.get(keyOf(move))?.direction ?? new Vector3()) > SAME_WAY,
    );
    for (const move of stale) Object.assign(entryOf(move) as GivenMove, { from: undefined, via: undefined });
    if (stale.length > 0) plan = planAssembly(bodies, { ...options, steps: given });
  }
  plan.warnings.unshift(...warnings);
  return plan;
}

function resolveSteps(
  steps: readonly StepSpec[],
  finder: Finder<Part>,
  bodyOf: AuthoredPlanOptions['bodyOf'],
): { given: GivenStep[]; warnings: string[] } {
  const entries = steps.flatMap(({ add, builds }, step) =>
    add.map((spec) => ({ spec, step, builds, fits: buildNamed(spec, steps, builds) })),
  );
  const parts = entries.filter(({ fits }) => !fits);
  const found = new Map(finder.findAll(parts.map(({ spec }) => spec)).map((nodes, index) => [parts[index], nodes]));
  const given = steps.map(({ builds }): GivenStep => ({ builds, add: [] }));
  const [missing, repeated, early, renumbered]: string[][] = [[], [], [], []];
  const added = new Set<string>();
  for (const entry of entries) {
    const { spec, step, builds, fits } = entry;
    const way = {
      from: spec.from && new Vector3(...spec.from),
      via: spec.via?.map((corner) => new Vector3(...corner)),
    };
    const where = `${spec.part} (step ${step + 1})`;
    if (fits) {
      if (steps.findLastIndex((other) => other.builds === fits.build) > step) early.push(where);
      else given[step].add.push({ ...fits, ...way });
      continue;
    }
    const nodes = found.get(entry) as Part[][];
    if (nodes.length === 0) missing.push(where.replace(/#\d+(?= \(step \d+\)$)/, ''));
    else if (spec.at && nodes[0] !== finder.findAll([{ part: spec.part }])[0][0]) {
      renumbered.push(`${spec.part} is now ${finder.referenceTo(nodes[0]).part}`);
    }
    const shown = nodes.map((node) => node.flatMap((part) => bodyOf(part) ?? [])).filter(({ length }) => length > 0);
    const fresh = shown
      .map((own) => own.filter((body) => !added.has(`${body} ${builds}`)))
      .filter(({ length }) => length > 0);
    if (shown.length > 0 && fresh.length === 0) repeated.push(where);
    for (const own of fresh) {
      for (const body of own) added.add(`${body} ${builds}`);
      given[step].add.push({ bodies: own, ...way });
    }
  }
  const warning = (what: string, names: string[]): string[] =>
    names.length > 0 ? [`${what}: ${firstFew(names, NAMES_IN_WARNING)}.`] : [];
  return {
    given,
    warnings: [
      ...warning(
        'These parts of the steps are not in the model, and are left out',
        [...grouped(missing, String)].map(([name, { length }]) => (length > 1 ? `${length}× ${name}` : name)),
      ),
      ...warning('These parts were added before, and are not added again', repeated),
      ...warning('These sub-assemblies are added before they are built, and are fitted later instead', early),
      ...warning('The model counts some parts differently, so they were found by `at`', renumbered),
    ],
  };
}

/** The sub-assembly that an entry names. Within its own steps, the name is that of a part. */
function buildNamed(
  { part, at }: AddSpec,
  steps: readonly StepSpec[],
  within?: string,
): Pick<GivenMove, 'build' | 'copy'> | undefined {
  const isBuild = (name: string): boolean => !at && name !== within && steps.some(({ builds }) => builds === name);
  if (isBuild(part)) return { build: part };
  const [, name, ordinal] = /^(.+)#(\d+)$/s.exec(part) ?? [];
  return name && isBuild(name) ? { build: name, copy: Number(ordinal) - 1 } : undefined;
}
