import { ArrowRight, FolderOpen, Upload } from 'lucide-preact';
import type { JSX } from 'preact';
import { EXAMPLES, titleOf } from '../state/opening/examples.js';
import { openExample } from '../state/opening/open.js';
import { project } from '../state/project.js';
import { screen } from '../state/view.js';
import { DeviceFault } from './device-fault.js';
import { pickFiles } from './drop-zone.js';
import mark from './mark.svg';
import { RecentProjects } from './projects/recent-projects.js';

const PICTURES = import.meta.glob<string>('./pictures/*.webp', { eager: true, import: 'default' });

export function StartPage(): JSX.Element {
  const resume = (): void => {
    screen.value = 'work';
  };
  return (
    <div class="start">
      <header>
        <span class="brand">
          <img src={mark} alt="" /> Inkwright
        </span>
        {project.value && (
          <button type="button" class="button" onClick={resume}>
            <span class="clipped">Back to {titleOf(project.value)}</span> <ArrowRight />
          </button>
        )}
      </header>
      <main>
        <DeviceFault />
        <section class="welcome">
          <div>
            <h1>
              Drop in a model, <em>get the picture.</em>
            </h1>
            <p>
              Technical illustrations and hand-drawn pictures from real 3D files, as pixels or as vectors. Your files
              stay on this device.
            </p>
          </div>
          <div class="drop-card">
            <Upload />
            <strong>Drop a model here, with its side files</strong>
            <p>STEP, IGES, glTF, OBJ, STL, PLY, 3MF, FBX, DAE or a scene file</p>
            <div class="row">
              <button type="button" class="button primary" onClick={() => pickFiles({ multiple: true })}>
                Choose files
              </button>
              <button type="button" class="button" onClick={() => pickFiles({ webkitdirectory: true })}>
                <FolderOpen /> Choose a folder
              </button>
            </div>
          </div>
        </section>
        <RecentProjects />
        <section aria-labelledby="examples">
          <h2 id="examples">Or start from an example</h2>
          <ul class="examples">
            {EXAMPLES.map((example) => (
              <li key={example.path}>
                <button type="button" onClick={() => openExample(example)}>
                  <img src={PICTURES[`./pictures/${example.path.split('/')[0]}.webp`]} alt="" />
                  <strong>{example.title}</strong>
                  <span>{example.about}</span>
                </button>
              </li>
            ))}
          </ul>
        </section>
      </main>
    </div>
  );
}
