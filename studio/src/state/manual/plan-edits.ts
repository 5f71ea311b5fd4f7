import type { AddSpec, OutlineEntry, OutlineStep } from 'inkwright/figure';
import { buildsWithin, type Edited, edited, type Steps, withoutWay } from './plan.js';

// The edits of a manual's steps. Each leaves what it is given as it is.

/** The step goes where it is put. A sub-assembly's steps and the one that fits it are carried along if they must be. */
export const moveStep = (given: Steps, from: number, to: number): Edited =>
  edited(given, (steps) => {
    const [step] = steps.splice(from, 1);
    steps.splice(to, 0, step);
    // A text speaks of the work that it follows.
    if (step.entries.length === 0)
      Object.assign(step, { builds: steps[to - 1]?.builds, copies: steps[to - 1]?.copies ?? 1 });
    return step;
  });

/** The next step that works on the same thing, or -1. */
export const nextOfBuild = (steps: Steps, index: number): number =>
  steps.findIndex(({ builds }, at) => at > index && builds === steps[index].builds);

/** The two stand where the later stood, which may fit a sub-assembly that is built between them. */
export const mergeWithNext = (given: Steps, index: number): Edited =>
  edited(given, (steps) => {
    const [step, next] = [steps[index], steps[nextOfBuild(steps, index)]];
    step.entries.push(...next.entries);
    step.text = [step.text, next.text].filter((text) => text?.trim()).join(' ') || undefined;
    steps[steps.indexOf(next)] = step;
    steps.splice(index, 1);
    return step;
  });

/** What a step is best split into when nothing is picked: the entries after the change of kind nearest to its middle. */
export function secondHalfOf({ entries }: OutlineStep): OutlineEntry[] {
  const kinds = [...new Set(entries.map(({ kind }) => kind))];
  if (kinds.length === 1) return entries.slice(Math.ceil(entries.length / 2));
  return entries.filter(({ kind }) => kinds.indexOf(kind) >= kinds.length / 2);
}

/** These entries get a step of their own: after the others, unless they are the ones that come first. */
export const splitStep = (given: Steps, index: number, entries: readonly OutlineEntry[]): Edited =>
  edited(given, (steps) => {
    const step = steps[index];
    const [taken, left] = divided(step.entries, entries);
    const own = { ...step, given: undefined, text: undefined, entries: taken };
    steps.splice(taken.every((entry, at) => entry === step.entries[at]) ? index : index + 1, 0, own);
    step.entries = left;
    // The view was chosen for all the parts, and most likely for the first.
    steps[index + 1].isViewOpen = true;
    return own;
  });

/** Why entries cannot go to a step, if they cannot. */
export function objectionTo(steps: Steps, entries: readonly OutlineEntry[], target: number): string | undefined {
  const { builds, copies } = steps[target];
  if (builds !== undefined && buildsWithin(steps, entries).has(builds)) return `${builds} cannot be a part of itself.`;
  const isEven = ([, own]: [string, OutlineEntry[]]): boolean => own.flatMap(({ adds }) => adds).length % copies === 0;
  if (![...byKind(entries)].every(isEven))
    return `${builds} is built ${copies} times, so it needs the same parts for each.`;
  return undefined;
}

/** They go in front of `before`. Without it, they stay as near as they can to where they were in the order. */
export const moveEntries = (
  given: Steps,
  entries: readonly OutlineEntry[],
  target: number,
  before?: OutlineEntry,
): Edited =>
  edited(given, (steps) => {
    const to = steps[target];
    const takeFrom = (step: OutlineStep): OutlineEntry[] => {
      const [taken, left] = divided(step.entries, entries);
      step.entries = left;
      return taken;
    };
    const earlier = steps.filter(({ builds }, at) => at < target && builds === to.builds).flatMap(takeFrom);
    const others = dealtOut(steps.flatMap(takeFrom), to.copies);
    const at = before ? to.entries.indexOf(before) : -1;
    to.entries = at < 0 ? [...earlier, ...to.entries, ...others] : to.entries.toSpliced(at, 0, ...earlier, ...others);
    return to;
  });

/** These entries of a step become a sub-assembly, which that step then fits whole. */
export const buildApart = (given: Steps, index: number, entries: readonly OutlineEntry[]): Edited =>
  edited(given, (steps) => {
    const step = steps[index];
    const [taken, left] = divided(step.entries, entries);
    const stem = `${taken[0].name} assembly`;
    let name = stem;
    for (let count = 2; isNameTaken(steps, name); count++) name = `${stem} ${count}`;
    const adds = Array.from({ length: step.copies }, (_, copy) => ({
      part: step.copies > 1 ? `${name}#${copy + 1}` : name,
    }));
    const bodies = taken.flatMap((entry) => entry.bodies);
    const fit = { ...withoutWay(taken[0]), adds, name, label: undefined, kind: name, fits: name, bodies, faults: [] };
    const own = { ...step, given: undefined, text: undefined, builds: name, isViewOpen: true, entries: taken };
    step.entries = left.toSpliced(step.entries.indexOf(taken[0]), 0, fit);
    steps.splice(index, 0, own);
    return own;
  });

/** The steps of a sub-assembly become steps of the work, where it was fitted. */
export const buildInPlace = (given: Steps, name: string): Edited =>
  edited(given, (steps) => {
    const isFit = ({ fits }: OutlineEntry): boolean => fits === name;
    const fitting = steps.find(({ entries }) => entries.some(isFit)) as OutlineStep;
    const fits = steps.flatMap(({ entries }) => entries.filter(isFit));
    const ahead = fitting.entries.splice(0, fitting.entries.findIndex(isFit));
    const own = steps.filter(({ builds }) => builds === name);
    const copyOf = ({ part }: AddSpec): number => (part === name ? 0 : Number(part.slice(name.length + 1)) - 1);
    for (const step of own) {
      const entries = step.entries.flatMap((entry) =>
        fits.map((fit) => ({ ...entry, adds: fit.adds.map((add) => entry.adds[copyOf(add)]) })),
      );
      Object.assign(step, { builds: fitting.builds, copies: fitting.copies, entries });
      steps.splice(steps.indexOf(step), 1);
    }
    own[0].entries.unshift(...ahead);
    steps.splice(steps.indexOf(fitting), 0, ...own);
    for (const step of steps) step.entries = step.entries.filter((entry) => !isFit(entry));
    return own[0];
  });

/** Outside the steps of the sub-assembly `own`, an entry with its name would be read as that, and no longer as a part. */
export function isNameTaken(steps: Steps, name: string, own?: string): boolean {
  const isNamed = ({ adds }: OutlineEntry): boolean => adds.some(({ part }) => part.replace(/#\d+$/, '') === name);
  const isOutside = ({ builds }: OutlineStep): boolean => own === undefined || builds !== own;
  return steps.some((step) => step.builds === name || (isOutside(step) && step.entries.some(isNamed)));
}

export function renameBuild(steps: Steps, index: number, name: string): Edited {
  const old = steps[index].builds as string;
  const renamed = (entry: OutlineEntry): OutlineEntry => {
    if (entry.fits !== old) return entry;
    const adds = entry.adds.map((add) => ({ ...add, part: name + add.part.slice(old.length) }));
    return { ...entry, name, fits: name, adds };
  };
  return {
    steps: steps.map((step) => ({
      ...step,
      builds: step.builds === old ? name : step.builds,
      entries: step.entries.map(renamed),
    })),
    chosen: index,
  };
}

/** A step of text alone, after this one. It shows the same work, in a view that is left to be chosen. */
export const addTextStep = (given: Steps, index: number, text: string): Edited =>
  edited(given, (steps) => {
    const own = { ...steps[index], given: undefined, text, isViewOpen: true, entries: [] };
    steps.splice(index + 1, 0, own);
    return own;
  });

/** A step without parts is there for its text alone. */
export const removeTextStep = (given: Steps, index: number): Edited =>
  edited(given, (steps) => Object.assign(steps[index], { text: undefined }));

/** Gives entries the author's own paths, or with none has theirs found again. Other copies keep theirs. */
export function setPaths(
  steps: Steps,
  index: number,
  paths: Map<OutlineEntry, OutlineEntry['path'] | undefined>,
): Edited {
  const changed = (entry: OutlineEntry): OutlineEntry => {
    const path = paths.get(entry);
    if (!path) return paths.has(entry) ? withoutWay(entry) : entry;
    const [from, ...via] = path;
    const first = { ...entry.adds[0], from, via: via.length > 0 ? via : undefined };
    return { ...entry, adds: entry.adds.with(0, first), path, hasOwnWay: true };
  };
  return { steps: steps.with(index, { ...steps[index], entries: steps[index].entries.map(changed) }), chosen: index };
}

const divided = (all: OutlineEntry[], taken: readonly OutlineEntry[]): [OutlineEntry[], OutlineEntry[]] => [
  all.filter((entry) => taken.includes(entry)),
  all.filter((entry) => !taken.includes(entry)),
];

export function byKind(entries: readonly OutlineEntry[]): Map<string, OutlineEntry[]> {
  const kinds = new Map(entries.map(({ kind }): [string, OutlineEntry[]] => [kind, []]));
  for (const entry of entries) kinds.get(entry.kind)?.push(entry);
  return kinds;
}

/** The same parts as entries of a step that is built so many times. The plan sorts out which goes on which copy. */
function dealtOut(entries: OutlineEntry[], copies: number): OutlineEntry[] {
  if (entries.every(({ adds }) => adds.length === copies)) return entries;
  return [...byKind(entries).values()].flatMap((own) => {
    const all = own.flatMap((entry) => withoutWay(entry).adds.map((add) => ({ entry, add })));
    const each = all.length / copies;
    return all.slice(0, each).map(({ entry }, at) => ({
      ...withoutWay(entry),
      adds: all.filter((_, other) => other % each === at).map(({ add }) => add),
    }));
  });
}
