import { type Face, largestTriangle, middleOf, outwardAt } from './solid/face.js';
import { bestOf, clustered, isParallel, radiusOf, rangeOf, stationOf, sumOf } from './solid/lines.js';
import type { Solid } from './solid/solid.js';
import { SHEET } from './thresholds.js';
import type { Range, Sheet } from './types.js';

/** The thickness is measured under so many of the largest faces. */
const MOST_MEASURED = 200;

export function sheetOf(solid: Solid, extents: Range[]): Sheet | undefined {
  const measured = solid.faces
    .toSorted((a, b) => b.area - a.area)
    .slice(0, MOST_MEASURED)
    .map((face) => ({ face, thickness: thicknessUnder(solid, face) }))
    .filter(({ thickness }) => thickness > 0);
  const areaOf = (group: typeof measured): number => sumOf(group, ({ face }) => face.area);
  const group =
    bestOf(
      clustered(measured, ({ thickness }) => thickness, solid.tolerance),
      areaOf,
    ) ?? [];
  const main = bestOf(
    group.filter(({ face }) => face.shape.type === 'plane'),
    ({ face }) => face.area,
  );
  const [, width] = extents.map(([least, greatest]) => greatest - least).sort((a, b) => a - b);
  if (!main || main.thickness > SHEET.thicknessShare * width) return undefined;
  if (areaOf(group) < SHEET.areaShare * sumOf(solid.faces, ({ area }) => area)) return undefined;
  const { face, thickness } = main;
  const [least, greatest] = rangeOf(solid.points, (point) => stationOf(face.shape, point));
  const on = middleOf(largestTriangle(face));
  return {
    thickness: solid.tidy(thickness),
    isFlat: solid.isSame(greatest - least, thickness),
    between: [on, on.clone().addScaledVector(face.shape.axis, -thickness)],
  };
}

/** To the parallel plane or the coaxial cylinder behind it; 0 if there is none. */
function thicknessUnder(solid: Solid, face: Face): number {
  const { shape } = face;
  if (shape.type !== 'plane' && shape.type !== 'cylinder') return 0;
  const from = middleOf(largestTriangle(face));
  const behind = solid.hit(from, outwardAt(face, from).negate(), solid.tolerance)?.face.shape;
  if (behind?.type !== shape.type || !isParallel(behind.axis, shape.axis)) return 0;
  if (shape.type === 'plane') return -stationOf(shape, behind.origin);
  return radiusOf(shape, behind.origin) < solid.tolerance ? Math.abs(shape.radius - behind.radius) : 0;
}
