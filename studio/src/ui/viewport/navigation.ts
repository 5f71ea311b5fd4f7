import type { CameraSpec } from 'inkwright/figure';
import { upVector } from 'inkwright/figure';
import { OrthographicCamera, PerspectiveCamera, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { CameraPose } from '../../engine/types.js';
import { anglesOf, backOf, writeCamera } from '../../state/camera.js';
import { scene, whenCaughtUp } from '../../state/scene.js';
import { frame, liveCamera, stageInfo } from '../../state/view.js';

/** A turn of the wheel or a press of a key is over when no other follows within this time. */
const SETTLE_MS = 220;
const KEY_TURN_RAD = Math.PI / 24;
const KEY_PAN_PX = 24;
const KEY_ZOOM = 0.87;

/**
 * Lets mouse, touch and keys steer the camera. Turning alone keeps the model framed, and is written as a `view`; a pan
 * or a zoom places the camera. Gives the function that ends this.
 */
export function steerWith(element: HTMLElement): () => void {
  let controls: OrbitControls | undefined;
  let timer = 0;
  let isHeld = false;

  const settle = (): void => {
    const moved = liveCamera.value;
    if (isHeld || !moved) return;
    writeCamera(moved, 'camera');
    whenCaughtUp(() => {
      if (liveCamera.value === moved) liveCamera.value = undefined;
    });
  };
  const settleAfter = (milliseconds: number): void => {
    clearTimeout(timer);
    timer = window.setTimeout(settle, milliseconds);
  };

  /** Each gesture starts from the picture on the screen, unless it follows on another. */
  const begin = (): void => {
    const [pose, spec] = [frame.value?.pose, scene.value?.camera];
    if (!pose || !spec || isHeld || liveCamera.value) return;
    controls?.dispose();
    const own = controlsAt(pose, spec, element);
    controls = own;
    own.addEventListener('change', () => {
      liveCamera.value = specOf(own, pose, spec);
      settleAfter(SETTLE_MS);
    });
    own.addEventListener('start', () => {
      isHeld = true;
    });
    own.addEventListener('end', () => {
      isHeld = false;
      settleAfter(SETTLE_MS);
    });
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const across = Number(event.key === 'ArrowLeft') - Number(event.key === 'ArrowRight');
    const along = Number(event.key === 'ArrowUp') - Number(event.key === 'ArrowDown');
    const inward = Number(event.key === '+' || event.key === '=') - Number(event.key === '-');
    if (event.ctrlKey || event.metaKey || event.altKey || !(across || along || inward)) return;
    event.preventDefault();
    begin();
    if (inward) controls?.dollyIn(KEY_ZOOM ** inward);
    else if (event.shiftKey) controls?.pan(-across * KEY_PAN_PX, -along * KEY_PAN_PX);
    else if (across) controls?.rotateLeft(across * KEY_TURN_RAD);
    else controls?.rotateUp(along * KEY_TURN_RAD);
  };

  const listening = new AbortController();
  const { signal } = listening;
  // While capturing, so that the new controls get this very event.
  element.addEventListener('pointerdown', begin, { signal, capture: true });
  element.addEventListener('wheel', begin, { signal, capture: true, passive: true });
  element.addEventListener('keydown', onKeyDown, { signal });
  return () => {
    listening.abort();
    controls?.dispose();
    clearTimeout(timer);
    liveCamera.value = undefined;
  };
}

function controlsAt(pose: CameraPose, spec: CameraSpec, element: HTMLElement): OrbitControls {
  const { clientWidth, clientHeight } = element;
  // The controls measure a drag against the whole desk, of which the sheet is a part.
  const deskPerSheet = clientHeight / (element.querySelector('.sheet')?.clientHeight ?? clientHeight);
  const aspect = clientWidth / clientHeight;
  const halfHeight = ((pose.height ?? 0) / 2) * deskPerSheet;
  const camera = pose.fovDeg
    ? new PerspectiveCamera(pose.fovDeg * deskPerSheet, aspect)
    : new OrthographicCamera(-halfHeight * aspect, halfHeight * aspect, halfHeight, -halfHeight);
  camera.up.fromArray(spec.up ?? upVector(stageInfo.value?.up ?? 'y').toArray()).normalize();
  // Straight above or below, only the picture's upward direction tells which way the camera is turned.
  const back = backOf(pose);
  const nudge = -1e-5 * back.length() * Math.sign(back.dot(camera.up));
  camera.position.fromArray(pose.position).addScaledVector(new Vector3(...pose.upward), nudge);
  const controls = new OrbitControls(camera, element);
  controls.target.fromArray(pose.target);
  controls.update();
  camera.updateMatrixWorld();
  return controls;
}

function specOf({ object, target }: OrbitControls, start: CameraPose, spec: CameraSpec): CameraSpec {
  const { position, zoom } = object as OrthographicCamera;
  const back = position.clone().sub(target);
  const distance = backOf(start).length();
  const strayed = target.distanceTo(new Vector3(...start.target)) + Math.abs(back.length() - distance);
  const isTurnAlone = zoom === 1 && strayed < 1e-6 * distance && !spec.position && !spec.target && !spec.height;
  if (isTurnAlone) return { ...spec, view: anglesOf(back), viewIsDefault: false };
  const lens = { fovDeg: start.fovDeg, height: start.height && start.height / zoom };
  return { ...spec, position: position.toArray(), target: target.toArray(), ...lens };
}
