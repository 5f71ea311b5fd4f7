import { MathUtils, Vector3 } from 'three';
import { nextCorner, triangleOf } from '../../../topology/half-edges.js';
import { COARSEST_STEP_RAD, type MeasuredMesh, stepOf } from '../measured-mesh.js';
import type { Piece, Pieces } from '../pieces.js';
import { Beyond, isOnParallel, widthOf } from './beyond.js';
import { Joint } from './joint.js';
import type { Joints } from './joints.js';

/**
 * A chord of a curve leaves it at half the angle that it spans. The slope at which the surface beyond leaves a piece, as
 * a share of that, is about 0 if the piece is truly straight and tangent, 1 if it is a chord, and large at a kink.
 */
const SLOPE_SHARE = { tangent: 0.2, leastChord: 0.3, mostChord: 3, kink: 5 };
/** Chords of one curve differ in width by less than this ratio, even at an inflection. Two of an arc are this even. */
const LIKE_WIDTH = 4.5;
const EVEN_WIDTH = 1.03;
/** Beside a narrower piece, the curvature must be steady to this share, as a fillet's is and an inflection's is not. */
const STEADY = 0.12;
/** A short arc comes as two even chords, which bend by less than this. */
const TWIN_CHORDS_SLOPE = Math.tan(16 * MathUtils.DEG2RAD);
const STEP_COS = Math.cos(COARSEST_STEP_RAD);
const LEAST_KINK_RAD = 2 * MathUtils.DEG2RAD;
/** In tolerances over the piece's width: the angle within which it is exactly tangent to a curved piece. */
const EXACT_TANGENT = 20;
const MOST_EXACT_RAD = 2e-3;

// As shares of the length of the outline that has something to tell.
const ENOUGH_EXACT = 0.15;
const ENOUGH_PROOF = 0.6;
const MOST_AGAINST = 0.15;
const MOST_SMOOTH = 0.3;

/** Beside free-form faces, an outline has at most this many corners, or this share of its vertices. */
const MOST_CORNERS = { count: 4, ofFlat: 0.2, ofCurved: 0.08 };
const CORNER_RAD = 35 * MathUtils.DEG2RAD;
/** Likewise for the places where it turns one way and at once the other, each time by more than this. */
const MOST_WIGGLES = { count: 2, share: 0.15 };
const WIGGLE_RAD = 4 * MathUtils.DEG2RAD;
/** A piece of fewer triangles is there by chance, unless it is this many times as large as those round it. */
const FEW_TRIANGLES = { flat: 6, curved: 14 };
const ONE_ROW = { exposed: 0.7, area: 3 };
const LARGE = 16;

/** Of a long outline, about this many edges are heard. */
const MOST_EDGES = 24;

/** `open` pieces are faces if all their neighbours are. */
export type Verdict = 'proven' | 'open' | 'refuted';
type Sign = 'exact' | 'proof' | 'against' | 'smooth' | 'unknown' | 'silent';

const [heading, before, after] = [new Vector3(), new Vector3(), new Vector3()];

const isFlat = ({ primitive }: Piece): boolean => primitive.type === 'plane';
const isRuled = ({ primitive }: Piece): boolean => primitive.isRuled;

/**
 * Free-form faces hold pieces that fit a primitive too: each strip of an extruded spline is a plane, each ring of a
 * turned one is a cone, and a small enough part of any is a torus. What lies beyond a piece's outline tells them apart.
 */
export class Trial {
  private readonly beyond: Beyond;

  constructor(
    private readonly mesh: MeasuredMesh,
    private readonly pieces: Pieces,
    private readonly joints: Joints,
  ) {
    this.beyond = new Beyond(mesh, pieces);
  }

  /** `outline` is the piece's soft one. */
  verdictOn(piece: Piece, outline: number[]): Verdict {
    const isScrap = piece.triangles.length < (isFlat(piece) ? FEW_TRIANGLES.flat : FEW_TRIANGLES.curved);
    const exposed = this.exposedOf(piece, outline);
    // A barrel follows the outside of any bent pipe to the third order.
    if (exposed.length > 0 && piece.primitive.ringRadius < 0) return 'refuted';
    const isRagged = exposed.length > 0 && this.isRagged(piece, exposed, isScrap);
    // A small flat may yet prove to be tangent to a curved piece.
    if (isRagged && !(isScrap && isFlat(piece) && exposed.length < outline.length)) return 'refuted';
    const sums = { exact: 0, proof: 0, against: 0, smooth: 0, unknown: 0, silent: 0 };
    const { lengths } = this.mesh;
    const stride = outline.length > MOST_EDGES ? outline.reduce((sum, edge) => sum + lengths[edge], 0) / MOST_EDGES : 0;
    let passed = 0;
    for (const edge of outline) {
      passed += lengths[edge];
      if (passed < stride) continue;
      sums[this.signAt(edge, piece)] += passed;
      passed = 0;
    }
    const { exact, proof, against, smooth, unknown, silent } = sums;
    const heard = exact + proof + against + smooth + unknown;
    if (!isFlat(piece) && smooth > MOST_SMOOTH * (heard + silent)) return 'refuted';
    if (exact > ENOUGH_EXACT * heard) return 'proven';
    if (isRagged || against > MOST_AGAINST * heard) return 'refuted';
    const isWholePlane = isFlat(piece) && !isScrap;
    return isWholePlane || proof + silent >= ENOUGH_PROOF * (heard + silent) ? 'proven' : 'open';
  }

  /** The half-edges that lead to free triangles, or to a curved piece that could be part of the same free-form face. */
  private exposedOf(piece: Piece, outline: number[]): number[] {
    const isAlike = new Map<Piece, boolean>();
    return outline.filter((edge) => {
      const next = this.pieces.at(this.mesh.twins[edge]);
      if (!next || isFlat(piece) || isFlat(next)) return !next;
      if (!isAlike.has(next)) isAlike.set(next, this.joints.at(edge, piece) === Joint.smooth);
      return isAlike.get(next);
    });
  }

  /** A true face's border with a free-form one is a few smooth curves. A chance fit ends where the triangles do. */
  private isRagged(piece: Piece, exposed: number[], isScrap: boolean): boolean {
    const { mesh } = this;
    const { triangles, twins, areas } = mesh;
    const starts = new Map(exposed.map((edge) => [triangles[edge], edge]));
    const turnAfter = (edge: number, target: Vector3): Vector3 => {
      const next = starts.get(triangles[nextCorner(edge)]);
      if (next === undefined) return target.set(0, 0, 0);
      return stepOf(mesh, next, target)
        .normalize()
        .sub(stepOf(mesh, edge, heading).normalize());
    };
    let [corners, wiggles, areaBeyond] = [0, 0, 0];
    for (const edge of exposed) {
      areaBeyond += areas[triangleOf(twins[edge])] / exposed.length;
      const turn = turnAfter(edge, before).length();
      if (turn > CORNER_RAD) corners++;
      if (turn < WIGGLE_RAD) continue;
      turnAfter(starts.get(triangles[nextCorner(edge)]) as number, after);
      if (after.length() > WIGGLE_RAD && after.dot(before) < -0.5 * turn * after.length()) wiggles++;
    }
    if (wiggles > Math.max(MOST_WIGGLES.count, MOST_WIGGLES.share * exposed.length)) return true;
    const area = piece.triangles.reduce((sum, triangle) => sum + areas[triangle], 0);
    if (isScrap) return area < LARGE * areaBeyond && (corners > 0 || (!isFlat(piece) && exposed.length > 1));
    // One row of small triangles, with free ones on both sides, fits some cone or other.
    const count = piece.triangles.length;
    if (!isFlat(piece) && exposed.length > ONE_ROW.exposed * count && area < ONE_ROW.area * count * areaBeyond)
      return true;
    return (
      corners >
        Math.max(MOST_CORNERS.count, (isFlat(piece) ? MOST_CORNERS.ofFlat : MOST_CORNERS.ofCurved) * exposed.length) ||
      corners > exposed.length / 2
    );
  }

  private signAt(edge: number, piece: Piece): Sign {
    const { mesh, joints } = this;
    const { primitive } = piece;
    const next = this.pieces.at(mesh.twins[edge]);
    if (mesh.cosines[edge] < STEP_COS && next) return 'silent';
    const onParallel = isOnParallel(mesh, edge, primitive);
    const isStraight = isFlat(piece) || onParallel;
    if (!isFlat(piece) && !next && joints.at(edge, piece) === Joint.smooth) return 'smooth';
    if (!isStraight) return 'silent';
    const width = widthOf(mesh, piece, edge, onParallel);
    if (next && !isFlat(next) && !(onParallel && next.primitive.isRuled)) {
      const slack = Math.min(MOST_EXACT_RAD, (EXACT_TANGENT * mesh.tolerance) / width + MOST_EXACT_RAD / 10);
      const kink = joints.kinkAt(edge, primitive, next.primitive);
      const share = kink / Math.abs((joints.curvatureAcross(edge, next.primitive) * width) / 2);
      if (kink < slack && !(share > SLOPE_SHARE.tangent / 4)) return 'exact';
      return share > SLOPE_SHARE.kink && kink > LEAST_KINK_RAD ? 'silent' : 'unknown';
    }
    return this.chordSign(this.beyond.read(edge, primitive, onParallel, onParallel ? isRuled : isFlat), width);
  }

  private chordSign(beyond: Beyond, width: number): Sign {
    const { count, runs, rises, slope } = beyond;
    if (count === 0) return 'unknown';
    const ratio = width / runs[0];
    const isKinked = Math.abs(slope) > LEAST_KINK_RAD;
    if (count === 1) {
      if (ratio < EVEN_WIDTH && ratio > 1 / EVEN_WIDTH)
        return Math.abs(slope) < TWIN_CHORDS_SLOPE ? 'against' : 'unknown';
      return ratio > LIKE_WIDTH && Math.abs(slope) > LEAST_KINK_RAD / 4 ? 'proof' : 'unknown';
    }
    const curvature = beyond.curvature(0);
    const share = slope / ((curvature * width) / 2);
    if (Math.abs(share) < SLOPE_SHARE.tangent) {
      const isSteady = count > 2 && Math.abs(beyond.curvature(1) / curvature - 1) < STEADY;
      return ratio > LIKE_WIDTH || (isSteady && ratio > 1) ? 'proof' : 'unknown';
    }
    // Three facets between two creases are a curve only if they are fine.
    if (count === 2 && Math.abs(rises[0] / runs[0]) > TWIN_CHORDS_SLOPE) return 'unknown';
    if (share > SLOPE_SHARE.leastChord && share < SLOPE_SHARE.mostChord && ratio < 2 * LIKE_WIDTH) return 'against';
    return isKinked && (ratio > LIKE_WIDTH || (Math.abs(share) > SLOPE_SHARE.kink && ratio > 1 / 2))
      ? 'proof'
      : 'unknown';
  }
}
