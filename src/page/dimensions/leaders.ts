import { drawRing, stretchFor } from '../balloons/draw.js';
import { TURN } from '../curves.js';
import { circle } from '../paths.js';
import { angleOf, type Bar, barAt, distance, heading, moved, reversed, towards } from '../plane.js';
import type { Point } from '../types.js';
import type { Draft } from './draft.js';
import { SIZES } from './sizes.js';
import type { FlatNote, Target } from './types.js';

/** In millimetres of leader, for each line of a kind that it crosses. */
const PRICES = { view: 6, extension: 9, dimension: 40, leader: 120, arrow: 120 };
/** The same, for each millimetre that the note adds to the view's width or height. A row of views is short of width. */
const PRICE_OF_GROWTH = { usual: 0.6, inRow: 1.6 };
/** The same, for a leader that is 30° off the diagonal. */
const PRICE_OF_SLANT = 5;
/** The same, for a leader that reaches an arc from its centre's side. */
const PRICE_FROM_WITHIN = 2;
/** The same, for an author's leader that meets an arc a quarter turn away from where it would point at the centre. */
const PRICE_OF_SKEW = 100;

/** A leader is never level or upright, since it would then pass for an edge or an extension line. */
const HEADINGS = [0, 1, 2, 3].flatMap((quarter) =>
  [45, 30, 60, 15, 75].map((degrees) => ((90 * quarter + degrees) * Math.PI) / 180),
);
/** An arc that reaches less far to each side of its middle may be pointed at through its centre. */
const OPEN_ARC_RAD = 0.6 * Math.PI;
const LEAST_LENGTH_MM = 7;
const OUTLINE_GAP_MM = 2;
/** More than the clearance of all text, so that two notes do not read as one. */
const NOTE_GAP_MM = 1.2;
const TEXT_GAP_MM = { beside: 6, above: 3 };
const STEP_MM = 2.5;
const MOST_BEYOND_MM = 90;

interface Ray {
  target: Target;
  tip: Point;
  along: Point;
  /** The least length that takes it out of the view. */
  least: number;
  price: number;
}

interface Leader {
  ray: Ray;
  elbow: Point;
  /** Around the text. */
  bar: Bar;
}

/** Sets a note outside the view, on the cheapest leader to any of its targets. False if there is no room. */
export function placeNote(draft: Draft, note: FlatNote, isInRow: boolean): boolean {
  const leader = note.elbow ? givenLeader(draft, note, note.elbow) : cheapestLeader(draft, note, isInRow);
  if (!leader) return false;
  const { ray, elbow, bar } = leader;
  const { target, tip, along } = ray;
  if ('isFace' in target && target.isFace) draft.fill('dot', circle(...tip, SIZES.dotRadius));
  else draft.arrow(tip, reversed(along));

  if (note.part !== undefined) {
    draft.line('leader', tip, elbow);
    const [x, y] = bar.middle;
    const ring = { x, y, radius: bar.halfWidth, stretch: bar.halfLength - bar.halfWidth };
    draft.add('arrow', drawRing(ring, draft.pen, draft.lettering));
    draft.write(draft.label(note.lines[0], bar.middle));
    draft.finish('callout', { of: note, grip: elbow, target });
    return true;
  }
  const left = bar.minX + SIZES.clearance;
  // The lines are flush left, and the shoulder runs on to the first.
  const shoulderEnd =
    along[0] < 0 ? left + draft.widthOf(note.lines[0]) + SIZES.clearance + 0.1 : elbow[0] + SIZES.shoulder;
  draft.line('leader', tip, elbow, [shoulderEnd, elbow[1]]);
  for (const [row, line] of note.lines.entries()) {
    draft.write(draft.label(line, [left + draft.widthOf(line) / 2, elbow[1] + row * SIZES.lineSpacing]));
  }
  draft.finish('note', { of: note, grip: elbow, target });
  return true;
}

function cheapestLeader(draft: Draft, note: FlatNote, isInRow: boolean): Leader | undefined {
  const barOf = barFinder(draft, note);
  const rays = note.targets
    .flatMap((target) => raysOf(draft, target))
    .sort((a, b) => a.least + a.price - b.least - b.price);
  let [best, leastCost] = [undefined as Leader | undefined, Infinity];
  for (const ray of rays) {
    const { tip, along, least, price } = ray;
    if (least + price >= leastCost) break;
    for (let length = least; length < least + MOST_BEYOND_MM && length + price < leastCost; length += STEP_MM) {
      const elbow = moved(tip, along, length);
      const bar = barOf(elbow, along);
      if (
        !draft.outline.isClearOf(bar, OUTLINE_GAP_MM) ||
        !draft.isFree(barAt(bar.middle, bar.along, bar.halfLength + NOTE_GAP_MM, bar.halfWidth + NOTE_GAP_MM))
      )
        continue;
      if (
        note.part === undefined &&
        draft.meetsText(
          barAt(bar.middle, bar.along, bar.halfLength + TEXT_GAP_MM.beside, bar.halfWidth + TEXT_GAP_MM.above),
        )
      )
        continue;
      const { extent } = draft;
      const growth =
        PRICE_OF_GROWTH[isInRow ? 'inRow' : 'usual'] * Math.max(0, extent.minX - bar.minX, bar.maxX - extent.maxX) +
        PRICE_OF_GROWTH.usual * Math.max(0, extent.minY - bar.minY, bar.maxY - extent.maxY);
      const shoulder: Point = [
        elbow[0] + (note.part === undefined ? Math.sign(along[0]) * SIZES.shoulder : 0),
        elbow[1],
      ];
      const cost =
        length +
        price +
        growth +
        draft.toll(moved(tip, along, SIZES.extensionGap), elbow, PRICES) +
        draft.toll(elbow, shoulder, PRICES);
      if (cost < leastCost) [best, leastCost] = [{ ray, elbow, bar }, cost];
      break;
    }
  }
  return best;
}

/** To the nearest of its targets that it can meet squarely, or else to the nearest. */
function givenLeader(draft: Draft, note: FlatNote, elbow: Point): Leader | undefined {
  const rayTo = (target: Target, tip: Point, price: number): Ray => ({
    target,
    tip,
    along: towards(tip, elbow),
    least: distance(tip, elbow),
    price,
  });
  const rays = note.targets.flatMap((target) => {
    if (!('radius' in target)) return rayTo(target, target.at, 0);
    const { at, radius, halfSweepRad = Math.PI } = target;
    const radialRad = angleOf(towards(at, elbow));
    return (halfSweepRad < OPEN_ARC_RAD ? [radialRad, radialRad + Math.PI] : [radialRad]).map((wantedRad) => {
      const angleRad = nearestOnArc(target, wantedRad);
      return rayTo(target, moved(at, heading(angleRad), radius), PRICE_OF_SKEW * (1 - Math.cos(angleRad - wantedRad)));
    });
  });
  const [ray] = rays.sort((a, b) => a.least + a.price - b.least - b.price);
  return ray && { ray, elbow, bar: barFinder(draft, note)(elbow, ray.along) };
}

function nearestOnArc(
  { middleRad = 0, halfSweepRad = Math.PI }: Extract<Target, { radius: number }>,
  angleRad: number,
): number {
  const off = ((((angleRad - middleRad) % TURN) + 1.5 * TURN) % TURN) - Math.PI;
  return middleRad + Math.max(-halfSweepRad, Math.min(halfSweepRad, off));
}

/** A leader to a circle points at its centre. */
function raysOf({ outline }: Draft, target: Target): Ray[] {
  const rayOf = (tip: Point, angleRad: number, price: number): Ray => {
    const along = heading(angleRad);
    const slant = Math.abs(Math.abs(angleRad % (TURN / 4)) - TURN / 8) / (TURN / 12);
    const least = Math.max(LEAST_LENGTH_MM, outline.exit(tip, along) + OUTLINE_GAP_MM);
    return { target, tip, along, least, price: price + PRICE_OF_SLANT * slant ** 2 };
  };
  if (!('radius' in target)) return HEADINGS.map((angleRad) => rayOf(target.at, angleRad, 0));
  const { at, radius, middleRad = 0, halfSweepRad = Math.PI } = target;
  const onArc = HEADINGS.filter(
    (angleRad) => Math.cos(angleRad - middleRad) >= Math.cos(halfSweepRad * 0.9) || halfSweepRad >= Math.PI,
  );
  return (onArc.length > 0 ? onArc : [middleRad]).flatMap((angleRad) => {
    const tip = moved(at, heading(angleRad), radius);
    const outside = rayOf(tip, angleRad, 0);
    return halfSweepRad < OPEN_ARC_RAD ? [outside, rayOf(tip, angleRad + Math.PI, PRICE_FROM_WITHIN)] : [outside];
  });
}

/** Where the text lies, for a leader that ends at `elbow`. */
function barFinder(draft: Draft, { lines, part }: FlatNote): (elbow: Point, along: Point) => Bar {
  const width = Math.max(...lines.map((line) => draft.widthOf(line)));
  if (part !== undefined) {
    const radius = SIZES.balloonRadius;
    const stretch = radius * stretchFor(width / radius, 1);
    return (elbow, along) =>
      barAt(moved(moved(elbow, along, radius), [Math.sign(along[0]), 0], stretch), [1, 0], radius + stretch, radius);
  }
  const halfText = width / 2 + SIZES.clearance;
  const drop = ((lines.length - 1) * SIZES.lineSpacing) / 2;
  return ([x, y], along) =>
    barAt(
      [x + (Math.sign(along[0]) || 1) * (SIZES.shoulder + halfText + 0.1), y + drop],
      [1, 0],
      halfText,
      drop + SIZES.text / 2 + SIZES.clearance,
    );
}
