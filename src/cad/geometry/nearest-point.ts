import { MathUtils, Vector3 } from 'three';
import { subdivided } from './b-spline.js';

/** How a surface lies near a point. */
export interface Foot {
  /** The unit normal at the surface's nearest point. */
  normal: Vector3;
  /** Of the point from the surface, positive on the normal's side. */
  distance: number;
}

interface Guess extends Foot {
  u: number;
  v: number;
}

/** A point nearer than this has been found; otherwise the search starts again elsewhere. */
const FOUND_MM = 1e-3;
const STARTS = 4;
const MOST_STEPS = 24;
/** In each direction of the grid of starts. */
const CELLS = { least: 8, most: 256 };
/** Of a cell: the step of the differences that stand for derivatives, and how far a surface goes on past its rim. */
const DIFFERENCE = 1e-5;
const OVERHANG = 0.05;

/** One parameter of a surface. With no breaks, the surface is straight and endless that way. */
class Direction {
  readonly starts: number[];
  readonly step: number;
  readonly #least: number;
  readonly #most: number;

  constructor(breaks: number[]) {
    const spans = breaks.length - 1;
    const cuts = spans > 0 ? subdivided(breaks, Math.max(2, Math.ceil(CELLS.least / spans))) : [-1, 1];
    const stride = Math.ceil(cuts.length / CELLS.most);
    // Starting in the middles of cells keeps clear of poles, and on the right side of a seam.
    this.starts = cuts.flatMap((cut, place) => (place > 0 && place % stride === 0 ? (cuts[place - 1] + cut) / 2 : []));
    const last = cuts.length - 1;
    this.step = (DIFFERENCE * (cuts[last] - cuts[0])) / last;
    this.#least = spans > 0 ? cuts[0] - OVERHANG * (cuts[1] - cuts[0]) : -Infinity;
    this.#most = spans > 0 ? cuts[last] + OVERHANG * (cuts[last] - cuts[last - 1]) : Infinity;
  }

  clamp(t: number): number {
    return MathUtils.clamp(t, this.#least, this.#most);
  }
}

/** Point inversion on a parametric surface, by Gauss-Newton steps from the last answer or from the nearest of a grid. */
export function footFinder(at: (u: number, v: number) => Vector3, breaks: number[][]): (point: Vector3) => Foot {
  const [across, along] = breaks.map((own) => new Direction(own));
  let grid: { u: number; v: number; point: Vector3 }[] | undefined;
  let last: Guess | undefined;

  function descend(point: Vector3, { u, v }: { u: number; v: number }): Guess {
    for (let steps = 0; ; steps++) {
      const here = at(u, v);
      const du = at(u + across.step, v)
        .sub(here)
        .divideScalar(across.step);
      const dv = at(u, v + along.step)
        .sub(here)
        .divideScalar(along.step);
      const miss = here.subVectors(point, here);
      const [uu, uv, vv, um, vm] = [du.dot(du), du.dot(dv), dv.dot(dv), du.dot(miss), dv.dot(miss)];
      const nextU = across.clamp(u + (vv * um - uv * vm) / (uu * vv - uv * uv));
      const nextV = along.clamp(v + (uu * vm - uv * um) / (uu * vv - uv * uv));
      if (steps === MOST_STEPS || !(Math.abs(nextU - u) > across.step || Math.abs(nextV - v) > along.step)) {
        const normal = new Vector3().crossVectors(du, dv).normalize();
        return { u, v, normal, distance: miss.length() * (miss.dot(normal) < 0 ? -1 : 1) };
      }
      [u, v] = [nextU, nextV];
    }
  }

  return (point) => {
    let best = last && descend(point, last);
    const isFound = (): boolean => Math.abs(best?.distance ?? Infinity) < FOUND_MM;
    if (!isFound()) {
      grid ??= across.starts.flatMap((u) => along.starts.map((v) => ({ u, v, point: at(u, v) })));
      const distances = grid.map((start) => start.point.distanceToSquared(point));
      for (let tried = 0; tried < STARTS && !isFound(); tried++) {
        const nearest = distances.reduce((least, distance, place) => (distance < distances[least] ? place : least), 0);
        distances[nearest] = Infinity;
        const guess = descend(point, grid[nearest]);
        if (!best || !(Math.abs(best.distance) <= Math.abs(guess.distance))) best = guess;
      }
    }
    last = best;
    return best as Guess;
  };
}
