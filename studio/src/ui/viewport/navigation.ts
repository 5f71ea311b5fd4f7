import type { CameraSpec, Scene } from 'inkwright/figure';
import { OrthographicCamera, PerspectiveCamera, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { CameraPose } from '../../engine/types.js';
import { setSetting } from '../../state/edit.js';
import { type Notice, notify } from '../../state/notices.js';
import { anglesOf, backOf, isAlong, leaning, modelUp, upFor, writeCamera } from '../../state/picture/camera.js';
import { scene, whenCaughtUp } from '../../state/scene.js';
import { frame, liveCamera } from '../../state/view.js';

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
    let isRefused = false;
    own.addEventListener('change', () => {
      const refusal = refusalOf(scene.value as Scene, isTurn(own, pose));
      if (refusal && !isRefused) notify(refusal);
      isRefused ||= refusal !== undefined;
      if (isRefused) return;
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
    if (event.target !== element) return;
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
  // Straight above or below, a placed camera's `up` only tells how it is turned.
  camera.up.copy(spec.position && isAlong(backOf(pose), modelUp()) ? modelUp() : new Vector3(...pose.up));
  camera.position.fromArray(pose.target).add(leaning(pose, camera.up));
  const controls = new OrbitControls(camera, element);
  controls.target.fromArray(pose.target);
  controls.update();
  camera.updateMatrixWorld();
  return controls;
}

/** Why a figure's camera cannot be moved so, if it cannot. */
function refusalOf({ sheet, page, scale }: Scene, isOnlyTurned: boolean): Notice | undefined {
  if (sheet) {
    const action = { label: 'Show one view', run: () => setSetting('sheet', false) };
    const detail = 'They are the front, top, side and isometric views, and fill the picture.';
    return { kind: 'note', title: 'Four views cannot be turned or zoomed', detail, action };
  }
  if (!page || !scale || isOnlyTurned) return undefined;
  const action = { label: 'Leave out the scale', run: () => setSetting('scale', 'fit') };
  const detail = 'The scale sets its size, and it stands in the middle of the paper. It can still be turned.';
  return { kind: 'note', title: 'A figure to scale cannot be zoomed or panned', detail, action };
}

function isTurn({ object, target }: OrbitControls, start: CameraPose): boolean {
  const { position, zoom } = object as OrthographicCamera;
  const distance = backOf(start).length();
  const strayed = target.distanceTo(new Vector3(...start.target)) + Math.abs(position.distanceTo(target) - distance);
  return zoom === 1 && strayed < 1e-6 * distance;
}

function specOf(controls: OrbitControls, start: CameraPose, spec: CameraSpec): CameraSpec {
  const { target } = controls;
  const { position, zoom, quaternion, up: axis } = controls.object as OrthographicCamera;
  const back = position.clone().sub(target);
  if (isTurn(controls, start) && !spec.position && !spec.target && !spec.height) {
    const up = axis.equals(modelUp()) ? undefined : axis.toArray();
    return { ...spec, view: anglesOf(back), viewIsDefault: false, up, steady: undefined };
  }
  const up = upFor(back, axis, new Vector3(0, 1, 0).applyQuaternion(quaternion));
  if (isAlong(back, axis)) back.projectOnVector(axis);
  const lens = { fovDeg: start.fovDeg, height: start.height && start.height / zoom };
  return { ...spec, position: back.add(target).toArray(), target: target.toArray(), up, ...lens };
}
