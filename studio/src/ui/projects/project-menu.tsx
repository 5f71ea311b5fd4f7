import { useSignal } from '@preact/signals';
import { ChevronDown, LayoutGrid, type LucideIcon, Replace, RotateCcw } from 'lucide-preact';
import type { JSX } from 'preact';
import { canRevert, revertToDisk } from '../../state/disk/follow.js';
import { fileNameOf } from '../../state/files.js';
import { leave } from '../../state/keys.js';
import { titleOf } from '../../state/opening/examples.js';
import { replaceModel } from '../../state/opening/open.js';
import { modelsOf } from '../../state/opening/replace.js';
import { type Project, project } from '../../state/project.js';
import { figures } from '../../state/scene.js';
import { openWork } from '../../state/storage/recent.js';
import { keptId, recentWork } from '../../state/storage/saving.js';
import { pickFiles } from '../drop-zone.js';
import { WorkSummary } from './work-summary.js';

const MENU = 'project-menu';
const MOST_RECENT = 5;
const CLOSES = { popovertarget: MENU, popovertargetaction: 'hide' } as const;

/** The project's name, which opens what can be done to the project as a whole. */
export function ProjectMenu(): JSX.Element | null {
  const isOpen = useSignal(false);
  if (!project.value) return null;
  return (
    <>
      <h1 class={figures.value.length > 0 ? 'beside-figures' : undefined}>
        <button
          type="button"
          class="project-name"
          title={`${titleOf(project.value)}, and recent projects`}
          popovertarget={MENU}
        >
          <span class="clipped">{titleOf(project.value)}</span>
          <ChevronDown />
        </button>
      </h1>
      <div
        id={MENU}
        class="menu"
        popover="auto"
        onBeforeToggle={({ newState }) => {
          isOpen.value = newState === 'open';
        }}
      >
        {isOpen.value && <Choices shown={project.value} />}
      </div>
    </>
  );
}

function Choices({ shown }: { shown: Project }): JSX.Element {
  const others = recentWork.value.filter(({ id }) => id !== keptId.value).slice(0, MOST_RECENT);
  return (
    <>
      <div>
        {modelsOf(shown).map((model) => (
          <Choice
            key={model}
            icon={Replace}
            label={`Replace ${fileNameOf(model)}…`}
            onClick={() => pickFiles({ multiple: true }, (files) => replaceModel(model, files))}
          />
        ))}
        {canRevert.value && <Choice icon={RotateCcw} label="Go back to the files on disk" onClick={revertToDisk} />}
        <Choice icon={LayoutGrid} label="All projects and examples" onClick={leave} />
      </div>
      {others.length > 0 && (
        <section aria-labelledby="menu-recent">
          <h2 id="menu-recent">Recent</h2>
          {others.map((work) => (
            <button
              key={work.id}
              type="button"
              class="work"
              title={work.home}
              {...CLOSES}
              onClick={() => openWork(work)}
            >
              <WorkSummary work={work} />
            </button>
          ))}
        </section>
      )}
    </>
  );
}

function Choice({ icon: Icon, label, onClick }: { icon: LucideIcon; label: string; onClick(): void }): JSX.Element {
  return (
    <button type="button" class="choice" {...CLOSES} onClick={onClick}>
      <Icon /> <span class="clipped">{label}</span>
    </button>
  );
}
