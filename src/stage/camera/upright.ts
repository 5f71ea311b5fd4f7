import type { Mesh } from 'three';
import type { Model } from '../../io/model.js';
import { CAD_FACE } from '../../mesh/attributes.js';
import { type ModelPlacement, type Scene, UP_AXES, type UpAxis } from '../../spec/scene.js';
import { type Cues, cuesOf } from './auto/cues.js';
import { type DepthMap, depthMapOf, placementsUnder } from './auto/depth-map.js';
import { upByNames } from './auto/part-names.js';
import { upVector, viewBasis } from './views.js';

// Every worth is a logarithm of odds, so they add up. Those of the shape's cues are a logistic regression on about 500
// everyday things, rounded to halves. A change to a cue is to be checked on things that it was not made for.

/** Signs that it was made to stand on that side. */
const STANDING = {
  balance: 1.5,
  breadth: 3,
  level: 2.5,
  sole: 2,
  clearance: 2,
  feet: 3,
  legs: 3.5,
  twoLegs: 3,
  cutBase: 5,
  worktop: 3,
  shelves: 4,
  vessel: 6,
};
/** Signs that hold whether it stands or not. */
const FORM = { plainUnderside: 4, unlikeEnds: 5, standsUnlike: 2 };
/** What does not stand as its file has it may hang or fly, as a head or an aeroplane does. */
const NOT_STANDING = 2.5;
/** What the file tells. It settles near ties, and yields to a shape that plainly lies. */
const FILE = {
  /** A part that is called a base lies low, and a lid high. It counts as much against the opposite axis. */
  names: 3,
  /** Meshes are often set on the ground through the origin. This is kept small, as one may be laid there to be printed. */
  onGround: 1.5,
  stated: 1.25,
  customary: 0.75,
  otherCustom: 0.4,
  /** No common program has x up. */
  x: -2.5,
  /** An assembly is built with y or z up in CAD, and may be a piece of a machine that does not stand by itself. */
  oddAssembly: -2,
};
const LEAST_ASSEMBLY_PARTS = 3;
/** The lowest point is on the ground within this share of the height. */
const ON_GROUND = 0.01;

const uprights = new WeakMap<Model, UpAxis[]>();

/** The axis that points up when the model stands as it is meant to. */
export const uprightOf = (model: Model): UpAxis => uprightsOf(model)[0];

/** All axes, from the likeliest to point up. */
export function uprightsOf(model: Model): UpAxis[] {
  const ups = uprights.get(model) ?? judge(model);
  uprights.set(model, ups);
  return ups;
}

export const upOf = ({ up }: ModelPlacement, model: Model): UpAxis =>
  up === 'auto' ? uprightOf(model) : (up ?? model.up);

/** The scene with an axis in place of each `up: auto`. */
export function withUpright(scene: Scene, models: readonly Model[]): Scene {
  const settled = (placement: ModelPlacement, i: number): ModelPlacement =>
    placement.up === 'auto' ? { ...placement, up: uprightOf(models[i]) } : placement;
  return { ...scene, models: scene.models.map(settled) };
}

function judge(model: Model): UpAxis[] {
  const given = model.statedUp ?? model.up;
  const surfaces = placementsUnder([model.root]);
  const asGiven = [...new Set([given, ...UP_AXES])];
  if (surfaces.length === 0) return asGiven;
  const undersides = UP_AXES.map((up) => depthMapOf(surfaces, viewBasis('bottom', up)));
  const named = upByNames(model.root);
  let cadParts = 0;
  model.root.traverseVisible((object) => (object as Mesh).geometry?.hasAttribute(CAD_FACE) && cadParts++);

  const scores = cuesOf((up) => undersides[UP_AXES.indexOf(up)]).map((cues, i) => {
    const up = UP_AXES[i];
    return (
      Math.max(worthOf(cues, STANDING), up === given ? NOT_STANDING : 0) +
      worthOf(cues, FORM) +
      FILE.names * named.dot(upVector(up)) +
      // In CAD, the plane through the origin is only that of the first sketch.
      (cadParts === 0 && isOnGround(undersides[i]) ? FILE.onGround : 0) +
      expectation(up, model, cadParts >= LEAST_ASSEMBLY_PARTS)
    );
  });
  if (scores.some(Number.isNaN)) return asGiven;
  return UP_AXES.toSorted((a, b) => scores[UP_AXES.indexOf(b)] - scores[UP_AXES.indexOf(a)]);
}

const worthOf = (cues: Cues, worths: Partial<Cues>): number =>
  Object.entries(worths).reduce((sum, [cue, worth]) => sum + worth * cues[cue as keyof Cues], 0);

const isOnGround = ({ front, size }: DepthMap): boolean => Math.abs(front) < ON_GROUND * size.z;

function expectation(up: UpAxis, model: Model, isAssembly: boolean): number {
  if (up === model.statedUp) return FILE.stated;
  if (up === model.up && !model.statedUp) return FILE.customary;
  if (up === 'y' || up === 'z') return FILE.otherCustom;
  return (up.endsWith('x') ? FILE.x : 0) + (isAssembly ? FILE.oddAssembly : 0);
}
