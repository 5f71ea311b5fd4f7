import { useSignal } from '@preact/signals';
import { formatHex, formatHex8 } from 'culori';
import type { Rgba } from 'inkwright';
import { parseColor } from 'inkwright/figure';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { refusalOf } from '../../state/refusal.js';

const REFUSAL_MS = 8000;

interface TextProps {
  label: string;
  value: string;
  placeholder?: string;
  class?: string;
  /** May give the reason why it refuses the text. */
  onChange(text: string): unknown;
}

/** Its text counts on Enter or on leaving. One that is refused, or that would break the scene file, gives way to the old. */
export function TextInput({ label, value, onChange, ...rest }: TextProps): JSX.Element {
  const typed = useSignal<string | undefined>(undefined);
  const refusal = useSignal<string | undefined>(undefined);
  useEffect(() => {
    if (refusal.value === undefined) return;
    const timer = setTimeout(() => {
      refusal.value = undefined;
    }, REFUSAL_MS);
    return () => clearTimeout(timer);
  }, [refusal, refusal.value]);
  const take = async (input: HTMLInputElement): Promise<void> => {
    const [text, hadFocus] = [input.value.trim(), document.activeElement === input];
    const reason = await refusalOf(() => onChange(text));
    // Panels are inert while the file has a mistake, which takes the focus from them.
    if (reason && hadFocus) void refocus(input);
    if (typed.value?.trim() === text) typed.value = undefined;
    refusal.value = reason && `Not “${text}”: ${reason}`;
  };
  return (
    <>
      <input
        {...rest}
        type="text"
        aria-label={label}
        aria-invalid={refusal.value !== undefined}
        spellcheck={false}
        autocomplete="off"
        value={typed.value ?? value}
        onInput={(event) => {
          typed.value = event.currentTarget.value;
          refusal.value = undefined;
        }}
        onChange={(event) => take(event.currentTarget)}
      />
      {refusal.value && (
        <span class="refusal" role="alert">
          {refusal.value}
        </span>
      )}
    </>
  );
}

async function refocus(input: HTMLInputElement): Promise<void> {
  do await new Promise(requestAnimationFrame);
  while (input.isConnected && input.closest('[inert]'));
  if (document.activeElement === document.body) input.focus();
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
  onChange(value: number): unknown;
  /** For an emptied field. */
  onClear?(): void;
}

export function NumberInput({
  value,
  min = -Infinity,
  max = Infinity,
  whole,
  onChange,
  onClear,
  ...rest
}: NumberProps): JSX.Element {
  const take = (text: string): unknown => {
    if (text === '' && onClear) return onClear();
    const number = numberIn(text);
    if (number === undefined) return 'it must be a number';
    return onChange(Math.min(max, Math.max(min, whole ? Math.round(number) : number)));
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
      // No change is reported for a slider that is let go where it was taken.
      onPointerUp={onRelease}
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
  /** An emptied field gives undefined. */
  onChange(css: string | undefined): void;
}

export function ColorInput({ label, value, onChange }: ColorProps): JSX.Element {
  const take = (text: string): unknown => {
    if (text === '') return onChange(undefined);
    const color = parseColor(text);
    if (!color) return 'it must be a colour, such as teal or #3f7fd4';
    return onChange(/^[a-z]+$/.test(text) && !/^[a-f]+$/.test(text) ? text : hexOf(color));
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
