import { Box3, MathUtils, type Matrix4, type Mesh, type Object3D, Vector3 } from 'three';
import { surfaceKind } from '../../../mesh/materials/surface-kind.js';
import { placementsOf } from '../../../mesh/placements.js';
import { TriangleScan } from '../../../mesh/triangle-scan.js';
import { linedMaterialOf } from '../../../stage/pens.js';

/** Along each side of the ground. */
export const CELLS = 200;
/** As shares of the model's size: the blur where a part touches the ground, and the height that halves a shadow. */
const LEAST_BLUR = 0.011;
const FADING_HEIGHT = 0.22;
/** The blur for each unit of height, as from a lamp of about 20° across. */
const BLUR_BY_HEIGHT = 0.1;
const SLICES = 5;
/** As shares of the picture's shorter side: how far from its edge the sharpest shadow starts to fade, and a soft one. */
const EDGE_FADES = [0.04, 0.24] as const;

/** A mesh in the ground's space, where z is up. */
interface Caster {
  points: Float64Array;
  triangles: Uint32Array;
}

export function castersIn(objects: Object3D, groundFromWorld: Matrix4): Caster[] {
  const casters: Caster[] = [];
  const point = new Vector3();
  objects.traverseVisible((object) => {
    if (!['solid', 'cutout'].includes(surfaceKind(linedMaterialOf(object)))) return;
    for (const { positions, topology, worldFromLocal } of placementsOf(object as Mesh)) {
      const groundFromLocal = groundFromWorld.clone().multiply(worldFromLocal);
      const points = new Float64Array(positions.length);
      for (let at = 0; at < points.length; at += 3)
        point.fromArray(positions, at).applyMatrix4(groundFromLocal).toArray(points, at);
      casters.push({ points, triangles: topology.triangles });
    }
  });
  return casters;
}

export const boundsOf = (casters: Caster[]): Box3 =>
  casters.reduce((box, { points }) => box.union(new Box3().setFromArray(points)), new Box3());

/** For each point of the grid, the height of the lowest surface over it. */
export function lowestOver(casters: Caster[], corner: Vector3, cell: number): Float32Array {
  const lowest = new Float32Array(CELLS * CELLS).fill(Infinity);
  const scan = new TriangleScan({ columns: CELLS, rows: CELLS, x: corner.x, y: corner.y, cellsPerUnit: 1 / cell });
  for (const { points, triangles } of casters) {
    for (let at = 0; at < triangles.length; at += 3) {
      for (scan.start(points, 3 * triangles[at], 3 * triangles[at + 1], 3 * triangles[at + 2]); scan.nextRow(); ) {
        for (let point = scan.first, height = scan.z; point <= scan.last; point++, height += scan.zPerColumn) {
          if (height < lowest[point]) lowest[point] = height;
        }
      }
    }
  }
  return lowest;
}

/**
 * Each point's shadow is shared between the two slices of height next to it, and each slice has its own blur. `margins`
 * tell how far each point lies inside the picture.
 */
export function darknessOf(
  lowest: Float32Array,
  height: number,
  size: number,
  cell: number,
  margins: Float32Array,
): Float32Array {
  const darkness = new Float32Array(lowest.length);
  for (let slice = 0; slice <= SLICES; slice++) {
    const sliceOf = (own: number): number => SLICES * Math.sqrt(Math.max(own, 0) / (height || 1));
    let shadow: Float32Array = lowest.map(
      (own) => Math.max(0, 1 - Math.abs(sliceOf(own) - slice)) / (1 + own / (FADING_HEIGHT * size)),
    );
    const radius = Math.round((LEAST_BLUR * size + BLUR_BY_HEIGHT * height * (slice / SLICES) ** 2) / cell);
    // Three box filters each way come near to a Gaussian whose deviation is their radius.
    for (let pass = 0; pass < 6; pass++) shadow = blurredAndTurned(shadow, radius);
    const fade = MathUtils.lerp(...EDGE_FADES, Math.min(1, slice / 2));
    for (let at = 0; at < darkness.length; at++)
      darkness[at] += shadow[at] * MathUtils.smoothstep(margins[at], 0, fade);
  }
  return darkness;
}

function blurredAndTurned(values: Float32Array, radius: number): Float32Array {
  const result = new Float32Array(values.length);
  for (let row = 0; row < CELLS; row++) {
    for (let column = -radius, sum = 0; column < CELLS; column++) {
      if (column + radius < CELLS) sum += values[row * CELLS + column + radius];
      if (column > radius) sum -= values[row * CELLS + column - radius - 1];
      if (column >= 0) result[column * CELLS + row] = sum / (2 * radius + 1);
    }
  }
  return result;
}
