import type { JSX } from 'preact';
import { useId } from 'preact/hooks';
import { Field } from './field.js';

interface ChoiceProps<T extends string> {
  label: string;
  /** The words for each value. */
  options: Partial<Record<T, string>>;
  value?: string;
  onChange(value: T): void;
}

export function Segmented<T extends string>({ label, options, value, onChange }: ChoiceProps<T>): JSX.Element {
  const name = useId();
  return (
    <div class="segmented" role="radiogroup" aria-label={label}>
      {(Object.keys(options) as T[]).map((option) => (
        <label key={option}>
          <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
          {options[option]}
        </label>
      ))}
    </div>
  );
}

/** A value that is none of the options shows as `other`. */
export function Select<T extends string>({
  label,
  options,
  value = '',
  other = 'Custom',
  onChange,
}: ChoiceProps<T> & { other?: string }): JSX.Element {
  return (
    <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
      {!Object.hasOwn(options, value) && (
        <option value={value} hidden>
          {other}
        </option>
      )}
      {(Object.keys(options) as T[]).map((option) => (
        <option key={option} value={option}>
          {options[option]}
        </option>
      ))}
    </select>
  );
}

interface SwitchProps {
  label: string;
  hint?: string;
  value: boolean;
  onChange(value: boolean): void;
}

export function SwitchField({ label, hint, value, onChange }: SwitchProps): JSX.Element {
  return (
    <Field label={label} hint={hint}>
      <button
        type="button"
        class="switch"
        role="switch"
        aria-label={label}
        aria-checked={value}
        onClick={() => onChange(!value)}
      />
    </Field>
  );
}
