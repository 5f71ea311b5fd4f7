import { Vector3 } from 'three';
import { nextCorner, previousCorner, triangleOf } from '../../../topology/half-edges.js';
import type { Facets } from '../facets.js';
import { COARSEST_STEP_RAD, isSoft, type MeasuredMesh } from '../measured-mesh.js';
import type { Piece, Pieces } from '../pieces.js';
import type { Primitive } from './primitive.js';
import { misfitOf, refine } from './refine.js';

/** In tolerances: how far a CAD program's edges may lie off their faces. */
const EDGE_SLACK = 40;
/** As a share of a triangle's sag. The first triangle of a tangent neighbour misses by about four. */
const SAG_SLACK = 0.8;
/** A triangle that sags this many times as far as any of the piece's own cuts across the surface. */
const DEEPEST_SAG = 2.5;
/** The normal of a triangle that is this many times as long as it is high says nothing. */
const SLIVER = 8;
/** A facet of more triangles is a plane's. */
const MOST_SHARED = 6;
/** A piece of no more triangles is fitted again to take in more, if all then miss by less than this share of its sag. */
const MOST_REFITTED = 64;
const REFIT_SLACK = 0.25;
const FACING_COS = Math.cos(COARSEST_STEP_RAD);

const [normal, other] = [new Vector3(), new Vector3()];

/**
 * Fitting is strict, so that it proves something. A proven piece then takes in what lies on it less exactly: triangles
 * on edges that the CAD program itself only approximated, chords that a cut has shortened, slivers, and lesser pieces.
 */
export function settle(mesh: MeasuredMesh, facets: Facets, pieces: Pieces): void {
  const settler = new Settler(mesh, facets, pieces);
  const bySize = pieces.all.toSorted((a, b) => b.triangles.length - a.triangles.length);
  for (const piece of bySize) settler.extend(piece);
  const grown = settler.shareOutFacets();
  for (const piece of bySize) if (grown.has(piece)) settler.extend(piece);
}

class Settler {
  /** For each facet and piece, the last turn in which it was offered. */
  private readonly offeredFacets: Uint32Array;
  private readonly offeredPieces: Uint32Array;
  private turn = 0;
  private readonly isOnCrease: Uint8Array;
  /** For each piece, the deepest sag of its chords as it was fitted, once that is needed. */
  private readonly sags: Float64Array;

  constructor(
    private readonly mesh: MeasuredMesh,
    private readonly facets: Facets,
    private readonly pieces: Pieces,
  ) {
    this.offeredFacets = new Uint32Array(mesh.areas.length);
    this.offeredPieces = new Uint32Array(pieces.all.length);
    this.sags = new Float64Array(pieces.all.length);
    this.isOnCrease = new Uint8Array(mesh.positions.length / 3);
    for (let edge = 0; edge < mesh.twins.length; edge++)
      if (!isSoft(mesh, edge)) this.isOnCrease[mesh.triangles[edge]] = 1;
  }

  extend(piece: Piece): void {
    const { mesh, facets, pieces, offeredFacets, offeredPieces } = this;
    const { triangles, number } = piece;
    const turn = ++this.turn;
    for (let at = 0; at < triangles.length; at++) {
      for (let edge = 3 * triangles[at]; edge < 3 * triangles[at] + 3; edge++) {
        const twin = mesh.twins[edge];
        if (twin < 0 || pieces.owners[triangleOf(twin)] === number) continue;
        const lesser = pieces.at(twin);
        const facet = facets.at(twin);
        if (!isSoft(mesh, edge) && (lesser || !facets.isOneTriangle(facet) || !this.isCrumb(piece.primitive, facet)))
          continue;
        const offered = lesser ? offeredPieces : offeredFacets;
        const place = lesser ? lesser.number : facet;
        if (offered[place] === turn || (lesser && lesser.triangles.length > triangles.length)) continue;
        offered[place] = turn;
        if (!this.mayHold(piece.primitive, triangleOf(twin))) continue;
        const offer = lesser?.triangles ?? facets.trianglesOf([facet]);
        if (offer.every((triangle) => this.holds(piece, triangle, !lesser)) || this.refits(piece, offer))
          pieces.extend(piece, lesser ? pieces.release(lesser) : offer);
      }
    }
  }

  /** By symmetry, triangles of two faces may lie in one plane. Gives the pieces that have got some. */
  shareOutFacets(): Set<Piece> {
    const { facets, pieces } = this;
    const grown = new Set<Piece>();
    for (let facet = 0; facet < facets.of.length; facet++) {
      if (facets.of[facet] !== facet || facets.isOneTriangle(facet) || pieces.owners[facet] >= 0) continue;
      if (facets.exceeds(facet, MOST_SHARED)) continue;
      const around = this.piecesAround(facet);
      if (around.length < 2) continue;
      const triangles = facets.trianglesOf([facet]);
      const takers = triangles.map((triangle) =>
        around.find((piece) => this.mayHold(piece.primitive, triangle) && this.holds(piece, triangle, false)),
      );
      if (!takers.every((taker) => taker !== undefined)) continue;
      for (const [k, taker] of takers.entries()) {
        pieces.extend(taker, [triangles[k]]);
        grown.add(taker);
      }
    }
    return grown;
  }

  private piecesAround(facet: number): Piece[] {
    const { mesh, facets, pieces } = this;
    const around: Piece[] = [];
    for (let triangle = facet; triangle >= 0; triangle = facets.next[triangle]) {
      for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        const piece = isSoft(mesh, edge) && pieces.at(mesh.twins[edge]);
        if (piece && !around.includes(piece)) around.push(piece);
      }
    }
    return around;
  }

  /** A sliver that stands on edge, or lies folded over, runs on into no free triangle that is off the primitive. */
  private isCrumb(primitive: Primitive, triangle: number): boolean {
    const { mesh, pieces, facets } = this;
    for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
      const twin = mesh.twins[edge];
      if (!isSoft(mesh, edge) || pieces.at(twin) || !facets.isOneTriangle(facets.at(twin))) continue;
      if (Math.abs(primitive.measure(mesh.positions, mesh.triangles[previousCorner(twin)])) > mesh.tolerance)
        return false;
    }
    return true;
  }

  /** A few inexact vertices leave a small piece's primitive askew. Fits it again, if it can then hold the offer too. */
  private refits(piece: Piece, offer: number[]): boolean {
    const { positions, tolerance } = this.mesh;
    const { primitive, number } = piece;
    if (piece.triangles.length > MOST_REFITTED || offer.length > MOST_REFITTED || !primitive.isRuled) return false;
    const corners = cornersOf(this.mesh, piece.triangles.concat(offer));
    // Inexact vertices are those on edges.
    if (corners.filter((vertex) => this.isOnCrease[vertex]).length < corners.length / 4) return false;
    piece.primitive = primitive.clone();
    const misfit = refine(piece.primitive, positions, [...new Set(corners)], tolerance);
    const fits =
      misfit < REFIT_SLACK * this.sags[number] && offer.every((triangle) => this.holds(piece, triangle, false));
    if (!fits) piece.primitive = primitive;
    return fits;
  }

  /** A quick test, before the piece's sag is known. */
  private mayHold(primitive: Primitive, triangle: number): boolean {
    const { positions, triangles, tolerance } = this.mesh;
    for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
      const distance = primitive.measure(positions, triangles[corner]);
      if (Math.abs(distance) > EDGE_SLACK * tolerance && !(distance < 0 && this.isOnCrease[triangles[corner]]))
        return false;
    }
    return true;
  }

  private holds(piece: Piece, triangle: number, mayBeCut: boolean): boolean {
    const { primitive, number } = piece;
    this.sags[number] ||= this.deepestSagOf(piece);
    const deepest = this.sags[number];
    const { positions, triangles, normals, lengths, areas, tolerance } = this.mesh;
    const isLone = this.facets.isOneTriangle(this.facets.of[triangle]);
    // Tessellators now and then fold a long thin torus, with triangles that cut through it.
    const mayBeFolded = primitive.type === 'torus' && isLone;
    if (mayBeFolded && misfitOf(primitive, positions, cornersOf(this.mesh, [triangle])) <= 3 * tolerance) return true;
    const sag = this.sagOf(primitive, triangle);
    if (!(sag <= DEEPEST_SAG * deepest + tolerance)) return false;
    const slack = Math.max(2 * tolerance, Math.min(EDGE_SLACK * tolerance, SAG_SLACK * sag));
    const longest = Math.max(lengths[3 * triangle], lengths[3 * triangle + 1], lengths[3 * triangle + 2]);
    const isSliver = isLone && longest * longest > 2 * SLIVER * areas[triangle];
    other.fromArray(normals, 3 * this.facets.of[triangle]);
    for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
      const distance = primitive.measure(positions, triangles[corner]);
      const facing = primitive.radial > tolerance ? Math.abs(primitive.normal(normal).dot(other)) : 1;
      if (Math.abs(distance) <= slack) {
        if (facing < FACING_COS && !isSliver) return false;
        continue;
      }
      // A chord leaves the surface at no more than the angle at which it would reach the deepest sag.
      const radius = primitive.isRuled ? primitive.radial / Math.abs(primitive.normalRadial) : primitive.offset;
      const isOnChord = distance < 0 && -distance < 1.05 * deepest && (1 - facing) * radius < 1.05 * deepest;
      if (!(mayBeCut && isOnChord && this.isOnCrease[triangles[corner]])) return false;
    }
    return true;
  }

  private deepestSagOf({ primitive, triangles }: Piece): number {
    const count = triangles.length;
    let sag = 0;
    for (let k = 0; k < count; k += 1 + (count >> 6)) sag = Math.max(sag, this.sagOf(primitive, triangles[k]));
    return sag;
  }

  /** How far the middle of a triangle's deepest side is from the primitive. */
  private sagOf(primitive: Primitive, triangle: number): number {
    const { positions, triangles } = this.mesh;
    let sag = 0;
    for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
      other.fromArray(positions, 3 * triangles[edge]).add(normal.fromArray(positions, 3 * triangles[nextCorner(edge)]));
      sag = Math.max(sag, Math.abs(primitive.measurePoint(other.x / 2, other.y / 2, other.z / 2)));
    }
    return sag;
  }
}

function cornersOf({ triangles }: MeasuredMesh, some: number[]): number[] {
  const corners: number[] = [];
  for (const triangle of some)
    corners.push(triangles[3 * triangle], triangles[3 * triangle + 1], triangles[3 * triangle + 2]);
  return corners;
}
