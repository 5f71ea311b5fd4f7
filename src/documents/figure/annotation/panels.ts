import { endOf, type Flow, type Table } from '../../../page/table.js';
import type { Rectangle } from '../../../page/types.js';

type Side = 'right' | 'below';
const SIDES: Side[] = ['right', 'below'];

/** The most that the table, and then the insets, take of the room's width or height. */
const MOST_SHARE = 0.45;
/** For a table that must make way for a drawing at a given scale. */
const LESSER_SHARES = [0.3, 0.15];
/** A table is set smaller before it is continued or cut. */
const SHRINKS = [1, 0.85, 0.7];
const LEAST_EM_PX = 8;
/** A table under the drawing is spread into blocks of at least this many rows. */
const FEWEST_ROWS = 4;
/** Insets may shrink to this share of their size, to keep to one strip. */
const LEAST_INSET_SHRINK = 0.55;

// In ems.
const GAP = 1;
const LEAST_DIAMETER = 2;
/** Under an inset for its label, and under a cut table for its note. */
const LABEL_HEIGHT = 2;

export interface PanelRequest {
  /** The room between the title and the caption. */
  body: Rectangle;
  emPx: number;
  table?: Table;
  insetCount: number;
  insetDiameterPx: number;
  /** Whether rows that do not fit go on further pages. */
  hasPages: boolean;
  /** How large the drawing can be in what is left of `body`, and the least that it must be. */
  scaleIn(rest: Rectangle): number;
  leastScale: number;
}

export interface Panels {
  /** What is left for the drawing. */
  rest: Rectangle;
  table?: { flow: Flow; x: number; y: number; emPx: number };
  /** The squares that round insets fill. */
  insets: Rectangle[];
}

/**
 * Puts the table and the insets beside or under the drawing, whichever leaves that the largest. Where no way keeps the
 * drawing's scale, gives the nearest; where the insets have no room at all, gives none.
 */
export function choosePanels(request: PanelRequest): Panels | undefined {
  const { body, emPx, table, hasPages, scaleIn, leastScale } = request;
  const largest = (ways: Panels[]): Panels | undefined => ways.toSorted((a, b) => scaleIn(b.rest) - scaleIn(a.rest))[0];
  const keepsScale = ({ rest }: Panels): boolean => scaleIn(rest) >= leastScale;
  const withoutTable = withInsets(request, { rest: body, insets: [] });
  if (!table) return largest(withoutTable);

  const waysAt = (sizePx: number, share: number, notePx: number): Panels[] =>
    SIDES.flatMap((side) => withTable(request, table, side, { sizePx, share, notePx }));
  const rowsOf = (way: Panels): number => (way.table ? endOf(way.table.flow) : 0);
  const sizesPx = SHRINKS.map((shrink) => Math.max(shrink * emPx, LEAST_EM_PX));
  for (const sizePx of sizesPx) {
    const whole = waysAt(sizePx, MOST_SHARE, 0).filter((way) => rowsOf(way) === table.rows.length && keepsScale(way));
    if (whole.length > 0) return largest(whole);
  }
  const [sizePx, notePx] = hasPages ? [emPx, 0] : [Math.min(...sizesPx), LABEL_HEIGHT * emPx];
  const partial = [MOST_SHARE, ...LESSER_SHARES].flatMap((share) => waysAt(sizePx, share, notePx));
  const [fullest] = partial.filter(keepsScale).sort((a, b) => rowsOf(b) - rowsOf(a));
  return fullest ?? largest(hasPages || partial.length === 0 ? withoutTable : partial);
}

function withTable(
  request: PanelRequest,
  table: Table,
  side: Side,
  { sizePx, share, notePx }: { sizePx: number; share: number; notePx: number },
): Panels[] {
  const { body, emPx } = request;
  const room = stripOf(body, side, share);
  const tall = table.flow(0, room.width / sizePx, (room.height - notePx) / sizePx);
  if (endOf(tall) === 0) return [];
  const mostBlocks = Math.min(table.blocksIn(room.width / sizePx), Math.floor(endOf(tall) / FEWEST_ROWS));
  const wide = side === 'below' ? table.spread(tall, mostBlocks) : tall;
  const gap = GAP * emPx;

  /** In a strip that is at least this deep, with the rest of that strip. */
  const place = (flow: Flow, leastDepth: number): Panels & { spare: Rectangle } => {
    const [width, height] = [flow.width * sizePx, flow.height * sizePx + notePx];
    const { strip, rest } = split(body, side, Math.max(side === 'right' ? width : height, leastDepth), gap);
    const spare =
      side === 'right'
        ? { ...strip, y: strip.y + height + 2 * gap, height: strip.height - height - 2 * gap }
        : { ...strip, x: strip.x + width + 2 * gap, width: strip.width - width - 2 * gap };
    const x = side === 'right' ? strip.x + (strip.width - width) / 2 : strip.x;
    return { rest, table: { flow, x, y: strip.y, emPx: sizePx }, insets: [], spare };
  };
  const insetDepth = request.insetDiameterPx + (side === 'below' ? LABEL_HEIGHT * emPx : 0);
  const shared = [wide, tall]
    .map((flow) => place(flow, insetDepth))
    .map((way) => ({ ...way, insets: insetsIn(way.spare, request) }))
    .filter(({ insets }) => insets[0]?.width >= LEAST_INSET_SHRINK * request.insetDiameterPx);
  return shared.length > 0 ? shared : withInsets(request, place(wide, 0));
}

function withInsets(request: PanelRequest, panels: Panels): Panels[] {
  if (request.insetCount === 0) return [panels];
  const { emPx } = request;
  const ways = SIDES.flatMap((side) => {
    const squares = insetsIn(stripOf(panels.rest, side, MOST_SHARE), request, side);
    if (squares.length === 0) return [];
    const spanOf = (axis: 'x' | 'y'): number =>
      Math.max(...squares.map((square) => square[axis])) - squares[0][axis] + squares[0].width + 1;
    const depth = side === 'right' ? spanOf('x') : spanOf('y') + LABEL_HEIGHT * emPx;
    const { strip, rest } = split(panels.rest, side, depth, GAP * emPx);
    const axis = side === 'right' ? 'x' : 'y';
    const shift = Math.ceil(strip[axis] - squares[0][axis]);
    return [{ ...panels, rest, insets: squares.map((square) => ({ ...square, [axis]: square[axis] + shift })) }];
  });
  // A side is not chosen for the room that it saves by shrinking the insets.
  const widest = Math.max(...ways.map(({ insets }) => insets[0].width));
  return ways.filter(({ insets }) => insets[0].width >= LEAST_INSET_SHRINK * widest);
}

/** In the middle of `room`: the grid that is thinnest on `side` while the insets stay fair, or else with the largest. */
function insetsIn(room: Rectangle, { insetCount, insetDiameterPx, emPx }: PanelRequest, side?: Side): Rectangle[] {
  const [gapX, gapY] = [GAP * emPx, LABEL_HEIGHT * emPx];
  const grids = Array.from({ length: insetCount }, (_, index) => {
    const columns = side === 'below' ? insetCount - index : index + 1;
    const rows = Math.ceil(insetCount / columns);
    const most = Math.min((room.width + gapX) / columns - gapX, room.height / rows - gapY);
    return { columns, rows, diameter: Math.floor(Math.min(insetDiameterPx, most)) };
  });
  const thinnest = side && grids.find(({ diameter }) => diameter >= LEAST_INSET_SHRINK * insetDiameterPx);
  const grid = thinnest ?? grids.sort((a, b) => b.diameter - a.diameter)[0];
  if (!(grid?.diameter >= LEAST_DIAMETER * emPx)) return [];
  const { columns, rows, diameter } = grid;
  const left = room.x + (room.width + gapX - columns * (diameter + gapX)) / 2;
  const top = room.y + (room.height - rows * (diameter + gapY)) / 2;
  return Array.from({ length: insetCount }, (_, index) => ({
    x: Math.round(left + (index % columns) * (diameter + gapX)),
    y: Math.round(top + Math.floor(index / columns) * (diameter + gapY)),
    width: diameter,
    height: diameter,
  }));
}

function stripOf(room: Rectangle, side: Side, share: number): Rectangle {
  return split(room, side, share * (side === 'right' ? room.width : room.height), 0).strip;
}

function split(room: Rectangle, side: Side, depth: number, gap: number): { strip: Rectangle; rest: Rectangle } {
  const [start, length] = side === 'right' ? (['x', 'width'] as const) : (['y', 'height'] as const);
  return {
    strip: { ...room, [start]: room[start] + room[length] - depth, [length]: depth },
    rest: { ...room, [length]: room[length] - depth - gap },
  };
}
