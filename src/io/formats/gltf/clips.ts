import {
  AnimationClip,
  InterpolateDiscrete,
  InterpolateLinear,
  type KeyframeTrack,
  type Mesh,
  NumberKeyframeTrack,
  type Object3D,
  QuaternionKeyframeTrack,
  VectorKeyframeTrack,
} from 'three';
import { damaged, referred } from '../../../spec/faults.js';
import { hermite } from '../../animation/baking.js';
import type { Asset } from './asset.js';

const PROPERTIES: Record<string, { property: string; Track: typeof VectorKeyframeTrack; itemSize?: number }> = {
  translation: { property: 'position', Track: VectorKeyframeTrack, itemSize: 3 },
  rotation: { property: 'quaternion', Track: QuaternionKeyframeTrack, itemSize: 4 },
  scale: { property: 'scale', Track: VectorKeyframeTrack, itemSize: 3 },
  weights: { property: 'morphTargetInfluences', Track: NumberKeyframeTrack },
};
const NODE_POINTER = /^\/nodes\/(\d+)\/(translation|rotation|scale|weights)$/;

/** Cubic splines become straight pieces this short, so that a clip is plain data. */
const SPLINE_STEP_S = 1 / 120;
const MOST_SPLINE_STEPS = 64;

/** `nodes` are the objects in the scene by their number; `drawn` lists each one's meshes, lines and points. */
export async function readClips(
  asset: Asset,
  nodes: Map<number, Object3D>,
  drawn: Map<number, Mesh[]>,
): Promise<AnimationClip[]> {
  const clips: AnimationClip[] = [];
  for (const [number, { name, channels, samplers }] of (asset.json.animations ?? []).entries()) {
    const tracks: KeyframeTrack[] = [];
    for (const { sampler, target: written } of channels) {
      const pointer = written.extensions?.KHR_animation_pointer?.pointer;
      const [, pointedNode, path = written.path] = NODE_POINTER.exec(pointer ?? '') ?? [];
      const target = { node: pointedNode ? Number(pointedNode) : written.node, path };
      if (pointer && !pointedNode && !pointer.startsWith('/cameras/'))
        asset.reading.leaveOut('keys for materials, lights or visibility', String(name || `animation_${number}`));
      const node = nodes.get(target.node as number);
      if (!node || !Object.hasOwn(PROPERTIES, target.path)) continue;
      const { property, Track, itemSize } = PROPERTIES[target.path];
      const { input, output, interpolation } = referred(samplers[sampler], `animation sampler ${sampler}`);
      let times = (await asset.values(input)).array.slice();
      let values = (await asset.values(output)).array.slice();
      if (times.length === 0) continue;
      if (interpolation === 'CUBICSPLINE') [times, values] = sampleSpline(times, values, itemSize === 4, asset);
      if (itemSize && values.length !== itemSize * times.length)
        throw damaged(`the keys of clip ${number} do not add up`);
      const morphing = drawn
        .get(target.node as number)
        ?.filter((mesh) => mesh.morphTargetInfluences?.length === values.length / times.length);
      for (const { uuid } of itemSize ? [node] : (morphing ?? [])) {
        tracks.push(
          new Track(
            `${uuid}.${property}`,
            times,
            values,
            interpolation === 'STEP' ? InterpolateDiscrete : InterpolateLinear,
          ),
        );
      }
    }
    clips.push(new AnimationClip(String(name || `animation_${number}`), -1, tracks));
  }
  return clips;
}

/** Each key holds an in-tangent, a value and an out-tangent; between keys runs a Hermite curve. */
function sampleSpline(
  times: Float32Array,
  keys: Float32Array,
  isRotation: boolean,
  asset: Asset,
): Float32Array<ArrayBuffer>[] {
  const size = Math.floor(keys.length / times.length / 3);
  const stepsAfter = times.map(
    (time, key) => Math.min(Math.max(Math.round((times[key + 1] - time) / SPLINE_STEP_S), 1), MOST_SPLINE_STEPS) || 1,
  );
  const count = stepsAfter.reduce((sum, steps) => sum + steps, 0);
  asset.reserve(4 * count * (size + 1));
  const sampledTimes = new Float32Array(count);
  const sampled = new Float32Array(count * size);
  let sample = 0;
  for (const [key, time] of times.entries()) {
    const following = Math.min(key + 1, times.length - 1);
    const span = times[following] - time;
    for (let step = 0; step < stepsAfter[key]; step++, sample++) {
      const t = step / stepsAfter[key];
      const value = sampled.subarray(sample * size, (sample + 1) * size);
      for (let axis = 0; axis < size; axis++) {
        const [from, to] = [3 * key * size + axis, 3 * following * size + axis];
        value[axis] = hermite(keys[from + size], keys[to + size], t, [span * keys[from + 2 * size], span * keys[to]]);
      }
      if (isRotation) value.set(value.map((part) => part / Math.hypot(...value)));
      sampledTimes[sample] = time + t * span;
    }
  }
  return [sampledTimes, sampled];
}
