import type { Solid } from '../contacts/solid.js';

/** As a share. Two meshings of one shape, or a mesh whose coordinates were rounded, differ by less. */
const ALIKE = 0.01;

/** For each solid, a number that it shares with those of its size and area: its copies and its mirror images. */
export function likenessesOf(solids: readonly Solid[]): number[] {
  const likenesses: number[] = [];
  for (const run of runsBy(solids, ({ scale, form }) => scale * form.radius))
    for (const alike of runsBy(run, ({ area }) => area)) for (const { id } of alike) likenesses[id] = alike[0].id;
  return likenesses;
}

function runsBy(solids: readonly Solid[], measure: (solid: Solid) => number): Solid[][] {
  const runs: Solid[][] = [];
  for (const solid of solids.toSorted((a, b) => measure(a) - measure(b))) {
    const last = runs.at(-1);
    if (last && measure(solid) <= (1 + ALIKE) * measure(last[0])) last.push(solid);
    else runs.push([solid]);
  }
  return runs;
}
