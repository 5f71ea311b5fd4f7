import { Vector3 } from 'three';
import { clipPath } from '../../../page/clip.js';
import type { Path } from '../../../page/curves.js';
import { Draft, type DrawnDimension } from '../../../page/dimensions/draft.js';
import { placeLines, placeNotes } from '../../../page/dimensions/place.js';
import { SIZES } from '../../../page/dimensions/sizes.js';
import { placeTag } from '../../../page/dimensions/tags.js';
import type { FlatDimension } from '../../../page/dimensions/types.js';
import { leavesOf } from '../../../page/items.js';
import type { Lettering } from '../../../page/lettering.js';
import { OUTLINE_NORMALS, Outline } from '../../../page/outline.js';
import { circle } from '../../../page/paths.js';
import { type Box, middleOf } from '../../../page/plane.js';
import type { Item, Layer, Pen } from '../../../page/types.js';
import { ratioText } from '../../paper.js';
import { flattened } from '../annotate.js';
import { inTheirPlanes } from '../author/pictorial.js';
import { distanceAcross } from '../directions.js';
import type { Measure, Numbers } from '../measure.js';
import type { Projection } from '../projection.js';
import type { Subject } from '../subject.js';
import type { Framed } from '../views/picture.js';
import type { SheetView } from '../views/view.js';
import { centresOf } from './centres.js';
import { drawReferences, liesOnCuttingLine, type References } from './references.js';
import { TABLE_TEXT_MM, tagsOf } from './tables.js';

/** What all views of a sheet are annotated with. */
export interface Drafting {
  subject: Subject;
  numbers: Numbers;
  lettering: Lettering;
  pens: Record<'thin' | 'thick' | 'centre' | 'chain', Pen>;
  /** The millimetres in one unit of the model. */
  mmPerModelUnit: number;
}

/** A view with all that is written around it, about its own origin. */
export interface Block extends Framed {
  scale: number;
  /** Together they hold all of it. */
  boxes: Box[];
  layers: Layer[];
  unplaced: Measure[];
  /** Those whose text meets something, because of where the author has put them or their neighbours. */
  crowded: Measure[];
  outline: Outline;
  projection: Projection;
  /** Its own lines, with no annotation. */
  picture: Layer[];
  drawn: Map<Measure, { flat: FlatDimension; placed?: DrawnDimension }>;
  /** By the name of each section. */
  cuttingLines: References['cuttingLines'];
}

/** From a view's lowest ink to the middle of its caption. */
const CAPTION_GAP_MM = 6;

/** A view's origin is the model's middle, so that views are in projection when their origins are in line. */
export function frameView(
  view: SheetView,
  scale: number,
  { subject, mmPerModelUnit }: Drafting,
): Framed & { outline: Outline } {
  const mmPerUnit = scale * mmPerModelUnit;
  const { detail } = view.spec;
  const supports = detail
    ? OUTLINE_NORMALS.map(() => detail.radius)
    : subject.sight.of(view).outlineIn(view.basis).supports;
  const outline = new Outline(supports.map((support) => support * mmPerUnit));
  return {
    view,
    mmPerUnit,
    outline,
    box: outline.box,
    origin: detail ? new Vector3(...detail.at) : subject.sight.middle,
  };
}

/** Without `picture`, the view's lines, it is a draft that tells how much room the view will take. */
export function blockOf(
  view: SheetView,
  {
    scale,
    sheetScale,
    views,
    measures,
  }: { scale: number; sheetScale: number; views: readonly SheetView[]; measures: readonly Measure[] },
  drafting: Drafting,
  picture: Layer[] = [],
): Block {
  const { subject, numbers, lettering, pens } = drafting;
  const { outline, ...framed } = frameView(view, scale, drafting);
  const { origin, mmPerUnit } = framed;
  const { name, basis, spec } = view;
  const { detail } = spec;
  const projection: Projection = {
    project: (point) => [
      (point.dot(basis.right) - origin.dot(basis.right)) * mmPerUnit,
      (origin.dot(basis.up) - point.dot(basis.up)) * mmPerUnit,
    ],
    shows: (point) => subject.sight.of(view).shows(point),
    holds: detail && ((point) => distanceAcross(point, origin, basis.back) < 0.9 * detail.radius),
    axes: view.isPictorial ? subject.features.frame : undefined,
  };

  const radius = outline.box.maxX;
  const within = (paths: Path[]): Path[] =>
    detail ? paths.flatMap((path) => clipPath(path, (x, y) => radius - Math.hypot(x, y), 0.1)) : paths;
  const centred = detail && view.parent ? { ...view.parent, spec } : view;
  const centres = centresOf(
    centred,
    subject,
    { features: subject.features, numbers, name, basis },
    projection,
    mmPerUnit,
  );
  const children = views.filter(({ parent }) => parent?.name === name);
  // Two chain lines in one place would fill each other's gaps.
  centres.chain = centres.chain.filter(
    (path) => !liesOnCuttingLine(path, view, children, { ...projection, mmPerUnit, origin }),
  );
  const centreItems = [
    { paths: within(centres.plain), pen: pens.centre },
    { paths: within(centres.chain), pen: pens.chain },
  ]
    .filter(({ paths }) => paths.length > 0)
    .map((shape): Item => ({ type: 'shape', ...shape }));
  const ink = leavesOf([...picture, ...centreItems]).flatMap((leaf) =>
    leaf.type === 'shape' && leaf.pen ? leaf.paths : [],
  );
  const draft = new Draft(outline, ink, lettering, pens.thin, numbers.perModelUnit / mmPerUnit);
  if (detail) {
    draft.stroke('view', circle(0, 0, radius));
    draft.finish('detail');
  }
  const references = drawReferences(draft, view, children, { ...projection, mmPerUnit, origin }, pens);

  const own = measures.filter((measure) => measure.spec.in === name);
  const owners = new Map(
    own.flatMap((measure) => flattened(measure, projection).map((flat) => [flat, measure] as const)),
  );
  // The author's notes come before the letters and tags, which can make way for them.
  const fixed = [...owners.keys()].filter((flat) => flat.type === 'note' && flat.elbow);
  const flats = [...owners.keys()].filter((flat) => !fixed.includes(flat));
  const unplaced = [...placeLines(draft, flats, references.reserved), ...placeNotes(draft, fixed)].flatMap(
    (flat) => owners.get(flat) ?? [],
  );
  references.letter();
  for (const table of own.filter((measure) => measure.type === 'table')) {
    const tags = tagsOf(table, view).filter(({ tag, hole }) => {
      const isPlaced = placeTag(
        draft,
        tag,
        projection.project(new Vector3(...hole.centre)),
        hole.radius * mmPerUnit,
        TABLE_TEXT_MM,
      );
      if (isPlaced) draft.finish('tag');
      return !isPlaced;
    });
    if (tags.length > 0) unplaced.push(table);
  }
  const isInRow = [view, ...children].some(({ seenFrom }) => seenFrom === 'left' || seenFrom === 'right');
  unplaced.push(...placeNotes(draft, flats, isInRow).flatMap((flat) => owners.get(flat) ?? []));

  const caption = captionOf(view, scale === sheetScale ? undefined : scale);
  if (caption) {
    draft.write(
      draft.label(
        caption,
        [middleOf(outline.box)[0], Math.max(draft.extent.maxY, outline.box.maxY + 2) + CAPTION_GAP_MM],
        [1, 0],
        view.isPictorial ? TABLE_TEXT_MM : SIZES.text,
      ),
    );
    draft.finish('caption');
  }
  const isBalloon = (item: Item): boolean => item.type === 'group' && item.role === 'callout';
  const dimensions = draft.items.filter((item) => !isBalloon(item));
  const layers = [
    ...picture,
    { name: 'center', pen: pens.chain, items: centreItems },
    { name: 'dimensions', pen: pens.thin, items: view.isPictorial ? inTheirPlanes(dimensions) : dimensions },
    { name: 'callouts', pen: pens.thin, items: draft.items.filter(isBalloon) },
  ];
  const drawn = new Map([...owners].map(([flat, measure]) => [measure, { flat, placed: draft.placed.get(flat) }]));
  const isAuthored = own.some((measure) => measure.spec.offset !== undefined);
  const crowded = own.filter((measure) => {
    const placed = isAuthored && drawn.get(measure)?.placed;
    return placed && draft.isCrowded(placed);
  });
  const { cuttingLines } = references;
  return {
    ...framed,
    scale,
    boxes: draft.boxes,
    layers,
    unplaced,
    crowded,
    outline,
    projection,
    picture,
    drawn,
    cuttingLines,
  };
}

function captionOf(
  { name, spec, seenFrom, parent, isPictorial }: SheetView,
  ownScale: number | undefined,
): string | undefined {
  const scale = ownScale === undefined ? '' : ` (${ratioText(ownScale)})`;
  if (spec.detail) return `DETAIL ${name}${scale}`;
  if (spec.section) return `SECTION ${name}–${name}${scale}`;
  if (isPictorial) return ownScale === undefined ? undefined : `SCALE ${ratioText(ownScale)}`;
  // A view that is out of projection must say what it is.
  const isBack = parent && spec.view === 'back';
  return (parent && (!seenFrom || spec.at || isBack)) || ownScale !== undefined
    ? `${name.toUpperCase()}${scale}`
    : undefined;
}
