import type { Chamfer, Features, TurnedStep } from '../../cad/features/types.js';
import { bestOf, isSquareTo, offsetBy } from './directions.js';

/** A blind bore that is wider than this share of its part is no mere hole. */
const WIDE_BORE = 0.35;

/** Whether a turned part's inside is dimensioned in a section, and not by the note of a blind hole. */
export function isHollow({ turned, holes }: Features): boolean {
  if (!turned || turned.inside.length === 0) return false;
  const widest = Math.max(...turned.outside.flatMap(({ diameters }) => diameters));
  const bores = holes.filter(({ isBore }) => isBore);
  return (
    bores.length === 0 ||
    bores.some(
      ({ isThrough, grooves, near, diameter }) =>
        isThrough || grooves.length > 0 || near.length > 1 || diameter > WIDE_BORE * widest,
    )
  );
}

/** The narrowest step of a bore, if it has a keyway or a slit. A section through that gap shows only one of its sides. */
export function keyedBoreOf({ turned }: Features): TurnedStep | undefined {
  const narrowest = bestOf(turned?.inside ?? [], ({ diameters }) => -Math.min(...diameters));
  return narrowest?.type === 'cylinder' && narrowest.gap ? narrowest : undefined;
}

/** A bore that is dimensioned in a section has no note, so its countersinks are given as chamfers. */
export function withBoreChamfers(features: Features): Features {
  const { turned, holes, chamfers, frame, tolerance } = features;
  if (!turned || !isHollow(features)) return features;
  const spoke = frame.find((axis) => isSquareTo(axis, turned.axis)) ?? frame[0];
  const isTaper = (diameter: number): boolean =>
    turned.inside.some(
      ({ type, diameters }) => type === 'taper' && Math.abs(Math.max(...diameters) - diameter) < 10 * tolerance,
    );
  const all = [...chamfers];
  for (const hole of holes.filter(({ isBore }) => isBore)) {
    const ends = [
      { recesses: hole.near, mouth: hole.entry, inward: hole.axis },
      { recesses: hole.far, mouth: offsetBy(hole.entry, hole.axis, hole.depth), inward: hole.axis.clone().negate() },
    ];
    for (const { recesses, mouth, inward } of ends) {
      for (const [at, recess] of recesses.entries()) {
        if (recess.type !== 'countersink' || isTaper(recess.diameter)) continue;
        const [wide, narrow] = [recess.diameter / 2, (recesses[at + 1]?.diameter ?? hole.diameter) / 2];
        const angleDeg = recess.angleDeg / 2;
        const deep = (wide - narrow) / Math.tan((angleDeg * Math.PI) / 180);
        const centre = offsetBy(mouth, inward, recess.depth);
        const [from, to] = [
          offsetBy(centre, spoke, wide),
          offsetBy(centre, spoke, narrow).addScaledVector(inward, deep),
        ];
        const chamfer: Chamfer = {
          legs: [deep, wide - narrow],
          angleDeg,
          from,
          to,
          axis: inward.clone().cross(spoke),
          normal: spoke
            .clone()
            .multiplyScalar(-deep)
            .addScaledVector(inward, narrow - wide)
            .normalize(),
          length: 2 * Math.PI * narrow,
          ring: { centre, axis: turned.axis, isWhole: true },
          run: -1 - all.length,
          faces: [],
        };
        all.push(chamfer);
      }
    }
  }
  return { ...features, chamfers: all };
}
