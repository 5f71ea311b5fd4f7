import type { Rectangle } from '../../../page/balloons/types.js';
import type { Point } from '../../../page/types.js';
import { cheapest } from '../../../stage/build/step-views.js';
import { type Design, shrunk } from '../design.js';
import type { Action } from './action.js';
import { boxObstacle, type Disc, discObstacle, distanceTo, type Fit, fitAmong, type Obstacle } from './fit.js';
import { type Header, layOutHeader } from './header.js';
import { type Focus, magnifiers, scaleOf } from './insets.js';

/** Between the picture and all else, which is also the room for arrows that stand out of it. */
const CLEARANCE = 4;
/** Inside the frame of a sub-assembly's step. */
const FRAME_PADDING = 4;
/** In shorter sides of the cell. */
const DIAMETERS = { usual: 0.42, second: 0.5, large: 0.8 };
/** The share of a cell that a heading may take. */
const MOST_HEADING = 0.42;

export interface Inset {
  focus: Focus;
  disc: Disc;
  scale: number;
}

/** A step laid out in a rectangle of the page. */
export interface Cell extends Fit {
  action: Action;
  box: Rectangle;
  /** Within any frame. */
  area: Rectangle;
  header: Header;
  insets: Inset[];
  obstacles: Obstacle[];
  /** Its text or parts box had to be made smaller. */
  isCrowded: boolean;
}

export function layOutCell(action: Action, looks: Focus[], box: Rectangle, design: Design): Cell {
  const { heading, outline } = action;
  const { unit } = design;
  const area = heading.build ? shrunk(box, FRAME_PADDING * unit) : box;
  const isTooLarge = ({ taken }: Header): boolean =>
    taken.reduce((sum, { width, height }) => sum + width * height, 0) > MOST_HEADING * area.width * area.height ||
    taken.some(
      ({ x, y, width, height }) =>
        y + height > area.y + area.height + 1e-6 || x + width > area.x + area.width + 0.5 * unit,
    );
  let [zoom, header] = [1, layOutHeader(heading, area, design)];
  while (isTooLarge(header) && zoom > 0.02) {
    zoom *= 0.88;
    header = layOutHeader(heading, area, design, zoom);
  }

  const obstacles = header.taken.map((taken) => boxObstacle(taken, CLEARANCE * unit));
  const room = shrunk(area, 0.75 * CLEARANCE * unit);
  let fit = fitAmong(outline, room, obstacles);
  const side = Math.min(area.width, area.height, 135 * unit);
  const large = Math.min(DIAMETERS.large * side, 0.5 * Math.max(area.width, area.height));
  const insets: Inset[] = [];
  const place = (focus: Focus, wanted: number): void => {
    for (let radius = wanted / 2; radius > wanted / 6; radius *= 0.9) {
      const discs = discsAround(area, radius).filter(({ x, y }) =>
        obstacles.every((own) => distanceTo(own, [x, y]) > radius - 2 * unit),
      );
      if (discs.length === 0) continue;
      const tried = discs.map((disc) => {
        const obstacle = discObstacle(disc, CLEARANCE * unit);
        const own = fitAmong(outline, room, [...obstacles, obstacle]);
        const [x, y] = pointOf(focus, action, own);
        return {
          disc,
          obstacle,
          own,
          cost: (0.25 * Math.hypot(x - disc.x, y - disc.y)) / side - own.scale / (fit.scale || 1),
        };
      });
      const { disc, obstacle, own } = cheapest(tried);
      insets.push({ focus, disc, scale: scaleOf(focus, 2 * radius) });
      obstacles.push(obstacle);
      fit = own;
      return;
    }
  };
  for (const look of looks) place(look, DIAMETERS.second * side);
  for (const focus of magnifiers(action, looks, fit.scale, [DIAMETERS.usual * side, large], unit)) {
    place(focus, focus.isLarge ? large : DIAMETERS.usual * side);
  }
  // Another side of the work need not be larger than twice the first.
  for (const inset of insets)
    if (looks.includes(inset.focus)) inset.scale = Math.min(inset.scale, Math.max(2 * fit.scale, inset.scale / 2));
  return { action, box, area, header, insets, obstacles, ...fit, isCrowded: zoom < 1 };
}

/** Where an inset's subject lies in the step's picture. */
export function pointOf({ middle }: Focus, { outline }: Action, { scale, at: [x, y] }: Fit): Point {
  const offset = middle.clone().sub(outline.middle);
  return [x + scale * offset.dot(outline.basis.right), y - scale * offset.dot(outline.basis.up)];
}

/** Along the sides of an area. */
function discsAround({ x, y, width, height }: Rectangle, radius: number): Disc[] {
  const places = [
    [1, 0],
    [1, 1],
    [0, 1],
    [1, 0.5],
    [0.5, 1],
    [0.5, 0],
    [0, 0.5],
    [1, 0.8],
    [0.8, 1],
  ];
  return places.map(([across, down]) => ({
    x: x + radius + across * (width - 2 * radius),
    y: y + radius + down * (height - 2 * radius),
    radius,
  }));
}
