import { Vector3 } from 'three';
import { Solid } from '../../assembly/contacts/solid.js';
import { dimensionsOf } from '../../assembly/dimensions.js';
import type { Axis, Body, Unit } from '../../assembly/types.js';
import type { LengthUnit } from '../../io/model.js';
import { mmPerUnit, type Units, writtenUnitOf } from '../../io/units.js';
import { cornersOf, floatsOf } from '../../mesh/read-attribute.js';

/** A head is at least this many times as wide as its shank. */
const HEAD = 1.15;
/** The underside of a countersunk head rises by more than this share of its overhang; a fillet does not. */
const COUNTERSUNK = 0.45;

/** A bar or a panel is at least this many times as long as it is thick. */
const STOCK = 3;
/** A round part's two widths are its diameter, within this share. */
const ROUND = 0.03;

export interface Profile {
  /** Square to the axis, to the farthest corner. Seen with this upward, a hexagon shows three faces. */
  toCorner: Vector3;
  /** As a catalogue would state it, but measured: no thread is guessed. */
  size: string;
}

const shownUnit = (units: Units): LengthUnit => writtenUnitOf(units) ?? 'mm';

function lengthText(length: number, units: Units): string {
  const shown = shownUnit(units);
  return String(+((length * mmPerUnit(units.unit)) / mmPerUnit(shown)).toFixed(shown === 'in' ? 3 : 1));
}

/** Length, width and thickness, if the body is a bar or a panel; diameter and length, if it is a rod or a disc. */
export function stockSize(body: Body, units: Units): string | undefined {
  const sides = dimensionsOf(body.geometry, body.worldFromBody);
  if (sides[0] < STOCK * sides[2]) return undefined;
  const { axis, form } = new Solid(0, body);
  if (
    axis &&
    form.profile?.isRound &&
    sides.filter((side) => Math.abs(side / (2 * axis.radius) - 1) < ROUND).length === 2
  ) {
    return `Ø${lengthText(2 * axis.radius, units)} × ${lengthText(axis.length, units)} ${shownUnit(units)}`;
  }
  return `${sides.map((side) => lengthText(side, units)).join(' × ')} ${shownUnit(units)}`;
}

export function profileOf(fastener: Unit, axis: Axis, bodies: readonly Body[], units: Units): Profile {
  const vertices = fastener.bodies.flatMap((body) => {
    const { geometry, worldFromBody } = bodies[body];
    const positions = floatsOf(geometry.attributes.position, 3);
    return [...new Set(cornersOf(geometry))].map((vertex) => {
      const out = new Vector3()
        .fromArray(positions, 3 * vertex)
        .applyMatrix4(worldFromBody)
        .sub(axis.point);
      const along = out.dot(axis.direction);
      return { fromTip: along + axis.length / 2, radius: out.addScaledVector(axis.direction, -along).length(), out };
    });
  });
  const most = (values: number[]): number => values.reduce((a, b) => Math.max(a, b), -Infinity);
  const widest = vertices.reduce((a, b) => (b.radius > a.radius * (1 + 1e-6) ? b : a));
  const text = (length: number): string => lengthText(length, units);
  const sized = (size: string): Profile => ({
    toCorner: widest.out.clone().normalize(),
    size: `${size} ${shownUnit(units)}`,
  });

  if (fastener.kind !== 'screw' && fastener.kind !== 'pin') {
    const bore = -2 * most(vertices.map(({ radius }) => -radius));
    const diameters = [
      ...(+text(bore) > 0 ? [bore] : []),
      ...(fastener.kind === 'nut' && +text(bore) > 0 ? [] : [2 * widest.radius]),
    ];
    return sized(`${diameters.map((diameter) => `Ø${text(diameter)}`).join(' / ')} × ${text(axis.length)}`);
  }
  const shank = most(vertices.filter(({ fromTip }) => fromTip < 0.45 * axis.length).map(({ radius }) => radius));
  if (fastener.kind === 'pin' || widest.radius < HEAD * shank)
    return sized(`Ø${text(2 * widest.radius)} × ${text(axis.length)}`);
  const head = -most(
    vertices.filter(({ radius }) => radius > (shank + widest.radius) / 2).map(({ fromTip }) => -fromTip),
  );
  const neck = most(
    vertices
      .filter(({ fromTip }) => fromTip <= head + 1e-3 * axis.length)
      .filter(({ radius }) => radius > 0.85 * shank && radius <= 1.03 * shank)
      .map(({ fromTip }) => fromTip),
  );
  // A countersunk screw goes by its whole length, and any other by that under its head.
  const length = head - neck > COUNTERSUNK * (widest.radius - shank) ? axis.length : head;
  return sized(`Ø${text(2 * shank)} × ${text(length)}`);
}
