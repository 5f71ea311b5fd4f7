import { cylinderSign } from './cylinder.js';
import type { Facets } from './facets.js';
import { isNear, type MeasuredMesh } from './measured-mesh.js';
import { MOST_FACETS, Profile } from './profile.js';
import { Sign } from './sign.js';

const FLAT_RAD = 0.02;
const LEAST_KINK_RAD = 0.05;

/** The sign of each half-edge between two facets, worked out when it is first asked for. */
export class Evidence {
  private readonly signs: Uint8Array;
  private readonly profile: Profile;

  constructor(
    readonly surface: MeasuredMesh,
    readonly facets: Facets,
  ) {
    this.signs = new Uint8Array(surface.twins.length);
    this.profile = new Profile(surface, facets.of);
  }

  signOf(edge: number): Sign {
    if (this.signs[edge] === 0) {
      const width = this.facets.widthFrom(edge);
      const exact = cylinderSign(width, this.profile.cut(edge));
      this.signs[edge] = exact === Sign.unknown ? curveSign(width, this.profile) : exact;
    }
    return this.signs[edge] as Sign;
  }

  /** The sign as seen from the other side. */
  signAcross(edge: number): Sign {
    return this.signOf(this.surface.twins[edge]);
  }
}

/**
 * Between two chords of one curve the surface turns by the curvature times their mean width. Where a straight facet
 * meets a curve, the facet's own width adds nothing to the turn, so the curvature seems to drop.
 */
function curveSign(width: number, profile: Profile): Sign {
  const { count, widths, turns } = profile;
  if (isFlat(width, profile)) return Sign.flat;
  if (count === 1) return Sign.kink;
  let turn = turns[1];
  let span = (widths[0] + widths[1]) / 2;
  let widest = Math.max(widths[0], widths[1]);
  for (let k = 2; k < count && widths[k] < 2 * widest && span < width; k++) {
    turn += turns[k];
    span += (widths[k - 1] + widths[k]) / 2;
    widest = Math.max(widest, widths[k]);
  }
  const curvatureRatio = turns[0] / ((width + widths[0]) / 2) / (turn / span);
  if (isNear(curvatureRatio, 1, 0.3) && widths[0] > width / 4 && widths[0] < 4 * width) return Sign.chord;

  const ratio = Math.abs(curvatureRatio);
  if (ratio < 0.3 && width > 8 * widest) return Sign.wideTangent;
  const nextTurn = Math.max(Math.abs(turns[1]), count > 2 && widths[1] < widths[0] ? Math.abs(turns[2]) : 0);
  const standsOut = Math.abs(turns[0]) > Math.max(2.5 * nextTurn, LEAST_KINK_RAD);
  if (standsOut && (ratio > 4 || width > 2 * widths[0])) return Sign.kink;
  if (ratio < 0.35 && width > 2.5 * widest) return Sign.tangent;
  return width > (ratio < 0.6 ? 1.3 : 4) * widths[0] ? Sign.hint : Sign.unknown;
}

function isFlat(width: number, { count, widths, turns }: Profile): boolean {
  let slope = 0;
  let span = 0;
  for (let k = 0; k < count; k++) {
    slope += turns[k];
    span += widths[k];
    if (Math.abs(slope) > FLAT_RAD) return false;
  }
  return count < MOST_FACETS || span > 0.3 * width;
}
