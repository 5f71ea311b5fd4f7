import type { Unit } from '../../assembly/types.js';
import { plainText } from '../../page/text/text.js';
import type { Stage } from '../../stage/types.js';

/**
 * What a manual calls a unit. One that is only counted after its file, as an STL's are, and that the author has not
 * named, goes by its kind: a reader would take the number in `box 7` for the item's.
 */
export function itemNamesOf({ authored, bodies }: Stage): (unit: Unit, listedAs?: string) => string {
  const rows = authored?.listing.rows.filter(({ spec, copies: [[{ numberedAfter, ancestors }]] }) => {
    return spec?.name === undefined && numberedAfter !== undefined && numberedAfter === ancestors[0]?.name;
  });
  const nameless = new Set(rows?.map(({ number }) => number));
  return ({ kind, bodies: [body] }, listedAs = bodies[body].itemName) =>
    nameless.has(bodies[body].item) ? kind[0].toUpperCase() + kind.slice(1) : plainText(listedAs);
}
