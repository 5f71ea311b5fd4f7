import { useSignal } from '@preact/signals';
import { LIMITS } from 'inkwright/figure';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

/** What is typed goes to the scene file when the keys have rested this long. */
const REST_MS = 350;

interface ProseProps {
  id?: string;
  label: string;
  value: string;
  placeholder?: string;
  /** `isLeft` is false while the user may still be typing. */
  onChange(text: string, isLeft: boolean): void;
}

/** Text that the pages follow as it is typed. A key press does no more than show its letter. */
export function ProseInput({ label, value, onChange, ...rest }: ProseProps): JSX.Element {
  const typed = useSignal<string | undefined>(undefined);
  const timer = useRef(0);
  const leave = useRef(() => {});
  leave.current = () => {
    clearTimeout(timer.current);
    const text = typed.value;
    if (text !== undefined) onChange(text.trim(), true);
    typed.value = undefined;
  };
  useEffect(() => () => leave.current(), []);
  return (
    <textarea
      {...rest}
      class="prose"
      aria-label={label}
      rows={2}
      maxLength={LIMITS.textLength}
      value={typed.value ?? value}
      onInput={({ currentTarget: { value: text } }) => {
        typed.value = text;
        clearTimeout(timer.current);
        timer.current = window.setTimeout(() => onChange(text.trim(), false), REST_MS);
      }}
      onBlur={() => leave.current()}
    />
  );
}
