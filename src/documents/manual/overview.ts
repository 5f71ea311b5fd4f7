import { MathUtils, Vector3 } from 'three';
import type { Unit } from '../../assembly/types.js';
import { mmPerUnit } from '../../io/units.js';
import { polyline } from '../../page/paths.js';
import type { Item } from '../../page/types.js';
import { basisLookingFrom } from '../../stage/camera/views.js';
import type { Booklet } from './booklet.js';
import { type Catalogue, type Entry, entryKeyOf } from './catalogue.js';
import type { Design } from './design.js';
import type { Leaf, PlannedLeaf } from './leaf.js';
import type { Outline } from './shot.js';
import { stockSize } from './sizes.js';

const SIZES = { heading: 7, subheading: 4.6, quantity: 4.4, name: 3, balloon: 2.9 };
const GAPS = { column: 7, row: 6, caption: 2.5, section: 5 };
/** The widths of a cell that are tried, until all fits on one page. */
const CELL_WIDTHS = [85, 56, 41];
const PICTURE_ASPECT = 0.72;
const FASTENER_CELL = 31;
const NAME_LINES = 5;
/** A fastener that would be smaller than this at 1:1 was not modelled in the unit that its file states. */
const LEAST_FASTENER_MM = 1;
const PRINT_NOTE = 'Print at 100%';
const RULER = { lengthMm: 50, tickMm: 10 };

/** The parts list has already told it from its namesakes by its size. */
const SIZED_NAME = /\d x [\d.]+ x [\d.]+\)$/;

type Listed = Required<Entry>;

/** Something that stands in a row of the overview. Pictures stand on one line, with their captions under it. */
interface Tile {
  width: number;
  above: number;
  below: number;
  draw(leaf: Leaf, x: number, line: number): Promise<void> | void;
}

/** Each item once, and the fasteners together at their true size. */
export function overviewPages(booklet: Booklet, catalogue: Catalogue): PlannedLeaf[] {
  const { design } = booklet;
  const { body, unit } = design;
  const fasteners = new Map(catalogue.entries.map((entry) => [entry, trueSizeTile(booklet, catalogue, entry)]));
  const pictured = catalogue.entries.filter((entry) => !fasteners.get(entry));
  const isFastener = ({ piece }: Listed): number => Number(catalogue.profileOf(piece) !== undefined);
  const kindOf = ({ piece }: Listed): number =>
    ['screw', 'pin', 'insert', 'nut', 'washer'].indexOf((piece as Unit).kind);
  const hardware = [...fasteners].sort(([a], [b]) => kindOf(a) - kindOf(b)).flatMap(([, tile]) => tile ?? []);
  pictured.sort((a, b) => isFastener(a) - isFastener(b));

  const sizes = sizesOfLookalikes(booklet, catalogue, pictured);
  const flows = CELL_WIDTHS.map((wanted) => {
    const columns = Math.max(1, Math.round(body.width / ((wanted + GAPS.column) * unit)));
    const width = (body.width - (columns - 1) * GAPS.column * unit) / columns;
    const portraits = [
      [headingTile(design)],
      ...rowsOf(portraitTiles(design, catalogue, pictured, width, sizes), design),
    ];
    const trueSized = hardware.length > 0 ? [[rulerTile(design)], ...rowsOf(hardware, design)] : [];
    const together = pagesOf([...portraits, ...trueSized], design);
    if (hardware.length === 0 || pictured.length === 0) return together;
    // Fasteners stay together, on a page of their own if that takes no more paper.
    const apart = [portraits, trueSized].flatMap((rows) => pagesOf(rows, design));
    return apart.length > together.length ? together : apart;
  });
  const fewest = Math.min(...flows.map(({ length }) => length));
  const listed = catalogue.entries.map(entryKeyOf);
  return (flows.find(({ length }) => length === fewest) as Tile[][][]).map((rows, index) => ({
    key: ['overview', listed, index],
    bookmark: index === 0 ? 'Parts' : undefined,
    draw: (leaf) => drawRows(leaf, rows, design),
  }));
}

async function drawRows(leaf: Leaf, rows: Tile[][], { body, unit }: Design): Promise<void> {
  const spare = rows.reduce((left, row) => left - heightOf(row) - GAPS.row * unit, body.height);
  const gap = GAPS.row * unit + MathUtils.clamp(spare / rows.length, 0, GAPS.row * unit);
  let y = body.y;
  for (const row of rows) {
    let x = body.x;
    for (const tile of row) {
      await tile.draw(leaf, x, y + Math.max(...row.map(({ above }) => above)));
      x += tile.width + GAPS.column * unit;
    }
    y += heightOf(row) + gap;
  }
}

/** Bars and panels differ in little but their size, which pictures at different scales do not show. */
function sizesOfLookalikes({ stage }: Booklet, catalogue: Catalogue, entries: Listed[]): Map<Listed, string> {
  return new Map(
    entries.flatMap((entry): [Listed, string][] => {
      const { piece, name } = entry;
      if (!stage.unit || piece.bodies.length > 1 || SIZED_NAME.test(name)) return [];
      const size = catalogue.profileOf(piece)?.size ?? stockSize(stage.solids[piece.bodies[0]], stage);
      return size ? [[entry, size]] : [];
    }),
  );
}

const heightOf = (row: Tile[]): number =>
  Math.max(...row.map(({ above }) => above)) + Math.max(...row.map(({ below }) => below));

function rowsOf(tiles: Tile[], { body, unit }: Design): Tile[][] {
  const rows: Tile[][] = [];
  let x = Infinity;
  for (const tile of tiles) {
    if (x + tile.width > body.width + 1e-6) {
      rows.push([]);
      x = 0;
    }
    rows[rows.length - 1].push(tile);
    x += tile.width + GAPS.column * unit;
  }
  return rows;
}

/** A heading, which has nothing above its line, stays with the row that follows it. */
function pagesOf(rows: Tile[][], { body, unit }: Design): Tile[][][] {
  const pages: Tile[][][] = [[]];
  let y = 0;
  for (const [index, row] of rows.entries()) {
    const follows = rows[index - 1]?.[0].above === 0;
    const kept = row[0].above === 0 && rows[index + 1] ? heightOf(rows[index + 1]) + GAPS.row * unit : 0;
    if (y > 0 && !follows && y + heightOf(row) + kept > body.height) {
      pages.push([]);
      y = 0;
    }
    pages[pages.length - 1].push(row);
    y += heightOf(row) + GAPS.row * unit;
  }
  return pages;
}

function headingTile(design: Design): Tile {
  const size = SIZES.heading * design.unit;
  const draw: Tile['draw'] = (leaf, x, y) =>
    leaf.add('text', design.line('Parts', x, y + size / 2, 'start', { size, isBold: true, role: 'heading' }));
  return { width: design.body.width, above: 0, below: size, draw };
}

/** With a ruler, by which to see that the page was printed at its true size. */
function rulerTile(design: Design): Tile {
  const { body, unit, pens } = design;
  const draw: Tile['draw'] = (leaf, x, top) => {
    const [y, right] = [top + (GAPS.section + 2) * unit, x + body.width];
    const lengthMm = Math.min(RULER.lengthMm, RULER.tickMm * Math.floor((0.45 * body.width) / RULER.tickMm));
    const ticks = Array.from({ length: lengthMm / RULER.tickMm + 1 }, (_, tick) => right - tick * RULER.tickMm);
    const foot = y + unit;
    const paths = [
      polyline(right - lengthMm, foot, right, foot),
      ...ticks.map((at) => polyline(at, foot, at, foot - 2 * unit)),
    ];
    leaf.add(
      'frame',
      { type: 'shape', paths: [polyline(x, top, right, top)], pen: pens.rule },
      { type: 'shape', role: 'ruler', paths, pen: pens.thin },
    );
    const heading = { size: SIZES.subheading * unit, isBold: true, role: 'heading' };
    const note = { size: SIZES.name * unit, isQuiet: true };
    const [length, end] = [`${lengthMm} mm`, right - lengthMm - 2 * unit];
    leaf.add('text', design.line('1:1', x, y, 'start', heading), design.line(length, end, y, 'end', note));
    const start = x + design.widthOf('1:1', heading) + 3 * unit;
    if (start + design.widthOf(`${PRINT_NOTE}  ${length}`, note) < end) {
      leaf.add('text', design.line(PRINT_NOTE, start, y, 'start', note));
    }
  };
  return { width: body.width, above: 0, below: (GAPS.section + 3) * unit, draw };
}

function portraitTiles(
  design: Design,
  catalogue: Catalogue,
  entries: Listed[],
  width: number,
  sizes: Map<Listed, string>,
): Tile[] {
  const room = { width: width - 2 * design.unit, height: Math.min(PICTURE_ASPECT * width, 0.45 * design.body.height) };
  return entries.map((entry) => {
    const outline = catalogue.portraitOf(entry.piece);
    const scale = catalogue.scaleOf(entry.piece, room, 'overview');
    return captioned(design, entry, width, outline.height * scale, sizes.get(entry), (leaf, x, y, height) =>
      catalogue.place(leaf, { piece: entry.piece, room: { x, y, width, height }, scale }),
    );
  });
}

/** From the side, and what has a hole also from its face. Unset for any other part, and one that the page cannot hold. */
function trueSizeTile({ stage, design }: Booklet, catalogue: Catalogue, entry: Listed): Tile | undefined {
  const { piece } = entry;
  const profile = catalogue.profileOf(piece);
  if (!profile || !stage.unit || piece.type !== 'unit' || !piece.axis) return undefined;
  const { direction } = piece.axis;
  const [scale, gap] = [mmPerUnit(stage.unit), 2.5 * design.unit];
  const bases = [direction, new Vector3().crossVectors(profile.toCorner, direction)].map((back) =>
    basisLookingFrom(back, profile.toCorner),
  );
  const outlines: Outline[] = bases.map((basis) => catalogue.outlineOf(piece, basis));
  const drawnWidth = (outlines[0].width + outlines[1].width) * scale + gap;
  const height = outlines[0].height * scale;
  if (drawnWidth > design.body.width || height > design.body.height / 3 || height < LEAST_FASTENER_MM) return undefined;
  const width = Math.max(drawnWidth, Math.min(FASTENER_CELL * design.unit, design.body.width));
  return captioned(design, entry, width, height, profile.size, async (leaf, x, y) => {
    let left = x + (width - drawnWidth) / 2;
    for (const outline of outlines) {
      await catalogue.place(leaf, {
        piece,
        room: { x: left, y, width: outline.width * scale, height },
        outline,
        scale,
      });
      left += outline.width * scale + gap;
    }
  });
}

function captioned(
  design: Design,
  { item, name }: Listed,
  width: number,
  height: number,
  size: string | undefined,
  drawPicture: (leaf: Leaf, x: number, y: number, height: number) => Promise<void>,
): Tile {
  const { unit } = design;
  const [radius, gap] = [SIZES.balloon * unit, GAPS.caption * unit];
  const quantity = { size: SIZES.quantity * unit, isBold: true, role: 'quantity' };
  const notes = [item.partNumber, size].flatMap((note) => note ?? []);
  const paragraphs = [name, ...notes].map((text, index) =>
    design.paragraph(
      text,
      width,
      { size: SIZES.name * unit, isQuiet: index > 0, role: index > 0 ? 'note' : 'name' },
      NAME_LINES,
    ),
  );
  const draw: Tile['draw'] = async (leaf, x, line) => {
    await drawPicture(leaf, x, line - height, height);
    const [balloonWidth, times] = [design.balloonWidth(item.text, radius), `${item.quantity}×`];
    const left = x + (width - balloonWidth - 1.5 * unit - design.widthOf(times, quantity)) / 2;
    const items: Item[] = [
      design.balloon(item.text, left + balloonWidth / 2, line + gap + radius, radius),
      design.line(times, left + balloonWidth + 1.5 * unit, line + gap + radius, 'start', quantity),
    ];
    let y = line + gap + 2 * radius + unit;
    for (const paragraph of paragraphs) {
      items.push(...paragraph.at(x + width / 2, y, 'middle'));
      y += paragraph.height;
    }
    leaf.add('text', { type: 'group', role: 'entry', part: name, items });
  };
  const below = paragraphs.reduce((sum, paragraph) => sum + paragraph.height, gap + 2 * radius + unit);
  return { width, above: Math.max(height, 1e-3), below, draw };
}
