import { InkwrightError } from '../../spec/errors.js';
import { firstFew, MOST_NAMED } from '../../spec/first-few.js';
import type { Scene } from '../../spec/scene.js';
import { ratioText } from '../paper.js';
import { partsListWarnings } from '../parts-list.js';
import type { Content } from './content.js';
import { type Measure, withAuthorsWords } from './measure.js';
import type { Drafting } from './sheet/block.js';
import type { Sheet } from './sheet/fit.js';
import { unseenDiametersIn } from './sheet/unseen.js';

export function wordsOf(measure: Measure): string {
  if (measure.type === 'table') return 'the tags of a hole table';
  const [first, ...more] = measure.type === 'note' ? measure.lines : [measure.text];
  return [withAuthorsWords(first, measure.spec), ...more].join(' ');
}

/** All that the sheet leaves out, or has had to assume. */
export function warningsOf(sheet: Sheet, content: Content, scene: Scene, { numbers, subject }: Drafting): string[] {
  const { leftOut, items, measures } = content;
  const missing = [...sheet.blocks.flatMap(({ unplaced }) => unplaced), ...measures.slice(sheet.measures.length)];
  const overlapping = sheet.misplaced.map(({ view }) => view.name);
  const crowded = sheet.blocks.flatMap((block) => block.crowded);
  const unseen = sheet.blocks.flatMap((block) => unseenDiametersIn(block, subject.features.tolerance));
  const warnings = [
    !numbers.unit &&
      'The model has no unit, so its sizes are taken as millimetres. If they are inches, give --units in.',
    (scene.section || scene.explode > 0) &&
      "A drawing shows its model whole and assembled, so the scene's `section` and `explode` are not used. A view has a `section` of its own.",
    ...(items.length > 0 ? partsListWarnings(subject.stage.parts) : []),
    ...content.warnings,
    leftOut.length > 0 && `Not dimensioned: ${leftOut.join(', ')}. Add what you need in a saved scene file.`,
    missing.length > 0 &&
      `No room on the sheet for: ${firstFew(missing.map(wordsOf), MOST_NAMED, '; ')}. A larger page may help.`,
    overlapping.length > 0 &&
      `Where they were placed, these views or their dimensions meet the border, the title block, a table or another view: ${overlapping.join(', ')}.`,
    unseen.length > 0 &&
      `Their section misses their axis, so these end on no edge: ${firstFew(unseen.map(wordsOf), MOST_NAMED, '; ')}. Move the cut, or show them in another view.`,
    crowded.length > 0 &&
      `With the places that were given, a line or other text touches: ${firstFew(crowded.map(wordsOf), MOST_NAMED, '; ')}.`,
  ];
  return warnings.filter((warning) => typeof warning === 'string');
}

export function noFitError({ scale, page }: Scene): InkwrightError {
  const paper = page ? `a page of ${+page.widthMm.toFixed(1)} × ${+page.heightMm.toFixed(1)} mm` : 'an A0 sheet';
  return new InkwrightError(
    scale === undefined
      ? `The drawing does not fit ${paper}. Use a larger page, or fewer views.`
      : `At a scale of ${ratioText(scale)} the drawing does not fit ${paper}. Use a smaller scale or a larger page, or leave either out to have it chosen.`,
  );
}
