import type { Point } from 'inkwright/figure';
import { deleteSelected, selectedIds } from '../../state/drawing/sheet.js';
import {
  chooseTool,
  chosenKind,
  clickAt,
  moveCursor,
  offers,
  picks,
  startAgain,
  step,
  type ToolName,
  tool,
} from '../../state/drawing/tools/tools.js';
import { takesText } from '../../state/keys.js';
import { showOnPage } from '../pages/page-navigation.js';

export const TOOL_KEYS: Record<ToolName, string> = {
  select: 'v',
  dimension: 'd',
  section: 's',
  detail: 'c',
  view: 'n',
};

const ARROWS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const focusDesk = (): void => document.querySelector<HTMLElement>('.pages')?.focus();

/** The keys go to the page then, where the tool is used. */
export function takeTool(name: ToolName): void {
  chooseTool(name);
  focusDesk();
}

/** The focus would otherwise be lost with what is deleted. */
export function deleteAndRefocus(): void {
  deleteSelected();
  focusDesk();
}

/** Wherever the focus is, but for fields. */
export function onShortcut(event: KeyboardEvent): void {
  const isTyping = takesText(event.target as HTMLElement);
  const isCovered = document.querySelector('dialog[open], :popover-open') !== null;
  if (event.defaultPrevented || isTyping || isCovered || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  const name = (Object.keys(TOOL_KEYS) as ToolName[]).find((own) => TOOL_KEYS[own] === key);
  if (name) takeTool(name);
  else if (key === 'delete' || key === 'backspace') deleteAndRefocus();
  else if (key !== 'escape') return;
  else if (picks.value.length > 0) startAgain();
  else if (tool.value) chooseTool('select');
  else if (selectedIds.value.length > 0) selectedIds.value = [];
  else return;
  event.preventDefault();
}

/** With a tool, the arrows move a cross in place of the pointer, Enter clicks, and Space goes to the next kind. */
export function onDeskKey(event: KeyboardEvent): void {
  if (!tool.value || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in ARROWS) {
    moveCursor(ARROWS[event.key], event.shiftKey, ([x, y]) => showOnPage(0, { x, y, width: 1, height: 1 }));
  } else if (event.key === 'Enter') clickAt(undefined);
  else if (event.key === ' ') {
    const kinds = [...new Set(offers.value.map(({ kind }) => kind))];
    chosenKind.value = kinds[(kinds.indexOf(chosenKind.value ?? step.value?.kind ?? '') + 1) % kinds.length];
  } else return;
  event.preventDefault();
}
