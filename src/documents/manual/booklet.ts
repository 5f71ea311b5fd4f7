import type { Layer } from '../../page/types.js';
import { resolveLineStyle } from '../../spec/lines.js';
import type { Stage } from '../../stage/types.js';
import type { DocumentOptions } from '../document.js';
import type { Paper } from '../paper.js';
import { drawPicture, type Picture } from '../picture.js';
import type { Design } from './design.js';

/** What every page of a manual is made with. */
export interface Booklet {
  stage: Stage;
  paper: Paper;
  design: Design;
  options: DocumentOptions;
  warnings: string[];
}

/** Is told the share of the work that is done, and lets other tasks run. */
export type Report = (done: number) => Promise<void>;

/** `weight` is that of its lines, against the paper's own: a small picture clots under full ones. */
export function draw({ paper, options }: Booklet, picture: Picture, weight: number = 1): Promise<Layer[]> {
  const { pens } = resolveLineStyle(paper.style, paper.scene.parameters, {
    ...paper.scene.size,
    pxPerMm: paper.pxPerMm,
  });
  const widths = Object.entries(pens).map(([name, { widthPx }]) => [`${name}Width`, weight * widthPx]);
  const parameters = { ...Object.fromEntries(widths), lineWidth: weight * pens.sharp.widthPx };
  return drawPicture(
    weight === 1 || !pens.sharp.widthPx ? picture : { ...picture, settings: { parameters } },
    paper,
    options,
  );
}
