import { type Matrix4, Vector3, type Vector4 } from 'three';
import { CAD_FACE } from '../../mesh/attributes.js';
import { brepOf, type Surface } from '../../mesh/brep.js';
import { countUp } from '../../mesh/counting.js';
import { type EdgeCurves, edgeCurvesOf } from '../../mesh/features/curves/edge-curves.js';
import { RecoveredCircles } from '../../mesh/features/curves/recover-circles.js';
import type { SpaceCurve } from '../../mesh/features/curves/space-curve.js';
import { Edge } from '../../mesh/features/edge.js';
import { type EdgeKinds, edgeKindsOf } from '../../mesh/features/edge-kinds.js';
import { grouped } from '../../mesh/grouped.js';
import { floatsOf } from '../../mesh/read-attribute.js';
import { nextCorner, previousCorner, triangleOf } from '../../mesh/topology/half-edges.js';
import { weld } from '../../mesh/topology/weld.js';
import { once } from '../../spec/once.js';
import { CONTOUR_EDGE, FACET_EDGE, PLAIN_EDGE, type ViewEdge } from '../chain/path.js';
import { kindsFor, type Settings } from '../options.js';
import type { GuideSource, MeshSource, Sources } from '../project/gather.js';
import type { Traits } from '../project/projected-triangles.js';
import { OffMesh, STEPS_PER_STRENGTH } from '../project/segments.js';
import type { View } from '../view.js';
import { type Pieces, partOfGroup } from '../visibility/pieces.js';
import { CurveProjector } from './curve-projector.js';
import { type ScreenCurve, ScreenEllipse } from './screen-curve.js';
import { silhouettesOf } from './silhouettes.js';

/** A mesh's silhouette lies within this share of a surface's radius of the true one: the height of a chord of 32°. */
const FARTHEST_SILHOUETTE = 0.04;
/** A vertex this near a cylinder or cone, as a share of its radius, lies on it. */
const ON_SURFACE = 1e-3;

const PLAIN_EDGES: Pick<PartEdges, 'at'> = { at: () => PLAIN_EDGE };

/** Tells of each piece what it is an edge of, and which true curve it stands for. Only parts that show are looked into. */
export function viewEdgeFinder(
  { meshes, guides }: Sources,
  pieces: Pieces,
  traits: readonly (Traits | undefined)[],
  view: View,
  settings: Settings,
): (piece: number) => ViewEdge {
  const projector = settings.curveStrayPx > 0 ? new CurveProjector(view) : undefined;
  const sources = new Map([...meshes, ...guides].map((source) => [source.part, source]));
  const edgesOf = once((part: number): Pick<PartEdges, 'at'> => {
    const source = sources.get(part) as MeshSource | GuideSource;
    if ('lines' in source) return wireEdges(source, view, projector);
    // The chords of a small part are too short to be seen, so only the curves that its file states are followed.
    if (traits[part]?.isSmall && !brepOf(source.geometry)) return PLAIN_EDGES;
    return new PartEdges(source, settings, view, projector);
  });
  return (piece) => {
    const halfEdge = pieces.halfEdges[piece];
    if (halfEdge <= OffMesh.ridge) return { ...PLAIN_EDGE, strength: (OffMesh.ridge - halfEdge) / STEPS_PER_STRENGTH };
    if (halfEdge === OffMesh.contour) return CONTOUR_EDGE;
    return halfEdge < 0 ? PLAIN_EDGE : edgesOf(partOfGroup(pieces.groups[piece])).at(halfEdge, pieces.ends, 6 * piece);
  };
}

function wireEdges({ lines }: GuideSource, view: View, projector?: CurveProjector): Pick<PartEdges, 'at'> {
  if (!projector) return PLAIN_EDGES;
  const { index, attributes } = lines.geometry;
  const corners = index ? Uint32Array.from(index.array) : countUp(0, attributes.position.count);
  const { positions, triangles: vertices } = weld(floatsOf(attributes.position, 3), corners, 0);
  const endsByVertex = grouped(vertices.keys(), (end) => vertices[end]);
  const circles = new RecoveredCircles(
    { positions, vertexOf: (end) => vertices[end], endsAt: (end) => endsByVertex.get(vertices[end]) ?? [] },
    Math.PI,
  );
  const screenFromLocal = view.screenFromWorld.clone().multiply(lines.matrixWorld);
  const edgeOf = once((circle?: SpaceCurve) => ({
    ...PLAIN_EDGE,
    curve: circle && projector.project(circle, screenFromLocal),
  }));
  return { at: (corner) => edgeOf(circles.along(corner >> 1)) };
}

export class PartEdges {
  private readonly edgeKinds: EdgeKinds;
  private readonly kinds: Uint8Array;
  private readonly faces?: ArrayLike<number>;
  private readonly curves?: EdgeCurves;
  private readonly screenFromLocal: Matrix4;
  private readonly eye: Vector4;
  private readonly projected = new Map<SpaceCurve, ScreenCurve | undefined>();
  private readonly silhouettes = new Map<Surface, ScreenCurve[]>();
  private readonly seenCircleOf?: (halfEdge: number) => SpaceCurve | undefined;
  private latest = PLAIN_EDGE;

  /** With no `projector`, edges get no curves. */
  constructor(
    private readonly source: MeshSource,
    settings: Settings,
    private readonly view: View,
    private readonly projector?: CurveProjector,
  ) {
    const { topology, positions, worldFromLocal } = source.placement;
    const creaseAngleDeg = source.creaseAngleDeg ?? settings.creaseAngleDeg;
    this.edgeKinds = edgeKindsOf(source.geometry, topology, creaseAngleDeg);
    this.kinds = kindsFor(this.edgeKinds, settings);
    this.faces = source.geometry.attributes[CAD_FACE]?.array;
    const isRigid = positions === topology.positions && worldFromLocal.determinant() !== 0;
    if (projector && isRigid) this.curves = edgeCurvesOf(source.geometry, topology, this.edgeKinds, creaseAngleDeg);
    this.screenFromLocal = view.screenFromWorld.clone().multiply(worldFromLocal);
    this.eye = view.eye.clone().applyMatrix4(worldFromLocal.clone().invert());
    if (!view.isPerspective)
      this.seenCircleOf = this.curves?.circlesSeenAlong(new Vector3().copy(this.eye).normalize());
  }

  /** For a piece of the half-edge, whose two ends start at `at`. */
  at(halfEdge: number, ends: Float64Array, at: number): ViewEdge {
    const { twins, sourceCorners, shells } = this.source.placement.topology;
    const { faces, latest } = this;
    const isSmooth = this.kinds[halfEdge] === Edge.smooth;
    const curve = isSmooth
      ? this.silhouetteAt(halfEdge, ends, at)
      : (this.endOnCircleAt(halfEdge) ?? this.curveAt(halfEdge));
    if (!curve && !faces) return this.edgeKinds.smooth?.[shells[triangleOf(halfEdge)]] ? FACET_EDGE : PLAIN_EDGE;
    const edge = this.edgeKinds.brepEdges?.[halfEdge] ?? -1;
    const face = faces?.[sourceCorners[halfEdge]] ?? -1;
    const otherFace = faces?.[sourceCorners[twins[halfEdge]]] ?? -1;
    if (curve !== latest.curve || edge !== latest.edge || face !== latest.faces[0] || otherFace !== latest.faces[1]) {
      this.latest = { edge, faces: [face, otherFace], curve };
    }
    return this.latest;
  }

  private curveAt(halfEdge: number): ScreenCurve | undefined {
    const curve = this.seenCircleOf?.(halfEdge) ?? this.curves?.curveOf(halfEdge);
    if (!curve) return undefined;
    if (!this.projected.has(curve)) this.projected.set(curve, this.projector?.project(curve, this.screenFromLocal));
    return this.projected.get(curve);
  }

  /** Whatever bounds a cylinder that is seen from its end lies on one circle. */
  private endOnCircleAt(halfEdge: number): ScreenCurve | undefined {
    for (const half of [halfEdge, this.source.placement.topology.twins[halfEdge]]) {
      const surface = half < 0 ? undefined : this.curves?.statedSurfaceOf(half);
      const curves = surface?.type === 'cylinder' ? this.silhouettesOf(surface) : [];
      if (curves[0] instanceof ScreenEllipse) return curves[0];
    }
    return undefined;
  }

  private silhouettesOf(surface: Surface): ScreenCurve[] {
    const curves =
      this.silhouettes.get(surface) ??
      silhouettesOf(surface, this.eye).flatMap((curve) => this.projector?.project(curve, this.screenFromLocal) ?? []);
    this.silhouettes.set(surface, curves);
    return curves;
  }

  private silhouetteAt(halfEdge: number, ends: Float64Array, at: number): ScreenCurve | undefined {
    const surface = this.curves?.surfaceOf(halfEdge);
    if (!surface || !('radius' in surface)) return undefined;
    const curves = this.silhouettesOf(surface);
    const pxPerUnit = this.view.pxPerUnitAt(ends[at + 2]) * this.source.placement.worldFromLocal.getMaxScaleOnAxis();
    let nearestPx = this.mostOffsetOf(halfEdge, surface) * this.radiusAt(halfEdge, surface) * pxPerUnit;
    let nearest: ScreenCurve | undefined;
    for (const curve of curves) {
      const offPx = Math.max(
        Math.abs(curve.offsetOf(ends[at], ends[at + 1])),
        Math.abs(curve.offsetOf(ends[at + 3], ends[at + 4])),
      );
      if (!(offPx < nearestPx)) continue;
      nearestPx = offPx;
      nearest = curve;
    }
    return nearest;
  }

  /**
   * How far the true silhouette may be, as a share of the radius. On a recovered cylinder or cone it is within one of
   * its own facets; any further, it would lie beyond the end of the arc, where there is no surface.
   */
  private mostOffsetOf(halfEdge: number, surface: Surface): number {
    if ((surface.type !== 'cylinder' && surface.type !== 'cone') || this.faces) return FARTHEST_SILHOUETTE;
    const { positions, triangles, twins } = this.source.placement.topology;
    const axis = new Vector3(...surface.axis);
    const widening = surface.type === 'cone' ? Math.tan(surface.halfAngleRad) : 0;
    const [ruling, ...beside] = [halfEdge, previousCorner(halfEdge), previousCorner(twins[halfEdge])].map((corner) => {
      const offset = new Vector3().fromArray(positions, 3 * triangles[corner]).sub(new Vector3(...surface.origin));
      const radius = surface.radius + widening * offset.dot(axis);
      return offset.projectOnPlane(axis).divideScalar(radius);
    });
    const heights = beside
      .filter((spoke) => Math.abs(spoke.length() - 1) < ON_SURFACE)
      .map((spoke) => 1 - Math.cos(spoke.angleTo(ruling)));
    return heights.length > 0 ? Math.min(Math.max(...heights), FARTHEST_SILHOUETTE) : FARTHEST_SILHOUETTE;
  }

  private radiusAt(halfEdge: number, surface: Extract<Surface, { radius: number }>): number {
    if (surface.type !== 'cone') return surface.radius + (surface.type === 'torus' ? surface.tubeRadius : 0);
    const { positions, triangles } = this.source.placement.topology;
    const radii = [halfEdge, nextCorner(halfEdge)].map((corner) =>
      new Vector3()
        .fromArray(positions, 3 * triangles[corner])
        .sub(new Vector3(...surface.origin))
        .cross(new Vector3(...surface.axis))
        .length(),
    );
    return Math.max(...radii);
  }
}
