import { Vector3 } from 'three';
import { widthsOf } from '../../../page/dimensions/runs.js';
import { SAME_MM } from '../../../page/dimensions/sizes.js';
import type { FlatDimension, Target } from '../../../page/dimensions/types.js';
import { distance } from '../../../page/plane.js';
import type { Point } from '../../../page/types.js';
import type { Vec3 } from '../../../spec/parameters.js';
import { keyOf } from '../author/entries.js';
import type { Measurer } from '../author/measurer.js';
import type { Measure, Note, Round } from '../measure.js';
import { type LeaderEnd, leaderEndsOf, namedEndOf, rimOf, targetsOf } from '../projection.js';
import type { Block, Drafting } from '../sheet/block.js';
import { savedPoint, type Wording } from '../wording/context.js';
import type { Movable, Place } from './types.js';

/** What a sheet is asked about with. */
export interface Asking extends Drafting {
  measurer: Measurer;
  /** The width and the height that a table may have. */
  room: Point;
}

export const wordingIn = ({ view: { name, basis } }: Block, { subject, numbers }: Drafting): Wording => ({
  features: subject.features,
  numbers,
  name,
  basis,
});

/** `target` is where its leader now ends, if it has been placed. */
export function movableOf(
  measure: Measure,
  flat: FlatDimension,
  block: Block,
  asking: Asking,
  target?: Target,
): Movable {
  const widths = widthsOf(flat.type === 'note' ? flat.lines : [flat.text, '0'], asking.lettering.typeface);
  if (flat.type !== 'note') return { flat, widths, ends: [] };
  if (measure.type !== 'note')
    return { flat, widths, ends: [{ origin: flat.targets[0].at, targets: flat.targets, keys: {} }] };

  const holds = ({ targets }: LeaderEnd, { at }: Target): boolean =>
    targets.some((own) => distance(own.at, at) < SAME_MM);
  const named = namedEndOf(measure, block.projection) as LeaderEnd;
  const seen = [...(target ? [target] : []), ...targetsOf(measure, block.projection)];
  const isNamed = (end: LeaderEnd): boolean => distance(end.origin, named.origin) < SAME_MM;
  const isFirst = (end: LeaderEnd): boolean => (target ? holds(end, target) : isNamed(end));
  const ends = leaderEndsOf(measure, block.projection)
    .filter((end) => isNamed(end) || seen.some((own) => holds(end, own)))
    .sort((a, b) => Number(isFirst(b)) - Number(isFirst(a)))
    .flatMap((end) => {
      const keys = keysFor(measure, end, block, asking) ?? (isNamed(end) ? {} : undefined);
      return keys ? [{ origin: end.origin, targets: end.targets, keys }] : [];
    });
  return { flat, widths, ends };
}

/** The point that makes a note's leader end there, if measuring with it shows that one does. */
function keysFor(note: Measure & Note, end: LeaderEnd, block: Block, asking: Asking): Place | undefined {
  const [feature] = end.features;
  const key = keyOf(note.spec);
  if (!key) return { at: savedPoint(new Vector3(...(feature as Vec3)), asking.numbers) };
  const pointsOf = (own: Round | Vec3): Vector3[] =>
    'radius' in own ? [...(own.on ? [] : [new Vector3(...own.centre)]), rimOf(own)] : [new Vector3(...own)];
  const points = [note.spec[key] as Vec3, ...pointsOf(feature).map((point) => savedPoint(point, asking.numbers))];
  const point = points.find((own) => {
    const found = asking.measurer.measure({ [key]: own, offset: [0, 0] }, wordingIn(block, asking), true);
    if (typeof found === 'string' || found.type !== 'note' || found.lines.join() !== note.lines.join()) return false;
    return distance((namedEndOf(found, block.projection) as LeaderEnd).origin, end.origin) < SAME_MM;
  });
  return point && { [key]: point };
}
