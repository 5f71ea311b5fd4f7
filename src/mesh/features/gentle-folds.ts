import { Vector3 } from 'three';
import { DEFAULT_CREASE_ANGLE_DEG } from '../../spec/lines.js';
import { extentOf, squaredDistance } from '../measure/extent.js';
import { nextCorner, previousCorner, triangleOf } from '../topology/half-edges.js';

const cosineOf = (degrees: number): number => Math.cos((degrees * Math.PI) / 180);

const FLAT_COS = cosineOf(0.2);
/** A lesser bend between triangles of like size is the twist of a curved surface. */
const LEAST_FOLD_COS = cosineOf(5.5);
/** The steps of one curve are parallel, or meet at no more than a triangle's corner does. */
const SAME_WAY_COS = cosineOf(70);
/** As shares of the mesh's size: the side of a square as large as the least flat, and its least width from the fold. */
const LARGE = 0.03;
const WIDE = 0.05;
/** Likewise. No search starts at a triangle with a shorter side, which spares the strips of fine curves. */
const SHORTEST_EDGE = 0.002;
/** Of the steps of one curve: by what ratio their areas and their turns may differ, and the areas of an arc's chords. */
const LIKE_AREA = 4;
const LIKE_TURN = 3;
const EVEN_AREA = 1.15;

export interface BentMesh {
  positions: Float32Array;
  triangles: Uint32Array;
  /** For each half-edge: the one across it or a negative number, and the cosine of the bend between them. */
  twins: Int32Array;
  cosines: Float32Array;
  /** For each triangle, of unit length. */
  normals: Float32Array;
}

/** Where a facet bends into another by less than the crease angle. */
interface Fold {
  from: number;
  to: number;
  /** The half-edges on the side of `from`. */
  edges: number[];
}

/**
 * The half-edges at which two large flats meet at less than the crease angle, as at the top of a ramp. The steps of a
 * coarsely meshed curve are told apart by running on: one is followed by another like it. Lines and shading share this.
 */
export function gentleFolds(mesh: BentMesh, creaseAngleDeg: number): number[] {
  if (creaseAngleDeg > DEFAULT_CREASE_ANGLE_DEG) return [];
  const creaseCos = cosineOf(creaseAngleDeg + 0.05);
  const bent = bendsOfFlats(mesh, creaseCos, LEAST_FOLD_COS);
  if (bent.length === 0) return [];
  const { size } = extentOf(mesh.positions);
  const facets = new Facets(mesh, creaseCos);
  const isLarge = (facet: number): boolean =>
    facets.areas[facet] >= (LARGE * size) ** 2 && !facets.isOneTriangle(facet);
  const isWide = ({ from, to, edges }: Fold): boolean => {
    const length = edges.reduce((sum, edge) => sum + Math.sqrt(squaredLength(mesh, edge)), 0);
    return Math.min(facets.areas[from], facets.areas[to]) >= WIDE * size * length;
  };
  const shortest = (SHORTEST_EDGE * size) ** 2;
  const flats = new Set<number>();
  for (const edge of bent) {
    if (hasShortSide(mesh, triangleOf(edge), shortest) || hasShortSide(mesh, triangleOf(mesh.twins[edge]), shortest))
      continue;
    if (isLarge(facets.at(edge)) && isLarge(facets.at(mesh.twins[edge]))) flats.add(facets.at(edge));
  }
  return [...flats]
    .flatMap((flat) => [...facets.foldsOf(flat).values()])
    .filter((fold) => mesh.cosines[fold.edges[0]] <= LEAST_FOLD_COS && isLarge(fold.to) && isWide(fold))
    .filter((fold) => !facets.isStepOfCurve(fold))
    .flatMap(({ edges }) => edges);
}

/** One half of each edge that bends by so much, where that half's triangle is in one plane with another. */
function bendsOfFlats({ twins, cosines }: BentMesh, leastCos: number, mostCos: number): number[] {
  const edges: number[] = [];
  for (let first = 0; first < twins.length; first += 3) {
    if (Math.max(cosines[first], cosines[first + 1], cosines[first + 2]) < FLAT_COS) continue;
    for (let edge = first; edge < first + 3; edge++) {
      if (cosines[edge] <= mostCos && cosines[edge] >= leastCos && twins[edge] > edge) edges.push(edge);
    }
  }
  return edges;
}

function hasShortSide(mesh: BentMesh, triangle: number, squared: number): boolean {
  for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) if (squaredLength(mesh, edge) < squared) return true;
  return false;
}

function squaredLength({ positions, triangles }: BentMesh, edge: number): number {
  return squaredDistance(positions, triangles[edge], triangles[nextCorner(edge)]);
}

/** Sets of triangles in one plane, each found when it is first asked for, and numbered by its first triangle. */
class Facets {
  readonly areas: Float32Array;
  /** For each triangle, one more than its facet and than the next triangle of that; 0 for none. */
  private readonly facetOf: Uint32Array;
  private readonly next: Uint32Array;
  private readonly folds = new Map<number, Map<number, Fold>>();

  constructor(
    private readonly mesh: BentMesh,
    private readonly creaseCos: number,
  ) {
    const count = mesh.twins.length / 3;
    this.areas = new Float32Array(count);
    this.facetOf = new Uint32Array(count);
    this.next = new Uint32Array(count);
  }

  at(edge: number): number {
    const triangle = triangleOf(edge);
    if (this.facetOf[triangle] === 0) this.flood(triangle);
    return this.facetOf[triangle] - 1;
  }

  isOneTriangle(facet: number): boolean {
    return this.next[facet] === 0;
  }

  /** By the facet that each leads to. */
  foldsOf(from: number): Map<number, Fold> {
    const { twins, cosines } = this.mesh;
    let folds = this.folds.get(from);
    if (folds) return folds;
    folds = new Map();
    for (let triangle = from; triangle >= 0; triangle = this.next[triangle] - 1) {
      for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        const to = twins[edge] >= 0 && cosines[edge] >= this.creaseCos ? this.at(twins[edge]) : from;
        if (to === from) continue;
        if (!folds.has(to)) folds.set(to, { from, to, edges: [] });
        folds.get(to)?.edges.push(edge);
      }
    }
    this.folds.set(from, folds);
    return folds;
  }

  /** Three like folds in a row make a curve, and so do two between the even chords of an arc. */
  isStepOfCurve(fold: Fold): boolean {
    const { areas } = this;
    const sides = [fold, this.reversed(fold)];
    if (sides.some(({ from }) => this.isInCurvedSurface(from))) return true;
    const further = sides.map((side) => this.stepAfter(side));
    if (further[0] && further[1]) return true;
    const step = further[0] ?? further[1];
    if (!step) return false;
    const three = [areas[fold.from], areas[fold.to], areas[step.to]];
    return Math.max(...three) < EVEN_AREA * Math.min(...three) || Boolean(this.stepAfter(this.reversed(step)));
  }

  private reversed({ from, to }: Fold): Fold {
    return this.foldsOf(to).get(from) as Fold;
  }

  private foldsToLike(facet: number): Fold[] {
    return [...this.foldsOf(facet).values()].filter(({ to }) => LIKE_AREA * this.areas[to] > this.areas[facet]);
  }

  /** A face that was meant is mostly bounded by sharp edges or fillets; a cell of a curved grid, by others like it. */
  private isInCurvedSurface(facet: number): boolean {
    const folds = this.foldsToLike(facet);
    const cells = folds.filter(({ to }) => this.areas[to] < LIKE_AREA * this.areas[facet]);
    return cells.length > 2 || folds.some(({ edges }) => this.mesh.cosines[edges[0]] > LEAST_FOLD_COS);
  }

  /** Another fold of the same facet that turns the same way, about as far. */
  private stepAfter(fold: Fold): Fold | undefined {
    const { along, turn } = this.shapeOf(fold);
    return this.foldsToLike(fold.from).find((other) => {
      if (other === fold) return false;
      const shape = this.shapeOf(other);
      const ratio = shape.turn / turn;
      return ratio > 1 / LIKE_TURN && ratio < LIKE_TURN && Math.abs(shape.along.dot(along)) > SAME_WAY_COS;
    });
  }

  /** Its direction, and its angle with the sign of the side of `from` that it turns to. */
  private shapeOf({ from, edges: [edge] }: Fold): { along: Vector3; turn: number } {
    const { positions, triangles, twins, cosines, normals } = this.mesh;
    const [start, end, apex] = [edge, nextCorner(edge), previousCorner(twins[edge])].map((corner) =>
      new Vector3().fromArray(positions, 3 * triangles[corner]),
    );
    const side = Math.sign(apex.sub(start).dot(new Vector3().fromArray(normals, 3 * from)));
    return { along: end.sub(start).normalize(), turn: side * Math.acos(Math.min(1, cosines[edge])) };
  }

  /** Each triangle is held against the first, so that a fine curve does not pass for a plane. */
  private flood(first: number): void {
    const { facetOf, next, mesh } = this;
    const { twins, cosines, normals } = mesh;
    facetOf[first] = first + 1;
    for (let triangle = first, last = first; triangle >= 0; triangle = next[triangle] - 1) {
      const a = squaredLength(mesh, 3 * triangle);
      const b = squaredLength(mesh, 3 * triangle + 1);
      const c = squaredLength(mesh, 3 * triangle + 2);
      // Heron's formula, in squares.
      this.areas[first] += Math.sqrt(Math.max(0, 4 * a * b - (a + b - c) * (a + b - c))) / 4;
      for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        if (twins[edge] < 0 || cosines[edge] < FLAT_COS) continue;
        const other = triangleOf(twins[edge]);
        let cosine = 0;
        for (let axis = 0; axis < 3; axis++) cosine += normals[3 * first + axis] * normals[3 * other + axis];
        if (facetOf[other] !== 0 || Math.abs(cosine) < FLAT_COS) continue;
        facetOf[other] = first + 1;
        next[last] = other + 1;
        last = other;
      }
    }
  }
}
