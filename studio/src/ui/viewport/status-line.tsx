import { fitToPage } from 'inkwright/figure';
import type { JSX } from 'preact';
import { savesToDisk } from '../../state/disk/save.js';
import { isCutOff } from '../../state/disk/server.js';
import { landing } from '../../state/hand/live.js';
import { isPlaying } from '../../state/picture/playback.js';
import { project } from '../../state/project.js';
import { drawable, loadFailure, problems, scene } from '../../state/scene.js';
import { deviceFault, drawFailure, frame, framesPerSecond, inspection, refinement } from '../../state/view.js';
import { wordsOf } from '../controls/field.js';

const FINAL = 'Export quality';

function qualityOf(): string {
  if (deviceFault.value || drawFailure.value) return 'Not drawn';
  if (loadFailure.value || problems.value.length > 0) return 'Out of date';
  if (isCutOff.value && savesToDisk.value) return 'Studio stopped';
  if (isPlaying.value) return 'Playing';
  // An edit takes a moment to reach the picture.
  if (landing.value || drawable.value?.project !== project.value) return 'Draft';
  if (refinement.value === 1) return inspection.value ? `${wordsOf(inspection.value)} channel` : FINAL;
  return refinement.value > 0 ? `Refining ${Math.round(100 * refinement.value)}%` : 'Draft';
}

export function StatusLine(): JSX.Element | null {
  if (!scene.value) return null;
  const { size, lights, lighting } = fitToPage(scene.value);
  const quality = qualityOf();
  const warnings = frame.value?.warnings.join(' ');
  return (
    <div class="status-line">
      <span class={lights.length > 0 ? 'wide-only' : undefined}>
        {size.width} × {size.height}
      </span>
      <span class="clipped" title={warnings}>
        {warnings}
      </span>
      {lights.length > 0 && <span>{wordsOf(lighting)} lighting</span>}
      {(lights.length > 0 || isPlaying.value) && <span>{Math.round(framesPerSecond.value)} fps</span>}
      <span class={`quality ${quality === FINAL ? 'is-final' : ''}`}>{quality}</span>
    </div>
  );
}
