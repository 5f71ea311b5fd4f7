import type { Vector3 } from 'three';
import type { Boss, Cut, Pocket, Slot } from '../../../cad/features/types.js';
import { isAlong, offsetBy } from '../directions.js';
import { counted, type Measure, type Round, writeAngle } from '../measure.js';
import { savedPoint, type Wording, writerOf } from './context.js';

/** Those that one note stands for: they read the same, and are cut from the same side. */
function equalsOf<T extends { axis: Vector3; isThrough?: boolean }>(
  one: T,
  all: T[],
  wordsOf: (one: T) => string[],
): T[] {
  const words = wordsOf(one).join();
  return all.filter(
    (other) =>
      isAlong(other.axis, one.axis) &&
      (one.isThrough || other.axis.dot(one.axis) > 0) &&
      wordsOf(other).join() === words,
  );
}

const reachOf = ({ isThrough, depth }: Cut, wording: Wording): string =>
  isThrough ? 'THRU' : `× ${writerOf(wording)(depth)} DEEP`;

/** From a point of a cut's mouth to that of the end that opens towards the viewer. */
export const facingEnd = (point: Vector3, { axis, depth, isThrough }: Cut, back: Vector3): Vector3 =>
  isThrough && axis.dot(back) > 0 ? offsetBy(point, axis, depth) : point;

const withCount = (count: number, [first, ...more]: string[]): string[] => [counted(count, first), ...more];

function slotWords(slot: Slot, wording: Wording): string[] {
  const write = writerOf(wording);
  const { width, length, arc, isOpen } = slot;
  if (!arc) return [`SLOT ${write(width)}${isOpen ? ' WIDE' : ` × ${write(length)}`} ${reachOf(slot, wording)}`];
  return [
    `SLOT ${write(width)} WIDE ${reachOf(slot, wording)}`,
    `${writeAngle((arc.sweepDeg * Math.PI) / 180)} ON R${write(arc.radius)}`,
  ];
}

export const equalSlots = (slot: Slot, wording: Wording): Slot[] =>
  equalsOf(slot, wording.features.slots, (one) => slotWords(one, wording));

export function slotNote(slot: Slot, wording: Wording): Measure {
  const slots = equalSlots(slot, wording);
  const targets = slots.flatMap((one) => {
    const ends = one.ends.map((end) => facingEnd(end, one, wording.basis.back));
    return ends.slice(0, one.isOpen ? 1 : 2).map((centre, end): Round => {
      const on = offsetBy(
        centre,
        centre
          .clone()
          .sub(ends[1 - end])
          .normalize(),
        one.width / 2,
      ).toArray();
      const halfSweepRad = one.arc ? 0 : Math.PI / 2;
      return { centre: centre.toArray(), axis: one.axis.toArray(), radius: one.width / 2, on, halfSweepRad };
    });
  });
  return {
    type: 'note',
    spec: { in: wording.name, slot: savedPoint(slot.ends[0], wording.numbers) },
    lines: withCount(slots.length, slotWords(slot, wording)),
    targets,
  };
}

function pocketWords(pocket: Pocket, wording: Wording, isUpright: boolean = false): string[] {
  const write = writerOf(wording);
  const { shape, length, width, cornerRadius, isThrough } = pocket;
  const size = {
    rectangle: `${isThrough ? 'CUT-OUT' : 'POCKET'} ${(isUpright ? [width, length] : [length, width]).map(write).join(' × ')}`,
    hexagon: `HEX ${write(width)} A/F`,
    ring: `GROOVE Ø${write(length)} TO Ø${write(width)}`,
  };
  return [
    `${size[shape]} ${reachOf(pocket, wording)}`,
    ...(cornerRadius > 0 ? [`R${write(cornerRadius)} CORNERS`] : []),
  ];
}

export const equalPockets = (pocket: Pocket, wording: Wording): Pocket[] =>
  equalsOf(pocket, wording.features.pockets, (one) => pocketWords(one, wording));

/** A part's only pocket, if it is a rectangle that lies square, has its sides dimensioned, so its note gives only the rest. */
export const hasOwnSides = (pocket: Pocket, wording: Wording): boolean =>
  pocket.shape === 'rectangle' &&
  [pocket.along, pocket.axis].every((direction) => wording.features.frame.some((axis) => isAlong(axis, direction))) &&
  wording.features.pockets.length === 1;

export function pocketNote(pocket: Pocket, wording: Wording): Measure {
  const pockets = equalPockets(pocket, wording);
  const targets = pockets.flatMap((one) => {
    const { axis, along, length, width, shape } = one;
    const centre = facingEnd(one.centre, one, wording.basis.back);
    if (shape === 'ring') return [{ centre: centre.toArray(), axis: axis.toArray(), radius: length / 2 }];
    const across = axis.clone().cross(along);
    const sides = [1, -1].flatMap((sign) => [
      offsetBy(centre, across, (sign * width) / 2),
      offsetBy(centre, along, (sign * length) / 2),
    ]);
    return sides.map((side): Round | [number, number, number] => side.toArray());
  });
  // Its size across the view comes first, so that one that is nearly square is not cut turned.
  const isUpright = pockets.every(({ along }) => isAlong(along, wording.basis.up));
  const [size, ...corners] = pocketWords(pocket, wording, isUpright);
  const kind = pocket.isThrough ? 'CUT-OUT THRU' : `POCKET ${writerOf(wording)(pocket.depth)} DEEP`;
  return {
    type: 'note',
    spec: { in: wording.name, pocket: savedPoint(pocket.centre, wording.numbers) },
    lines: withCount(pockets.length, [hasOwnSides(pocket, wording) ? kind : size, ...corners]),
    targets,
  };
}

export const equalBosses = (boss: Boss, wording: Wording): Boss[] =>
  equalsOf(boss, wording.features.bosses, ({ diameter, height }) => [diameter, height].map(writerOf(wording)));

export const topOf = ({ base, axis, height }: Boss): Vector3 => offsetBy(base, axis, height);

export function bossNote(boss: Boss, wording: Wording): Measure {
  const write = writerOf(wording);
  const bosses = equalBosses(boss, wording);
  const rim = offsetBy(topOf(boss), wording.basis.up.clone().projectOnPlane(boss.axis).normalize(), boss.diameter / 2);
  return {
    type: 'note',
    spec: { in: wording.name, diameter: savedPoint(offsetBy(rim, boss.axis, -boss.height / 2), wording.numbers) },
    lines: [counted(bosses.length, `Ø${write(boss.diameter)} BOSS × ${write(boss.height)} HIGH`)],
    targets: bosses.map((one) => ({
      centre: topOf(one).toArray(),
      axis: one.axis.toArray(),
      radius: one.diameter / 2,
    })),
    gives: 'diameter',
  };
}
