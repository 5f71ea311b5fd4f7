import { signal } from '@preact/signals';
import type { OutlineStep } from 'inkwright/figure';
import { Boxes, TriangleAlert, Type } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { thumbnails } from '../../state/manual/drafts.js';
import { moveStep } from '../../state/manual/plan-edits.js';
import { chooseStep, chosenIndex, editSteps, showCount, stepIdOf, steps } from '../../state/manual/steps.js';
import { showPanel } from '../../state/view.js';
import { Bitmap } from '../controls/bitmap.js';
import { dragFrom, type Gesture, isDragging } from '../controls/drag.js';
import { paperColor } from './paper-color.js';

/** A pointer this near an end of the strip scrolls it, by so much a frame. */
const EDGE_PX = { zone: 48, step: 9 };

/** The step that is being dragged: how far it has come, and where it would go. */
const carried = signal<{ from: number; to: number; byPx: number; pitchPx: number } | undefined>(undefined);
/** The step that dragged parts would go to. */
export const dropTarget = signal<number | undefined>(undefined);

export const summaryOf = ({ text, entries }: OutlineStep): string =>
  text?.trim() || [...new Set(entries.map(({ name }) => name))].join(', ');

export function shiftStep(by: number): void {
  const from = chosenIndex.value;
  editSteps((all) => (all[from + by] ? moveStep(all, from, from + by) : undefined));
}

export function Strip(): JSX.Element {
  const list = useRef<HTMLDivElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: they say when the chosen card may have left the view
  useEffect(() => {
    const card = list.current?.children[chosenIndex.value] as HTMLElement | undefined;
    if (list.current?.contains(document.activeElement)) card?.focus({ preventScroll: true });
    card?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [showCount.value, chosenIndex.value]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const [index, last] = [chosenIndex.value, steps.value.length - 1];
    const to = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: last }[event.key];
    if (to === undefined || isDragging.value || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (to < 0 || to > last || to === index) return;
    if (event.shiftKey) shiftStep(to - index);
    else chooseStep(to);
  };
  const onWheel = ({ deltaX, deltaY, ctrlKey }: WheelEvent): void => {
    if (!ctrlKey && Math.abs(deltaY) > Math.abs(deltaX)) list.current?.scrollBy(deltaY, 0);
  };
  if (steps.value.length === 0) return <div class="strip" />;
  return (
    <div
      ref={list}
      class={carried.value ? 'strip is-sorting' : 'strip'}
      role="listbox"
      aria-orientation="horizontal"
      aria-label="Steps. Arrow keys choose one, and with Shift they move it."
      onKeyDown={onKeyDown}
      onWheel={onWheel}
    >
      {steps.value.map((step, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a card that was moved in the document would lose the focus
        <Card key={index} step={step} index={index} />
      ))}
    </div>
  );
}

function Card({ step, index }: { step: OutlineStep; index: number }): JSX.Element {
  const { builds, copies, entries } = step;
  const continues = steps.value[index - 1]?.builds === builds && !carried.value;
  const isFaulty = entries.some(({ faults }) => faults.length > 0);
  const { from, to = 0, byPx, pitchPx = 0 } = carried.value ?? {};
  const gives = from === undefined ? 0 : Number(index < from && index >= to) - Number(index > from && index <= to);
  const classes = [
    'step-card',
    isFaulty && 'is-faulty',
    index === from && 'is-carried',
    index === dropTarget.value && 'is-target',
  ];
  return (
    <div
      class={classes.filter(Boolean).join(' ')}
      style={{ translate: `${index === from ? byPx : gives * pitchPx}px` }}
      role="option"
      aria-selected={index === chosenIndex.value}
      title={[builds, summaryOf(step)].filter(Boolean).join(': ')}
      tabIndex={index === chosenIndex.value ? 0 : -1}
      data-step={index}
      onPointerDown={(event) => dragFrom(event, (_, card) => sorting(index, card as HTMLElement))}
    >
      <div class={builds ? `step-build is-apart ${continues ? 'continues' : ''}` : 'step-build'}>
        {builds && !continues && (
          <>
            <Boxes />
            <span class="clipped">
              {copies > 1 && `${copies}× `}
              {builds}
            </span>
          </>
        )}
      </div>
      <div class="step-thumbnail" style={{ '--paper': paperColor.value }}>
        {entries.length > 0 ? <Bitmap image={thumbnails.value.get(stepIdOf(step, index))?.image} /> : <Type />}
        <b>{index + 1}</b>
        {isFaulty && <TriangleAlert class="alarm" role="img" aria-label="Cannot be built" />}
      </div>
      <div class="step-caption">
        <span class="clipped">{summaryOf(step)}</span>
      </div>
    </div>
  );
}

function sorting(from: number, card: HTMLElement): Gesture {
  const list = card.parentElement as HTMLElement;
  const pitchPx = card.offsetWidth + Number.parseFloat(getComputedStyle(list).columnGap);
  const [startScroll, last] = [list.scrollLeft, steps.value.length - 1];
  let [frame, pointer] = [0, { clientX: 0, dx: 0 }];
  const follow = (): void => {
    const travel = pointer.dx + list.scrollLeft - startScroll;
    const byPx = Math.min((last - from) * pitchPx, Math.max(-from * pitchPx, travel));
    if (byPx !== carried.value?.byPx) carried.value = { from, to: from + Math.round(byPx / pitchPx), byPx, pitchPx };
  };
  const scroll = (): void => {
    scrollNearEdge(list, pointer.clientX);
    follow();
    frame = requestAnimationFrame(scroll);
  };
  const cancel = (): void => {
    cancelAnimationFrame(frame);
    carried.value = undefined;
  };
  const choose = (): void => {
    chooseStep(from);
    showPanel('step');
  };
  return {
    move(now) {
      pointer = now;
      frame ||= requestAnimationFrame(scroll);
      follow();
    },
    drop() {
      const to = carried.value?.to ?? from;
      cancel();
      choose();
      if (to !== from) shiftStep(to - from);
    },
    cancel,
    click: choose,
  };
}

export function scrollNearEdge(list: Element, clientX: number): void {
  const { left, right } = list.getBoundingClientRect();
  list.scrollBy(EDGE_PX.step * (Number(clientX > right - EDGE_PX.zone) - Number(clientX < left + EDGE_PX.zone)), 0);
}
