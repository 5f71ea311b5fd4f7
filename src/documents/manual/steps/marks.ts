import { type EllipticArc, pointOnArc } from '../../../page/curves.js';
import { polyline } from '../../../page/paths.js';
import type { Group, Item, Point, Rectangle } from '../../../page/types.js';
import { type StepView, wrapped } from '../../../stage/build/step-views.js';
import { viewAngles } from '../../../stage/camera/views.js';
import { type Design, roundedBox } from '../design.js';
import { middleOf } from '../shot.js';

/** A smaller change of view leaves the same sides in sight, and needs no mark. */
const LEAST_TURN_DEG = 60;

/** What the builder does with the work between two steps. A turn to the left moves its near side that way. */
export type Turn = { type: 'over' } | { type: 'round'; leftDeg: number };

export function turnBetween(before: StepView, after: StepView): Turn | undefined {
  const [from, to] = [viewAngles(before.view), viewAngles(after.view)];
  if (before.upsideDown !== after.upsideDown || from.elevationDeg * to.elevationDeg < 0) return { type: 'over' };
  const leftDeg = wrapped(to.azimuthDeg - from.azimuthDeg) * (after.upsideDown ? -1 : 1);
  return Math.abs(leftDeg) < LEAST_TURN_DEG ? undefined : { type: 'round', leftDeg: 90 * Math.round(leftDeg / 90) };
}

/** A filled head with its point at `tip`. */
export function arrowhead([x, y]: Point, [fromX, fromY]: Point, length: number, width: number): number[] {
  const run = Math.hypot(x - fromX, y - fromY) || 1;
  const [dx, dy] = [(x - fromX) / run, (y - fromY) / run];
  const [baseX, baseY] = [x - dx * length, y - dy * length];
  return [x, y, baseX - (dy * width) / 2, baseY + (dx * width) / 2, baseX + (dy * width) / 2, baseY - (dx * width) / 2];
}

/** An arrow that leaps over a slab, or one that runs round an upright axis. */
export function drawTurn(turn: Turn, box: Rectangle, design: Design): Group {
  const { ink } = design.lettering;
  const [[x, y], unit] = [middleOf(box), box.width / 15];
  const pen = { ...design.pens.heavy, width: 0.7 * unit };
  const side = turn.type === 'round' && turn.leftDeg < 0 ? -1 : 1;
  const arc: EllipticArc =
    turn.type === 'over'
      ? { x, y: y - 1.6 * unit, radiusX: 3.9 * unit, radiusY: 3.9 * unit, rotationRad: 0, startRad: 2.6, sweepRad: 3.7 }
      : {
          x,
          y: y - 2.2 * unit,
          radiusX: 5.2 * unit,
          radiusY: 2.2 * unit,
          rotationRad: 0,
          startRad: Math.PI / 2 + side * 1.05,
          sweepRad: side * 4.9,
        };
  const endRad = arc.startRad + arc.sweepRad;
  const [start, end] = [pointOnArc(arc, arc.startRad), pointOnArc(arc, endRad)];
  const ahead = pointOnArc(arc, endRad + 0.3 * side);
  const reach = (2.6 * unit) / Math.hypot(ahead[0] - end[0], ahead[1] - end[1]);
  const tip: Point = [end[0] + reach * (ahead[0] - end[0]), end[1] + reach * (ahead[1] - end[1])];
  const axis: Item =
    turn.type === 'over'
      ? {
          type: 'shape',
          paths: [roundedBox({ x: x - 2 * unit, y: y - 2.3 * unit, width: 4 * unit, height: 1.6 * unit }, 0.2 * unit)],
          fill: design.grey,
        }
      : { type: 'shape', paths: [polyline(x, y - 6 * unit, x, y - 1.8 * unit)], pen: { ...pen, color: design.grey } };
  const degrees = turn.type === 'over' ? 180 : Math.abs(turn.leftDeg);
  return {
    type: 'group',
    role: turn.type === 'over' ? 'turn-over' : 'turn',
    items: [
      { type: 'shape', paths: [roundedBox(box, 2 * unit)], pen: design.pens.rule, fill: design.lettering.paper },
      axis,
      { type: 'shape', paths: [{ points: [...start, ...end], closed: false, curves: [arc] }], pen },
      { type: 'shape', paths: [{ points: arrowhead(tip, end, 2.8 * unit, 2.6 * unit), closed: true }], fill: ink },
      design.line(`${degrees}°`, x + 0.4 * unit, y + 4.6 * unit, 'middle', { size: 3.2 * unit, isBold: true }),
    ],
  };
}
