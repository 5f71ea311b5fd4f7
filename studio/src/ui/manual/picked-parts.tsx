import { useSignal } from '@preact/signals';
import type { OutlineEntry, OutlineStep } from 'inkwright/figure';
import type { JSX } from 'preact';
import { bodiesOf } from '../../state/manual/plan.js';
import { buildApart, objectionTo, setPaths, splitStep } from '../../state/manual/plan-edits.js';
import { editSteps, entriesWith, moveBodies, picked, steps } from '../../state/manual/steps.js';
import { Select } from '../controls/choices.js';
import { Field } from '../controls/field.js';
import { NumberInput } from '../controls/inputs.js';
import { summaryOf } from './strip.js';

/** What can be done with the picked parts, which may be those of earlier steps too. */
export function PickedParts({ step, index }: { step: OutlineStep; index: number }): JSX.Element {
  const entries = picked.value;
  if (entries.length === 0) return <p class="hint picking">Pick parts here or in the picture to move them.</p>;
  const areOwn = entries.every((entry) => step.entries.includes(entry));
  const home = steps.value.findIndex((other) => other.entries.includes(entries[0]));
  return (
    <section class="picked-parts" aria-label="Picked parts">
      <p class="clipped">
        <strong>{entries.length > 1 ? `${entries.length} parts` : entries[0].name}</strong>
        {entries.length === 1 && home !== index && <span class="hint"> of step {home + 1}</span>}
      </p>
      <Destination entries={entries} index={index} areOwn={areOwn} />
      {areOwn && entries.every(({ path }) => path.length > 0) && <StartFields entries={entries} index={index} />}
    </section>
  );
}

function Destination({
  entries,
  index,
  areOwn,
}: {
  entries: OutlineEntry[];
  index: number;
  areOwn: boolean;
}): JSX.Element {
  const wanted = useSignal('');
  const all = steps.value;
  const others = all.flatMap((step, at) =>
    entries.every((entry) => step.entries.includes(entry)) || objectionTo(all, entries, at)
      ? []
      : [[`step ${at}`, `Step ${at + 1}: ${summaryOf(step)}`]],
  );
  const options: Record<string, string> = {
    ...(areOwn && entries.length < all[index].entries.length && { split: 'A new step' }),
    ...(areOwn && entries.length > 1 && { apart: 'A new sub-assembly' }),
    ...Object.fromEntries(others),
  };
  const value = wanted.value in options ? wanted.value : '';
  const move = (): void => {
    const bodies = bodiesOf(entries);
    const edit = { split: splitStep, apart: buildApart }[value];
    if (edit) editSteps((now) => edit(now, index, entriesWith(now, index, bodies)));
    else if (value) moveBodies(bodies, Number(value.split(' ')[1]));
    wanted.value = '';
  };
  return (
    <div class="with-button">
      <Select
        label="Move to"
        options={options}
        value={value}
        other="Move to…"
        onChange={(own) => {
          wanted.value = own;
        }}
      />
      <button type="button" class="button small" aria-disabled={!value} onClick={move}>
        Move
      </button>
    </div>
  );
}

function StartFields({ entries, index }: { entries: OutlineEntry[]; index: number }): JSX.Element {
  const [start] = entries[0].path;
  const setAll = (pathOf: (entry: OutlineEntry) => OutlineEntry['path'] | undefined): void =>
    editSteps((now) => {
      const own = entriesWith(now, index, bodiesOf(entries));
      return setPaths(now, index, new Map(own.map((entry) => [entry, pathOf(entry)])));
    });
  const setAxis = (axis: number, value: number): string | undefined => {
    const [x, y, z] = start.with(axis, value);
    if (!x && !y && !z) return 'the part would start at its seat';
    setAll(({ path }) => path.with(0, [x, y, z]));
    return undefined;
  };
  return (
    <Field
      label="Starts at"
      hint="As an offset from its seat, in the model's axes and unit"
      onReset={entries.some(({ hasOwnWay }) => hasOwnWay) && (() => setAll(() => undefined))}
    >
      {['x', 'y', 'z'].map((name, axis) => (
        <NumberInput
          key={name}
          label={`Start ${name}`}
          value={+start[axis].toPrecision(5)}
          onChange={(value) => setAxis(axis, value)}
        />
      ))}
    </Field>
  );
}
