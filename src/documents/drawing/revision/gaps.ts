import { Vector3 } from 'three';
import type { Frame } from '../../../cad/features/types.js';
import type { DimensionSpec } from '../../../spec/drawing.js';
import { firstFew } from '../../../spec/first-few.js';
import { pointOf, quoted } from '../author/entries.js';
import type { Target } from '../author/targets.js';
import { isAlong } from '../directions.js';
import type { Measure, Numbers } from '../measure.js';
import { savedPoint, type Wording, writerOf } from '../wording/context.js';
import { lengthOf } from '../wording/lengths.js';
import type { Revision } from './revision.js';

// What a revision leaves with no dimension.

/** A measure, with the entry that gave it. */
export interface Resolved {
  measure: Measure;
  entry: DimensionSpec;
  wording: Wording;
}

/** One length located all that lay in line with its end. For each feature that has left that line, it gives another. */
export function splitLengths(resolved: Resolved[], revision: Revision, slack: number): Measure[] {
  const lengths = resolved.flatMap(({ measure, ...more }) =>
    'along' in measure && more.entry.to ? [{ measure, ...more }] : [],
  );
  const added: Measure[] = [];
  for (const { measure, entry, wording } of lengths) {
    const [from, along] = [new Vector3(...measure.from), new Vector3(...measure.along)];
    for (const target of revision.formerlyAt(new Vector3(...(entry.to ?? [])).dot(along), along)) {
      if (target.isInPattern || target.kind === 'centre') continue;
      const known = placesLinkedWith(from, along, [...lengths.map((own) => own.measure), ...added], slack);
      if (known.some((place) => Math.abs(place - target.at.dot(along)) < slack)) continue;
      const twin = lengthOf(from, target.at, along, wording, entry.as === 'ordinate' ? entry.as : undefined);
      added.push({ ...twin, spec: { ...twin.spec, side: entry.side } });
    }
  }
  return added;
}

/** The places along a direction that a chain of lengths leads to from a point. */
function placesLinkedWith(start: Vector3, along: Vector3, measures: Measure[], slack: number): number[] {
  const links = measures.flatMap((own) =>
    'along' in own && isAlong(new Vector3(...own.along), along)
      ? [[own.from, own.to].map((end) => new Vector3(...end).dot(along))]
      : [],
  );
  const places = [start.dot(along)];
  const isKnown = (place: number): boolean => places.some((own) => Math.abs(own - place) < slack);
  for (const place of places) {
    for (const ends of links.filter((own) => own.some((end) => Math.abs(end - place) < slack)))
      places.push(...ends.filter((end) => !isKnown(end)));
  }
  return places;
}

/** A warning for each new group of features that no note points at, and one for new faces. */
export function newFeatureWarnings(
  measures: Measure[],
  revision: Revision,
  frame: Frame,
  numbers: Numbers,
  slack: number,
): string[] {
  const isNoted = (group: Target[]): boolean =>
    measures.some(({ spec }) =>
      spec.holeTable
        ? group[0].hole
        : pointOf(spec) && group.some((own) => own.distanceTo(new Vector3(...pointOf(spec))) < slack),
    );
  const ends = measures.flatMap((own) =>
    'along' in own ? [own.from, own.to].map((end) => ({ end, along: new Vector3(...own.along) })) : [],
  );
  const faces = revision.addedLevels.filter(({ axis, at }) =>
    ends.every(
      ({ end, along }) => !isAlong(along, frame[axis]) || Math.abs(new Vector3(...end).dot(frame[axis]) - at) > slack,
    ),
  );
  const places = faces.map(({ points }) => `[${savedPoint(points[0], numbers).join(', ')}]`);
  const groups = revision.added
    .filter(
      (group) => !['centre', 'radius', 'chamfer'].includes(group[0].kind) && !group[0].hole?.isBore && !isNoted(group),
    )
    .map(([{ kind, size, at }]) => {
      const name = `${kind === 'diameter' ? 'step' : kind} of size ${writerOf({ numbers })(size)}`;
      const entry = quoted({ [kind === 'boss' ? 'diameter' : kind]: savedPoint(at, numbers) });
      return `The model has a new ${name}, which no dimension gives. Add ${entry}, or delete the dimensions to have them all chosen again.`;
    });
  if (faces.length === 0) return groups;
  return [...groups, `The model has new flat faces, which no dimension locates, at ${firstFew(places)}.`];
}
