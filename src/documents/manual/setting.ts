import type { Model } from '../../io/model.js';
import { paperNamed } from '../../spec/papers.js';
import type { Scene } from '../../spec/scene.js';
import { type Paper, paperFor } from '../paper.js';

export const manualPaperFor = (scene: Scene): Paper => paperFor(scene, scene.page ?? paperNamed('A4'));

export const manualTitleOf = ({ manual, title, name }: Scene, models: readonly Model[]): string =>
  (manual?.title ?? title)?.trim() || titleOf(models.length === 1 ? models[0].name : name);

/** A file's name as words. A hyphen among capitals belongs to a part number. */
function titleOf(name: string): string {
  const words = name.replace(/[ _]|\p{Lu}/u.test(name) ? /_+/g : /-+/g, ' ').trim() || name;
  return words.replace(/^\p{Ll}(?=\p{Ll})/u, (first) => first.toUpperCase());
}
