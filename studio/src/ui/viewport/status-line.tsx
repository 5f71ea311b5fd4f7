import { fitToPage } from 'inkwright/figure';
import type { JSX } from 'preact';
import { isPlaying } from '../../state/playback.js';
import { scene } from '../../state/scene.js';
import { deviceFault, drawFailure, frame, framesPerSecond, inspection, refinement } from '../../state/view.js';
import { wordsOf } from '../controls/field.js';

function qualityOf(): string {
  if (deviceFault.value || drawFailure.value) return 'Not drawn';
  if (isPlaying.value) return 'Playing';
  if (refinement.value === 1) return inspection.value ? `${wordsOf(inspection.value)} channel` : 'Export quality';
  return refinement.value > 0 ? `Refining ${Math.round(100 * refinement.value)}%` : 'Draft';
}

export function StatusLine(): JSX.Element | null {
  if (!scene.value) return null;
  const { size, lights, lighting } = fitToPage(scene.value);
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
      <span class={`quality ${refinement.value === 1 && !drawFailure.value ? 'is-final' : ''}`}>{qualityOf()}</span>
    </div>
  );
}
