import { RotateCcw } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { IconButton } from './buttons.js';

interface FieldProps {
  label: string;
  hint?: string;
  /** Given when the value differs from its default. */
  onReset?: (() => void) | false;
  children: ComponentChildren;
}

/** One row of a panel. The control in it carries its own accessible name. */
export function Field({ label, hint, onReset, children }: FieldProps): JSX.Element {
  return (
    <div class="field">
      <div class="field-name" title={hint}>
        <span>{label}</span>
        {onReset && <IconButton icon={RotateCcw} label={`Reset ${label.toLowerCase()}`} onClick={onReset} />}
      </div>
      <div class="field-control">{children}</div>
    </div>
  );
}

export function Group({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section class="group">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** `lineWidth` as "Line width". */
export function wordsOf(name: string): string {
  const words = name
    .replace(/(?<=[a-z\d])(?=[A-Z])/g, ' ')
    .toLowerCase()
    .replace(/\bcolor\b/, 'colour');
  return words[0].toUpperCase() + words.slice(1);
}
