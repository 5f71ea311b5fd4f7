import { readText } from './files.js';
import { notifyFailure } from './notices.js';
import { projectOn, showProject } from './open.js';
import { commit, type Project, project } from './project.js';
import { screen } from './view.js';

/** What `inkwright studio FILE` announces. A file's address changes whenever its content does. */
interface Listing {
  input: string;
  /** The input's absolute path, which tells it from another of its name. */
  home: string;
  files: Record<string, string>;
}

/** False on a static site, and when the command was given no file. */
export async function hasFileOnDisk(): Promise<boolean> {
  const session = await fetch('session.json')
    .then((response) => response.json())
    .catch(() => ({}));
  return session.live === true;
}

/** Opens the command line's file, and follows it and its side files as they change. */
export function followDisk(kept?: Project): void {
  let queue: Promise<void> | undefined;
  new EventSource('changes').onmessage = ({ data }) => {
    const listing: Listing = JSON.parse(data);
    queue = (queue ?? begin(listing, kept))
      .then(() => update(listing))
      .catch((error) => {
        notifyFailure('A file on disk could not be read', error);
        if (!project.value) screen.value = 'start';
      });
  };
}

/** A reload goes back to the kept work. Otherwise that work is taken up only if it is on this very file. */
async function begin({ input, home, files }: Listing, kept?: Project): Promise<void> {
  const isReload = sessionStorage.getItem('home') === home;
  sessionStorage.setItem('home', home);
  if (kept && (kept.home === home || (isReload && kept.origin !== 'disk'))) return showProject(kept);
  if (kept && kept.origin !== 'disk') commit(kept);
  showProject({ ...(await projectOn(input, 'disk', files)), home });
}

async function update({ home, files }: Listing): Promise<void> {
  const known = project.value;
  if (known?.home !== home) return;
  const hasChanged = (path: string): boolean => path in files && files[path] !== known.files[path];
  if (!Object.keys(files).some(hasChanged)) return;
  const saved = hasChanged(known.scenePath) && (await readText({ ...known, texts: {}, files }, known.scenePath));

  // What was saved on disk wins over edits made here, which an undo brings back.
  const current = project.value as Project;
  const texts = Object.fromEntries(Object.entries(current.texts).filter(([path]) => !hasChanged(path)));
  if (saved !== false) texts[current.scenePath] = saved;
  if (current.home === home) commit({ ...current, texts, files: { ...current.files, ...files } });
}
