import { BufferGeometry, LineBasicMaterial, LineSegments, type Object3D, type Vector3 } from 'three';
import { inkOptionsOf } from '../../spec/part.js';

const material = new LineBasicMaterial({ color: 'black' });

/** A part's hatching, from pairs of points. They are stored from the first, to stay precise. */
export function hatchGuideOf(part: Object3D, ends: readonly Vector3[]): LineSegments {
  const lines = new LineSegments(
    new BufferGeometry().setFromPoints(ends.map((end) => end.clone().sub(ends[0]))),
    material,
  );
  lines.name = part.name;
  lines.position.copy(ends[0]);
  inkHatching(lines, part);
  return lines;
}

/** Hatching takes its id and its lines' colour from its part. Its options are replaced only when they change. */
export function inkHatching({ userData }: LineSegments, part: Object3D): void {
  const { lineColor, lines } = inkOptionsOf(part) || {};
  const taken = Object.entries({ lineColor, lines });
  userData.inkId = `${part.userData.inkId} hatch`;
  if (userData.ink && taken.every(([key, value]) => userData.ink[key] === value)) return;
  userData.ink = { guide: 'hatch', ...Object.fromEntries(taken.filter(([, value]) => value !== undefined)) };
}
