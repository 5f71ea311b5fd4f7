import { Box3, MathUtils, Matrix4, Quaternion, Vector3 } from 'three';
import { baseColorOf } from '../../mesh/materials/surface-kind.js';
import { KEY_DIRECTION, type ShadeLines } from '../../spec/lines.js';
import { toRgba } from '../../styles/colors.js';
import { DepthMap } from '../depth-map.js';
import { Grid } from '../grid.js';
import { materialRoleAt } from '../project/gather.js';
import { Role } from '../project/projected-triangles.js';
import { blurOnSurfaces } from './blur.js';
import type { SurfaceMap } from './surface-map.js';

/** Along the longer side of the shadow map. */
const SHADOW_CELLS = 1100;
/** In those cells: how far a point is lifted off its surface before it is looked up, so that it cannot shade itself. */
const LIFT = 2.5;
/** In cells of the picture. */
const PENUMBRA = 2;
const OCCLUSION_RADII = [4, 9, 16];
const COMPASS = Array.from({ length: 6 }, (_, step) => (step * Math.PI) / 3);

/** How dark each cell is to be hatched, from 0 to 1, by the formulas of study.frag and `inkDarkness`. */
export function darknessOf(map: SurfaceMap, { shading, localTone }: ShadeLines): Float32Array {
  const { shown, normals, patches, patchOf } = map;
  const shadows = castShadows(map);
  const occlusions = occlusionOf(map);
  const owns = patches.map(({ materialRole }) => {
    const [red, green, blue] = toRgba(baseColorOf(materialRole.material), 'color');
    return MathUtils.clamp(1 - (0.299 * red + 0.587 * green + 0.114 * blue) / 0.88, 0, 1);
  });
  const darkness = new Float32Array(patchOf.length);
  const [keyX, keyY, keyZ] = KEY_DIRECTION;
  for (const cell of shown) {
    const own = owns[patchOf[cell]];
    let shade = 0.5 - 0.5 * (keyX * normals[3 * cell] - keyY * normals[3 * cell + 1] + keyZ * normals[3 * cell + 2]);
    shade = MathUtils.lerp(shade, Math.max(shade, 0.42 + 0.25 * shade), shadows[cell]);
    shade = Math.max(0, MathUtils.lerp(shade, 1, 0.6 * occlusions[cell]) - 0.04);
    shade = Math.min(2 * shading * shade * (1.08 - 0.05 * shade) * Math.min(0.62 + 4.5 * own, 1), 1);
    const local = Math.min(2 * localTone * Math.min(own * own * (0.25 + 1.15 * own), 0.75), 1);
    darkness[cell] = 1 - (1 - shade) * (1 - local);
  }
  return darkness;
}

/** 1 where a cell lies in the shadow of the camera's key light, by a shadow map of all opaque triangles. */
function castShadows(map: SurfaceMap): Float32Array {
  const { meshes, camera, view } = map.subject;
  const { shown, columns } = map;
  const turn = new Quaternion().setFromUnitVectors(new Vector3(...KEY_DIRECTION), new Vector3(0, 0, -1));
  const lightFromView = new Matrix4().makeRotationFromQuaternion(turn);
  const [point, normal, box] = [new Vector3(), new Vector3(), new Box3()];
  const lightFromClip = lightFromView.clone().multiply(camera.projectionMatrixInverse);
  const places = new Float64Array(3 * shown.length);
  for (let at = 0; at < shown.length; at++) {
    const cell = shown[at];
    const x = map.toPx(cell % columns);
    const y = map.toPx(Math.floor(cell / columns));
    const { z } = point.set(0, 0, -view.depthAt(map.z[cell])).applyMatrix4(camera.projectionMatrix);
    point.set((2 * x) / view.width - 1, 1 - (2 * y) / view.height, z).applyMatrix4(lightFromClip);
    box.expandByPoint(point);
    store(point, places, 3 * at);
  }
  const { min, max } = box;
  const size = Math.max(max.x - min.x, max.y - min.y) / SHADOW_CELLS || 1;
  const margin = 2 * LIFT * size;
  const grid = new Grid(
    { left: min.x - margin, top: min.y - margin, right: max.x + margin, bottom: max.y + margin },
    size,
    0,
  );
  const depths = new DepthMap(grid);
  for (const source of meshes) {
    const { positions, topology, worldFromLocal } = source.placement;
    const lightFromLocal = lightFromView.clone().multiply(camera.matrixWorldInverse).multiply(worldFromLocal);
    const placed = new Float64Array(positions.length);
    for (let at = 0; at < placed.length; at += 3)
      store(point.set(positions[at], positions[at + 1], positions[at + 2]).applyMatrix4(lightFromLocal), placed, at);
    for (let triangle = 0; triangle < topology.shells.length; triangle++) {
      const materialRole = materialRoleAt(source, triangle);
      if (materialRole?.role === Role.hides && !materialRole.cutout) depths.draw(placed, topology.triangles, triangle);
    }
  }
  const shadows = new Float32Array(map.patchOf.length);
  for (let at = 0; at < shown.length; at++) {
    const cell = shown[at];
    normal.fromArray(map.normals, 3 * cell);
    normal.setY(-normal.y).applyQuaternion(turn);
    const { x, y, z } = point.fromArray(places, 3 * at).addScaledVector(normal, LIFT * size);
    shadows[cell] = Number(depths.z[grid.cellAt(x, y)] < z - size);
  }
  blurOnSurfaces(map, shadows, 1, () => PENUMBRA);
  return shadows;
}

/** three's `toArray` is several times slower, as it meets every kind of array. */
function store({ x, y, z }: Vector3, points: Float64Array, at: number): void {
  points[at] = x;
  points[at + 1] = y;
  points[at + 2] = z;
}

/** Screen-space ambient occlusion: how high the surroundings stand over each cell's tangent plane. */
function occlusionOf(map: SurfaceMap): Float32Array {
  const { shown, normals, columns, runsRight, runsDown } = map;
  const heights = new Float64Array(map.z.length);
  for (let cell = 0; cell < heights.length; cell++) heights[cell] = map.heightAt(cell);
  const taps = OCCLUSION_RADII.flatMap((radius, ring) =>
    COMPASS.flatMap((angle) =>
      [Math.cos(angle + ring), Math.sin(angle + ring)].map((share) => Math.round(radius * share)),
    ),
  );
  const longest = Math.max(...OCCLUSION_RADII);
  const occlusions = new Float32Array(map.patchOf.length);
  for (const cell of shown) {
    // It is blurred afterwards, so every other cell of every other row will do.
    const like =
      (cell % columns) & runsRight[cell - 1]
        ? cell - 1
        : (cell / columns) & runsDown[cell - columns]
          ? cell - columns
          : -1;
    if (like >= 0) {
      occlusions[cell] = occlusions[like];
      continue;
    }
    let sum = 0;
    for (let tap = 0; tap < taps.length; tap += 2) {
      const x = taps[tap];
      const y = taps[tap + 1];
      const other = cell + y * columns + x;
      if (other < 0 || other >= heights.length) continue;
      const nearer = heights[cell] - heights[other];
      if (!(Math.abs(nearer) < 3 * longest)) continue;
      const above = x * normals[3 * cell] + y * normals[3 * cell + 1] + nearer * normals[3 * cell + 2];
      sum += Math.max(0, above / Math.sqrt(x * x + y * y + nearer * nearer) - 0.15);
    }
    occlusions[cell] = Math.min(1, (4 * sum) / taps.length);
  }
  blurOnSurfaces(map, occlusions, 1, () => OCCLUSION_RADII[0]);
  return occlusions;
}
