import type { Vec3 } from 'inkwright/figure';
import { Matrix4, Vector4 } from 'three';
import type { Handles, Point } from '../../engine/hand/types.js';
import { rounded } from '../edit.js';

export const AXES: Record<'x' | 'y' | 'z', Vec3> = { x: [1, 0, 0], y: [0, 1, 0], z: [0, 0, 1] };

/** A direction that is shortened to less than this share in the picture cannot be dragged along. */
const END_ON = 0.12;
/** In perspective, a drag stops when a thing has shrunk to this share, short of the vanishing point. */
const LEAST_SIZE = 0.05;

/** A line of the model, as the picture shows it. */
export interface Track {
  start: Point;
  /** A unit vector in the picture. */
  way: Point;
  /** How far along it a point has gone that has moved so many pixels along `way`. */
  lengthOf(px: number): number;
}

/** Between the model and the pixels of a figure. */
export class Projection {
  readonly #clipFromWorld: Matrix4;

  constructor(private readonly handles: Handles) {
    this.#clipFromWorld = new Matrix4().fromArray(handles.clipFromWorld);
  }

  pointOf(point: Vec3): Point {
    const { x, y, w } = this.#inPixels(point, 1);
    return { x: x / w, y: y / w };
  }

  /** Undefined when it points at the viewer. */
  trackOf(point: Vec3, direction: Vec3): Track | undefined {
    const { x, y, speed, recession } = this.#rateOf(point, direction);
    if (speed < END_ON * this.#pxPerUnit(point)) return undefined;
    // A step of t moves it by speed × t / (1 + recession × t) pixels.
    const lengthOf = (px: number): number => px / Math.max(speed - recession * px, LEAST_SIZE * speed);
    return { start: this.pointOf(point), way: { x: x / speed, y: y / speed }, lengthOf };
  }

  /** A length near this point, with no more digits than the picture can show. */
  tidy(length: number, near: Vec3): number {
    return rounded(length, 1 / this.#pxPerUnit(near), 1);
  }

  #pxPerUnit(point: Vec3): number {
    return Math.hypot(...Object.values(AXES).map((axis) => this.#rateOf(point, axis).speed)) / Math.SQRT2;
  }

  #rateOf(point: Vec3, direction: Vec3): Point & { speed: number; recession: number } {
    const [at, along] = [this.#inPixels(point, 1), this.#inPixels(direction, 0)];
    const recession = along.w / at.w;
    const [x, y] = [(along.x - recession * at.x) / at.w, (along.y - recession * at.y) / at.w];
    return { x, y, speed: Math.hypot(x, y), recession };
  }

  /** Homogeneous: a point has a `weight` of 1, and a direction of 0. */
  #inPixels(vector: Vec3, weight: number): Point & { w: number } {
    const { width, height } = this.handles.picture;
    const { x, y, w } = new Vector4(...vector, weight).applyMatrix4(this.#clipFromWorld);
    return { x: ((w + x) * width) / 2, y: ((w - y) * height) / 2, w };
  }
}

export const plus = (a: Point, b: Point, times = 1): Point => ({ x: a.x + times * b.x, y: a.y + times * b.y });

/** How many pixels of a shift lie along a unit vector. */
export const along = (shift: Point, way: Point): number => shift.x * way.x + shift.y * way.y;
