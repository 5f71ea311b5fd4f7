import '@fontsource-variable/inter/wght.css';
import '@fontsource/instrument-serif/latin-400.css';
import '@fontsource/instrument-serif/latin-400-italic.css';
import './styles/base.css';
import './styles/controls.css';
import './styles/start.css';
import './styles/work.css';
import './styles/panels.css';
import './styles/overlays.css';
import { render } from 'preact';
import { followDisk, hasFileOnDisk } from './state/disk.js';
import { runViewer } from './state/frames.js';
import { onKeyDown } from './state/keys.js';
import { commit } from './state/project.js';
import { followProject } from './state/scene.js';
import { keepSaving, restore } from './state/storage.js';
import { screen } from './state/view.js';
import { App } from './ui/app.js';

render(<App />, document.body);
addEventListener('keydown', onKeyDown);
void runViewer();

const [kept, isLive] = await Promise.all([restore(), hasFileOnDisk()]);
// Work on a file from disk is taken up again only when the server names that file.
const isOfDisk = kept?.project.origin === 'disk';
if (isLive) followDisk(kept?.project);
else {
  if (kept && !isOfDisk) commit(kept.project);
  screen.value = kept?.isShown && !isOfDisk ? 'work' : 'start';
}
followProject();
keepSaving();
