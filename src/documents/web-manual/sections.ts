import type { Piece, Unit } from '../../assembly/types.js';
import { INLINE_PX_PER_MM } from '../../export/svg/inline.js';
import type { Rectangle } from '../../page/types.js';
import type { Entry } from '../manual/catalogue.js';
import type { Manual } from '../manual/manual.js';
import type { Cell } from '../manual/steps/cell.js';
import { type Cutting, cuttingOf } from './cutting.js';
import { html, type Markup } from './html.js';

/** The room for a part's small picture, in millimetres. Its lines are then as heavy as in a parts box. */
export const THUMBNAIL: Rectangle = { x: 1, y: 1, width: 17, height: 14 };
/** Around what is cut from a page, for the width of its frame. */
const BLEED_MM = 1;

/** A stop of the page: the parts, a step, or the finished product. */
export interface Section {
  name: string;
  markup: Markup;
}

export const viewBoxOf = ({ x, y, width, height }: Rectangle, bleedMm: number = BLEED_MM): string =>
  [x - bleedMm, y - bleedMm, width + 2 * bleedMm, height + 2 * bleedMm]
    .map((mm) => Math.round(mm * INLINE_PX_PER_MM))
    .join(' ');

/** `entries` have their small pictures as `#part-0` and so on. */
export function sectionsOf(manual: Manual, entries: Entry[]): Section[] {
  const { booklet, catalogue, cells, pages, firstStepPage } = manual;
  const { stage, design, paper } = booklet;
  const title = pages[0].name;
  const selectorsOf = (pieces: Piece[]): string[] =>
    [...new Set(pieces.flatMap(({ bodies }) => bodies.map((body): Unit => stage.plan.unitOf[body])))].map(
      ({ bodies }) => stage.bodies[bodies[0]].selector,
    );
  const tile = (entry: Entry, quantity: number, pieces: Piece[], builtIn?: number): Markup => {
    const note = entry.item
      ? (entry.item.partNumber ?? catalogue.profileOf(entry.piece)?.size)
      : builtIn !== undefined && `From step ${builtIn}`;
    return html`<li><button type="button" disabled data-parts="${JSON.stringify(selectorsOf(pieces))}">
      <svg viewBox="${viewBoxOf(THUMBNAIL)}" aria-hidden="true"><use href="#part-${entries.indexOf(entry)}"/></svg>
      <span class="words"><span class="name" dir="auto">${entry.written}</span>
      <span class="note">${entry.item && html`<span class="item"><span class="spoken">item </span>${entry.item.text}</span>`}
      <span dir="auto">${note}</span></span></span><b>${quantity}×</b></button></li>`;
  };
  // The inner <svg> keeps the rest of the page out of a picture of another shape.
  const picture = (page: number, { box, patches }: Cutting, alt: string): Markup =>
    html`<svg class="picture" role="img" aria-label="${alt}" viewBox="${viewBoxOf(box)}">
      <svg ${placedAt(box)} viewBox="${viewBoxOf(box)}"><use href="#page-${page}"/>
      ${patches.map((patch) => html`<rect class="patch" ${placedAt(patch, 0)}/>`)}</svg></svg>`;

  const count = catalogue.entries.reduce((sum, { item }) => sum + item.quantity, 0);
  const tiles = catalogue.entries.map((entry) => {
    const units = stage.plan.units.filter((unit) => catalogue.entryOf(unit) === entry);
    return tile(entry, entry.item.quantity, units);
  });
  const parts = html`<section id="parts" class="current" data-alt="${title}">
    <h2><a href="#parts"><span class="number icon-parts"></span><span class="heading">Parts</span>
    <span class="count">${count} in all</span></a></h2>
    <div class="body">${paper.scene.caption && html`<p class="text" dir="auto">${paper.scene.caption}</p>`}
    ${picture(0, { box: design.body, patches: [] }, title)}<ul class="parts">${tiles}</ul></div></section>`;

  const stepCount = cells.flat().length;
  const step = (cell: Cell, page: number): Section => {
    const { heading, step, turn } = cell.action;
    const { number, text, build, needs } = heading;
    const names = needs.map(({ entry }) => entry.written).join(', ');
    const alt = `Step ${number}: ${names}`;
    const needed = needs.map(({ entry, quantity, builtIn }) => {
      const pieces = step.moves.map(({ piece }) => piece).filter((piece) => catalogue.entryOf(piece) === entry);
      return tile(entry, quantity, pieces, builtIn);
    });
    const copies = build && build.copies > 1 && html`<b>Make ${build.copies}×</b>`;
    const markup = html`<section id="step-${number}" data-step="${number}" data-alt="${alt}">
      <h2><a href="#step-${number}"><span class="number"><span class="spoken">Step </span>${number}</span>
      <span class="heading" dir="auto">${names}</span></a></h2><div class="body">
      ${build && html`<p class="build">Sub-assembly <b dir="auto">${catalogue.entryOf(step.build)?.written}</b> ${copies}</p>`}
      ${turn?.type === 'over' && html`<p class="build">Turn the work over</p>`}
      ${text.trim() && html`<p class="text" dir="auto">${text}</p>`}
      ${picture(page, cuttingOf(cell, pages[page], design.unit), alt)}<ul class="parts">${needed}</ul></div></section>`;
    return { name: `Step ${number} of ${stepCount}`, markup };
  };
  const finished = html`<section id="finished" data-alt="${title}">
    <h2><a href="#finished"><span class="number icon-finished"></span><span class="heading">Finished</span></a></h2>
    <div class="body">${picture(firstStepPage + cells.length, { box: withOverhang(design.body), patches: [] }, `${title}, exploded`)}</div></section>`;
  return [
    { name: 'Parts', markup: parts },
    ...cells.flatMap((own, index) => own.map((cell) => step(cell, firstStepPage + index))),
    ...(stepCount > 0 ? [{ name: 'Finished', markup: finished }] : []),
  ];
}

function placedAt(box: Rectangle, bleedMm?: number): Markup {
  const [x, y, width, height] = viewBoxOf(box, bleedMm).split(' ');
  return html`x="${x}" y="${y}" width="${width}" height="${height}"`;
}

/** The exploded view's balloons may stand in the page's margins. */
const withOverhang = (body: Rectangle): Rectangle => ({
  ...body,
  x: BLEED_MM,
  width: body.width + 2 * (body.x - BLEED_MM),
});
