import { type BufferGeometry, Vector2, Vector3 } from 'three';
import type { Vec3 } from '../../spec/parameters.js';
import type { Surface } from '../brep.js';
import { DisjointSets } from '../disjoint-sets.js';
import { addTo, grouped } from '../grouped.js';
import { extentOf } from '../measure/extent.js';
import { floatsOf } from '../read-attribute.js';
import type { Bodies } from '../topology/bodies.js';
import { fillRim } from './cut-caps.js';
import { GeometryRebuilder } from './rebuild.js';
import type { RimEdge, RimPoint } from './rim.js';
import { uncross } from './uncross.js';

/** `sign` is 1 when the side with the greater coordinate goes. */
export interface CutPlane {
  axis: number;
  at: number;
  sign: number;
}

export interface Cut {
  geometry: BufferGeometry;
  /** For each plane, the triangles of the cut face: two coordinates a corner, along the two axes after the plane's. */
  caps: number[][];
  /** Whether a plane passes through a surface that has no inside, and so gets no cap. */
  isUncapped: boolean;
}

/** A point this near a plane, as a share of the part's size, lies in it. Anything less would leave slivers. */
const SNAP = 1e-5;
const STRAIGHT = 1e-6;

/** A triangle that faces out of its body. Points are shared across seams; vertices, which hold attributes, are not. */
interface Facet {
  points: number[];
  vertices: number[];
  /** The topology's triangle that it is a piece of, or whose look a cap takes. */
  triangle: number;
  /** The plane that it caps, or -1. */
  plane: number;
}

/**
 * Takes away what lies beyond every one of the planes, and caps the solids. `geometry` is that of `bodies`, or a posed
 * copy of it, which may be `mirrored`. Triangles after the first `shownCount` only close the solids, and are left out.
 * Gives nothing when the planes take nothing.
 *
 * Each plane in turn trims the piece that is to go, and closes it. What is trimmed off is kept, and so are the last
 * piece's caps, turned over. A face that lies in a plane stays with the material behind it.
 */
export function cutGeometry(
  geometry: BufferGeometry,
  bodies: Bodies,
  planes: readonly CutPlane[],
  mirrored: boolean,
  shownCount: number = Infinity,
): Cut | undefined {
  return new Cutter(geometry, bodies, planes, mirrored, shownCount).cut();
}

class Cutter {
  private readonly positions: number[] = [];
  private readonly planes: CutPlane[];
  private readonly rebuilder: GeometryRebuilder;
  private readonly size: number;
  private kept: Facet[] = [];
  private going: Facet[] = [];
  private isUncapped = false;

  constructor(
    geometry: BufferGeometry,
    private readonly bodies: Bodies,
    planes: readonly CutPlane[],
    private readonly mirrored: boolean,
    private readonly shownCount: number,
  ) {
    const source = floatsOf(geometry.attributes.position, 3);
    for (const vertex of bodies.topology.sourceVertices)
      this.positions.push(source[3 * vertex], source[3 * vertex + 1], source[3 * vertex + 2]);
    this.size = extentOf(Float32Array.from(this.positions)).size;
    this.rebuilder = new GeometryRebuilder(geometry);
    this.planes = planes.map((plane) => ({ ...plane, at: Math.fround(plane.at) }));
  }

  cut(): Cut | undefined {
    const { planes, positions } = this;
    for (const plane of planes) this.snap(plane);
    const dropped = this.sortTriangles();
    for (const [index, plane] of planes.entries()) this.trim(plane, index);
    if (dropped + this.going.length === 0) return undefined;
    for (const facet of this.kept) this.emit(facet);
    const caps = planes.map((): number[] => []);
    for (const facet of this.going.filter(({ plane }) => plane >= 0)) {
      this.emit(facet);
      const { axis } = planes[facet.plane];
      for (const point of facet.points)
        caps[facet.plane].push(positions[3 * point + ((axis + 1) % 3)], positions[3 * point + ((axis + 2) % 3)]);
    }
    return { geometry: this.rebuilder.build(positions, planes.map(surfaceOf)), caps, isUncapped: this.isUncapped };
  }

  private snap({ axis, at }: CutPlane): void {
    const { positions } = this;
    for (let k = axis; k < positions.length; k += 3)
      if (Math.abs(positions[k] - at) < SNAP * this.size) positions[k] = at;
  }

  /** Most triangles touch no plane, and are kept or dropped at once. Tells how many were dropped. */
  private sortTriangles(): number {
    const { triangles, sourceCorners } = this.bodies.topology;
    let dropped = 0;
    for (let a = 0; a < triangles.length; a += 3) {
      let touches = false;
      let stays = false;
      for (const plane of this.planes) {
        const height = this.height(triangles[a], plane);
        touches ||=
          height * this.height(triangles[a + 1], plane) <= 0 || height * this.height(triangles[a + 2], plane) <= 0;
        stays ||= height < 0;
      }
      if (!touches && !stays) {
        dropped++;
        continue;
      }
      const b = Boolean(this.bodies.inward[a / 3]) === this.mirrored ? a + 1 : a + 2;
      const c = 2 * a + 3 - b;
      const points = [triangles[a], triangles[b], triangles[c]];
      const facet = {
        points,
        vertices: [sourceCorners[a], sourceCorners[b], sourceCorners[c]],
        triangle: a / 3,
        plane: -1,
      };
      if (touches) this.going.push(facet);
      else this.emit(facet);
    }
    return dropped;
  }

  private trim(plane: CutPlane, index: number): void {
    // An earlier plane has made new points.
    if (index > 0) this.snap(plane);
    const crossings = { points: new Map<number, number>(), vertices: new Map<number, number>() };
    const pieces = this.split(this.going, plane, crossings, true);
    const collapse = this.collapser(pieces, plane);
    // What an earlier plane kept shares its rim with what has just been split.
    this.kept = this.split(this.kept, plane, crossings, false).filter(collapse);
    this.going = [];
    for (const facet of pieces.filter(collapse)) {
      if (this.goes(facet, plane)) this.going.push(facet);
      else if (facet.plane < 0) this.kept.push(facet);
    }
    const { bodyOf, solid } = this.bodies;
    const isSheet = ({ triangle }: Facet): boolean => !solid[bodyOf[triangle]] && this.isShown(triangle);
    this.isUncapped ||= this.going.some(
      (facet) => isSheet(facet) && facet.points.filter((point) => this.height(point, plane) === 0).length === 2,
    );
    this.cap(plane, index);
  }

  /** A cap is turned over. The surface is wound as it was written, since its normals are. */
  private emit({ points, vertices, triangle, plane }: Facet): void {
    const { inward, turned, topology } = this.bodies;
    if (plane < 0 && !this.isShown(triangle)) return;
    if (plane >= 0 || inward[triangle] !== turned[triangle]) {
      points.reverse();
      vertices.reverse();
    }
    this.rebuilder.addTriangle(vertices, points, topology.sourceTriangles[triangle]);
  }

  private isShown(triangle: number): boolean {
    return this.bodies.topology.sourceTriangles[triangle] < this.shownCount;
  }

  private height(point: number, { axis, at, sign }: CutPlane): number {
    return (this.positions[3 * point + axis] - at) * sign;
  }

  /** Halves triangles at the edges that cross the plane: at all of them, or only at those already in `crossings`. */
  private split(facets: Facet[], plane: CutPlane, crossings: Crossings, everywhere: boolean): Facet[] {
    const whole: Facet[] = [];
    const visit = (facet: Facet): void => {
      for (let k = 0; k < 3; k++) {
        const next = (k + 1) % 3;
        const from = facet.points[k];
        const to = facet.points[next];
        if (this.height(from, plane) * this.height(to, plane) >= 0) continue;
        if (!everywhere && !crossings.points.has(pairKey(from, to))) continue;
        const [point, vertex] = this.crossing(facet, k, plane, crossings);
        for (const corner of [k, next]) {
          visit({ ...facet, points: facet.points.with(corner, point), vertices: facet.vertices.with(corner, vertex) });
        }
        return;
      }
      whole.push(facet);
    };
    for (const facet of facets) visit(facet);
    return whole;
  }

  private crossing(
    { points, vertices }: Facet,
    k: number,
    plane: CutPlane,
    crossings: Crossings,
  ): [point: number, vertex: number] {
    const { positions } = this;
    const [from, to] = [points[k], points[(k + 1) % 3]];
    const share = this.height(from, plane) / (this.height(from, plane) - this.height(to, plane));
    const point = crossings.points.get(pairKey(from, to)) ?? positions.length / 3;
    for (let axis = 0; positions.length < 3 * point + 3; axis++) {
      const start = positions[3 * from + axis];
      positions.push(axis === plane.axis ? plane.at : Math.fround(start + share * (positions[3 * to + axis] - start)));
    }
    crossings.points.set(pairKey(from, to), point);
    const [first, second] = [vertices[k], vertices[(k + 1) % 3]];
    const vertex = crossings.vertices.get(pairKey(first, second)) ?? this.rebuilder.blend(first, second, share);
    crossings.vertices.set(pairKey(first, second), vertex);
    return [point, vertex];
  }

  /** Cutting a thin triangle leaves an edge of next to no length. The filter given shrinks those to a point. */
  private collapser(facets: readonly Facet[], plane: CutPlane): (facet: Facet) => boolean {
    const same = new DisjointSets(this.positions.length / 3);
    for (const { points } of facets) {
      for (let k = 0; k < 3; k++) {
        const from = points[k];
        const to = points[(k + 1) % 3];
        if (this.height(from, plane) !== 0 || this.height(to, plane) !== 0) continue;
        if (this.flatten(from, plane).distanceTo(this.flatten(to, plane)) < SNAP * this.size) same.join(from, to);
      }
    }
    return ({ points }) => {
      for (let k = 0; k < 3; k++) points[k] = same.leaderOf(points[k]);
      return points[0] !== points[1] && points[1] !== points[2] && points[2] !== points[0];
    };
  }

  private goes({ points, triangle }: Facet, plane: CutPlane): boolean {
    const height = this.height(points[0], plane) + this.height(points[1], plane) + this.height(points[2], plane);
    if (height !== 0 || !this.bodies.solid[this.bodies.bodyOf[triangle]]) return height > 0;
    const [a, b, c] = points.map((point) => this.flatten(point, plane));
    return b.sub(a).cross(c.sub(a)) < 0;
  }

  /** As seen from the side that goes. */
  private flatten(id: number, { axis, sign }: CutPlane): RimPoint {
    const { positions } = this;
    return Object.assign(
      new Vector2(positions[3 * id + ((axis + 1) % 3)], positions[3 * id + ((axis + 2) % 3)] * sign),
      { id },
    );
  }

  private addPointIn({ axis, at, sign }: CutPlane, { x, y }: Vector2): number {
    const point = [at, Math.fround(x), Math.fround(y * sign)];
    return this.positions.push(...[3, 4, 5].map((k) => point[(k - axis) % 3])) / 3 - 1;
  }

  private cap(plane: CutPlane, index: number): void {
    const normal = [0, 0, 0].with(plane.axis, plane.sign);
    const rims = this.rims(plane);
    if (rims.length === 0) return;
    const shownRim = rims.flat().filter(({ facet }) => this.isShown(facet.triangle));
    const {
      vertices: [donor],
      triangle,
    } = this.typicalFacet(shownRim.length > 0 ? shownRim : rims.flat(), plane);
    for (const rim of rims) {
      const flat = new Map<number, RimPoint>();
      const pointOf = (id: number): RimPoint =>
        flat.get(id) ?? (flat.set(id, this.flatten(id, plane)).get(id) as RimPoint);
      const crossing = rim.map(({ from, to }): RimEdge => [pointOf(from), pointOf(to)]);
      const edges = uncross(crossing, (place) => pointOf(this.addPointIn(plane, place)));
      const vertexOf = new Map([...flat.keys()].map((id) => [id, this.rebuilder.onNewFace(donor, normal, index)]));
      for (const corners of fillRim(edges, STRAIGHT * this.size)) {
        const points = corners.map(({ id }) => id).reverse();
        this.going.push({ points, vertices: points.map((id) => vertexOf.get(id) as number), triangle, plane: index });
      }
    }
  }

  /** One in the material that has the most of the rim. All of a part's caps look alike, so those that overlap do not clash. */
  private typicalFacet(rim: OpenEdge[], plane: CutPlane): Facet {
    const { sourceTriangles } = this.bodies.topology;
    const byMaterial = [
      ...grouped(rim, ({ facet }) => this.rebuilder.materialOf(sourceTriangles[facet.triangle])).values(),
    ];
    const lengths = byMaterial.map((edges) =>
      edges.reduce((sum, { from, to }) => sum + this.flatten(from, plane).distanceTo(this.flatten(to, plane)), 0),
    );
    return byMaterial[lengths.indexOf(Math.max(...lengths))][0].facet;
  }

  /** For each solid, the edges in the plane at which the piece that goes is open. */
  private rims(plane: CutPlane): OpenEdge[][] {
    const { bodyOf, solid } = this.bodies;
    const byEnds = new Map<string, OpenEdge[]>();
    for (const facet of this.going) {
      const body = bodyOf[facet.triangle];
      for (let k = 0; k < 3 && solid[body]; k++) {
        const from = facet.points[k];
        const to = facet.points[(k + 1) % 3];
        if (this.height(from, plane) !== 0 || this.height(to, plane) !== 0) continue;
        if (!byEnds.get(`${body} ${to} ${from}`)?.pop()) addTo(byEnds, `${body} ${from} ${to}`, { from, to, facet });
      }
    }
    return [...grouped([...byEnds.values()].flat(), ({ facet }) => bodyOf[facet.triangle]).values()];
  }
}

function surfaceOf({ axis, at, sign }: CutPlane): Surface {
  const along = (length: number): Vec3 => new Vector3().setComponent(axis, length).toArray();
  return { type: 'plane', origin: along(at), axis: along(sign) };
}

/** The point and the vertex made on each edge that a plane crosses. */
type Crossings = Record<'points' | 'vertices', Map<number, number>>;

interface OpenEdge {
  from: number;
  to: number;
  facet: Facet;
}

const pairKey = (a: number, b: number): number => Math.min(a, b) * 2 ** 26 + Math.max(a, b);
