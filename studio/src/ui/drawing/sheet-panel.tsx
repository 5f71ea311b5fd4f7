import { type DrawingSpec, paperNameOf, ratioText } from 'inkwright/figure';
import type { JSX } from 'preact';
import {
  arrangeViews,
  chooseAgain,
  setAngle,
  setPaper,
  setTitleBlock,
  setUnits,
} from '../../state/drawing/settings.js';
import { selectedIds, sheet } from '../../state/drawing/sheet.js';
import { laidOut } from '../../state/pages/pages.js';
import { scene } from '../../state/scene.js';
import { Segmented, Select } from '../controls/choices.js';
import { Field, Group } from '../controls/field.js';
import { TextInput } from '../controls/inputs.js';
import { PAGE_OPTIONS, scaleOptionsAround } from './paper-options.js';
import { SelectedCard } from './selected-card.js';

const TITLE_FIELDS = {
  title: 'Title',
  number: 'Drawing no.',
  revision: 'Revision',
  material: 'Material',
  author: 'Drawn by',
  owner: 'Owner',
  date: 'Date',
};

export function SheetPanel(): JSX.Element | null {
  const spec = scene.value?.drawing;
  if (!spec) return null;
  return (
    <div class="sheet-panel">
      {sheet.value && <SelectedCard map={sheet.value} />}
      <TitleBlock spec={spec} />
      <Paper spec={spec} />
      <StartAgain spec={spec} />
    </div>
  );
}

function TitleBlock({ spec }: { spec: DrawingSpec }): JSX.Element {
  const decided = laidOut.drawing.value?.decided.drawing;
  const notes = spec.notes ?? decided?.notes?.map(String) ?? [];
  // An empty list keeps the automatic note away.
  const setNote = (index: number, text: string): void =>
    setTitleBlock('notes', notes.toSpliced(index, 1, ...(text ? [text] : [])));
  return (
    <Group title="Title block">
      {(Object.entries(TITLE_FIELDS) as [keyof typeof TITLE_FIELDS, string][]).map(([key, label]) => (
        <Field key={key} label={label}>
          <TextInput
            label={label}
            value={spec[key] ?? ''}
            placeholder={key === 'title' ? (scene.value?.title ?? scene.value?.name) : undefined}
            onChange={(text) => setTitleBlock(key, text || undefined)}
          />
        </Field>
      ))}
      {[...notes, ''].map((note, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a note is known by its number
        <Field key={index} label={index === 0 ? 'Notes' : ''}>
          <TextInput
            label={`Note ${index + 1}`}
            value={note}
            placeholder="Add a note"
            onChange={(text) => setNote(index, text)}
          />
        </Field>
      ))}
    </Group>
  );
}

function Paper({ spec }: { spec: DrawingSpec }): JSX.Element {
  const drawn = laidOut.drawing.value?.pages[0];
  const given = spec.page ?? scene.value?.page;
  // One with no orientation is turned to suit the drawing.
  const page = given?.turns && drawn && paperNameOf(drawn) === paperNameOf(given) ? drawn : given;
  const nameOf = (own: NonNullable<typeof page>): string =>
    `${paperNameOf(own)}-${own.widthMm > own.heightMm ? 'landscape' : 'portrait'}`;
  const scale = spec.scale === 'fit' ? undefined : (spec.scale ?? scene.value?.scale);
  const automatic = (chosen?: string | false): string => (chosen ? `Automatic (${chosen})` : 'Automatic');
  return (
    <Group title="Paper">
      <Field label="Page">
        <Select
          label="Page"
          options={{ '': automatic(!page && drawn && paperNameOf(drawn)), ...PAGE_OPTIONS }}
          value={page && nameOf(page)}
          other={page && `${+page.widthMm.toFixed(1)} × ${+page.heightMm.toFixed(1)} mm`}
          onChange={(text) => setPaper('page', text || undefined)}
        />
      </Field>
      <Field label="Scale">
        <Select
          label="Scale"
          options={{
            '': automatic(!scale && sheet.value && ratioText(sheet.value.scale)),
            ...scaleOptionsAround(scale ?? sheet.value?.scale ?? 1),
          }}
          value={scale === undefined ? '' : ratioText(scale)}
          onChange={(text) => setPaper('scale', text || undefined)}
        />
      </Field>
      <Field label="Projection">
        <Segmented
          label="Projection"
          options={{ first: 'First angle', third: 'Third angle' }}
          value={spec.angle ?? 'third'}
          onChange={(angle) => setAngle(angle)}
        />
      </Field>
      <Field label="Units">
        <Segmented
          label="Units"
          options={{ mm: 'Millimetres', in: 'Inches' }}
          value={spec.units ?? sheet.value?.numbers.unit}
          onChange={setUnits}
        />
      </Field>
    </Group>
  );
}

function StartAgain({ spec }: { spec: DrawingSpec }): JSX.Element | null {
  if (!spec.views && !spec.dimensions) return null;
  const choose = (what: 'dimensions' | 'views'): void => {
    selectedIds.value = [];
    chooseAgain(what);
  };
  const isPlaced = spec.views?.some(({ at, gap }) => at || gap !== undefined);
  return (
    <Group title="Back to automatic">
      <div class="row">
        <button type="button" class="button small" disabled={!isPlaced} onClick={arrangeViews}>
          Arrangement
        </button>
        <button type="button" class="button small" disabled={!spec.dimensions} onClick={() => choose('dimensions')}>
          Dimensions
        </button>
        <button type="button" class="button small" onClick={() => choose('views')}>
          All
        </button>
      </div>
    </Group>
  );
}
