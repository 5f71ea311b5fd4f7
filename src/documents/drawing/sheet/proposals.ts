import { paperNamed } from '../../../spec/papers.js';
import type { PageSpec, Scene } from '../../../spec/scene.js';
import { scalesDownFrom } from '../../paper.js';
import { sumOf } from '../directions.js';
import type { Measure } from '../measure.js';
import { addDetails } from '../views/details.js';
import type { SheetView } from '../views/view.js';
import type { Drafting } from './block.js';
import type { Fitter, Proposal } from './fit.js';

/** Those that a sheet is chosen from, the smallest first. */
const PAPERS = (['A4', 'A3', 'A2', 'A1', 'A0'] as const).map((name) => paperNamed(name, 'landscape'));

/** The length on paper that the model's longest side needs, in millimetres: more for each dimension, up to a limit.
 * A part is not drawn smaller than it is, until it is longer than `fullSize`. */
const NEEDED_MM = { least: 36, perDimension: 1.4, fullSize: 125, most: 260 };
/** A hole is worth a larger scale to be this wide on paper, while the model stays below `NEEDED_MM.most`. */
const LEAST_HOLE_MM = 1.8;
/** On a given paper, dimensions give way before the model gets shorter than this. */
const LEAST_MODEL_MM = 20;
/** A dimension that finds no room on any paper is no reason to take the largest. */
const UNPLACED = [0, 1];
/** The share of the dimensions that is kept, each time that some must give way. */
const KEPT = 0.75;

/** A hole in a table needs room for its tag. */
const countOf = (measure: Measure): number =>
  measure.type === 'table' ? sumOf(measure.sets, ({ holes }) => 2 * holes.length) : 1;

/** What may be changed to make a sheet fit. */
export interface Freedom {
  views: boolean;
  dimensions: boolean;
}

/** Sheets to try, from the best: the smallest paper on which the model is legible, and the largest scale on that. */
export function* proposals(
  { page, scale: givenScale }: Pick<Scene, 'page' | 'scale'>,
  all: { views: SheetView[]; measures: Measure[] },
  isFree: Freedom,
  fitter: Fitter,
  { subject, numbers, mmPerModelUnit }: Drafting,
): Generator<Proposal> {
  const sizeMm = subject.size * mmPerModelUnit || 1;
  const finest = Math.min(...subject.features.holes.map(({ diameter }) => diameter * mmPerModelUnit));
  const neededMm = Math.max(
    NEEDED_MM.least + NEEDED_MM.perDimension * sumOf(all.measures, countOf),
    ...(subject.isAssembly ? [] : [Math.min(sizeMm, NEEDED_MM.fullSize), (LEAST_HOLE_MM * sizeMm) / finest]),
  );
  const legible = Math.min(NEEDED_MM.most, neededMm) / sizeMm;
  const turned = (one: PageSpec): PageSpec[] => {
    const [short, long] = [one.widthMm, one.heightMm].sort((a, b) => a - b);
    return [
      { widthMm: long, heightMm: short },
      { widthMm: short, heightMm: long },
    ];
  };
  // ISO 5457 lets only A4 stand upright, and that leaves no room beside a parts table.
  const papers = page
    ? [page.turns ? turned(page) : [page]]
    : PAPERS.map((one, at) => turned(one).slice(0, at === 0 && !subject.isAssembly ? 2 : 1));

  const detailed = new Map<number, typeof all>();
  function* onPaper(pages: PageSpec[], least: number, content: typeof all): Generator<Proposal> {
    const greatest = Math.max(...pages.map((one) => fitter.greatestScale(one, content.views)));
    for (const scale of givenScale === undefined ? scalesDownFrom(greatest) : [givenScale]) {
      if (givenScale === undefined && scale < least) return;
      const contents = [content];
      if (content === all && !subject.isAssembly && isFree.views && isFree.dimensions) {
        if (!detailed.has(scale))
          detailed.set(scale, addDetails(all.views, all.measures, scale * mmPerModelUnit, { subject, numbers, scale }));
        const withDetails = detailed.get(scale) as typeof all;
        // Details are given up only where no larger paper can be had.
        if (withDetails.views.some((view) => !all.views.includes(view))) contents.splice(0, page ? 0 : 1, withDetails);
      }
      for (const one of contents) for (const own of pages) yield { page: own, scale, ...one };
    }
  }

  // Where no usual paper is large enough for that, the next scale down will do, on the smallest paper that holds it.
  const least = LEAST_MODEL_MM / sizeMm;
  const [nextDown] = scalesDownFrom(legible);
  const usual = page ? papers : papers.slice(0, -1);
  for (const mostUnplaced of UNPLACED) {
    for (const [most, floor] of [
      [Infinity, legible],
      [legible, nextDown],
    ]) {
      for (const pages of usual)
        for (const one of onPaper(pages, floor, all)) if (one.scale < most) yield { ...one, mostUnplaced };
    }
  }
  const last = papers[papers.length - 1];
  if (!page) yield* onPaper(usual[usual.length - 1], nextDown, all);
  yield* onPaper(last, least, all);
  let content = all;
  if (isFree.views) {
    const views = all.views.filter(
      ({ name, isPictorial }) => !isPictorial || all.measures.some(({ spec }) => spec.in === name),
    );
    content = { views, measures: [...all.measures] };
    yield* onPaper(last, least, content);
  }
  while (isFree.dimensions && content.measures.length > 0) {
    content = { ...content, measures: content.measures.slice(0, Math.floor(KEPT * content.measures.length)) };
    yield* onPaper(last, content.measures.length > 0 ? least : least / 4, content);
  }
}
