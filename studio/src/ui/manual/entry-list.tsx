import { signal, useSignal } from '@preact/signals';
import type { EntryFault, OutlineEntry, OutlineStep } from 'inkwright/figure';
import { Boxes, ChevronRight, GripVertical } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { bodiesOf } from '../../state/manual/plan.js';
import { byKind } from '../../state/manual/plan-edits.js';
import { moveBodies, picked, showBodies, steps } from '../../state/manual/steps.js';
import { select } from '../../state/parts/selection.js';
import { dragFrom, type Gesture } from '../controls/drag.js';
import { Name } from '../controls/name.js';
import { dropTarget, scrollNearEdge } from './strip.js';

const TOGGLING = { shiftKey: true, ctrlKey: false, metaKey: false };

/** The parts that are being dragged. `before` is a body of the row that they would go in front of, or -1 for the end. */
const carried = signal<{ label: string; x: number; y: number; before?: number } | undefined>(undefined);

/** What a step adds, in order, with a row for each kind. */
export function EntryList({ step, index }: { step: OutlineStep; index: number }): JSX.Element {
  const kinds = [...byKind(step.entries).values()];
  const { label, x, y, before } = carried.value ?? {};
  return (
    <>
      <ul class={before === -1 ? 'entries is-target' : 'entries'}>
        {kinds.map((entries, at) => (
          <Kind key={entries[0].kind} {...{ entries, index, kinds, at }} />
        ))}
      </ul>
      {label && (
        <div class="carried-parts" style={{ left: `${x}px`, top: `${y}px` }}>
          {label}
        </div>
      )}
    </>
  );
}

interface KindProps {
  entries: OutlineEntry[];
  index: number;
  kinds: OutlineEntry[][];
  at: number;
}

function Kind({ entries, index, kinds, at }: KindProps): JSX.Element {
  const isOpen = useSignal(false);
  const [{ name, label, fits, bodies }] = entries;
  const faults = new Map(entries.flatMap((entry) => entry.faults.map((own) => [own.sort + own.cause?.name, own])));
  const onKeyDown = (event: KeyboardEvent): void => {
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (by) event.preventDefault();
    if (!by || !kinds[at + by]) return;
    // The neighbour moves, since a row that was moved in the document would lose the focus.
    if (by > 0) moveBodies(bodiesOf(kinds[at + 1]), index, bodies[0]);
    else moveBodies(bodiesOf(entries), index, kinds[at - 1][0].bodies[0]);
    const grip = event.currentTarget as HTMLElement;
    requestAnimationFrame(() => grip.focus());
  };
  return (
    <li class={carried.value?.before === bodies[0] ? 'is-target' : undefined} data-body={bodies[0]}>
      <div class="entry">
        <button
          type="button"
          class="grip handle"
          aria-label={`Move ${name}. Up and Down change its place in the step.`}
          title="Drag to another place or step"
          onPointerDown={(event) => dragFrom(event, () => carrying(entries, index))}
          onKeyDown={onKeyDown}
        >
          <GripVertical />
        </button>
        <Tick entries={entries}>
          {fits ? <Boxes /> : label && <span class="balloon">{label}</span>}
          <Name text={name} among={kinds.map(([other]) => other.name)} />
          {entries.length > 1 && <small>×{entries.length}</small>}
        </Tick>
        {entries.length > 1 && (
          <button
            type="button"
            class="twisty"
            aria-label={`Each ${name}`}
            aria-expanded={isOpen.value}
            onClick={() => {
              isOpen.value = !isOpen.value;
            }}
          >
            <ChevronRight />
          </button>
        )}
      </div>
      {isOpen.value &&
        entries.length > 1 &&
        entries.map((entry) => (
          <div key={entry.adds[0].part} class="entry is-single">
            <Tick entries={[entry]}>
              <Name text={entry.adds[0].part} among={entries.map(({ adds }) => adds[0].part)} />
            </Tick>
          </div>
        ))}
      {[...faults].map(([key, fault]) => (
        <FaultNote
          key={key}
          fault={fault}
          entries={entries.filter((entry) => entry.faults.some((own) => own.sort + own.cause?.name === key))}
          index={index}
        />
      ))}
    </li>
  );
}

function Tick({ entries, children }: { entries: OutlineEntry[]; children: ComponentChildren }): JSX.Element {
  const count = entries.filter((entry) => picked.value.includes(entry)).length;
  return (
    <label>
      <input
        type="checkbox"
        checked={count === entries.length}
        indeterminate={count > 0 && count < entries.length}
        onChange={() => select(bodiesOf(entries), TOGGLING)}
      />
      {children}
    </label>
  );
}

const FAULTS = {
  blocked: 'is in the way.',
  misled: 'is in the way. Change the order, or where the part starts.',
  early: 'should hold it, but goes in first.',
  loose: 'Nothing is there yet to carry it.',
};

function FaultNote({
  fault: { sort, cause },
  entries,
  index,
}: {
  fault: EntryFault;
  entries: OutlineEntry[];
  index: number;
}): JSX.Element {
  const holds = ({ bodies }: OutlineEntry): boolean => bodies.includes(cause?.body ?? -1);
  const all = steps.value;
  const at = all.findIndex(({ builds, entries: own }) => builds === all[index].builds && own.some(holds));
  const other = all[at]?.entries.find(holds);
  // All of its kind are likely to be in the way too.
  const first = other && all[at].entries.find(({ kind }) => kind === other.kind);
  const moveBefore = ({ bodies }: OutlineEntry): void => {
    // This note goes with the fault, and the strip hands the focus on to the step that is then chosen.
    document.querySelector<HTMLElement>(`[data-step="${index}"]`)?.focus();
    moveBodies(bodiesOf(entries), at, bodies[0]);
  };
  return (
    <p class="fault-note">
      {cause && (
        <button type="button" class="link" onClick={() => showBodies(other?.bodies ?? [cause.body])}>
          {cause.name}
          {other && at !== index && ` of step ${at + 1}`}
        </button>
      )}{' '}
      {FAULTS[sort]}{' '}
      {first && !entries.includes(first) && (
        <button type="button" class="link" onClick={() => moveBefore(first)}>
          Try it before that
        </button>
      )}
    </p>
  );
}

/** A row takes the other picked parts along if it is among them. It can be dropped on a step, or between rows. */
function carrying(row: OutlineEntry[], index: number): Gesture {
  const entries = row.some((entry) => picked.value.includes(entry)) ? picked.value : row;
  const label = entries.length > 1 ? `${entries.length} parts` : entries[0].name;
  const cancel = (): void => {
    carried.value = dropTarget.value = undefined;
  };
  return {
    move({ clientX: x, clientY: y }) {
      const under = document.elementFromPoint(x, y);
      const [strip, card, list] = ['.strip', '[data-step]', '.entries'].map((own) => under?.closest<HTMLElement>(own));
      const next = [...(list?.querySelectorAll<HTMLElement>('[data-body]') ?? [])].find((own) => {
        const { top, height } = own.getBoundingClientRect();
        return y < top + height / 2;
      });
      if (strip) scrollNearEdge(strip, x);
      dropTarget.value = card ? Number(card.dataset.step) : undefined;
      carried.value = { label, x, y, before: list ? Number(next?.dataset.body ?? -1) : undefined };
    },
    drop() {
      const [target, before, bodies] = [dropTarget.value, carried.value?.before, bodiesOf(entries)];
      cancel();
      if (target !== undefined && target !== index) moveBodies(bodies, target);
      else if (before !== undefined && !bodies.includes(before)) moveBodies(bodies, index, before);
    },
    cancel,
  };
}
