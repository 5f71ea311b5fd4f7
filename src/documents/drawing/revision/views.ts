import { Vector3 } from 'three';
import type { Features } from '../../../cad/features/types.js';
import type { DrawingSpec, DrawingViewSpec } from '../../../spec/drawing.js';
import type { Vec3 } from '../../../spec/parameters.js';
import type { Numbers } from '../measure.js';
import { savedPoint } from '../wording/context.js';
import { Revision } from './revision.js';

/** Saved sections and details move with the hole or the faces that they lay on. */
export function followedViews(
  { views = [], landmarks }: DrawingSpec,
  features: Features,
  numbers: Numbers,
): DrawingViewSpec[] {
  const revision = landmarks && new Revision(features, landmarks, numbers);
  if (!revision?.isChanged) return views;
  const followed = (at: Vec3): Vec3 => {
    const found = revision.follow(new Vector3(...at));
    return found === 'lost' ? at : savedPoint(found.point, numbers);
  };
  const cutFor = (section: NonNullable<DrawingViewSpec['section']>): DrawingViewSpec['section'] => {
    if ('normal' in section) {
      const [at, normal] = [new Vector3(...section.at), new Vector3(...section.normal).normalize()];
      const shift = revision.followPlane(normal, at.dot(normal)) - at.dot(normal);
      return { ...section, at: savedPoint(at.addScaledVector(normal, shift), numbers) };
    }
    if (section.at === undefined) return section;
    const at = revision.followPlane(Object.assign(new Vector3(), { [section.axis]: 1 }), section.at);
    return { ...section, at: savedPoint(new Vector3(at, 0, 0), numbers)[0] };
  };
  return views.map(({ section, detail, ...view }) => ({
    ...view,
    ...(section && { section: cutFor(section) }),
    ...(detail && { detail: { ...detail, at: followed(detail.at) } }),
  }));
}
