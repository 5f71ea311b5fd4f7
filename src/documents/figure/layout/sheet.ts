import type { PictureSize } from '../../../spec/lines.js';
import type { CameraSpec } from '../../../spec/scene.js';
import type { Stage } from '../../../stage/types.js';
import { type Arrangement, measure, viewIn } from './views.js';

/**
 * Four views in third-angle projection: the top view above the front view, the right side to its right, and the
 * isometric view, with room for balloons at its sides, in the corner that is left.
 */
export function sheetViews(stage: Stage, spec: CameraSpec, picture: PictureSize): Arrangement {
  const [front, top, side, iso] = (['front', 'top', 'right', 'iso'] as const).map((view) =>
    measure(stage, { projection: 'orthographic', view, viewIsDefault: view === 'iso' && spec.viewIsDefault }),
  );
  const [cornerWidth, cornerHeight] = [Math.max(side.width, iso.width), Math.max(top.height, iso.height)];
  return {
    greatestScale({ width, height }, room, gapPx) {
      const clear = (roomPx: number): number => 2 * gapPx + 2 * Math.max(gapPx, roomPx);
      return Math.min(
        (width - clear(room.x)) / (front.width + cornerWidth),
        (height - clear(room.y)) / (front.height + cornerHeight),
      );
    },
    views({ x, y, width, height }, room, pxPerUnit) {
      const splitX = split(width, front.width * pxPerUnit, cornerWidth * pxPerUnit, room.x);
      const splitY = height - split(height, front.height * pxPerUnit, cornerHeight * pxPerUnit, room.y);
      const [left, right] = [
        { x, width: splitX },
        { x: x + splitX, width: width - splitX },
      ];
      const [upper, lower] = [
        { y, height: splitY },
        { y: y + splitY, height: height - splitY },
      ];
      return [
        viewIn({ ...left, ...lower }, front, pxPerUnit, picture),
        viewIn({ ...left, ...upper }, top, pxPerUnit, picture),
        viewIn({ ...right, ...lower }, side, pxPerUnit, picture),
        { ...viewIn({ ...right, ...upper }, iso, pxPerUnit, picture), isPictorial: true },
      ];
    },
  };
}

/** The length of the first of two cells that share the spare room evenly, unless the second needs more at its sides. */
function split(whole: number, first: number, second: number, secondRoom: number): number {
  const spare = whole - first - second;
  return Math.round(first + Math.min(spare / 2, spare - 2 * secondRoom));
}
