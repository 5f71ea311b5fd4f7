import { type LineSegments, type Mesh, Triangle, Vector3 } from 'three';
import { addTo } from '../../mesh/grouped.js';
import { placementsOf } from '../../mesh/placements.js';
import { RayTarget } from '../../mesh/rays.js';
import { nextCorner } from '../../mesh/topology/half-edges.js';
import { Outline } from '../../page/outline.js';
import { once } from '../../spec/once.js';
import type { ViewBasis } from '../../stage/camera/views.js';
import type { Stage, StagedPart } from '../../stage/types.js';
import { DepthMap, NOTHING } from './depth-map.js';
import { offsetBy, sumOf } from './directions.js';
import { leftWhole } from './left-whole.js';

/** A way of looking at the model. With `cutAt`, all that is nearer than that along `basis.back` is taken away. */
export interface Viewpoint {
  basis: ViewBasis;
  cutAt?: number;
}

/** How far behind the nearest surface a point may lie and still be on it, in cells. */
const DEPTH_SLACK = 0.35;

/** Of the broadest planes, and the largest triangles of each. */
const MOST_FLATS = 8;
const MOST_TRIANGLES = 60;

const keyOf = once(({ back }: ViewBasis): string => [...back].map((part) => Math.round(1e6 * part)).join());

/** All that a stage shows, as one mesh about its middle, with a depth map for each viewpoint that is asked about. */
export class Sight {
  readonly middle: Vector3;
  readonly #points: Float32Array;
  readonly #triangles: Uint32Array;
  readonly #parts: Int32Array;
  readonly #staged: readonly StagedPart[];
  readonly #seen = new Map<string, Seen>();
  #rays?: RayTarget;

  constructor({ scene, parts, bounds }: Stage) {
    this.middle = bounds.getCenter(new Vector3());
    this.#staged = parts;
    const placed = parts.flatMap(({ mesh, instance, hidden }, part) =>
      hidden
        ? []
        : [...placementsOf(mesh as Mesh)]
            .filter((one) => instance === undefined || one.instance === instance)
            .map((one) => ({ ...one, part })),
    );
    const wires: Vector3[] = [];
    scene.traverseVisible((object) => {
      if (!(object as LineSegments).isLineSegments) return;
      const { position } = (object as LineSegments).geometry.attributes;
      for (let at = 0; at < position.count; at++)
        wires.push(object.localToWorld(new Vector3().fromBufferAttribute(position, at)));
    });
    this.#points = new Float32Array(placed.reduce((sum, { positions }) => sum + positions.length, 3 * wires.length));
    this.#triangles = new Uint32Array(placed.reduce((sum, { topology }) => sum + topology.triangles.length, 0));
    this.#parts = new Int32Array(this.#triangles.length / 3);
    const point = new Vector3();
    let [points, corners] = [0, 0];
    for (const { positions, topology, worldFromLocal, part } of placed) {
      const { triangles } = topology;
      const isMirrored = worldFromLocal.determinant() < 0;
      for (let at = 0; at < triangles.length; at++) {
        this.#triangles[corners + at] = points / 3 + triangles[isMirrored ? triangles.length - 1 - at : at];
      }
      this.#parts.fill(part, corners / 3, (corners + triangles.length) / 3);
      corners += triangles.length;
      for (let at = 0; at < positions.length; at += 3, points += 3) {
        // A stray speck, which the stage does not frame, must not widen the views either.
        bounds.clampPoint(point.fromArray(positions, at).applyMatrix4(worldFromLocal), point);
        point.sub(this.middle).toArray(this.#points, points);
      }
    }
    for (const [at, end] of wires.entries())
      bounds
        .clampPoint(end, end)
        .sub(this.middle)
        .toArray(this.#points, points + 3 * at);
  }

  /** The vertex that lies furthest in a direction. */
  farthest({ x, y, z }: Vector3): Vector3 {
    const points = this.#points;
    let [best, most] = [0, -Infinity];
    for (let at = 0; at < points.length; at += 3) {
      const reach = points[at] * x + points[at + 1] * y + points[at + 2] * z;
      if (reach > most) [best, most] = [at, reach];
    }
    return new Vector3().fromArray(points, best).add(this.middle);
  }

  /** The planes of one part that are square to a direction and face the open air, each with its area and its triangles' corners. */
  flatsAlong(
    part: number,
    direction: Vector3,
    tolerance: number,
  ): { at: number; facing: 1 | -1; area: number; points: Vector3[] }[] {
    const { x, y, z } = direction;
    const [points, triangles] = [this.#points, this.#triangles];
    const heightOf = (corner: number): number =>
      points[3 * triangles[corner]] * x + points[3 * triangles[corner] + 1] * y + points[3 * triangles[corner] + 2] * z;
    const triangle = new Triangle();
    const triangleAt = (corner: number): Triangle => {
      for (const [k, point] of [triangle.a, triangle.b, triangle.c].entries())
        point.fromArray(points, 3 * triangles[corner + k]).add(this.middle);
      return triangle;
    };
    const planes = new Map<number, { corner: number; area: number }[]>();
    for (let corner = 3 * this.#parts.indexOf(part); this.#parts[corner / 3] === part; corner += 3) {
      const height = heightOf(corner);
      if (
        Math.abs(heightOf(corner + 1) - height) > tolerance / 10 ||
        Math.abs(heightOf(corner + 2) - height) > tolerance / 10
      )
        continue;
      addTo(planes, Math.round(height / tolerance), { corner, area: triangleAt(corner).getArea() });
    }
    return [...planes.values()]
      .map((own) => ({ own: own.sort((a, b) => b.area - a.area), area: sumOf(own, ({ area }) => area) }))
      .sort((a, b) => b.area - a.area)
      .slice(0, MOST_FLATS)
      .flatMap(({ own, area }) => {
        const middle = triangleAt(own[0].corner).getMidpoint(new Vector3());
        const facing = ([1, -1] as const).find((sign) =>
          this.escapes(offsetBy(middle, direction, sign * tolerance), direction.clone().multiplyScalar(sign)),
        );
        const corners = own
          .slice(0, MOST_TRIANGLES)
          .flatMap(({ corner }) => Object.values(triangleAt(corner).clone()) as Vector3[]);
        return facing ? [{ at: middle.dot(direction), facing, area, points: corners }] : [];
      });
  }

  /** Whether a ray meets nothing. */
  escapes(from: Vector3, along: Vector3): boolean {
    this.#rays ??= new RayTarget(this.#points, this.#triangles);
    let hits = 0;
    this.#rays.cast(from.clone().sub(this.middle), along, () => hits++);
    return hits === 0;
  }

  /** Viewpoints that differ only in what is up share one. */
  of({ basis, cutAt }: Viewpoint): Seen {
    const key = `${keyOf(basis)} ${cutAt}`;
    let seen = this.#seen.get(key);
    if (!seen) {
      const cutDepth = cutAt === undefined ? Infinity : cutAt - this.middle.dot(basis.back);
      const whole = new Set(cutAt === undefined ? [] : leftWhole(this.#staged, basis.back, cutAt));
      seen = new Seen(this.#points, this.#triangles, this.#parts, this.middle, basis, cutDepth, whole);
      this.#seen.set(key, seen);
    }
    return seen;
  }
}

/** The model from one viewpoint. Its coordinates run right, down and towards the viewer, from the model's middle. */
export class Seen {
  /** x, y pairs whose convex hull is that of the view. */
  readonly #hull: Float32Array;
  readonly #screen: Float32Array;
  #map?: DepthMap;

  constructor(
    points: Float32Array,
    private readonly triangles: Uint32Array,
    private readonly parts: Int32Array,
    private readonly middle: Vector3,
    private readonly basis: ViewBasis,
    private readonly cutDepth: number,
    /** Indices of the parts that the cut leaves whole. */
    readonly whole: ReadonlySet<number>,
  ) {
    const { right, up, back } = basis;
    const screen = new Float32Array(points.length);
    const hull: number[] = [];
    for (let at = 0; at < points.length; at += 3) {
      const x = points[at];
      const y = points[at + 1];
      const z = points[at + 2];
      screen[at] = x * right.x + y * right.y + z * right.z;
      screen[at + 1] = -(x * up.x + y * up.y + z * up.z);
      screen[at + 2] = x * back.x + y * back.y + z * back.z;
      if (screen[at + 2] <= cutDepth) hull.push(screen[at], screen[at + 1]);
    }
    for (let corner = 0; cutDepth < Infinity && corner < triangles.length; corner++) {
      const a = 3 * triangles[corner];
      const b = 3 * triangles[nextCorner(corner)];
      const share = (cutDepth - screen[a + 2]) / (screen[b + 2] - screen[a + 2]);
      if (share > 0 && share < 1) {
        hull.push(screen[a] + share * (screen[b] - screen[a]), screen[a + 1] + share * (screen[b + 1] - screen[a + 1]));
      }
    }
    this.#screen = screen;
    this.#hull = new Float32Array(hull.length > 0 ? hull : [0, 0]);
  }

  /** In the model's units, as it lies in a view from the same direction. */
  readonly outlineIn = once(({ right, up }: ViewBasis): Outline => {
    const turnRad = Math.atan2(-right.dot(this.basis.up), up.dot(this.basis.up));
    return Outline.around([this.#hull], turnRad);
  });

  get map(): DepthMap {
    this.#map ??= new DepthMap(this.#screen, this.triangles, this.parts, this.#hull, this.cutDepth, this.whole);
    return this.#map;
  }

  /** Whether a point of a surface or an edge is seen. */
  shows(point: Vector3): boolean {
    const { right, up, back } = this.basis;
    const { depths, columns, rows, cell, left, top } = this.map;
    const { middle } = this;
    const column = Math.floor((point.dot(right) - middle.dot(right) - left) / cell);
    const row = Math.floor((middle.dot(up) - point.dot(up) - top) / cell);
    const depth = point.dot(back) - middle.dot(back);
    if (depth > this.cutDepth + DEPTH_SLACK * cell) return false;
    if (column < 1 || row < 1 || column > columns - 2 || row > rows - 2) return false;
    for (let near = 0; near < 9; near++) {
      const at = (row + Math.floor(near / 3) - 1) * columns + column + (near % 3) - 1;
      if (depths[at] <= depth + DEPTH_SLACK * cell) return true;
    }
    return false;
  }

  /** Whether nothing is seen just beside a point, in a direction. */
  isBareBeside(point: Vector3, direction: Vector3): boolean {
    const { right, up } = this.basis;
    const { parts, columns, cell, left, top } = this.map;
    const beside = point
      .clone()
      .addScaledVector(direction, 2 * cell)
      .sub(this.middle);
    const at = Math.floor((-beside.dot(up) - top) / cell) * columns + Math.floor((beside.dot(right) - left) / cell);
    return (parts[at] ?? NOTHING) === NOTHING;
  }

  /** The point of the model that is seen in a cell of the map. */
  pointAt(index: number): Vector3 {
    const { depths, columns, cell, left, top } = this.map;
    return this.middle
      .clone()
      .addScaledVector(this.basis.right, left + ((index % columns) + 0.5) * cell)
      .addScaledVector(this.basis.up, -top - (Math.floor(index / columns) + 0.5) * cell)
      .addScaledVector(this.basis.back, depths[index]);
  }
}
