import { signal } from '@preact/signals';
import { Download, FolderOpen, Redo2, Undo2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { leave } from '../state/keys.js';
import { pause } from '../state/playback.js';
import { canRedo, canUndo, redo, undo } from '../state/project.js';
import { chosenFigure, drawable, figureIndex, figures } from '../state/scene.js';
import { isExporting, selection } from '../state/view.js';
import { IconButton } from './controls/buttons.js';
import { Select } from './controls/choices.js';
import { Dock } from './dock.js';
import { pickFiles } from './drop-zone.js';
import { ExportDialog } from './export-dialog.js';
import mark from './mark.svg';
import { ProjectMenu } from './projects/project-menu.js';
import { Viewport } from './viewport/viewport.js';

const NARROW = matchMedia('(width < 960px)');
const isNarrow = signal(NARROW.matches);
NARROW.onchange = ({ matches }) => {
  isNarrow.value = matches;
};

export function Workbench(): JSX.Element {
  return (
    <div class="workbench">
      <TopBar />
      <main>
        {!isNarrow.value && <Dock side="left" label="Content" panels={['parts', 'code']} />}
        <Viewport />
        <Dock
          side="right"
          label="Settings"
          panels={isNarrow.value ? ['style', 'parts', 'figure', 'code', 'inspect'] : ['style', 'figure', 'inspect']}
        />
      </main>
      {isExporting.value && drawable.value && <ExportDialog shown={drawable.value} />}
    </div>
  );
}

function TopBar(): JSX.Element {
  const startExport = (): void => {
    pause();
    isExporting.value = true;
  };
  const chooseFigure = (index: number): void => {
    selection.value = [];
    chosenFigure.value = index;
  };
  return (
    <header class="top-bar">
      <button type="button" class="brand" aria-label="Inkwright start page" title="Start page" onClick={leave}>
        <img src={mark} alt="" /> <span class="wide-only">Inkwright</span>
      </button>
      <ProjectMenu />
      {figures.value.length > 0 && (
        <Select
          label="Shown figure"
          options={Object.fromEntries(figures.value.map(({ name }, index) => [index, name]))}
          value={String(figureIndex.value)}
          onChange={(index) => chooseFigure(Number(index))}
        />
      )}
      <div class="actions">
        <IconButton icon={Undo2} label="Undo" disabled={!canUndo.value} onClick={undo} />
        <IconButton icon={Redo2} label="Redo" disabled={!canRedo.value} onClick={redo} />
        <IconButton icon={FolderOpen} label="Open files" onClick={() => pickFiles({ multiple: true })} />
        <button type="button" class="button primary" disabled={!drawable.value} onClick={startExport}>
          <Download /> Export
        </button>
      </div>
    </header>
  );
}
