import type { Vector3 } from 'three';
import type { Piece, Step } from '../../../assembly/types.js';
import { polyline } from '../../../page/paths.js';
import type { Item } from '../../../page/types.js';
import type { StepSpec } from '../../../spec/manual.js';
import { once } from '../../../spec/once.js';
import { placedIn, Sightlines } from '../../../stage/build/sightlines.js';
import { actionKeyOf, basisOf, type StepView, StepViews } from '../../../stage/build/step-views.js';
import type { Stage } from '../../../stage/types.js';
import type { Booklet, Report } from '../booklet.js';
import type { Catalogue } from '../catalogue.js';
import type { Design } from '../design.js';
import { placeOf } from '../editing/place.js';
import type { PlannedLeaf } from '../leaf.js';
import { type Outline, outlineOf } from '../shot.js';
import { type Action, apparentSizeOf } from './action.js';
import { tailOf } from './arrows.js';
import type { Cell } from './cell.js';
import { drawCell } from './draw-cell.js';
import { type Heading, needsOf } from './header.js';
import { secondLooks } from './insets.js';
import { type Turn, turnBetween } from './marks.js';
import { GUTTER, paginate } from './paginate.js';
import { stacksOf } from './stacks.js';

/** The room for an arrow behind a screw, in diagonals of the picture. */
const ARROW_ROOM = 0.05;
/** On A4, a picture is large enough when its diagonal, its smallest new piece and the whole product reach these. */
const AMPLE = { work: 125, piece: 10, product: 260 };

/** Chooses each step's view, and gives it its place on a page. */
export async function layOutSteps(booklet: Booklet, catalogue: Catalogue, report: Report): Promise<Cell[][]> {
  const { stage, design, paper, keep } = booklet;
  const { plan, up } = stage;
  const specs: readonly StepSpec[] = paper.scene.manual?.steps ?? [];
  const sightlines = new Sightlines(stage.solids);
  const views = new StepViews(sightlines, specs, up, stage.view, keep);
  for (const [index, step] of plan.steps.entries()) {
    views.surveyOf(step);
    await report((index + 1) / plan.steps.length);
  }
  const chosen = views.choose(plan);

  const productSize = plan.product.box.min.distanceTo(plan.product.box.max);
  const actions: Action[] = [];
  const met = new Set<string>();
  const lastOf = (build: Piece): Action | undefined => actions.findLast(({ step }) => step.build === build);
  for (const [index, step] of plan.steps.entries()) {
    const text = specs[step.given ?? -1]?.text ?? '';
    const [survey, choice] = [views.surveyOf(step), chosen.get(step) as number];
    const view = survey.views[choice];
    const before = lastOf(step.build)?.view;
    const turn = before ? turnBetween(before, view) : turnFromCover(view, step.build === plan.product);
    const shown = [actionKeyOf(step), view];
    const { arrows, outline, size } = keep(['outline', shown], () => measureStep(step, view, stage, sightlines));
    const smallest = Math.min(...step.moves.map(({ piece }) => apparentSizeOf(piece)));
    const mostScale = design.unit * Math.max(AMPLE.work / size, AMPLE.piece / smallest, AMPLE.product / productSize);
    const { build } = step;
    const heading = {
      number: index + 1,
      text,
      build:
        build === plan.product
          ? undefined
          : { name: catalogue.entryOf(build)?.name ?? '', copies: build.copies.length },
      needs: needsOf(step, catalogue, (piece) => lastOf(piece)?.heading.number),
      stacks: stacksOf(step, sightlines, catalogue),
      hasMark: turn !== undefined,
    };
    const familiar = new Set(step.moves.map(({ piece }) => piece.key).filter((key) => met.has(key)));
    actions.push({
      step,
      key: [shown, headingKeyOf(heading), turn, [...familiar], catalogue.largest],
      index: index + 1,
      familiar,
      heading,
      view,
      turn,
      outline,
      mostScale,
      placed: placedIn(step),
      sights: survey.sights[choice],
      survey,
      arrows: new Map(step.moves.map((move, at) => [move, arrows[at]])),
      sightlines,
    });
    for (const { piece } of step.moves) met.add(piece.key);
  }
  return paginate(
    actions,
    once((action: Action) => secondLooks(action, up)),
    booklet,
  );
}

/** The arrows of each move, and the outline of all. `size` is its diagonal without the arrows behind screws. */
function measureStep(
  step: Step,
  view: StepView,
  stage: Stage,
  sightlines: Sightlines,
): { arrows: Vector3[][][]; outline: Outline; size: number } {
  const arrows = step.moves.map((move) => stage.arrowsOf(move));
  if (placedIn(step).length > 0) stage.setStep(stage.plan.steps.indexOf(step) + 1, 0);
  const basis = basisOf(view, stage.up);
  const ways = arrows.flat(2);
  const bare = outlineOf(stage, basis, ways);
  const size = Math.hypot(bare.width, bare.height);
  const tails = step.moves.flatMap((move) =>
    move.piece === move.joint?.fastener && move.path.length > 0 ? tailOf(move, sightlines, ARROW_ROOM * size) : [],
  );
  return { arrows, size, outline: tails.length > 0 ? outlineOf(stage, basis, [...ways, ...tails]) : bare };
}

const headingKeyOf = ({ needs, stacks, ...rest }: Heading): unknown[] => [
  rest,
  needs.map(({ entry: { name, piece, item }, ...own }) => [name, piece.bodies, item?.text, own]),
];

/** The reader has seen the product upright, and must be told if work on it starts the other way up. */
const turnFromCover = ({ upsideDown }: StepView, isProduct: boolean): Turn | undefined =>
  upsideDown && isProduct ? { type: 'over' } : undefined;

const cellKeyOf = ({ action, box, scale }: Cell): unknown[] => [action.key, box, scale];

export function stepPage(cells: Cell[], booklet: Booklet, catalogue: Catalogue): PlannedLeaf {
  const numbers = cells.map(({ action }) => action.heading.number);
  return {
    key: ['steps', cells.map(cellKeyOf)],
    bookmark: numbers.length > 1 ? `Steps ${numbers[0]}–${numbers.at(-1)}` : `Step ${numbers[0]}`,
    steps: cells.map(placeOf),
    async draw(leaf) {
      leaf.add('frame', ...dividers(cells, booklet.design));
      for (const cell of cells) {
        const own = await booklet.keep(['cell', cellKeyOf(cell)], () => drawCell(cell, booklet, catalogue));
        leaf.addPicture(own);
      }
    },
  };
}

/** A rule between neighbours, unless one has a frame. */
function dividers(cells: Cell[], { unit, pens, body }: Design): Item[] {
  const half = (GUTTER * unit) / 2;
  const plain = cells.filter(({ action }) => !action.heading.build).map(({ box }) => box);
  const paths = plain.flatMap((a) =>
    plain.flatMap((b) => {
      const [left, right] = [Math.max(a.x, b.x), Math.min(a.x + a.width, b.x + b.width)];
      const [top, bottom] = [Math.max(a.y, b.y), Math.min(a.y + a.height, b.y + b.height)];
      const touches = (end: number, start: number): boolean => Math.abs(start - end - 2 * half) < 1e-6;
      // It runs on across the gutter between two cells.
      const [from, to] = [Math.max(body.x, left - half), Math.min(body.x + body.width, right + half)];
      if (touches(a.y + a.height, b.y) && left < right) return polyline(from, b.y - half, to, b.y - half);
      return touches(a.x + a.width, b.x) && top < bottom ? polyline(b.x - half, top, b.x - half, bottom) : [];
    }),
  );
  return paths.length > 0 ? [{ type: 'shape', paths, pen: pens.rule }] : [];
}
