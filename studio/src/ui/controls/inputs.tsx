import { useSignal } from '@preact/signals';
import { formatHex, formatHex8 } from 'culori';
import type { Rgba } from 'inkwright';
import { parseColor } from 'inkwright/figure';
import type { JSX } from 'preact';

interface TextProps {
  label: string;
  value: string;
  placeholder?: string;
  class?: string;
  onChange(text: string): void;
}

/** Its text counts on Enter or on leaving. If the owner does not take it, the old one comes back. */
export function TextInput({ label, value, onChange, ...rest }: TextProps): JSX.Element {
  const typed = useSignal<string | undefined>(undefined);
  return (
    <input
      {...rest}
      type="text"
      aria-label={label}
      spellcheck={false}
      autocomplete="off"
      value={typed.value ?? value}
      onInput={(event) => {
        typed.value = event.currentTarget.value;
      }}
      onChange={(event) => {
        onChange(event.currentTarget.value.trim());
        typed.value = undefined;
      }}
    />
  );
}

/** Undefined when the text is no number. A comma may stand for the point. */
export function numberIn(text: string): number | undefined {
  const value = Number(text.replace(',', '.'));
  return text !== '' && Number.isFinite(value) ? value : undefined;
}

interface NumberProps {
  label: string;
  value?: number;
  min?: number;
  max?: number;
  whole?: boolean;
  placeholder?: string;
  onChange(value: number): void;
}

export function NumberInput({
  value,
  min = -Infinity,
  max = Infinity,
  whole,
  onChange,
  ...rest
}: NumberProps): JSX.Element {
  const take = (text: string): void => {
    const number = numberIn(text);
    if (number !== undefined) onChange(Math.min(max, Math.max(min, whole ? Math.round(number) : number)));
  };
  return <TextInput {...rest} class="number" value={String(value ?? '')} onChange={take} />;
}

interface SliderProps {
  label: string;
  value: number;
  min: number;
  max: number;
  step?: number;
  onChange(value: number): void;
  onRelease?(): void;
}

export function Slider({ label, value, min, max, step, onChange, onRelease }: SliderProps): JSX.Element {
  const roundStep = step ?? 10 ** Math.floor(Math.log10((max - min) / 50 || 1));
  const filled = Math.min(1, Math.max(0, (value - min) / (max - min)));
  return (
    <input
      type="range"
      aria-label={label}
      min={Number((Math.ceil(min / roundStep) * roundStep).toPrecision(12))}
      max={max}
      step={roundStep}
      value={value}
      style={{ '--filled': `${100 * filled}%` }}
      onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      onChange={onRelease}
    />
  );
}

export function hexOf([r, g, b, alpha]: Rgba): string {
  return (alpha < 1 ? formatHex8 : formatHex)({ mode: 'rgb', r, g, b, alpha });
}

interface ColorProps {
  label: string;
  /** Any CSS colour; undefined while it is left to the style. */
  value?: string;
  onChange(css: string): void;
}

export function ColorInput({ label, value, onChange }: ColorProps): JSX.Element {
  const take = (text: string): void => {
    const color = parseColor(text);
    if (color) onChange(/^[a-z]+$/.test(text) && !/^[a-f]+$/.test(text) ? text : hexOf(color));
  };
  return (
    <div class="color">
      <span class="swatch" style={{ '--color': value ?? 'transparent' }}>
        <input
          type="color"
          aria-label={`${label} picker`}
          value={formatHex(value) ?? '#808080'}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      </span>
      <TextInput label={label} value={value ?? ''} placeholder="Automatic" onChange={take} />
    </div>
  );
}
