import { STYLES } from 'inkwright';
import { RotateCcw } from 'lucide-preact';
import type { JSX } from 'preact';
import { setSetting, setStyle } from '../../state/edit.js';
import { outlined } from '../../state/manual/outline.js';
import { forgetSteps, setManualTitle } from '../../state/manual/steps.js';
import { scene } from '../../state/scene.js';
import { Select } from '../controls/choices.js';
import { Field, Group, wordsOf } from '../controls/field.js';
import { ProseInput } from './prose-input.js';

/** Each with its width and height in millimetres. */
const PAPERS: Record<string, [words: string, size: string]> = {
  A4: ['A4', '210 297'],
  'A4-landscape': ['A4, landscape', '297 210'],
  A5: ['A5', '148 210'],
  'A5-landscape': ['A5, landscape', '210 148'],
  A3: ['A3', '297 420'],
  letter: ['Letter', '215.9 279.4'],
  'letter-landscape': ['Letter, landscape', '279.4 215.9'],
};

export function BookletPanel(): JSX.Element | null {
  const shown = scene.value;
  if (!shown?.manual) return null;
  const { page, style = STYLES.line } = shown;
  const paper = page
    ? Object.keys(PAPERS).find((name) => PAPERS[name][1] === `${page.widthMm} ${page.heightMm}`)
    : 'A4';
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
          <Select
            label="Paper"
            options={Object.fromEntries(Object.entries(PAPERS).map(([name, [words]]) => [name, words]))}
            value={paper}
            onChange={(name) => setSetting('page', name)}
          />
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
