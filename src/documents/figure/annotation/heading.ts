import { type Lettering, type Paragraph, paragraphOf } from '../../../page/lettering.js';
import type { Rectangle, Text } from '../../../page/types.js';
import type { Style } from '../../../spec/effect.js';
import { InkwrightError } from '../../../spec/errors.js';
import type { Scene } from '../../../spec/scene.js';

/** In ems of the other text. */
const TITLE_SIZE = 1.7;
const FIGURE_LABEL_SIZE = 2;
/** Of the frame's height. Longer text is set smaller. */
const MOST_SHARE = 0.4;
const SHRINKS = [1, 0.85, 0.7];

/** What a patent drawing has under each of its views. */
export function figureLabelOf({ parameters, figureNumber = 1 }: Scene, style: Style): string | undefined {
  const number = parameters.figureNumber ?? style.parameters.figureNumber?.default ?? figureNumber;
  return style.shadeLines === 'patent' && number !== 0 ? `FIG. ${number}` : undefined;
}

/** The title along the top of the frame, the label and caption along its foot, and the rectangle that is left between. */
export function setHeading(
  { title, caption, label }: Pick<Scene, 'title' | 'caption'> & { label?: string },
  frame: Rectangle,
  emPx: number,
  lettering: Lettering,
): { texts: Text[]; body: Rectangle } {
  const measure = (role: string, text: string | undefined, size: number): Paragraph => {
    const paragraph = paragraphOf(text ?? '', frame.width, { size, role }, lettering);
    for (const line of paragraph.at(0, 0)) lettering.typeface.requireGlyphs(line.text, role);
    return paragraph;
  };
  for (const size of SHRINKS.map((shrink) => shrink * emPx)) {
    const [head, foot] = [measure('title', title, TITLE_SIZE * size), measure('caption', caption, size)];
    const figure = measure('figure', label, FIGURE_LABEL_SIZE * size);
    if (head.height + figure.height + foot.height > MOST_SHARE * frame.height) continue;
    const [above, below] = [head.height, figure.height + foot.height].map((height) => height && height + size);
    const { x, y, width, height } = frame;
    const texts = [
      ...head.at(x, y),
      ...figure.at(x + width / 2, y + height - foot.height - figure.height, 'middle'),
      ...foot.at(x, y + height - foot.height),
    ];
    return { texts, body: { ...frame, y: y + above, height: height - above - below } };
  }
  throw new InkwrightError(
    'The title and caption leave too little room for the drawing. Shorten them, or use a larger size or page.',
  );
}
