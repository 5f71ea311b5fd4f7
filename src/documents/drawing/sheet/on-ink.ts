import RBush from 'rbush';
import { flatten } from '../../../page/curves.js';
import { leavesOf } from '../../../page/items.js';
import { type Bar, barBetween, distanceToLine, moved } from '../../../page/plane.js';
import type { Layer, Point } from '../../../page/types.js';

/** In millimetres of paper: how far a true curve may lie from its drawn line, and how finely that is followed. */
const ON_INK_MM = 0.12;
const FLATNESS_MM = 0.03;
/** Fewer samples in a row than this may be a line that only crosses. */
const LEAST_SAMPLES = 3;

/** A view's drawn edges, visible and dashed. What lies on them can be pointed at, whatever hides or cuts the rest. */
export class OnInk {
  readonly #pieces = new RBush<Bar>();

  constructor(picture: readonly Layer[]) {
    const leaves = leavesOf(picture.filter(({ name }) => name !== 'shading'));
    const paths = leaves.flatMap((leaf) =>
      leaf.type === 'shape' && leaf.pen && leaf.pen.name !== 'hatch' ? leaf.paths : [],
    );
    const pieces: Bar[] = [];
    for (const flat of paths.map((path) => flatten(path, FLATNESS_MM))) {
      for (let at = 2; at < flat.length; at += 2)
        pieces.push(barBetween([flat[at - 2], flat[at - 1]], [flat[at], flat[at + 1]]));
    }
    this.#pieces.load(pieces);
  }

  holds(point: Point): boolean {
    const [x, y] = point;
    const near = { minX: x - ON_INK_MM, minY: y - ON_INK_MM, maxX: x + ON_INK_MM, maxY: y + ON_INK_MM };
    return this.#pieces
      .search(near)
      .some(
        ({ middle, along, halfLength }) =>
          distanceToLine(point, [moved(middle, along, -halfLength), moved(middle, along, halfLength)]) < ON_INK_MM,
      );
  }

  /** The stretches of a row of samples that are drawn. */
  runsOf(samples: readonly Point[]): Point[][] {
    const runs: Point[][] = [[]];
    for (const sample of samples) {
      if (this.holds(sample)) runs[runs.length - 1].push(sample);
      else runs.push([]);
    }
    return runs.filter(({ length }) => length >= LEAST_SAMPLES);
  }
}
