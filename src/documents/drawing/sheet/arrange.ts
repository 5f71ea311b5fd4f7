import { OUTWARD } from '../../../page/dimensions/types.js';
import {
  type Box,
  boxAround,
  boxesMeet,
  distance,
  extentOf,
  grown,
  heightOf,
  middleOf,
  moved,
  reversed,
  shifted,
  widthOf,
} from '../../../page/plane.js';
import type { Point } from '../../../page/types.js';
import type { Block } from './block.js';
import { overflowOf } from './misplaced.js';
import type { Panel } from './tables.js';

/** In millimetres: between views that are in projection, from the least up; and between all else. */
const VIEW_GAPS = [5, 12, 20, 30];
const LEAST_GAP = 4;
/** A free view is no better off for more room than this around it. */
const AMPLE_GAP = 14;
/** A view is held by this many level strips, so that a note at one corner does not claim a whole side. */
const STRIPS = 5;
/** How much it counts that a free view is near its corner, against the main views being in the middle. */
const PULL = 0.9;
/** Places that are tried along each side of the paper. */
const TRIED = { main: 7, free: 14 };

/** Things that keep their places relative to each other. */
interface Cluster {
  members: Map<Block | Panel, Point>;
  boxes: Box[];
  /** Where it must stand, as the shift of its members. */
  pinned?: Point;
  /** The point of the room, in shares of its sides, that it would best be near. */
  wants: Point;
}

/**
 * The origin of each view and panel on the paper, within `room` and off `taken`; undefined if they do not fit. Views
 * stand in projection with their parents. Views that the author has placed stay there, whatever they meet.
 */
export function arrange(
  blocks: readonly Block[],
  panels: readonly Panel[],
  { room, taken, angle }: { room: Box; taken: Box; angle: 'first' | 'third' },
): Map<Block | Panel, Point> | undefined {
  const strips = new Map(blocks.map((block) => [block, stripsOf(block)]));
  const tablesOf = (isDocked: boolean): Cluster[] =>
    panels.map((panel, at) => ({
      members: new Map([[panel, [0, 0]]]),
      boxes: [{ minX: 0, minY: 0, maxX: panel.width, maxY: panel.height }],
      pinned: panel.at ?? (isDocked && at === 0 ? [room.maxX - panel.width, taken.minY - panel.height] : undefined),
      wants: [1, 1],
    }));
  // A table stands on the title block, and every view in projection, unless that leaves no room.
  const canDock = panels.length > 0 && panels[0].height < taken.minY - room.minY;
  const movable = blocks.filter((block) => mayLeaveProjection(block, blocks));
  const backs = movable.filter(({ view }) => view.spec.view === 'back');
  const choices = [[], backs, movable].filter((own, at, all) => own.length !== all[at - 1]?.length);
  for (const loose of choices) {
    let best: { places: Map<Block | Panel, Point>; gap: number } | undefined;
    for (const isDocked of canDock ? [true, false] : [false]) {
      for (const gap of VIEW_GAPS.filter((one) => one > (best?.gap ?? 0))) {
        const clusters = [...clustersOf(blocks, strips, gap, angle, loose), ...tablesOf(isDocked)];
        const places = pack(clusters, room, taken, Math.min(AMPLE_GAP, Math.max(LEAST_GAP, 0.6 * gap)));
        if (!places) break;
        // Views that follow one with a given place may be pushed off the paper by a wide gap.
        if (best && overflowOf(blocks, places, room) > overflowOf(blocks, best.places, room)) break;
        best = { places, gap };
      }
      if (best && best.gap > VIEW_GAPS[0]) break;
    }
    if (best) return best.places;
  }
  return undefined;
}

/** A view with a caption can be read anywhere. It leaves its line if it is the back, or stands behind another view. */
function mayLeaveProjection(block: Block, blocks: readonly Block[]): boolean {
  const { parent, seenFrom, spec } = block.view;
  const isBehind = blocks
    .slice(0, blocks.indexOf(block))
    .some(({ view }) => view.parent === parent && view.seenFrom === seenFrom);
  return (
    seenFrom !== undefined &&
    spec.gap === undefined &&
    (spec.view === 'back' || (spec.section !== undefined && (isBehind || blocks.length > 4)))
  );
}

function stripsOf({ boxes, box: view }: Block): Box[] {
  const all = boxAround(boxes);
  const height = heightOf(all) / STRIPS;
  const strips = Array.from({ length: STRIPS }, (_, at) => {
    const strip = { ...all, minY: all.minY + at * height, maxY: all.minY + (at + 1) * height };
    const { minX, maxX } = boxAround(boxes.filter((box) => boxesMeet(grown(box, 0.01), strip)));
    return { ...strip, minX, maxX };
  });
  // Centre lines run a little past the view.
  return [grown(view, 2), ...strips.filter(({ minX }) => Number.isFinite(minX))];
}

function clustersOf(
  blocks: readonly Block[],
  strips: Map<Block, Box[]>,
  gap: number,
  angle: 'first' | 'third',
  loose: readonly Block[],
): Cluster[] {
  const clusters: Cluster[] = [];
  for (const block of blocks) {
    const { parent, seenFrom, spec, isPictorial } = block.view;
    const own = strips.get(block) as Box[];
    const leader = blocks.find(({ view, scale }) => view.name === parent?.name && scale === block.scale);
    const cluster =
      leader && seenFrom && !spec.at && !loose.includes(block) && clusters.find(({ members }) => members.has(leader));
    if (!cluster) {
      const middle = middleOf(block.box);
      const pinned: Point | undefined = spec.at && [spec.at[0] - middle[0], spec.at[1] - middle[1]];
      const boxes = isPictorial || spec.detail ? [boxAround(own)] : [...own];
      clusters.push({ members: new Map([[block, [0, 0]]]), boxes, pinned, wants: isPictorial ? [1, 0] : [0.6, 0.5] });
      continue;
    }
    // In first angle a view stands on the side away from its viewer.
    const along = moved([0, 0], OUTWARD[seenFrom], angle === 'third' ? 1 : -1);
    const start = cluster.members.get(leader) as Point;
    let reach =
      spec.gap === undefined ? 0 : extentOf(leader.box, along) + spec.gap + extentOf(block.box, reversed(along));
    for (const box of spec.gap === undefined ? own.map((one) => grown(shifted(one, start), gap)) : []) {
      for (const other of cluster.boxes) {
        const isInLane = along[0]
          ? box.minY < other.maxY - gap / 2 && other.minY + gap / 2 < box.maxY
          : box.minX < other.maxX - gap / 2 && other.minX + gap / 2 < box.maxX;
        const clears = [other.maxX - box.minX, other.maxY - box.minY, box.maxX - other.minX, box.maxY - other.minY];
        if (isInLane) reach = Math.max(reach, clears[(along[0] ? 0 : 1) + (along[0] + along[1] > 0 ? 0 : 2)]);
      }
    }
    const place = moved(start, along, reach);
    cluster.members.set(block, place);
    cluster.boxes.push(...own.map((box) => shifted(box, place)));
  }
  return clusters;
}

function pack(clusters: Cluster[], room: Box, title: Box, gap: number): Map<Block | Panel, Point> | undefined {
  const boxesAt = ({ boxes }: Cluster, place: Point): Box[] => boxes.map((box) => shifted(box, place));
  const fixed = [title, ...clusters.flatMap((one) => (one.pinned ? boxesAt(one, one.pinned) : []))];
  const areaOf = ({ boxes }: Cluster): number => widthOf(boxAround(boxes)) * heightOf(boxAround(boxes));
  const free = clusters.filter(({ pinned }) => !pinned);
  const main = free[0] === clusters[0] ? free.shift() : undefined;
  free.sort((a, b) => areaOf(b) - areaOf(a));
  const inner = grown(room, -gap);

  /** Places on a grid that keep it within the room, each with the least gap to what is taken. */
  const placesOf = (
    cluster: Cluster,
    taken: Box[],
    count: number,
  ): { place: Point; middle: Point; clear: number }[] => {
    const all = boxAround(cluster.boxes);
    const [spareX, spareY] = [widthOf(inner) - widthOf(all), heightOf(inner) - heightOf(all)];
    const places = [];
    for (let at = 0; spareX >= 0 && spareY >= 0 && at < count ** 2; at++) {
      const place: Point = [
        inner.minX - all.minX + (spareX * (at % count)) / (count - 1),
        inner.minY - all.minY + (spareY * Math.floor(at / count)) / (count - 1),
      ];
      const whole = shifted(all, place);
      let clear = Math.min(
        AMPLE_GAP,
        whole.minX - room.minX,
        room.maxX - whole.maxX,
        whole.minY - room.minY,
        room.maxY - whole.maxY,
      );
      for (const box of boxesAt(cluster, place)) {
        for (let other = 0; other < taken.length && clear >= gap - 1e-6; other++)
          clear = Math.min(clear, gapBetween(box, taken[other]));
      }
      if (clear >= gap - 1e-6) places.push({ place, middle: middleOf(whole), clear });
    }
    return places;
  };

  const centre: Point = [middleOf(room)[0], (room.minY + (room.maxY + title.minY) / 2) / 2];
  const starts = main
    ? placesOf(main, fixed, TRIED.main).sort((a, b) => distance(a.middle, centre) - distance(b.middle, centre))
    : [undefined];
  let found: { shifts: Map<Cluster, Point>; cost: number } | undefined;
  search: for (const start of starts) {
    let cost = start ? distance(start.middle, centre) : 0;
    if (found && cost >= found.cost) break;
    const shifts = new Map(clusters.flatMap((one) => (one.pinned ? [[one, one.pinned] as const] : [])));
    const taken = [...fixed];
    const settle = (cluster: Cluster, place: Point): void => {
      shifts.set(cluster, place);
      taken.push(...boxesAt(cluster, place));
    };
    if (main && start) settle(main, start.place);
    for (const cluster of free) {
      const wanted: Point = [
        room.minX + cluster.wants[0] * widthOf(room),
        room.minY + cluster.wants[1] * heightOf(room),
      ];
      const scoreOf = ({ middle, clear }: { middle: Point; clear: number }): number =>
        6 * clear - distance(middle, wanted);
      const [best] = placesOf(cluster, taken, TRIED.free).sort((a, b) => scoreOf(b) - scoreOf(a));
      if (!best) continue search;
      settle(cluster, best.place);
      cost += PULL * distance(best.middle, wanted);
      if (found && cost >= found.cost) continue search;
    }
    found = { shifts, cost };
  }
  const places = [...(found?.shifts ?? [])].flatMap(([{ members }, shift]) =>
    [...members].map(([member, place]) => [member, moved(place, shift, 1)] as const),
  );
  return found && new Map(places);
}

const gapBetween = (a: Box, b: Box): number =>
  Math.max(a.minX - b.maxX, b.minX - a.maxX, a.minY - b.maxY, b.minY - a.maxY);
