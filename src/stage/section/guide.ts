import { BufferGeometry, LineBasicMaterial, LineSegments, type Vector3 } from 'three';
import type { InkOptions } from '../../spec/part.js';
import type { Part } from '../instances.js';

const material = new LineBasicMaterial({ color: 'black' });

/** A part's hatching, from pairs of world points. They are stored from the first, to stay precise. */
export function hatchGuideOf(part: Part, ends: readonly Vector3[]): LineSegments {
  const lines = new LineSegments(
    new BufferGeometry().setFromPoints(ends.map((end) => end.clone().sub(ends[0]))),
    material,
  );
  lines.name = part.name;
  lines.position.copy(ends[0]);
  const { lineColor } = part.object.userData.ink as InkOptions;
  lines.userData.ink = lineColor === undefined ? { guide: 'hatch' } : { guide: 'hatch', lineColor };
  lines.userData.inkId = `${part.object.userData.inkId} hatch`;
  return lines;
}
