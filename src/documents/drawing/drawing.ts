import { Vector3 } from 'three';
import type { Model } from '../../io/model.js';
import { mmPerUnit } from '../../io/units.js';
import { mergeLayers, placeItem } from '../../page/items.js';
import type { Layer, ModelSpace } from '../../page/types.js';
import type { DrawingSpec } from '../../spec/drawing.js';
import { InkwrightError } from '../../spec/errors.js';
import { firstFew } from '../../spec/first-few.js';
import type { Scene } from '../../spec/scene.js';
import { stage } from '../../stage/index.js';
import type { Document, DocumentOptions } from '../document.js';
import { letteringOf } from '../figure/layout/annotate.js';
import { ratioText } from '../figure/layout/paper.js';
import { partsListWarnings } from '../figure/parts-list.js';
import { partsTable } from '../figure/parts-table.js';
import { pageOn, paperFor } from '../paper.js';
import { landmarksOf } from './author/landmarks.js';
import { contentOf } from './content.js';
import { decidedOf } from './decided.js';
import { type Measure, numbersOf } from './measure.js';
import type { Drafting } from './sheet/block.js';
import { Fitter, type Sheet } from './sheet/fit.js';
import { lineWidthsOf, pensOf } from './sheet/pens.js';
import { proposals } from './sheet/proposals.js';
import { PAPERS } from './sheet/scales.js';
import { subjectOf } from './subject.js';
import { Draughtsman } from './views/picture.js';

/** How much of the progress bar is done once the model is measured, and once the sheet is planned. */
const PROGRESS = { measured: 0.3, planned: 0.45 };
const NAMED_IN_WARNING = 8;
const PARTS_TABLE_EM = 50;
const MODEL_NOTE = 'SHAPES THAT HAVE NO DIMENSIONS ARE AS IN THE 3D MODEL.';

/** One sheet: views, dimensions, tables and title block. What the scene's `drawing` leaves unset is decided here. */
export async function layOutDrawing(given: Scene, models: Model[], options: DocumentOptions): Promise<Document> {
  const spec: DrawingSpec = given.drawing ?? {};
  const scene = sceneToStage(given, models);
  const staged = stage(scene, models, { shaded: scene.style?.shaded ?? false });
  const subject = subjectOf(staged);
  const numbers = numbersOf(models[0], spec, subject.size);
  options.onProgress?.(PROGRESS.measured);
  const content = contentOf(spec, subject, numbers);

  const { style, scene: onPaper } = paperFor(given, PAPERS[0]);
  const lettering = await letteringOf(onPaper, { style, resolver: options.resolver });
  const words = [...content.views.map(({ name }) => name), ...content.measures.map(wordsOf)];
  for (const text of words) lettering.typeface.requireGlyphs(text, "drawing's text");
  const mmPerModelUnit = numbers.perModelUnit * mmPerUnit(numbers.unit);
  const drafting: Drafting = { subject, numbers, lettering, pens: pensOf(lettering), mmPerModelUnit };
  const angle = spec.angle ?? 'third';
  const notes = spec.notes ?? (content.leftOut.length > 0 ? [MODEL_NOTE] : []);
  const titles = {
    ...spec,
    title: spec.title ?? given.title ?? given.name,
    units: numbers.unit ?? 'mm (assumed)',
    angle,
    notes,
  };
  const fitter = new Fitter(
    drafting,
    titles,
    content.items.length > 0 ? partsTable(content.items, lettering, PARTS_TABLE_EM) : undefined,
  );
  const draughtsman = new Draughtsman(scene, models, subject);

  for (const proposal of proposals(
    given,
    content,
    { views: !spec.views, dimensions: !spec.dimensions },
    fitter,
    drafting,
  )) {
    options.signal?.throwIfAborted();
    const draft = fitter.draft(proposal);
    if (!draft) continue;
    const paper = paperFor(given, draft.page);
    const pictures: Layer[][] = [];
    for (const [done, block] of draft.blocks.entries()) {
      options.onProgress?.(PROGRESS.planned + ((1 - PROGRESS.planned) * done) / draft.blocks.length);
      pictures.push(
        await draughtsman.draw(block, paper, lineWidthsOf(block, given, subject), {
          ...options,
          onProgress: undefined,
        }),
      );
    }
    const sheet = fitter.finish(draft, pictures);
    if (!sheet) continue;

    const missing = [
      ...sheet.blocks.flatMap(({ unplaced }) => unplaced),
      ...content.measures.slice(sheet.measures.length),
    ];
    const warnings = [
      ...new Set([...staged.warnings, ...draughtsman.warnings]),
      ...(numbers.unit
        ? []
        : ['The model has no unit, so its sizes are taken as millimetres. If they are inches, give --units in.']),
      ...(content.items.length > 0 ? partsListWarnings(staged.parts) : []),
      ...content.warnings,
      ...(content.leftOut.length > 0
        ? [`Not dimensioned: ${content.leftOut.join(', ')}. Add what you need in a saved scene file.`]
        : []),
      ...(missing.length > 0
        ? [
            `No room on the sheet for: ${firstFew(missing.map(wordsOf), NAMED_IN_WARNING, '; ')}. A larger page may help.`,
          ]
        : []),
    ];
    const page = pageOn(paper, layersOf(sheet, drafting), {
      bookmark: titles.title,
      modelSpace: modelSpaceOf(sheet, drafting),
    });
    const decided = decidedOf(sheet, given, {
      angle,
      units: numbers.unit,
      notes: notes.length > 0 ? notes : undefined,
      landmarks: landmarksOf(
        subject.features,
        sheet.measures.map((measure) => measure.spec),
        numbers,
      ),
    });
    return { pages: [{ ...page, name: titles.title }], warnings, parts: staged.parts, decided };
  }
  const atScale = given.scale === undefined ? '' : `At a scale of ${ratioText(given.scale)} `;
  const paper = given.page
    ? `a page of ${+given.page.widthMm.toFixed(1)} × ${+given.page.heightMm.toFixed(1)} mm`
    : 'an A0 sheet';
  throw new InkwrightError(
    `${atScale}${atScale ? 'the' : 'The'} drawing does not fit ${paper}. Use ${atScale ? 'a smaller scale, ' : ''}a larger page, or fewer views. ` +
      'What is not given is chosen to fit.',
  );
}

/** Whole and at rest: each view has its own camera and cut. */
function sceneToStage(scene: Scene, models: Model[]): Scene {
  const hasParts = models.length > 1 || models[0].root.getObjectsByProperty('isMesh', true).length > 1;
  return {
    ...scene,
    camera: { projection: 'orthographic', view: 'front' },
    section: undefined,
    explode: 0,
    partsTable: hasParts,
  };
}

function wordsOf(measure: Measure): string {
  const { prefix = '', suffix = '' } = measure.spec;
  if (measure.type === 'table') return 'the tags of a hole table';
  return prefix + (measure.type === 'note' ? measure.lines.join(' ') : measure.text) + suffix;
}

function layersOf({ blocks, panels, places, frame }: Sheet, { pens }: Drafting): Layer[] {
  const placed = (thing: Sheet['blocks' | 'panels'][0], items: Layer['items']): Layer['items'] =>
    items.map((item) => placeItem(item, 1, ...(places.get(thing) as [number, number])));
  const layers = blocks.flatMap((block) =>
    block.layers.map((layer) => ({ ...layer, items: placed(block, layer.items) })),
  );
  const merged = mergeLayers([
    ...layers,
    { name: 'frame', pen: pens.thin, items: [...frame, ...panels.flatMap((panel) => placed(panel, panel.items))] },
  ]);
  return merged.sort((a, b) => LAYER_ORDER.indexOf(a.name) - LAYER_ORDER.indexOf(b.name));
}

/** These lie over the views' own layers. */
const LAYER_ORDER = ['center', 'dimensions', 'callouts', 'frame'];

/** In a DXF file the first view is true to size, in the unit of the dimensions, about the model's origin. */
function modelSpaceOf({ blocks: [first], places, scale }: Sheet, { numbers }: Drafting): ModelSpace {
  const [x, y] = places.get(first) as [number, number];
  const { right, up } = first.view.basis;
  const toOrigin = new Vector3().sub(first.origin).multiplyScalar(first.mmPerUnit);
  const unit = numbers.unit ?? 'mm';
  return { x: x + toOrigin.dot(right), y: y - toOrigin.dot(up), unitsPerMm: 1 / (scale * mmPerUnit(unit)), unit };
}
