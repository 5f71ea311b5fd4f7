import { resolveLineStyle } from '../../spec/lines.js';
import type { Scene } from '../../spec/scene.js';
import type { Keep } from '../../stage/build/step-views.js';
import type { Stage } from '../../stage/types.js';
import { DocumentCache } from '../cache.js';
import type { DocumentOptions } from '../document.js';
import type { Paper } from '../paper.js';
import { type Drawn, drawPicture, type Picture } from '../picture.js';
import type { Design } from './design.js';

/** What every page of a manual is made with. */
export interface Booklet {
  stage: Stage;
  paper: Paper;
  design: Design;
  options: DocumentOptions;
  /** For what depends on the stage and the paper, and otherwise on its key alone. */
  keep: Keep;
}

/** Steps, items and the cover's words are left to each key, so that an edit of them redraws only what it touches. */
export function keeperOf(scene: Scene, { up, view }: Stage, cache: DocumentCache = new DocumentCache()): Keep {
  const { manual, items, name, title, caption, output, drawing, figures, camera, models, ...rest } = scene;
  const placements = models.map((placement, index) => (index === 0 ? { ...placement, up } : placement));
  const own = cache.within(['booklet', rest, placements, { ...camera, view, viewIsDefault: undefined }]);
  return (key, make) => own.keep(key, make);
}

/** Is told the share of the work that is done, and lets other tasks run. */
export type Report = (done: number) => Promise<void>;

/** `weight` is that of its lines, against the paper's own: a small picture clots under full ones. */
export function draw({ paper, options }: Booklet, picture: Picture, weight: number = 1): Promise<Drawn> {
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
