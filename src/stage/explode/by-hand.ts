import { Box3, Vector3 } from 'three';
import { DisjointSets } from '../../mesh/disjoint-sets.js';
import { grouped } from '../../mesh/grouped.js';
import { itemsMeeting, treeOf } from '../box-search.js';
import type { Planned } from '../build/planned.js';
import { boundsOf, supportOf } from '../support-function.js';
import type { Segment } from '../trails/links.js';
import { seatLines, spanAround } from '../trails/seats.js';
import { sizeOf } from './spacing.js';

/** Boxes this near, as a share of their size, touch. */
const TOUCH = 0.01;
/** A part below this share of the assembly's size has its trail through its middle, which is its axis if it is round. */
const SMALL = 0.3;
/** So has one that sits on a shaft, which lies within this share of its size from its middle. */
const HUB = 0.15;

/** The trails of the parts that the scene gives an `offset`, back to where they sat. Parts that touch and move alike share them. */
export function trailsByHand(planned: Planned): Segment[] {
  const { parts, shown, seated } = planned;
  const moved = [...parts.keys()].filter((body) => shown[body] && parts[body].rule.offset?.some(Boolean));
  if (moved.length === 0) return [];
  const boxes = seated.map((mesh) => boundsOf(supportOf([mesh])));
  const toMiddle = planned.bounds.getCenter(new Vector3()).negate();
  const widened = boxes.map((box) =>
    box
      .clone()
      .translate(toMiddle)
      .expandByScalar(TOUCH * sizeOf(box)),
  );
  const tree = treeOf(widened);
  const neighboursOf = (body: number): number[] =>
    itemsMeeting(tree, widened[body]).filter((other) => shown[other] && widened[other].intersectsBox(widened[body]));
  const moveAlike = (a: number, b: number): boolean => String(parts[a].rule.offset) === String(parts[b].rule.offset);
  const sets = new DisjointSets(parts.length);
  for (const body of moved) for (const other of neighboursOf(body)) if (moveAlike(body, other)) sets.join(body, other);

  return [...grouped(moved, (body) => sets.leaderOf(body)).values()].flatMap((set) => {
    const body = set.reduce((largest, other) => (sizeOf(boxes[other]) > sizeOf(boxes[largest]) ? other : largest));
    if (parts[body].rule.trail === false) return [];
    const offset = new Vector3(...(parts[body].rule.offset ?? []));
    const isSmall = sizeOf(set.reduce((all, own) => all.union(boxes[own]), new Box3())) < SMALL * planned.size;
    const seats = isSmall ? [] : [...new Set(set.flatMap(neighboursOf))].filter((other) => !moveAlike(body, other));
    const [middle, direction] = [boxes[body].getCenter(new Vector3()), offset.clone().normalize()];
    const hub = { point: middle, direction, length: 0, radius: HUB * sizeOf(boxes[body]) };
    const found =
      seats.length === 0 || spanAround(planned, seats, hub) ? [] : seatLines(planned, set, seats, direction);
    const lines = found.length > 0 ? found : [{ from: middle, to: middle }];
    return lines.map(({ from, to }) => ({ from: from.clone().add(offset), to, body, other: body }));
  });
}
