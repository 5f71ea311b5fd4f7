import type { Piece, Step } from '../../../assembly/types.js';
import { grouped } from '../../../mesh/grouped.js';
import type { Item, Rectangle } from '../../../page/types.js';
import type { Catalogue, Entry, Slot } from '../catalogue.js';
import { type Design, roundedBox } from '../design.js';
import { layOutStack, type Stack } from './stacks.js';

const SIZES = { number: 14, text: 3.8, build: 3.8, copies: 9, quantity: 4.2, name: 2.6, balloon: 2.3 };
const ENTRY = { width: 45, picture: 15, height: 13, gap: 2, nameLines: 3 };
const BOX_PADDING = 2.2;
/** Right of the number, and under the text. */
const GAP = 3.5;
/** A cell of this width has room for its parts box beside the picture. */
const WIDE = 135;
/** Kept at the top right for the marks. */
const MARK_SIZE = 15;

/** What a step says beside its picture. */
export interface Heading {
  number: number;
  text: string;
  /** Set for a sub-assembly. */
  build?: { name: string; copies: number };
  /** `builtIn` is the number of the step that finishes a sub-assembly. */
  needs: { entry: Entry; quantity: number; builtIn?: number }[];
  stacks: Stack[];
  hasMark: boolean;
}

/** A heading laid out in a cell. */
export interface Header {
  items: Item[];
  /** For the small pictures. */
  slots: Slot[];
  /** What the picture must keep clear of. */
  taken: Rectangle[];
  /** Those of them that hold a stack or the mark. */
  drawings: Rectangle[];
  mark?: Rectangle;
}

export function needsOf(
  { moves }: Step,
  catalogue: Catalogue,
  builtIn: (piece: Piece) => number | undefined,
): Heading['needs'] {
  return [...grouped(moves, ({ piece }) => catalogue.entryOf(piece))].flatMap(([entry, own]) =>
    entry ? { entry, quantity: own.length, builtIn: builtIn(entry.piece) } : [],
  );
}

/** `zoom` shrinks the text and the parts box, where they would leave no room for the picture. */
export function layOutHeader(heading: Heading, cell: Rectangle, design: Design, zoom: number = 1): Header {
  const { unit } = design;
  const header: Header = { items: [], slots: [], taken: [], drawings: [] };
  const style = { size: SIZES.number * unit, isBold: true, role: 'step-number' };
  const [numberWidth, numberHeight] = [
    design.widthOf(String(heading.number), style),
    style.size * design.bold.capHeightEm,
  ];
  header.items.push(design.line(String(heading.number), cell.x, cell.y + numberHeight / 2, 'start', style));
  header.taken.push({ ...cell, width: numberWidth, height: numberHeight });

  let right = cell.x + cell.width;
  const { build } = heading;
  if (build && build.copies > 1) {
    const [times, copies] = [`${build.copies}×`, { size: SIZES.copies * unit, isBold: true, role: 'copies' }];
    const [width, height] = [design.widthOf(times, copies), copies.size * design.bold.capHeightEm];
    const foot = cell.y + cell.height;
    header.items.push(design.line(times, right, foot - height / 2, 'end', copies));
    header.taken.push({ x: right - width, y: foot - height, width, height });
  }
  const free = { ...cell, width: (header.taken[1]?.x ?? right + GAP * unit) - GAP * unit - cell.x };
  for (const stack of heading.stacks.toReversed()) {
    const { item, slots, box } = layOutStack(stack, free, design, unit * zoom);
    header.items.push(item);
    header.slots.push(...slots);
    header.taken.push(box);
    header.drawings.push(box);
    free.height -= box.height + 2 * unit;
  }
  if (heading.hasMark) {
    const side = MARK_SIZE * unit;
    header.mark = { x: right - side, y: cell.y, width: side, height: side };
    header.taken.push(header.mark);
    header.drawings.push(header.mark);
    right -= side + GAP * unit;
  }

  const left = cell.x + numberWidth + GAP * unit;
  let y = cell.y - 0.8 * unit;
  const paragraphs = [
    design.paragraph(
      build?.name ?? '',
      right - left,
      { size: SIZES.build * unit * zoom, isBold: true, role: 'build' },
      2,
    ),
    design.paragraph(heading.text, right - left, { size: SIZES.text * unit * zoom, role: 'step-text' }),
  ].filter(({ height }) => height > 0);
  for (const paragraph of paragraphs) {
    header.items.push(...paragraph.at(left, y));
    header.taken.push({ x: left, y, width: paragraph.width, height: paragraph.height });
    y += paragraph.height;
  }
  if (heading.needs.length === 0) return header;

  const small = unit * zoom;
  const count = heading.needs.length;
  const top = Math.max(y + 2 * unit, cell.y + numberHeight + GAP * unit);
  const columnsIn = (width: number): number =>
    Math.max(1, Math.floor((width - BOX_PADDING * small) / (ENTRY.width * small)));
  if (cell.width > WIDE * unit && (heading.needs.length > 2 || cell.width > cell.height)) {
    const rows = Math.max(1, Math.floor((free.y + free.height - top) / ((ENTRY.height + ENTRY.gap + 1.5) * small)));
    addBox(header, heading, { x: cell.x, y: top }, Math.ceil(count / rows), design, small);
  } else if (paragraphs.length === 0 && count <= columnsIn(right - left)) {
    addBox(header, heading, { x: left, y: cell.y }, count, design, small);
  } else {
    const under = header.mark ? Math.max(top, header.mark.y + header.mark.height + 2 * unit) : top;
    const columns = Math.min(count, columnsIn(cell.width + 6 * unit));
    const fitted = Math.min(small, cell.width / (columns * ENTRY.width + BOX_PADDING));
    addBox(header, heading, { x: cell.x, y: under }, columns, design, fitted);
  }
  return header;
}

function addBox(
  header: Header,
  { needs }: Heading,
  corner: { x: number; y: number },
  columns: number,
  design: Design,
  unit: number,
): void {
  const [padding, radius] = [BOX_PADDING * unit, SIZES.balloon * unit];
  const textWidth = (ENTRY.width - ENTRY.picture - ENTRY.gap - BOX_PADDING) * unit;
  const quantityStyle = { size: SIZES.quantity * unit, isBold: true, role: 'quantity' };
  const entries: Item[] = [];
  let [y, right] = [corner.y + padding, corner.x];
  for (let first = 0; first < needs.length; first += columns) {
    const row = needs.slice(first, first + columns);
    const names = row.map(({ entry }) =>
      design.paragraph(entry.name, textWidth, { size: SIZES.name * unit, role: 'name' }, ENTRY.nameLines),
    );
    const textHeights = names.map(({ height }) => 2 * radius + 0.6 * unit + height);
    const height = Math.max(ENTRY.height * unit, ...textHeights);
    for (const [column, { entry, quantity, builtIn }] of row.entries()) {
      const x = corner.x + padding + column * ENTRY.width * unit;
      const room = {
        x,
        y: y + (height - ENTRY.height * unit) / 2,
        width: ENTRY.picture * unit,
        height: ENTRY.height * unit,
      };
      const [left, top] = [x + (ENTRY.picture + ENTRY.gap) * unit, y + (height - textHeights[column]) / 2];
      const label = entry.item?.text ?? String(builtIn);
      const width = design.balloonWidth(label, radius);
      const balloon = design.balloon(label, left + width / 2, top + radius, radius);
      // A square holds the number of a step, and a circle that of an item.
      const square = roundedBox({ x: left, y: top, width, height: 2 * radius }, 0.5 * unit);
      const reference: Item[] = [
        { type: 'shape', paths: [square], fill: design.lettering.ink },
        {
          ...design.line(label, left + width / 2, top + radius, 'middle', {
            size: 1.3 * radius,
            isBold: true,
            role: 'step-reference',
          }),
          color: design.lettering.paper,
        },
      ];
      const times = design.line(`${quantity}×`, left + width + 1.4 * unit, top + radius, 'start', quantityStyle);
      const items = [
        ...(entry.item ? [balloon] : reference),
        times,
        ...names[column].at(left, top + 2 * radius + 0.6 * unit),
      ];
      entries.push({ type: 'group', role: 'entry', part: entry.name, items });
      header.slots.push({ piece: entry.piece, room });
      right = Math.max(right, left + names[column].width, times.x + design.widthOf(times.text, quantityStyle));
    }
    y += height + ENTRY.gap * unit;
  }
  const box = { ...corner, width: right + 1.3 * padding - corner.x, height: y - ENTRY.gap * unit + padding - corner.y };
  const border: Item = { type: 'shape', paths: [roundedBox(box, 2 * unit)], pen: design.pens.rule };
  header.items.push({ type: 'group', role: 'parts-box', items: [border, ...entries] });
  header.taken.push(box);
}
