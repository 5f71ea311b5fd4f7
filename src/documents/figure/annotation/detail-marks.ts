import type { Vector2Like } from 'three';
import type { Callout } from '../../../page/balloons/draw.js';
import { NOTHING } from '../../../page/balloons/part-map.js';
import { distance, distanceBetweenSegments, distanceToSegment, type Segment } from '../../../page/balloons/segments.js';
import { clipPath } from '../../../page/clip.js';
import { TURN } from '../../../page/curves.js';
import { type Lettering, setLines } from '../../../page/lettering.js';
import { circle, polyline } from '../../../page/paths.js';
import { LINE_HEIGHT } from '../../../page/text/wrap.js';
import type { Disc, Group, Item, Pen } from '../../../page/types.js';
import type { FigureView } from '../layout/types.js';
import { regionOf } from '../layout/views.js';

const DIRECTIONS = 24;

// In ems.
const LETTER_SIZE = 1.3;
/** Of the disc that a letter needs clear. */
const LETTER_RADIUS = 0.95;
const LEADER_LENGTHS = [0, 1, 2, 3, 4, 5, 6, 8, 10, 12];
/** What else a place may cost, as a length of leader. */
const COSTS = { overDrawing: 14, crossing: 30, overlap: 100, outside: 1000 };

interface Mark extends Disc {
  letter: string;
  part: string;
}

interface MarkSetting {
  view: FigureView;
  callouts: Callout[];
  partAt(x: number, y: number): number;
  emPx: number;
  pen: Pen;
  lettering: Lettering;
  /** On shading, a line gets a halo of paper. */
  isShaded: boolean;
}

/** A circle around what each inset shows, and its letter on the nearest clear paper, at the end of a leader. */
export function drawMarks(marks: Mark[], setting: MarkSetting): Group[] {
  const { view, callouts, partAt, emPx, pen, lettering, isShaded } = setting;
  const halo = { name: 'halo', color: lettering.paper, width: 3 * pen.width };
  const clearPx = LETTER_RADIUS * emPx;
  const inView = regionOf(view);
  const leaders: Segment[] = [...callouts];
  const discs: Disc[] = callouts.map(({ x, y, radius, stretch }) => ({ x, y, radius: radius + stretch }));
  const isOverDrawing = (middle: Vector2Like): boolean =>
    [0, clearPx / 2, clearPx].some((radius) => around(middle, radius).some(({ x, y }) => partAt(x, y) !== NOTHING));
  const costOf = (middle: Vector2Like, leader: Segment): number => {
    const overlaps =
      marks.some((mark) => distance(mark, middle) < mark.radius + 0.99 * clearPx) ||
      discs.some((disc) => distance(disc, middle) < disc.radius + clearPx) ||
      leaders.some((other) => distanceToSegment(middle, other) < clearPx);
    const crosses =
      leaders.some((other) => distanceBetweenSegments(leader, other) < clearPx / 4) ||
      discs.some((disc) => distanceToSegment(disc, leader) < disc.radius);
    return (
      distance(leader.from, leader.to) / emPx +
      (isOverDrawing(middle) ? COSTS.overDrawing : 0) +
      (crosses ? COSTS.crossing : 0) +
      (overlaps ? COSTS.overlap : 0) +
      (inView(middle.x, middle.y) < clearPx ? COSTS.outside : 0)
    );
  };

  return marks.map((mark) => {
    const places = LEADER_LENGTHS.flatMap((length) => {
      const [starts, ends, middles] = [0, length * emPx, length * emPx + clearPx].map((beyond) =>
        around(mark, mark.radius + beyond),
      );
      return middles.map((middle, at) => {
        const leader = { from: starts[at], to: ends[at] };
        return { middle, leader, cost: costOf(middle, leader) };
      });
    });
    const { middle, leader } = places.reduce((best, place) => (place.cost < best.cost - 1e-9 ? place : best));
    leaders.push(leader);
    discs.push({ ...middle, radius: clearPx });

    const { from, to } = leader;
    const lines = [
      circle(mark.x, mark.y, mark.radius),
      ...(distance(from, to) ? [polyline(from.x, from.y, to.x, to.y)] : []),
    ];
    const paths = lines.flatMap((path) => clipPath(path, inView, 1));
    const items: Item[] = paths.length > 0 ? [{ type: 'shape', pen, paths }] : [];
    if (isShaded && paths.length > 0) items.unshift({ type: 'shape', pen: halo, paths, isBlank: true });
    if (isOverDrawing(middle)) {
      items.push({ type: 'shape', fill: lettering.paper, paths: [circle(middle.x, middle.y, 0.8 * clearPx)] });
    }
    const size = LETTER_SIZE * emPx;
    const place = { x: middle.x, y: middle.y - (LINE_HEIGHT * size) / 2, size, anchor: 'middle' } as const;
    if (inView(middle.x, middle.y) > 0) items.push(...setLines([mark.letter], place, lettering));
    return { type: 'group', role: 'mark', part: mark.part, items };
  });
}

/** From the upper right, clockwise. */
function around({ x, y }: Vector2Like, radius: number): Vector2Like[] {
  return Array.from({ length: DIRECTIONS }, (_, step) => {
    const angleRad = TURN * (step / DIRECTIONS - 1 / 8);
    return { x: x + radius * Math.cos(angleRad), y: y + radius * Math.sin(angleRad) };
  });
}
