import { STYLES } from 'inkwright';
import { paperNameOf } from 'inkwright/figure';
import { RotateCcw } from 'lucide-preact';
import type { JSX } from 'preact';
import { setSetting, setStyle } from '../../state/edit.js';
import { outlined } from '../../state/manual/outline.js';
import { forgetSteps, setManualTitle } from '../../state/manual/steps.js';
import { scene } from '../../state/scene.js';
import { Select } from '../controls/choices.js';
import { Field, Group, wordsOf } from '../controls/field.js';
import { ProseInput } from './prose-input.js';

const PAPERS: Record<string, string> = {
  A4: 'A4',
  'A4-landscape': 'A4, landscape',
  A5: 'A5',
  'A5-landscape': 'A5, landscape',
  A3: 'A3',
  letter: 'Letter',
  'letter-landscape': 'Letter, landscape',
};

export function BookletPanel(): JSX.Element | null {
  const shown = scene.value;
  if (!shown?.manual) return null;
  const { page, style = STYLES.line } = shown;
  const given = page ? `${paperNameOf(page)}${page.widthMm > page.heightMm ? '-landscape' : ''}` : 'A4';
  const paper = given in PAPERS ? given : undefined;
  const isAuthored = shown.manual.steps.length > 0;
  return (
    <>
      <Group title="Title">
        <ProseInput label="Title" value={outlined.value?.manual?.title ?? ''} onChange={setManualTitle} />
        <ProseInput
          label="Caption"
          value={shown.caption ?? ''}
          placeholder="A caption for the cover"
          onChange={(text) => setSetting('caption', text, true)}
        />
      </Group>
      <Group title="Pages">
        <Field label="Paper">
          <Select label="Paper" options={PAPERS} value={paper} onChange={(name) => setSetting('page', name)} />
        </Field>
        <Field label="Style">
          <Select
            label="Style"
            options={Object.fromEntries(Object.keys(STYLES).map((name) => [name, wordsOf(name)]))}
            value={Object.keys(STYLES).find((name) => STYLES[name] === style)}
            onChange={(name) => setStyle(name, STYLES[name])}
          />
        </Field>
      </Group>
      <Group title="Order">
        <p class="hint">
          {isAuthored
            ? 'The steps are those of the scene file. Going back drops them, with their texts and views.'
            : 'The steps are worked out from the model. Your first edit writes them into the scene file.'}
        </p>
        <button type="button" class="button" aria-disabled={!isAuthored} onClick={forgetSteps}>
          <RotateCcw /> Back to the automatic order
        </button>
      </Group>
    </>
  );
}
