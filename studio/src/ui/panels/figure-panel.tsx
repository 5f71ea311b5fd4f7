import { LIMITS, paperNameOf, ratioText, type Scene } from 'inkwright/figure';
import type { JSX } from 'preact';
import { editScene, setSetting } from '../../state/edit.js';
import { land, liveEdit, liveScene } from '../../state/hand/live.js';
import { pathOf } from '../../state/hand/rules.js';
import { standUpright } from '../../state/picture/upright.js';
import { stageInfo } from '../../state/view.js';
import { Segmented, Select, SwitchField } from '../controls/choices.js';
import { Field, Group } from '../controls/field.js';
import { NumberInput, Slider, TextInput } from '../controls/inputs.js';
import { PlacedFields } from '../viewport/hand/placed-fields.js';
import { SectionFields } from './section-fields.js';

const SIZES = {
  '1600x1200': 'Landscape, 4:3',
  '1920x1080': 'Wide, 16:9',
  '1600x1600': 'Square',
  '1200x1600': 'Portrait, 3:4',
  '800x600': 'Small, 4:3',
  '4000x3000': 'Large, 4:3',
};

const PAGES = { '': 'None', A5: 'A5', A4: 'A4', A3: 'A3', A2: 'A2', letter: 'Letter' };

export function FigurePanel(): JSX.Element | null {
  const shown = liveScene.value;
  if (!shown) return null;
  const explode = (amount: number): void => setSetting('explode', amount, true);
  const slide = (amount: number): void => {
    liveEdit.value = { changes: { explode: amount } };
  };
  const release = (): void => {
    const amount = liveEdit.value?.changes.explode;
    if (amount !== undefined) void land(() => explode(amount));
  };
  return (
    <>
      <Group title="Section">
        <SectionFields section={shown.section} />
      </Group>
      <Group title="Assembly">
        <Field label="Explode" hint="At 1 the parts are clear of each other.">
          <Slider
            label="Explode"
            value={shown.explode}
            min={0}
            max={2}
            step={0.05}
            onChange={slide}
            onRelease={release}
          />
          <NumberInput label="Explode value" value={shown.explode} min={0} max={100} onChange={explode} />
        </Field>
        <SwitchField
          label="Callouts"
          hint="Numbered balloons"
          value={shown.callouts}
          onChange={(on) => setSetting('callouts', on)}
        />
        <SwitchField
          label="Hidden lines"
          value={shown.hiddenLines === 'dashed'}
          onChange={(on) => setSetting('hiddenLines', on ? 'dashed' : 'none')}
        />
        <SwitchField
          label="Four views"
          hint="Front, top, side and isometric, at one scale"
          value={shown.sheet}
          onChange={(on) => setSetting('sheet', on)}
        />
        <Field label="Up axis" hint="Change it if the model lies on its back.">
          <Segmented
            label="Up axis"
            options={{ y: 'Y', z: 'Z', auto: 'Auto' }}
            value={shown.models[0]?.up === 'auto' ? 'auto' : stageInfo.value?.up}
            onChange={(up) => editScene((text, figure) => text.set([...pathOf(text, figure, 'models'), 0, 'up'], up))}
          />
        </Field>
        <Field label="Lying down?" hint="Judged from the shape. Click again for the next likeliest side.">
          <button type="button" class="button small" onClick={standUpright}>
            Stand it upright
          </button>
        </Field>
      </Group>
      <PlacedFields scene={shown} />
      <Group title="Text">
        <Field label="Title">
          <TextInput label="Title" value={shown.title ?? ''} onChange={(text) => setSetting('title', text)} />
        </Field>
        <Field label="Caption">
          <TextInput label="Caption" value={shown.caption ?? ''} onChange={(text) => setSetting('caption', text)} />
        </Field>
        <SwitchField
          label="Parts table"
          hint="The number, name and quantity of each part"
          value={Boolean(shown.partsTable)}
          onChange={(on) => setSetting('partsTable', on)}
        />
      </Group>
      <Group title="Frame">
        <FrameSettings scene={shown} />
      </Group>
      <Group title="Motion">
        <MotionSettings scene={shown} />
      </Group>
    </>
  );
}

function FrameSettings({ scene: { size, page, scale } }: { scene: Scene }): JSX.Element {
  const side = { min: 1, max: LIMITS.outputSidePx, whole: true };
  const takeScale = (text: string): void => setSetting('scale', text.replaceAll(' ', '').replaceAll(',', '.') || 'fit');
  return (
    <>
      <Field label="Shape">
        <Select
          label="Shape"
          options={SIZES}
          value={`${size.width}x${size.height}`}
          onChange={(value) => setSetting('size', value)}
        />
      </Field>
      <Field label="Pixels">
        <NumberInput
          label="Width in pixels"
          {...side}
          value={size.width}
          onChange={(width) => setSetting('size', `${width}x${size.height}`)}
        />
        <span class="times">×</span>
        <NumberInput
          label="Height in pixels"
          {...side}
          value={size.height}
          onChange={(height) => setSetting('size', `${size.width}x${height}`)}
        />
      </Field>
      <Field label="Paper" hint="Gives the frame the paper's shape, and lines their standard widths.">
        <Select
          label="Paper"
          options={PAGES}
          value={page && (Object.keys(PAGES).find((name) => name === paperNameOf(page)) ?? 'custom')}
          onChange={(value) => setSetting('page', value || undefined)}
        />
      </Field>
      <Field label="Scale" hint="Such as 1:2">
        <TextInput label="Scale" value={scale ? ratioText(scale) : ''} placeholder="Fit" onChange={takeScale} />
      </Field>
    </>
  );
}

export function MotionSettings({ scene: { animation } }: { scene: Scene }): JSX.Element {
  return (
    <>
      <SwitchField label="Turntable" value={animation.turntable} onChange={(on) => setSetting('turntable', on)} />
      <Field label="Seconds" onReset={animation.durationS !== undefined && (() => setSetting('duration', undefined))}>
        <NumberInput
          label="Seconds"
          value={animation.durationS}
          min={0.04}
          max={400}
          placeholder="Auto"
          onChange={(value) => setSetting('duration', value)}
          onClear={() => setSetting('duration', undefined)}
        />
      </Field>
      <Field label="Frame rate">
        <NumberInput
          label="Frame rate"
          value={animation.fps}
          min={1}
          max={240}
          onChange={(value) => setSetting('fps', value)}
          onClear={() => setSetting('fps', undefined)}
        />
      </Field>
    </>
  );
}
