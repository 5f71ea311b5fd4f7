import { InkRenderer } from 'inkwright';
import { AnimationMixer, MathUtils, PerspectiveCamera, Scene, Vector3, WebGLRenderer } from 'three';
import { createWalker } from './walker.js';
import { createWorld, MEADOW_RADIUS } from './world.js';

const WALKING_SPEED = 2.2;
const WALKER_RADIUS = 0.4;
const CAMERA_OFFSET = new Vector3(0, 4, 10.5);
const DIRECTIONS = {
  ArrowUp: [0, 0, -1],
  ArrowDown: [0, 0, 1],
  ArrowLeft: [-1, 0, 0],
  ArrowRight: [1, 0, 0],
  KeyW: [0, 0, -1],
  KeyS: [0, 0, 1],
  KeyA: [-1, 0, 0],
  KeyD: [1, 0, 0],
};

const world = createWorld();
export const walker = createWalker();
const scene = new Scene().add(world.root, walker.root);
const camera = new PerspectiveCamera(38, 1, 0.5, 60);
const mixer = new AnimationMixer(walker.root);
const walk = mixer.clipAction(walker.clips[0]).setEffectiveWeight(0).play();

const renderer = new WebGLRenderer({ canvas: document.querySelector('canvas') });
export const ink = new InkRenderer(renderer, { style: 'crayon' });

const held = new Set();
addEventListener('keydown', ({ code }) => code in DIRECTIONS && held.add(code));
addEventListener('keyup', ({ code }) => held.delete(code));
addEventListener('blur', () => held.clear());

function steer(seconds) {
  const { position, rotation } = walker.root;
  const heading = new Vector3();
  for (const code of held) heading.add(new Vector3(...DIRECTIONS[code]));
  const isWalking = heading.lengthSq() > 0;
  walk.setEffectiveWeight(MathUtils.damp(walk.getEffectiveWeight(), isWalking ? 1 : 0, 10, seconds));
  if (!isWalking) return;

  const turn =
    MathUtils.euclideanModulo(Math.atan2(heading.x, heading.z) - rotation.y + Math.PI, 2 * Math.PI) - Math.PI;
  rotation.y += MathUtils.damp(0, turn, 12, seconds);
  position.add(heading.setLength(WALKING_SPEED * seconds)).clampLength(0, MEADOW_RADIUS - WALKER_RADIUS);
  for (const prop of world.props) {
    position
      .sub(prop.position)
      .clampLength(prop.userData.radius + WALKER_RADIUS, Infinity)
      .add(prop.position);
  }
}

function fitWindow() {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener('resize', fitWindow);
fitWindow();

renderer.setAnimationLoop((milliseconds) => {
  const seconds = Math.min(milliseconds / 1000 - ink.time, 0.25);
  ink.time = milliseconds / 1000;
  steer(seconds);
  mixer.update(seconds);
  const { position } = walker.root;
  camera.position.copy(position).add(CAMERA_OFFSET);
  camera.lookAt(position.x, 1.5, position.z);
  ink.render(scene, camera);
});
