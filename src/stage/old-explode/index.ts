import { type Box3, type LineSegments, MathUtils, Vector3 } from 'three';
import type { ItemOf } from '../../assembly/items.js';
import { basisLookingFrom, type Up, upVector, viewBasis } from '../camera/views.js';
import type { Part } from '../instances.js';
import { ExplodedPlacement, type Legs } from './layout.js';
import { type Piece, pieceOf } from './piece.js';
import { growthOfPile } from './pile.js';
import { planOf } from './plan.js';
import { Prober } from './probe.js';
import { runsOf } from './runs.js';
import { Spacing } from './spacing.js';
import { trailsOf } from './trails.js';
import { unitsOf } from './units.js';

export interface Explosion {
  /** 1 takes the parts just clear of each other; 0 leaves only the offsets that the scene gives. */
  amount: number;
  itemOf: ItemOf;
  /** Of the assembled parts. */
  bounds: Box3;
  up: Up;
  toViewer: Vector3;
}

/** Rays for all the parts together, and the least and most for each side of one. */
const RAYS = 40_000;
const RAYS_PER_SIDE = [6, 96] as const;

/** Sets each part's `offset`, and gives the trails. */
export function explode(parts: readonly Part[], explosion: Explosion): LineSegments[] {
  const { amount, itemOf, bounds } = explosion;
  const origin = bounds.getCenter(new Vector3());
  const size = bounds.getSize(new Vector3()).length();
  const pieces = parts.map((part, id) => pieceOf(part, id, itemOf(part), origin));
  const prober = new Prober(Math.round(MathUtils.clamp(RAYS / pieces.length, ...RAYS_PER_SIDE)));
  const comesApart = amount > 0 && pieces.length > 1 && size > 0;
  const growth = comesApart ? growthOfPile(pieces) : undefined;
  const legs: Legs = comesApart && !growth ? legsOf(pieces, prober, explosion) : new Map();

  const settled = new Set<Piece>();
  for (const start of pieces) {
    // A part's hosts must have their offsets first.
    const chain: Piece[] = [];
    for (let piece: Piece | undefined = start; piece && !settled.has(piece); piece = legs.get(piece)?.host) {
      chain.push(piece);
    }
    for (const piece of chain.reverse()) {
      const { offset, rule } = piece.part;
      const leg = legs.get(piece);
      if (rule.offset) offset.set(...rule.offset);
      else if (growth) piece.box.getCenter(offset).multiplyScalar(growth * amount);
      else if (leg) offset.copy(leg.host.part.offset).addScaledVector(leg.move, Math.min(amount, 1));
      settled.add(piece);
    }
  }
  return trailsOf(runsOf(pieces, legs, prober), origin, size);
}

function legsOf(pieces: Piece[], prober: Prober, { amount, bounds, up, toViewer }: Explosion): Legs {
  const size = bounds.getSize(new Vector3()).length();
  // The nearest isometric view stands for the camera's, so that views from one side agree on where the parts are.
  const corner = toViewer.clone().addScaledVector(viewBasis('iso', up).back, 1e-3).toArray().map(Math.sign);
  const view = basisLookingFrom(new Vector3().fromArray(corner).normalize(), upVector(up));
  const plan = planOf(unitsOf(pieces, size), {
    prober,
    up: upVector(up),
    favoured: view.back.clone().add(upVector(up)),
  });
  const spacing = new Spacing(pieces, bounds.getCenter(new Vector3()), size, view);
  const layout = new ExplodedPlacement(plan, spacing);
  // Merely stretching every move could drive one part into another.
  return amount > 1
    ? new ExplodedPlacement(plan, spacing, (step) => amount * (layout.travels.get(step) ?? 0)).legs
    : layout.legs;
}
