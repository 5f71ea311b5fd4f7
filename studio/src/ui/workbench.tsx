import { signal } from '@preact/signals';
import { Download, FolderOpen, Redo2, Undo2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { editScene } from '../state/edit.js';
import { leave } from '../state/keys.js';
import { type Mode, mode } from '../state/mode.js';
import { pause, stop } from '../state/picture/playback.js';
import { canRedo, canUndo, redo, undo } from '../state/project.js';
import { chosenFigure, drawable, figureIndex, figures, problems, scene, showMode } from '../state/scene.js';
import { isExporting, selection } from '../state/view.js';
import { IconButton } from './controls/buttons.js';
import { Segmented, Select } from './controls/choices.js';
import { Dock } from './dock.js';
import { DRAWING } from './drawing/workspace.js';
import { pickFiles } from './drop-zone.js';
import { ExportDialog } from './export-dialog.js';
import { MANUAL } from './manual/workspace.js';
import mark from './mark.svg';
import { ProjectMenu } from './projects/project-menu.js';
import { SaveButton } from './save-button.js';
import { FIGURE } from './viewport/workspace.js';
import type { Workspace } from './workspace.js';

const NARROW = matchMedia('(width < 960px)');
const isNarrow = signal(NARROW.matches);
NARROW.onchange = ({ matches }) => {
  isNarrow.value = matches;
};

const MODES = { figure: 'Figure', drawing: 'Drawing', manual: 'Manual' };
const WORKSPACES: Record<Mode, Workspace> = { figure: FIGURE, drawing: DRAWING, manual: MANUAL };

export function Workbench(): JSX.Element {
  const { View, left, right } = WORKSPACES[mode.value ?? 'figure'];
  return (
    <div class="workbench">
      <TopBar />
      <main>
        {!isNarrow.value && <Dock side="left" label="Content" panels={left} />}
        <View />
        <Dock side="right" label="Settings" panels={isNarrow.value ? [...left, ...right] : right} />
      </main>
      {isExporting.value && drawable.value && <ExportDialog shown={drawable.value} />}
    </div>
  );
}

function TopBar(): JSX.Element {
  const startExport = (): void => {
    // A pause would move the start of a stretch that the user has chosen.
    (scene.value?.animation.durationS ? stop : pause)();
    // The command that Export gives must find this mode in the file.
    if (problems.value.length === 0) editScene(() => {});
    isExporting.value = true;
  };
  const chooseFigure = (index: number): void => {
    selection.value = [];
    chosenFigure.value = index;
  };
  const chooseMode = (wanted: Mode): void => {
    stop();
    showMode(wanted);
  };
  return (
    <header class="top-bar">
      <button type="button" class="brand" aria-label="Inkwright start page" title="Start page" onClick={leave}>
        <img src={mark} alt="" /> <span class="wide-only">Inkwright</span>
      </button>
      <ProjectMenu />
      {figures.value.length > 1 && (
        <Select
          label="Shown figure"
          options={Object.fromEntries(figures.value.map(({ name }, index) => [index, name]))}
          value={String(figureIndex.value)}
          onChange={(index) => chooseFigure(Number(index))}
        />
      )}
      <div class="modes">
        <Segmented label="Mode" options={MODES} value={mode.value} onChange={chooseMode} />
      </div>
      <div class="actions">
        <IconButton icon={Undo2} label="Undo" disabled={!canUndo.value} onClick={undo} />
        <IconButton icon={Redo2} label="Redo" disabled={!canRedo.value} onClick={redo} />
        <IconButton icon={FolderOpen} label="Open files" onClick={() => pickFiles({ multiple: true })} />
        <SaveButton />
        <button type="button" class="button primary" disabled={!drawable.value} onClick={startExport}>
          <Download /> Export
        </button>
      </div>
    </header>
  );
}
