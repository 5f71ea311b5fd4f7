import { MathUtils } from 'three';
import type { Disc, Point, Rectangle } from '../../../page/types.js';
import { cheapest } from '../../../stage/build/step-views.js';
import { type Design, shrunk } from '../design.js';
import type { Action } from './action.js';
import { cropOf } from './crop.js';
import { boxObstacle, discObstacle, distanceTo, type Fit, fitAmong, type Obstacle } from './fit.js';
import { type Header, layOutHeader } from './header.js';
import { type Focus, LEAST_ZOOM, magnifiers, scaleOf, wantedDiameter } from './insets.js';

/** Between the picture and all else, which is also the room for arrows that stand out of it. */
const CLEARANCE = 4;
/** Inside the frame of a sub-assembly's step. */
const FRAME_PADDING = 4;
/** A usual disc as a share of the cell's mean side, and in millimetres; a large one as a share of its shorter side. */
const DIAMETERS = { usual: 0.34, mostUsual: 60, large: 0.85, ofSeveral: 0.88 };
/** A disc grows past its usual size only into room that costs the picture less than this share of its scale. */
const MOST_LOSS = 0.25;
/** It shrinks to this share of its usual size where its subject needs no more, or where it would cost the picture that. */
const SMALL_DISC = 0.72;
/** A leader as long as the cell's side is as bad as losing this share of the picture's scale. */
const LEADER_COST = 0.12;
/** From one size that is tried to the next. */
const SHRINK = 0.88;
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
  /** Set when the picture is cropped to this. */
  frame?: Rectangle;
  header: Header;
  insets: Inset[];
  obstacles: Obstacle[];
  /** Under 1 when its text and parts box had to be made smaller. */
  zoom: number;
}

export function layOutCell(action: Action, looks: Focus[], box: Rectangle, design: Design): Cell {
  const { heading, outline } = action;
  const { unit } = design;
  const area = heading.build ? shrunk(box, FRAME_PADDING * unit) : box;
  const isTooLarge = ({ taken }: Header): boolean =>
    taken.reduce((sum, { width, height }) => sum + width * height, 0) > MOST_HEADING * area.width * area.height ||
    taken.some(
      (own, index) =>
        own.y + own.height > area.y + area.height + 1e-6 ||
        own.x + own.width > area.x + area.width + 0.5 * unit ||
        taken.slice(0, index).some((other) => overlap(own, other)),
    );
  let [zoom, header] = [1, layOutHeader(heading, area, design)];
  while (isTooLarge(header) && zoom > 0.02) {
    zoom *= SHRINK;
    header = layOutHeader(heading, area, design, zoom);
  }

  const obstacles = header.taken.map((taken) => boxObstacle(taken, CLEARANCE * unit));
  const room = shrunk(area, 0.75 * CLEARANCE * unit);
  const fitBeside = (...more: Obstacle[]): Fit => fitAmong(outline, room, [...obstacles, ...more], action.mostScale);
  let fit = fitBeside();
  const crop = looks.length === 0 && cropOf(action, area, header.taken, fit.scale, unit);
  if (crop) return { action, box, area, header, insets: [], obstacles, ...crop, zoom };
  const side = Math.min(area.width, area.height, 150 * unit);
  const usual =
    (looks.length > 1 ? DIAMETERS.ofSeveral : 1) *
    Math.min(DIAMETERS.usual * Math.sqrt(area.width * area.height), DIAMETERS.mostUsual * unit, 0.75 * side);
  const large = Math.max(usual, Math.min(DIAMETERS.large * side, 0.5 * Math.max(area.width, area.height)));
  const placed: Omit<Inset, 'scale'>[] = [];
  const place = (focus: Focus): void => {
    const isLook = Boolean(focus.isOtherSide);
    const wanted = Math.max(wantedDiameter(focus, unit), isLook ? 2.2 * focus.radius * fit.scale : 0);
    for (
      let radius =
        MathUtils.clamp(wanted, SMALL_DISC * usual, focus.isWhole || (isLook && looks.length === 1) ? large : usual) /
        2;
      radius > usual / 6;
      radius *= SHRINK
    ) {
      const discs = discsAround(area, radius).filter(({ x, y }) =>
        obstacles.every((own) => distanceTo(own, [x, y]) > radius - unit),
      );
      if (discs.length === 0) continue;
      const tried = discs.map((disc) => {
        const obstacle = discObstacle(disc, CLEARANCE * unit);
        const own = fitBeside(obstacle);
        const [x, y] = pointOf(focus, action, own);
        const toCorner =
          area.x + area.width - disc.x - radius + Math.min(disc.y - area.y, area.y + area.height - disc.y) - radius;
        // One of several keeps to a corner, which leaves room for the next.
        const inTheWay = looks.length > 1 ? (2 * LEADER_COST * toCorner) / side : 0;
        return {
          disc,
          obstacle,
          own,
          cost: inTheWay + (LEADER_COST * Math.hypot(x - disc.x, y - disc.y)) / side - own.scale / (fit.scale || 1),
        };
      });
      const { disc, obstacle, own } = cheapest(tried);
      const isUsual = 2 * radius <= usual * 1.05;
      if (!isUsual && own.scale < (1 - (isLook ? MOST_LOSS / 3 : MOST_LOSS)) * fit.scale) continue;
      if (2 * radius * SHRINK > SMALL_DISC * usual && own.scale < (1 - MOST_LOSS / 2) * fit.scale && isUsual) continue;
      placed.push({ focus, disc });
      obstacles.push(obstacle);
      fit = own;
      return;
    }
  };
  for (const look of looks) place(look);
  for (const focus of magnifiers(action, looks, fit.scale, [usual, (usual + large) / 2], unit)) place(focus);
  const insets = placed.map(({ focus, disc }) => {
    const least = fit.scale * (focus.isOtherSide ? 1 : LEAST_ZOOM);
    return { focus, disc, scale: scaleOf(focus, 2 * disc.radius, least, unit) };
  });
  return { action, box, area, header, insets, obstacles, ...fit, zoom };
}

const overlap = (a: Rectangle, b: Rectangle): boolean =>
  Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x) > 1e-6 &&
  Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y) > 1e-6;

/** Where an inset's subject lies in the step's picture. */
export function pointOf({ middle }: Focus, { outline }: Action, { scale, at: [x, y] }: Fit): Point {
  const offset = middle.clone().sub(outline.middle);
  return [x + scale * offset.dot(outline.basis.right), y - scale * offset.dot(outline.basis.up)];
}

/** Along the sides of an area. */
function discsAround({ x, y, width, height }: Rectangle, radius: number): Disc[] {
  const places = [
    [0.7, 0],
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
