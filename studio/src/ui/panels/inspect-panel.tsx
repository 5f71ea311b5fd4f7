import { INSPECTIONS } from 'inkwright';
import type { JSX } from 'preact';
import { setSetting } from '../../state/edit.js';
import { KEYS } from '../../state/keys.js';
import { drawable, scene } from '../../state/scene.js';
import { device, frame, framesPerSecond, inspection } from '../../state/view.js';
import { Segmented, SwitchField } from '../controls/choices.js';
import { Field, Group, wordsOf } from '../controls/field.js';

const CHANNELS = { '': 'Picture', ...Object.fromEntries(INSPECTIONS.map((name) => [name, wordsOf(name)])) };

export function InspectPanel(): JSX.Element {
  const { driver, isGpu, maxTextureSize, maxDrawBuffers, extensions = [] } = device.value ?? {};
  const inspect = (channel: string): void => {
    inspection.value = INSPECTIONS.find((name) => name === channel);
  };
  return (
    <>
      <Group title="Channel">
        <div class="channels">
          <Segmented label="Channel" options={CHANNELS} value={inspection.value ?? ''} onChange={inspect} />
        </div>
        {inspection.value === 'lightsPerTile' && <LightCountLegend />}
      </Group>
      <Group title="Lighting">
        <Field label="Method">
          <Segmented
            label="Lighting method"
            options={{ deferred: 'Deferred', standard: 'Standard' }}
            value={scene.value?.lighting}
            onChange={(method) => setSetting('lighting', method)}
          />
        </Field>
        <SwitchField
          label="Show lights"
          value={Boolean(scene.value?.showLights)}
          onChange={(on) => setSetting('showLights', on)}
        />
      </Group>
      <Group title="Frame">
        <FrameFacts />
      </Group>
      <Group title="Device">
        <Facts
          facts={{
            Driver: driver,
            Runs: driver && (isGpu ? 'on a GPU' : 'in software'),
            'Largest texture': maxTextureSize,
            'Draw buffers': maxDrawBuffers,
          }}
        />
        <details>
          <summary>{extensions.length} extensions</summary>
          <p class="hint">{extensions.join(', ')}</p>
        </details>
      </Group>
      <Group title="Keys">
        <dl class="facts">
          {KEYS.map(({ label, does }) => (
            <div key={label}>
              <dt>{does}</dt>
              <dd>
                <kbd>{label}</kbd>
              </dd>
            </div>
          ))}
        </dl>
      </Group>
    </>
  );
}

/** As the channel's shader colours them. */
const LIGHT_COUNTS = { 0: '#000', 1: '#00f', 3: '#800000', 7: '#f00', 15: '#ff8000', 31: '#ff0', '127+': '#fff' };

function LightCountLegend(): JSX.Element {
  return (
    <ul class="legend" aria-label="Lights that reach a place">
      {Object.entries(LIGHT_COUNTS).map(([count, color]) => (
        <li key={count} style={{ '--color': color }}>
          {count}
        </li>
      ))}
    </ul>
  );
}

function FrameFacts(): JSX.Element {
  const facts = {
    'Frames per second': Math.round(framesPerSecond.value),
    Triangles: drawable.value?.models.reduce((sum, { description }) => sum + description.triangles, 0),
    Lights: scene.value?.lights.length,
    'Mesh draws': frame.value?.meshDraws,
    Passes: frame.value?.passes.join(', '),
  };
  return <Facts facts={facts} />;
}

function Facts({ facts }: { facts: Record<string, string | number | undefined> }): JSX.Element {
  return (
    <dl class="facts">
      {Object.entries(facts).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value?.toLocaleString('en') ?? '–'}</dd>
        </div>
      ))}
    </dl>
  );
}
