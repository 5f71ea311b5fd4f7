import { Vector2 } from 'three';
import type { SurfaceMap } from './surface-map.js';

export interface Flow {
  /** A unit direction in the picture. Its sign means nothing. */
  directionAt(cell: number, target: Vector2): Vector2;
  /** Between neighbouring lines, in cells; 0 where no line may run. One that has started may run on into more places. */
  spacingAt(cell: number, direction: Vector2, isStart: boolean): number;
  /** Where lines may start when no neighbour leads there, the best first. */
  seeds: Iterable<number>;
  /** In cells. */
  shortest: number;
  /** A line that mostly runs this near to the rim of its surface, in cells, would double that edge. */
  clearance: number;
}

export interface Streamline {
  /** x, y pairs, a cell apart. */
  points: number[];
  /** Neighbours have successive numbers. */
  lane: number;
}

/** A line ends when another comes within this share of the spacing. */
const NEAREST_SHARE = 0.55;
/** A line that turns more than this in one cell has met a singular point of the field. */
const LEAST_COS = Math.cos(0.2);
/** Along a line, this many cells lie between the places where a neighbour is tried. */
const SEEDING_STEP = 4;

/** Evenly spaced streamlines (Jobard and Lefer 1997), each of which keeps to one surface. */
export function traceStreamlines(map: SurfaceMap, flow: Flow): Streamline[] {
  const tracer = new Tracer(map, flow);
  const lines: Streamline[] = [];
  const direction = new Vector2();
  const tryAt = (x: number, y: number, dx: number, dy: number, lane: number): void => {
    const points = tracer.trace(x, y, dx, dy);
    if (points) lines.push({ points, lane });
  };
  let done = 0;
  for (const seed of flow.seeds) {
    tryAt(seed % map.columns, Math.floor(seed / map.columns), 1, 0, 0);
    for (; done < lines.length; done++) {
      const { points, lane } = lines[done];
      for (let at = 2 * Math.min(SEEDING_STEP, points.length >> 2); at < points.length; at += 2 * SEEDING_STEP) {
        const [x, y] = [points[at], points[at + 1]];
        const { x: dx, y: dy } = direction.set(x - points[at - 2], y - points[at - 1]);
        const spacing = flow.spacingAt(map.cellAt(x, y), direction, false);
        for (const side of [-1, 1]) {
          const [nextX, nextY] = [x - side * spacing * dy, y + side * spacing * dx];
          // Lines on another patch may run across this one, and would all get one number.
          const isBeside = map.patchOf[map.cellAt(nextX, nextY)] === map.patchOf[map.cellAt(x, y)];
          if (isBeside) tryAt(nextX, nextY, dx, dy, lane + side);
        }
      }
    }
  }
  return lines;
}

class Tracer {
  /** For each cell, the number of the line that runs through it, counted from 1, and how far along that it lies. */
  readonly #owners: Int32Array;
  readonly #places: Int32Array;
  /** Where a line was traced and given up, which no other need try. */
  readonly #isFutile: Uint8Array;
  readonly #direction = new Vector2();
  #count = 0;
  /** How many points of the line in hand lack their clearance. */
  #cramped = 0;

  constructor(
    private readonly map: SurfaceMap,
    private readonly flow: Flow,
  ) {
    this.#owners = new Int32Array(map.patchOf.length);
    this.#isFutile = new Uint8Array(map.patchOf.length);
    this.#places = new Int32Array(map.patchOf.length);
  }

  /** The line through a point, running the way that is nearer to dx, dy; nothing if there is no room for one. */
  trace(x: number, y: number, dx: number, dy: number): number[] | undefined {
    const { map, flow } = this;
    const cell = map.cellAt(x, y);
    if (cell < 0 || map.patchOf[cell] < 0 || this.#owners[cell] || this.#isFutile[cell]) return undefined;
    const { x: startX, y: startY } = this.#headingAt(cell, dx, dy);
    // A new line needs more room than one needs to go on, or it would be a stub.
    this.#cramped = 0;
    if (!this.#hasRoom(x, y, cell, (1 + NEAREST_SHARE) / 2, 0) || this.#cramped > 0) return undefined;
    this.#count++;
    const marked: number[] = [];
    const back = this.#follow(x, y, -startX, -startY, -1, marked);
    const ahead = this.#follow(x, y, startX, startY, 1, marked);
    const length = (back.length + ahead.length) / 2;
    if (length < flow.shortest || this.#cramped > length / 2) {
      for (const own of marked) {
        this.#owners[own] = 0;
        this.#isFutile[own] = 1;
      }
      return undefined;
    }
    const points: number[] = [];
    for (let at = back.length - 2; at >= 0; at -= 2) points.push(back[at], back[at + 1]);
    return points.concat(x, y, ahead);
  }

  #follow(startX: number, startY: number, startDx: number, startDy: number, sign: number, marked: number[]): number[] {
    const { map } = this;
    const points: number[] = [];
    let [x, y, dx, dy, cell] = [startX, startY, startDx, startDy, map.cellAt(startX, startY)];
    for (let place = sign; ; place += sign) {
      const next = map.cellAt(x + dx, y + dy);
      if (!map.isJoined(cell, next) || this.#isTaken(next, place, 3)) return points;
      const heading = this.#headingAt(next, dx, dy);
      if (heading.x * dx + heading.y * dy < LEAST_COS || !this.#hasRoom(x + dx, y + dy, next, NEAREST_SHARE, place))
        return points;
      // With the corner between, no probe can slip through a diagonal.
      this.#mark(next, place, marked);
      this.#mark(map.cellAt(x + dx, y), place, marked);
      x += dx;
      y += dy;
      dx = heading.x;
      dy = heading.y;
      cell = next;
      points.push(x, y);
    }
  }

  #mark(cell: number, place: number, marked: number[]): void {
    if (this.#owners[cell]) return;
    this.#owners[cell] = this.#count;
    this.#places[cell] = place;
    marked.push(cell);
  }

  #headingAt(cell: number, dx: number, dy: number): Vector2 {
    const direction = this.flow.directionAt(cell, this.#direction);
    return direction.x * dx + direction.y * dy < 0 ? direction.negate() : direction;
  }

  /** Looks to both sides of the direction in hand, as far as the surface goes. */
  #hasRoom(x: number, y: number, cell: number, share: number, place: number): boolean {
    const { map, flow } = this;
    const { x: dx, y: dy } = this.#direction;
    const spacing = flow.spacingAt(cell, this.#direction, place === 0);
    if (spacing === 0) return false;
    for (let side = -1; side <= 1; side += 2) {
      for (let apart = 1, last = cell; apart <= Math.max(share * spacing, flow.clearance); apart++) {
        const beside = map.cellAt(x - side * apart * dy, y + side * apart * dx);
        if (!map.isJoined(last, beside)) {
          if (apart <= flow.clearance) this.#cramped++;
          break;
        }
        if (this.#isTaken(beside, place, place === 0 ? -1 : spacing)) return false;
        last = beside;
      }
    }
    return true;
  }

  /** By another line, or by this one from further than `near` along it. */
  #isTaken(cell: number, place: number, near: number): boolean {
    const owner = this.#owners[cell];
    return owner !== 0 && (owner !== this.#count || Math.abs(this.#places[cell] - place) > near);
  }
}
