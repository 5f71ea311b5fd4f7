import { save } from './disk/save.js';
import { setSetting } from './edit.js';
import { saveScreenshot } from './export/screenshot.js';
import { canPlay, pause, play } from './picture/playback.js';
import { redo, undo } from './project.js';
import { drawable } from './scene.js';
import { screen, selection } from './view.js';

export function leave(): void {
  pause();
  screen.value = 'start';
}

export const KEYS: { key: string; label: string; does: string; run(): void }[] = [
  { key: '1', label: '1', does: 'Deferred lighting', run: () => setSetting('lighting', 'deferred') },
  { key: '2', label: '2', does: 'Standard lighting', run: () => setSetting('lighting', 'standard') },
  { key: 'p', label: 'P', does: 'Pause', run: pause },
  { key: 'u', label: 'U', does: 'Resume', run: () => canPlay.value && play() },
  { key: 'f1', label: 'F1', does: 'Screenshot', run: () => drawable.value && saveScreenshot(drawable.value) },
  {
    key: 'escape',
    label: 'Esc',
    does: 'Deselect, then leave',
    run: () => {
      if (selection.value.length > 0) selection.value = [];
      else leave();
    },
  },
];

export function onKeyDown(event: KeyboardEvent): void {
  const isCovered = document.querySelector('dialog[open], :popover-open') !== null;
  if (screen.value !== 'work' || isCovered || event.defaultPrevented) return;
  const key = event.key.toLowerCase();
  const target = event.target as HTMLElement;
  const isInField = target.matches('input[type=text], input[type=number], input[type=search], textarea');
  if (event.ctrlKey || event.metaKey) {
    if (key === 's') {
      event.preventDefault();
      // A field's text counts once it is left.
      target.blur();
      target.focus();
      void save();
      return;
    }
    if (isInField || (key !== 'z' && key !== 'y')) return;
    event.preventDefault();
    (key === 'y' || event.shiftKey ? redo : undo)();
    return;
  }
  const isTyping = isInField || target.isContentEditable || target.matches('select');
  const action = event.altKey || (isTyping && key !== 'f1') ? undefined : KEYS.find((entry) => entry.key === key);
  if (!action) return;
  event.preventDefault();
  action.run();
}
