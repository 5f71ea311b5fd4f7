import { bordersOf, type Face, idsOf, isFacing } from '../solid/face.js';
import { farthestOf } from '../solid/farthest.js';
import { pointAt, stationOf } from '../solid/lines.js';
import type { Solid } from '../solid/solid.js';
import { type Band, isRuled, radiusAt, type Spindle } from '../solid/spindles.js';
import { isWhole, protractorOf, surrounds, TURN } from '../solid/sweep.js';
import { SAME_TURN_RAD, WIDEST_GROOVE } from '../thresholds.js';
import type { Turned, TurnedStep } from '../types.js';
import { flatsAbout } from './flats.js';
import { teethOf } from './teeth.js';

/** `blends` are the faces of chamfers and fillets. */
export function turnedOf(solid: Solid, spindle: Spindle, blends: Set<Face>): Turned {
  const [start, end] = [-1, 1].map((way) =>
    stationOf(spindle, farthestOf(solid, spindle.axis.clone().multiplyScalar(way))),
  );
  const fromStart = <T extends { from: number; to: number }>(own: T): T => ({
    ...own,
    from: solid.tidy(own.from - start),
    to: solid.tidy(own.to - start),
  });
  const [outside, inside] = [false, true].map((isInner) => {
    const bands = spindle.bands.filter((band) => band.isInner === isInner && surrounds(band));
    solid.claim(bands.filter(isRuled).flatMap(({ faces }) => faces));
    return withGrooves(solid, stepsOf(solid, spindle, bands, blends), isInner);
  });
  const flats = flatsAbout(solid, spindle);
  solid.claim(flats.flatMap(({ faces }) => faces));
  const stations = [start, end, ...[...outside, ...inside, ...flats].flatMap(({ from, to }) => [from, to])];
  const isShoulder = (face: Face): boolean =>
    isFacing(face, spindle.axis) && stations.some((at) => solid.isSame(at, stationOf(spindle, face.shape.origin)));
  solid.claim(solid.faces.filter(isShoulder));
  return {
    origin: pointAt(spindle, start),
    axis: spindle.axis.clone(),
    length: solid.tidy(end - start),
    outside: outside.map(fromStart),
    inside: inside.map(fromStart),
    flats: flats.map((own) => fromStart({ ...own, faces: idsOf(own.faces) })),
  };
}

function stepsOf(solid: Solid, spindle: Spindle, bands: Band[], blends: Set<Face>): TurnedStep[] {
  const isBlend = ({ faces }: Band): boolean => blends.has(faces[0]);
  const bandOf = new Map(spindle.bands.flatMap((band) => band.faces.map((face) => [face, band] as const)));
  const nextTo = (band: Band, side: number): Band | undefined =>
    bordersOf(band.faces)
      .map(({ face }) => bandOf.get(face))
      .find((other) => other && solid.isSame(other.range[1 - side], band.range[side]));
  /** Where it would end if the corner were sharp. */
  const cornerOf = (band: Band, side: number): number => {
    const blend = nextTo(band, side);
    if (!blend || !isBlend(blend) || !isRuled(band)) return band.range[side];
    const beyond = nextTo(blend, side);
    if (!beyond || !isRuled(beyond) || isBlend(beyond)) return blend.range[side];
    const [from, to] = blend.range;
    const [before, after] = blend.range.map((at) => radiusAt(spindle, band, at) - radiusAt(spindle, beyond, at));
    return before * after < 0 ? from + ((to - from) * before) / (before - after) : blend.range[side];
  };
  const isDrillPoint = ({ isInner, shape, radii }: Band): boolean =>
    isInner && shape.type === 'cone' && bands.length > 1 && Math.min(...radii) < solid.tolerance;
  const toothed = new Map(bands.map((band) => [band, teethOf(solid, spindle, band)]));
  const roots = new Set([...toothed.values()].flatMap((own) => own?.flanks ?? []));
  solid.claim(roots);
  return bands
    .filter((band) => !isBlend(band) && !isDrillPoint(band) && !roots.has(band.faces[0]))
    .map((band) => {
      const [from, to] = [cornerOf(band, 0), cornerOf(band, 1)];
      const radii = isRuled(band) ? [from, to].map((at) => radiusAt(spindle, band, at)) : band.radii;
      return {
        type: band.shape.type === 'cylinder' ? 'cylinder' : band.shape.type === 'cone' ? 'taper' : 'curve',
        from,
        to,
        diameters: radii.map((radius) => solid.tidy(2 * radius)) as [number, number],
        gap: hasOneGap(band) ? protractorOf(spindle).spokeAt(band.middleRad + Math.PI) : undefined,
        teeth: toothed.get(band)?.teeth,
        faces: idsOf(band.faces),
      };
    });
}

const hasOneGap = (band: Band): boolean => !isWhole(band) && band.coverRad + band.gapRad > TURN - SAME_TURN_RAD;

function withGrooves(solid: Solid, steps: TurnedStep[], isInner: boolean): TurnedStep[] {
  return steps.map((step) => {
    const [diameter] = step.diameters;
    const risesAbove = ({ diameters }: TurnedStep): boolean =>
      diameters.some((own) => (isInner ? diameter - own : own - diameter) > solid.tolerance);
    const isGroove =
      step.type === 'cylinder' &&
      step.to - step.from < WIDEST_GROOVE * diameter &&
      steps.some((other) => solid.isSame(other.to, step.from) && risesAbove(other)) &&
      steps.some((other) => solid.isSame(other.from, step.to) && risesAbove(other));
    return isGroove ? { ...step, type: 'groove' } : step;
  });
}
