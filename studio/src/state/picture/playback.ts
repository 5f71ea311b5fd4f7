import { computed, signal } from '@preact/signals';
import { upVector, viewAngles } from 'inkwright/figure';
import { MathUtils, Vector3 } from 'three';
import { rounded, setSetting } from '../edit.js';
import { scene, style, whenCaughtUp } from '../scene.js';
import { clips, frame, liveTimeS, stageInfo } from '../view.js';
import { anglesOf, backOf, writeCamera } from './camera.js';

// What plays is what an export would hold: it starts at the scene's `time`, and lasts its `duration`.

export const isPlaying = signal(false);

/** The turntable's place on the timeline. The scene file holds it as a view. */
const turnedS = signal(0);

const startS = computed(() => scene.value?.animation.timeS ?? 0);
const turns = computed(() => Boolean(scene.value?.animation.turntable));
const durationS = computed(() => stageInfo.value?.durationS ?? 1);
const boils = computed(() => Number(scene.value?.parameters.boil ?? style.value?.parameters.boil?.default) > 0);

/** Of the clip that plays, and of each moving light. */
const periodsS = computed(() => {
  const { clip, timeS } = scene.value?.animation ?? {};
  const rests = clip === undefined && timeS === undefined && turns.value;
  const played = rests ? undefined : (clips.value.find(({ name }) => name === clip) ?? clips.value[Number(clip ?? 0)]);
  const ofLights = scene.value?.lights.map(({ path }) => Math.abs(path?.periodS ?? 0)) ?? [];
  return [...new Set([played?.duration ?? 0, ...ofLights])].filter((periodS) => periodS > 0);
});

export const canPlay = computed(() => periodsS.value.length > 0 || turns.value || boils.value);

/** The timeline holds a whole turn, or else a whole clip, however little of it is exported. */
export const timelineS = computed(() =>
  turns.value || periodsS.value.length === 0 ? durationS.value : Math.max(...periodsS.value),
);

const originS = computed(() => (turns.value ? turnedS.value : startS.value));

export const playheadS = computed(() =>
  MathUtils.euclideanModulo(originS.value + (liveTimeS.value ?? 0), timelineS.value),
);

let animationFrame = 0;

export function play(): void {
  if (isPlaying.value) return;
  isPlaying.value = true;
  const startMs = performance.now();
  const tick = (): void => {
    liveTimeS.value = ((performance.now() - startMs) / 1000) % durationS.value;
    animationFrame = requestAnimationFrame(tick);
    if (!canPlay.value) stop();
  };
  tick();
}

/** Holds the picture at a place on the timeline, without writing that down yet. */
export function scrubTo(placeS: number): void {
  stop();
  liveTimeS.value = placeS - originS.value;
}

/** The moment becomes the scene's `time`, and the turn its view, so that an export shows what the screen does. */
export function pause(): void {
  const [elapsedS, placeS] = [liveTimeS.value, playheadS.value];
  cancelAnimationFrame(animationFrame);
  isPlaying.value = false;
  if (elapsedS === undefined) return;
  if (periodsS.value.length > 0 || (boils.value && clips.value.length === 0)) {
    setSetting('time', rounded(earliestLike(startS.value + elapsedS), 1, 3), true);
  }
  if (turns.value) turnView((360 * elapsedS) / durationS.value);
  whenCaughtUp(() => {
    if (turns.value) turnedS.value = placeS;
    if (liveTimeS.value === elapsedS) stop();
  });
}

export function stop(): void {
  cancelAnimationFrame(animationFrame);
  isPlaying.value = false;
  liveTimeS.value = undefined;
}

/** The first time with the same pose, where all motions repeat together. */
function earliestLike(timeS: number): number {
  const longestS = Math.max(...periodsS.value, 0);
  const repeats = longestS > 0 && periodsS.value.every((periodS) => Number.isInteger(rounded(longestS / periodS, 1)));
  return repeats ? MathUtils.euclideanModulo(timeS, longestS) : Math.max(0, timeS);
}

function turnView(degrees: number): void {
  const [camera, pose, staged] = [scene.value?.camera, frame.value?.pose, stageInfo.value];
  if (!camera || !pose || !staged) return;
  if (!camera.position) {
    const { view: given, viewIsDefault } = camera;
    const { azimuthDeg, elevationDeg } = given === 'best' || viewIsDefault ? anglesOf(backOf(pose)) : viewAngles(given);
    const turnedDeg = MathUtils.euclideanModulo(azimuthDeg + degrees + 180, 360) - 180;
    const view = { azimuthDeg: rounded(turnedDeg, 1, 2), elevationDeg: rounded(elevationDeg, 1, 2) };
    writeCamera({ ...camera, view }, 'time');
    return;
  }
  const [axis, pivot] = [upVector(staged.up), new Vector3(...staged.center)];
  const turned = (point: readonly number[]): [number, number, number] =>
    new Vector3(...point).sub(pivot).applyAxisAngle(axis, MathUtils.degToRad(degrees)).add(pivot).toArray();
  writeCamera({ ...camera, position: turned(pose.position), target: turned(pose.target) }, 'time');
}
