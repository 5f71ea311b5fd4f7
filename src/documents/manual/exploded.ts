import { scaleLayer } from '../../page/items.js';
import { endOf } from '../../page/table.js';
import type { Item, Rectangle } from '../../page/types.js';
import type { View } from '../../spec/scene.js';
import { actionKeyOf, cheapest } from '../../stage/build/step-views.js';
import { viewAngles, viewBasis } from '../../stage/camera/views.js';
import { Callouts } from '../figure/annotation/callouts.js';
import { reframe } from '../figure/layout/views.js';
import { partsTable } from '../parts-table.js';
import { type Booklet, draw } from './booklet.js';
import { type Catalogue, entryKeyOf } from './catalogue.js';
import type { Leaf, PlannedLeaf } from './leaf.js';
import { type Outline, outlineOf, scaleToFill, shotOf } from './shot.js';

const SIZES = { heading: 7, table: 3.1 };
const GAP = 6;
/** The share of the page that the table may take beside the picture. A longer one has pages of its own. */
const MOST_TABLE = 0.36;
const OVERHANG = 0.55;
/** Another view is tried when the picture fills less of its height than this, and taken if it is this much larger. */
const STEEPER = { unlessFilled: 0.6, elevationDeg: 42, leastGain: 1.15 };
const HEADING = 'Exploded view';

/** The exploded view with its balloons, and the table of what they stand for. */
export function explodedPages(booklet: Booklet, { entries }: Catalogue): PlannedLeaf[] {
  const { stage, design } = booklet;
  const { body, unit, lettering } = design;
  const listed = entries.map(entryKeyOf);
  const size = SIZES.heading * unit;
  const frame = { ...body, y: body.y + size + 2 * unit, height: body.height - size - 2 * unit };

  const em = SIZES.table * unit;
  const isBeside = body.width > body.height;
  const room = isBeside
    ? { ...frame, width: MOST_TABLE * frame.width }
    : { ...frame, height: MOST_TABLE * frame.height };
  const items = entries.map(({ item }) => item);
  const table = partsTable(items, lettering, (isBeside ? room.width : body.width / 2) / em);
  const flow = table.flow(0, room.width / em, room.height / em);
  const tables: Item[][] = [[]];
  if (items.length > 0 && endOf(flow) === items.length) {
    const set = isBeside
      ? flow
      : table.spread(flow, Math.min(table.blocksIn(room.width / em), Math.ceil(items.length / 4)));
    const [width, height] = [set.width * em, set.height * em];
    const x = isBeside ? frame.x + frame.width - width : frame.x;
    tables[0] = table.draw(set, x, frame.y + frame.height - height, em);
    if (isBeside) frame.width -= width + GAP * unit;
    else frame.height -= height + GAP * unit;
  } else tables.push(...table.drawOverPages(0, body, em));
  // The room beside balloons is mostly for counts, which may stand in the page's margin.
  const overhang = OVERHANG * body.x;
  frame.x -= overhang;
  frame.width += (isBeside ? 1 : 2) * overhang;
  const steps = stage.plan.steps.flatMap((step) => [step, ...step.repeats]).map(actionKeyOf);
  const heading = design.line(HEADING, body.x, body.y + size / 2, 'start', { size, isBold: true, role: 'heading' });
  return tables.map((rows, index) => ({
    key: ['exploded', listed, index || steps],
    bookmark: index === 0 ? HEADING : undefined,
    async draw(leaf) {
      leaf.add('table', ...rows);
      if (index > 0) return;
      leaf.add('text', heading);
      await drawExploded(leaf, frame, booklet);
    },
  }));
}

async function drawExploded(leaf: Leaf, frame: Rectangle, booklet: Booklet): Promise<void> {
  const { stage, design, paper } = booklet;
  const { scene, pxPerMm } = paper;
  const [x, y, width, height] = [frame.x, frame.y, frame.width, frame.height].map((mm) => mm * pxPerMm);
  stage.showOnly(stage.plan.product.bodies);
  const callouts = new Callouts(scene, stage, design.lettering, pxPerMm);
  const margin = callouts.roomIn({ width, height });
  const inner = { width: (width - 2 * margin.x) / pxPerMm, height: (height - 2 * margin.y) / pxPerMm };
  const outline = explodeInto(inner, booklet);
  const shot = shotOf(stage, outline, frame, scaleToFill(outline, inner));
  leaf.addPicture(await draw(booklet, shot, 0.8));
  const view = { camera: reframe(shot.camera, { x, y, width, height }, scene.size), x, y, width, height };
  const { layer, warnings } = callouts.place(view, view, design.pens.thin.width * pxPerMm);
  leaf.addPicture([scaleLayer(layer, 1 / pxPerMm)]);
  leaf.warnings.push(...warnings);
}

/** Poses the stage, in the cover's view or in a steeper one of the same corner that fills an upright page better. */
function explodeInto(size: { width: number; height: number }, { stage, paper }: Booklet): Outline {
  const outlineFrom = (view: View): Outline => {
    stage.setExplode(paper.scene.explode || 1, { camera: { projection: 'orthographic', view }, size });
    return outlineOf(stage, viewBasis(view, stage.up));
  };
  const usual = outlineFrom(stage.view);
  const scale = scaleToFill(usual, size);
  const { azimuthDeg, elevationDeg } = viewAngles(stage.view);
  if (usual.height * scale > STEEPER.unlessFilled * size.height || elevationDeg <= 0) return usual;
  const across = 90 * (2 * Math.floor(azimuthDeg / 90) + 1) - azimuthDeg;
  const views = [azimuthDeg, across].map((own) => ({ azimuthDeg: own, elevationDeg: STEEPER.elevationDeg }));
  const { view, cost } = cheapest(views.map((view) => ({ view, cost: -scaleToFill(outlineFrom(view), size) })));
  return outlineFrom(-cost > STEEPER.leastGain * scale ? view : stage.view);
}
