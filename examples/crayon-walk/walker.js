import {
  AnimationClip,
  Bone,
  CapsuleGeometry,
  CylinderGeometry,
  Euler,
  Float32BufferAttribute,
  Group,
  MathUtils,
  MeshStandardMaterial,
  Quaternion,
  QuaternionKeyframeTrack,
  Skeleton,
  SkinnedMesh,
  SphereGeometry,
  TorusGeometry,
  Uint16BufferAttribute,
  Vector3,
  VectorKeyframeTrack,
} from 'three';

// A bear cub in a raincoat, about 2 units tall, facing +z.
const FUR = '#c9843f';
const MUZZLE = '#f6dcae';
const DARK = '#3b2a24';
const COAT = '#f7c62f';
const SCARF = '#e2412f';
const BOOTS = '#2f6fd0';
const SIDES = { Left: 1, Right: -1 };
const STRIDE_S = 0.9;

/** Each joint's parent, and its place in the rest pose. */
const JOINTS = {
  Hips: [undefined, [0, 0.72, 0]],
  Head: ['Hips', [0, 1.32, 0]],
  ...Object.fromEntries(
    Object.entries(SIDES).flatMap(([side, x]) => [
      [`${side}Thigh`, ['Hips', [0.15 * x, 0.72, 0]]],
      [`${side}Knee`, [`${side}Thigh`, [0.15 * x, 0.42, 0]]],
      [`${side}Shoulder`, ['Hips', [0.33 * x, 1.2, 0]]],
      [`${side}Elbow`, [`${side}Shoulder`, [0.41 * x, 0.96, 0]]],
    ]),
  ),
};

const ball = (radius, place, squash = [1, 1, 1]) =>
  new SphereGeometry(radius, 24, 16).scale(...squash).translate(...place);
const limb = (radius, length, place, lean = 0) =>
  new CapsuleGeometry(radius, length, 6, 14, 10).rotateZ(lean).translate(...place);

/** Name, colour, shape, and the joints that move it: one, or an upper and a lower that share it by height. */
function pieces() {
  return [
    ['Coat', COAT, new CylinderGeometry(0.22, 0.45, 0.74, 28, 4).translate(0, 0.97, 0).scale(1, 1, 0.85), 'Hips'],
    ['Scarf', SCARF, new TorusGeometry(0.23, 0.09, 12, 28).rotateX(Math.PI / 2).translate(0, 1.3, 0), 'Hips'],
    ['Face', FUR, ball(0.42, [0, 1.7, 0.02], [1.08, 0.95, 1]), 'Head'],
    ['Muzzle', MUZZLE, ball(0.18, [0, 1.6, 0.36], [1.15, 0.85, 1]), 'Head'],
    ['Nose', DARK, ball(0.065, [0, 1.66, 0.53], [1.2, 0.85, 0.8]), 'Head'],
    ...Object.entries(SIDES).flatMap(([side, x]) => [
      [`${side} ear`, FUR, ball(0.15, [0.32 * x, 2.03, 0], [1, 1, 0.55]), 'Head'],
      [`${side} eye`, DARK, ball(0.048, [0.17 * x, 1.8, 0.385]), 'Head'],
      [`${side} sleeve`, COAT, limb(0.1, 0.4, [0.37 * x, 1.01, 0], 0.38 * x), `${side}Shoulder`, `${side}Elbow`],
      [`${side} paw`, FUR, ball(0.105, [0.48 * x, 0.73, 0]), `${side}Elbow`],
      [`${side} leg`, FUR, limb(0.105, 0.5, [0.15 * x, 0.46, 0]), `${side}Thigh`, `${side}Knee`],
      [`${side} boot`, BOOTS, ball(0.15, [0.15 * x, 0.12, 0.06], [0.9, 0.82, 1.4]), `${side}Knee`],
    ]),
  ];
}

function skin(geometry, upper, lower = upper) {
  const names = Object.keys(JOINTS);
  const jointY = JOINTS[lower][1][1];
  const { position } = geometry.attributes;
  const shares = Array.from({ length: position.count }, (_, vertex) =>
    upper === lower ? 1 : MathUtils.smoothstep(position.getY(vertex), jointY - 0.12, jointY + 0.12),
  );
  const joints = shares.flatMap((share) => [names.indexOf(upper), share < 1 ? names.indexOf(lower) : 0, 0, 0]);
  const weights = shares.flatMap((share) => [share, 1 - share, 0, 0]);
  return geometry
    .setAttribute('skinIndex', new Uint16BufferAttribute(joints, 4))
    .setAttribute('skinWeight', new Float32BufferAttribute(weights, 4));
}

function walkClip() {
  const times = Array.from({ length: 25 }, (_, key) => (key / 24) * STRIDE_S);
  const phases = times.map((time) => (time / STRIDE_S) * 2 * Math.PI);
  const turn = (joint, angles) =>
    new QuaternionKeyframeTrack(
      `${joint}.quaternion`,
      times,
      phases.flatMap((phase) => new Quaternion().setFromEuler(new Euler(...angles(phase))).toArray()),
    );
  const bob = phases.flatMap((phase) => [0, 0.69 + 0.03 * Math.cos(2 * phase), 0]);
  return new AnimationClip('Walk', STRIDE_S, [
    new VectorKeyframeTrack('Hips.position', times, bob),
    turn('Hips', (phase) => [0.05, 0.12 * Math.sin(phase), 0.04 * Math.cos(phase)]),
    turn('Head', (phase) => [0.04 * Math.sin(2 * phase), -0.1 * Math.sin(phase), -0.05 * Math.cos(phase)]),
    ...Object.entries(SIDES).flatMap(([side, x]) => [
      turn(`${side}Thigh`, (phase) => [0.6 * x * Math.sin(phase) - 0.15, 0, 0]),
      turn(`${side}Knee`, (phase) => [0.1 + 0.9 * Math.max(0, -x * Math.cos(phase + 0.5)), 0, 0]),
      turn(`${side}Shoulder`, (phase) => [-0.7 * x * Math.sin(phase), 0, 0]),
      turn(`${side}Elbow`, (phase) => [-0.45 - 0.3 * x * Math.sin(phase), 0, 0]),
    ]),
  ]);
}

/** The skinned character and its walk. */
export function createWalker() {
  const root = Object.assign(new Group(), { name: 'Bear' });
  const bones = {};
  for (const [name, [parent, place]] of Object.entries(JOINTS)) {
    bones[name] = Object.assign(new Bone(), { name });
    bones[name].position.fromArray(place).sub(new Vector3().fromArray(parent ? JOINTS[parent][1] : [0, 0, 0]));
    (bones[parent] ?? root).add(bones[name]);
  }
  root.updateMatrixWorld();
  const skeleton = new Skeleton(Object.values(bones));
  for (const [name, color, geometry, ...joints] of pieces()) {
    const mesh = new SkinnedMesh(skin(geometry, ...joints), new MeshStandardMaterial({ color }));
    root.add(Object.assign(mesh, { name }));
    mesh.bind(skeleton);
  }
  return { root, clips: [walkClip()] };
}
