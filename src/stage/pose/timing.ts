import type { AnimationClip } from 'three';
import type { Model } from '../../io/model.js';
import { InkwrightError } from '../../spec/errors.js';
import type { AnimationSpec, Scene } from '../../spec/scene.js';
import { nearestNames } from '../names.js';

const DEFAULT_DURATION_S = 6;

/** The clip that each model plays. A moving figure that asks for no motion plays the first. */
export function chooseClips(
  animation: AnimationSpec,
  models: readonly Model[],
  moving: boolean,
): (AnimationClip | undefined)[] {
  const { clip: wanted, timeS, turntable } = animation;
  if (wanted === undefined) {
    const plays = timeS !== undefined || (moving && !turntable);
    return models.map(({ clips }) => (plays ? clips[0] : undefined));
  }
  const index = /^\d+$/.test(String(wanted)) ? Number(wanted) : -1;
  const chosen = models.map(({ clips }) => clips.find(({ name }) => name === wanted) ?? clips[index]);
  if (chosen.some(Boolean)) return chosen;
  const names = models.flatMap(({ clips }) => clips.map(({ name }) => name));
  const count = Math.max(...models.map(({ clips }) => clips.length));
  const advice =
    count === 0
      ? 'The model has no animation.'
      : `${nearestNames(String(wanted), names)}A number from 0 to ${count - 1} also picks one.`;
  throw new InkwrightError(`There is no clip ${JSON.stringify(wanted)}. ${advice}`);
}

/** A whole number of frames, so that the frame after the last would be the first again. */
export function frameCountOf({ animation, lights }: Scene, clips: readonly (AnimationClip | undefined)[]): number {
  const clipS = Math.max(0, ...clips.map((clip) => clip?.duration ?? 0));
  const lightS = lights.reduce((longest, { path }) => Math.max(longest, Math.abs(path?.periodS ?? 0)), 0);
  const cycleS = clipS || lightS || DEFAULT_DURATION_S;
  // A turn lasts a whole number of cycles, and is not rushed by a short one.
  const cycles = animation.turntable ? Math.max(1, Math.round(DEFAULT_DURATION_S / cycleS)) : 1;
  return Math.max(1, Math.round((animation.durationS ?? cycleS * cycles) * animation.fps));
}
