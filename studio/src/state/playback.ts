import { computed, signal } from '@preact/signals';
import { rounded, setSetting } from './edit.js';
import { scene, whenCaughtUp } from './scene.js';
import { clips, liveTimeS, stageInfo } from './view.js';

export const isPlaying = signal(false);

const hasMovingLights = computed(() => Boolean(scene.value?.lights.some(({ path }) => path)));
export const canPlay = computed(
  () => clips.value.length > 0 || hasMovingLights.value || Boolean(scene.value?.animation.turntable),
);
export const durationS = computed(() => stageInfo.value?.durationS ?? 1);

let animationFrame = 0;

export function play(): void {
  if (isPlaying.value) return;
  isPlaying.value = true;
  const startMs = performance.now() - 1000 * (liveTimeS.value ?? scene.value?.animation.timeS ?? 0);
  const tick = (): void => {
    liveTimeS.value = (performance.now() - startMs) / 1000;
    animationFrame = requestAnimationFrame(tick);
    if (!canPlay.value) stop();
  };
  tick();
}

/** Holds the picture at a time, without writing that time down yet. */
export function scrubTo(timeS: number): void {
  stop();
  liveTimeS.value = timeS;
}

/** The moment becomes the scene's `time`, so that an export shows what the screen does. */
export function pause(): void {
  const timeS = liveTimeS.value;
  const isPosed = clips.value.length > 0 || hasMovingLights.value;
  if (timeS !== undefined && isPosed) setSetting('time', rounded(timeS % durationS.value, 1, 3));
  cancelAnimationFrame(animationFrame);
  isPlaying.value = false;
  whenCaughtUp(() => liveTimeS.value === timeS && stop());
}

export function stop(): void {
  cancelAnimationFrame(animationFrame);
  isPlaying.value = false;
  liveTimeS.value = undefined;
}
