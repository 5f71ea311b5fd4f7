import { accumulate } from '../counting.js';
import { DisjointSets } from '../disjoint-sets.js';
import { gentleFolds } from '../features/gentle-folds.js';
import { TriangleSides } from '../measure/triangle-sides.js';
import { BORDER, nextCorner, previousCorner, triangleOf } from '../topology/half-edges.js';

/** Neighbours that bend by less than this lie in one flat facet. */
const COPLANAR_COS = Math.cos((0.05 * Math.PI) / 180);
/** Keeps a bend of exactly the crease angle smooth, whatever the rounding. */
const CREASE_SLACK_DEG = 0.01;
/** A facet this many times larger than a neighbour is a flat beside a fillet: the neighbour does not tilt it. */
const FLAT_DOMINANCE = 4;
/** A triangle lower than this share of its length has no direction that 32-bit floats can tell. */
const SLIVER_RATIO = 1e-6;
/** Bounds the work at an edge that very many triangles share. */
const MOST_NEIGHBOURS = 8;

const triangleSides = new TriangleSides();

interface Faces {
  normals: Float32Array;
  /** Zero for a triangle that adds nothing: one with no area, or the double of another. */
  areas: Float32Array;
}

/** Sets, as each member's leader: the least of its set. */
interface Regions {
  /** Corners that share one normal. */
  fans: Uint32Array;
  /** Triangles that lie in one plane. */
  facets: Uint32Array;
  /** For each side that is joined to another, that one and the cosine of their bend. */
  twins: Int32Array;
  cosines: Float32Array;
}

/**
 * A unit normal for each corner, smooth across edges that bend by no more than the crease angle and are no gentle fold,
 * on the side that its own triangle's winding faces. Flipped, doubled and empty triangles do not change their
 * neighbours' normals. `corners` holds three welded vertices for each triangle.
 */
export function smoothNormals(positions: Float32Array, corners: Uint32Array, creaseAngleDeg: number): Float32Array {
  const creaseCos = Math.cos((Math.min(creaseAngleDeg + CREASE_SLACK_DEG, 180) * Math.PI) / 180);
  const faces = measureFaces(positions, corners);
  let regions = joinNeighbours(corners, positions.length / 3, faces, creaseCos);
  const { twins, cosines } = regions;
  const folds = gentleFolds({ positions, triangles: corners, twins, cosines, normals: faces.normals }, creaseAngleDeg);
  if (folds.length > 0) {
    const hard = new Set(folds.flatMap((side) => [side, twins[side]]));
    regions = joinNeighbours(corners, positions.length / 3, faces, creaseCos, hard);
  }
  const sums = sumFans(positions, corners, faces, regions);
  return spreadFans(sums, regions.fans, faces.normals, creaseCos);
}

export function measureFaces(positions: Float32Array | Float64Array, corners: ArrayLike<number>): Faces {
  const normals = new Float32Array(corners.length);
  const areas = new Float32Array(corners.length / 3);
  for (let corner = 0; corner < corners.length; corner += 3) {
    const { nx, ny, nz, twiceArea, longerSquared } = triangleSides.read(positions, corners, corner / 3);
    if (twiceArea > SLIVER_RATIO * longerSquared) {
      normals[corner] = nx / twiceArea;
      normals[corner + 1] = ny / twiceArea;
      normals[corner + 2] = nz / twiceArea;
      areas[corner / 3] = twiceArea / 2;
    } else normals[corner + 2] = 1;
  }
  return { normals, areas };
}

/** The angle of a triangle at one of its corners, in radians. */
export function cornerAngle(positions: Float32Array | Float64Array, corners: Uint32Array, corner: number): number {
  const a = 3 * corners[corner];
  const b = 3 * corners[nextCorner(corner)];
  const c = 3 * corners[previousCorner(corner)];
  let uu = 0;
  let uv = 0;
  let vv = 0;
  for (let axis = 0; axis < 3; axis++) {
    const u = positions[b + axis] - positions[a + axis];
    const v = positions[c + axis] - positions[a + axis];
    uu += u * u;
    uv += u * v;
    vv += v * v;
  }
  return Math.acos(Math.max(-1, Math.min(1, uv / Math.sqrt(uu * vv))));
}

/** Of vector `i` of one list and vector `j` of another. */
export function dotAt(a: Float32Array, i: number, b: Float32Array, j: number): number {
  return a[3 * i] * b[3 * j] + a[3 * i + 1] * b[3 * j + 1] + a[3 * i + 2] * b[3 * j + 2];
}

/** The corners at which the sides of all triangles with an area begin, sorted by each side's lower vertex. */
function sortSides(corners: Uint32Array, vertexCount: number, areas: Float32Array): Uint32Array {
  const starts = new Uint32Array(vertexCount + 1);
  for (let corner = 0; corner < corners.length; corner++) {
    if (areas[triangleOf(corner)] > 0) starts[Math.min(corners[corner], corners[nextCorner(corner)]) + 1]++;
  }
  accumulate(starts);
  const sides = new Uint32Array(starts[vertexCount]);
  for (let corner = 0; corner < corners.length; corner++) {
    if (areas[triangleOf(corner)] > 0) sides[starts[Math.min(corners[corner], corners[nextCorner(corner)])]++] = corner;
  }
  return sides;
}

function joinNeighbours(
  corners: Uint32Array,
  vertexCount: number,
  faces: Faces,
  creaseCos: number,
  hard?: Set<number>,
): Regions {
  const twins = new Int32Array(corners.length).fill(BORDER);
  const cosines = new Float32Array(corners.length);
  const fans = new DisjointSets(corners.length);
  const facets = new DisjointSets(corners.length / 3);
  const sides = sortSides(corners, vertexCount, faces.areas);
  const latestTo = new Int32Array(vertexCount).fill(-1);
  const earlier = new Int32Array(sides.length);
  let lowVertex = -1;
  let firstOfVertex = 0;
  for (let place = 0; place < sides.length; place++) {
    const side = sides[place];
    const low = Math.min(corners[side], corners[nextCorner(side)]);
    const high = Math.max(corners[side], corners[nextCorner(side)]);
    if (low !== lowVertex) {
      lowVertex = low;
      firstOfVertex = place;
    }
    earlier[place] = latestTo[high];
    latestTo[high] = place;
    let otherPlace = earlier[place];
    for (let seen = 0; otherPlace >= firstOfVertex && seen < MOST_NEIGHBOURS; seen++) {
      const other = sides[otherPlace];
      otherPlace = earlier[otherPlace];
      // Triangles that are wound alike run along their shared edge in opposite directions.
      const isFlipped = corners[other] === corners[side];
      const isDouble = corners[previousCorner(other)] === corners[previousCorner(side)];
      const bendCos = dotAt(faces.normals, triangleOf(side), faces.normals, triangleOf(other)) * (isFlipped ? -1 : 1);
      if (isDouble) faces.areas[triangleOf(side)] = 0;
      else if (bendCos < creaseCos || hard?.has(side) || hard?.has(other)) continue;
      else if (
        twins[side] < 0 &&
        twins[other] < 0 &&
        faces.areas[triangleOf(other)] * faces.areas[triangleOf(side)] > 0
      ) {
        twins[side] = other;
        twins[other] = side;
        cosines[side] = cosines[other] = bendCos;
      }
      fans.join(side, isFlipped ? other : nextCorner(other));
      fans.join(nextCorner(side), isFlipped ? nextCorner(other) : other);
      if (bendCos > COPLANAR_COS) facets.join(triangleOf(side), triangleOf(other));
    }
  }
  return { fans: fans.leaders(), facets: facets.leaders(), twins, cosines };
}

/** Weighs by the corner's angle and by its whole facet's area, so that how a facet is split makes no difference. */
function sumFans(positions: Float32Array, corners: Uint32Array, faces: Faces, regions: Regions): Float32Array {
  const { fans, facets } = regions;
  const facetAreas = new Float32Array(facets.length);
  for (let triangle = 0; triangle < facets.length; triangle++) {
    facetAreas[facets[triangle]] += faces.areas[triangle];
  }
  const largestAreas = new Float32Array(corners.length);
  for (let corner = 0; corner < corners.length; corner++) {
    largestAreas[fans[corner]] = Math.max(largestAreas[fans[corner]], facetAreas[facets[triangleOf(corner)]]);
  }
  const sums = new Float32Array(3 * corners.length);
  for (let corner = 0; corner < corners.length; corner++) {
    const triangle = triangleOf(corner);
    const fan = fans[corner];
    const share = facetAreas[facets[triangle]] / largestAreas[fan];
    if (faces.areas[triangle] === 0 || share * FLAT_DOMINANCE < 1) continue;
    const sign = dotAt(sums, fan, faces.normals, triangle) < 0 ? -1 : 1;
    const weight = sign * share * cornerAngle(positions, corners, corner);
    for (let axis = 0; axis < 3; axis++) sums[3 * fan + axis] += weight * faces.normals[3 * triangle + axis];
  }
  return sums;
}

/** Works in place and backwards: a fan's sum lies at its lowest corner, which is overwritten last. */
function spreadFans(sums: Float32Array, fans: Uint32Array, faceNormals: Float32Array, creaseCos: number): Float32Array {
  // A fan may bend far in small steps, as at the tip of a cone, where its mean says nothing of any one triangle.
  const leastCos = Math.max(0, Math.min(creaseCos, Math.SQRT1_2));
  for (let corner = fans.length - 1; corner >= 0; corner--) {
    const fan = fans[corner];
    const triangle = triangleOf(corner);
    const length = Math.sqrt(dotAt(sums, fan, sums, fan));
    const cos = dotAt(sums, fan, faceNormals, triangle) / length;
    const scale = Math.abs(cos) >= leastCos ? (cos < 0 ? -1 : 1) / length : 0;
    for (let axis = 0; axis < 3; axis++) {
      sums[3 * corner + axis] = scale ? sums[3 * fan + axis] * scale : faceNormals[3 * triangle + axis];
    }
  }
  return sums;
}
