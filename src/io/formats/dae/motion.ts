import { AnimationClip, type KeyframeTrack, MathUtils, Matrix4, type Object3D, Vector3 } from 'three';
import { grouped } from '../../../mesh/grouped.js';
import { bakeMotion, type Curve, sampleTimes, valueAt } from '../../animation/baking.js';
import type { XmlElement } from '../../bytes/xml.js';
import { type Collada, namesOf, numbersOf } from './document.js';

const MEMBERS: Record<string, number> = { X: 0, Y: 1, Z: 2, ANGLE: 3 };

const vector = (values: ArrayLike<number>, at = 0): Vector3 => new Vector3().fromArray(values, at);

export function rowMajor(values: ArrayLike<number>, at = 0): Matrix4 {
  return new Matrix4().fromArray(values, at).transpose();
}

const STEPS = new Map<string, (values: Float64Array) => Matrix4>([
  ['matrix', rowMajor],
  ['translate', (values) => new Matrix4().makeTranslation(vector(values))],
  ['scale', (values) => new Matrix4().scale(vector(values))],
  ['rotate', (values) => new Matrix4().makeRotationAxis(vector(values).normalize(), MathUtils.degToRad(values[3]))],
  [
    'lookat',
    (values) => new Matrix4().lookAt(vector(values), vector(values, 3), vector(values, 6)).setPosition(vector(values)),
  ],
]);

/** The product of a node's transform elements. */
export function placeOf(node: XmlElement, valuesOf: (step: XmlElement) => Float64Array = numbersOf): Matrix4 {
  const place = new Matrix4();
  for (const step of node.children) {
    const toMatrix = STEPS.get(step.name);
    if (toMatrix) place.multiply(toMatrix(valuesOf(step)));
  }
  return place;
}

/** A curve that drives one number of one transform element. */
interface Driver extends Curve {
  node: XmlElement;
  step: XmlElement;
  member: number;
}

/** `objects` holds what each node became. A file that declares no clips has one of all its animation. */
export function readClips(document: Collada, objects: Map<XmlElement, Object3D[]>): AnimationClip[] {
  const declared = document.root.all('library_animation_clips', 'animation_clip').map((clip) => ({
    name: clip.attributes.name ?? clip.attributes.id ?? 'default',
    start: Number(clip.attributes.start ?? 0) || 0,
    end: Number(clip.attributes.end) || undefined,
    animations: clip
      .all('instance_animation')
      .flatMap(({ attributes }) => document.find(attributes.url, 'animation') ?? []),
  }));
  const whole = { name: 'default', start: 0, end: undefined, animations: document.root.all('library_animations') };
  return (declared.length > 0 ? declared : [whole]).flatMap(({ name, start, end, animations }) => {
    const channels = animations
      .flatMap((animation) => animation.tree())
      .filter((element) => element.name === 'channel');
    const byNode = grouped(
      channels.flatMap((channel) => driversOf(document, channel)),
      ({ node }) => node,
    );
    const tracks = [...byNode].flatMap(([node, drivers]): KeyframeTrack[] => {
      const placeAt = (time: number): Matrix4 =>
        placeOf(node, (step) => {
          const values = numbersOf(step);
          for (const driver of drivers) if (driver.step === step) values[driver.member] = valueAt(driver, time);
          return values;
        });
      // Between its keys, a whole matrix turns better as a quaternion than number by number.
      const times =
        drivers.every(({ step }) => step.name === 'matrix') && drivers.length === 16
          ? Array.from(drivers[0].times)
          : sampleTimes(drivers);
      return (objects.get(node) ?? []).flatMap((object) => bakeMotion(object, times, start, placeAt));
    });
    return tracks.length > 0 ? [new AnimationClip(name, end === undefined ? -1 : end - start, tracks)] : [];
  });
}

function driversOf(document: Collada, channel: XmlElement): Driver[] {
  const [, id, sid, selector = ''] = /^(.*)\/([^.(]+)(.*)$/.exec(channel.attributes.target ?? '') ?? [];
  const node = document.find(id, 'node');
  const step = node?.children.find(({ attributes }) => attributes.sid === sid);
  const sampler = document.find(channel.attributes.source, 'sampler');
  const [input, output, inTangents, outTangents] = ['INPUT', 'OUTPUT', 'IN_TANGENT', 'OUT_TANGENT'].map((semantic) => {
    const source = document.input(sampler, semantic);
    return source && document.pool(source).values;
  });
  if (!node || !step || !input?.length || !output) return [];
  const kinds = namesOf(document.input(sampler, 'INTERPOLATION'));
  const indices = selector.match(/\d+/g)?.map(Number) ?? [];
  const first = MEMBERS[selector.slice(1).toUpperCase()] ?? (indices[0] ?? 0) + 4 * (indices[1] ?? 0);
  const size = Math.min(16, Math.floor(output.length / input.length));
  return Array.from({ length: size }, (_, axis): Driver => {
    const values = input.map((_time, key) => output[key * size + axis]);
    // A Bézier key has two control points, each a time and a value.
    const slope = (controls: Float64Array, key: number): number => {
      const at = 2 * (key * size + axis);
      return controls[at] === input[key] ? 0 : (controls[at + 1] - values[key]) / (controls[at] - input[key]) || 0;
    };
    const hasControls = inTangents?.length === 2 * output.length && outTangents?.length === inTangents.length;
    const shapeAfter: Curve['shapeAfter'] = (key) => {
      if (kinds[key] === 'STEP') return 'held';
      return kinds[key] === 'BEZIER' && hasControls ? [slope(outTangents, key), slope(inTangents, key + 1)] : undefined;
    };
    return { node, step, member: first + axis, times: input, values, shapeAfter };
  });
}
