import type { Scene } from 'inkwright/figure';
import { RotateCcw } from 'lucide-preact';
import type { JSX } from 'preact';
import { DIMENSION_KEYS, resetEntries } from '../../../state/hand/annotation.js';
import { MOVE_KEYS, resetParts } from '../../../state/hand/moves.js';
import { hasRule, parts } from '../../../state/parts/parts.js';
import { Field, Group } from '../../controls/field.js';

/** Counts what has been dragged, kind by kind, and gives each kind back to the automatic layout. */
export function PlacedFields({ scene }: { scene: Scene }): JSX.Element | null {
  const byRule = (label: string, keys: Parameters<typeof hasRule>[1]) => {
    const placed = [...parts.value.keys()].filter((index) => hasRule([index], keys));
    return { label, placed, reset: () => resetParts(placed, keys) };
  };
  const byEntry = (label: string, list: 'details' | 'dimensions', keys: string[]) => {
    const placed = (scene[list] ?? []).flatMap((entry, index) => (keys.some((key) => key in entry) ? index : []));
    return { label, placed, reset: () => resetEntries(list, placed, keys) };
  };
  const kinds = [
    byRule('Parts', MOVE_KEYS),
    byRule('Balloons', ['balloon']),
    byEntry('Insets', 'details', ['at', 'center']),
    byEntry('Dimensions', 'dimensions', DIMENSION_KEYS),
  ].filter(({ placed }) => placed.length > 0);
  if (kinds.length === 0) return null;
  return (
    <Group title="Placed by hand">
      {kinds.map(({ label, placed, reset }) => (
        <Field key={label} label={`${label} (${placed.length})`}>
          <button type="button" class="button small" aria-label={`Reset all ${label.toLowerCase()}`} onClick={reset}>
            <RotateCcw /> Reset all
          </button>
        </Field>
      ))}
    </Group>
  );
}
