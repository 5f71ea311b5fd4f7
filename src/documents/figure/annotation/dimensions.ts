import { type Camera, type Mesh, type OrthographicCamera, Vector3 } from 'three';
import { placementsOf } from '../../../mesh/placements.js';
import type { Path } from '../../../page/curves.js';
import { leavesOf, scaleLayer } from '../../../page/items.js';
import type { Lettering } from '../../../page/lettering.js';
import { OUTLINE_NORMALS, Outline } from '../../../page/outline.js';
import { outlinesOf } from '../../../page/text/text.js';
import type { Layer, Point, Rectangle } from '../../../page/types.js';
import { firstFew, MOST_NAMED } from '../../../spec/first-few.js';
import { type PictureSize, pictureScale } from '../../../spec/lines.js';
import { once } from '../../../spec/once.js';
import type { Scene } from '../../../spec/scene.js';
import type { ViewBasis } from '../../../stage/camera/views.js';
import type { Stage } from '../../../stage/types.js';
import { type DocumentCache, kept } from '../../cache.js';
import { annotateView, thinPen } from '../../drawing/annotate.js';
import { quoted } from '../../drawing/author/entries.js';
import { type FigureMeasures, measuresOnFigure } from '../../drawing/author/figure.js';
import { centreMarks, inTheirPlanes } from '../../drawing/author/pictorial.js';
import { isAlong } from '../../drawing/directions.js';
import { Sight } from '../../drawing/sight.js';
import { pxPerMmOnPage } from '../../paper.js';
import { shapesKeyOf } from '../content-key.js';
import type { FigureView, Layout, PlacedDimensions } from '../layout/types.js';
import { placedDimensionsOf } from './placed-dimensions.js';

/** With no paper, a millimetre of lettering is this many pixels of the reference picture, as on A4. */
const PX_PER_MM = 5.7;
/** With fewer, the numbers cannot be read on a screen. */
const LEGIBLE_PX_PER_MM = 2.6;
/** The most that dimensions may take of the picture's width or height, on each side. */
const MOST_ROOM = 0.35;
/** They fit if they leave between so much too little, which the picture's margin takes, and so much too much. */
const SPARE_MM = { least: 2, most: 8 };
const FITTINGS = 4;
/** Of the model's size: a ray starts this far off a surface. */
const RAY_START = 1e-3;

/** A figure's dimensions, which find the room that they need before they are placed. All is in pixels. */
export class Dimensions {
  readonly #measured: FigureMeasures;
  readonly #sight = once((stage: Stage) => new Sight(stage));

  constructor(
    private readonly scene: Scene,
    private readonly stage: Stage,
    private readonly lettering: Lettering,
    cache?: DocumentCache,
  ) {
    const camera = scene.sheet ? stage.frame({ projection: 'orthographic', view: 'iso' }, scene.size) : stage.camera;
    const [specs, basis] = [scene.dimensions ?? [], basisOf(camera)];
    const key = (): unknown[] => ['measures', stage.scene.uuid, shapesKeyOf(stage.scene), specs, scene.units, basis];
    this.#measured = kept(cache, key, () => measuresOnFigure(specs, scene.units, stage, basis));
    for (const { spec } of this.#measured.measures)
      lettering.typeface.requireGlyphs(`${spec.prefix ?? ''}${spec.suffix ?? ''}`, "dimension's text");
  }

  /**
   * The part of an area that is left for the drawing and its balloons. The dimensions are tried on it a few times,
   * since the room that they need depends on how large it is drawn.
   */
  innerOf(
    area: Rectangle,
    frame: (inner: Rectangle) => Pick<Layout, 'views' | 'picture'> & { balloons?: Layer },
  ): Rectangle {
    const { camera, sheet } = this.scene;
    if (sheet || (camera.projection === 'perspective' ? camera.position : camera.height) !== undefined) return area;
    let insets = [0, 0, 0, 0];
    const inner = (): Rectangle => {
      const [left, top, right, bottom] = insets.map((inset, side) =>
        Math.round(Math.min(inset, MOST_ROOM * (side % 2 ? area.height : area.width))),
      );
      return {
        x: area.x + left,
        y: area.y + top,
        width: area.width - left - right,
        height: area.height - top - bottom,
      };
    };
    for (let fitting = 0; fitting < FITTINGS; fitting++) {
      const { views, picture, balloons } = frame(inner());
      const { box, outline, pxPerMm } = this.#annotate(views[0], picture, balloons);
      const needs = [
        outline.minX - box.minX,
        outline.minY - box.minY,
        box.maxX - outline.maxX,
        box.maxY - outline.maxY,
      ];
      const spares = needs.map((need, side) => insets[side] / pxPerMm - need);
      if (spares.every((spare) => spare > -SPARE_MM.least && spare < SPARE_MM.most)) break;
      // At last they only grow, so that a dimension that keeps changing sides has room on both.
      insets = needs.map((need, side) => Math.max(need * pxPerMm, fitting < FITTINGS - 2 ? 0 : insets[side]));
    }
    return inner();
  }

  /** `thinPx` is the width of the drawing's thin lines. */
  place(
    view: FigureView,
    picture: PictureSize,
    thinPx: number,
    balloons?: Layer,
  ): { layer: Layer; dimensions: PlacedDimensions; warnings: string[] } {
    const annotated = this.#annotate(view, picture, balloons, thinPx);
    const { items, unplaced, box, pxPerMm, pen } = annotated;
    const names = unplaced.map(({ spec }) => quoted(spec));
    const isCut =
      Math.min(box.minX, box.minY, picture.width / pxPerMm - box.maxX, picture.height / pxPerMm - box.maxY) < 0;
    const warnings = [
      ...this.#measured.warnings,
      ...(names.length > 0 ? [`No room in the picture for: ${firstFew(names, MOST_NAMED, '; ')}.`] : []),
      ...(isCut && items.length > 0
        ? ['Some dimensions run off the picture. Use a larger page, or a wider view.']
        : []),
    ];
    return {
      layer: scaleLayer({ name: 'dimensions', pen, items }, pxPerMm),
      dimensions: placedDimensionsOf(annotated),
      warnings,
    };
  }

  /** In millimetres of lettering. */
  #annotate({ camera }: FigureView, picture: PictureSize, callouts?: Layer, thinPx?: number) {
    const { scene, stage, lettering } = this;
    const { measures, centres, frame, numbers } = this.#measured;
    const pxPerMm = scene.page
      ? pxPerMmOnPage(scene, scene.page)
      : Math.max(PX_PER_MM * pictureScale(scene.size), LEGIBLE_PX_PER_MM);
    const [width, height] = [picture.width / pxPerMm, picture.height / pxPerMm];
    const scratch = new Vector3();
    camera.updateMatrixWorld();
    const project = (point: Vector3): Point => {
      const { x, y } = scratch.copy(point).project(camera);
      return [((1 + x) * width) / 2, ((1 - y) * height) / 2];
    };
    const { back } = basisOf(camera);
    const isFlat = (camera as OrthographicCamera).isOrthographicCamera;
    const shows = (point: Vector3): boolean => {
      const way = isFlat ? back : camera.getWorldPosition(new Vector3()).sub(point).normalize();
      const start = RAY_START * stage.bounds.min.distanceTo(stage.bounds.max);
      return this.#sight(stage).escapes(point.clone().addScaledVector(way, start), way);
    };
    const extremes = extremesOf(stage, project);
    const ink = extremes.map((point): Path => ({ points: [...point], closed: false }));
    const balloons = leavesOf(callouts ? [scaleLayer(callouts, 1 / pxPerMm)] : []).flatMap((item) =>
      item.type === 'shape' ? item.paths : item.type === 'text' ? outlinesOf(item) : [],
    );
    const axes = isFlat && frame.some((axis) => isAlong(axis, back)) ? undefined : frame;
    const unitsPerMm = (2 * numbers.perModelUnit) / (camera.projectionMatrix.elements[5] * height);
    const usual = thinPen('dimension', lettering);
    // As thin as the drawing's own thin lines, but neither off with them nor as broad as a crayon.
    const pen = { ...usual, width: Math.min((thinPx ?? 0) / pxPerMm || usual.width, 1.25 * usual.width) };
    const projection = { project, shows, axes };
    const placed = annotateView(measures, { ...projection, ink, unitsPerMm, pen, balloons }, lettering);
    const { box: outline } = Outline.around([...ink, ...balloons].map(({ points }) => points));
    const items = [
      ...centreMarks(centres, frame, project, pen),
      ...(axes ? inTheirPlanes(placed.items) : placed.items),
    ];
    return { ...placed, items, outline, pxPerMm, pen, projection };
  }
}

function basisOf(camera: Camera): ViewBasis {
  const [right, up, back] = [new Vector3(), new Vector3(), new Vector3()];
  camera.updateMatrixWorld();
  camera.matrixWorld.extractBasis(right, up, back);
  return { right, up, back };
}

/** The points of the drawing that fix its outline. */
function extremesOf({ parts }: Stage, project: (point: Vector3) => Point): Point[] {
  const extremes = OUTLINE_NORMALS.map((): Point => [0, 0]);
  const reaches = OUTLINE_NORMALS.map(() => -Infinity);
  const point = new Vector3();
  for (const mesh of new Set<Mesh>(parts.filter(({ hidden }) => !hidden).map((part) => part.mesh))) {
    for (const { positions, worldFromLocal } of placementsOf(mesh)) {
      for (let at = 0; at < positions.length; at += 3) {
        const flat = project(point.fromArray(positions, at).applyMatrix4(worldFromLocal));
        for (let way = 0; way < reaches.length; way++) {
          const reach = flat[0] * OUTLINE_NORMALS[way][0] + flat[1] * OUTLINE_NORMALS[way][1];
          if (reach > reaches[way]) [reaches[way], extremes[way]] = [reach, flat];
        }
      }
    }
  }
  return extremes;
}
