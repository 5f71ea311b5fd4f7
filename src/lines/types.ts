import type { Plane } from 'three';
import type { LineKind, ShadeLines } from '../spec/lines.js';
import type { LiveSection } from '../stage/live/planes.js';

/** One unbroken line of one kind and one part. */
export interface Stroke {
  kind: LineKind;
  hidden: boolean;
  /** An index into the drawing's `parts`. */
  part: number;
  /** x, y pairs in pixels from the picture's top left corner. A closed stroke does not repeat its first point. */
  points: Float64Array;
  /** Each point's distance in front of the camera, along the view direction. */
  depths: Float32Array;
  closed: boolean;
  /** The stretches that are truly circles or ellipses, in order. Between them the stroke is straight. */
  arcs?: Arc[];
}

/**
 * A stroke from its point `from` to its point `to`, as the curve that the points between only approximate. `to` equals
 * the number of points where a closed stroke comes back to its first. The point at angle t is
 * centre + rotate(rotation) · (radiusX cos t, radiusY sin t), in the stroke's own coordinates, as in a canvas.
 */
export interface Arc {
  from: number;
  to: number;
  x: number;
  y: number;
  /** Equal to `radiusY` for a circle, whose rotation is 0; else the greater. */
  radiusX: number;
  radiusY: number;
  rotationRad: number;
  startRad: number;
  /** Signed, and exactly ±2π for a whole circle or ellipse. */
  sweepRad: number;
}

/** A mesh, one instance of a mesh, or a guide. */
export interface DrawnPart {
  name: string;
  /** The object's `userData.inkId`, or else its place in the order of `scene.traverse`. */
  id: string;
  instance?: number;
}

/** Plain data, so that it can cross to and from a worker. */
export interface Drawing {
  width: number;
  height: number;
  parts: DrawnPart[];
  strokes: Stroke[];
  /** False when every mesh is closed, so that no pixel can fall through a crack. */
  hasOpenMeshes?: boolean;
}

export interface DrawingOptions {
  /** The picture's size in pixels, which the camera's whole view fills. */
  width: number;
  height: number;
  creaseAngleDeg?: number;
  /** Default: all. */
  kinds?: readonly LineKind[];
  /** Without it, there are no strokes of the kinds `shade` and `shadow`. */
  shadeLines?: ShadeLines;
  /** Also gives the strokes that lie behind something. */
  hidden?: boolean;
  /** False leaves nothing out and moves nothing. Default: true. */
  tidy?: boolean;
  /** The inner lines' width, from which follows what is too small to draw. With 0, every exact line is kept. */
  lineWidthPx?: number;
  /**
   * How far a true curve may lie from its mesh and still be drawn. Over a shaded mesh, lines must keep to it; with 0, no
   * curves are looked for. Default: any distance.
   */
  curveStrayPx?: number;
  /** Calls a sharp edge or a crease a `silhouette` where one of its sides faces away. That cuts a hole's rim in two. */
  edgesAsSilhouettes?: boolean;
  /** In tidy lines, draws a part that its own lines would fill by its contour alone. */
  plainSmallParts?: boolean;
  /** Calls a convex edge between two faces that show a `highlight`, as Gooch et al. (1998) draw it. */
  highlights?: boolean;
  /** In world space; those of each material apply too. */
  clippingPlanes?: readonly Plane[];
  /** Cuts and hatches as `InkRenderer.section` does. The hatching's strokes belong to the mesh that is cut. */
  section?: LiveSection;
  /**
   * Alpha-masked surfaces are lined along their mask's edge and hide only what it covers. `solid` ignores the mask, and
   * `skip` leaves them to the pixel back end: they give no lines and hide none. Default: trace.
   */
  cutouts?: 'trace' | 'solid' | 'skip';
}
