import { Box2, MathUtils, Vector2 } from 'three';
import type { Rectangle } from '../../../page/types.js';
import { middleOf } from '../shot.js';
import { type Action, apparentSizeOf, offsetOf } from './action.js';
import type { Fit } from './fit.js';
import { SIZES } from './insets.js';

/** A smaller zoom is not worth losing the whole. Past the greater one the place is not recognised, so it takes an inset. */
const ZOOMS = { least: 1.35, most: 3.2 };
/** On A4, what a crop makes of the smallest new piece and of the largest, if it can. */
const AMPLE = { smallest: 7, largest: 14 };
/** Between the action and the picture's edge, and between that and the heading. */
const GAPS = { context: 12, heading: 3 };

/** A picture that closes in on a step's action, and lets the rest of the work run out of `frame`. */
export interface Crop extends Fit {
  frame: Rectangle;
}

/** Unset where the whole work serves at its own `scale`, or where a crop would not. `taken` is the heading's. */
export function cropOf(
  { step, outline, sightlines, arrows }: Action,
  area: Rectangle,
  taken: Rectangle[],
  scale: number,
  unit: number,
): Crop | undefined {
  const moving = step.moves.filter(({ path }) => path.length > 0);
  // What a build starts from is new too, and is shown whole.
  if (moving.length === 0 || moving.length < step.moves.length) return undefined;
  const sizes = moving.map(({ piece }) => apparentSizeOf(piece));
  const wanted = unit * Math.max(AMPLE.smallest / Math.min(...sizes), AMPLE.largest / Math.max(...sizes));
  if (wanted < ZOOMS.least * scale) return undefined;

  const { right, up } = outline.basis;
  const points = moving.flatMap((move) => [
    ...sightlines.samplesOf(move.piece).map(({ point }) => point.clone().add(offsetOf(move))),
    ...(arrows.get(move) ?? []).flat().map((point) => point.clone()),
  ]);
  const action = new Box2().setFromPoints(
    points.map((point) => new Vector2(point.sub(outline.middle).dot(right), -point.dot(up))),
  );
  const { x: width, y: height } = action.getSize(new Vector2());
  const context = GAPS.context * unit;
  const crops = freeRectangles(area, taken, GAPS.heading * unit).map((frame): Crop => {
    const own = Math.min(
      wanted,
      ZOOMS.most * scale,
      (frame.width - 2 * context) / width,
      (frame.height - 2 * context) / height,
    );
    // As near to the middle of the work as keeps the action in.
    const [x, y] = middleOf(frame);
    const at = [
      MathUtils.clamp(x, frame.x + context - own * action.min.x, frame.x + frame.width - context - own * action.max.x),
      MathUtils.clamp(y, frame.y + context - own * action.min.y, frame.y + frame.height - context - own * action.max.y),
    ] as const;
    return { frame, scale: own, at };
  });
  const meritOf = ({ frame, scale }: Crop): number => scale * (frame.width * frame.height) ** 0.25;
  return crops
    .filter((crop) => crop.scale >= ZOOMS.least * scale && crop.scale * Math.min(...sizes) >= SIZES.legible * unit)
    .sort((a, b) => meritOf(b) - meritOf(a))[0];
}

/** The rectangles of an area that start at a corner of the heading and reach its right side, clear of all that is taken. */
function freeRectangles(area: Rectangle, taken: Rectangle[], gap: number): Rectangle[] {
  const lefts = [area.x, ...taken.map(({ x, width }) => x + width + gap)];
  const tops = [area.y, ...taken.map(({ y, height }) => y + height + gap)];
  return lefts.flatMap((x) =>
    tops.flatMap((y) => {
      const beneath = taken.filter((own) => own.x + own.width > x && own.y + own.height > y);
      const bottom = Math.min(area.y + area.height, ...beneath.map((own) => own.y - gap));
      const frame = { x, y, width: area.x + area.width - x, height: bottom - y };
      return frame.width > 0 && frame.height > 0 ? frame : [];
    }),
  );
}
