import { type Mesh, Vector3 } from 'three';
import type { Move } from '../../../assembly/types.js';
import { grouped } from '../../../mesh/grouped.js';
import { circle, polyline } from '../../../page/paths.js';
import type { Item, Point } from '../../../page/types.js';
import type { Placed } from '../../../stage/build/sightlines.js';
import { actionKeyOf } from '../../../stage/build/step-views.js';
import { type Booklet, draw } from '../booklet.js';
import type { Catalogue } from '../catalogue.js';
import { roundedBox } from '../design.js';
import { Leaf } from '../leaf.js';
import { shotOf } from '../shot.js';
import { apparentSizeOf, offsetOf } from './action.js';
import { drawArrows } from './arrows.js';
import { type Cell, type Inset, pointOf } from './cell.js';
import { distanceTo } from './fit.js';
import { whileCleared } from './ghosts.js';
import { LEAST_ZOOM, SIZES } from './insets.js';
import { drawLabels } from './labels.js';
import { drawTurn, turnBetween } from './marks.js';
import { Viewport } from './viewport.js';

const INSET_MARK = 9;
/** A piece of which less than this share is seen gets no arrow, which would seem to belong to nothing. */
const GLIMPSE = 0.1;

/** The pictures of a step: the whole work, and then its insets. */
export function viewportsOf(cell: Cell, unit: number): Viewport[] {
  const { action, at, scale, obstacles, insets } = cell;
  const area = cell.frame ?? cell.area;
  const inArea = (x: number, y: number): number =>
    Math.min(
      x - area.x,
      area.x + area.width - x,
      y - area.y,
      area.y + area.height - y,
      ...obstacles.map((own) => distanceTo(own, [x, y]) + 2.5 * unit),
    );
  const main = new Viewport(
    action,
    action.survey.opaque,
    action.outline.basis,
    action.outline.middle,
    at,
    scale,
    inArea,
  );
  const discs = insets.map(({ focus: { basis, middle, without }, disc, scale }) => {
    const isInSight = ({ body, offset }: Placed): boolean => {
      const box = action.sightlines.boxOf(body);
      const apart = box.getCenter(new Vector3()).add(offset).sub(middle).projectOnPlane(basis.back).length();
      return !without.includes(body) && apart < disc.radius / scale + box.min.distanceTo(box.max) / 2;
    };
    const inDisc = (x: number, y: number): number => disc.radius - unit - Math.hypot(x - disc.x, y - disc.y);
    return new Viewport(action, action.survey.opaque.filter(isInSight), basis, middle, [disc.x, disc.y], scale, inDisc);
  });
  return [main, ...discs];
}

export async function drawCell(cell: Cell, booklet: Booklet, catalogue: Catalogue): Promise<Leaf> {
  const { action, header, box, area, insets } = cell;
  const { stage, design } = booklet;
  const { step, heading, turn } = action;
  const { unit } = design;
  const leaf = new Leaf(design.pens.thin);
  if (heading.build)
    leaf.add('frame', {
      type: 'shape',
      role: 'sub-assembly',
      paths: [roundedBox(box, 3.5 * unit)],
      pen: design.pens.heavy,
    });
  if (cell.frame) {
    const paths = [roundedBox(cell.frame, 0.3 * unit)];
    leaf.add('frame', { type: 'shape', role: 'close-up', paths, pen: design.pens.rule });
  }
  if (turn && header.mark) leaf.add('frame', drawTurn(turn, header.mark, design));
  leaf.add('text', { type: 'group', role: 'step', label: `Step ${heading.number}`, items: header.items });
  for (const slot of header.slots) await catalogue.place(leaf, slot);
  if (action.placed.length === 0) return leaf;

  stage.setStep(action.index, 0);
  const viewports = viewportsOf(cell, unit);
  const hasWhole = insets.some(({ focus }) => focus.isWhole);
  const moving = grouped(
    step.moves.filter(({ path }) => path.length > 0),
    ({ piece }) => catalogue.entryOf(piece)?.item?.text,
  );
  const labels = moving.size > 1 ? moving : [];
  /** An item's balloon goes where its part is largest, unless the main picture shows it well. */
  const homeOf = (moves: Move[]): number => {
    const isPlain =
      moves.some((move) => action.sights[step.moves.indexOf(move)].piece > 0.5) &&
      apparentSizeOf(moves[0].piece) * cell.scale > SIZES.legible * unit;
    return isPlain && !hasWhole
      ? 0
      : 1 + insets.findLastIndex(({ focus }) => moves.some((move) => focus.moves.includes(move)));
  };
  const ties = insets.map((inset) => tieOf(inset, cell, booklet));
  for (const [index, viewport] of viewports.entries()) {
    const inset = insets[index - 1] as Inset | undefined;
    const { x, y, radius } = inset?.disc ?? { x: 0, y: 0, radius: 0 };
    const frame = inset
      ? { x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius }
      : (cell.frame ?? area);
    const shown = new Set(viewport.placed.map(({ body }) => body));
    const meshesOf = (bodies: number[]): Mesh[] => bodies.map((body) => stage.bodies[body].mesh);
    const away = action.survey.opaque.flatMap(({ body }) => (shown.has(body) ? [] : body));
    const shot = { ...shotOf(stage, viewport, frame, viewport.scale, viewport.at), isDisc: inset !== undefined };
    const { basis, middle, at, scale } = viewport;
    const key = [
      'picture',
      actionKeyOf(step),
      [basis, middle, at, scale, frame],
      action.survey.ghosts,
      away,
      index > 0,
    ];
    leaf.addPicture(
      await booklet.keep(key, () =>
        whileCleared(meshesOf(action.survey.ghosts), meshesOf(away), design.lettering.ink, () => draw(booklet, shot)),
      ),
    );

    const isDrawn = (move: Move): boolean =>
      shown.has(move.piece.bodies[0]) &&
      (inset?.focus.moves.includes(move) ||
        action.sightlines.seen(move, offsetOf(move), viewport.basis.back, viewport.placed).share > GLIMPSE) &&
      (inset !== undefined ||
        insets.length === 0 ||
        apparentSizeOf(move.piece) * cell.scale > 0.6 * SIZES.legible * unit);
    const arrows = drawArrows(hasWhole && !inset ? [] : step.moves.filter(isDrawn), viewport, design);
    const own = [...labels].flatMap(([text, moves]) =>
      text && homeOf(moves) === index
        ? [[text, moves.filter((move) => !inset || inset.focus.moves.includes(move))] as const]
        : [],
    );
    leaf.add('arrows', ...arrows.items);
    leaf.add(
      'callouts',
      ...drawLabels(new Map(own), viewport, [...arrows.lines, ...(inset ? [] : ties.map(({ line }) => line))], design),
    );
  }
  leaf.add('frame', ...ties.map(({ item }) => item));
  return leaf;
}

/** An inset's rim, and the line to a ring about what it magnifies. One from another side has a mark that says which. */
function tieOf({ focus, disc, scale }: Inset, cell: Cell, { design }: Booklet): { item: Item; line: Point[] } {
  const { pens, unit } = design;
  const [x, y] = pointOf(focus, cell.action, cell);
  const isMagnified = !focus.isOtherSide;
  const turn = isMagnified ? undefined : turnBetween(cell.action.view, focus.view);
  const ring = isMagnified ? (disc.radius * cell.scale) / scale : 0;
  const apart = Math.hypot(x - disc.x, y - disc.y);
  const along = (distance: number): Point => [
    disc.x + ((x - disc.x) * distance) / apart,
    disc.y + ((y - disc.y) * distance) / apart,
  ];
  const line = [along(disc.radius), along(Math.max(disc.radius, apart - ring))];
  const items: Item[] = [{ type: 'shape', role: 'rim', paths: [circle(disc.x, disc.y, disc.radius)], pen: pens.heavy }];
  if (isMagnified)
    items.push({
      type: 'shape',
      role: 'leader',
      paths: [polyline(...line.flat()), circle(x, y, ring)],
      pen: pens.thin,
    });
  // What lies on the far side is pointed at as a hidden line is drawn.
  else if (!turn || scale > LEAST_ZOOM * cell.scale)
    items.push({
      type: 'shape',
      role: 'leader',
      paths: [polyline(...line.flat())],
      pen: { ...pens.thin, dash: [0.6 * unit, 0.8 * unit] },
    });
  if (turn) {
    const side = INSET_MARK * unit;
    items.push(
      drawTurn(
        turn,
        {
          x: disc.x + 0.72 * disc.radius - side / 2,
          y: disc.y + 0.72 * disc.radius - side / 2,
          width: side,
          height: side,
        },
        design,
      ),
    );
  }
  return { item: { type: 'group', role: 'inset', items }, line };
}
