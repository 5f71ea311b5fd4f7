import { useSignal } from '@preact/signals';
import { fitToPage } from 'inkwright/figure';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { viewer } from '../../engine/client.js';
import { trailTo } from '../../state/parts.js';
import { canPlay } from '../../state/playback.js';
import { drawable, scene } from '../../state/scene.js';
import * as view from '../../state/view.js';
import { Bitmap } from '../controls/bitmap.js';
import { DeviceFault } from '../device-fault.js';
import { Faults } from './faults.js';
import { steerWith } from './navigation.js';
import { StatusLine } from './status-line.js';
import { Timeline } from './timeline.js';
import { UnmatchedPatterns } from './unmatched-patterns.js';
import { ViewBar } from './view-bar.js';

/** A pointer that moves further than this was dragged, not clicked. */
const CLICK_PX = 4;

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
      <StatusLine />
    </section>
  );
}

/** The sheet on it is the export's frame. */
function Desk(): JSX.Element {
  const desk = useRef<HTMLDivElement>(null);
  const sheet = useRef<HTMLDivElement>(null);
  const pressedAt = useSignal([0, 0]);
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
      view.sheetWidthPx.value = 0;
    };
  }, []);

  const pick = async ({ clientX, clientY, button }: PointerEvent): Promise<void> => {
    const [x, y] = pressedAt.value;
    const box = sheet.current?.getBoundingClientRect();
    if (!box || button !== 0 || Math.hypot(clientX - x, clientY - y) > CLICK_PX) return;
    const part = await viewer.pick((clientX - box.left) / box.width, (clientY - box.top) / box.height);
    view.selection.value = part === undefined ? [] : (trailTo([part]).at(-1)?.parts ?? []);
    if (view.selection.value.length > 0 && !document.querySelector('.shows-code')) view.showPanel('parts');
  };

  return (
    <div
      ref={desk}
      class="desk"
      role="application"
      aria-label="The picture. Arrow keys turn it, with Shift they pan, and plus and minus zoom."
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it is steered with the keys
      tabIndex={0}
      onPointerDown={({ clientX, clientY }) => {
        pressedAt.value = [clientX, clientY];
      }}
      onPointerUp={pick}
    >
      <div ref={sheet} class="sheet" style={{ '--aspect': width / height }}>
        <Picture />
      </div>
    </div>
  );
}

function Picture(): JSX.Element {
  const image = view.frame.value?.bitmap;
  return (
    <>
      <Bitmap class={image ? 'picture' : undefined} image={image} />
      <Bitmap image={view.outline.value} />
      {!image && drawable.value && !view.drawFailure.value && !view.deviceFault.value && <span class="spinner" />}
    </>
  );
}
