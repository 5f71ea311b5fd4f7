import type { OutlineEntry, OutlineStep } from 'inkwright/figure';

export type Steps = readonly OutlineStep[];

/** `chosen` is the index of the step that the edit was about. */
export interface Edited {
  steps: OutlineStep[];
  chosen: number;
}

/** The sub-assemblies that these entries fit, and all that go into those. */
export function buildsWithin(steps: Steps, entries: readonly OutlineEntry[]): Set<string> {
  const names = new Set(entries.flatMap(({ fits }) => fits ?? []));
  for (const name of names) {
    for (const { fits } of entriesOf(steps, name)) if (fits !== undefined) names.add(fits);
  }
  return names;
}

/** All that the steps of a sub-assembly add, or those of the product. */
export const entriesOf = (steps: Steps, build: string | undefined): OutlineEntry[] =>
  steps.flatMap(({ builds, entries }) => (builds === build ? entries : []));

/** The same for a step wherever it stands, and for its place on a page. */
export const idOf = (pieces: readonly number[][], index: number): string =>
  pieces
    .map((bodies) => bodies.toSorted().join())
    .sort()
    .join(';') || `text ${index}`;

export const bodiesOf = (entries: readonly OutlineEntry[]): number[] => entries.flatMap(({ bodies }) => bodies);

export const withoutWay = (entry: OutlineEntry): OutlineEntry => ({
  ...entry,
  adds: entry.adds.map(({ from, via, ...add }) => add),
  hasOwnWay: false,
});

/** `change` works on a copy of the steps, and gives the one that it was about. The rest is then made to suit that. */
export function edited(given: Steps, change: (steps: OutlineStep[]) => OutlineStep): Edited {
  const all = given.map((step) => ({ ...step, entries: [...step.entries] }));
  const chosen = change(all);
  const place = all.indexOf(chosen);
  const kept = withoutEmpty(all);
  const steps = kept.includes(chosen) ? orderedAround(kept, chosen) : kept;
  const [before, after] = [settingsOf(given), settingsOf(steps)];
  for (const step of steps) {
    const [start] = entriesOf(steps, step.builds);
    const staysApt = (entry: OutlineEntry): boolean => before.get(entry) === after.get(entry);
    step.entries = step.entries.map((entry) =>
      staysApt(entry) || (entry.hasOwnWay && entry !== start) ? entry : withoutWay(entry),
    );
  }
  return { steps, chosen: kept.includes(chosen) ? steps.indexOf(chosen) : Math.min(place, steps.length - 1) };
}

/** A sub-assembly of nothing is fitted nowhere, and a step stays for its parts or for its text. */
function withoutEmpty(steps: OutlineStep[]): OutlineStep[] {
  const isEmpty = (name: string | undefined): boolean =>
    name !== undefined && entriesOf(steps, name).every(({ fits }) => isEmpty(fits));
  const empty = new Set(steps.flatMap(({ builds }) => (isEmpty(builds) ? builds : [])));
  for (const step of steps) {
    step.entries = step.entries.filter(({ fits }) => !empty.has(fits));
    if (empty.has(step.builds)) Object.assign(step, { builds: undefined, copies: 1 });
  }
  return steps.filter(({ entries, text }) => entries.length > 0 || text?.trim());
}

/** What a step needs comes before it, and what needs it comes after. */
function orderedAround(steps: OutlineStep[], anchor: OutlineStep): OutlineStep[] {
  const needs = (step: OutlineStep, { builds }: OutlineStep): boolean =>
    builds !== undefined && buildsWithin(steps, step.entries).has(builds);
  const at = steps.indexOf(anchor);
  const pulled = steps.slice(at + 1).filter((step) => needs(anchor, step));
  const pushed = steps.slice(0, at).filter((step) => needs(step, anchor));
  const others = (own: OutlineStep[]): OutlineStep[] =>
    own.filter((step) => !pulled.includes(step) && !pushed.includes(step));
  return [...others(steps.slice(0, at)), ...pulled, anchor, ...pushed, ...others(steps.slice(at + 1))];
}

/** A way in suits the work that it leads onto and the parts that come with it. This gives those, as text. */
function settingsOf(steps: Steps): Map<OutlineEntry, string> {
  const nameOf = ({ adds, fits }: OutlineEntry): string =>
    fits === undefined ? adds[0].part : `${adds[0].part}(${entriesOf(steps, fits).map(nameOf).sort()})`;
  const there = new Map<string | undefined, string[]>();
  return new Map(
    steps.flatMap(({ builds, entries }) => {
      const [work, own] = [there.get(builds) ?? [], entries.map(nameOf)];
      there.set(builds, [...work, ...own].sort());
      const setting = JSON.stringify([work, own]);
      return entries.map((entry) => [entry, setting]);
    }),
  );
}
