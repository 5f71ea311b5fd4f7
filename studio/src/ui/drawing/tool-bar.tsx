import {
  Combine,
  type LucideIcon,
  MousePointer2,
  RulerDimensionLine,
  ScanSearch,
  SquareSplitHorizontal,
} from 'lucide-preact';
import type { JSX } from 'preact';
import { sheet } from '../../state/drawing/sheet.js';
import { chosenKind, offers, step, type ToolName, toolName } from '../../state/drawing/tools/tools.js';
import { TOOL_KEYS, takeTool } from './keys.js';

const TOOLS: [ToolName, string, LucideIcon][] = [
  ['select', 'Select', MousePointer2],
  ['dimension', 'Dimension', RulerDimensionLine],
  ['section', 'Section', SquareSplitHorizontal],
  ['detail', 'Detail', ScanSearch],
  ['view', 'View', Combine],
];

export function ToolBar(): JSX.Element {
  return (
    <div class="tools">
      <fieldset class="view-bar" aria-label="Tools">
        {TOOLS.map(([name, label, Icon]) => (
          <button
            key={name}
            type="button"
            aria-label={label}
            title={`${label} (${TOOL_KEYS[name].toUpperCase()})`}
            aria-keyshortcuts={TOOL_KEYS[name]}
            aria-pressed={toolName.value === name}
            disabled={!sheet.value}
            onClick={() => takeTool(name)}
          >
            <Icon /> <span>{label}</span>
          </button>
        ))}
      </fieldset>
      <Kinds />
    </div>
  );
}

/** What else the things that were clicked can be given. */
function Kinds(): JSX.Element | null {
  const kinds = [...new Set(offers.value.map(({ kind }) => kind))];
  if (kinds.length < 2 && offers.value.every(({ isUsual }) => isUsual)) return null;
  const shown = chosenKind.value ?? step.value?.kind;
  return (
    <fieldset class="view-bar kinds" aria-label="Kind of dimension">
      {kinds.map((kind) => (
        <button
          key={kind}
          type="button"
          aria-pressed={kind === shown}
          onClick={() => {
            chosenKind.value = kind === chosenKind.value ? undefined : kind;
          }}
        >
          {kind}
        </button>
      ))}
      <kbd class="wide-only">Space</kbd>
    </fieldset>
  );
}
