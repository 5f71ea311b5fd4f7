import type { Unit } from '../../assembly/types.js';
import type { Stage } from '../../stage/types.js';

/** The numbers of the items that are only counted after their file, as an STL's are, and that the author has not named. */
export function namelessItems({ authored }: Stage): Set<number> {
  const rows = authored?.listing.rows.filter(({ spec, copies: [[{ numberedAfter, ancestors }]] }) => {
    return spec?.name === undefined && numberedAfter !== undefined && numberedAfter === ancestors[0]?.name;
  });
  return new Set(rows?.map(({ number }) => number));
}

/** In place of a name such as `box 7`, whose number a reader would take for the item's. */
export const wordFor = ({ kind }: Unit): string => kind[0].toUpperCase() + kind.slice(1);
