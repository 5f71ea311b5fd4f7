import { useSignal } from '@preact/signals';
import { X } from 'lucide-preact';
import type { JSX } from 'preact';
import { titleOf } from '../../state/opening/examples.js';
import { openWork, removeWork } from '../../state/storage/recent.js';
import { recentWork } from '../../state/storage/saving.js';
import { IconButton } from '../controls/buttons.js';
import { WorkSummary } from './work-summary.js';

const FIRST_SHOWN = 6;

export function RecentProjects(): JSX.Element | null {
  const showsAll = useSignal(false);
  const all = recentWork.value;
  const toggle = (): void => {
    showsAll.value = !showsAll.value;
  };
  if (all.length === 0) return null;
  return (
    <section class="recent" aria-labelledby="recent">
      <div class="heading">
        <h2 id="recent">Go on with recent work</h2>
        {all.length > FIRST_SHOWN && (
          <button type="button" class="button small" onClick={toggle}>
            {showsAll.value ? 'Show fewer' : `Show all ${all.length}`}
          </button>
        )}
      </div>
      <ul>
        {(showsAll.value ? all : all.slice(0, FIRST_SHOWN)).map((work) => (
          <li key={work.id}>
            <button type="button" class="work" title={work.home} onClick={() => openWork(work)}>
              <WorkSummary work={work} />
            </button>
            <IconButton icon={X} label={`Remove ${titleOf(work)}`} onClick={() => removeWork(work)} />
          </li>
        ))}
      </ul>
    </section>
  );
}
