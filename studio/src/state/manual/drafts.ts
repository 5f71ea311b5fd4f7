import { computed, effect, signal } from '@preact/signals';
import type { StepMoment, StepShot } from 'inkwright/figure';
import { messageOf } from '../notices.js';
import { pagesFailure } from '../pages/pages.js';
import { pxPerMm } from '../pages/zoom.js';
import { project, projectId } from '../project.js';
import { drawable } from '../scene.js';
import { deviceFault, selection } from '../view.js';
import { askPlanner, isPlanned, outlined } from './outline.js';
import { bodiesOf, entriesOf } from './plan.js';
import { grown, type Rectangle } from './steering.js';
import { chosenIndex, chosenPlace, stepIdOf, steps } from './steps.js';

/** The chosen step while it is turned, dragged or played. It lies over the step's picture on the page. */
export interface Draft extends StepMoment {
  shot: StepShot;
  /** Set when it may reach out of its frame, by this many millimetres. */
  bleedMm?: number;
  /** Set once it has been written to the file. It stays until its page has been drawn again. */
  isDropped?: boolean;
}

const THUMBNAIL_PX = 224;
const MOST_DRAFT_PX = 1100;
/** A step plays for this long, and rests at its end. */
const PLAY_MS = { moving: 1800, resting: 700 };

export const draft = signal<Draft | undefined>(undefined);
export const draftImage = signal<{ image: ImageBitmap; frame: Rectangle } | undefined>(undefined);
/** Around the picked parts. */
export const ringImage = signal<ImageBitmap | undefined>(undefined);
/** By the id of a step. One that is out of date stays until it is drawn again. */
export const thumbnails = signal(new Map<string, { key: string; image: ImageBitmap }>());
export const draftFailure = signal<string | undefined>(undefined);
export const isPlaying = computed(() => draft.value?.t !== undefined);
/** How the chosen step is seen now. */
export const shownShot = computed((): StepShot | undefined => draft.value?.shot ?? chosenPlace.value);

projectId.subscribe(() => {
  thumbnails.value = new Map();
});

const widthOf = ({ frame }: StepShot): number =>
  Math.min(MOST_DRAFT_PX, Math.ceil(frame.width * pxPerMm.peek() * Math.max(1.5, devicePixelRatio)));

const thumbnailKeys = computed(() => {
  const { style, parameters, background, models } = drawable.value?.scene ?? {};
  const looks = [style, parameters, background, models?.map(({ up, ...rest }) => rest), outlined.value?.manual?.up];
  const common = JSON.stringify([drawable.value?.models.map(({ key }) => key), looks]);
  return steps.value.map(({ builds, entries, view }, index) => {
    const there = bodiesOf(entriesOf(steps.value.slice(0, index), builds)).sort();
    return JSON.stringify([there, entries.map(({ path }) => path), view]) + common;
  });
});

/** As text, so that a page that arrives unchanged draws nothing. */
const wantedRing = computed((): string | undefined => {
  const place = chosenPlace.value;
  if (!place || draft.value || selection.value.length === 0) return undefined;
  const { project: _, ...shot } = place;
  return JSON.stringify([chosenIndex.value, shot, selection.value, thumbnailKeys.value[chosenIndex.value]]);
});

/** Draws the draft, the ring and the thumbnails, in that order of need, whenever one is out of date. Gives what ends that. */
export function followDrafts(): () => void {
  const isBusy = signal(false);
  const done: { draft?: Draft; ring?: string } = {};

  const nextJob = (): (() => Promise<void>) | undefined => {
    const [wanted, ring] = [draft.value, wantedRing.value];
    if (wanted && wanted !== done.draft && !(wanted.isDropped && done.draft)) {
      return async () => {
        done.draft = wanted;
        const { shot: given, bleedMm = 0, isDropped, ...moment } = wanted;
        const shot = { ...given, frame: grown(given.frame, bleedMm) };
        const image = await askPlanner((planner) => planner.draft(moment, shot, widthOf(shot)));
        if (draft.peek()) draftImage.value = { image, frame: shot.frame };
      };
    }
    if (wanted && !wanted.isDropped) return undefined;
    if (ring && ring !== done.ring) {
      return async () => {
        done.ring = ring;
        const [index, shot, bodies] = JSON.parse(ring);
        const image = await askPlanner((planner) => planner.ring(index, shot, bodies, widthOf(shot)));
        if (wantedRing.peek() === ring) ringImage.value = image;
      };
    }
    return thumbnailJob();
  };

  const stops = [
    effect(() => {
      const job = isPlanned.value && !isBusy.value && !deviceFault.value && nextJob();
      if (!job) return;
      isBusy.value = true;
      void job()
        .then(() => undefined, messageOf)
        .then((failure) => {
          draftFailure.value = failure;
          if (failure && isPlaying.value) draft.value = undefined;
        })
        .finally(() => {
          isBusy.value = false;
        });
    }),
    wantedRing.subscribe(() => {
      ringImage.value = done.ring = undefined;
    }),
    effect(() => {
      const { index, isDropped } = draft.value ?? {};
      const isOnPage = isDropped && (chosenPlace.value?.project === project.value || pagesFailure.value);
      if (isOnPage || index !== chosenIndex.value) draft.value = draftImage.value = done.draft = undefined;
    }),
  ];
  return () => {
    for (const stop of stops) stop();
    draft.value = draftImage.value = undefined;
  };
}

const tried = new Map<string, string>();

/** The one nearest to the chosen step comes first. */
function thumbnailJob(): (() => Promise<void>) | undefined {
  const [all, keys] = [steps.value, thumbnailKeys.value];
  const ids = all.map(stepIdOf);
  const isStale = (at: number): boolean =>
    all[at].entries.length > 0 && thumbnails.value.get(ids[at])?.key !== keys[at] && tried.get(ids[at]) !== keys[at];
  const distanceOf = (at: number): number => Math.abs(at - chosenIndex.value);
  const [index] = [...all.keys()].filter(isStale).sort((a, b) => distanceOf(a) - distanceOf(b));
  if (index === undefined) return undefined;
  return async () => {
    tried.set(ids[index], keys[index]);
    const image = await askPlanner((planner) => planner.thumbnail(index, all[index].view, THUMBNAIL_PX));
    tried.delete(ids[index]);
    const kept = [...thumbnails.peek()].filter(([id]) => ids.includes(id));
    thumbnails.value = new Map(kept).set(ids[index], { key: keys[index], image });
  };
}

/** Shows the chosen step's parts going to their seats, or stops that. */
export function togglePlay(): void {
  const [index, shot] = [chosenIndex.value, shownShot.value];
  if (isPlaying.value || !shot) {
    draft.value = undefined;
    return;
  }
  let shown: Draft = { index, shot, t: 0 };
  let startedAt: number | undefined;
  const advance = (now: number): void => {
    if (draft.peek() !== shown) return;
    // The clock waits for the first picture, for which shaders may have to be compiled.
    if (draftImage.peek()) startedAt ??= now;
    const elapsedMs = now - (startedAt ?? now);
    const t = Math.min(1, elapsedMs / PLAY_MS.moving);
    if (t !== shown.t) shown = { ...shown, t };
    draft.value = elapsedMs < PLAY_MS.moving + PLAY_MS.resting ? shown : undefined;
    requestAnimationFrame(advance);
  };
  draft.value = shown;
  requestAnimationFrame(advance);
}
