import type { LucideIcon } from 'lucide-preact';
import type { JSX } from 'preact';

interface IconButtonProps {
  icon: LucideIcon;
  label: string;
  disabled?: boolean;
  pressed?: boolean;
  onClick(): void;
}

export function IconButton({ icon: Icon, label, disabled, pressed, onClick }: IconButtonProps): JSX.Element {
  // A button that is truly disabled would drop the keyboard's focus.
  return (
    <button
      type="button"
      class="icon-button"
      aria-label={label}
      title={label}
      aria-disabled={disabled}
      aria-pressed={pressed}
      onClick={() => disabled || onClick()}
    >
      <Icon />
    </button>
  );
}
