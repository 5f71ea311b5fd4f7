import {
  BoxGeometry,
  type BufferGeometry,
  type Camera,
  Group,
  type Material,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  OrthographicCamera,
  PerspectiveCamera,
  Vector3,
} from 'three';
import { type Drawing, type DrawingOptions, drawLinesSync, type Stroke } from '../../src/lines/index.js';

export type Triple = [number, number, number];

export const SIDE_PX = 1200;
export const ISO: Triple = [1, 1, 1];
export const FRONT: Triple = [0, 0, 1];
/** An edge of length 1 along an axis, seen isometrically. */
export const ISO_SCALE = Math.sqrt(2 / 3);

export function mesh(
  geometry: BufferGeometry,
  at: Triple = [0, 0, 0],
  material: Material | Material[] = new MeshBasicMaterial(),
) {
  const object = new Mesh(geometry, material);
  object.position.set(...at);
  return object;
}

export const box = (size: Triple = [10, 10, 10], at?: Triple) => mesh(new BoxGeometry(...size), at);
export const group = (...objects: Object3D[]) => new Group().add(...objects);

function aim<T extends Camera>(camera: T, from: Triple, distance: number, target: Triple): T {
  camera.position
    .set(...from)
    .setLength(distance)
    .add(new Vector3(...target));
  camera.lookAt(...target);
  camera.updateMatrixWorld();
  return camera;
}

/** Shows a square of side `span`. */
export const orthographic = (from: Triple, span = 40, target: Triple = [0, 0, 0]) =>
  aim(new OrthographicCamera(-span / 2, span / 2, span / 2, -span / 2, span / 100, 10 * span), from, 3 * span, target);

export const perspective = (from: Triple, distance = 50, target: Triple = [0, 0, 0]) =>
  aim(new PerspectiveCamera(45, 1, distance / 100, 10 * distance), from, distance, target);

export const draw = (scene: Object3D, camera: Camera, options: Partial<DrawingOptions> = {}) =>
  drawLinesSync(scene, camera, { width: SIDE_PX, height: SIDE_PX, ...options });

export function segmentsOf({ points, closed }: Stroke) {
  const count = points.length / 2;
  return Array.from({ length: closed ? count : count - 1 }, (_, k) => {
    const next = (k + 1) % count;
    return [points[2 * k], points[2 * k + 1], points[2 * next], points[2 * next + 1]];
  });
}

export const strokesOf = (drawing: Drawing, like: Partial<Stroke> = {}) =>
  drawing.strokes.filter((stroke) =>
    Object.entries({ hidden: false, ...like }).every(([key, value]) => stroke[key] === value),
  );

/** In the units of a view that shows `span`. Of the visible strokes, unless `like` says otherwise. */
export const lengthOf = (drawing: Drawing, like: Partial<Stroke> = {}, span = 40) =>
  (strokesOf(drawing, like)
    .flatMap(segmentsOf)
    .reduce((sum, [x0, y0, x1, y1]) => sum + Math.hypot(x1 - x0, y1 - y0), 0) *
    span) /
  drawing.width;

export function toPixels(point: Vector3, camera: Camera): [number, number] {
  const { x, y } = point.clone().project(camera);
  return [((1 + x) * SIDE_PX) / 2, ((1 - y) * SIDE_PX) / 2];
}

export function distanceToInk(segments: number[][], [x, y]: number[]) {
  let nearest = Infinity;
  for (const [x0, y0, x1, y1] of segments) {
    const t = Math.max(
      0,
      Math.min(1, ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / ((x1 - x0) ** 2 + (y1 - y0) ** 2)),
    );
    nearest = Math.min(nearest, Math.hypot(x - x0 - t * (x1 - x0), y - y0 - t * (y1 - y0)));
  }
  return nearest;
}

/** The furthest that the ends and middles of one drawing's segments lie from the other's ink of the same weight. */
export function mismatchPx(a: Drawing, b: Drawing) {
  const weightOf = (stroke: Stroke) => (stroke.hidden ? 'hidden' : stroke.kind === 'outline' ? 'heavy' : 'thin');
  let worst = 0;
  for (const weight of ['hidden', 'heavy', 'thin']) {
    const inks = [a, b].map(({ strokes }) =>
      strokes.filter((stroke) => weightOf(stroke) === weight).flatMap(segmentsOf),
    );
    for (const side of [0, 1]) {
      for (const [x0, y0, x1, y1] of inks[side]) {
        for (const t of [0, 0.5, 1])
          worst = Math.max(worst, distanceToInk(inks[1 - side], [x0 + t * (x1 - x0), y0 + t * (y1 - y0)]));
      }
    }
  }
  return worst;
}

/** A small seeded generator of numbers from 0 to 1. */
export function seeded(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return (Math.imul(state ^ (state >>> 15), 0x85ebca6b) >>> 0) / 2 ** 32;
  };
}
