import type { Matrix4, Vector4 } from 'three';
import { CAD_FACE } from '../../mesh/attributes.js';
import type { Surface } from '../../mesh/brep.js';
import { type EdgeCurves, edgeCurvesOf } from '../../mesh/features/curves/edge-curves.js';
import type { SpaceCurve } from '../../mesh/features/curves/space-curve.js';
import { Edge } from '../../mesh/features/edge.js';
import type { EdgeKinds } from '../../mesh/features/edge-kinds.js';
import { PLAIN_EDGE, type ViewEdge } from '../chain/path.js';
import type { CurveProjector } from '../curves/curve-projector.js';
import type { ScreenCurve } from '../curves/screen-curve.js';
import { silhouettesOf } from '../curves/silhouettes.js';
import type { View } from '../view.js';
import type { MeshSource } from './gather.js';

/** A mesh's silhouette lies within this share of a surface's radius of the true one: the height of a chord of 32°. */
const FARTHEST_SILHOUETTE = 0.04;

/** Tells of each edge of one placed mesh what it is an edge of, and which true curve it stands for. */
export class ViewEdges {
  private readonly faces?: ArrayLike<number>;
  private readonly curves?: EdgeCurves;
  private readonly screenFromLocal: Matrix4;
  private readonly eye: Vector4;
  private readonly projected = new Map<SpaceCurve, ScreenCurve | undefined>();
  private readonly silhouettes = new Map<Surface, ScreenCurve[]>();
  private latest = PLAIN_EDGE;

  /** With no `projector`, edges get no curves. */
  constructor(
    private readonly source: MeshSource,
    private readonly edgeKinds: EdgeKinds,
    creaseAngleDeg: number,
    private readonly view: View,
    private readonly projector?: CurveProjector,
  ) {
    const { topology, positions, worldFromLocal } = source.placement;
    this.faces = source.geometry.attributes[CAD_FACE]?.array;
    const isRigid = positions === topology.positions && worldFromLocal.determinant() !== 0;
    if (projector && isRigid) this.curves = edgeCurvesOf(source.geometry, topology, edgeKinds, creaseAngleDeg);
    this.screenFromLocal = view.screenFromWorld.clone().multiply(worldFromLocal);
    this.eye = view.eye.clone().applyMatrix4(worldFromLocal.clone().invert());
  }

  /** For the half-edge whose ends start at `a` and `b` in `screen`. */
  at(halfEdge: number, screen: Float64Array, a: number, b: number): ViewEdge {
    const { twins, sourceCorners } = this.source.placement.topology;
    const { faces, latest } = this;
    const isSmooth = this.edgeKinds.kinds[halfEdge] === Edge.smooth;
    const curve = isSmooth ? this.silhouetteAt(halfEdge, screen, a, b) : this.curveAt(halfEdge);
    if (!curve && !faces) return PLAIN_EDGE;
    const edge = this.edgeKinds.brepEdges?.[halfEdge] ?? -1;
    const face = faces?.[sourceCorners[halfEdge]] ?? -1;
    const otherFace = faces?.[sourceCorners[twins[halfEdge]]] ?? -1;
    if (curve !== latest.curve || edge !== latest.edge || face !== latest.faces[0] || otherFace !== latest.faces[1]) {
      this.latest = { edge, faces: [face, otherFace], curve };
    }
    return this.latest;
  }

  private curveAt(halfEdge: number): ScreenCurve | undefined {
    const curve = this.curves?.curveOf(halfEdge);
    if (!curve) return undefined;
    if (!this.projected.has(curve)) this.projected.set(curve, this.projector?.project(curve, this.screenFromLocal));
    return this.projected.get(curve);
  }

  private silhouetteAt(halfEdge: number, screen: Float64Array, a: number, b: number): ScreenCurve | undefined {
    const surface = this.curves?.surfaceOf(halfEdge);
    if (!surface || !('radius' in surface)) return undefined;
    const curves =
      this.silhouettes.get(surface) ??
      silhouettesOf(surface, this.eye).flatMap((curve) => this.projector?.project(curve, this.screenFromLocal) ?? []);
    this.silhouettes.set(surface, curves);
    const pxPerUnit = this.view.pxPerUnitAt(screen[a + 2]) * this.source.placement.worldFromLocal.getMaxScaleOnAxis();
    // A cone may be stated by its apex, and then the edge's own length gives its size.
    const lengthPx = Math.hypot(screen[b] - screen[a], screen[b + 1] - screen[a + 1]);
    let nearestPx = FARTHEST_SILHOUETTE * Math.max(surface.radius * pxPerUnit, surface.type === 'cone' ? lengthPx : 0);
    let nearest: ScreenCurve | undefined;
    for (const curve of curves) {
      const offPx = Math.max(...[a, b].map((at) => Math.abs(curve.offsetOf(screen[at], screen[at + 1]))));
      if (!(offPx < nearestPx)) continue;
      nearestPx = offPx;
      nearest = curve;
    }
    return nearest;
  }
}
