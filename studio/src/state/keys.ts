import { save } from './disk/save.js';
import { setSetting } from './edit.js';
import { saveScreenshot } from './export/screenshot.js';
import { mode } from './mode.js';
import { canPlay, pause, play } from './picture/playback.js';
import { redo, undo } from './project.js';
import { drawable } from './scene.js';
import { screen, selection } from './view.js';

const FIELDS = 'input:not([type]), input[type=text], input[type=number], input[type=search], textarea';

/** Whether letters are meant for this element, and are no shortcuts. */
export const takesText = (target: HTMLElement): boolean =>
  target.isContentEditable || target.matches(`${FIELDS}, select`);

/** A drawing and a manual would not show the change. */
function setLighting(lighting: 'deferred' | 'standard'): void {
  if (mode.value === 'figure') setSetting('lighting', lighting);
}

export function leave(): void {
  pause();
  screen.value = 'start';
}

export const KEYS: { key: string; label: string; does: string; run(): void }[] = [
  { key: '1', label: '1', does: 'Deferred lighting', run: () => setLighting('deferred') },
  { key: '2', label: '2', does: 'Standard lighting', run: () => setLighting('standard') },
  { key: 'p', label: 'P', does: 'Pause', run: pause },
  { key: 'u', label: 'U', does: 'Resume', run: () => canPlay.value && play() },
  { key: 'f1', label: 'F1', does: 'Screenshot', run: () => drawable.value && saveScreenshot(drawable.value) },
  {
    key: 'escape',
    label: 'Esc',
    does: 'Deselect, then leave a figure',
    run: () => {
      if (selection.value.length > 0) selection.value = [];
      // Over a document, Esc is pressed several times out of habit.
      else if ((mode.value ?? 'figure') === 'figure') leave();
    },
  },
];

export function onKeyDown(event: KeyboardEvent): void {
  const isCovered = document.querySelector('dialog[open], :popover-open') !== null;
  if (screen.value !== 'work' || isCovered || event.defaultPrevented) return;
  const key = event.key.toLowerCase();
  const target = event.target as HTMLElement;
  if (event.ctrlKey || event.metaKey) {
    if (key === 's') {
      event.preventDefault();
      // A field's text counts once it is left.
      target.blur();
      target.focus();
      void save();
      return;
    }
    if (target.matches(FIELDS) || (key !== 'z' && key !== 'y')) return;
    event.preventDefault();
    (key === 'y' || event.shiftKey ? redo : undo)();
    return;
  }
  const action =
    event.altKey || (takesText(target) && key !== 'f1') ? undefined : KEYS.find((entry) => entry.key === key);
  if (!action) return;
  event.preventDefault();
  action.run();
}
