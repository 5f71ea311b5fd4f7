import type { Vector2Like } from 'three';
import { MathUtils, type OrthographicCamera, type PerspectiveCamera } from 'three';
import type { Region } from '../../../page/clip.js';
import type { Rectangle } from '../../../page/types.js';
import type { PictureSize } from '../../../spec/lines.js';
import type { CameraSpec } from '../../../spec/scene.js';
import type { Stage, StageCamera } from '../../../stage/types.js';
import type { FigureView } from './types.js';

/** An orthographic camera centred on the drawing, and the drawing's size in the model's units. */
export interface Measured {
  camera: OrthographicCamera;
  width: number;
  height: number;
}

/** Views that share one scale, before that scale is chosen. `room` is for balloons at the last one's sides. */
export interface Arrangement {
  /** The pixels to a unit of the model at which the views just fit, with this much clear around and between them. */
  greatestScale(area: Rectangle, room: Vector2Like, gapPx: number): number;
  /** The last view is the one that takes callouts. */
  views(area: Rectangle, room: Vector2Like, pxPerUnit: number): FigureView[];
}

/** A picture this much longer than it is wide is filled in one direction only, whatever the drawing's shape. */
const SLIT = 1e9;

export function measure(stage: Stage, spec: CameraSpec): Measured {
  const tight = { ...spec, projection: 'orthographic', height: undefined } as const;
  const camera = stage.frame(tight, { width: SLIT, height: 1, margin: 0 }) as OrthographicCamera;
  const upright = stage.frame(tight, { width: 1, height: SLIT, margin: 0 }) as OrthographicCamera;
  return { camera, width: upright.right - upright.left, height: camera.top - camera.bottom };
}

/** A camera for the whole picture that shows the drawing at this scale, in the middle of `cell`. */
export function viewIn(cell: Rectangle, { camera }: Measured, pxPerUnit: number, picture: PictureSize): FigureView {
  const [x, y] = [cell.x + cell.width / 2, cell.y + cell.height / 2];
  const placed = camera.clone();
  placed.left = -x / pxPerUnit;
  placed.right = (picture.width - x) / pxPerUnit;
  placed.top = y / pxPerUnit;
  placed.bottom = (y - picture.height) / pxPerUnit;
  placed.updateProjectionMatrix();
  return { camera: placed, ...cell };
}

/** One view in the middle. */
export function singleView(stage: Stage, spec: CameraSpec, picture: PictureSize): Arrangement {
  const drawing = measure(stage, spec);
  return {
    greatestScale: ({ width, height }, room, gapPx) =>
      Math.min(
        (width - 2 * Math.max(room.x, gapPx)) / drawing.width,
        (height - 2 * Math.max(room.y, gapPx)) / drawing.height,
      ),
    views: (area, _, pxPerUnit) => [viewIn(area, drawing, pxPerUnit, picture)],
  };
}

/** A perspective camera that frames the drawing with `room` at its sides. */
export function perspectiveWithRoom(
  stage: Stage,
  spec: CameraSpec,
  picture: PictureSize,
  room: Vector2Like,
): StageCamera {
  const inner = { width: picture.width - 2 * room.x, height: picture.height - 2 * room.y, margin: 0 };
  const camera = stage.frame(spec, inner) as PerspectiveCamera;
  const slope = (Math.tan(MathUtils.degToRad(camera.fov / 2)) * picture.height) / inner.height;
  camera.fov = 2 * MathUtils.radToDeg(Math.atan(slope));
  camera.aspect = picture.width / picture.height;
  camera.updateProjectionMatrix();
  return camera;
}

/** A camera for `picture`, on which the whole view of this one lands at `place`, which may be larger than the picture. */
export function reframe(camera: StageCamera, place: Rectangle, picture: PictureSize): StageCamera {
  const [left, right] = [-place.x / place.width, (picture.width - place.x) / place.width];
  const [top, bottom] = [-place.y / place.height, (picture.height - place.y) / place.height];
  const framed = camera.clone();
  if ('fov' in framed) {
    const { aspect, view } = framed;
    const { offsetX = 0, offsetY = 0, width = aspect, height = 1 } = view ?? {};
    const [x, y] = [offsetX + left * width, offsetY + top * height];
    framed.setViewOffset(aspect, 1, x, y, (right - left) * width, (bottom - top) * height);
  } else {
    [framed.left, framed.right] = [left, right].map((share) => MathUtils.lerp(framed.left, framed.right, share));
    [framed.top, framed.bottom] = [top, bottom].map((share) => MathUtils.lerp(framed.top, framed.bottom, share));
    framed.updateProjectionMatrix();
  }
  framed.updateMatrixWorld(true);
  return framed;
}

/** The insets that lie over a view, as those that the author has placed may. */
export function insetsOver(view: FigureView, views: FigureView[]): FigureView[] {
  const meets = ({ x, y, width }: FigureView): boolean => regionOf(view)(x + width / 2, y + width / 2) > -width / 2;
  return views.slice(views.indexOf(view) + 1).filter((other) => other.isDetail && meets(other));
}

/** A view's region without those. */
export function uncoveredRegionOf(view: FigureView, views: FigureView[]): Region {
  const [own, ...covers] = [view, ...insetsOver(view, views)].map(regionOf);
  return (x, y) => covers.reduce((least, cover) => Math.min(least, -cover(x, y)), own(x, y));
}

/** What a view shows of the picture, in pixels. */
export function regionOf({ x: left, y: top, width, height, isDetail }: FigureView): Region {
  return isDetail
    ? (x, y) => width / 2 - Math.hypot(x - left - width / 2, y - top - height / 2)
    : (x, y) => Math.min(x - left, left + width - x, y - top, top + height - y);
}
