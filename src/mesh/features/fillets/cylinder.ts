import { isNear } from './measured-mesh.js';
import type { Profile } from './profile.js';
import { Sign } from './sign.js';

/** A corner counts as a new point of the circle when it lies this many times as far out as the one before. */
const SPACING = 1.15;
/** The first point lies at least this many tolerances out, or its direction would be mostly rounding. */
const LEAST_FIRST = 30;
const LEAST_SWEEP_RAD = 0.01;

// As shares of the angle that the points sweep, seen from the edge.
const MOST_MISFIT = 0.002;
const ON_CIRCLE = 0.03;
const OFF_CIRCLE = 0.08;

const BOTH_SIDES = 3;

/**
 * A tessellator puts vertices exactly on the true surface. So when the edge runs along a cylinder, the corners beyond it
 * lie on one circle however irregular the triangles are, and the near facet, of this width, either does too or does not.
 */
export function cylinderSign(width: number, profile: Profile): Sign {
  const { count, widths } = profile;
  const first = nextPoint(profile, 0, (LEAST_FIRST * profile.surface.tolerance) ** 2);
  const third = pointAfter(profile, pointAfter(profile, first));
  if (third < 0) return Sign.unknown;
  const fourth = pointAfter(profile, third);
  const sign = fourth < 0 ? Sign.unknown : fitCircle(width, profile, first, fourth);
  // Three strips prove a circle only when equal: a fillet's last strip, a plane and the next one's first fit one too.
  const isThreeStrips =
    count >= 3 &&
    isNear(widths[1], widths[0], 0.02) &&
    isNear(widths[2], widths[0], 0.02) &&
    (count === 3 || widths[3] > 2 * widths[0]);
  return sign === Sign.unknown && isThreeStrips ? fitCircle(width, profile, first, third) : sign;
}

function squareOf({ runs, rises }: Profile, corner: number): number {
  return runs[corner] * runs[corner] + rises[corner] * rises[corner];
}

function nextPoint(profile: Profile, from: number, leastSquare: number): number {
  for (let corner = from; corner < profile.cornerCount; corner++) {
    if (squareOf(profile, corner) >= leastSquare) return corner;
  }
  return -1;
}

function pointAfter(profile: Profile, corner: number): number {
  return corner < 0 ? -1 : nextPoint(profile, corner + 1, SPACING * SPACING * squareOf(profile, corner));
}

/** A circle through the edge is rise = slope × run + bend × (run² + rise²). Two corners fix it; the rest must agree. */
function fitCircle(width: number, profile: Profile, first: number, last: number): Sign {
  const { runs, rises, sides, cornerCount, surface } = profile;
  const nearSquare = squareOf(profile, first);
  const farSquare = squareOf(profile, last);
  const determinant = runs[first] * farSquare - runs[last] * nearSquare;
  const slope = (rises[first] * farSquare - rises[last] * nearSquare) / determinant;
  const bend = (runs[first] * rises[last] - runs[last] * rises[first]) / determinant;
  const sweep = Math.abs(bend) * (Math.sqrt(farSquare) - Math.sqrt(nearSquare));
  const noise = surface.tolerance / Math.sqrt(nearSquare);
  if (!(sweep > Math.max(10 * noise, LEAST_SWEEP_RAD))) return Sign.unknown;

  let misfit = 0;
  let sidesSeen = 0;
  for (let corner = 0; corner < cornerCount; corner++) {
    const square = squareOf(profile, corner);
    if (square > 1.01 * farSquare) continue;
    const error = Math.abs(rises[corner] - slope * runs[corner] - bend * square);
    misfit = Math.max(misfit, error / Math.sqrt(Math.max(square, nearSquare)));
    sidesSeen |= sides[corner];
  }
  if (misfit > MOST_MISFIT * sweep + 0.2 * noise) return Sign.unknown;

  const miss = Math.abs(slope - bend * width);
  if (miss < ON_CIRCLE * sweep + noise) return Sign.onCylinder;
  // One rim of a cylinder looks round from a slanting edge too. Only both rims show that the edge runs along it.
  const leastMiss = Math.max(OFF_CIRCLE * sweep + 2 * (noise + surface.tolerance / width), 50 * misfit);
  if (sidesSeen !== BOTH_SIDES || miss <= leastMiss) return Sign.unknown;
  const strip = Math.sqrt(nearSquare);
  const halfSteps = slope / (bend * strip);
  return width < 3 * strip && halfSteps > 0.2 && halfSteps < 2.5 ? Sign.besideCylinder : Sign.offCylinder;
}
