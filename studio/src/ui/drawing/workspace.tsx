import './overlay.css';
import './panels.css';
import './tool-bar.css';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { selected } from '../../state/drawing/sheet.js';
import { aim, chooseTool, cursor, step, tool } from '../../state/drawing/tools/tools.js';
import { pagesFailure } from '../../state/pages/pages.js';
import { ITEMS_PANEL } from '../items/items-panel.js';
import { Pages } from '../pages/pages.js';
import { PagesStatus } from '../pages/pages-status.js';
import { Faults } from '../viewport/faults.js';
import { CODE_PANEL, type Workspace } from '../workspace.js';
import { ContentsPanel } from './contents-panel.js';
import { Ghosts } from './ghosts.js';
import { Handles } from './handles.js';
import { onDeskKey, onShortcut } from './keys.js';
import { SheetPanel } from './sheet-panel.js';
import { ToolBar } from './tool-bar.js';
import { ToolLayer } from './tool-layer.js';

export const DRAWING: Workspace = {
  View: DrawingView,
  left: [{ name: 'contents', label: 'Views', Content: ContentsPanel }, ITEMS_PANEL, CODE_PANEL],
  right: [{ name: 'sheet', label: 'Sheet', Content: SheetPanel }],
};

function DrawingView(): JSX.Element {
  useEffect(() => {
    document.addEventListener('keydown', onShortcut);
    return () => {
      document.removeEventListener('keydown', onShortcut);
      chooseTool('select');
    };
  }, []);
  return (
    <section class={`viewport drawing ${pagesFailure.value ? 'has-failed' : ''}`} aria-label="Viewport">
      <ToolBar />
      <Pages kind="drawing" overlay={() => <Overlay />} onKeyDown={onDeskKey} />
      <Faults failure={pagesFailure.value} />
      <PagesStatus kind="drawing">
        <Hint />
      </PagesStatus>
    </section>
  );
}

function Overlay(): JSX.Element {
  return (
    <>
      <Handles />
      <Ghosts />
      {tool.value && <ToolLayer />}
    </>
  );
}

/** With the keyboard it also says what the cross is on, for those who cannot see that. */
function Hint(): JSX.Element {
  const snap = cursor.value?.isKeyed ? aim.value?.snap : undefined;
  const under =
    snap &&
    `${snap.kind[0].toUpperCase()}${snap.kind.slice(1)} at ${snap.point.map((own) => +own.toFixed(2)).join(', ')}. `;
  const idle =
    selected.value.length > 0
      ? 'Drag it, or use the arrow keys. Alt moves it freely.'
      : 'Drag a dimension, a note or a view, or add one.';
  return <>{(under ?? '') + (step.value?.hint ?? idle)}</>;
}
