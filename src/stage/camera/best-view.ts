import type { Object3D, Vector3 } from 'three';
import { depthMapOf, surfacesOf } from './auto/depth-map.js';
import { lineLength, partsSeen, projectedArea } from './auto/measures.js';
import { type Up, type ViewAngles, viewBasis } from './views.js';

const AZIMUTHS_DEG = [35, -35, 55, -55, 125, -125, 145, -145];

export interface BestViewOptions {
  /** Directions whose side the camera is to be on, such as the normals of a section's cuts. */
  facing?: readonly Vector3[];
}

/** The three-quarter view that shows the most of these meshes or groups, as they stand in the world. */
export function bestView(objects: readonly Object3D[], up: Up, { facing = [] }: BestViewOptions = {}): ViewAngles {
  const surfaces = surfacesOf(objects);
  const views = AZIMUTHS_DEG.map((azimuthDeg) => ({ azimuthDeg, elevationDeg: 30 }));
  const maps = views.map((view) => depthMapOf(surfaces, viewBasis(view, up)));
  const scores = views.map(
    (view, i) =>
      10 * facing.filter((side) => side.dot(viewBasis(view, up).back) > 0).length + (i < 4 ? 0.2 : 0) - 0.01 * i,
  );
  for (const measure of [projectedArea, lineLength, partsSeen]) {
    const values = maps.map(measure);
    for (const [i, value] of values.entries()) scores[i] += value / Math.max(...values) || 0;
  }
  return views[scores.indexOf(Math.max(...scores))];
}
