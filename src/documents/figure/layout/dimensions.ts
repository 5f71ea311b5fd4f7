import { type Camera, type Mesh, type OrthographicCamera, Vector3 } from 'three';
import type { Frame } from '../../../cad/features/types.js';
import { placementsOf } from '../../../mesh/placements.js';
import type { Point, Rectangle } from '../../../page/balloons/types.js';
import type { Path } from '../../../page/curves.js';
import { OUTLINE_NORMALS } from '../../../page/dimensions/outline.js';
import { leavesOf, placeItem, scaleLayer } from '../../../page/items.js';
import type { Lettering } from '../../../page/lettering.js';
import type { Layer, Point as PagePoint } from '../../../page/types.js';
import { firstFew } from '../../../spec/first-few.js';
import { type PictureSize, pictureScale } from '../../../spec/lines.js';
import { once } from '../../../spec/once.js';
import type { Scene } from '../../../spec/scene.js';
import type { ViewBasis } from '../../../stage/camera/views.js';
import type { Stage } from '../../../stage/types.js';
import { annotateView, thinPen } from '../../drawing/annotate.js';
import { measuresOnFigure } from '../../drawing/author/figure.js';
import { quoted } from '../../drawing/author/resolve.js';
import { isAlong } from '../../drawing/directions.js';
import type { Measure, Numbers } from '../../drawing/measure.js';
import { Sight } from '../../drawing/sight.js';
import { pxPerMmOnPage } from './paper.js';
import type { FigureView, Layout } from './types.js';

/** With no paper, a millimetre of lettering is this many pixels of the reference picture, as on A4. */
const PX_PER_MM = 5.7;
/** With fewer, the numbers cannot be read on a screen. */
const LEGIBLE_PX_PER_MM = 2.6;
/** In millimetres of lettering: between the dimensions and the picture's edge. */
const MARGIN_MM = 4;
/** The most that dimensions may take of the picture's width or height, on each side. */
const MOST_ROOM = 0.35;
/** The drawing shrinks each time, which changes the room that its dimensions take. */
const MOST_FITTINGS = 4;
/** Of the model's size: a ray starts this far off a surface. */
const RAY_START = 1e-3;
const NAMED_IN_WARNING = 8;

/** A figure's dimensions, which find the room that they need before they are placed. All is in pixels. */
export class Dimensions {
  readonly #measured: { measures: Measure[]; frame: Frame; numbers: Numbers; warnings: string[] };
  readonly #sight = once((stage: Stage) => new Sight(stage));
  #room: Point = { x: 0, y: 0 };

  constructor(
    private readonly scene: Scene,
    private readonly stage: Stage,
    private readonly lettering: Lettering,
  ) {
    const camera = scene.sheet ? stage.frame({ projection: 'orthographic', view: 'iso' }, scene.size) : stage.camera;
    this.#measured = measuresOnFigure(scene.dimensions ?? [], scene.units, stage, basisOf(camera));
    for (const { spec } of this.#measured.measures)
      lettering.typeface.requireGlyphs(`${spec.prefix ?? ''}${spec.suffix ?? ''}`, "dimension's text");
  }

  /** Beside, and above and below, the drawing. They stand outside its balloons, which take `taken`. */
  roomIn({ width, height }: PictureSize, taken: Point = { x: 0, y: 0 }): Point {
    const most = this.scene.sheet ? MOST_ROOM / 2 : MOST_ROOM;
    return {
      x: Math.max(taken.x, Math.min(most * width, taken.x + this.#room.x)),
      y: Math.max(taken.y, Math.min(most * height, taken.y + this.#room.y)),
    };
  }

  /** Tries them on smaller and smaller drawings, until they stay in the picture. */
  makeRoom(area: Rectangle, frame: (room: Point) => Pick<Layout, 'views' | 'picture'>): void {
    for (let fitting = 0; fitting < MOST_FITTINGS; fitting++) {
      const { views, picture } = frame(this.roomIn(area));
      const view = views[views.length - 1];
      const { box, outline, pxPerMm } = this.#annotate(view, picture, []);
      const need = (before: number, after: number): number => (Math.max(before, after) + MARGIN_MM) * pxPerMm;
      const x = need(outline.minX - box.minX, box.maxX - outline.maxX);
      const y = need(outline.minY - box.minY, box.maxY - outline.maxY);
      if (x <= this.#room.x && y <= this.#room.y) return;
      this.#room = { x: Math.max(x, this.#room.x), y: Math.max(y, this.#room.y) };
    }
  }

  /** `thinPx` is the width of the drawing's thin lines. */
  place(
    view: FigureView,
    picture: PictureSize,
    thinPx: number,
    balloons?: Layer,
  ): { layer: Layer; warnings: string[] } {
    const taken = leavesOf(balloons?.items ?? []);
    const { items, unplaced, box, pxPerMm, pen } = this.#annotate(view, picture, taken, thinPx);
    const names = unplaced.map(({ spec }) => quoted(spec));
    const isCut =
      Math.min(box.minX, box.minY, picture.width / pxPerMm - box.maxX, picture.height / pxPerMm - box.maxY) < 0;
    const warnings = [
      ...this.#measured.warnings,
      ...(names.length > 0 ? [`No room in the picture for: ${firstFew(names, NAMED_IN_WARNING, '; ')}.`] : []),
      ...(isCut && items.length > 0
        ? ['Some dimensions run off the picture. Use a larger page, or a wider view.']
        : []),
    ];
    return { layer: scaleLayer({ name: 'dimensions', pen, items }, pxPerMm), warnings };
  }

  /** In millimetres of lettering. */
  #annotate({ camera }: FigureView, picture: PictureSize, taken: ReturnType<typeof leavesOf>, thinPx?: number) {
    const { scene, stage, lettering } = this;
    const { measures, frame, numbers } = this.#measured;
    const pxPerMm = scene.page
      ? pxPerMmOnPage(scene, scene.page)
      : Math.max(PX_PER_MM * pictureScale(scene.size), LEGIBLE_PX_PER_MM);
    const [width, height] = [picture.width / pxPerMm, picture.height / pxPerMm];
    const scratch = new Vector3();
    camera.updateMatrixWorld();
    const project = (point: Vector3): PagePoint => {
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
    const balloons = taken.flatMap((leaf) => {
      const item = placeItem(leaf, 1 / pxPerMm);
      return item.type === 'shape' ? item.paths : [];
    });
    const ink: Path[] = [...extremes.map((point) => ({ points: [...point], closed: false })), ...balloons];
    const axes = isFlat && frame.some((axis) => isAlong(axis, back)) ? undefined : frame;
    const unitsPerMm = (2 * numbers.perModelUnit) / (camera.projectionMatrix.elements[5] * height);
    const usual = thinPen('dimension', lettering);
    // As thin as the drawing's own thin lines, but neither off with them nor as broad as a crayon.
    const pen = { ...usual, width: Math.min((thinPx ?? 0) / pxPerMm || usual.width, 1.25 * usual.width) };
    const placed = annotateView(measures, { project, shows, axes, ink, unitsPerMm, pen }, lettering);
    const [xs, ys] = [0, 1].map((axis) => extremes.map((point) => point[axis]));
    const outline = { minX: Math.min(...xs), maxX: Math.max(...xs), minY: Math.min(...ys), maxY: Math.max(...ys) };
    // A DXF dimension is measured anew from its points when it is edited, and a pictorial view foreshortens those.
    const items = placed.items.map((item) =>
      axes && item.type === 'group' ? { ...item, dimension: undefined } : item,
    );
    return { ...placed, items, outline, pxPerMm, pen };
  }
}

function basisOf(camera: Camera): ViewBasis {
  const [right, up, back] = [new Vector3(), new Vector3(), new Vector3()];
  camera.updateMatrixWorld();
  camera.matrixWorld.extractBasis(right, up, back);
  return { right, up, back };
}

/** The points of the drawing that fix its outline. */
function extremesOf({ parts }: Stage, project: (point: Vector3) => PagePoint): PagePoint[] {
  const extremes = OUTLINE_NORMALS.map((): PagePoint => [0, 0]);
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
