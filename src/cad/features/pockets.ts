import { Vector3 } from 'three';
import { cutAlong } from './solid/cut.js';
import type { Face } from './solid/face.js';
import { across, isParallel, isSquare, overlapOf, positive } from './solid/lines.js';
import type { Solid } from './solid/solid.js';
import type { Band, Spindle } from './solid/spindles.js';
import { isWhole } from './solid/sweep.js';
import { PARALLEL_RAD } from './thresholds.js';
import type { Frame, Pocket } from './types.js';

/** Those of a hexagon with rounded corners. */
const MOST_WALLS = 12;

export function pocketsOf(solid: Solid, frame: Frame): Pocket[] {
  const pockets: Pocket[] = [];
  for (const face of solid.faces) {
    if (face.shape.type !== 'plane') continue;
    for (const { turn, direction } of face.borders) {
      if (solid.claimed.has(face) || turn === 'convex' || !direction) continue;
      const walls = ringFrom(solid, face, direction);
      const pocket = walls && pocketWithin(solid, walls, frame);
      if (pocket) pockets.push(pocket);
    }
  }
  return pockets;
}

/** Circular grooves in a face: a wall that faces the axis and is no hole, with the wall opposite. */
export function ringGroovesOn(solid: Solid, spindle: Spindle, frame: Frame): Pocket[] {
  const isFree = (band: Band): boolean =>
    band.shape.type === 'cylinder' && isWhole(band) && !solid.claimed.has(band.faces[0]);
  const walls = spindle.bands.filter(isFree).sort((a, b) => b.shape.radius - a.shape.radius);
  return walls.flatMap((outer, at): Pocket[] => {
    const inner = walls.slice(at + 1).find((band) => overlapOf(band.range, outer.range) > solid.tolerance);
    // An island that stands higher or lower than the rim is a boss.
    if (!outer.isInner || !inner || inner.isInner) return [];
    if (!inner.range.every((end, side) => solid.isSame(end, outer.range[side]))) return [];
    const found = cutAlong(solid, spindle, [...outer.faces, ...inner.faces]);
    if (!found) return [];
    const [length, width] = [outer, inner].map(({ shape }) => solid.tidy(2 * shape.radius));
    const [along] = across(spindle.axis, frame);
    return [{ ...found.cut, shape: 'ring', centre: found.mouth, along, length, width, cornerRadius: 0 }];
  });
}

/** The walls that run along `axis` and close round, turning inwards at every corner. */
function ringFrom(solid: Solid, start: Face, axis: Vector3): Face[] | undefined {
  const isWall = ({ shape, isConvex }: Face): boolean =>
    shape.type === 'plane'
      ? isSquare(shape.axis, axis)
      : shape.type === 'cylinder' && !isConvex && isParallel(shape.axis, axis);
  const ring = new Set([start]);
  for (const wall of ring) {
    const beside = wall.borders.filter(
      ({ face, turn, direction }) =>
        (turn === 'tangent' || (turn === 'concave' && face.shape.type === 'plane' && wall.shape.type === 'plane')) &&
        direction &&
        isParallel(direction, axis) &&
        isWall(face),
    );
    if (beside.length !== 2 || ring.size > MOST_WALLS || solid.claimed.has(wall)) return undefined;
    for (const { face } of beside) ring.add(face);
  }
  return [...ring];
}

function pocketWithin(solid: Solid, walls: Face[], frame: Frame): Pocket | undefined {
  const sides = walls.filter(({ shape }) => shape.type === 'plane').map(({ shape }) => shape);
  const radii = walls.filter(({ shape }) => shape.type === 'cylinder').map(({ shape }) => shape.radius);
  if (![4, 6].includes(sides.length) || ![0, sides.length].includes(radii.length)) return undefined;
  if (!radii.every((radius) => solid.isSame(radius, radii[0]))) return undefined;
  const spans = sides.flatMap((side, at) =>
    sides
      .slice(at + 1)
      .filter((other) => isParallel(side.axis, other.axis))
      .map((other) => {
        const normal = positive(side.axis);
        const [a, b] = [side.origin.dot(normal), other.origin.dot(normal)];
        return { normal, width: Math.abs(a - b), middle: (a + b) / 2 };
      }),
  );
  if (spans.length !== sides.length / 2) return undefined;
  const isHexagon = spans.length === 3;
  const cos = isHexagon ? 0.5 : 0;
  const isRegular = spans.every(({ normal, width }, at) => {
    const next = spans[(at + 1) % spans.length];
    const isAngled = Math.abs(Math.abs(normal.dot(next.normal)) - cos) < PARALLEL_RAD;
    return isAngled && (!isHexagon || solid.isSame(width, next.width));
  });
  if (!isRegular) return undefined;
  // The sum of n nᵀ over k directions evenly spread in a plane is k / 2 times the identity there.
  const origin = new Vector3();
  for (const { normal, middle } of spans) origin.addScaledVector(normal, (2 * middle) / spans.length);
  const axis = positive(spans[0].normal.clone().cross(spans[1].normal).normalize());
  const found = cutAlong(solid, { origin, axis }, walls);
  if (!found) return undefined;
  const lean = ({ normal }: (typeof spans)[0]): number => Math.max(...frame.map((own) => Math.abs(own.dot(normal))));
  const [narrow, wide] = spans.sort((a, b) => (solid.isSame(a.width, b.width) ? lean(b) - lean(a) : a.width - b.width));
  return {
    ...found.cut,
    shape: isHexagon ? 'hexagon' : 'rectangle',
    centre: found.mouth,
    along: positive(axis.clone().cross(narrow.normal)),
    length: solid.tidy(isHexagon ? (2 * narrow.width) / Math.sqrt(3) : wide.width),
    width: solid.tidy(narrow.width),
    cornerRadius: solid.tidy(radii[0] ?? 0),
  };
}
