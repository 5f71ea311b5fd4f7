import { type BufferGeometry, Vector3 } from 'three';
import { CAD_FACE } from '../../attributes.js';
import { type Brep, brepOf, type Curve, type Surface } from '../../brep.js';
import { JUNCTION, nextCorner, triangleOf } from '../../topology/half-edges.js';
import type { Topology } from '../../topology/topology.js';
import { Edge } from '../edge.js';
import type { EdgeKinds } from '../edge-kinds.js';
import { planeSections } from './plane-sections.js';
import { RecoveredCircles } from './recover-circles.js';
import { type Circle, circleAbout, distanceToCurve, type SpaceCurve } from './space-curve.js';

/** Two circles' axes, or an axis and an edge, are parallel when they are this close, in radians. */
const PARALLEL_RAD = 1e-3;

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
  /** Under the lesser of an edge's two halves. */
  private readonly curves = new Map<number, SpaceCurve>();
  private readonly circles: RecoveredCircles;
  private readonly surfacesBetween = new Map<Circle, Map<Circle | undefined, Surface | undefined>>();
  private readonly brep?: Brep;
  private readonly faces?: ArrayLike<number>;

  constructor(
    geometry: BufferGeometry,
    private readonly topology: Topology,
    { kinds, scans, brepEdges }: EdgeKinds,
    creaseAngleDeg: number,
  ) {
    this.brep = brepOf(geometry);
    this.faces = geometry.attributes[CAD_FACE]?.array;
    const { positions, triangles, twins, shells } = topology;
    const stated = this.brep?.edges.map(({ curve }) => conicOf(curve));
    const sections = new Map<string, SpaceCurve[]>();
    const unknown: number[] = [];
    for (let edge = 0; edge < kinds.length; edge++) {
      if (kinds[edge] === Edge.smooth || (twins[edge] >= 0 && twins[edge] < edge)) continue;
      if (twins[edge] === JUNCTION || scans?.[shells[triangleOf(edge)]]) continue;
      const listed = brepEdges?.[edge] ?? -1;
      const curve = listed >= 0 ? stated?.[listed] : this.sectionAt(edge, sections);
      if (curve) this.curves.set(edge, curve);
      else if (listed < 0 || this.brep?.edges[listed].curve.type !== 'line') unknown.push(edge);
    }
    const vertexOf = new Uint32Array(2 * unknown.length);
    for (const [k, edge] of unknown.entries()) {
      vertexOf[2 * k] = triangles[edge];
      vertexOf[2 * k + 1] = triangles[nextCorner(edge)];
    }
    this.circles = new RecoveredCircles({ positions, edges: unknown, vertexOf }, (creaseAngleDeg * Math.PI) / 180);
  }

  /** Unset for an edge that is as straight as its mesh, or free-form. */
  curveOf(edge: number): SpaceCurve | undefined {
    const twin = this.topology.twins[edge];
    const lesser = twin >= 0 && twin < edge ? twin : edge;
    return this.curves.get(lesser) ?? this.circles.along(lesser);
  }

  /** The surface within which an edge lies. A plain mesh has cylinders and cones where edges rise from its circles. */
  surfaceOf(edge: number): Surface | undefined {
    const stated = this.statedSurfaceOf(edge);
    if (stated && stated.type !== 'freeform') return stated;
    const { triangles } = this.topology;
    const start = this.circles.through(triangles[edge]);
    const end = this.circles.through(triangles[nextCorner(edge)]);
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

  private statedSurfaceOf(edge: number): Surface | undefined {
    return this.faces && this.brep?.faces[this.faces[this.topology.sourceCorners[edge]]];
  }

  private pointAt(corner: number): Vector3 {
    return new Vector3().fromArray(this.topology.positions, 3 * this.topology.triangles[corner]);
  }

  /** The curve of an edge that a cut has made, between its cap and a face. */
  private sectionAt(edge: number, known: Map<string, SpaceCurve[]>): SpaceCurve | undefined {
    const { twins, sourceCorners } = this.topology;
    if (!this.brep || !this.faces || twins[edge] < 0) return undefined;
    const pair = [edge, twins[edge]].map((half) => this.faces?.[sourceCorners[half]] as number).sort((a, b) => a - b);
    const [surface, cap] = pair.map((face) => this.brep?.faces[face]);
    if (!surface || cap?.type !== 'plane') return undefined;
    const middle = this.pointAt(edge).lerp(this.pointAt(nextCorner(edge)), 0.5);
    const curves = known.get(pair.join()) ?? planeSections(cap, surface, middle);
    known.set(pair.join(), curves);
    return curves.toSorted((a, b) => distanceToCurve(a, middle) - distanceToCurve(b, middle))[0];
  }
}

function conicOf(curve: Curve): SpaceCurve | undefined {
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
