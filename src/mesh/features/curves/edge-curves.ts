import { type BufferGeometry, Vector3 } from 'three';
import { once } from '../../../spec/once.js';
import { CAD_FACE } from '../../attributes.js';
import { type Brep, type BrepEdge, brepOf, type Curve, type Surface } from '../../brep.js';
import { grouped } from '../../grouped.js';
import { JUNCTION, nextCorner, previousCorner, triangleOf } from '../../topology/half-edges.js';
import type { Topology } from '../../topology/topology.js';
import { Edge } from '../edge.js';
import type { EdgeKinds } from '../edge-kinds.js';
import { type EdgeGraph, MOST_EDGES_AT_VERTEX } from './edge-chains.js';
import { extrusionSections, planeSections } from './plane-sections.js';
import { RecoveredCircles } from './recover-circles.js';
import { type Circle, type Conic, circleAbout, distanceToCurve, isConic, type SpaceCurve } from './space-curve.js';

/** Two circles' axes, or an axis and an edge, are parallel when they are this close, in radians. */
const PARALLEL_RAD = 1e-3;

/** As a share of a curve's radius: more than the height of any chord of it. */
const BULGE = 0.02;

/** The facets of a wall lean from the view by less than this many radians. */
const WALL_LEAN = 0.05;

const cache = new WeakMap<EdgeKinds, EdgeCurves>();

export function edgeCurvesOf(
  geometry: BufferGeometry,
  topology: Topology,
  edgeKinds: EdgeKinds,
  creaseAngleDeg: number,
): EdgeCurves {
  const curves = cache.get(edgeKinds) ?? new EdgeCurves(geometry, topology, edgeKinds, creaseAngleDeg);
  cache.set(edgeKinds, curves);
  return curves;
}

/** The true curves and surfaces of a mesh: from its B-rep, from the planes that have cut it, or from its vertices. */
export class EdgeCurves {
  private readonly graph: EdgeGraph;
  private readonly creaseRad: number;
  private readonly circles: RecoveredCircles;
  private readonly conicOf = once(conicOf);
  private readonly sections = new Map<string, SpaceCurve[]>();
  private readonly surfacesBetween = new Map<Circle, Map<Circle | undefined, Surface | undefined>>();
  private edgesByFace?: Map<number, { edge: BrepEdge }[]>;
  private readonly brep?: Brep;
  private readonly faces?: ArrayLike<number>;

  constructor(
    geometry: BufferGeometry,
    private readonly topology: Topology,
    private readonly edgeKinds: EdgeKinds,
    creaseAngleDeg: number,
  ) {
    this.brep = brepOf(geometry);
    this.faces = geometry.attributes[CAD_FACE]?.array;
    const cornerOf = (end: number): number => (end & 1 ? nextCorner(end >> 1) : end >> 1);
    this.graph = {
      positions: topology.positions,
      vertexOf: (end) => topology.triangles[cornerOf(end)],
      endsAt: (end) => this.unknownEndsAt(cornerOf(end)),
    };
    this.creaseRad = (creaseAngleDeg * Math.PI) / 180;
    this.circles = new RecoveredCircles(this.graph, this.creaseRad);
  }

  /** Unset for an edge that is as straight as its mesh, or free-form. */
  curveOf(halfEdge: number): SpaceCurve | undefined {
    const edge = this.lesserHalf(halfEdge);
    return this.isUnknown(edge) ? this.circles.along(edge) : this.statedCurveOf(edge);
  }

  /** Finds the circles that the rims of walls make when seen along this unit vector, as a cross-drilled hole's do. */
  circlesSeenAlong(direction: Vector3): (halfEdge: number) => Circle | undefined {
    const { twins, positions, triangles } = this.topology;
    const [a, b, c] = [new Vector3(), new Vector3(), new Vector3()];
    const isWall = (half: number): boolean => {
      if (half < 0) return false;
      a.fromArray(positions, 3 * triangles[half]);
      b.fromArray(positions, 3 * triangles[nextCorner(half)]);
      c.fromArray(positions, 3 * triangles[previousCorner(half)]);
      return Math.abs(b.sub(a).cross(c.sub(a)).normalize().dot(direction)) < WALL_LEAN;
    };
    let circles: RecoveredCircles | undefined;
    return (halfEdge) => {
      const edge = this.lesserHalf(halfEdge);
      if (!this.isUnknown(edge) || !(isWall(edge) || isWall(twins[edge]))) return undefined;
      circles ??= new RecoveredCircles({ ...this.graph, positions: flattened(positions, direction) }, this.creaseRad);
      return circles.along(edge);
    };
  }

  /** The surface within which an edge lies. A plain mesh has cylinders and cones where edges rise from its circles. */
  surfaceOf(edge: number): Surface | undefined {
    const stated = this.statedSurfaceOf(edge);
    if (stated && stated.type !== 'freeform') return stated;
    if (this.isOnScan(edge)) return undefined;
    const start = this.circleAt(edge);
    const end = this.circleAt(nextCorner(edge));
    const circle = start ?? end;
    if (!circle || start === end) return undefined;
    const direction = this.pointAt(nextCorner(edge)).sub(this.pointAt(edge)).normalize();
    const isRuling = direction.cross(circle.axis).length() < PARALLEL_RAD;
    if (!isRuling && !(start && end)) return undefined;
    const other = isRuling ? undefined : end;
    const known = this.surfacesBetween.get(circle) ?? new Map<Circle | undefined, Surface | undefined>();
    if (!known.has(other)) this.surfacesBetween.set(circle, known.set(other, surfaceOver(circle, other)));
    return known.get(other);
  }

  private lesserHalf(edge: number): number {
    const twin = this.topology.twins[edge];
    return twin >= 0 && twin < edge ? twin : edge;
  }

  private isOnScan(edge: number): boolean {
    return this.edgeKinds.scans?.[this.topology.shells[triangleOf(edge)]] === 1;
  }

  /** Whether an edge has a line of which only its vertices can tell the curve. */
  private isUnknown(edge: number): boolean {
    const { kinds, brepEdges } = this.edgeKinds;
    if (kinds[edge] === Edge.smooth || this.topology.twins[edge] === JUNCTION || this.isOnScan(edge)) return false;
    if (!this.brep) return true;
    return !this.statedCurveOf(edge) && this.brep.edges[brepEdges?.[edge] ?? -1]?.curve.type !== 'line';
  }

  /** Goes round a corner's vertex one way and, if that ends at a border, the other. */
  private unknownEndsAt(corner: number): number[] {
    const { twins, triangles } = this.topology;
    const vertex = triangles[corner];
    const ends: number[] = [];
    for (const first of [corner, previousCorner(corner)]) {
      for (let side = first, step = 0; ; step++) {
        if (step === MOST_EDGES_AT_VERTEX) return [];
        const edge = this.lesserHalf(side);
        if (this.isUnknown(edge)) ends.push(2 * edge + Number(triangles[edge] !== vertex));
        const twin = twins[side];
        if (twin < 0) break;
        side = triangles[twin] === vertex ? previousCorner(twin) : nextCorner(twin);
        if (side === first) return ends;
      }
    }
    return ends;
  }

  private circleAt(corner: number): Circle | undefined {
    for (const end of this.unknownEndsAt(corner)) {
      const circle = this.circles.along(end >> 1);
      if (circle) return circle;
    }
    return undefined;
  }

  private statedCurveOf(edge: number): SpaceCurve | undefined {
    const listed = this.brep?.edges[this.edgeKinds.brepEdges?.[edge] ?? -1];
    return listed ? this.conicOf(listed.curve) : this.sectionAt(edge);
  }

  statedSurfaceOf(edge: number): Surface | undefined {
    return this.faces && this.brep?.faces[this.faces[this.topology.sourceCorners[edge]]];
  }

  private pointAt(corner: number): Vector3 {
    return new Vector3().fromArray(this.topology.positions, 3 * this.topology.triangles[corner]);
  }

  private rimsOf(face: number): Conic[] {
    this.edgesByFace ??= grouped(
      this.brep?.edges.flatMap((edge) => edge.faces.map((own) => ({ own, edge }))) ?? [],
      ({ own }) => own,
    );
    return (this.edgesByFace.get(face) ?? []).flatMap(({ edge }) => this.conicOf(edge.curve) ?? []);
  }

  /** The curve of an edge that a cut has made, between its cap and a face. */
  private sectionAt(edge: number): SpaceCurve | undefined {
    const { twins, sourceCorners } = this.topology;
    if (!this.brep || !this.faces || twins[edge] < 0) return undefined;
    const pair = [edge, twins[edge]].map((half) => this.faces?.[sourceCorners[half]] as number).sort((a, b) => a - b);
    const [surface, cap] = pair.map((face) => this.brep?.faces[face]);
    if (!surface || cap?.type !== 'plane') return undefined;
    const middle = this.pointAt(edge).lerp(this.pointAt(nextCorner(edge)), 0.5);
    const curves =
      this.sections.get(pair.join()) ??
      (surface.type === 'freeform'
        ? extrusionSections(cap, this.rimsOf(pair[0]))
        : planeSections(cap, surface, middle));
    this.sections.set(pair.join(), curves);
    const [nearest] = curves.toSorted((a, b) => distanceToCurve(a, middle) - distanceToCurve(b, middle));
    // A free-form face between equal rims may yet bulge.
    const isBulged =
      surface.type === 'freeform' &&
      nearest &&
      isConic(nearest) &&
      distanceToCurve(nearest, middle) > BULGE * nearest.v.length();
    return isBulged ? undefined : nearest;
  }
}

function flattened(positions: Float32Array, { x, y, z }: Vector3): Float32Array {
  const flat = new Float32Array(positions.length);
  for (let at = 0; at < flat.length; at += 3) {
    const height = positions[at] * x + positions[at + 1] * y + positions[at + 2] * z;
    flat[at] = positions[at] - height * x;
    flat[at + 1] = positions[at + 1] - height * y;
    flat[at + 2] = positions[at + 2] - height * z;
  }
  return flat;
}

function conicOf(curve: Curve): Conic | undefined {
  if (curve.type === 'circle')
    return circleAbout(new Vector3(...curve.centre), new Vector3(...curve.axis), curve.radius);
  if (curve.type !== 'ellipse') return undefined;
  return { centre: new Vector3(...curve.centre), u: new Vector3(...curve.major), v: new Vector3(...curve.minor) };
}

/** The cylinder on one circle, or the cone between two that share an axis. */
function surfaceOver({ centre, axis, radius }: Circle, other?: Circle): Surface | undefined {
  const base = { origin: centre.toArray(), axis: axis.toArray(), radius };
  if (!other) return { type: 'cylinder', ...base };
  const step = other.centre.clone().sub(centre);
  const height = step.dot(axis);
  const isCoaxial =
    other.axis.clone().cross(axis).length() < PARALLEL_RAD && step.cross(axis).length() < PARALLEL_RAD * radius;
  if (!isCoaxial || height === 0) return undefined;
  return { type: 'cone', ...base, halfAngleRad: Math.atan((other.radius - radius) / height) };
}
