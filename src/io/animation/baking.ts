import {
  type KeyframeTrack,
  type Matrix4,
  type Object3D,
  Quaternion,
  QuaternionKeyframeTrack,
  Vector3,
  VectorKeyframeTrack,
} from 'three';

/** Curves and turns between keys are followed in steps no longer than a frame at 24 a second. */
const LONGEST_STEP_S = 1 / 23;
const MOST_STEPS = 64;

/** One animated number. */
export interface Curve {
  times: ArrayLike<number>;
  values: ArrayLike<number>;
  /** How the value runs on from a key: held, straight (undefined), or with these slopes a second at the two ends. */
  shapeAfter(key: number): 'held' | [number, number] | undefined;
}

export function valueAt({ times, values, shapeAfter }: Curve, time: number): number {
  let key = 0;
  for (let high = times.length - 1; key < high; ) {
    const middle = (key + high + 1) >> 1;
    if (times[middle] <= time) key = middle;
    else high = middle - 1;
  }
  const shape = shapeAfter(key);
  if (time <= times[key] || key === times.length - 1 || shape === 'held') return values[key];
  const span = times[key + 1] - times[key];
  return hermite(values[key], values[key + 1], (time - times[key]) / span, shape && [shape[0] * span, shape[1] * span]);
}

/** From `from` to `to` as `t` goes from 0 to 1, with these slopes at the ends; straight without them. */
export function hermite(from: number, to: number, t: number, slopes?: [number, number]): number {
  if (!slopes) return from + t * (to - from);
  return from + t * t * (3 - 2 * t) * (to - from) + t * (1 - t) * ((1 - t) * slopes[0] - t * slopes[1]);
}

/** The times of all the curves' keys, and enough between them. */
export function sampleTimes(curves: Curve[]): number[] {
  const keys = new Set<number>();
  for (const { times, shapeAfter } of curves) {
    for (let key = 0; key < times.length; key++) {
      keys.add(times[key]);
      // A held value changes at once, not over the whole step before.
      if (key > 0 && shapeAfter(key - 1) === 'held') keys.add(times[key] - (times[key] - times[key - 1]) / 1000);
    }
  }
  const sorted = [...keys].filter(Number.isFinite).sort((a, b) => a - b);
  return sorted.flatMap((time, key) => {
    const span = (sorted[key + 1] ?? time) - time;
    const length = Math.max(1, Math.min(Math.ceil(span / LONGEST_STEP_S), MOST_STEPS));
    return Array.from({ length }, (_, step) => time + (span * step) / length);
  });
}

/** Tracks that take an object through the places that `placeAt` gives; their times count from `startS`. */
export function bakeMotion(
  object: Object3D,
  times: number[],
  startS: number,
  placeAt: (time: number) => Matrix4,
): KeyframeTrack[] {
  if (times.length === 0) return [];
  const [positions, rotations, scales] = [3, 4, 3].map((size) => new Float32Array(size * times.length));
  const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];
  for (const [key, time] of times.entries()) {
    placeAt(time).decompose(position, rotation, scale);
    position.toArray(positions, 3 * key);
    (Number.isNaN(rotation.w) ? rotation.identity() : rotation.normalize()).toArray(rotations, 4 * key);
    scale.toArray(scales, 3 * key);
  }
  const clipTimes = Float32Array.from(times, (time) => time - startS);
  object.matrixAutoUpdate = true;
  return [
    new VectorKeyframeTrack(`${object.uuid}.position`, clipTimes, positions),
    new QuaternionKeyframeTrack(`${object.uuid}.quaternion`, clipTimes, rotations),
    new VectorKeyframeTrack(`${object.uuid}.scale`, clipTimes, scales),
  ];
}
