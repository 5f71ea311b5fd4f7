import { MathUtils, type Object3D, type Vector3 } from 'three';
import type { UpAxis } from '../../spec/views.js';
import { depthMapOf, placementsUnder } from './auto/depth-map.js';
import { frontOf } from './auto/front.js';
import { lineLength, partsSeen, projectedArea } from './auto/measures.js';
import { type ViewAngles, viewBasis } from './views.js';

/** Three-quarter views, the most usual first. None is at 45°, where the edges of a box fall on each other. */
const AZIMUTHS_DEG = [35, -35, 55, -55, 125, -125, 145, -145];
const ELEVATIONS_DEG = [30, 20];
/** A less usual view must show this much more than the one before it, where each measure is 1 at its best. */
const PREFERENCE = 0.02;
/** After Secord et al. (2011), with lines in place of their curvature, as these are line drawings. */
const MEASURES = [projectedArea, lineLength, partsSeen];

export interface BestViewOptions {
  /** Directions whose side the camera is to be on, such as the normals of a section's cuts. */
  facing?: readonly Vector3[];
}

/** The three-quarter view that shows the most of these meshes or groups, as they stand in the world. */
export function bestView(objects: readonly Object3D[], up: UpAxis, { facing = [] }: BestViewOptions = {}): ViewAngles {
  const surfaces = placementsUnder(objects);
  const showingMost = (views: ViewAngles[]): ViewAngles => {
    const maps = views.map((view) => depthMapOf(surfaces, viewBasis(view, up)));
    const scores = views.map((_, i) => -PREFERENCE * i);
    for (const measure of MEASURES) {
      const values = maps.map(measure);
      for (const [i, value] of values.entries()) scores[i] += value / Math.max(...values) || 0;
    }
    return views[scores.indexOf(Math.max(...scores))];
  };
  const around = (elevationDeg: number): ViewAngles[] =>
    AZIMUTHS_DEG.map((azimuthDeg) => ({ azimuthDeg, elevationDeg }));
  const front = frontOf(surfaces, up);
  const cutsSeen = (view: ViewAngles): number => facing.filter((side) => side.dot(viewBasis(view, up).back) > 0).length;
  const seesFace = ({ azimuthDeg }: ViewAngles): number =>
    Number(!front || Math.cos(MathUtils.degToRad(azimuthDeg - front.azimuthDeg)) > (front.isFigure ? Math.SQRT1_2 : 0));
  const isAbove = ({ elevationDeg }: ViewAngles): number => Number(elevationDeg > 0);

  const all = [...around(ELEVATIONS_DEG[0]), ...around(-ELEVATIONS_DEG[0])];
  const { azimuthDeg, elevationDeg } = showingMost([cutsSeen, isAbove, seesFace].reduce(keepBest, all));
  return showingMost(ELEVATIONS_DEG.map((angle) => ({ azimuthDeg, elevationDeg: Math.sign(elevationDeg) * angle })));
}

function keepBest(views: ViewAngles[], rank: (view: ViewAngles) => number): ViewAngles[] {
  const best = Math.max(...views.map(rank));
  return views.filter((view) => rank(view) === best);
}
