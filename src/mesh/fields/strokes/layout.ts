import { Box3, type BufferGeometry, Triangle, Vector3 } from 'three';
import { finished } from '../../../spec/finished.js';
import { floatsOf, versionOf } from '../../read-attribute.js';
import { weld } from '../../topology/weld.js';
import { type Chart, chartsFor, fitOf, MOST_CHARTS } from './charts.js';
import { directionField } from './directions.js';

/**
 * How strokes lie on a geometry at rest. As with lapped textures, a few flat charts overlap on the surface; each
 * point shows the one or two that fit it best, so no border follows a polygon or a UV seam.
 */
export interface StrokeLayout {
  /** Charts measure from this point, in units of `radius`, so that neither a model's place nor its size matters. */
  centre: Vector3;
  radius: number;
  charts: Chart[];
  /** Four floats for each vertex. Each holds the fits of two charts, in 12 bits apiece. */
  fits: Float32Array;
}

/** Vertices this close, as a share of the radius, are one. The two sides of a UV seam often differ by rounding. */
const WELDING_STEP = 2 ** -18;

/** A deformed mesh is laid out anew when more than this share of it has turned edge on to its charts. */
const MOST_EDGE_ON = 0.1;

const layouts = new WeakMap<BufferGeometry, { sources: unknown[]; shape: number; layout: StrokeLayout }>();

/** Worked out again only when the geometry changes, and kept while it merely ripples, so that strokes do not jump. */
export function strokeLayoutOf(geometry: BufferGeometry): StrokeLayout {
  return finished(strokeLayoutSteps(geometry));
}

/** The same in steps, between which a page may run. */
export function* strokeLayoutSteps(geometry: BufferGeometry): Generator<void, StrokeLayout> {
  const { position, uv } = geometry.attributes;
  const sources = [position, ...[uv, geometry.index].flatMap((source) => [source, source && versionOf(source)])];
  const shape = position ? versionOf(position) : 0;
  const known = layouts.get(geometry);
  const isSameMesh = known?.sources.every((source, at) => source === sources[at]);
  if (known && isSameMesh && known.shape === shape) return known.layout;
  const layout = known && isSameMesh && stillFits(known.layout, geometry) ? known.layout : yield* layOut(geometry);
  layouts.set(geometry, { sources, shape, layout });
  return layout;
}

function stillFits({ charts, fits }: StrokeLayout, { attributes: { position }, index }: BufferGeometry): boolean {
  const triangle = new Triangle();
  const normal = new Vector3();
  const vertexAt = (corner: number): number => (index ? index.array[corner] : corner);
  let [area, edgeOnArea] = [0, 0];
  for (let corner = 0; corner + 2 < (index ?? position).count; corner += 3) {
    const vertex = vertexAt(corner);
    const ownArea = triangle
      .setFromAttributeAndIndices(position, vertex, vertexAt(corner + 1), vertexAt(corner + 2))
      .getArea();
    if (!(ownArea > 0)) continue;
    let [best, bestFit] = [0, 0];
    for (let number = 0; number < charts.length; number++) {
      const fit = (fits[4 * vertex + (number >> 1)] >> (12 * (number % 2))) & 4095;
      if (fit > bestFit) [best, bestFit] = [number, fit];
    }
    if (bestFit === 0) return false;
    area += ownArea;
    if (Math.abs(triangle.getNormal(normal).dot(charts[best].facing)) < 0.25) edgeOnArea += ownArea;
  }
  return edgeOnArea <= MOST_EDGE_ON * area;
}

function* layOut({ attributes: { position, uv }, index }: BufferGeometry): Generator<void, StrokeLayout> {
  const count = position?.count ?? 0;
  const { centre, radius, positions } = withinUnitSphere(position ? floatsOf(position, 3) : new Float32Array());
  const corners = new Uint32Array(3 * Math.floor((index?.count ?? count) / 3));
  for (let corner = 0; corner < corners.length; corner++) corners[corner] = index ? index.array[corner] : corner;
  const welded = weld(positions, corners, 0);
  yield;
  const field = yield* directionField(welded, count, uv && floatsOf(uv, 2));
  yield;
  const charts = chartsFor(field);

  const fits = new Float32Array((count * MOST_CHARTS) / 2);
  for (const [number, chart] of charts.entries()) {
    yield;
    const place = number % 2 === 0 ? 1 : 4096;
    for (let vertex = 0; vertex < count; vertex++) {
      fits[4 * vertex + (number >> 1)] += place * Math.round(4095 * Math.min(fitOf(chart, field, vertex), 1));
    }
  }
  return { centre, radius, charts, fits };
}

function withinUnitSphere(source: Float32Array): { centre: Vector3; radius: number; positions: Float32Array } {
  const bounds = new Box3();
  const point = new Vector3();
  for (let at = 0; at < source.length; at += 3) {
    if (Number.isFinite(point.fromArray(source, at).lengthSq())) bounds.expandByPoint(point);
  }
  const centre = bounds.getCenter(new Vector3());
  const radius = bounds.getSize(point).length() / 2 || 1;
  const offsets = centre.toArray();
  const positions = source.map(
    (value, at) => Math.round((value - offsets[at % 3]) / radius / WELDING_STEP) * WELDING_STEP,
  );
  return { centre, radius, positions };
}
