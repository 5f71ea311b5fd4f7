import { AnimationClip, type KeyframeTrack, type Mesh, NumberKeyframeTrack, type Object3D } from 'three';
import { bakeMotion, type Curve, sampleTimes, valueAt } from '../../animation/baking.js';
import type { Reading } from '../../reading.js';
import type { FbxObject } from './objects.js';
import { type Pose, parentFromNode, undoneScales, undoScale } from './transform.js';

const TICKS_PER_S = 46_186_158_000;
const HELD_FLAG = 0x2;
const CUBIC_FLAG = 0x8;

export interface Animated {
  nodes: Map<FbxObject, Object3D[]>;
  compensators: { node: FbxObject; compensator: Object3D }[];
  morphs: { channel: FbxObject; mesh: Mesh; target: number }[];
}

/** For each property of an object, the curve of each of its numbers. */
type Curves = Map<string, (Curve | undefined)[]>;

/** A clip for each stack. Layers are not blended: the lowest that drives a property has it. */
export function readClips(
  stacks: FbxObject[],
  { nodes, compensators, morphs }: Animated,
  reading: Reading,
): AnimationClip[] {
  return stacks.flatMap((stack) => {
    const driven = curvesOf(stack, reading);
    const undoneCurves = (node: FbxObject): Curve[] =>
      undoneScales(node).flatMap((scaler) => all(scaler, /^Lcl Scaling/));
    const all = (object: FbxObject | undefined, wanted: RegExp): Curve[] =>
      [...(driven.get(object as FbxObject) ?? [])].flatMap(([property, curves]) =>
        wanted.test(property) ? curves.filter((curve) => !!curve) : [],
      );
    const poseAt =
      (time: number): Pose =>
      (object, property) => {
        const rest = object.property(property);
        const curves = driven.get(object)?.get(property);
        return (
          curves?.map((curve, axis) =>
            curve ? valueAt(curve, time) : (rest?.[axis] ?? Number(property === 'Lcl Scaling')),
          ) ?? rest
        );
      };
    const [startS, stopS] = ['LocalStart', 'LocalStop'].map((name) => (stack.property(name)?.[0] ?? 0) / TICKS_PER_S);
    const tracks: KeyframeTrack[] = [];
    for (const [node, objects] of nodes) {
      const times = sampleTimes([...all(node, /^Lcl /), ...undoneCurves(node)]);
      if (all(node, /^Visibility$/).some(({ values }) => Array.from(values).some((value) => value !== values[0])))
        reading.leaveOut('keys that hide or show a part', node.name);
      for (const object of objects)
        tracks.push(...bakeMotion(object, times, startS, (time) => parentFromNode(node, poseAt(time))));
    }
    for (const { node, compensator } of compensators) {
      const times = sampleTimes(undoneCurves(node));
      tracks.push(...bakeMotion(compensator, times, startS, (time) => undoScale(node, poseAt(time))));
    }
    for (const { channel, mesh, target } of morphs) {
      const [curve] = all(channel, /^DeformPercent$/);
      const times = curve ? sampleTimes([curve]) : [];
      if (times.length === 0) continue;
      const weights = times.map((time) => valueAt(curve, time) / 100);
      tracks.push(
        new NumberKeyframeTrack(
          `${mesh.uuid}.morphTargetInfluences[${target}]`,
          times.map((time) => time - startS),
          weights,
        ),
      );
    }
    return tracks.length > 0 ? [new AnimationClip(stack.name, stopS > startS ? stopS - startS : -1, tracks)] : [];
  });
}

function curvesOf(stack: FbxObject, reading: Reading): Map<FbxObject, Curves> {
  const driven = new Map<FbxObject, Curves>();
  for (const curveNode of stack.sources('AnimationLayer').flatMap((layer) => layer.sources('AnimationCurveNode'))) {
    for (const { target, property } of curveNode.targets) {
      if (!property) continue;
      const members = /^(DeformPercent|Visibility)$/.test(property) ? [`d|${property}`] : ['d|X', 'd|Y', 'd|Z'];
      const curves = members.map((member) => readCurve(curveNode.driver(member)));
      if (!curves.some(Boolean)) continue;
      if (driven.get(target)?.has(property)) reading.leaveOut('upper animation layers', stack.name);
      else driven.set(target, (driven.get(target) ?? (new Map() as Curves)).set(property, curves));
    }
  }
  return driven;
}

function readCurve(curve: FbxObject | undefined): Curve | undefined {
  const [ticks = [], values = [], flags = [], stored = [], runs = []] = [
    'KeyTime',
    'KeyValueFloat',
    'KeyAttrFlags',
    'KeyAttrDataFloat',
    'KeyAttrRefCount',
  ].map((name) => curve?.record.numbers(name));
  if (ticks.length === 0 || values.length < ticks.length) return undefined;
  // The text form writes these floats as the integers that have their bits.
  const slopes =
    Array.isArray(stored) && stored.every(Number.isInteger) ? new Float32Array(Int32Array.from(stored).buffer) : stored;
  // Runs of keys share their attributes.
  const runOfKey = new Int32Array(ticks.length);
  for (let run = 0, key = 0; run < runs.length && runs[run] > 0; key += runs[run++])
    runOfKey.fill(run, key, key + runs[run]);
  return {
    times: Float64Array.from(ticks, (tick) => tick / TICKS_PER_S),
    values,
    shapeAfter(key) {
      const run = runOfKey[key];
      if (flags[run] & HELD_FLAG) return 'held';
      return flags[run] & CUBIC_FLAG ? [slopes[4 * run] || 0, slopes[4 * run + 1] || 0] : undefined;
    },
  };
}
