import type { Mesh } from 'three';
import type { Model } from '../../io/model.js';
import { CAD_FACE } from '../../mesh/attributes.js';
import { type ModelPlacement, type Scene, UP_AXES, type UpAxis } from '../../spec/scene.js';
import { type DepthMap, depthMapOf, surfacesOf } from './auto/depth-map.js';
import { asymmetry } from './auto/measures.js';
import { upByNames } from './auto/part-names.js';
import { standingOf } from './auto/standing.js';
import { upVector, viewBasis } from './views.js';

/** What each cue adds to an axis at the most, in the units of `Standing.worth`. */
const WORTH = {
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
  /** Most files are upright, so one that stands well is turned only on strong evidence. Where it states no axis, y and z both are likely. */
  needlessTurn: -1,
  needlessSwap: -0.25,
};
/** A shape that stands no better than this on any side, such as a head or an aeroplane, is left as its file has it. */
const LEAST_STANDING = 0.2;
/** With this many CAD parts, it may be bolted down. */
const LEAST_MACHINE_PARTS = 3;
/** Ends whose asymmetry is this much are clearly unlike. */
const CLEARLY_UNLIKE = 0.2;
/** Names are strong evidence where their parts lie this share of the way to an end. */
const CLEARLY_NAMED = 0.5;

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
  const standings = UP_AXES.map((up) => standingOf(below(up), below(oppositeOf(up)), isMachine));
  const given = model.statedUp ?? model.up;
  if (!standings.some(({ worth }) => worth > LEAST_STANDING)) return given;
  const { standsWell } = standings[UP_AXES.indexOf(given)];
  const named = upByNames(model.root);
  const scores = UP_AXES.map((up, i) => {
    const { worth, isOnLegs, isVessel } = standings[i];
    const byNames = named.dot(upVector(up));
    // On its side, a vessel is a cupboard.
    const isEvident = isOnLegs || byNames > CLEARLY_NAMED || (isVessel && up === oppositeOf(given));
    const isSwap = !model.statedUp && (up === 'y' || up === 'z');
    return (
      worth +
      WORTH.unlikeEnds * Math.min(1, asymmetries[up.slice(-1)] / 2 / CLEARLY_UNLIKE) +
      WORTH.names * byNames +
      expectation(up, model) +
      (isMachine && up.startsWith('-') ? WORTH.upsideDownMachine : 0) +
      (standsWell && up !== given && !isEvident ? WORTH[isSwap ? 'needlessSwap' : 'needlessTurn'] : 0)
    );
  });
  return UP_AXES[scores.indexOf(Math.max(...scores))];
}

const oppositeOf = (up: UpAxis): string => (up.length === 1 ? `-${up}` : up[1]);

function expectation(up: UpAxis, model: Model): number {
  if (up === model.statedUp) return WORTH.stated;
  if (up === model.up && !model.statedUp) return WORTH.customary;
  if (up === 'y' || up === 'z') return WORTH.otherCustom;
  return up.endsWith('x') ? WORTH.x : 0;
}
