import { type Box, grown, middleOf } from '../../../page/dimensions/plane.js';
import { circle, polyline } from '../../../page/paths.js';
import { plainText } from '../../../page/text/text.js';
import { wrap } from '../../../page/text/wrap.js';
import type { Item, Pen, Text } from '../../../page/types.js';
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
  { lettering, pens }: Drafting,
): { items: Item[]; room: Box; taken: Box } {
  const { typeface, ink: color } = lettering;
  const room = grown({ minX: 0, minY: 0, maxX: page.widthMm, maxY: page.heightMm }, -BORDER);
  const items: Item[] = [];
  const stroke = (pen: Pen, ...points: number[]): void =>
    void items.push({ type: 'shape', pen, paths: [polyline(...points)] });
  const outline = ({ minX, minY, maxX, maxY }: Box): void =>
    void items.push({
      type: 'shape',
      pen: pens.thick,
      paths: [{ points: [minX, minY, maxX, minY, maxX, maxY, minX, maxY], closed: true }],
    });
  const write = (
    text: string,
    x: number,
    y: number,
    height: number,
    role: string,
    anchor: Text['anchor'] = 'start',
  ): void =>
    void items.push({ type: 'text', role, text, x, y, anchor, size: height / typeface.capHeightEm, color, typeface });

  outline(room);
  const [middleX, middleY] = middleOf(room);
  stroke(pens.thick, middleX, room.minY - CENTRING_MARK, middleX, room.minY);
  stroke(pens.thick, middleX, room.maxY, middleX, room.maxY + CENTRING_MARK);
  stroke(pens.thick, room.minX - CENTRING_MARK, middleY, room.minX, middleY);
  stroke(pens.thick, room.maxX, middleY, room.maxX + CENTRING_MARK, middleY);

  const { title, number, revision, material, author, owner, date, units, angle, notes } = titles;
  const given: Cell[] = [
    ['OWNER', owner, 3],
    ['MATERIAL', material, 3],
    ['DRAWN BY', author, 3],
    ['DATE', date, 2],
  ];
  const rows: Cell[][] = [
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
  const heights = [rows[0].length > 0 ? BLOCK.row : 0, BLOCK.titleRow, BLOCK.row];
  const block = {
    ...room,
    minX: Math.max(room.minX, room.maxX - BLOCK.width),
    minY: room.maxY - heights[0] - heights[1] - heights[2],
  };
  outline(block);
  let top = block.minY;
  for (const [at, cells] of rows.entries()) {
    if (cells.length === 0) continue;
    const bottom = top + heights[at];
    let left = block.minX + (at === 0 ? 0 : BLOCK.symbol);
    if (top > block.minY) stroke(pens.thin, at === 1 ? block.minX : left, top, block.maxX, top);
    const perShare = (block.maxX - left) / cells.reduce((sum, [, , share]) => sum + share, 0);
    for (const [caption, value = '', share, usual = TABLE_TEXT_MM] of cells) {
      if (left > block.minX) stroke(pens.thin, left, top, left, bottom);
      write(caption, left + BLOCK.padding, top + 1 + HEIGHTS.caption, HEIGHTS.caption, 'caption');
      typeface.requireGlyphs(plainText(value), `title block's ${caption.toLowerCase()}`);
      const { lines, height } = fitted(
        plainText(value),
        share * perShare - 2 * BLOCK.padding,
        heights[at] - HEIGHTS.caption - 3.4,
        usual,
        lettering,
      );
      for (const [line, text] of lines.entries()) {
        if (text)
          write(
            text,
            left + BLOCK.padding,
            bottom - 1.8 - (lines.length - 1 - line) * 1.5 * height,
            height,
            caption === 'TITLE' ? 'title' : 'field',
          );
      }
      left += share * perShare;
    }
    top = bottom;
  }
  items.push(projectionSymbol(block.minX + BLOCK.symbol / 2, block.maxY - 12.5, angle, pens));
  write(
    `${angle.toUpperCase()} ANGLE`,
    block.minX + BLOCK.symbol / 2,
    block.maxY - 1.8,
    HEIGHTS.caption,
    'caption',
    'middle',
  );

  const widthEm = ((block.maxX - block.minX - 2 * BLOCK.padding) * typeface.capHeightEm) / TABLE_TEXT_MM;
  const lines = notes.flatMap((note, at) => wrap(notes.length > 1 ? `${at + 1}. ${note}` : note, widthEm, typeface));
  for (const [at, line] of lines.entries()) {
    typeface.requireGlyphs(line, 'note');
    if (line)
      write(
        line,
        block.minX + BLOCK.padding,
        block.minY - 2.5 - (lines.length - 1 - at) * NOTE_SPACING,
        TABLE_TEXT_MM,
        'note',
      );
  }
  return {
    items,
    room,
    taken: { ...block, minY: block.minY - (lines.length > 0 ? 1 + lines.length * NOTE_SPACING : 0) },
  };
}

/** The greatest height at which a text fits its cell, on as many lines as that takes. */
function fitted(
  text: string,
  width: number,
  room: number,
  usual: number,
  { typeface }: Drafting['lettering'],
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
