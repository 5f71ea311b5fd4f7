import { MathUtils, type Mesh } from 'three';
import type { Model } from '../../io/model.js';
import { CAD_FACE } from '../../mesh/attributes.js';
import { type ModelPlacement, type Scene, UP_AXES, type UpAxis } from '../../spec/scene.js';
import { type DepthMap, depthMapOf, surfacesOf } from './auto/depth-map.js';
import { footingOf, type Stance } from './auto/footing.js';
import { asymmetry, hollowness, lineLength } from './auto/measures.js';
import { upByNames } from './auto/part-names.js';
import { upVector, viewBasis } from './views.js';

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
  /** A mirror plane is upright, so the top is unlike the bottom. */
  unlikeEnds: 0.5,
  /** A part that is called a base lies low, and a lid high. It counts as much against the opposite axis. */
  names: 0.25,
  /** What the file says, or its format suggests, settles near ties: a model is asked about when that is in doubt. */
  stated: 0.075,
  customary: 0.05,
  otherCustom: 0.025,
  /** No common program has x up. */
  x: -0.5,
  /** An assembly is built the right way up in CAD, whichever axis that is. */
  upsideDownMachine: -0.5,
};
/** Balance is known to within about this angle, since mass is only guessed. */
const BALANCE_DEG = 2;
/** A rounded side, or legs that do not end on one level, may balance by chance, and count for this share. */
const BY_CHANCE = 0.5;
/** A shape that stands no better than this on any side, such as a head or an aeroplane, is left as its file has it. */
const LEAST_STANDING = 0.2;
/** A hollow is a mere pocket up to the first share of the top, and plainly a vessel's from the second. */
const VESSEL_HOLLOW = [0.1, 0.5] as const;
/** A machine may be bolted down by a level base that it would not balance on, which counts as one does by chance. */
const LEAST_MACHINE_PARTS = 3;
/** Ends whose asymmetry is this much are clearly unlike. */
const CLEARLY_UNLIKE = 0.2;

const uprights = new WeakMap<Model, UpAxis>();

/** The axis that points up when the model stands as it is meant to. */
export function uprightOf(model: Model): UpAxis {
  const up = uprights.get(model) ?? judge(model);
  uprights.set(model, up);
  return up;
}

export const upOf = ({ up }: ModelPlacement, model: Model): UpAxis =>
  up === 'auto' ? uprightOf(model) : (up ?? model.up);

/** The scene with an axis in place of each `up: auto`. */
export function withUpright(scene: Scene, models: readonly Model[]): Scene {
  const settled = (placement: ModelPlacement, i: number): ModelPlacement =>
    placement.up === 'auto' ? { ...placement, up: uprightOf(models[i]) } : placement;
  return { ...scene, models: scene.models.map(settled) };
}

function judge(model: Model): UpAxis {
  const surfaces = surfacesOf([model.root]);
  const fromBelow = new Map(UP_AXES.map((up) => [up, depthMapOf(surfaces, viewBasis('bottom', up))]));
  const below = (up: string): DepthMap => fromBelow.get(up as UpAxis) as DepthMap;
  // Seen along y, x runs across the map and z up it; seen along z, y runs up it; seen along x, y across and z up.
  const asymmetries: Record<string, number> = {
    x: asymmetry(below('y'), 0) + asymmetry(below('z'), 0),
    y: asymmetry(below('x'), 0) + asymmetry(below('z'), 1),
    z: asymmetry(below('x'), 1) + asymmetry(below('y'), 1),
  };
  let cadParts = 0;
  model.root.traverseVisible((object) => (object as Mesh).geometry?.hasAttribute(CAD_FACE) && cadParts++);
  const isMachine = cadParts >= LEAST_MACHINE_PARTS;
  const standings = UP_AXES.map((up) => standing(below(up), below(up.length === 1 ? `-${up}` : up[1]), isMachine));
  if (!(Math.max(...standings) > LEAST_STANDING)) return model.statedUp ?? model.up;
  const named = upByNames(model.root);
  const scores = UP_AXES.map((up, i) => {
    const unlike = Math.min(1, asymmetries[up.slice(-1)] / 2 / CLEARLY_UNLIKE);
    return (
      standings[i] +
      WORTH.unlikeEnds * unlike +
      WORTH.names * named.dot(upVector(up)) +
      expectation(up, model) +
      (isMachine && up.startsWith('-') ? WORTH.upsideDownMachine : 0)
    );
  });
  return UP_AXES[scores.indexOf(Math.max(...scores))];
}

const steadiness = ({ tippingDeg }: Stance): number => 1 / (1 + Math.exp(-tippingDeg / BALANCE_DEG));

/** By its width rather than its area, since a figure's feet are small. */
const firmness = (stance: Stance): number => Math.sqrt(stance.support) * steadiness(stance);

function standing(below: DepthMap, above: DepthMap, mayBeBolted: boolean): number {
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
  return Math.max(bolted, WORTH.base * base + steadiness(footing) * (flatness * sole + legged));
}

function expectation(up: UpAxis, model: Model): number {
  if (up === model.statedUp) return WORTH.stated;
  if (up === model.up && !model.statedUp) return WORTH.customary;
  if (up === 'y' || up === 'z') return WORTH.otherCustom;
  return up.endsWith('x') ? WORTH.x : 0;
}
