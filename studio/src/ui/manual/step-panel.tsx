import { type OutlineStep, viewAngles } from 'inkwright/figure';
import { ArrowLeft, ArrowRight, type LucideIcon, Merge, Play, Split, Square, Trash2, Type } from 'lucide-preact';
import type { JSX } from 'preact';
import { isPlaying, togglePlay } from '../../state/manual/drafts.js';
import { outlined } from '../../state/manual/outline.js';
import * as edits from '../../state/manual/plan-edits.js';
import { turnedOver } from '../../state/manual/steering.js';
import * as manual from '../../state/manual/steps.js';
import { deviceFault, selection, showPanel } from '../../state/view.js';
import { IconButton } from '../controls/buttons.js';
import { SwitchField } from '../controls/choices.js';
import { Field, Group } from '../controls/field.js';
import { NumberInput, TextInput } from '../controls/inputs.js';
import { EntryList } from './entry-list.js';
import { PickedParts } from './picked-parts.js';
import { ProseInput } from './prose-input.js';
import { shiftStep } from './strip.js';

/** A step with no parts needs a text to be there at all. It is selected, so that typing replaces it. */
const FIRST_TEXT = 'Note';

interface StepProps {
  step: OutlineStep;
  index: number;
}

/** Puts the keys in the chosen step's text, once that is on the screen. */
export function typeStepText(replaces = false): void {
  showPanel('step');
  requestAnimationFrame(() => {
    const field = document.querySelector<HTMLTextAreaElement>('#step-text');
    field?.focus();
    if (replaces) field?.select();
  });
}

export function StepPanel(): JSX.Element {
  const [step, index] = [manual.chosenStep.value, manual.chosenIndex.value];
  if (!step) return <p class="group hint">{outlined.value ? 'One part alone has no steps.' : 'Finding the steps…'}</p>;
  const setText = (text: string, isLeft: boolean): void => {
    // A step with no parts would go with its text, so that waits until the field is left.
    if (text || step.entries.length > 0) manual.setHead(index, { text }, `text ${index}`);
    else if (isLeft) manual.editSteps((all) => edits.removeTextStep(all, index));
  };
  return (
    <>
      <section class="group">
        <StepHeading index={index} />
        <ProseInput
          key={index}
          id="step-text"
          label="Text of the step"
          value={step.text ?? ''}
          placeholder="What to do in this step"
          onChange={setText}
        />
        <StepTools step={step} index={index} />
      </section>
      {step.entries.length > 0 && (
        <Group title="Parts">
          <EntryList key={index} step={step} index={index} />
          <PickedParts step={step} index={index} />
        </Group>
      )}
      {step.entries.length > 0 && <ViewFields step={step} index={index} />}
      {step.builds !== undefined && <BuildFields step={step} index={index} name={step.builds} />}
    </>
  );
}

function StepHeading({ index }: { index: number }): JSX.Element {
  const count = manual.steps.value.length;
  return (
    <div class="heading step-title">
      <h2>
        Step {index + 1} <span class="hint">of {count}</span>
      </h2>
      <span class="hint" aria-hidden>
        Move
      </span>
      <IconButton icon={ArrowLeft} label="Move earlier" disabled={index === 0} onClick={() => shiftStep(-1)} />
      <IconButton icon={ArrowRight} label="Move later" disabled={index === count - 1} onClick={() => shiftStep(1)} />
    </div>
  );
}

function StepTools({ step, index }: StepProps): JSX.Element {
  const next = edits.nextOfBuild(manual.steps.value, index);
  const split = (): void => {
    const bodies = selection.value;
    manual.editSteps((now) => {
      const { entries } = now[index];
      const own = manual.entriesWith(now, index, bodies).filter((entry) => entries.includes(entry));
      const isSome = own.length > 0 && own.length < entries.length;
      return edits.splitStep(now, index, isSome ? own : edits.secondHalfOf(now[index]));
    });
  };
  const canPlay = step.entries.some(({ path }) => path.length > 0) && manual.chosenPlace.value && !deviceFault.value;
  const play = (): void => {
    manual.chooseStep(index);
    togglePlay();
  };
  const remove = (): void => manual.editSteps((now) => edits.removeTextStep(now, index));
  const addText = (): void =>
    manual.editSteps((all) => {
      typeStepText(true);
      return edits.addTextStep(all, index, FIRST_TEXT);
    });
  const merge = (): void =>
    manual.editSteps((now) => (edits.nextOfBuild(now, index) < 0 ? undefined : edits.mergeWithNext(now, index)));
  return (
    <div class="step-tools">
      <Tool
        icon={isPlaying.value ? Square : Play}
        label={isPlaying.value ? 'Stop' : 'Play'}
        hint="Shows the parts going to their seats"
        onClick={canPlay ? play : undefined}
      />
      {step.entries.length > 0 ? (
        <Tool
          icon={Split}
          label="Split"
          hint="Gives the picked parts, or else the later ones, a step of their own"
          onClick={step.entries.length > 1 ? split : undefined}
        />
      ) : (
        <Tool icon={Trash2} label="Delete" hint="Deletes this step, which has no parts" onClick={remove} />
      )}
      <Tool
        icon={Merge}
        label="Merge"
        hint={next < 0 ? 'No later step works on the same thing' : `Makes one step of this and step ${next + 1}`}
        onClick={next < 0 ? undefined : merge}
      />
      <Tool icon={Type} label="Add a step of text" hint="Puts a step with no parts after this one" onClick={addText} />
    </div>
  );
}

function Tool({
  icon: Icon,
  label,
  hint,
  onClick,
}: {
  icon: LucideIcon;
  label: string;
  hint: string;
  onClick?(): void;
}): JSX.Element {
  return (
    <button type="button" class="button small" title={hint} aria-disabled={!onClick} onClick={onClick}>
      <Icon /> {label}
    </button>
  );
}

function ViewFields({ step: { view, isViewOpen, given }, index }: StepProps): JSX.Element {
  const angles = viewAngles(view.view);
  const setView = (own: OutlineStep['view']): void => manual.setHead(index, { view: own, isViewOpen: false });
  const angle = (label: string, key: keyof typeof angles, most: number): JSX.Element => (
    <NumberInput
      label={label}
      value={+angles[key].toFixed(1)}
      min={-most}
      max={most}
      onChange={(value) => setView({ ...view, view: { ...angles, [key]: value } })}
    />
  );
  const leaveOpen = (): void => manual.setHead(index, { view: { ...view, upsideDown: false }, isViewOpen: true });
  return (
    <Group title="View">
      <Field
        label="Angles"
        hint="Round the work and above it, in degrees. Drag the step's picture to turn it."
        onReset={given !== undefined && !isViewOpen && leaveOpen}
      >
        {angle('Azimuth', 'azimuthDeg', 360)}
        {angle('Elevation', 'elevationDeg', 90)}
      </Field>
      <SwitchField
        label="Upside down"
        hint="The work lies on its head"
        value={view.upsideDown}
        onChange={() => setView(turnedOver(view))}
      />
    </Group>
  );
}

function BuildFields({ step, index, name }: StepProps & { name: string }): JSX.Element {
  const rename = (text: string): string | undefined => {
    if (text === '' || /#\d+$/.test(text)) return 'it needs a name that does not end in a count';
    if (text !== name && edits.isNameTaken(manual.steps.value, text, name))
      return 'another sub-assembly, or a part outside this one, has that name';
    manual.editSteps((all) => edits.renameBuild(all, index, text));
    return undefined;
  };
  const fitting = manual.steps.value.findIndex(({ entries }) => entries.some(({ fits }) => fits === name));
  return (
    <Group title="Sub-assembly">
      <p class="hint">
        It is built apart{step.copies > 1 && `, ${step.copies} times,`} and fitted in step {fitting + 1}.
      </p>
      <Field label="Name">
        <TextInput label="Name of the sub-assembly" value={name} onChange={rename} />
      </Field>
      <Field label="">
        <button
          type="button"
          class="button small"
          onClick={() => manual.editSteps((all) => edits.buildInPlace(all, name))}
        >
          Build it in place
        </button>
      </Field>
    </Group>
  );
}
