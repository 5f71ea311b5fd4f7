import { readFileSync } from 'node:fs';
import { type AnyShape, importSTEP, iterTopo, makeCompound } from 'replicad';
import type { TopoDS_Shape } from 'replicad-opencascadejs';
import { type Matrix4, Vector2, Vector3 } from 'three';
import { oc } from '../support/kernel.js';
import type { Polyline } from './polyline.js';

const ANGULAR_DEFLECTION_RAD = 0.2;

/** A STEP file's shapes in millimetres: all of them, and its faces alone if it also holds curves that bound no face. */
export async function readStep(path: string): Promise<{ whole: AnyShape; faces: AnyShape }> {
  const whole = await importSTEP(new Blob([readFileSync(path)]));
  const { TopAbs_EDGE, TopAbs_FACE } = oc.TopAbs_ShapeEnum;
  const looseEdges = new oc.TopExp_Explorer(whole.wrapped, TopAbs_EDGE, TopAbs_FACE);
  const faces = looseEdges.More() ? makeCompound(whole.faces) : whole;
  looseEdges.delete();
  return { whole, faces };
}

/**
 * The visible sharp edges, smooth (G1) edges and silhouettes, by OpenCascade's hidden-line removal on the exact
 * surfaces. They are in millimetres along the view's x and y, from the world's origin.
 *
 * Edges across which the curvature is continuous too (its `RgNLine`) are left out: those are seams, and borders between
 * two pieces of one surface, which no drawing shows.
 */
export function exactLines(shape: AnyShape, worldFromView: Matrix4, deflectionMm: number): Polyline[] {
  const [right, back] = [0, 2].map((column) => {
    const { x, y, z } = new Vector3().setFromMatrixColumn(worldFromView, column);
    return new oc.gp_Dir(x, y, z);
  });
  const origin = new oc.gp_Pnt(0, 0, 0);
  const axes = new oc.gp_Ax2(origin, back, right);
  const projector = new oc.HLRAlgo_Projector(axes);
  const algorithm = new oc.HLRBRep_Algo();
  algorithm.Add(shape.wrapped, 0);
  algorithm.Projector(projector);
  algorithm.Update();
  algorithm.Hide();
  const result = new oc.HLRBRep_HLRToShape(algorithm);
  const compounds = [result.VCompound(), result.Rg1LineVCompound(), result.OutLineVCompound()];
  const edges = compounds.flatMap((compound) => (compound.IsNull() ? [] : [...iterTopo(compound, 'edge')]));
  const lines = edges.map((edge) => flatten(edge, deflectionMm));
  for (const made of [...edges, ...compounds, result, algorithm, projector, axes, origin, right, back]) made.delete();
  return lines;
}

function flatten(edge: TopoDS_Shape, deflectionMm: number): Polyline {
  const curve = new oc.BRepAdaptor_Curve(oc.TopoDS.Edge(edge));
  const [first, last] = [curve.FirstParameter(), curve.LastParameter()];
  // The binding picks an overload by the count of arguments, so the last three repeat their defaults.
  const points = new oc.GCPnts_TangentialDeflection(
    curve,
    first,
    last,
    ANGULAR_DEFLECTION_RAD,
    deflectionMm,
    2,
    1e-9,
    1e-7,
  );
  const line = Array.from({ length: points.NbPoints() }, (_, i) => {
    const point = points.Value(i + 1);
    const flat = new Vector2(point.X(), point.Y());
    point.delete();
    return flat;
  });
  for (const made of [points, curve]) made.delete();
  return line;
}
