import { computed, effect, untracked } from '@preact/signals';
import type { OutlineEntry, StepPlace, StepShot } from 'inkwright/figure';
import type { JSX } from 'preact';
import { draft, draftImage, isPlaying, ringImage, shownShot } from '../../state/manual/drafts.js';
import { outlined } from '../../state/manual/outline.js';
import { idOf } from '../../state/manual/plan.js';
import { grown, patternOf, pointOf } from '../../state/manual/steering.js';
import * as manual from '../../state/manual/steps.js';
import { type ShownPage, shownPages } from '../../state/pages/pages.js';
import { chosenZoom, pxPerMm } from '../../state/pages/zoom.js';
import { project } from '../../state/project.js';
import { showPanel } from '../../state/view.js';
import { Bitmap } from '../controls/bitmap.js';
import { dragFrom, draggable } from '../controls/drag.js';
import { showOnPage, zoomPages } from '../pages/page-navigation.js';
import { grabbing, sliding, turning } from './gestures.js';
import { paperColor } from './paper-color.js';
import { typeStepText } from './step-panel.js';

/** Around a step's cell, where the gutter leaves room, and around what its heading covers. */
const MARGINS_MM = { cell: 2.5, heading: 1 };
/** A page that is narrower than this is too small to work on. */
const LEAST_PAGE_PX = 340;

/** Brings the chosen step into view when it is asked for, and again if its page turns out to be another. */
export function followChosenStep(): () => void {
  let shown = manual.showCount.peek();
  return effect(() => {
    const [count, place] = [manual.showCount.value, manual.chosenPlace.value];
    if (count === shown || !place) return;
    if (place.project === project.value) shown = count;
    untracked(() => {
      const pagePx = shownPages.manual.value[place.page].widthMm * pxPerMm.value;
      if (!chosenZoom.value && pagePx < LEAST_PAGE_PX) zoomPages(LEAST_PAGE_PX / pagePx);
    });
    // By then the pages lie as that zoom has them.
    requestAnimationFrame(() => {
      if (!chosenZoom.value) showOnPage(place.page);
      showOnPage(place.page, grown(place.box, 2 * MARGINS_MM.cell));
    });
  });
}

/** Whether the steps have changed since a cell was drawn, so that another now has its number. */
function isOutOfOrder({ pieces, index }: StepPlace): boolean {
  const now = manual.steps.value[index];
  return manual.steps.value.length > 0 && (!now || manual.stepIdOf(now, index) !== idOf(pieces, index));
}

/** A click on a step chooses it, and one on the cover leads to the title. The keys have the strip and the tabs. */
export function PageOverlay({ index, page }: { index: number; page: ShownPage }): JSX.Element {
  const chosen = manual.chosenPlace.value?.page === index ? manual.chosenPlace.value : undefined;
  const choose = ({ pieces, index: number }: StepPlace): void => {
    const at = manual.steps.value.map(manual.stepIdOf).indexOf(idOf(pieces, number));
    manual.chooseStep(at < 0 ? number : at);
    showPanel('step');
  };
  const targets = (page.steps ?? []).map((place) => ({
    box: grown(place.box, MARGINS_MM.cell),
    isStale: page.project !== project.value && isOutOfOrder(place),
    onClick: () => choose(place),
  }));
  if (index === 0) {
    const box = { x: 0, y: 0, width: page.widthMm, height: page.heightMm };
    targets.push({ box, isStale: false, onClick: () => showPanel('booklet') });
  }
  return (
    <>
      {targets.map(({ box, onClick }) => (
        // biome-ignore lint/a11y/noStaticElementInteractions: a short cut for the pointer
        <rect key={`${box.x} ${box.y}`} class="cell" {...box} rx={2} onClick={onClick} />
      ))}
      {targets
        .filter(({ isStale }) => isStale)
        .map(({ box }) => (
          <rect key={`stale ${box.x} ${box.y}`} class="stale-cell" {...box} fill={paperColor.value} />
        ))}
      {chosen && !isOutOfOrder(chosen) && <ChosenCell place={chosen} shot={shownShot.value ?? chosen} />}
    </>
  );
}

function ChosenCell({ place, shot }: { place: StepPlace; shot: StepShot }): JSX.Element {
  return (
    <g>
      <rect class="chosen-halo" {...grown(place.box, MARGINS_MM.cell)} rx={2} />
      <rect class="chosen-cell" {...grown(place.box, MARGINS_MM.cell)} rx={2} />
      <Live place={place} />
      {place.pieces.length > 0 && (
        // biome-ignore lint/a11y/useSemanticElements: it is a part of the page
        <rect
          class="handle step-picture"
          {...shot.frame}
          role="button"
          aria-label="The step's view. Arrow keys turn it."
          tabindex={0}
          onPointerDown={(event) => dragFrom(event, (start, handle) => grabbing(start, handle, shot))}
          onKeyDown={draggable(() => turning(shot)).onKeyDown}
        />
      )}
      {place.taken.map((box) => (
        // biome-ignore lint/a11y/noStaticElementInteractions: a short cut for the pointer
        <rect key={`${box.x} ${box.y}`} class="step-heading" {...box} onClick={() => typeStepText()} />
      ))}
      {!isPlaying.value && <Starts shot={shot} />}
    </g>
  );
}

/** The draft in place of the step's picture, or else the ring around its picked parts. Its heading stays in sight. */
function Live({ place }: { place: StepPlace }): JSX.Element | null {
  const shown = draft.value ? draftImage.value : ringImage.value && { image: ringImage.value, frame: place.frame };
  if (!shown) return null;
  const covered = draft.value?.shot.frame;
  return (
    <g mask="url(#beside-heading)">
      <mask id="beside-heading" maskUnits="userSpaceOnUse" {...shown.frame}>
        <rect {...shown.frame} fill="#fff" />
        {place.taken.map((box) => (
          <rect key={`${box.x} ${box.y}`} {...grown(box, MARGINS_MM.heading)} />
        ))}
      </mask>
      {covered && <rect {...grown(covered, MARGINS_MM.heading)} fill={paperColor.value} />}
      <foreignObject class={covered ? 'draft' : 'ring'} {...shown.frame}>
        <Bitmap image={shown.image} />
      </foreignObject>
    </g>
  );
}

/** One entry of each pattern that stands off has a handle: the first that is picked, or else the first. */
const leaders = computed(() => {
  const left = new Set(manual.chosenStep.value?.entries.filter(({ path }) => path.length > 0));
  const found = new Set<OutlineEntry>();
  for (const entry of left) {
    const pattern = patternOf(entry, [...left]);
    found.add(pattern.find((other) => manual.picked.value.includes(other)) ?? entry);
    for (const other of pattern) left.delete(other);
  }
  return found;
});

function Starts({ shot }: { shot: StepShot }): JSX.Element {
  return (
    <>
      {manual.chosenStep.value?.entries.map((entry) => {
        const isHandle = leaders.value.has(entry);
        return (isHandle || entry.faults.length > 0) && <Start key={entry.bodies[0]} {...{ entry, shot, isHandle }} />;
      })}
    </>
  );
}

function Start({ entry, shot, isHandle }: { entry: OutlineEntry; shot: StepShot; isHandle: boolean }): JSX.Element {
  const up = outlined.value?.manual?.up ?? 'y';
  const dragged = draft.value?.paths?.find(([body]) => body === entry.bodies[0])?.[1];
  const { x, y } = pointOf(entry, (dragged ?? entry.path)[0], shot, up);
  const handle = isHandle && {
    role: 'button' as const,
    tabindex: 0,
    'aria-label': `Where ${entry.name} starts. Arrow keys move it.`,
    ...draggable(() => sliding(entry, shot)),
  };
  return (
    <g
      class={`part-start ${isHandle ? 'handle' : ''} ${entry.faults.length > 0 ? 'is-faulty' : ''}`}
      transform={`translate(${x} ${y}) scale(${1 / pxPerMm.value})`}
      {...handle}
    >
      <circle class="reach" r={9} />
      <circle class="dot" r={entry.faults.length > 0 ? 7 : 5} />
      {entry.faults.length > 0 && <path d="M0-3.5v4M0 3.4v.1" />}
    </g>
  );
}
