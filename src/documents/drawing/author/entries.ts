import { type DimensionSpec, FEATURE_KEYS, type FeatureKey } from '../../../spec/drawing.js';
import type { Vec3 } from '../../../spec/parameters.js';

/** Undefined for a length or an angle. */
export const keyOf = (spec: DimensionSpec): FeatureKey | undefined => FEATURE_KEYS.find((key) => spec[key]);

/** That of a note. */
export const pointOf = (spec: DimensionSpec): Vec3 => FEATURE_KEYS.map((key) => spec[key]).find(Boolean) as Vec3;

/** Its view and its points, as a scene file has them. */
export function quoted(spec: DimensionSpec): string {
  const points = ([...FEATURE_KEYS, 'vertex', 'from', 'to'] as const).flatMap((key) =>
    spec[key] ? `${key}: [${spec[key].join(', ')}]` : [],
  );
  return `{ ${[...(spec.in ? [`in: ${spec.in}`] : []), ...points, ...(spec.along ? [`along: ${spec.along}`] : [])].join(', ')} }`;
}
