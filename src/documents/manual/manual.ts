import type { Model } from '../../io/model.js';
import { nextTask } from '../../lines/steps.js';
import { plainText } from '../../page/text/text.js';
import { InkwrightError } from '../../spec/errors.js';
import { firstFew } from '../../spec/first-few.js';
import { LIMITS } from '../../spec/limits.js';
import type { Scene } from '../../spec/scene.js';
import { stage as stageScene } from '../../stage/index.js';
import type { Document, DocumentOptions, DocumentPage } from '../document.js';
import { needsPixels } from '../figure/figure.js';
import { pageOn } from '../paper.js';
import { partsListWarnings } from '../parts-list.js';
import { share } from '../share.js';
import { type Booklet, keeperOf, type Report } from './booklet.js';
import { Catalogue } from './catalogue.js';
import { coverPage } from './cover.js';
import { decidedOf } from './decided.js';
import { Design } from './design.js';
import { explodedPages } from './exploded.js';
import { Leaf, type PlannedLeaf } from './leaf.js';
import { overviewPages } from './overview.js';
import { manualPaperFor, manualTitleOf } from './setting.js';
import type { Cell } from './steps/cell.js';
import { layOutSteps, stepPage } from './steps/steps.js';

/** Where each stage of the work ends on the progress bar. */
const PROGRESS = { plan: 0.2, views: 0.3 };
/** With workers, this share of drawing the pages is handing out their pictures. */
const PROGRESS_AHEAD = 0.3;
const FOOTER = { size: 2.8, numberSize: 3.6 };

/** A booklet with what it was made from, which its web page uses too. */
export interface Manual extends Document {
  booklet: Booklet;
  catalogue: Catalogue;
  /** The steps, by page. The first of those pages is `pages[firstStepPage]`. */
  cells: Cell[][];
  firstStepPage: number;
}

/** The booklet from which an assembly can be built: its cover, its parts, its steps and an exploded view. */
export async function layOutManual(
  given: Scene,
  models: Model[],
  options: DocumentOptions & { shaded?: boolean; hasFallbackFonts?: boolean },
): Promise<Manual> {
  const paper = manualPaperFor(given);
  const { scene } = paper;
  const design = await Design.of(paper, options.resolver, options.hasFallbackFonts);
  const { typeface } = design.lettering;
  const written = manualTitleOf(scene, models);
  typeface.requireGlyphs(plainText(scene.caption ?? ''), "manual's caption");
  for (const [index, { text = '' }] of (scene.manual?.steps ?? []).entries()) {
    typeface.requireGlyphs(plainText(text), `text of the file's step ${index + 1},`);
  }
  const unwritable = new Set<string>();
  const legible = (name: string): string => {
    if (!typeface.lacks(plainText(name))) return name;
    unwritable.add(name);
    return name.replace(/\S/gu, (letter) => (typeface.lacks(letter) ? '?' : letter));
  };
  const title = legible(written);

  const task = { shaded: options.shaded || needsPixels(scene, 'pdf'), ...share(options, 0, PROGRESS.plan) };
  const stage = stageScene({ ...scene, explode: 0 }, models, task);
  requireAtMost(stage.bodies.length, LIMITS.manualParts, 'parts');
  // There may be a step for each part, and workers draw while this thread plans.
  const workers = options.workers?.forPictures(stage, stage.bodies.length);
  const keep = keeperOf(scene, stage, options.cache);
  const booklet: Booklet = { stage, paper, design, options: { ...options, workers }, keep };
  const cover = coverPage(booklet, title);
  await startAhead([cover], booklet);
  const { plan } = stage;
  requireAtMost(plan.steps.length, LIMITS.manualSteps, 'steps');
  const warnings = [
    ...stage.warnings,
    ...(stage.authored?.listing.warnings ?? []),
    ...plan.warnings,
    ...partsListWarnings(stage.parts),
  ];
  const catalogue = new Catalogue(booklet, legible);
  requireAtMost(catalogue.entries.length, LIMITS.callouts, 'different parts');
  const reporter =
    (start: number, end: number): Report =>
    async (done) => {
      options.signal?.throwIfAborted();
      share(options, start, end).onProgress?.(Math.min(1, done));
      await nextTask();
    };

  const isOnePart = plan.units.length === 1;
  if (isOnePart)
    warnings.push('There is only one part, so the manual has no steps. `inkwright drawing` makes a drawing of a part.');
  const front = [cover, ...overviewPages(booklet, catalogue)];
  await startAhead(front, booklet);
  const cells = isOnePart ? [] : await layOutSteps(booklet, catalogue, reporter(PROGRESS.plan, PROGRESS.views));
  const leaves = [
    ...front,
    ...cells.map((own) => stepPage(own, booklet, catalogue)),
    ...(isOnePart ? [] : explodedPages(booklet, catalogue)),
  ];
  const drawn = await drawLeaves(leaves, { title, written }, booklet, reporter(PROGRESS.views, 1));
  const pages = drawn.map(({ page }) => page);
  warnings.push(...drawn.flatMap((own) => own.warnings));
  if (unwritable.size > 0) {
    warnings.push(
      `The font lacks some letters of ${firstFew([...unwritable])}, which are shown as "?". ` +
        'Name a font that has them, with --font or `font` in the scene file.',
    );
  }
  stage.showOnly(plan.product.bodies);
  options.onProgress?.(1);
  return {
    pages,
    warnings,
    parts: stage.parts,
    booklet,
    catalogue,
    cells,
    firstStepPage: front.length,
    decided: decidedOf(
      scene,
      stage,
      written,
      cells.flat().map(({ action }) => action),
    ),
  };
}

/** Those nearest to `firstPage` are drawn first. A page that is kept stays the same object. */
async function drawLeaves(
  leaves: PlannedLeaf[],
  { title, written }: { title: string; written: string },
  booklet: Booklet,
  report: Report,
): Promise<{ page: DocumentPage; warnings: string[] }[]> {
  const { design, paper, keep, options } = booklet;
  const { firstPage = 0, onPage } = options;
  const drawn: { page: DocumentPage; warnings: string[] }[] = [];
  const order = [...leaves.keys()].sort((a, b) => Math.abs(a - firstPage) - Math.abs(b - firstPage));
  const ahead = options.workers ? PROGRESS_AHEAD : 0;
  await startAhead(
    order.map((index) => leaves[index]),
    booklet,
    (done) => report(ahead * done),
  );
  for (const [done, index] of order.entries()) {
    const { key, bookmark, steps } = leaves[index];
    const content = await startLeaf(leaves[index], booklet);
    const page = await keep([key, written, index], async () => {
      const leaf = new Leaf(design.pens.thin);
      leaf.addPicture(content);
      if (index > 0) addFooter(leaf, index + 1, title, booklet);
      return { ...pageOn(paper, { name: written, bookmark, layers: await leaf.join() }), steps };
    });
    drawn[index] = { page, warnings: content.warnings };
    await onPage?.(page, index, leaves.length);
    await report(ahead + ((1 - ahead) * (done + 1)) / leaves.length);
  }
  return drawn;
}

function startLeaf({ key, draw }: PlannedLeaf, { design, keep }: Booklet): Promise<Leaf> {
  return keep(key, async () => {
    const leaf = new Leaf(design.pens.thin);
    await draw(leaf);
    return leaf;
  });
}

/** Hands the pictures of these pages to the workers, if there are any, who draw them while this thread goes on. */
async function startAhead(leaves: PlannedLeaf[], booklet: Booklet, report: Report = nextTask): Promise<void> {
  for (const [done, leaf] of booklet.options.workers ? leaves.entries() : []) {
    await startLeaf(leaf, booklet);
    await report((done + 1) / leaves.length);
  }
}

function requireAtMost(count: number, most: number, what: string): void {
  if (count <= most) return;
  throw new InkwrightError(
    `There are ${count} ${what}, and a manual can hold ${most}. Make a manual of each sub-assembly, by hiding the others ` +
      'under `parts`, or name groups under `items` to keep them whole.',
  );
}

function addFooter(leaf: Leaf, page: number, title: string, { design, paper }: Booklet): void {
  const { body, unit } = design;
  const y = (body.y + body.height + paper.heightMm) / 2 - unit;
  const running = design.paragraph(
    plainText(title),
    0.8 * body.width,
    { size: FOOTER.size * unit, isQuiet: true, role: 'footer' },
    1,
  );
  const number = { size: FOOTER.numberSize * unit, isBold: true, role: 'page-number' };
  leaf.add(
    'text',
    ...running.at(body.x, y - running.height / 2),
    design.line(String(page), body.x + body.width, y, 'end', number),
  );
}
