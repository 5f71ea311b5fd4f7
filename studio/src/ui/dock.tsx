import type { JSX } from 'preact';
import { mistakes } from '../state/mistakes.js';
import { problems } from '../state/scene.js';
import { panelOrder, showPanel } from '../state/view.js';
import type { Panel } from './workspace.js';

const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function Dock({ side, label, panels }: { side: string; label: string; panels: Panel[] }): JSX.Element | null {
  if (panels.length === 0) return null;
  const names = panels.map(({ name }) => name);
  const shown = panelOrder.value.findLast((name) => names.includes(name)) ?? names[0];
  const { Content } = panels[names.indexOf(shown)];
  // They show the last sound scene, which their edits would not reach.
  const waits = shown !== 'code' && problems.value.length > 0;
  const onKeyDown = ({ key }: KeyboardEvent): void => {
    if (!(key in ARROWS)) return;
    const next = names[(names.indexOf(shown) + ARROWS[key] + names.length) % names.length];
    showPanel(next);
    document.getElementById(`tab-${next}`)?.focus();
  };
  return (
    <section class={`dock ${side} shows-${shown}`} aria-label={label}>
      <div role="tablist" aria-label={label} onKeyDown={onKeyDown}>
        {panels.map(({ name, label: words }) => (
          <button
            key={name}
            id={`tab-${name}`}
            type="button"
            role="tab"
            aria-selected={name === shown}
            tabIndex={name === shown ? 0 : -1}
            onClick={() => showPanel(name)}
          >
            {words}
            {name === 'code' && mistakes.value.length > 0 && <span class="badge">{mistakes.value.length}</span>}
          </button>
        ))}
      </div>
      <div key={shown} class="panel" role="tabpanel" aria-labelledby={`tab-${shown}`} tabIndex={waits ? 0 : undefined}>
        {waits && <p class="hint waiting">These controls wait until the scene file is mended.</p>}
        <div class="contents" inert={waits}>
          <Content />
        </div>
      </div>
    </section>
  );
}
