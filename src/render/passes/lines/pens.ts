import { packRgb } from '../../../spec/color.js';
import type { LineKind, PenName } from '../../../spec/lines.js';
import type { Rgba } from '../../../spec/parameters.js';
import { givenColor } from '../../../stage/pens.js';
import type { Finish, Frame } from '../frame.js';
import { memoized } from '../memoized.js';

/** In the order of the constants in kinds.glsl. */
export const DETECTED_KINDS: readonly LineKind[] = [
  'outline',
  'silhouette',
  'border',
  'sharp',
  'crease',
  'intersection',
  'material',
  'tangent',
];

/** Unset means a darker shade of the part. */
export function penColor({ look, lineColor }: Finish, pen: PenName): Rgba | undefined {
  return givenColor(look.lines, pen, lineColor);
}

export function isDetected(frame: Frame, { look, isUntraced }: Finish): boolean {
  return !frame.hasTrueEdges || look.style.lines !== 'edges' || isUntraced;
}

/** The widest line that the detector may have to draw. */
export function widestDetectedPx(frame: Frame, finishes: readonly Finish[]): number {
  const looks = new Set(finishes.filter((finish) => isDetected(frame, finish)).map(({ look }) => look));
  return [...looks].reduce(
    (widest, { lines }) => Math.max(widest, ...DETECTED_KINDS.map((kind) => lines.pens[kind].widthPx)),
    0,
  );
}

/** The values that finish.glsl reads. */
export const finishTable = memoized(
  (frame: Frame): number[] => frame.finishes.flatMap((finish) => finishRow(frame, finish)),
  (frame) => frame,
);

function finishRow(frame: Frame, finish: Finish): number[] {
  const { look } = finish;
  const row = [look.index, Number(look.style.lines === 'own'), Number(finish.isUntraced), 0];
  for (const kind of DETECTED_KINDS) {
    const color = penColor(finish, kind);
    const packed = color && packRgb(color);
    row.push(
      finish.hasLines && isDetected(frame, finish) ? look.lines.pens[kind].widthPx : 0,
      packed ?? -look.lines.shade,
      color?.[3] ?? 1,
      0,
    );
  }
  return row;
}
