import type { KeyPath, SceneFile, Style } from 'inkwright/figure';
import { YamlEdit } from 'inkwright/figure';
import { stemOf } from './files.js';
import { makeRoomFor, mode } from './mode.js';
import { notify } from './notices.js';
import { project, setText } from './project.js';
import { figureIndex } from './scene.js';

type Settings = Omit<SceneFile, 'version' | 'models' | 'figures'>;

/** What a figure must say to undo a shared setting. A scene with no figures just leaves the key out. */
const DEFAULTS: Settings = {
  hiddenLines: 'none',
  lighting: 'deferred',
  showLights: false,
  turntable: false,
  section: 'none',
  explode: 0,
  callouts: false,
  title: '',
  caption: '',
  partsTable: false,
  sheet: false,
  scale: 'fit',
};

/**
 * Changes the scene file's text, which by then has a place for the mode. `figure` is the path of the shown figure, and
 * empty when the top level is what is shown.
 */
export function editScene(change: (text: YamlEdit, figure: KeyPath) => void, gesture?: string): void {
  const current = project.value;
  if (!current) return;
  const text = new YamlEdit(current.texts[current.scenePath]);
  if (!text.isReadable) {
    notify({
      kind: 'note',
      title: 'Mend the scene file first',
      detail: 'Controls cannot change it while its YAML has an error or is indented with tabs.',
    });
    return;
  }
  const shown = mode.value ?? 'figure';
  makeRoomFor(shown, text, stemOf(current.scenePath));
  // What is added to an empty `{}` would all be written on its one line.
  if (shown !== 'figure' && text.keys([shown]).length === 0 && !text.hasComment([shown])) text.delete([shown]);
  change(text, figureIndex.value === undefined ? [] : ['figures', figureIndex.value]);
  if (shown !== 'figure' && !text.has([shown])) text.set([shown], {});
  setText(current.scenePath, String(text), gesture);
}

/**
 * Undefined takes the key out, and so does its default unless a comment speaks of it. A change that is part of a drag is
 * one step with the others of its key.
 */
export function setSetting<K extends keyof Settings>(key: K, value: Settings[K], isDrag = false): void {
  editScene(
    (text, figure) => {
      const isNeeded = (figure.length > 0 && text.has([key])) || text.hasComment([...figure, key]);
      if (value === undefined || (value === DEFAULTS[key] && !isNeeded)) text.delete([...figure, key]);
      else text.set([...figure, key], value);
    },
    isDrag ? key : undefined,
  );
}

export function setParameter(name: string, value: unknown): void {
  editScene(
    (text, figure) => {
      if (value === undefined) text.delete([...figure, 'parameters', name], figure.length);
      else text.set([...figure, 'parameters', name], value);
    },
    value === undefined ? undefined : `parameter ${name}`,
  );
}

/** Parameters that the new style lacks go with the old one. */
export function setStyle(reference: string, style: Style): void {
  editScene((text, figure) => {
    text.set([...figure, 'style'], reference);
    for (const name of text.keys([...figure, 'parameters'])) {
      if (!Object.hasOwn(style.parameters, name)) text.delete([...figure, 'parameters', name], figure.length);
    }
  });
}

/** Sets keys of the camera; one that is undefined is taken out. */
export function setCamera(keys: NonNullable<SceneFile['camera']>, gesture?: string): void {
  editScene((text, figure) => {
    const camera = [...figure, 'camera'];
    const pathOf = (key: string): KeyPath => (text.has([...figure, key]) ? [...figure, key] : [...camera, key]);
    const viewIndex = text.has(camera) ? -1 : text.keys(figure).indexOf('view');
    const entries = Object.entries(keys);
    // New keys come before the old ones go, so that they stand where those stood, under their comments.
    for (const [key, value] of entries) if (value !== undefined) text.set(pathOf(key), value);
    if (viewIndex >= 0) text.move(camera, viewIndex + 1);
    for (const [key, value] of entries) if (value === undefined) text.delete(pathOf(key), figure.length);
  }, gesture);
}

/** A number with no more digits than matter at this size. */
export function rounded(value: number, size: number, digits = 4): number {
  const decimals = Math.min(20, Math.max(0, digits - 1 - Math.floor(Math.log10(size || 1))));
  return Number(value.toFixed(decimals)) + 0;
}
