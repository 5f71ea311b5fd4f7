import { type ParameterDeclaration, type ParameterValue, type Rgba, widthParameterPx } from 'inkwright';
import { fitToPage } from 'inkwright/figure';
import type { JSX } from 'preact';
import { rounded, setParameter } from '../../state/edit.js';
import { fileNameOf } from '../../state/files.js';
import { addFiles } from '../../state/opening/open.js';
import { project } from '../../state/project.js';
import { scene, style } from '../../state/scene.js';
import { SwitchField } from '../controls/choices.js';
import { Field, wordsOf } from '../controls/field.js';
import { ColorInput, hexOf, NumberInput, numberIn, Slider, TextInput } from '../controls/inputs.js';
import { pickFiles } from '../drop-zone.js';

interface ControlProps {
  label: string;
  declaration: ParameterDeclaration;
  /** The scene's value, or else the default. */
  value?: ParameterValue;
  /** A width as it is drawn, which may follow the picture's size or the paper. */
  widthPx?: number;
  isGiven: boolean;
  set(value: unknown): void;
}

/** Widths may go far beyond this, but a slider is for the useful ones. */
const WIDEST_ON_SLIDER_PX = 12;
const WIDEST_SLIDER_RANGE = 1000;

const CONTROLS = {
  number: NumberControl,
  integer: NumberControl,
  width: WidthControl,
  color: ColorControl,
  vector: VectorControl,
  texture: TextureControl,
};

/** The control that a parameter's declaration calls for. */
export function ParameterField({
  name,
  declaration,
  given,
}: {
  name: string;
  declaration: ParameterDeclaration;
  given?: ParameterValue;
}): JSX.Element {
  const { type, description } = declaration;
  const [label, value] = [wordsOf(name), given ?? declaration.default];
  const set = (next: unknown): void => setParameter(name, next);
  if (type === 'boolean') return <SwitchField label={label} hint={description} value={value === true} onChange={set} />;
  const widthPx = type === 'width' ? widthInUsePx(name) : undefined;
  const Control = CONTROLS[type];
  return (
    <Field label={label} hint={description} onReset={given !== undefined && (() => set(undefined))}>
      <Control
        label={label}
        declaration={declaration}
        value={value}
        widthPx={widthPx}
        isGiven={given !== undefined}
        set={set}
      />
    </Field>
  );
}

function widthInUsePx(name: string): number | undefined {
  if (!scene.value || !style.value) return undefined;
  const { parameters, size, page } = fitToPage(scene.value);
  const widthPx = widthParameterPx(name, style.value, parameters, {
    ...size,
    pxPerMm: page && size.width / page.widthMm,
  });
  return widthPx && rounded(widthPx, 1, 3);
}

const boundTo = (value?: ParameterValue): string | undefined =>
  typeof value === 'object' && 'bind' in value ? value.bind : undefined;

function NumberControl({ label, declaration: { type, min, max }, value, set }: ControlProps): JSX.Element {
  const number = typeof value === 'number' ? value : undefined;
  const whole = type === 'integer';
  return (
    <>
      {min !== undefined && max !== undefined && max - min <= WIDEST_SLIDER_RANGE && (
        <Slider label={label} value={number ?? min} min={min} max={max} step={whole ? 1 : undefined} onChange={set} />
      )}
      <NumberInput
        label={`${label} value`}
        value={number}
        min={min}
        max={max}
        whole={whole}
        placeholder={boundTo(value) ?? 'Auto'}
        onChange={set}
        onClear={() => set(undefined)}
      />
    </>
  );
}

function WidthControl({ label, declaration, value, widthPx, isGiven, set }: ControlProps): JSX.Element {
  const { min = 0, max = Infinity } = declaration;
  const take = (text: string): void => set(text === '' ? undefined : (numberIn(text.replace(/px$/, '')) ?? text));
  return (
    <>
      <Slider
        label={label}
        value={widthPx ?? 0}
        min={min}
        max={Math.min(max, min + WIDEST_ON_SLIDER_PX)}
        onChange={set}
      />
      <TextInput
        label={`${label} value`}
        class="number"
        value={String((isGiven ? value : widthPx) ?? '')}
        placeholder="Auto"
        onChange={take}
      />
    </>
  );
}

function ColorControl({ label, value, set }: ControlProps): JSX.Element {
  return (
    <ColorInput
      label={label}
      value={typeof value === 'object' ? hexOf(value as Rgba) : (value as string | undefined)}
      onChange={set}
    />
  );
}

function VectorControl({ label, value, set }: ControlProps): JSX.Element {
  const take = (text: string): void => {
    const numbers = text.split(/[\s,]+/).map(numberIn);
    if (text === '') set(undefined);
    else set(numbers.includes(undefined) ? { bind: text } : numbers);
  };
  return (
    <TextInput
      label={label}
      value={Array.isArray(value) ? value.join(', ') : (boundTo(value) ?? '')}
      placeholder="x, y, z"
      onChange={take}
    />
  );
}

function TextureControl({ label, value, set }: ControlProps): JSX.Element {
  const use = async (files: Record<string, Blob>): Promise<void> => {
    if (project.value) await addFiles(project.value, files);
    set({ texture: Object.keys(files)[0] });
  };
  const name = typeof value === 'object' && 'texture' in value ? fileNameOf(value.texture) : 'Choose an image…';
  return (
    <button
      type="button"
      class="button small"
      aria-label={`${label}: ${name}`}
      onClick={() => pickFiles({ accept: '.png,.jpg,.jpeg,.webp,.tga,.bmp' }, use)}
    >
      <span class="clipped">{name}</span>
    </button>
  );
}
