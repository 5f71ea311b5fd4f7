import { MathUtils } from 'three';
import type { DepthMap } from './depth-map.js';
import { footingOf, type Stance } from './footing.js';
import { hollowness, lineLength } from './measures.js';

/** What each cue adds to an axis at the most. A broad and steady base, the chief cue of Fu et al. (2008), is the unit. */
const WORTH = {
  base: 1,
  /** A level sole was made to stand on. */
  sole: 0.25,
  soledLegs: 0.5,
  /** Any three points lie in a plane, but four feet or a whole rim do so only by design. */
  coplanar: 0.5,
  /** What is not meant to be seen has less detail. */
  plainUnderside: 0.25,
  /** A vessel with a level foot opens upward, though its rim would be the broader base. */
  vessel: 1.5,
};
/** Nearly what a block is worth on one of its faces. */
const WELL = 0.95 * (WORTH.base + WORTH.sole);
/** Balance is known to within about this angle, since mass is only guessed. */
const BALANCE_DEG = 2;
/** A rounded side, or legs that do not end on one level, may balance by chance, and count for this share. */
const BY_CHANCE = 0.5;
/** A hollow is a mere pocket up to the first share of the top, and plainly a vessel's from the second. */
const VESSEL_HOLLOW = [0.1, 0.5] as const;

/** How well a shape stands on one of its sides. */
export interface Standing {
  worth: number;
  /** On four legs or wheels or more, which all reach the ground. */
  isOnLegs: boolean;
  isVessel: boolean;
  /** On such legs, or on a broad and level base. */
  standsWell: boolean;
}

const steadiness = ({ tippingDeg }: Stance): number => 1 / (1 + Math.exp(-tippingDeg / BALANCE_DEG));

/** By its width rather than its area, since a figure's feet are small. */
const firmness = (stance: Stance): number => Math.sqrt(stance.support) * steadiness(stance);

/** A machine may be bolted down by a level base that it would not balance on, which counts as one does by chance. */
export function standingOf(below: DepthMap, above: DepthMap, mayBeBolted: boolean): Standing {
  const footing = footingOf(below);
  const { flatness, feet, isRim, legs } = footing;
  const [linesBelow, linesAbove] = [lineLength(below), lineLength(above)];
  const plainness = Math.max(0, (linesAbove - linesBelow) / (linesAbove + linesBelow) || 0);
  const hollow = MathUtils.smoothstep(hollowness(above), ...VESSEL_HOLLOW);
  const sole = WORTH.sole + WORTH.plainUnderside * plainness + WORTH.vessel * hollow * flatness;
  const legged = Math.max(legs.count > 1 ? WORTH.soledLegs * flatness : 0, feet > 3 || isRim ? WORTH.coplanar : 0);
  const base = Math.max(
    firmness(footing) * (feet > 1 ? 1 : MathUtils.lerp(BY_CHANCE, 1, Math.max(flatness, footing.support))),
    legs.count > 3 ? BY_CHANCE * firmness(legs) : 0,
  );
  const bolted = mayBeBolted ? BY_CHANCE * flatness * (WORTH.base * Math.sqrt(footing.support) + sole) : 0;
  const worth = Math.max(bolted, WORTH.base * base + steadiness(footing) * (flatness * sole + legged));
  const isOnLegs = feet > 3 && legs.count === feet && footing.tippingDeg > BALANCE_DEG;
  return { worth, isOnLegs, isVessel: hollow * flatness > 0.5, standsWell: isOnLegs || worth * flatness > WELL };
}
