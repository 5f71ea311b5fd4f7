import { MathUtils, type OrthographicCamera, Vector3 } from 'three';
import { paperOf } from '../../documents/figure/looks.js';
import { type Course, drawCourses } from '../../documents/manual/steps/arrows.js';
import type { Cue } from '../../documents/web-manual/recording.js';
import { hexColor } from '../../export/notation.js';
import { leavesOf } from '../../page/items.js';
import type { Item, Point } from '../../page/types.js';
import { readableInk } from '../../spec/color.js';
import type { Scene } from '../../spec/scene.js';
import type { Placed, Sightlines } from '../../stage/build/sightlines.js';
import type { PictureInputs } from './painting.js';

/** The CSS pixels that stand for a millimetre of the booklet: the least, and for each pixel of the picture's shorter side. */
const UNIT = { leastPx: 4.4, share: 1 / 110 };
/** Arrows keep this far from the picture's edge. */
const BORDER_PX = 8;
/** Of the rim in the paper's colour, in such millimetres. */
const HALO = 0.7;
/** The arrows fade out over this stretch of the parts' travel, before those have passed through them. */
const FADE = { from: 0.1, to: 0.4 };
/** A piece of which less than this share is seen gets no arrow, which would seem to belong to nothing. */
const GLIMPSE = 0.1;
/** Each takes some hundred rays, so more would slow a drag. They wait for the exact picture. */
const MOST_IN_DRAFT = 40;

/** A step's arrows, placed as in the booklet, but for the view that the reader has chosen. */
export class StepArrows {
  /** All that is opaque, with the step's pieces standing off. */
  readonly #placed: Placed[];
  #latest?: { key: string; items: Item[] };

  constructor(
    private readonly cue: Cue,
    private readonly sightlines: Sightlines,
    isDrawn: (body: number) => boolean,
  ) {
    const offsets = new Map(cue.moves.flatMap(({ piece, path }) => piece.bodies.map((body) => [body, path[0]])));
    this.#placed = cue.shown
      .filter((body) => isDrawn(body) && !cue.ghosts.includes(body))
      .map((body) => ({ body, offset: new Vector3(...(offsets.get(body) ?? [])) }));
  }

  /** Uses the picture up, if there is anything to add to it. */
  drawOver(picture: ImageBitmap, inputs: PictureInputs, travel: number, quality: 'draft' | 'exact'): ImageBitmap {
    const opacity = 1 - MathUtils.smoothstep(travel, FADE.from, FADE.to);
    if (opacity === 0) return picture;
    const { camera, size, look } = inputs;
    const { quaternion, userData, top, right } = camera as OrthographicCamera;
    const key = JSON.stringify([
      quaternion,
      userData.target,
      top,
      right,
      size.height,
      look.background,
      look.style.name,
    ]);
    if (key !== this.#latest?.key) {
      if (quality === 'draft' && this.cue.courses.length > MOST_IN_DRAFT) return picture;
      this.#latest = { key, items: this.#arrowsIn(inputs) };
    }
    const canvas = new OffscreenCanvas(picture.width, picture.height);
    const context = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
    context.drawImage(picture, 0, 0);
    picture.close();
    context.scale(canvas.width / size.width, canvas.height / size.height);
    context.globalAlpha = opacity;
    paintShapes(context, this.#latest.items);
    return canvas.transferToImageBitmap();
  }

  /** In CSS pixels. A step's projection is parallel. */
  #arrowsIn({ camera, size: { width, height }, look }: PictureInputs): Item[] {
    const [right, up, back] = [0, 1, 2].map((axis) => new Vector3().setFromMatrixColumn(camera.matrixWorld, axis));
    const onPage = (point: Vector3): Point => {
      const { x, y } = point.clone().project(camera);
      return [((1 + x) * width) / 2, ((1 - y) * height) / 2];
    };
    const region = (x: number, y: number): number => Math.min(x, y, width - x, height - y) - BORDER_PX;
    const shows = (point: Vector3): boolean =>
      region(...onPage(point)) > 0 && this.sightlines.hiding(point, back, this.#placed).length === 0;
    const scale = height / (2 * (camera as OrthographicCamera).top);
    const unit = Math.max(UNIT.leastPx, UNIT.share * Math.min(width, height));
    const paper = paperOf(look as Scene, look.style);
    const halo = { name: 'halo', color: paper, width: HALO * unit };
    return drawCourses(
      this.cue.courses.filter((course) => this.#isSeen(course, back)),
      { basis: { right, up, back }, scale, region, onPage, shows },
      { unit, halo, ink: readableInk(undefined, paper) },
    ).items;
  }

  #isSeen(course: Course, toViewer: Vector3): boolean {
    const bodies = new Set(course.bodies);
    const own = this.#placed.find(({ body }) => bodies.has(body));
    if (!own) return false;
    const others = this.#placed.filter(({ body }) => !bodies.has(body));
    const samples = this.sightlines.samplesOf(course);
    const seen = samples.filter(({ point, clearance }) => {
      const from = point.clone().add(own.offset).addScaledVector(toViewer, clearance);
      return this.sightlines.hiding(from, toViewer, others).length === 0;
    });
    return seen.length > GLIMPSE * samples.length;
  }
}

function paintShapes(context: OffscreenCanvasRenderingContext2D, items: Item[]): void {
  Object.assign(context, { lineCap: 'round', lineJoin: 'round' });
  for (const { paths, pen, fill } of leavesOf(items).filter((leaf) => leaf.type === 'shape')) {
    context.beginPath();
    for (const { points, closed } of paths) {
      context.moveTo(points[0], points[1]);
      for (let at = 2; at < points.length; at += 2) context.lineTo(points[at], points[at + 1]);
      if (closed) context.closePath();
    }
    if (fill) Object.assign(context, { fillStyle: hexColor(fill) }).fill();
    if (pen) Object.assign(context, { strokeStyle: hexColor(pen.color), lineWidth: pen.width }).stroke();
  }
}
