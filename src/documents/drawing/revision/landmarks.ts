import { Vector3 } from 'three';
import type { Features } from '../../../cad/features/types.js';
import type { DimensionSpec, Landmark, Landmarks } from '../../../spec/drawing.js';
import { isCentred, type Target, targetsOf } from '../author/targets.js';
import { MOST_LISTED } from '../author/thresholds.js';
import { bestOf } from '../directions.js';
import type { Numbers } from '../measure.js';
import { savedPoint } from '../wording/context.js';
import { stationsOf } from './stations.js';

/** A direction is saved with this many decimals. */
const DIRECTION_DECIMALS = 6;

/** How far from its feature a saved point may lie by its rounding alone. */
export function slackOf({ tolerance }: Features, numbers: Numbers): number {
  const [step] = savedPoint(new Vector3(1 / 9, 0, 0), numbers);
  // What rounding takes off 0.111… is a ninth of the last digit that it keeps.
  return 2 * tolerance + 9 * (1 / 9 - step);
}

/** Where the model's planes and features are now, for these saved dimensions to find them after a revision. */
export function landmarksOf(features: Features, specs: DimensionSpec[], numbers: Numbers): Landmarks {
  const slack = slackOf(features, numbers);
  const saved = (value: number): number => savedPoint(new Vector3(value, 0, 0), numbers)[0];
  const groups = targetsOf(features);
  const all = groups.flat();
  const named = new Map<Target, Vector3>();
  for (const spec of specs) {
    for (const kind of ['diameter', 'radius', 'chamfer'] as const) {
      const point = spec[kind] && new Vector3(...spec[kind]);
      const target =
        point &&
        bestOf(
          all.filter((own) => own.kind === kind),
          (own) => -own.distanceTo(point),
        );
      if (target && target.distanceTo(point) < slack) named.set(target, point);
    }
  }
  const ends = specs
    .flatMap(({ from, to, hole, pitchCircle }) => [from, to, hole, pitchCircle])
    .flatMap((own) => (own ? new Vector3(...own) : []));
  const pointsOf = (group: Target[]): Vector3[] => {
    const [{ kind }] = group;
    if (kind === 'diameter') return group.map((target) => named.get(target) ?? target.at);
    if (!isCentred(kind)) return group.flatMap((target) => named.get(target) ?? []);
    const isUsed = (target: Target): boolean => ends.some((end) => target.distanceTo(end) < slack);
    if (kind === 'centre' && !group.some(isUsed) && !specs.some(({ vertex }) => vertex)) return [];
    return group.filter((target, at) => group.length <= MOST_LISTED || at === 0 || isUsed(target)).map(({ at }) => at);
  };
  const [x, y, z] = stationsOf(features).map((stations) => stations.map(saved));
  const listed = groups.map((group): Landmark => {
    const [{ kind, size, axis }] = group;
    const [i, j, k] = axis.toArray().map((value) => Number(value.toFixed(DIRECTION_DECIMALS)) + 0);
    const at = pointsOf(group).map((point) => savedPoint(point, numbers));
    return { kind, size: saved(size), ...(isCentred(kind) && { axis: [i, j, k] }), at };
  });
  return { x, y, z, features: listed.filter(({ at }) => at.length > 0) };
}
