import { Check, Save } from 'lucide-preact';
import type { JSX } from 'preact';
import { isSaved, save, savesToDisk } from '../state/disk/save.js';
import { project } from '../state/project.js';

export function SaveButton(): JSX.Element {
  const label = isSaved.value ? 'Saved' : 'Save';
  const does = savesToDisk.value ? `Write ${project.value?.scenePath}` : 'Download the scene file';
  return (
    <button
      type="button"
      class="button save"
      aria-label={label}
      aria-keyshortcuts="Control+S Meta+S"
      title={isSaved.value ? 'The file on disk is up to date' : `${does} (Ctrl+S)`}
      onClick={save}
    >
      {isSaved.value ? <Check /> : <Save />} <span class="wide-only">{label}</span>
    </button>
  );
}
