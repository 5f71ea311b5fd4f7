import { InkRenderer, STYLES } from 'inkwright';
import { AnimationMixer, MathUtils, NeutralToneMapping, PerspectiveCamera, Scene, Vector3, WebGLRenderer } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { createDaylight } from './daylight.js';
import { heightAt, POND, WORLD_RADIUS } from './terrain.js';
import { createWalker } from './walker.js';
import { createWorld } from './world.js';

const WALKING_SPEED = 2.6;
const WALKER_RADIUS = 0.4;
const EYE_HEIGHT = 1.9;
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
walker.root.traverse((piece) => Object.assign(piece, { castShadow: true, receiveShadow: true }));
export const scene = new Scene().add(world.root, walker.root);
const daylight = createDaylight(scene);
const mixer = new AnimationMixer(walker.root);
const walk = mixer.clipAction(walker.clips[0]).setEffectiveWeight(0).play();

const renderer = new WebGLRenderer({ canvas: document.querySelector('canvas') });
renderer.shadowMap.enabled = true;
renderer.toneMapping = NeutralToneMapping;
export const ink = new InkRenderer(renderer);

export const camera = new PerspectiveCamera(45, 1, 0.5, 700);
camera.position.set(0, 3.6, 10);
const controls = new OrbitControls(camera, renderer.domElement);
Object.assign(controls, { enablePan: false, minDistance: 3, maxDistance: 40, maxPolarAngle: 1.52 });
controls.target.y = EYE_HEIGHT;

// The form's fields are also the page's URL parameters: ?style=hatch&time=night. The style `three` is no style at all.
const form = document.querySelector('form');
const pickers = { style: form.querySelector('[name=style]'), time: form.querySelector('[name=time]') };
const url = new URLSearchParams(location.search);
pickers.style.append(...Object.keys(STYLES).map((name) => new Option(name, name, false, name === 'crayon')));

export function choose(choices) {
  for (const [name, picker] of Object.entries(pickers)) {
    if ([...picker.options].some(({ value }) => value === choices[name])) picker.value = choices[name];
  }
  if (pickers.style.value !== 'three') ink.style = pickers.style.value;
  daylight.set(pickers.time.value);
}
choose(Object.fromEntries(url));
form.addEventListener('change', ({ target }) => {
  choose({});
  history.replaceState(null, '', `?${new URLSearchParams(new FormData(form))}`);
  target.blur();
});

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

  heading.applyAxisAngle(camera.up, controls.getAzimuthalAngle());
  const turn =
    MathUtils.euclideanModulo(Math.atan2(heading.x, heading.z) - rotation.y + Math.PI, 2 * Math.PI) - Math.PI;
  rotation.y += MathUtils.damp(0, turn, 12, seconds);
  position.setY(0).add(heading.setLength(WALKING_SPEED * seconds));
  position.clampLength(0, WORLD_RADIUS / 2);
  const keepFrom = ({ x, z }, radius) => {
    const centre = new Vector3(x, 0, z);
    position.sub(centre).clampLength(radius, Infinity).add(centre);
  };
  for (const prop of world.props) keepFrom(prop.position, prop.userData.radius + WALKER_RADIUS);
  keepFrom(POND, POND.radius);
  position.y = heightAt(position.x, position.z);
}

function follow({ x, y, z }) {
  const head = new Vector3(x, y + EYE_HEIGHT, z);
  camera.position.add(head).sub(controls.target);
  camera.position.y = Math.max(camera.position.y, heightAt(camera.position.x, camera.position.z) + 1);
  controls.target.copy(head);
  controls.update();
}

function fitWindow() {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener('resize', fitWindow);
fitWindow();

export function draw(milliseconds) {
  const seconds = Math.min(milliseconds / 1000 - ink.time, 0.25);
  ink.time = world.time.value = milliseconds / 1000;
  steer(seconds);
  mixer.update(seconds);
  follow(walker.root.position);
  daylight.follow(walker.root.position);
  (pickers.style.value === 'three' ? renderer : ink).render(scene, camera);
}

// ?paused draws nothing until `draw` is called.
if (!url.has('paused')) renderer.setAnimationLoop(draw);
