import type { Vec3 } from 'inkwright/figure';
import { RotateCcw } from 'lucide-preact';
import type { JSX } from 'preact';
import { activeHandle, grip } from '../../../state/hand/live.js';
import { AXES } from '../../../state/hand/projection.js';
import { ruleValue, setPartRule } from '../../../state/parts/parts.js';
import { selectedNodes } from '../../../state/parts/selection.js';
import { scene } from '../../../state/scene.js';
import { selection } from '../../../state/view.js';
import { Select } from '../../controls/choices.js';
import { resetOfSelection } from './gizmo.js';
import { shownHandles } from './overlay.js';

const DIRECTIONS: Record<string, Vec3> = Object.fromEntries(
  Object.entries(AXES).flatMap(([name, axis]) => [
    [`Leaves along +${name.toUpperCase()}`, axis],
    [`Leaves along −${name.toUpperCase()}`, axis.map((value) => -value + 0) as never],
  ]),
);
const OPTIONS = { '': 'Leaves as planned', ...Object.fromEntries(Object.keys(DIRECTIONS).map((way) => [way, way])) };

/** Names what is in hand, and gives it back to the automatic layout. */
export function HandBar(): JSX.Element | null {
  const thing = shownHandles.value.find((own) => own.thing.id === activeHandle.value)?.thing;
  const nodes = selectedNodes.value;
  if (!thing && !(grip.value && nodes.length > 0)) return null;
  const name = thing?.name ?? (nodes.length > 1 ? `${selection.value.length} parts` : nodes[0].name || 'Unnamed part');
  const reset = thing ? thing.reset : resetOfSelection();
  return (
    <div class="hand-bar">
      <strong class="clipped">{name}</strong>
      {!thing && Boolean(scene.value?.explode) && <Direction />}
      {reset ? (
        <button type="button" class="button small" onClick={reset}>
          <RotateCcw /> Automatic
        </button>
      ) : (
        <span class="hint">Drag to move</span>
      )}
    </div>
  );
}

function Direction(): JSX.Element {
  const nodes = selectedNodes.value;
  const given = ruleValue(nodes, 'direction');
  const named = Object.keys(DIRECTIONS).find((way) => String(DIRECTIONS[way]) === String(given));
  return (
    <Select
      label="Direction"
      options={OPTIONS}
      value={given ? (named ?? 'other') : ''}
      other="Leaves at a slant"
      onChange={(way) => setPartRule(nodes, 'direction', DIRECTIONS[way] as never)}
    />
  );
}
