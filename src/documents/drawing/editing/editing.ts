import { once } from '../../../spec/once.js';
import type { Document } from '../../document.js';
import { Measurer } from '../author/measurer.js';
import type { Measure } from '../measure.js';
import { landmarksOf } from '../revision/landmarks.js';
import type { Block, Drafting } from '../sheet/block.js';
import { type Sheet, tableRoomOn } from '../sheet/fit.js';
import { cornersOf, mappedDimensionsOf, mappedTablesOf, mappedViewsOf } from './map.js';
import { entriesOf, offersFor } from './offers.js';
import { snapsOf } from './snaps.js';
import type { SheetMap, SheetProbe } from './types.js';

/** A drawing that is `isEdited` tells an editor where everything on it is. */
export interface SheetDocument extends Document {
  sheet?: SheetMap;
  probe?: SheetProbe;
}

/** What an editor needs of a finished sheet. */
export function editingOf(
  sheet: Sheet,
  drafting: Drafting,
  {
    angle,
    ...facts
  }: Pick<SheetMap, 'isUnitless' | 'isRevised' | 'viewsChangeDimensions'> & { angle: 'first' | 'third' },
): Pick<SheetDocument, 'sheet' | 'probe'> {
  const { subject, numbers, lettering } = drafting;
  const asking = { ...drafting, measurer: new Measurer(subject, numbers), room: tableRoomOn(sheet) };
  const saved = sheet.measures.filter((measure) => measure.type !== 'note' || measure.part === undefined);
  const entryOf = (measure: Measure): number => (facts.isRevised ? undefined : measure.entry) ?? saved.indexOf(measure);
  const dimensions = mappedDimensionsOf(sheet, asking, entryOf);
  const listed = dimensions.filter(({ entry }) => typeof entry === 'number').flatMap(entriesOf);
  const blockNamed = (name: string): Block | undefined => sheet.blocks.find(({ view }) => view.name === name);
  return {
    sheet: {
      ...facts,
      scale: sheet.scale,
      numbers,
      paper: lettering.paper,
      titleBlock: sheet.titleBlock,
      overflows: sheet.overflows,
      views: mappedViewsOf(sheet, angle),
      dimensions,
      tables: mappedTablesOf(sheet, entryOf),
      corners: cornersOf(subject),
      landmarks: landmarksOf(subject.features, listed, numbers),
    },
    probe: {
      snapsIn: once((name: string) => {
        const block = blockNamed(name);
        return block ? snapsOf(block, subject) : [];
      }),
      offersFor(name, snaps) {
        const block = blockNamed(name);
        return block ? offersFor(snaps, block, asking, listed) : [];
      },
    },
  };
}
