import { type Box, heightOf, widthOf } from '../../../page/plane.js';
import type { Table } from '../../../page/table.js';
import type { Item, Layer, Point } from '../../../page/types.js';
import type { TablePlace } from '../../../spec/drawing.js';
import type { PageSpec } from '../../../spec/scene.js';
import { scalesDownFrom } from '../../paper.js';
import { sumOf } from '../directions.js';
import type { Measure } from '../measure.js';
import type { SheetView } from '../views/view.js';
import { arrange } from './arrange.js';
import { type Block, blockOf, type Drafting, frameView } from './block.js';
import { frameOf, type Titles } from './frame.js';
import { misplacedOf } from './misplaced.js';
import { holeTableOf, type Panel, panelOf } from './tables.js';

/** One way to fill a sheet. */
export interface Proposal {
  page: PageSpec;
  scale: number;
  views: SheetView[];
  measures: Measure[];
  /** It is no good if more dimensions than this find no room. Unset for a last resort. */
  mostUnplaced?: number;
}

export interface Sheet extends Proposal {
  blocks: Block[];
  panels: Panel[];
  places: Map<Block | Panel, Point>;
  frame: Item[];
  /** What lies within the border, and the title block with the notes above it. */
  room: Box;
  titleBlock: Box;
  /** Those that the author has put where they meet something. */
  misplaced: Block[];
  /** Whether one of those crosses the border or the title block. */
  overflows: boolean;
}

/** The longer side of a pictorial view that only stands in a corner: at least in millimetres, at most of the paper's height. */
const PICTORIAL = { leastMm: 24, leastBalloonedMm: 80, mostShare: 0.34, scalesTried: 3 };
/** The heights that tables are tried at, as shares of the room's. */
const TABLE_HEIGHTS = [0.8, 0.45, 0.25];

export const tableRoomOn = ({ room }: Sheet): Point => [widthOf(room), TABLE_HEIGHTS[0] * heightOf(room)];

/** Lays sheets out, and remembers each view's draft at each scale. */
export class Fitter {
  readonly #drafts = new WeakMap<Measure[], Map<string, Block>>();

  constructor(
    private readonly drafting: Drafting,
    private readonly titles: Titles,
    private readonly partsTable?: { table: Table; place?: TablePlace },
  ) {}

  /** The greatest scale at which the bare views could fit. */
  greatestScale({ widthMm, heightMm }: PageSpec, views: readonly SheetView[]): number {
    const boxes = views
      .filter(({ spec }) => spec.scale === undefined)
      .map((view) => ({ view, box: frameView(view, 1, this.drafting).box }));
    const inLine = (...sides: string[]): typeof boxes =>
      boxes.filter(
        ({ view }, at) =>
          at === 0 || (view.parent === boxes[0].view && !view.spec.at && sides.includes(view.seenFrom ?? '')),
      );
    const width = inLine('left', 'right').reduce((sum, { box }) => sum + widthOf(box), 0);
    const height = inLine('top', 'bottom').reduce((sum, { box }) => sum + heightOf(box), 0);
    const most = Math.min((widthMm - 30) / width, (heightMm - 30) / height);
    return most > 0 && most < Infinity ? most : 1;
  }

  /** Without drawing a line. A pictorial view with no scale of its own gets the greatest that fits. */
  draft(proposal: Proposal): Sheet | undefined {
    const { scale, views, measures } = proposal;
    const drafts = this.#drafts.get(measures) ?? new Map<string, Block>();
    this.#drafts.set(measures, drafts);
    const draftOf = (view: SheetView, own: number): Block => {
      const key = `${scale} ${own} ${view.name}`;
      if (!drafts.has(key))
        drafts.set(key, blockOf(view, { scale: own, sheetScale: scale, views, measures }, this.drafting));
      return drafts.get(key) as Block;
    };
    const isLoose = (view: SheetView): boolean =>
      view.isPictorial && view.spec.scale === undefined && view !== views[0];
    const loose = views.find(isLoose);
    for (const own of loose ? this.#pictorialScales(loose, proposal) : [scale]) {
      const sheet = this.#arranged(
        proposal,
        views.map((view) => draftOf(view, isLoose(view) ? own : (view.spec.scale ?? scale))),
      );
      if (sheet) return sheet;
    }
    return undefined;
  }

  /** The same sheet with its views' lines, which text and leaders now avoid. */
  finish(draft: Sheet, pictures: Layer[][]): Sheet | undefined {
    const { scale: sheetScale, views, measures } = draft;
    const blocks = draft.blocks.map(({ view, scale }, at) =>
      blockOf(view, { scale, sheetScale, views, measures }, this.drafting, pictures[at]),
    );
    return this.#arranged(draft, blocks);
  }

  #pictorialScales(view: SheetView, { page, scale, measures, mostUnplaced }: Proposal): number[] {
    const { box } = frameView(view, 1, this.drafting);
    const side = Math.max(widthOf(box), heightOf(box)) || 1;
    const hasBalloons = measures.some(({ spec }) => spec.in === view.name);
    const most = hasBalloons
      ? scale
      : Math.min(scale, (PICTORIAL.mostShare * Math.min(page.widthMm, page.heightMm)) / side);
    const scales: number[] = [];
    for (const own of scalesDownFrom(most)) {
      if (
        scales.length === (hasBalloons ? 2 : PICTORIAL.scalesTried) ||
        (scales.length > 0 && own * side < PICTORIAL.leastMm)
      )
        break;
      // Balloons need a view in which small parts can be told apart.
      if (hasBalloons && mostUnplaced !== undefined && own < scale && own * side < PICTORIAL.leastBalloonedMm) break;
      scales.push(own);
    }
    return scales;
  }

  #arranged({ page, scale, views, measures, mostUnplaced = Infinity }: Proposal, blocks: Block[]): Sheet | undefined {
    if (sumOf(blocks, ({ unplaced }) => unplaced.length) > mostUnplaced) return undefined;
    const { numbers, lettering } = this.drafting;
    const { items: frame, room, taken } = frameOf(page, scale, this.titles, this.drafting);
    const holeTables = measures.flatMap((measure) => {
      const view = views.find(({ name }) => name === measure.spec.in);
      return measure.type === 'table' && view
        ? [{ table: holeTableOf(measure, view, numbers, lettering), place: measure.spec.table, of: measure }]
        : [];
    });
    const tables: { table: Table; place?: TablePlace; of?: Measure }[] = [
      ...(this.partsTable ? [this.partsTable] : []),
      ...holeTables,
    ];
    for (const share of tables.length > 0 ? TABLE_HEIGHTS : [1]) {
      const panels = tables.flatMap(({ table, place, of }): Panel[] => {
        const height = place?.height ?? share * heightOf(room);
        const panel = panelOf(table, widthOf(room), height, lettering);
        return panel
          ? [{ ...panel, at: place?.at, of, mostHeight: share === TABLE_HEIGHTS[0] ? place?.height : height }]
          : [];
      });
      const places =
        panels.length === tables.length && arrange(blocks, panels, { room, taken, angle: this.titles.angle });
      if (places)
        return {
          page,
          scale,
          views,
          measures,
          blocks,
          panels,
          places,
          frame,
          room,
          titleBlock: taken,
          ...misplacedOf(blocks, panels, places, { room, taken }),
        };
    }
    return undefined;
  }
}
