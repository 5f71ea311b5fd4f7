import { cutAlong } from './solid/cut.js';
import { bordersOf, type Face, largestTriangle, middleOf, pointsOf } from './solid/face.js';
import { isParallel, type Line, offsetFrom, pointAt, radiusOf, rangeOf, stationOf } from './solid/lines.js';
import type { Solid } from './solid/solid.js';
import type { Band, Spindle } from './solid/spindles.js';
import { degreesOf, protractorOf } from './solid/sweep.js';
import { SAME_TURN_RAD } from './thresholds.js';
import type { Slot } from './types.js';

/** Half of a hole, with the two walls that run on from it. */
interface SlotEnd {
  line: Line;
  band: Band;
  flanks: Face[];
}

export function slotsOf(solid: Solid, spindles: Spindle[]): Slot[] {
  const ends = spindles.flatMap((line) =>
    line.bands.flatMap((band): SlotEnd[] => {
      const isHalf = band.shape.type === 'cylinder' && band.isInner && Math.abs(band.gapRad - Math.PI) < SAME_TURN_RAD;
      if (!isHalf || solid.claimed.has(band.faces[0])) return [];
      const flanks = bordersOf(band.faces)
        .filter(({ turn, direction }) => turn === 'tangent' && direction && isParallel(direction, line.axis))
        .map(({ face }) => face);
      return new Set(flanks).size > 1 ? [{ line, band, flanks }] : [];
    }),
  );
  const endOfFace = new Map(ends.flatMap((end) => end.band.faces.map((face) => [face, end] as const)));
  return ends.flatMap((end) => {
    if (solid.claimed.has(end.band.faces[0])) return [];
    const other = bordersOf(end.flanks)
      .map(({ face }) => endOfFace.get(face))
      .find((own) => own && own !== end && isPartner(solid, end, own));
    const slot = other ? closedSlot(solid, end, other) : openSlot(solid, end);
    return slot ? [slot] : [];
  });
}

/** The bends of a zigzag share a wall too, but open the same way or lie to either side of it. */
function isPartner(solid: Solid, end: SlotEnd, other: SlotEnd): boolean {
  if (!solid.isSame(end.band.shape.radius, other.band.shape.radius)) return false;
  const shared = end.flanks.filter((face) => other.flanks.includes(face));
  if (end.flanks.every(({ shape }) => shape.type === 'plane')) return shared.length > 0;
  const [{ shape }] = end.flanks;
  const isConcentric = (face: Face): boolean =>
    face.shape.type === 'cylinder' && radiusOf(shape, face.shape.origin) < solid.tolerance;
  return shared.length > 0 && end.flanks.every(isConcentric);
}

function closedSlot(solid: Solid, first: SlotEnd, second: SlotEnd): Slot | undefined {
  const walls = [first, second].flatMap(({ band, flanks }) => [...band.faces, ...flanks]);
  const found = cutAlong(solid, first.line, walls);
  if (!found) return undefined;
  const { cut, mouth } = found;
  const ends: Slot['ends'] = [mouth, pointAt(second.line, stationOf(second.line, mouth))];
  const width = 2 * first.band.shape.radius;
  const [{ shape }] = first.flanks;
  const slot = { ...cut, ends, width: solid.tidy(width), isOpen: false };
  if (shape.type === 'plane') return { ...slot, length: solid.tidy(ends[0].distanceTo(ends[1]) + width) };
  const centre = pointAt(shape, stationOf(shape, mouth));
  const { angleOf } = protractorOf({ origin: centre, axis: cut.axis });
  const fromFirst = (point: Slot['ends'][0]): number =>
    (angleOf(point) - angleOf(ends[0]) + 2 * Math.PI) % (2 * Math.PI);
  const ahead = fromFirst(ends[1]);
  const isBackwards = fromFirst(middleOf(largestTriangle(first.flanks[0]))) > ahead;
  const [sweepRad, radius] = [isBackwards ? 2 * Math.PI - ahead : ahead, centre.distanceTo(mouth)];
  if (isBackwards) ends.reverse();
  const arc = { centre, radius: solid.tidy(radius), sweepDeg: degreesOf(sweepRad) };
  return { ...slot, length: solid.tidy(radius * sweepRad + width), arc };
}

function openSlot(solid: Solid, { line, band, flanks }: SlotEnd): Slot | undefined {
  if (!flanks.every(({ shape }) => shape.type === 'plane')) return undefined;
  const opening = protractorOf(line)
    .spokeAt(band.middleRad + Math.PI)
    .projectOnPlane(flanks[0].shape.axis)
    .normalize();
  const [, run] = rangeOf(pointsOf(flanks), (point) => offsetFrom(line, point).dot(opening));
  const found = cutAlong(solid, line, [...band.faces, ...flanks]);
  if (!found) return undefined;
  const { cut, mouth } = found;
  const { radius } = band.shape;
  const ends: Slot['ends'] = [mouth, mouth.clone().addScaledVector(opening, run)];
  return { ...cut, ends, width: solid.tidy(2 * radius), length: solid.tidy(run + radius), isOpen: true };
}
