import { polyline } from '../../page/paths.js';
import { type Booklet, draw } from './booklet.js';
import type { Leaf, PlannedLeaf } from './leaf.js';

const SIZES = { title: 15, caption: 4.6 };
/** The most of the page's height that each text may take. */
const MOST_HEIGHT = 0.2;

/** The title over the finished product. */
export const coverPage = (booklet: Booklet, title: string): PlannedLeaf => ({
  key: ['cover', title, booklet.paper.scene.caption],
  bookmark: title,
  draw: (leaf) => drawCover(leaf, booklet, title),
});

async function drawCover(leaf: Leaf, booklet: Booklet, title: string): Promise<void> {
  const { stage, design, paper } = booklet;
  const { body, unit } = design;
  const room = [body.width, MOST_HEIGHT * body.height] as const;
  const heading = design.fitted(title, ...room, { size: SIZES.title * unit, isBold: true, role: 'title' });
  const caption = design.fitted(paper.scene.caption ?? '', ...room, { size: SIZES.caption * unit, role: 'caption' });
  const rule = body.y + 4 * unit + heading.height + 2 * unit;
  leaf.add('text', ...heading.at(body.x, body.y + 4 * unit), ...caption.at(body.x, rule + 3 * unit));
  leaf.add('frame', {
    type: 'shape',
    paths: [polyline(body.x, rule, body.x + body.width, rule)],
    pen: design.pens.heavy,
  });

  const y = rule + caption.height + 6 * unit;
  const frame = { ...body, y, height: body.y + body.height - y };
  const picture = await booklet.keep(['product', frame], () => {
    stage.showOnly([...stage.bodies.keys()]);
    const camera = stage.frame(paper.scene.camera, { ...frame, margin: 0.03 });
    return draw(booklet, { stage, camera, frame });
  });
  leaf.addPicture(picture);
}
