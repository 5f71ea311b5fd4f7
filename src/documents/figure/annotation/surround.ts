import { type Lettering, setLines } from '../../../page/lettering.js';
import { endOf } from '../../../page/table.js';
import type { Item, Layer, Rectangle } from '../../../page/types.js';
import type { Style } from '../../../spec/effect.js';
import { InkwrightError } from '../../../spec/errors.js';
import { pictureScale } from '../../../spec/lines.js';
import type { Scene } from '../../../spec/scene.js';
import { MARGIN } from '../../../stage/camera/camera.js';
import type { Stage } from '../../../stage/types.js';
import { PAGE_MARGIN_MM, pxPerMmOnPage } from '../../paper.js';
import { listItems } from '../../parts-list.js';
import { partsTable } from '../../parts-table.js';
import { figureLabelOf, setHeading } from './heading.js';
import { choosePanels, type PanelRequest } from './panels.js';

/** On the reference picture, which makes 3.5 mm on A4. Smaller than the least cannot be read. */
const EM = { usualPx: 20, leastPx: 10, leastMm: 2.5 };
/** As a share of the picture's shorter side. */
export const INSET_DIAMETER = 0.32;
/** Top, right, bottom and left, round the sight of a patent drawing on A4 or letter (37 CFR 1.84(g)). */
const PATENT_MARGINS_MM = [25, 15, 10, 25];
const LEAST_PATENT_SHEET_MM = 200;

/** What stands around a drawing, in pixels. */
export interface Surround {
  /** What is left for the drawing. */
  area: Rectangle;
  insets: Rectangle[];
  emPx: number;
  /** Above this, its text would be too small to read on paper. Infinite where it has none. */
  mostPxPerMm: number;
  layers: Layer[];
  /** The layers of each page that the table runs on to. */
  morePages: Layer[][];
  warnings: string[];
}

/** Sets the title, caption and parts table, and keeps room for the details. `scaleIn` is told the drawing's area. */
export function surroundOf(
  scene: Scene,
  stage: Stage,
  lettering: Lettering,
  {
    style,
    hasPages,
    scaleIn,
    leastScale,
  }: Pick<PanelRequest, 'hasPages' | 'scaleIn' | 'leastScale'> & { style: Style },
): Surround {
  const { size, page, details = [] } = scene;
  const pxPerMm = page ? pxPerMmOnPage(scene, page) : 0;
  const shorterPx = Math.min(size.width, size.height);
  const emPx = Math.max(EM.usualPx * pictureScale(size), EM.leastPx, EM.leastMm * pxPerMm);
  const margin = Math.max(MARGIN * shorterPx, PAGE_MARGIN_MM * pxPerMm);
  const hasSight = style.shadeLines === 'patent' && shorterPx >= LEAST_PATENT_SHEET_MM * pxPerMm && page !== undefined;
  const [top, right, bottom, left] = PATENT_MARGINS_MM.map((mm) => (hasSight ? mm * pxPerMm : margin));
  const frame = { x: left, y: top, width: size.width - left - right, height: size.height - top - bottom };
  const heading = setHeading({ ...scene, label: figureLabelOf(scene, style) }, frame, emPx, lettering);
  const table = scene.partsTable ? partsTable(listItems(stage.parts), lettering, frame.width / emPx) : undefined;

  // A view keeps a margin of its own, so where nothing stands beside it, it runs to the picture's edge.
  const areaOf = (rest: Rectangle): Rectangle => {
    if (hasSight)
      return {
        x: Math.ceil(rest.x),
        y: Math.ceil(rest.y),
        width: Math.floor(rest.width),
        height: Math.floor(rest.height),
      };
    const y = rest.y > frame.y ? Math.ceil(rest.y) : 0;
    const right = rest.width < frame.width ? Math.floor(rest.x + rest.width) : size.width;
    const bottom = rest.y + rest.height < frame.y + frame.height - 1 ? Math.floor(rest.y + rest.height) : size.height;
    return { x: 0, y, width: right, height: bottom - y };
  };
  const panels = choosePanels({
    body: heading.body,
    emPx,
    table,
    insetCount: details.filter(({ at }) => !at || scene.camera.steady).length,
    insetDiameterPx: INSET_DIAMETER * shorterPx,
    hasPages,
    scaleIn: (rest) => scaleIn(areaOf(rest)),
    leastScale,
  });
  if (!panels)
    throw new InkwrightError('There is no room for the details. Ask for fewer, or use a larger size or page.');

  const layersOf = (named: Record<string, Item[]>): Layer[] =>
    Object.entries(named)
      .filter(([, items]) => items.length > 0)
      .map(([name, items]) => ({ name, items, pen: { name: 'rule', color: lettering.ink, width: emPx / 14 } }));
  const { flow, x = 0, y = 0, emPx: tableEmPx = emPx } = panels.table ?? {};
  const tableItems = table && flow ? table.draw(flow, x, y, tableEmPx) : [];
  const done = flow ? endOf(flow) : 0;
  const morePages: Layer[][] = [];
  const warnings: string[] = [];
  if (table && hasPages) {
    const { texts, body } = setHeading({ title: scene.title }, frame, emPx, lettering);
    morePages.push(...table.drawOverPages(done, body, emPx).map((rows) => layersOf({ text: texts, table: rows })));
  } else if (table && done < table.rows.length) {
    warnings.push(
      `The parts table has room for ${done} of its ${table.rows.length} rows. ` +
        'A PDF continues it on further pages, and --parts-list writes it all.',
    );
    if (flow) {
      const place = {
        x,
        y: y + (flow.height + 0.3) * tableEmPx,
        size: tableEmPx,
        anchor: 'start',
        role: 'more',
      } as const;
      tableItems.push(...setLines([`and ${table.rows.length - done} more`], place, lettering));
    }
  }
  const layers = layersOf({ text: heading.texts, table: tableItems });
  const mostPxPerMm = layers.length + details.length > 0 ? emPx / EM.leastMm : Infinity;
  return { area: areaOf(panels.rest), insets: panels.insets, emPx, mostPxPerMm, layers, morePages, warnings };
}
