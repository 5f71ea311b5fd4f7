import { useSignal } from '@preact/signals';
import { Search, X } from 'lucide-preact';
import type { JSX } from 'preact';
import type { PartNode } from '../../state/parts/part-nodes.js';
import { hasDetail, parts, patternsOf, ruleValue, setDetail, setPartRule } from '../../state/parts/parts.js';
import { selectedNodes } from '../../state/parts/selection.js';
import { setSection } from '../../state/picture/section.js';
import { scene } from '../../state/scene.js';
import { selection } from '../../state/view.js';
import { IconButton } from '../controls/buttons.js';
import { SwitchField } from '../controls/choices.js';
import { Field } from '../controls/field.js';
import { ColorInput, hexOf, TextInput } from '../controls/inputs.js';
import { PartTree } from './part-tree.js';

const PALETTE = {
  Red: '#d64541',
  Orange: '#ee8b36',
  Yellow: '#edc444',
  Green: '#4ea36a',
  Blue: '#3f7fd4',
  Violet: '#8a68c9',
  Slate: '#565e6c',
  White: '#f4f4f2',
};

export function PartsPanel(): JSX.Element {
  const query = useSignal('');
  const nodes = selectedNodes.value;
  return (
    <div class="parts">
      <label class="search">
        <Search />
        <input
          type="search"
          aria-label="Find a part"
          placeholder={parts.value.length > 1 ? `Find among ${parts.value.length} parts` : 'Find a part'}
          onInput={(event) => {
            query.value = event.currentTarget.value;
          }}
        />
      </label>
      <PartTree query={query.value} />
      {nodes.length > 0 ? (
        <PartCard nodes={nodes} />
      ) : (
        <p class="hint part-card">Pick a part here or in the picture, to colour, ghost or hide it.</p>
      )}
    </div>
  );
}

function PartCard({ nodes }: { nodes: PartNode[] }): JSX.Element {
  const [node] = nodes;
  const name = nodes.length > 1 ? `${selection.value.length} parts` : node.name || 'Unnamed part';
  const label = ruleValue(nodes, 'label');
  const section = scene.value?.section;
  const patterns = nodes.flatMap(patternsOf);
  const deselect = (): void => {
    selection.value = [];
  };
  const colorField = (words: string, key: 'color' | 'lineColor', fallback?: string): JSX.Element => {
    const color = ruleValue(nodes, key);
    return (
      <Field label={words} onReset={Boolean(color) && (() => setPartRule(nodes, key, undefined))}>
        <ColorInput
          label={`Part ${words.toLowerCase()}`}
          value={color ? hexOf(color) : fallback}
          onChange={(css) => setPartRule(nodes, key, css)}
        />
      </Field>
    );
  };
  const switchField = (words: string, key: 'hidden' | 'ghost' | 'highlight'): JSX.Element => (
    <SwitchField label={words} value={Boolean(ruleValue(nodes, key))} onChange={(on) => setPartRule(nodes, key, on)} />
  );
  return (
    <section class="group part-card" aria-label="Selected part">
      <div class="heading">
        <h2 class="clipped" title={name}>
          {name}
        </h2>
        <IconButton icon={X} label="Deselect" onClick={deselect} />
      </div>
      <div class="palette">
        {Object.entries(PALETTE).map(([name, color]) => (
          <button
            key={name}
            type="button"
            aria-label={name}
            title={name}
            style={{ background: color }}
            onClick={() => setPartRule(nodes, 'color', color)}
          />
        ))}
      </div>
      {colorField('Colour', 'color', parts.value[node.parts[0]].color)}
      {colorField('Line colour', 'lineColor')}
      {switchField('Hide', 'hidden')}
      {switchField('Ghost', 'ghost')}
      {switchField('Highlight', 'highlight')}
      {nodes.length === 1 && (
        <SwitchField
          label="Magnify"
          hint="A detail in an inset"
          value={hasDetail(node)}
          onChange={(on) => setDetail(node, on)}
        />
      )}
      {section && (
        <SwitchField
          label="Leave uncut"
          value={patterns.every((pattern) => section.except.includes(pattern))}
          onChange={(on) =>
            setSection({
              ...section,
              except: [...section.except.filter((other) => !patterns.includes(other)), ...(on ? patterns : [])],
            })
          }
        />
      )}
      {(scene.value?.callouts || scene.value?.partsTable) && (
        <Field label="Callout">
          <TextInput
            label="Callout label"
            value={typeof label === 'string' ? label : ''}
            placeholder={String(parts.value[node.parts[0]].item ?? '')}
            onChange={(text) => setPartRule(nodes, 'label', text || undefined)}
          />
        </Field>
      )}
    </section>
  );
}
