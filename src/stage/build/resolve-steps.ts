import { Vector3 } from 'three';
import type { GivenMove, GivenStep } from '../../assembly/types.js';
import { grouped } from '../../mesh/grouped.js';
import { nearestName } from '../../parse/suggest.js';
import { firstFew } from '../../spec/first-few.js';
import type { AddSpec, StepSpec } from '../../spec/manual.js';
import type { Part } from '../instances.js';
import { type Finder, type Node, withoutOrdinal } from './finder.js';

const NAMES_IN_WARNING = 12;

const REMARKS = {
  missing: 'These parts of the steps are not in the model, and are left out',
  repeated: 'These parts were added before, and are not added again',
  early: 'These sub-assemblies are added before they are built, and are fitted later instead',
  renumbered: 'The model counts some parts differently, so they were found by `at`',
  replaced: 'These parts have left the model, and a new part in the same place takes over their step',
};

/** Something to tell the author about an entry. `step` is an index into the author's steps. */
export interface Remark {
  about: keyof typeof REMARKS;
  text: string;
  step?: number;
  guess?: string;
}

export interface Lookup {
  finder: Finder<Part>;
  /** Unset for a part that is not shown. */
  bodyOf(part: Part): number | undefined;
}

/** One step of bodies for each of the author's steps of names. */
export function resolveSteps(
  steps: readonly StepSpec[],
  { finder, bodyOf }: Lookup,
): { given: GivenStep[]; remarks: Remark[] } {
  const entries = steps.flatMap(({ add, builds }, step) =>
    add.map((spec) => ({ spec, step, builds, fits: buildNamed(spec, steps, builds) })),
  );
  const parts = entries.filter(({ fits }) => !fits);
  const specs = parts.map(({ spec }) => spec);
  const named = finder.findAll(specs);
  const successors = finder.successorsOf(specs, named);
  const found = new Map(parts.map((entry, at) => [entry, { nodes: named[at], successor: successors[at] }]));
  const listed = new Set(named.flat(2));
  const unlisted = [...new Set(finder.parts.flatMap((part) => (listed.has(part) ? [] : part.name)))];

  const given = steps.map(({ builds }): GivenStep => ({ builds, add: [] }));
  const remarks: Remark[] = [];
  const added = new Set<string>();
  for (const entry of entries) {
    const { spec, step, builds, fits } = entry;
    const way = {
      from: spec.from && new Vector3(...spec.from),
      via: spec.via?.map((corner) => new Vector3(...corner)),
    };
    const stem = withoutOrdinal(spec.part) || spec.part;
    if (fits) {
      const isOwn = (other: { builds?: string }): boolean => other.builds === fits.build;
      if (steps.findLastIndex(isOwn) > step) remarks.push({ about: 'early', text: spec.part, step });
      else if (given.some((other) => isOwn(other) && other.add.length > 0)) given[step].add.push({ ...fits, ...way });
      else remarks.push({ about: 'missing', text: stem, step });
      continue;
    }
    const { nodes, successor } = found.get(entry) as { nodes: Node<Part>[]; successor?: Node<Part> };
    if (successor) remarks.push({ about: 'replaced', text: `${stem} by ${successor[0].name}`, step });
    else if (nodes.length === 0) {
      // A saved entry has `at`, and is no slip of the pen.
      const guess = spec.at ? undefined : nearestName(stem, unlisted);
      remarks.push({
        about: 'missing',
        text: spec.at ? stem : spec.part,
        step,
        guess: guess === stem ? undefined : guess,
      });
    } else if (spec.at && nodes[0] !== finder.findAll([{ part: spec.part }])[0][0]) {
      remarks.push({ about: 'renumbered', text: `${spec.part} is now ${finder.referenceTo(nodes[0]).part}` });
    }
    const shown = (successor ? [successor] : nodes)
      .map((node) => node.flatMap((part) => bodyOf(part) ?? []))
      .filter(({ length }) => length > 0);
    const fresh = shown
      .map((own) => own.filter((body) => !added.has(`${body} ${builds}`)))
      .filter(({ length }) => length > 0);
    if (shown.length > 0 && fresh.length === 0) remarks.push({ about: 'repeated', text: spec.part, step });
    for (const own of fresh) {
      for (const body of own) added.add(`${body} ${builds}`);
      given[step].add.push({ bodies: own, ...way });
    }
  }
  return { given, remarks };
}

/** One for each sort of remark. `numberOf` gives the number that a step is printed with, if it is printed. */
export function warningsOf(remarks: readonly Remark[], numberOf: (step: number) => number | undefined): string[] {
  const textOf = ({ text, step, guess }: Remark): string => {
    if (step === undefined) return text;
    const where = numberOf(step) ? `step ${numberOf(step)}` : 'its step is left out';
    return `${text} (${where}${guess ? `; did you mean "${guess}"?` : ''})`;
  };
  return Object.entries(REMARKS).flatMap(([sort, heading]) => {
    const texts = remarks.filter(({ about }) => about === sort).map(textOf);
    const counted = [...grouped(texts, String)].map(([text, { length }]) => (length > 1 ? `${length}× ${text}` : text));
    return counted.length > 0 ? `${heading}: ${firstFew(counted, NAMES_IN_WARNING)}.` : [];
  });
}

/** The sub-assembly that an entry names. Within its own steps, the name is that of a part. */
export function buildNamed(
  { part, at }: AddSpec,
  steps: readonly StepSpec[],
  within?: string,
): Pick<GivenMove, 'build' | 'copy'> | undefined {
  const isBuild = (name: string): boolean => !at && name !== within && steps.some(({ builds }) => builds === name);
  if (isBuild(part)) return { build: part };
  const [, name, ordinal] = /^(.+)#(\d+)$/s.exec(part) ?? [];
  return name && isBuild(name) ? { build: name, copy: Number(ordinal) - 1 } : undefined;
}
