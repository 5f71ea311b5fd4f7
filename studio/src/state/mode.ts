import { signal } from '@preact/signals';
import { DOCUMENT_KINDS, type KeyPath, type YamlEdit } from 'inkwright/figure';

export type Mode = 'figure' | (typeof DOCUMENT_KINDS)[number];

/** What of the scene file is shown, edited and exported. Undefined until the file has been read. */
export const mode = signal<Mode | undefined>(undefined);

/** These speak of the product, and hold for its figures and documents alike. */
const SHARED_KEYS = [
  ...['$schema', 'version', 'name', 'models', 'parts', 'items', 'materials', 'effects', 'font', 'figures'],
  ...DOCUMENT_KINDS,
];
/** Keys of a part's rule that speak of one picture. */
const FIGURE_RULE_KEYS = ['hidden', 'ghost', 'highlight', 'nudge', 'offset', 'trail', 'balloon'];

/**
 * Gives the mode a place of its own in a scene file that has none. A file's top level is its figure only until
 * it has a manual or a drawing. From then on the figure is an entry of `figures`.
 */
export function makeRoomFor(wanted: Mode, text: YamlEdit, stem: string): void {
  const hasFigures = text.keys(['figures']).length > 0;
  const hasDocument = DOCUMENT_KINDS.some((kind) => text.has([kind]));
  if (wanted === 'figure' ? hasFigures || !hasDocument : text.has([wanted])) return;
  const addFigure = (): void => text.set(['figures'], [{ name: `${text.get(['name']) ?? stem}-figure` }], 3);
  if (wanted === 'figure') addFigure();
  else {
    if (!hasFigures && !hasDocument) setFigureApart(text, addFigure);
    text.set([wanted], {});
  }
}

/** So that a figure's cut or camera does not become the document's too. */
function setFigureApart(text: YamlEdit, addFigure: () => void): void {
  const settings = text.keys([]).filter((key) => !SHARED_KEYS.includes(key));
  // The rules of one model among several would reach the others from a figure.
  const owners: KeyPath[] = text.keys(['models']).length === 1 ? [['models', 0], []] : [[]];
  const rules = owners.flatMap((owner) =>
    text
      .keys([...owner, 'parts'])
      .flatMap((pattern) => FIGURE_RULE_KEYS.map((key) => [owner, ['parts', pattern, key]])),
  );
  const moves = [...settings.map((key) => [[], [key]]), ...rules].filter((move) => text.has(move.flat()));
  if (moves.length === 0) return;
  addFigure();
  for (const [owner, path] of moves) {
    text.set(['figures', 0, ...path], text.get([...owner, ...path]), path.length > 1 ? 4 : 3);
    text.delete([...owner, ...path], owner.length);
  }
}
