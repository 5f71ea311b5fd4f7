import type { Vector2Like } from 'three';
import { Vector3 } from 'three';
import { grouped } from '../../../mesh/grouped.js';
import type { BalloonSizes, PlacedBalloon } from '../../../page/balloons/balloons.js';
import { NOTHING } from '../../../page/balloons/part-map.js';
import { withPins } from '../../../page/balloons/pins.js';
import { distance } from '../../../page/balloons/segments.js';
import type { Survey } from '../../../page/balloons/spots.js';
import type { Spot } from '../../../page/balloons/types.js';
import type { Disc } from '../../../page/types.js';
import type { PictureSize } from '../../../spec/lines.js';
import { boundsOf, supportOf } from '../../../stage/support-function.js';
import type { StagedPart } from '../../../stage/types.js';
import type { FigureView } from '../layout/types.js';
import { regionOf } from '../layout/views.js';
import { followed, onPicture } from './part-extent.js';

/** The balloons with no regard to the author's, and what they were placed on. */
export interface Automatic {
  balloons: PlacedBalloon[];
  survey: Survey;
  moves: Vector3[];
}

interface Setting {
  /** Those of all items, as a survey counts them. */
  parts: { part: StagedPart; item: number }[];
  view: FigureView;
  size: PictureSize;
  sizes: BalloonSizes;
  /** The insets that the author has placed, which hide what they lie on. */
  discs: Disc[];
  surveyAgain(): Survey;
}

/** The balloons once the author's rules have placed some, and have moved parts and insets. */
export function asAuthored(before: Automatic, setting: Setting): PlacedBalloon[] {
  const { parts, view, size, sizes, discs } = setting;
  const hasMoved = parts.map(({ part }, index) => !part.move.equals(before.moves[index]));
  const named = grouped(
    parts.filter(({ part }) => part.balloon),
    ({ item }) => item,
  );
  if (!hasMoved.includes(true) && named.size + discs.length === 0) return before.balloons;
  const found = hasMoved.includes(true) ? setting.surveyAgain() : before.survey;
  const survey = { ...found, spots: [...found.spots] };
  for (const [item, spots] of survey.spots.entries()) {
    const uncovered = spots.filter((spot) => discs.every((disc) => distance(spot, disc) > disc.radius));
    if (uncovered.length > 0) survey.spots[item] = uncovered;
  }
  const pins = new Map<number, Vector2Like>();
  for (const [item, own] of named) {
    const { at } = own[0].part.balloon ?? {};
    if (at) pins.set(item, { x: at[0] * size.width, y: at[1] * size.height });
    survey.spots[item] = endsOn(item, survey, setting);
  }
  const isCovered = ({ x, y }: Vector2Like): boolean => hasMoved[survey.frontAt(x, y)];
  const follow = (balloon: PlacedBalloon): PlacedBalloon | undefined => {
    const { item, from, to } = balloon;
    if (named.has(item)) return undefined;
    if (hasMoved[to.part]) return carried(balloon, before.moves[to.part], survey, setting);
    return [balloon, from, to].some(isCovered) ? undefined : balloon;
  };
  return withPins(before.balloons, { pins, discs, follow }, survey, sizes, view);
}

/** The author's point, if that is seen; or else spots on the copies that the rule names, if any of those is. */
function endsOn(item: number, { spots, partAt, frontAt }: Survey, { parts, view, size }: Setting): Spot[] {
  const named = parts.filter((own) => own.item === item && own.part.balloon).map(({ part }) => part);
  const point = named[0].balloon?.to;
  if (point) {
    const { x, y } = followed(point, named, view, size);
    const part = [frontAt(x, y), partAt(x, y)].find((seen) => parts[seen]?.item === item);
    if (part !== undefined) return [{ x, y, part, penaltyPx: 0 }];
  }
  const onNamed = spots[item].filter(({ part }) => parts[part].part.balloon);
  return onNamed.length > 0 ? onNamed : spots[item];
}

/** The balloon moved as its part has been, if it then still points at that, and stands on bare paper. */
function carried(
  balloon: PlacedBalloon,
  moveBefore: Vector3,
  { frontAt }: Survey,
  { parts, view, size }: Setting,
): PlacedBalloon | undefined {
  const { part } = parts[balloon.to.part];
  const middle = boundsOf(supportOf([part.mesh])).getCenter(new Vector3());
  const [now, then] = [middle, middle.clone().sub(part.move).add(moveBefore)].map((own) => onPicture(own, view, size));
  const shifted = <T extends Vector2Like>(point: T): T => ({
    ...point,
    x: point.x + now.x - then.x,
    y: point.y + now.y - then.y,
  });
  const own = { ...shifted(balloon), from: shifted(balloon.from), to: shifted(balloon.to) };
  const reach = own.radius + own.stretch;
  const isClear = [-reach, 0, reach].every((dx, _, all) =>
    all.every((dy) => frontAt(own.x + dx, own.y + dy) === NOTHING),
  );
  const isWithin = regionOf(view)(own.x, own.y) > reach + own.radius;
  return isClear && isWithin && frontAt(own.to.x, own.to.y) === own.to.part ? own : undefined;
}
