import { type Mesh, Vector3 } from 'three';
import type { Model } from '../../io/model.js';
import { mmPerUnit } from '../../io/units.js';
import { bodiesOf } from '../../mesh/topology/bodies.js';
import { topologyOf } from '../../mesh/topology/topology.js';
import { mergeLayers, placeItem } from '../../page/items.js';
import type { Layer, ModelSpace } from '../../page/types.js';
import type { DrawingSpec } from '../../spec/drawing.js';
import { paperNamed } from '../../spec/papers.js';
import type { Scene } from '../../spec/scene.js';
import { stage } from '../../stage/index.js';
import { type DocumentCache, kept } from '../cache.js';
import type { DocumentOptions } from '../document.js';
import { letteringOf } from '../lettering.js';
import { pageOn, paperFor } from '../paper.js';
import { partsTable } from '../parts-table.js';
import type { Drawn } from '../picture.js';
import { stageKeyOf } from '../stage-key.js';
import { joined } from '../workers/pending.js';
import { type Content, contentOf, viewsChangeDimensions } from './content.js';
import { decidedOf } from './decided.js';
import { sumOf } from './directions.js';
import { editingOf, type SheetDocument } from './editing/editing.js';
import { numbersOf } from './measure.js';
import { noFitError, warningsOf, wordsOf } from './report.js';
import { landmarksOf } from './revision/landmarks.js';
import type { Drafting } from './sheet/block.js';
import { Fitter, type Sheet } from './sheet/fit.js';
import { frameOf, type Titles } from './sheet/frame.js';
import { lineWidthsOf, pensOf } from './sheet/pens.js';
import { proposals } from './sheet/proposals.js';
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
  const { scene: whole, subject } = kept(
    options.cache,
    () => ['subject', stageKeyOf({ ...given, page: undefined, scale: undefined })],
    () => stageWhole(given, models),
  );
  // What is made of one subject refers to its parts and features, and so cannot serve another that is just like it.
  const cache = options.cache?.within([subject.stage.scene.uuid]);
  const numbers = numbersOf(models[0], spec, subject.size);
  options.onProgress?.(PROGRESS.measured);
  const { title: _, number, revision, material, author, owner, date, notes: __, page, scale, ...drawn } = spec;
  const content = kept(
    cache,
    () => ['content', drawn],
    () => contentOf(spec, subject, numbers, given.hiddenLines),
  );

  const { style, scene: onPaper } = paperFor(given, paperNamed('A4', 'landscape'));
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
  const titles = { ...spec, title, units: numbers.unit ?? 'mm (assumed)', angle, notes };
  // The title block's words bear on the views only by the room that they take.
  const sheetKey = (): unknown[] => [
    [drawn, given.page, given.scale, given.parameters, given.font],
    [frameOf(paperNamed('A4', 'landscape'), 1, titles, drafting).taken, notes],
  ];
  const draughtsman = new Draughtsman(whole, models, subject, cache);
  const fitted = await kept(
    cache,
    () => ['sheet', sheetKey()],
    () => fitSheet({ given, content, titles, drafting, draughtsman, cache }, options),
  );
  if (!fitted) {
    if (!content.isRevised || given.scale === undefined) throw noFitError(given);
    return rescaled(given, models, options);
  }
  if (fitted.sheet.overflows && content.isRevised) return rearranged(given, models, options);

  const sheet = { ...fitted.sheet, frame: frameOf(fitted.sheet.page, fitted.sheet.scale, titles, drafting).items };
  const [layers, modelSpace] = [layersOf(sheet, drafting), modelSpaceOf(sheet, drafting)];
  const landmarks = landmarksOf(
    subject.features,
    sheet.measures.map((measure) => measure.spec),
    numbers,
  );
  const editing = (): ReturnType<typeof editingOf> =>
    editingOf(sheet, drafting, {
      angle,
      isUnitless: !models[0].unit,
      isRevised: content.isRevised,
      viewsChangeDimensions: viewsChangeDimensions(spec, sheet, subject, numbers),
    });
  return {
    pages: [pageOn(paperFor(given, sheet.page), { name: title, bookmark: title, layers, modelSpace })],
    warnings: [
      ...new Set([...subject.stage.warnings, ...fitted.warnings]),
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
    ...(options.isEdited && kept(cache, () => ['editing', sheetKey()], editing)),
  };
}

interface Fitting {
  given: Scene;
  content: Content;
  titles: Titles;
  drafting: Drafting;
  draughtsman: Draughtsman;
  cache?: DocumentCache;
}

/** The first of the proposed sheets that still fits once its views are drawn. */
async function fitSheet(
  { given, content, titles, drafting, draughtsman, cache }: Fitting,
  options: DocumentOptions,
): Promise<{ sheet: Sheet; warnings: string[] } | undefined> {
  const { views, dimensions, partsTable: place } = given.drawing ?? {};
  const { subject, lettering, mmPerModelUnit } = drafting;
  const { items } = content;
  const table = items.length > 0 ? { table: partsTable(items, lettering, PARTS_TABLE_EM), place } : undefined;
  const fitter = new Fitter(drafting, titles, table);
  const warnings: string[] = [];
  for (const proposal of proposals(given, content, { views: !views, dimensions: !dimensions }, fitter, drafting)) {
    options.signal?.throwIfAborted();
    const draft = fitter.draft(proposal);
    if (!draft) continue;
    const paper = paperFor(given, draft.page);
    // Each thread prepares the meshes for itself, which is about half of a view's work.
    const workers = options.workers?.forPictures(subject.stage, (draft.blocks.length - 1) / 2);
    const pictures: Drawn[] = [];
    for (const [done, block] of draft.blocks.entries()) {
      options.onProgress?.(PROGRESS.planned + ((1 - PROGRESS.planned) * done) / draft.blocks.length);
      const { basis, cutAt, spec } = block.view;
      const key = [
        given.parameters,
        draft.page,
        basis,
        cutAt,
        spec.detail,
        spec.hiddenLines,
        block.scale,
        mmPerModelUnit,
      ];
      const draw = (): ReturnType<Draughtsman['draw']> =>
        draughtsman.draw(block, paper, lineWidthsOf(block, given, subject), { ...options, workers });
      const drawn = await kept(cache, () => ['view', key], draw);
      pictures.push(drawn.picture);
      warnings.push(...drawn.warnings);
    }
    const sheet = fitter.finish(draft, await Promise.all(pictures.map(joined)));
    if (sheet) return { sheet, warnings };
  }
  return undefined;
}

/** The scale was saved for the model as it was. */
async function rescaled(given: Scene, models: Model[], options: DocumentOptions): Promise<SheetDocument> {
  const drawing = { ...given.drawing, scale: given.drawing?.scale && ('fit' as const) };
  const smaller = await layOutDrawing({ ...given, scale: undefined, drawing }, models, options);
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
