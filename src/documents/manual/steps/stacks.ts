import { Vector3 } from 'three';
import type { Axis, Joint, Step, Unit } from '../../../assembly/types.js';
import { grouped } from '../../../mesh/grouped.js';
import { polyline } from '../../../page/paths.js';
import type { Item, Rectangle } from '../../../page/types.js';
import { placedIn, type Sightlines } from '../../../stage/build/sightlines.js';
import type { Catalogue, Slot } from '../catalogue.js';
import { type Design, roundedBox } from '../design.js';
import type { Outline } from '../shot.js';

/** With fewer parts on a screw, the step's picture shows their order well enough. */
const LEAST_THREADED = 3;
const MOST_STACKS = 3;
/** In radii of the screw's head. A wider part is one of those that it holds. */
const WIDEST = 3.5;
/** Where walls are looked for, in radii of the head: outside a clearance hole, and under what bears on it. */
const PROBE_RADIUS = 0.85;
const SIZES = { height: 12, gap: 2, wall: 2, balloon: 2.3, padding: 2.4, count: 4.2, countWidth: 10 };

/** What lies on one screw, from its head to its tip. A wall of the work has no unit. */
export interface Stack {
  members: ({ unit: Unit; label: string; outline: Outline } | undefined)[];
  count: number;
}

/** The stacks of a step that are too long to be read from its picture. */
export function stacksOf(step: Step, sightlines: Sightlines, catalogue: Catalogue): Stack[] {
  const fresh = new Set(step.moves.map(({ piece }) => piece));
  const joints = new Set(
    step.moves.flatMap(({ joint }) => (joint?.fastener.axis && fresh.has(joint.fastener) ? joint : [])),
  );
  const rows = [...joints].flatMap((joint) => {
    const axis = joint.fastener.axis as Axis;
    const threaded = joint.stack.filter(
      (unit) =>
        fresh.has(unit) &&
        unit.axis &&
        unit.axis.radius < WIDEST * axis.radius &&
        Math.abs(unit.axis.direction.dot(axis.direction)) > 0.99,
    );
    if (threaded.length < LEAST_THREADED) return [];
    const depthOf = (point: Vector3): number => axis.point.clone().sub(point).dot(axis.direction);
    const members = [
      ...threaded.map((unit) => ({ unit, depth: depthOf((unit.axis as Axis).point) })),
      ...wallsOf(joint, threaded, step, sightlines).map((point) => ({ unit: undefined, depth: depthOf(point) })),
    ].sort((a, b) => a.depth - b.depth);
    const units = [joint.fastener, ...members.map(({ unit }) => unit)].filter((unit, at, all) => unit || all[at - 1]);
    return [{ units, toHead: axis.direction }];
  });
  const alike = [...grouped(rows, ({ units }) => units.map((unit) => unit?.key).join('\n')).values()];
  return alike.length > MOST_STACKS
    ? []
    : alike.map((own) => ({
        count: own.length,
        members: own[0].units.map(
          (unit) =>
            unit && {
              unit,
              label: catalogue.entryOf(unit)?.item?.text ?? '',
              outline: catalogue.lyingOf(unit, own[0].toHead),
            },
        ),
      }));
}

/** Where lines beside the screw's axis cross the other parts, between its two ends. */
function wallsOf({ fastener }: Joint, threaded: Unit[], step: Step, sightlines: Sightlines): Vector3[] {
  const { point, direction, length, radius } = fastener.axis as Axis;
  const own = new Set([fastener, ...threaded].flatMap(({ bodies }) => bodies));
  const others = placedIn(step).flatMap(({ body }) => (own.has(body) ? [] : body));
  const side = new Vector3(...(Math.abs(direction.x) < 0.9 ? [1, 0, 0] : [0, 1, 0]))
    .cross(direction)
    .setLength(PROBE_RADIUS * radius);
  return [0.3, 2.4, 4.5].flatMap((turnRad) => {
    const from = side
      .clone()
      .applyAxisAngle(direction, turnRad)
      .add(point)
      .addScaledVector(direction, -length / 2);
    return others.flatMap((body) => {
      const crossings = sightlines.crossings(body, from, direction);
      // A crossing into the part and the next one out of it. An odd first is the way out of a blind hole.
      const ends = crossings.length % 2 ? [0, ...crossings] : crossings;
      const middles = ends.flatMap((start, at) =>
        at % 2 === 0 && start < length ? (start + Math.min(length, ends[at + 1])) / 2 : [],
      );
      return middles.map((along) => from.clone().addScaledVector(direction, along));
    });
  });
}

/** A row in a box, which stands on the bottom left corner of `room`. */
export function layOutStack(
  { members, count }: Stack,
  room: Rectangle,
  design: Design,
  unit: number,
): { item: Item; slots: Slot[]; box: Rectangle } {
  const [padding, radius, gap] = [SIZES.padding, SIZES.balloon, SIZES.gap].map((size) => size * unit);
  const tallest = Math.max(...members.map((member) => member?.outline.height ?? 0));
  const widthsAt = (scale: number): number[] =>
    members.map((member) =>
      member
        ? Math.max(member.outline.width * scale, design.balloonWidth(member.label, radius) - gap / 2)
        : SIZES.wall * unit,
    );
  const widthAt = (scale: number): number =>
    widthsAt(scale).reduce((sum, width) => sum + width + gap, 2 * padding + SIZES.countWidth * unit);
  let scale = (SIZES.height * unit) / tallest;
  for (let tries = 0; tries < 8 && widthAt(scale) > room.width; tries++) scale *= 0.88;

  const rowHeight = tallest * scale;
  const height = rowHeight + 2 * padding + 2 * radius + unit;
  const box = { x: room.x, y: room.y + room.height - height, width: widthAt(scale), height };
  const y = box.y + padding + rowHeight / 2;
  const items: Item[] = [
    { type: 'shape', paths: [roundedBox(box, 2 * unit)], pen: design.pens.rule },
    design.line(`${count}×`, box.x + padding, y, 'start', {
      size: SIZES.count * unit,
      isBold: true,
      role: 'stack-count',
    }),
  ];
  const slots: Slot[] = [];
  let x = box.x + padding + SIZES.countWidth * unit;
  for (const [index, width] of widthsAt(scale).entries()) {
    const member = members[index];
    const place = { x, y: y - rowHeight / 2, width, height: rowHeight };
    if (member) {
      slots.push({ piece: member.unit, room: place, outline: member.outline, scale });
      if (member.label)
        items.push(design.balloon(member.label, x + width / 2, place.y + rowHeight + unit + radius, radius));
    } else {
      // Two halves, with the hole between them.
      const halves = [place.y - unit, y + 0.2 * rowHeight].map((top) =>
        roundedBox({ x, y: top, width, height: 0.3 * rowHeight + unit }, 0.1 * unit),
      );
      items.push(
        { type: 'shape', role: 'wall', paths: halves, fill: design.pens.rule.color },
        { type: 'shape', paths: [polyline(x - gap / 2, y, x + width + gap / 2, y)], pen: design.pens.rule },
      );
    }
    x += width + gap;
  }
  return { item: { type: 'group', role: 'stack', items }, slots, box };
}
