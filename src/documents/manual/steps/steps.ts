import type { Piece } from '../../../assembly/types.js';
import { polyline } from '../../../page/paths.js';
import type { Item } from '../../../page/types.js';
import type { StepSpec } from '../../../spec/manual.js';
import { once } from '../../../spec/once.js';
import { placedIn, Sightlines } from '../../../stage/build/sightlines.js';
import { basisOf, StepViews } from '../../../stage/build/step-views.js';
import type { Booklet, Report } from '../booklet.js';
import type { Catalogue } from '../catalogue.js';
import type { Design } from '../design.js';
import { Leaf } from '../leaf.js';
import { outlineOf } from '../shot.js';
import type { Action } from './action.js';
import type { Cell } from './cell.js';
import { drawCell } from './draw-cell.js';
import { needsOf } from './header.js';
import { secondLooks } from './insets.js';
import { turnBetween } from './marks.js';
import { GUTTER, paginate } from './paginate.js';

/** Chooses each step's view, and gives it its place on a page. */
export async function layOutSteps(booklet: Booklet, catalogue: Catalogue, report: Report): Promise<Cell[][]> {
  const { stage, design, paper } = booklet;
  const { plan, up } = stage;
  const specs: readonly StepSpec[] = paper.scene.manual?.steps ?? [];
  const sightlines = new Sightlines(stage.solids);
  const views = new StepViews(sightlines, specs, up, stage.view);
  for (const [index, step] of plan.steps.entries()) {
    views.surveyOf(step);
    await report((index + 1) / plan.steps.length);
  }
  const chosen = views.choose(plan);

  const actions: Action[] = [];
  const lastOf = (build: Piece): Action | undefined => actions.findLast(({ step }) => step.build === build);
  for (const [index, step] of plan.steps.entries()) {
    const text = specs[step.given ?? -1]?.text ?? '';
    // All its parts have left the model.
    if (step.moves.length === 0 && !text.trim()) continue;
    const [survey, choice] = [views.surveyOf(step), chosen.get(step) as number];
    const view = survey.views[choice];
    const turn = turnBetween(lastOf(step.build)?.view, view);
    const arrows = new Map(step.moves.map((move) => [move, stage.arrowsOf(move)]));
    const placed = placedIn(step);
    if (placed.length > 0) stage.setStep(index + 1, 0);
    const outline = outlineOf(stage, basisOf(view, up), [...arrows.values()].flat(2));
    const { build } = step;
    const heading = {
      number: actions.length + 1,
      text,
      build:
        build === plan.product
          ? undefined
          : { name: catalogue.entryOf(build)?.name ?? '', copies: build.copies.length },
      needs: needsOf(step, catalogue, (piece) => lastOf(piece)?.heading.number),
      hasMark: turn !== undefined,
    };
    actions.push({
      step,
      index: index + 1,
      heading,
      view,
      turn,
      outline,
      placed,
      sights: survey.sights[choice],
      survey,
      arrows,
      sightlines,
    });
  }
  return paginate(
    actions,
    once((action: Action) => secondLooks(action, up)),
    design,
  );
}

export async function stepPages(
  pages: Cell[][],
  booklet: Booklet,
  catalogue: Catalogue,
  report: Report,
): Promise<Leaf[]> {
  const { design } = booklet;
  const count = pages.flat().length;
  const leaves: Leaf[] = [];
  for (const cells of pages) {
    const numbers = cells.map(({ action }) => action.heading.number);
    const leaf = new Leaf(
      design.pens.thin,
      numbers.length > 1 ? `Steps ${numbers[0]}–${numbers.at(-1)}` : `Step ${numbers[0]}`,
    );
    leaf.add('frame', ...dividers(cells, design));
    for (const cell of cells) {
      await drawCell(cell, leaf, booklet, catalogue);
      await report(cell.action.heading.number / count);
    }
    leaves.push(leaf);
  }
  return leaves;
}

/** A rule between neighbours, unless one has a frame. */
function dividers(cells: Cell[], { unit, pens }: Design): Item[] {
  const half = (GUTTER * unit) / 2;
  const plain = cells.filter(({ action }) => !action.heading.build).map(({ box }) => box);
  const paths = plain.flatMap((a) =>
    plain.flatMap((b) => {
      const [left, right] = [Math.max(a.x, b.x), Math.min(a.x + a.width, b.x + b.width)];
      const [top, bottom] = [Math.max(a.y, b.y), Math.min(a.y + a.height, b.y + b.height)];
      if (a.y < b.y && left < right) return polyline(left, b.y - half, right, b.y - half);
      return a.x < b.x && top < bottom ? polyline(b.x - half, top, b.x - half, bottom) : [];
    }),
  );
  return paths.length > 0 ? [{ type: 'shape', paths, pen: pens.rule }] : [];
}
