import { Sphere, Vector4 } from 'three';
import type { Tile } from '../../frame.js';
import type { DirectLight } from '../view-lights.js';

/** How the samples of a tile of the picture look into view space. */
export interface SampleView {
  width: number;
  height: number;
  /** As `inkRay` in frame.glsl. */
  ray: readonly number[];
  isPerspective: boolean;
  near: number;
  far: number;
}

/** A depth lies in the slice `sqrt(depth - origin) × scale + offset`. */
interface Slicing {
  count: number;
  origin: number;
  scale: number;
  offset: number;
}

/** Square tiles of samples, each cut into slices by depth. */
export interface GridShape {
  tileSamples: number;
  columns: number;
  rows: number;
  slicing: Slicing;
}

/** The cells from `first` to `last` of one row of one slice. */
type VisitRun = (slice: number, row: number, first: number, last: number) => void;

export function sampleViewOf({ width, height, uniforms }: Tile): SampleView {
  const [near, far] = uniforms.inkNearFar as number[];
  return { width, height, near, far, ray: uniforms.inkRay as number[], isPerspective: uniforms.inkPerspective === 1 };
}

/** All that a light can reach. */
export function sphereOf({ position, radius, cone }: DirectLight): Sphere {
  if (!cone || radius === Infinity) return new Sphere(position, radius);
  const cosine = Math.max(cone.outerCosine, 0);
  const isNarrow = cosine > Math.SQRT1_2;
  const ahead = isNarrow ? radius / (2 * cosine) : radius * cosine;
  const center = position.clone().addScaledVector(cone.axis, -ahead);
  return new Sphere(center, isNarrow ? ahead : radius * Math.sqrt(1 - cosine * cosine));
}

/** A grid whose slices share out the depths that the spheres span. */
export function gridShape(view: SampleView, spheres: readonly Sphere[], tileSamples: number, count: number): GridShape {
  let [nearest, furthest] = [view.far, view.near];
  for (const { center, radius } of spheres) {
    nearest = Math.min(nearest, Math.max(-center.z - radius, view.near));
    furthest = Math.max(furthest, Math.min(-center.z + radius, view.far));
  }
  if (!(furthest > nearest)) [nearest, furthest] = [view.near, view.near + Math.max(Math.abs(view.near), 1)];
  // In perspective, slices deepen with distance as tiles widen. A distant origin makes them nearly even.
  const origin = view.isPerspective ? 0 : nearest - 4 * (furthest - nearest);
  const scale = count / (Math.sqrt(furthest - origin) - Math.sqrt(nearest - origin));
  return {
    tileSamples,
    columns: Math.ceil(view.width / tileSamples),
    rows: Math.ceil(view.height / tileSamples),
    slicing: { count, origin, scale, offset: -scale * Math.sqrt(nearest - origin) },
  };
}

/**
 * Visits every cell that the sphere touches, and a few beside. Within one slice the sphere fits in a short cylinder
 * that lies wholly in front of the camera, so a light behind or around the camera needs no case of its own.
 */
export function visitCells(view: SampleView, shape: GridShape, { center, radius }: Sphere, visit: VisitRun): void {
  const { ray, isPerspective } = view;
  const { tileSamples, columns, rows } = shape;
  const { count, origin, scale, offset } = shape.slicing;
  const nearest = Math.max(-center.z - radius, view.near);
  const furthest = Math.min(-center.z + radius, view.far);
  if (!(nearest <= furthest)) return;

  const sliceAt = (depth: number): number => clamp(Math.sqrt(depth - origin) * scale + offset, count);
  const depthAt = (slice: number): number => ((slice - offset) / scale) ** 2 + origin;
  const [tileWidth, tileHeight] = [ray[0] * tileSamples, ray[1] * tileSamples];
  for (let slice = sliceAt(nearest), lastSlice = sliceAt(furthest); slice <= lastSlice; slice++) {
    const front = Math.max(depthAt(slice), nearest);
    const back = Math.min(depthAt(slice + 1), furthest);
    const discSquared = radius * radius - gap(-center.z, front, back) ** 2;
    const frontSpread = isPerspective ? front : 1;
    const backSpread = isPerspective ? back : 1;
    for (let row = 0; row < rows; row++) {
      const low = row * tileHeight + ray[3];
      const high = low + tileHeight;
      const bottom = Math.min(low * frontSpread, low * backSpread, high * frontSpread, high * backSpread);
      const top = Math.max(low * frontSpread, low * backSpread, high * frontSpread, high * backSpread);
      const chordSquared = discSquared - gap(center.y, bottom, top) ** 2;
      if (chordSquared < 0) continue;
      const left = center.x - Math.sqrt(chordSquared);
      const right = 2 * center.x - left;
      const from = (Math.min(left / frontSpread, left / backSpread) - ray[2]) / tileWidth;
      const to = (Math.max(right / frontSpread, right / backSpread) - ray[2]) / tileWidth;
      // A mirrored projection swaps the two.
      const first = Math.min(from, to);
      const last = Math.max(from, to);
      if (last >= 0 && first < columns) visit(slice, row, clamp(first, columns), clamp(last, columns));
    }
  }
}

/** The rectangle of samples that a light's sphere covers, if it covers any. */
export function scissorOf(view: SampleView, sphere: Sphere): Vector4 | undefined {
  if (sphere.radius === Infinity) return new Vector4(0, 0, view.width, view.height);
  let [left, bottom, right, top] = [view.width, view.height, -1, -1];
  visitCells(view, gridShape(view, [sphere], 1, 16), sphere, (_slice, row, first, last) => {
    left = Math.min(left, first);
    right = Math.max(right, last);
    bottom = Math.min(bottom, row);
    top = Math.max(top, row);
  });
  return right < 0 ? undefined : new Vector4(left, bottom, right - left + 1, top - bottom + 1);
}

function gap(value: number, from: number, to: number): number {
  return Math.max(from - value, value - to, 0);
}

function clamp(index: number, count: number): number {
  return Math.min(Math.max(Math.floor(index), 0), count - 1);
}
