import type { Lettering } from '../../../page/lettering.js';
import { circle, polyline } from '../../../page/paths.js';
import { type Box, grown, middleOf } from '../../../page/plane.js';
import { plainText } from '../../../page/text/text.js';
import { wrap } from '../../../page/text/wrap.js';
import type { Item, Pen, Point, Rectangle, Text } from '../../../page/types.js';
import type { DrawingSpec } from '../../../spec/drawing.js';
import { paperNameOf } from '../../../spec/papers.js';
import type { PageSpec } from '../../../spec/scene.js';
import { ratioText } from '../../paper.js';
import type { Drafting } from './block.js';
import { TABLE_TEXT_MM } from './tables.js';

/** In millimetres, after ISO 5457 and ISO 7200. */
const BORDER = 10;
const CENTRING_MARK = 5;
const BLOCK = { width: 170, symbol: 30, titleRow: 13, row: 9, padding: 1.5 };
const HEIGHTS = { caption: 1.6, title: 5 };
const NOTE_SPACING = 4.4;

export interface Titles extends Pick<DrawingSpec, 'number' | 'revision' | 'material' | 'author' | 'owner' | 'date'> {
  title: string;
  units: string;
  angle: 'first' | 'third';
  notes: string[];
}

type Cell = [caption: string, value: string | undefined, share: number, heightMm?: number];

/** The border, the title block and the notes above it. `room` is within the border, and `taken` is the rest. */
export function frameOf(
  page: PageSpec,
  scale: number,
  titles: Titles,
  drafting: Drafting,
): { items: Item[]; room: Box; taken: Box } {
  const room = grown({ minX: 0, minY: 0, maxX: page.widthMm, maxY: page.heightMm }, -BORDER);
  const block = titleBlockOf(rowsOf(titles, page, scale), titles.angle, room, drafting);
  const notes = notesOver(block.box, titles.notes, drafting.lettering);
  return {
    items: [...borderOf(room, drafting.pens.thick), ...block.items, ...notes.items],
    room,
    taken: { ...block.box, minY: block.box.minY - notes.height },
  };
}

/** With a centring mark on each side. */
function borderOf(room: Box, pen: Pen): Item[] {
  const [x, y] = middleOf(room);
  return [
    outlineOf(room, pen),
    lineOf(pen, x, room.minY - CENTRING_MARK, x, room.minY),
    lineOf(pen, x, room.maxY, x, room.maxY + CENTRING_MARK),
    lineOf(pen, room.minX - CENTRING_MARK, y, room.minX, y),
    lineOf(pen, room.maxX, y, room.maxX + CENTRING_MARK, y),
  ];
}

/** The first holds only what the author has given, and may be empty. */
function rowsOf(titles: Titles, page: PageSpec, scale: number): Cell[][] {
  const { title, number, revision, material, author, owner, date, units } = titles;
  const given: Cell[] = [
    ['OWNER', owner, 3],
    ['MATERIAL', material, 3],
    ['DRAWN BY', author, 3],
    ['DATE', date, 2],
  ];
  return [
    given.filter(([, value]) => value),
    [['TITLE', title, 1, HEIGHTS.title]],
    [
      ['DRAWING NO.', number, 4],
      ...(revision ? [['REV.', revision, 1] as Cell] : []),
      ['SCALE', ratioText(scale), 1.7],
      ['UNITS', units, 2.4],
      ['SIZE', paperNameOf(page)?.toUpperCase() ?? `${+page.widthMm.toFixed(0)} × ${+page.heightMm.toFixed(0)}`, 1.7],
    ],
  ];
}

/** In the room's lower right corner. The symbol of the projection stands left of the last two rows. */
function titleBlockOf(
  rows: Cell[][],
  angle: Titles['angle'],
  room: Box,
  { lettering, pens }: Drafting,
): { items: Item[]; box: Box } {
  const heights = [rows[0].length > 0 ? BLOCK.row : 0, BLOCK.titleRow, BLOCK.row];
  const box = {
    ...room,
    minX: Math.max(room.minX, room.maxX - BLOCK.width),
    minY: room.maxY - heights[0] - heights[1] - heights[2],
  };
  const items = [outlineOf(box, pens.thick)];
  let top = box.minY;
  for (const [at, cells] of rows.entries()) {
    if (cells.length === 0) continue;
    let left = box.minX + (at === 0 ? 0 : BLOCK.symbol);
    if (top > box.minY) items.push(lineOf(pens.thin, at === 1 ? box.minX : left, top, box.maxX, top));
    const perShare = (box.maxX - left) / cells.reduce((sum, [, , share]) => sum + share, 0);
    for (const cell of cells) {
      const width = cell[2] * perShare;
      if (left > box.minX) items.push(lineOf(pens.thin, left, top, left, top + heights[at]));
      items.push(...textsIn(cell, { x: left, y: top, width, height: heights[at] }, lettering));
      left += width;
    }
    top += heights[at];
  }
  const x = box.minX + BLOCK.symbol / 2;
  const caption = textAt(`${angle.toUpperCase()} ANGLE`, [x, box.maxY - 1.8], HEIGHTS.caption, 'caption', lettering);
  return {
    items: [...items, projectionSymbol(x, box.maxY - 12.5, angle, pens), { ...caption, anchor: 'middle' }],
    box,
  };
}

function textsIn([caption, value = '', , usual = TABLE_TEXT_MM]: Cell, place: Rectangle, lettering: Lettering): Text[] {
  lettering.typeface.requireGlyphs(plainText(value), `title block's ${caption.toLowerCase()}`);
  const room = [place.width - 2 * BLOCK.padding, place.height - HEIGHTS.caption - 3.4] as const;
  const { lines, height } = fitted(plainText(value), ...room, usual, lettering);
  const [x, role] = [place.x + BLOCK.padding, caption === 'TITLE' ? 'title' : 'field'];
  const baselineOf = (line: number): number => place.y + place.height - 1.8 - (lines.length - 1 - line) * 1.5 * height;
  return [
    textAt(caption, [x, place.y + 1 + HEIGHTS.caption], HEIGHTS.caption, 'caption', lettering),
    ...lines.flatMap((text, line) => (text ? textAt(text, [x, baselineOf(line)], height, role, lettering) : [])),
  ];
}

function notesOver(block: Box, notes: string[], lettering: Lettering): { items: Text[]; height: number } {
  const { typeface } = lettering;
  const widthEm = ((block.maxX - block.minX - 2 * BLOCK.padding) * typeface.capHeightEm) / TABLE_TEXT_MM;
  const lines = notes.flatMap((note, at) => wrap(notes.length > 1 ? `${at + 1}. ${note}` : note, widthEm, typeface));
  const items = lines.flatMap((line, at) => {
    typeface.requireGlyphs(line, 'note');
    const baseline = block.minY - 2.5 - (lines.length - 1 - at) * NOTE_SPACING;
    return line ? textAt(line, [block.minX + BLOCK.padding, baseline], TABLE_TEXT_MM, 'note', lettering) : [];
  });
  return { items, height: lines.length > 0 ? 1 + lines.length * NOTE_SPACING : 0 };
}

const lineOf = (pen: Pen, ...points: number[]): Item => ({ type: 'shape', pen, paths: [polyline(...points)] });

function outlineOf({ minX, minY, maxX, maxY }: Box, pen: Pen): Item {
  return { type: 'shape', pen, paths: [{ points: [minX, minY, maxX, minY, maxX, maxY, minX, maxY], closed: true }] };
}

/** From the left end of its baseline, with capitals of this height. */
function textAt(text: string, [x, y]: Point, height: number, role: string, { typeface, ink }: Lettering): Text {
  return { type: 'text', role, text, x, y, anchor: 'start', size: height / typeface.capHeightEm, color: ink, typeface };
}

/** The greatest height at which a text fits its cell, on as many lines as that takes. */
function fitted(
  text: string,
  width: number,
  room: number,
  usual: number,
  { typeface }: Lettering,
): { lines: string[]; height: number } {
  for (let height = usual; ; height *= 0.92) {
    const lines = wrap(text, (width * typeface.capHeightEm) / height, typeface);
    // An accent stands a quarter of its capital above that.
    if ((1.5 * lines.length - 0.25) * height <= room) return { lines, height };
  }
}

/**
 * ISO 5456-2's truncated cone, seen from the side and from its narrow end. In third angle the circles stand beside the
 * narrow end, and in first angle beside the wide one.
 */
function projectionSymbol(x: number, y: number, angle: 'first' | 'third', pens: Drafting['pens']): Item {
  const [wide, narrow, length, apart] = [4.5, 2.25, 9, 6.3];
  const [circles, cone] = angle === 'third' ? [x - apart, x + apart] : [x + apart, x - apart];
  const [left, right] = [cone - length / 2, cone + length / 2];
  const body = { points: [left, y - narrow, right, y - wide, right, y + wide, left, y + narrow], closed: true };
  const axes = [
    polyline(x - apart - wide - 1.5, y, x + apart + wide + 1.5, y),
    polyline(circles, y - wide - 1.5, circles, y + wide + 1.5),
  ];
  return {
    type: 'group',
    role: 'projection',
    label: `${angle} angle`,
    items: [
      {
        type: 'shape',
        pen: { ...pens.thick, width: 0.35 },
        paths: [body, circle(circles, y, wide), circle(circles, y, narrow)],
      },
      { type: 'shape', pen: { ...pens.centre, width: 0.18 }, paths: axes },
    ],
  };
}
