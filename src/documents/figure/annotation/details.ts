import { MathUtils } from 'three';
import type { Callout } from '../../../page/balloons/draw.js';
import { type Lettering, setLines } from '../../../page/lettering.js';
import { circle } from '../../../page/paths.js';
import type { Disc, Item, Layer, Pen, Rectangle } from '../../../page/types.js';
import type { Scene } from '../../../spec/scene.js';
import { requireMagnifiable } from '../../../stage/names.js';
import type { Stage, StagedPart } from '../../../stage/types.js';
import type { DocumentCache } from '../../cache.js';
import { ratioText, VIEW_LETTERS } from '../../paper.js';
import type { FigureView, PlacedDetail } from '../layout/types.js';
import { reframe } from '../layout/views.js';
import { drawMarks } from './detail-marks.js';
import { circleAround, followed, seenPoints, vertexPoints } from './part-extent.js';
import { INSET_DIAMETER } from './surround.js';
import { surveyOf } from './survey.js';

const ZOOMS = [1.5, 2, 2.5, 3, 4, 5, 6, 8, 10, 15, 20, 30, 50, 100];
/** How much of an inset's width its part takes, at most, when the zoom is left to us. */
const FILL = 0.8;

/** A part that shows in fewer cells of the survey is measured by its vertices. */
const FEWEST_SEEN = 30;

// In ems.
const LINE_WIDTH = 0.07;
const LABEL_GAP = 0.3;

export interface DetailSetting {
  /** The view that the details are taken from, and its balloons. */
  view: FigureView;
  callouts: Callout[];
  /** The square of each detail. */
  insets: Rectangle[];
  emPx: number;
  isShaded: boolean;
  cache?: DocumentCache;
}

/** A magnified view for each of the scene's details, with its rim, its label and its mark on the main view, in pixels. */
export function placeDetails(
  scene: Scene,
  stage: Stage,
  lettering: Lettering,
  { view, callouts, insets, emPx, isShaded, cache }: DetailSetting,
): { views: FigureView[]; details: PlacedDetail[]; layer: Layer; warnings: string[] } {
  const { size, scale, details = [] } = scene;
  const matches = details.map(({ part }) => requireMagnifiable(part, stage.parts));
  const surveyed = [...new Set(matches.flat())];
  const each = surveyed.map(({ mesh, instance }, item) => ({ mesh, instance, item }));
  const survey = surveyOf({ scene: stage.scene, view, size, parts: each }, cache);
  const seen = seenPoints(survey, surveyed, view, size);
  // Glass has spots, though it covers no cell.
  const scores = new Map(
    surveyed.map((part, item) => [part, (seen.get(part)?.length ?? 0) + survey.spots[item].length]),
  );
  const seenOf = (part: StagedPart): number => scores.get(part) ?? 0;

  const pen: Pen = { name: 'rim', color: lettering.ink, width: LINE_WIDTH * emPx };
  const warnings: string[] = [];
  const placed = details.map((detail, index) => {
    const [inset, letter, matched] = [insets[index], VIEW_LETTERS[index], matches[index]];
    const areCopies = matched.every(({ name }) => name === matched[0].name);
    const centre = detail.center && followed(detail.center, matched, view, size);
    const chosen = centre?.part ?? matched.reduce((best, part) => (seenOf(part) > seenOf(best) ? part : best));
    const parts = areCopies ? [chosen] : matched;
    // What can be seen of a part that is sunk in another, such as a bolt's head, is what there is to magnify.
    const visible = scene.hiddenLines === 'dashed' ? [] : parts.flatMap((part) => seen.get(part) ?? []);
    const { radius, ...middle } = circleAround(
      visible.length >= 2 * FEWEST_SEEN ? visible : vertexPoints(parts, view, size),
    );
    const { x, y } = centre ?? middle;
    const rim = discIn(inset);
    const greatest = rim.radius / radius;
    const zoom = detail.zoom ?? ZOOMS.findLast((step) => step <= FILL * greatest) ?? ZOOMS[0];
    const named = `Detail ${letter} (${detail.part})`;
    if (!parts.some(seenOf))
      warnings.push(`${named} is not visible in this view. An exploded view or a section may help.`);
    else if (zoom > greatest && !centre) {
      const fits = Math.floor(10 * greatest) / 10;
      warnings.push(`${named} shows only the part's middle: its inset holds all of it at a zoom of ${fits} or less.`);
    }

    const place = { x: rim.x - zoom * x, y: rim.y - zoom * y, width: zoom * size.width, height: zoom * size.height };
    // With its sign behind it, a magnification would read as a balloon's count.
    const label = `${letter} (${scale ? ratioText(zoom * scale) : `×${+zoom.toPrecision(4)}`})`;
    lettering.typeface.requireGlyphs(label, "detail's label");
    const under = { x: rim.x, y: rim.y + rim.radius + LABEL_GAP * emPx, size: emPx, anchor: 'middle' } as const;
    const items: Item[] = [
      { type: 'shape', pen, paths: [circle(rim.x, rim.y, rim.radius)] },
      ...setLines([label], under, lettering),
    ];
    const part = parts[0].name;
    return {
      view: { ...view, ...inset, camera: reframe(view.camera, place, size), isDetail: true },
      mark: { x, y, radius: rim.radius / zoom, letter, part },
      placed: { letter, mark: { x, y, radius: rim.radius / zoom }, zoom, part: chosen },
      group: { type: 'group', role: 'detail', part, items } as const,
    };
  });
  const marks = drawMarks(
    placed.map(({ mark }) => mark),
    { view, callouts, partAt: survey.partAt, emPx, pen, lettering, isShaded },
  );
  return {
    views: placed.map((detail) => detail.view),
    details: placed.map((detail) => detail.placed),
    layer: { name: 'details', pen, items: [...placed.map(({ group }) => group), ...marks] },
    warnings,
  };
}

/** The square of each detail. Those that the author has not placed take the `kept` ones in turn. */
export function insetsOf({ details = [], size, camera }: Scene, kept: Rectangle[]): Rectangle[] {
  const free = [...kept];
  const usual = kept[0]?.width ?? Math.floor(INSET_DIAMETER * Math.min(size.width, size.height));
  return details.map(({ at }) => {
    // A steady camera keeps its room for a placed one too.
    const own = at && !camera.steady ? undefined : free.shift();
    if (!at) return own as Rectangle;
    const [x, y] = [size.width, size.height].map((side, axis) =>
      Math.round(MathUtils.clamp(at[axis] * side - usual / 2, 0, side - usual)),
    );
    return { x, y, width: usual, height: usual };
  });
}

/** What an inset and the label under it cover. */
export function discsOf(inset: Rectangle, emPx: number): Disc[] {
  const rim = discIn(inset);
  return [rim, { x: rim.x, y: rim.y + rim.radius + emPx / 2, radius: 2 * emPx }];
}

const discIn = ({ x, y, width }: Rectangle): Disc => ({ x: x + width / 2, y: y + width / 2, radius: width / 2 });
