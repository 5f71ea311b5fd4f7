import type { DrawnPart } from '../../lines/types.js';
import { grouped } from '../../mesh/grouped.js';
import { once } from '../../spec/once.js';
import type { ShownStage } from './figure.js';

/** What marks an item of the page as showing a part. */
export interface PartLabels {
  part: string;
  selector?: string;
  instance: string;
}

/** By index into `parts`. */
export function labelsOf(stage: ShownStage, parts: readonly DrawnPart[]): (part: number) => PartLabels {
  // A part's cut copy and its hatching take their ids from its own.
  const ownId = (id: string): string => id.replace(/ (cut|hatch)$/, '');
  const staged = grouped(stage.parts, ({ mesh }) => ownId(mesh.userData.inkId));
  return once((part: number) => {
    const { id, name, instance = 0 } = parts[part];
    return { part: name, selector: staged.get(ownId(id))?.[instance]?.selector, instance: `${ownId(id)} ${instance}` };
  });
}
