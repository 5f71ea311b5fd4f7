import { fitToPage } from 'inkwright/figure';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { activeHandle, cancelDraft } from '../../state/hand/live.js';
import { canPlay } from '../../state/picture/playback.js';
import { drawable, scene } from '../../state/scene.js';
import * as view from '../../state/view.js';
import { Bitmap } from '../controls/bitmap.js';
import { CLICK_PX, dragFrom } from '../controls/drag.js';
import { DeviceFault } from '../device-fault.js';
import { Faults } from './faults.js';
import { HandBar } from './hand/hand-bar.js';
import { Overlay } from './hand/overlay.js';
import { steerWith } from './navigation.js';
import { isMarqueeOn, marqueeFrom, pick } from './picking.js';
import { StatusLine } from './status-line.js';
import { Timeline } from './timeline.js';
import { UnmatchedPatterns } from './unmatched-patterns.js';
import { ViewBar } from './view-bar.js';

export function Viewport(): JSX.Element {
  return (
    <section class="viewport" aria-label="Viewport">
      <ViewBar />
      <Desk />
      <Faults failure={view.drawFailure.value}>
        <DeviceFault />
        <UnmatchedPatterns />
      </Faults>
      {canPlay.value && <Timeline />}
      <div class="foot">
        <HandBar />
        <StatusLine />
      </div>
    </section>
  );
}

/** The sheet on it is the export's frame. */
function Desk(): JSX.Element {
  const desk = useRef<HTMLDivElement>(null);
  const sheet = useRef<HTMLDivElement>(null);
  const pressed = useRef<PointerEvent | undefined>(undefined);
  const { width, height } = scene.value ? fitToPage(scene.value).size : { width: 4, height: 3 };

  useEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      view.sheetWidthPx.value = Math.round(contentRect.width * devicePixelRatio);
    });
    observer.observe(sheet.current as HTMLElement);
    const stopSteering = steerWith(desk.current as HTMLElement);
    return () => {
      observer.disconnect();
      stopSteering();
      cancelDraft();
      activeHandle.value = undefined;
      view.sheetWidthPx.value = 0;
    };
  }, []);

  const isOnHandle = ({ target }: Event): boolean => (target as Element).closest('.handle[role]') !== null;
  const startMarquee = (event: PointerEvent): void => {
    const isWanted = isMarqueeOn.value || event.ctrlKey || event.metaKey;
    if (isWanted && !isOnHandle(event)) dragFrom(event, () => marqueeFrom(event));
  };
  const onPointerUp = (up: PointerEvent): void => {
    const down = pressed.current;
    pressed.current = undefined;
    if (down?.button === 0 && Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY) <= CLICK_PX.mouse)
      void pick(up);
  };
  /** Esc puts down what is in hand, before it deselects or leaves. */
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape' || event.defaultPrevented || !(isOnHandle(event) || isMarqueeOn.value)) return;
    event.preventDefault();
    activeHandle.value = undefined;
    isMarqueeOn.value = false;
    desk.current?.focus();
  };

  return (
    <div
      ref={desk}
      class={`desk ${isMarqueeOn.value ? 'is-marquee' : ''}`}
      role="application"
      aria-label="The picture. Arrow keys turn it, with Shift they pan, and plus and minus zoom."
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it is steered with the keys
      tabIndex={0}
      onPointerDownCapture={startMarquee}
      onPointerDown={(event) => {
        pressed.current = event;
      }}
      onPointerUp={onPointerUp}
      onDblClick={(event) => isOnHandle(event) || pick(event, true)}
      onKeyDown={onKeyDown}
    >
      <div ref={sheet} class="sheet" style={{ '--aspect': width / height }}>
        <Picture />
        <Overlay />
      </div>
    </div>
  );
}

function Picture(): JSX.Element {
  const image = view.frame.value?.bitmap;
  return (
    <>
      <Bitmap class={image ? 'picture' : undefined} image={image} />
      {!image && drawable.value && !view.drawFailure.value && !view.deviceFault.value && <span class="spinner" />}
    </>
  );
}
