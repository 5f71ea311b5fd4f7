import { Vector3 } from 'three';
import type { DimensionSpec } from '../../../spec/drawing.js';
import { isAlong } from '../directions.js';
import type { Measure, Numbers } from '../measure.js';
import { savedPoint, writerOf } from '../wording/context.js';
import { pointOf, quoted } from './entries.js';
import type { Revision } from './revision.js';
import type { Target } from './targets.js';

const ADVICE = 'or delete the dimensions to have them all chosen again.';

/** Warnings of what a revision has left with no dimension. `sources` are the measures, with the entries that gave them. */
export function gapsIn(
  sources: [Measure, DimensionSpec][],
  revision: Revision,
  numbers: Numbers,
  slack: number,
): string[] {
  const nameOf = ({ kind, size }: Target): string =>
    `${kind === 'diameter' ? 'step' : kind} of size ${writerOf({ numbers })(size)}`;
  const isNoted = (group: Target[]): boolean =>
    sources.some(([{ spec }]) =>
      spec.holeTable
        ? group[0].hole
        : pointOf(spec) && group.some((own) => own.distanceTo(new Vector3(...pointOf(spec))) < slack),
    );
  const added = revision.added
    .filter(
      (group) => !['centre', 'radius', 'chamfer'].includes(group[0].kind) && !group[0].hole?.isBore && !isNoted(group),
    )
    .map(([target]) => {
      const entry = quoted({ [target.kind === 'boss' ? 'diameter' : target.kind]: savedPoint(target.at, numbers) });
      return `The model has a new ${nameOf(target)}, which no dimension gives. Add ${entry}, ${ADVICE}`;
    });

  // One length located all that lay in line with its end, and can follow only one of them.
  const lengths = sources.flatMap(([measure, spec]) =>
    'along' in measure && spec.to ? [{ measure, spec, along: new Vector3(...measure.along) }] : [],
  );
  const ends = lengths.flatMap(({ measure, along }) =>
    [measure.from, measure.to].map((end) => ({ along, point: new Vector3(...end) })),
  );
  const strays: string[] = [];
  for (const { measure, spec, along } of revision.isChanged ? lengths : []) {
    for (const target of revision.formerlyAt(new Vector3(...(spec.to ?? [])).dot(along), along)) {
      const isLocated = ends.some(
        (end) => isAlong(end.along, along) && Math.abs(end.point.dot(along) - target.at.dot(along)) < slack,
      );
      if (isLocated || target.isInPattern || target.kind === 'centre') continue;
      ends.push({ along, point: target.at });
      const entry = quoted({ ...measure.spec, to: savedPoint(target.at, numbers) });
      strays.push(`A ${nameOf(target)} is no longer in line with what located it. Add ${entry}, ${ADVICE}`);
    }
  }
  return [...added, ...strays];
}
