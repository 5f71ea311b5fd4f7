import { Box3 } from 'three';
import { addTo } from '../../mesh/grouped.js';
import { once } from '../../spec/once.js';
import { Assembly } from '../assembly.js';
import { type Draft, unitsIn } from '../order/pieces.js';
import { sequenceOf } from '../order/sequence.js';
import type { Body, Build, Move, Plan, PlanOptions, Step, StepFault, Unit } from '../types.js';
import { Work } from '../ways/work.js';
import { draftProduct, listedSets, type Slip } from './authored.js';
import { matchUnits, stepsLike } from './copies.js';
import { movesOf } from './moves.js';
import { roughPlanOf } from './rough.js';
import { faultsOf, warningsOf } from './warnings.js';

/** Finding the contacts takes about this share of the time. */
const CONTACTS_SHARE = 0.5;
/** An explosion graph needs only a piece's nearest blockers, since those beyond block them in turn. */
const MOST_BLOCKERS = 32;

/** Works out how the bodies are put together, by taking them apart. See docs/assembly-plan.md. */
export function planAssembly(bodies: readonly Body[], { up, steps = [], signal, onProgress }: PlanOptions): Plan {
  const rough = roughPlanOf(bodies, up, steps);
  if (rough) return rough;
  const assembly = new Assembly(bodies, up, listedSets(steps), {
    signal,
    onProgress: (fraction) => onProgress?.(CONTACTS_SHARE * fraction),
  });
  const slips: Slip[] = [];
  const product = draftProduct(steps, assembly, slips);
  let done = 0;
  const planner = new Planner(assembly, (count) => {
    signal?.throwIfAborted();
    done += count;
    onProgress?.(CONTACTS_SHARE + ((1 - CONTACTS_SHARE) * done) / assembly.units.length);
  });
  if (bodies.length > 0) planner.plan(product, false);
  onProgress?.(1);
  const shown = readingOrder(product);
  const warnings = slips.map(({ given, text }) => {
    const at = shown.findIndex((step) => step.given === given);
    return `${at < 0 ? 'A step that is left out' : `Step ${at + 1}`} ${text}.`;
  });
  return {
    units: assembly.units,
    unitOf: assembly.unitOf,
    product,
    steps: shown,
    moves: movesIn(product),
    blockersOf: blockerFinder(product, assembly),
    faults: planner.faults,
    warnings: [...warnings, ...warningsOf(planner.faults, shown, assembly)],
  };
}

class Planner {
  readonly faults: StepFault[] = [];
  private readonly firstCopies = new Map<string, Draft[]>();
  private readonly names: Set<string>;

  constructor(
    private readonly assembly: Assembly,
    private readonly onTaken: (count: number) => void,
  ) {
    this.names = new Set(assembly.bodies.map(({ name }) => name));
  }

  plan(draft: Draft, isHandheld: boolean): void {
    const { assembly } = this;
    const [work, box] = [new Work(assembly, isHandheld), new Box3()];
    draft.steps = sequenceOf(draft, assembly, isHandheld, this.onTaken).map(({ taken, given }) => {
      const step: Step = { build: draft, moves: movesOf(taken, work, box), repeats: [], given };
      this.faults.push(...faultsOf(step, taken, work));
      return step;
    });
    const inner = draft.steps
      .flatMap(({ moves }) => moves.map(({ piece }) => piece))
      .filter(({ type }) => type === 'build');
    for (const { name, isGiven } of inner as Draft[]) if (isGiven) this.names.add(name);
    for (const own of inner as Draft[]) {
      if (!own.isGiven) this.identify(own);
      this.plan(own, true);
    }
    for (const own of inner as Draft[]) pairSteps(own);
  }

  /** Makes it a copy of one that is planned, or else gives it a name that nothing else has. */
  private identify(draft: Draft): void {
    for (const first of this.firstCopies.get(draft.key) ?? []) {
      const matches = matchUnits(first, draft, this.assembly);
      if (!matches) continue;
      const setSteps = stepsLike(first, matches, this.assembly);
      const members = setSteps.flatMap(({ entries }) => entries.map(({ piece }) => piece));
      first.copies.push(
        Object.assign(draft, { name: first.name, key: first.key, copies: first.copies, setSteps, members }),
      );
      return;
    }
    addTo(this.firstCopies, draft.key, draft);
    const own = draft.name.trim();
    const stem =
      own && !this.names.has(own) ? own : `${own || this.assembly.unitOf[draft.bodies[0]].name.trim()} assembly`;
    draft.name = stem;
    for (let count = 2; this.names.has(draft.name); count++) draft.name = `${stem} ${count}`;
    this.names.add(draft.name);
    draft.key = `(${draft.name})`;
  }
}

/** Gives the first copy's steps their repeats. One that the author's plan no longer builds alike stands alone. */
function pairSteps(draft: Draft): void {
  const [first] = draft.copies;
  if (draft.isGiven) draft.key = `(${draft.name})`;
  if (first === draft || first.steps.length === 0) return;
  const contentOf = ({ steps }: Build): string =>
    steps.map(({ moves }) => moves.flatMap(({ piece }) => unitsIn(piece).map(({ key }) => key)).sort()).join(';');
  if (contentOf(first) === contentOf(draft)) {
    for (const [at, step] of draft.steps.entries()) first.steps[at].repeats.push(step);
    return;
  }
  first.copies.splice(first.copies.indexOf(draft), 1);
  Object.assign(draft, { copies: [draft], key: `(${draft.name} ${draft.bodies[0]})` });
}

const buildsIn = ({ moves }: Step): Build[] => moves.flatMap(({ piece }) => (piece.type === 'build' ? [piece] : []));

const allBuilds = (build: Build): Build[] => [build, ...build.steps.flatMap(buildsIn).flatMap(allBuilds)];

const movesIn = ({ steps }: Build): Move[] =>
  steps.flatMap((step) => [...buildsIn(step).flatMap(movesIn), ...step.moves]);

/** A sub-assembly is built just before it is needed, unless the author has placed its steps. */
function readingOrder(product: Build): Step[] {
  const order = new Set<Step>();
  const counts = new Map<Build, number>();
  const showUpTo = (build: Build, end: number): void => {
    for (let at = counts.get(build) ?? 0; at < end; at++) {
      counts.set(build, at + 1);
      for (const { copies } of buildsIn(build.steps[at])) showUpTo(copies[0], copies[0].steps.length);
      order.add(build.steps[at]);
    }
  };
  const given = allBuilds(product)
    .filter((build) => build.copies[0] === build)
    .flatMap(({ steps }) => steps.map((step, at) => ({ step, at })))
    .filter(({ step }) => step.given !== undefined)
    .sort((a, b) => Number(a.step.given) - Number(b.step.given));
  for (const { step, at } of given) showUpTo(step.build, at + 1);
  showUpTo(product, product.steps.length);
  return [...order];
}

function blockerFinder(product: Build, { space, unitOf }: Assembly): Plan['blockersOf'] {
  const placesIn = once(({ steps }: Build) => {
    const moves = steps.flatMap((step) => step.moves);
    return new Map(moves.flatMap((move, at) => unitsIn(move.piece).map((unit) => [unit, { move, at }] as const)));
  });
  const buildOf = new Map(
    allBuilds(product).flatMap((build) =>
      build.steps.flatMap(({ moves }) => moves.map((move) => [move, build] as const)),
    ),
  );
  return once((move: Move): Move[] => {
    const places = placesIn(buildOf.get(move) as Build);
    const placeOf = (body: number) => places.get(unitOf[body] as Unit);
    const at = placeOf(move.piece.bodies[0])?.at as number;
    const found = new Set<Move>();
    const isLater = (body: number): boolean => (placeOf(body)?.at ?? -1) > at;
    for (const { body, room } of move.path.length > 0
      ? space.obstacles(move.piece.bodies, space.directions.of(move.direction), isLater)
      : []) {
      if (room < move.room) found.add(placeOf(body)?.move as Move);
      if (found.size === MOST_BLOCKERS) break;
    }
    return [...found];
  });
}
