import { useSignal } from '@preact/signals';
import type { ComponentType, JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { problems } from '../state/scene.js';
import { type PanelName, panelOrder, showPanel } from '../state/view.js';
import { FigurePanel } from './panels/figure-panel.js';
import { InspectPanel } from './panels/inspect-panel.js';
import { PartsPanel } from './panels/parts-panel.js';
import { StylePanel } from './panels/style-panel.js';

const PANELS: Record<PanelName, { label: string; Content: ComponentType }> = {
  parts: { label: 'Parts', Content: PartsPanel },
  code: { label: 'Scene file', Content: LazyCodePanel },
  style: { label: 'Style', Content: StylePanel },
  figure: { label: 'Figure', Content: FigurePanel },
  inspect: { label: 'Inspect', Content: InspectPanel },
};

const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function Dock({ side, label, panels }: { side: string; label: string; panels: PanelName[] }): JSX.Element {
  const shown = panelOrder.value.findLast((name) => panels.includes(name)) ?? panels[0];
  const { Content } = PANELS[shown];
  const onKeyDown = ({ key }: KeyboardEvent): void => {
    if (!(key in ARROWS)) return;
    const next = panels[(panels.indexOf(shown) + ARROWS[key] + panels.length) % panels.length];
    showPanel(next);
    document.getElementById(`tab-${next}`)?.focus();
  };
  return (
    <section class={`dock ${side} shows-${shown}`} aria-label={label}>
      <div role="tablist" aria-label={label} onKeyDown={onKeyDown}>
        {panels.map((name) => (
          <button
            key={name}
            id={`tab-${name}`}
            type="button"
            role="tab"
            aria-selected={name === shown}
            tabIndex={name === shown ? 0 : -1}
            onClick={() => showPanel(name)}
          >
            {PANELS[name].label}
            {name === 'code' && problems.value.length > 0 && <span class="badge">{problems.value.length}</span>}
          </button>
        ))}
      </div>
      <div key={shown} class="panel" role="tabpanel" aria-labelledby={`tab-${shown}`}>
        <Content />
      </div>
    </section>
  );
}

/** The editor is fetched when it is first shown. */
function LazyCodePanel(): JSX.Element | null {
  const loaded = useSignal<ComponentType | undefined>(undefined);
  useEffect(() => {
    void import('./editor/code-panel.js').then(({ CodePanel }) => {
      loaded.value = CodePanel;
    });
  }, [loaded]);
  return loaded.value ? <loaded.value /> : null;
}
