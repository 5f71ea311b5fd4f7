import type { Move } from '../../../assembly/types.js';
import { drawLeader } from '../../../page/balloons/draw.js';
import { distanceBetweenSegments, distanceToSegment, type Segment } from '../../../page/balloons/segments.js';
import { OUTLINE_NORMALS } from '../../../page/outline.js';
import type { Item, Point } from '../../../page/types.js';
import { cheapest } from '../../../stage/build/step-views.js';
import type { Design } from '../design.js';
import { offsetOf } from './action.js';
import type { Viewport } from './viewport.js';

const RADIUS = 2.7;
const LEADER_LENGTHS = [7, 10, 14, 19, 25];
/** In millimetres of leader that would be as bad. */
const COSTS = { overNewPart: 60, overWork: 16, crossing: 25, crowding: 200, square: 2 };
const ANCHORS = 3;

const segment = ([x, y]: Point, [toX, toY]: Point): Segment => ({ from: { x, y }, to: { x: toX, y: toY } });

/** A balloon for each text, on the move of its own that is best seen. `avoided` are lines such as arrows. */
export function drawLabels(
  labels: Map<string, Move[]>,
  viewport: Viewport,
  avoided: Point[][],
  design: Design,
): Item[] {
  const { action, basis, placed, region } = viewport;
  const { unit } = design;
  const radius = RADIUS * unit;
  const fresh = placed.filter(({ move }) => move);
  const lines = avoided.flatMap((line) => line.slice(1).map((to, at) => segment(line[at], to)));
  const balloons: { x: number; y: number; reach: number }[] = [];

  return [...labels].flatMap(([text, moves]): Item[] => {
    const sights = moves.map((move) => action.sightlines.seen(move, offsetOf(move), basis.back, placed));
    const clearest = Math.max(...sights.map(({ share }) => share));
    const anchors = sights
      .filter(({ share }) => share >= 0.9 * clearest)
      .slice(0, 8)
      .flatMap(({ points }, _, all) =>
        anchorsOf(
          points.map((point) => viewport.onPage(point)).filter((point) => region(...point) > unit),
          all.length > 1 ? 1 : ANCHORS,
        ),
      );
    const reach = design.balloonWidth(text, radius) / 2;
    const places = anchors.flatMap((anchor) =>
      LEADER_LENGTHS.flatMap((length) =>
        OUTLINE_NORMALS.filter((_, side) => side % 2 === 0).flatMap(([dx, dy]) => {
          const span = length * unit + (reach - radius) * Math.abs(dx);
          const [x, y] = [anchor[0] + dx * span, anchor[1] + dy * span];
          if (region(x, y) < reach) return [];
          const leader = segment([x, y], anchor);
          const crowding = [
            ...balloons.map(
              (other) =>
                Math.hypot(other.x - x, other.y - y) < other.reach + reach + unit ||
                distanceToSegment(other, leader) < other.reach + 0.5 * unit,
            ),
            ...lines.map((line) => distanceToSegment({ x, y }, line) < reach + 1.5 * unit),
          ].filter(Boolean).length;
          const crossings = lines.filter((line) => distanceBetweenSegments(leader, line) < unit).length;
          const cost =
            length +
            COSTS.crowding * crowding +
            COSTS.crossing * crossings +
            (Math.abs(dx * dy) < 0.1 ? COSTS.square : 0);
          return { anchor, x, y, cost };
        }),
      ),
    );
    let best: (typeof places)[number] | undefined;
    for (const place of places.sort((a, b) => a.cost - b.cost)) {
      if (best && best.cost <= place.cost) break;
      const probes = [[0, 0], ...OUTLINE_NORMALS.filter((_, side) => side % 4 === 0)].map(
        ([dx, dy]): Point => [place.x + dx * (reach + unit), place.y + dy * (radius + unit)],
      );
      const isOver = (bodies: typeof placed): boolean => probes.some((probe) => viewport.covers(bodies, probe));
      if (isOver(placed)) place.cost += isOver(fresh) ? COSTS.overNewPart : COSTS.overWork;
      best = best ? cheapest([best, place]) : place;
    }
    if (!best) return [];
    const { anchor, x, y } = best;
    balloons.push({ x, y, reach });
    lines.push(segment([x, y], anchor));
    const items = [
      ...drawLeader(segment([x, y], anchor), radius, design.pens.thin, design.lettering),
      design.balloon(text, x, y, radius),
    ];
    return [{ type: 'group', role: 'callout', items }];
  });
}

/** Points well inside a piece's picture: the one nearest its middle, and for a large piece one towards each end. */
function anchorsOf(points: Point[], count: number): Point[] {
  if (points.length === 0) return [];
  const [x, y] = [0, 1].map((k) => points.reduce((sum, point) => sum + point[k], 0) / points.length);
  const byDistance = points.toSorted((a, b) => Math.hypot(a[0] - x, a[1] - y) - Math.hypot(b[0] - x, b[1] - y));
  return [0, 0.6, 0.75].slice(0, count).map((share) => byDistance[Math.floor(share * points.length)]);
}
