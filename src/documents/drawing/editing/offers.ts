import { Vector3 } from 'three';
import { grouped } from '../../../mesh/grouped.js';
import type { DimensionSpec, FeatureKey } from '../../../spec/drawing.js';
import { withoutUnset } from '../../../spec/without-unset.js';
import { flattened } from '../annotate.js';
import { keyOf } from '../author/entries.js';
import { edgesOf } from '../author/snap.js';
import { type Measure, writeAngle, writeLength } from '../measure.js';
import { wordsOf } from '../report.js';
import { landmarksOf } from '../revision/landmarks.js';
import type { Block } from '../sheet/block.js';
import { holeTableOf, panelOf } from '../sheet/tables.js';
import { type Candidate, candidatesFor } from './candidates.js';
import { type Asking, movableOf, wordingIn } from './movable.js';
import type { Movable, Offer, Snap } from './types.js';

const NOTE_KINDS: Record<FeatureKey, string> = {
  hole: 'Hole',
  slot: 'Slot',
  pocket: 'Pocket',
  diameter: 'Diameter',
  radius: 'Radius',
  chamfer: 'Chamfer',
  thickness: 'Thickness',
  pitchCircle: 'Pitch circle',
  holeTable: 'Hole table',
};

/** A dimension's entry with each point that its leader may be moved to, so that landmarks know them all. */
export const entriesOf = ({ spec, ends }: Movable & { spec: DimensionSpec }): DimensionSpec[] =>
  ends.length > 0 ? ends.map(({ keys }) => ({ ...spec, ...keys })).reverse() : [spec];

/** Each is measured as the scene file's entry will be, so what is offered is what will be drawn. */
export function offersFor(snaps: Snap[], block: Block, asking: Asking, listed: DimensionSpec[]): Offer[] {
  const { measurer, subject, numbers, lettering } = asking;
  const wording = wordingIn(block, asking);
  const circles = subject.parts.flatMap((part) => edgesOf(part).circles);
  const measured = candidatesFor(snaps, block.view, wording, circles).flatMap((candidate) => {
    // With an offset, a note keeps to the very feature that was pointed at.
    const found = measurer.measure({ ...candidate.spec, offset: [0, 0] }, wording, true);
    if (typeof found === 'string' || !bearsOut(found, candidate, asking)) return [];
    const measure = { ...found, spec: { ...found.spec, prefix: candidate.spec.prefix } };
    const key = keyOf(measure.spec);
    const [flat] = flattened(measure, block.projection);
    const way = flat.type === 'length' || flat.type === 'ordinate' ? flat.along.map((part) => part.toFixed(3)) : '';
    const kind = candidate.kind ?? NOTE_KINDS[key as FeatureKey];
    return [{ measure, flat, kind, isUsual: candidate.isUsual, sameAs: `${kind} ${wordsOf(measure)} ${way}` }];
  });
  return [...grouped(measured, ({ sameAs }) => sameAs).values()].map(([{ measure, flat, kind, isUsual }]) => {
    const offer = { ...movableOf(measure, flat, block, asking), kind, isUsual, spec: withoutUnset(measure.spec) };
    const table = measure.type === 'table' ? holeTableOf(measure, block.view, numbers, lettering) : undefined;
    const panel = table && panelOf(table, asking.room[0], asking.room[1], lettering);
    const landmarks = landmarksOf(subject.features, [...listed, ...entriesOf(offer)], numbers);
    return { ...offer, landmarks, table: panel && [panel.width, panel.height] };
  });
}

/** A point of a file snaps to the model, and might come to rest on something other than what was pointed at. */
function bearsOut(measure: Measure, { spec, size = 0 }: Candidate, { numbers }: Asking): boolean {
  if (measure.type === 'table') return measure.sets.length > 0;
  if (measure.type === 'note') return measure.targets.length > 0;
  if (measure.type === 'angle') return measure.text === writeAngle(size);
  if (spec.diameter) return true;
  const span = new Vector3(...measure.to).sub(new Vector3(...measure.from)).dot(new Vector3(...measure.along));
  const isPlain = measure.text === writeLength(span, numbers);
  return writeLength(span, numbers) === writeLength(size, numbers) && isPlain !== (spec.as === 'pitch');
}
