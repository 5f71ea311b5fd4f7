import { type Mesh, Vector3 } from 'three';
import type { Model } from '../../io/model.js';
import { mmPerUnit } from '../../io/units.js';
import { bodiesOf } from '../../mesh/topology/bodies.js';
import { topologyOf } from '../../mesh/topology/topology.js';
import { mergeLayers, placeItem } from '../../page/items.js';
import type { Layer, ModelSpace } from '../../page/types.js';
import type { DrawingSpec } from '../../spec/drawing.js';
import type { Scene } from '../../spec/scene.js';
import { stage } from '../../stage/index.js';
import type { DocumentOptions } from '../document.js';
import { letteringOf } from '../lettering.js';
import { pageOn, paperFor } from '../paper.js';
import { partsTable } from '../parts-table.js';
import type { Drawn } from '../picture.js';
import { joined } from '../workers/pending.js';
import { landmarksOf } from './author/landmarks.js';
import { contentOf, viewsChangeDimensions } from './content.js';
import { decidedOf } from './decided.js';
import { sumOf } from './directions.js';
import { editingOf, type SheetDocument } from './editing/editing.js';
import { numbersOf } from './measure.js';
import { noFitError, warningsOf, wordsOf } from './report.js';
import type { Drafting } from './sheet/block.js';
import { Fitter, type Sheet } from './sheet/fit.js';
import { lineWidthsOf, pensOf } from './sheet/pens.js';
import { proposals } from './sheet/proposals.js';
import { PAPERS } from './sheet/scales.js';
import { type Subject, subjectOf } from './subject.js';
import { Draughtsman } from './views/picture.js';
import { uprightOnSheet } from './views/upright.js';

/** How much of the progress bar is done once the model is measured, and once the sheet is planned. */
const PROGRESS = { measured: 0.3, planned: 0.45 };
/** One mesh of this many solids is an assembly. Fewer may be one part whose pieces were never joined. */
const LEAST_BODIES = 4;
const PARTS_TABLE_EM = 50;
/** These lie over the views' own layers. */
const LAYER_ORDER = ['center', 'dimensions', 'callouts', 'frame'];
const MODEL_NOTE = 'SHAPES THAT HAVE NO DIMENSIONS ARE AS IN THE 3D MODEL.';

/** One sheet: views, dimensions, tables and title block. What the scene's `drawing` leaves unset is decided here. */
export async function layOutDrawing(scene: Scene, models: Model[], options: DocumentOptions): Promise<SheetDocument> {
  const spec: DrawingSpec = scene.drawing ?? {};
  const given = {
    ...scene,
    page: spec.page ?? scene.page,
    scale: spec.scale === 'fit' ? undefined : (spec.scale ?? scene.scale),
  };
  const { cache } = options;
  const keep = <T>(key: unknown[], make: () => T): T => (cache ? cache.keep(key, make) : make());
  const look = { ...given, drawing: undefined, page: undefined, scale: undefined };
  const { subject, draughtsman } = keep([look], () => {
    const whole = stageWhole(given, models);
    return { subject: whole.subject, draughtsman: new Draughtsman(whole.scene, models, whole.subject) };
  });
  const numbers = numbersOf(models[0], spec, subject.size);
  options.onProgress?.(PROGRESS.measured);
  const content = contentOf(spec, subject, numbers, given.hiddenLines);

  const { style, scene: onPaper } = paperFor(given, PAPERS[0]);
  const lettering = await letteringOf(onPaper, style, options.resolver);
  const words = [...content.views.map(({ name }) => name), ...content.measures.map(wordsOf)];
  for (const text of words) lettering.typeface.requireGlyphs(text, "drawing's text");
  const mmPerModelUnit = numbers.perModelUnit * mmPerUnit(numbers.unit);
  const drafting: Drafting = { subject, numbers, lettering, pens: pensOf(lettering), mmPerModelUnit };
  const {
    title = given.title ?? given.name,
    angle = 'third',
    notes = content.leftOut.length > 0 ? [MODEL_NOTE] : [],
  } = spec;
  const table =
    content.items.length > 0
      ? { table: partsTable(content.items, lettering, PARTS_TABLE_EM), place: spec.partsTable }
      : undefined;
  const fitter = new Fitter(drafting, { ...spec, title, units: numbers.unit ?? 'mm (assumed)', angle, notes }, table);

  const isFree = { views: !spec.views, dimensions: !spec.dimensions };
  for (const proposal of proposals(given, content, isFree, fitter, drafting)) {
    options.signal?.throwIfAborted();
    const draft = fitter.draft(proposal);
    if (!draft) continue;
    const paper = paperFor(given, draft.page);
    const pictures: Drawn[] = [];
    for (const [done, block] of draft.blocks.entries()) {
      options.onProgress?.(PROGRESS.planned + ((1 - PROGRESS.planned) * done) / draft.blocks.length);
      const {
        basis,
        cutAt,
        spec: { detail, hiddenLines },
      } = block.view;
      const key = [look, draft.page, basis, cutAt, detail, hiddenLines, block.scale, mmPerModelUnit];
      pictures.push(
        await keep(key, () => draughtsman.draw(block, paper, lineWidthsOf(block, given, subject), options)),
      );
    }
    const sheet = fitter.finish(draft, await Promise.all(pictures.map(joined)));
    if (!sheet) continue;
    if (sheet.overflows && content.isRevised) return rearranged(given, models, options);

    const layers = layersOf(sheet, drafting);
    const landmarks = landmarksOf(
      subject.features,
      sheet.measures.map((measure) => measure.spec),
      numbers,
    );
    return {
      pages: [pageOn(paper, { name: title, bookmark: title, layers, modelSpace: modelSpaceOf(sheet, drafting) })],
      warnings: [
        ...new Set([...subject.stage.warnings, ...draughtsman.warnings]),
        ...warningsOf(sheet, content, given, drafting),
      ],
      parts: subject.stage.parts,
      up: subject.up,
      decided: decidedOf(sheet, given, {
        title,
        angle,
        units: numbers.unit,
        notes: notes.length > 0 ? notes : undefined,
        landmarks,
      }),
      ...(cache &&
        editingOf(sheet, drafting, {
          angle,
          isUnitless: !models[0].unit,
          isRevised: content.isRevised,
          viewsChangeDimensions: viewsChangeDimensions(spec, sheet, subject, numbers),
        })),
    };
  }
  if (!content.isRevised || given.scale === undefined) throw noFitError(given);
  // The scale was saved for the model as it was.
  const smaller = await layOutDrawing(
    { ...given, scale: undefined, drawing: { ...spec, scale: spec.scale && 'fit' } },
    models,
    options,
  );
  const scale = smaller.decided.scale ?? smaller.decided.drawing?.scale;
  const warning = `The model has changed, and no longer fits its page at the saved scale. It is drawn at ${scale}.`;
  return { ...smaller, warnings: [warning, ...smaller.warnings] };
}

/** The places of the views and the tables were given for the model as it was. */
async function rearranged(given: Scene, models: Model[], options: DocumentOptions): Promise<SheetDocument> {
  const { views, dimensions, partsTable: _, ...rest } = given.drawing ?? {};
  const drawing = {
    ...rest,
    views: views?.map(({ at, gap, ...view }) => view),
    dimensions: dimensions?.map(({ table, ...dimension }) => dimension),
  };
  const document = await layOutDrawing({ ...given, drawing }, models, options);
  const warning =
    'The model has changed, and its views no longer fit where the file puts them. They are arranged anew.';
  return { ...document, warnings: [warning, ...document.warnings] };
}

/** Whole and at rest: each view has its own camera and cut. */
function stageWhole(given: Scene, models: Model[]): { scene: Scene; subject: Subject } {
  const meshes = models.flatMap(({ root }) => root.getObjectsByProperty('isMesh', true) as Mesh[]);
  const solidsIn = ({ geometry }: Mesh): number => sumOf([...bodiesOf(geometry).solid], Number);
  const hasParts =
    meshes.length > 1 ||
    meshes.some(
      (mesh) => topologyOf(mesh.geometry).closedShells.length >= LEAST_BODIES && solidsIn(mesh) >= LEAST_BODIES,
    );
  // One model lies in its own axes whatever is up, so that can wait until its faces are known.
  const isUpOpen = given.models.length === 1 && given.models[0].up === 'auto';
  const scene: Scene = {
    ...given,
    models: isUpOpen ? [{ ...given.models[0], up: undefined }] : given.models,
    camera: { projection: 'orthographic', view: 'front' },
    section: undefined,
    explode: 0,
    partsTable: hasParts,
  };
  const subject = subjectOf(stage(scene, models, { shaded: scene.style?.shaded ?? false }));
  return {
    scene,
    subject: isUpOpen ? { ...subject, up: uprightOnSheet(models[0], subject.features, subject.isAssembly) } : subject,
  };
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

/** In a DXF file the first view is true to size, in the unit of the dimensions, about the model's origin. */
function modelSpaceOf({ blocks: [first], places, scale }: Sheet, { numbers }: Drafting): ModelSpace {
  const [x, y] = places.get(first) as [number, number];
  const { right, up } = first.view.basis;
  const toOrigin = new Vector3().sub(first.origin).multiplyScalar(first.mmPerUnit);
  const unit = numbers.unit ?? 'mm';
  return { x: x + toOrigin.dot(right), y: y - toOrigin.dot(up), unitsPerMm: 1 / (scale * mmPerUnit(unit)), unit };
}
