import { Vector3 } from 'three';
import type { HoleSet } from '../../../cad/features/types.js';
import { grouped } from '../../../mesh/grouped.js';
import { isHollow } from '../bores.js';
import { bestOf, sumOf } from '../directions.js';
import type { Measure, Numbers } from '../measure.js';
import type { Subject } from '../subject.js';
import type { SheetView } from '../views/view.js';
import { holeTable, tabledSets } from '../wording/holes.js';
import { cutWants } from './cuts.js';
import { edgeWants } from './edges.js';
import { faceWants } from './faces.js';
import { holeWant } from './holes.js';
import { spansAlong } from './link.js';
import { datumOf, overallWants } from './overall.js';
import { ESSENTIAL, Plan, type Want } from './plan.js';
import { measuresOf } from './sides.js';
import { slantWants } from './slants.js';
import { turnedWants } from './turned.js';

/** Holes that need more ordinates than this in one view are listed in a table, unless they are too many to tag. */
const TABLE = { fromOrdinates: 30, mostHoles: 150 };
/** An assembly's sheet notes the largest holes; the rest belong on its parts' own sheets. */
const MOST_SETS_IN_ASSEMBLY = 10;
/** Above this share of free-form area, a reader must be told that the model defines more than the sheet. */
const FREEFORM = 0.01;

type HoleWant = Want & { set?: HoleSet };

/** `hasBoreCut` says whether a section will run along a turned part's axis. */
export function wantsOf(subject: Subject, numbers: Numbers, hasBoreCut: boolean = true): HoleWant[] {
  const isBoreDrawn = hasBoreCut && isHollow(subject.features);
  const sets = subject.features.holeSets.filter(({ holes }) => !(isBoreDrawn && holes.every(({ isBore }) => isBore)));
  const worthOf = ({ holes }: HoleSet): number => holes[0].diameter * Math.sqrt(holes.length);
  const spare = new Set(
    subject.isAssembly ? sets.toSorted((a, b) => worthOf(b) - worthOf(a)).slice(MOST_SETS_IN_ASSEMBLY) : [],
  );
  return [
    ...overallWants(subject),
    ...turnedWants(subject, isBoreDrawn),
    ...sets.map((set) => ({ ...holeWant(set, subject), set, ...(spare.has(set) && { fitness: () => 0 }) })),
    ...cutWants(subject, numbers),
    ...faceWants(subject),
    ...slantWants(subject, numbers),
    ...edgeWants(subject, numbers),
  ].map(remembering);
}

function remembering<T extends Want>(want: T): T {
  const known = new WeakMap<object, number>();
  const fitness = (view: SheetView): number => {
    if (!known.has(view)) known.set(view, want.fitness(view));
    return known.get(view) as number;
  };
  return { ...want, fitness };
}

/** All that these views can tell, the most needed first, and words for what they cannot. */
export function chooseDimensions(
  wants: HoleWant[],
  allViews: readonly SheetView[],
  subject: Subject,
  numbers: Numbers,
): { measures: Measure[]; leftOut: string[] } {
  const views = allViews.filter(({ isPictorial, spec }) => !isPictorial && !spec.detail);
  const homes = new Map(
    wants.map((want) => [
      want,
      bestOf(
        views.filter((view) => want.fitness(view) > 0),
        want.fitness,
      ),
    ]),
  );
  const plan = new Plan(subject, numbers);
  const tabled = new Set(
    views.flatMap((view) =>
      tableHoles(
        wants.filter((want) => homes.get(want) === view),
        view,
        plan,
        views[0],
      ),
    ),
  );
  for (const [want, view] of homes) if (view && !(want.set && tabled.has(want.set))) want.give(view, plan);

  const linked = views.length > 0 ? [0, 1, 2].map((axis) => spansAlong(axis, plan, views[0])) : [];
  const measures = [
    ...plan.measures.map((measure) => ({
      measure,
      weight: (measure.spec.radius ?? measure.spec.chamfer) ? 2 : 1.5 * ESSENTIAL,
    })),
    ...measuresOf(
      linked.flatMap(({ spans }) => spans),
      plan,
    ),
  ];
  const unmet = [
    ...grouped(
      wants.filter((want) => !homes.get(want)),
      ({ kind }) => kind,
    ),
  ];
  const crowded = sumOf(linked, ({ leftOut }) => leftOut);
  const { freeformShare, reliefs = [] } = subject.features;
  return {
    measures: measures.sort((a, b) => b.weight - a.weight).map(({ measure }) => measure),
    leftOut: [
      ...unmet.map(([kind, own]) => `${kind} (${own.length})`),
      ...(crowded > 0 ? [`places of small faces (${crowded})`] : []),
      ...(reliefs.length > 0 ? ['lettering'] : []),
      ...(freeformShare > FREEFORM ? [`free-form faces (${Math.round(100 * freeformShare)}% of the surface)`] : []),
    ],
  };
}

/** Adds a view's hole table if it needs one, and gives the sets that are in it. */
function tableHoles(wants: HoleWant[], view: SheetView, plan: Plan, front: SheetView): HoleSet[] {
  const { subject, numbers } = plan;
  const trial = new Plan(subject, numbers);
  for (const want of wants) if (want.set) want.give(view, trial);
  const axes = plan.axesIn(view);
  const ordinates = sumOf(axes, (axis) => spansAlong(axis, trial, front).spans.length);
  const sets = tabledSets(plan.wordingIn(view));
  if (ordinates <= TABLE.fromOrdinates || sumOf(sets, ({ holes }) => holes.length) > TABLE.mostHoles) return [];
  const datum = new Vector3();
  for (const [axis, direction] of subject.features.frame.entries())
    datum.addScaledVector(direction, datumOf(axis, subject, front).at);
  plan.measures.push(holeTable(datum, plan.wordingIn(view)));
  return sets;
}
