import { type BufferGeometry, Matrix3, type Matrix4, Vector3 } from 'three';
import { brepOf } from '../mesh/brep.js';
import { addTo } from '../mesh/grouped.js';
import { principalValues } from '../mesh/measure/moments.js';
import { cornersOf, floatsOf } from '../mesh/read-attribute.js';
import { nextCorner } from '../mesh/topology/half-edges.js';
import { once } from '../spec/once.js';
import { type Invariants, invariantsOf, type Rim } from './invariants.js';
import { placedMoments } from './placed-moments.js';

/** What a file's rounding may change, as a share of a shape's size. */
const ROUNDING = 2e-4;
/** The most that a coarse tessellation is taken to change a shape's size or proportions. */
const MOST_FACETING = 0.04;
/** Below this, a shape's handedness may be that of its triangles only. */
const HANDED = 1e-3;

/** A geometry at one scale, in measures that no turn or move changes. The costly ones are taken on demand. */
class Shape {
  /** The root mean square of its distances from its centroid. */
  readonly size: number;
  /** Its size, as a logarithm, and then its proportions. */
  readonly measures: number[];
  readonly hand: number;
  readonly centroid: Vector3;
  readonly cornerCount: number;
  readonly #linear: Matrix3;
  #edgeLengths?: Float32Array;
  #invariants?: Invariants;
  #radii?: number[];
  #rimPlaces?: number[];

  constructor(
    readonly geometry: BufferGeometry,
    matrix: Matrix4,
  ) {
    const { area, centroid, spread, facing, skew } = placedMoments(geometry, matrix);
    const values = principalValues(spread);
    const squareSize = values[0] + values[1] + values[2] || 1;
    const lopsided = skew.clone().divideScalar(squareSize ** 1.5);
    const turned = lopsided.clone().applyMatrix3(spread).divideScalar(squareSize);
    const twice = turned.clone().applyMatrix3(spread).divideScalar(squareSize);
    const proportions = [...values.map((value) => value / squareSize), ...principalValues(facing), lopsided.length()];
    this.size = Math.sqrt(squareSize);
    this.measures = [Math.log(this.size), Math.log((area || 1) / squareSize) / 2, ...proportions];
    // Three directions that the shape itself fixes: a mirror changes the sign of the volume between them.
    this.hand = Math.cbrt(lopsided.dot(turned.cross(twice)));
    this.centroid = centroid;
    this.cornerCount = (geometry.index ?? geometry.attributes.position).count;
    this.#linear = new Matrix3().setFromMatrix4(matrix);
  }

  /** In order of length. */
  get edgeLengths(): Float32Array {
    if (this.#edgeLengths) return this.#edgeLengths;
    const [positions, corners] = [floatsOf(this.geometry.attributes.position, 3), cornersOf(this.geometry)];
    const [start, edge] = [new Vector3(), new Vector3()];
    this.#edgeLengths = Float32Array.from(corners, (vertex, at) => {
      edge.fromArray(positions, 3 * corners[nextCorner(at)]).sub(start.fromArray(positions, 3 * vertex));
      return edge.applyMatrix3(this.#linear).length() || 0;
    }).sort();
    return this.#edgeLengths;
  }

  get invariants(): Invariants {
    this.#invariants ??= invariantsOf(this.geometry, this.#linear);
    return this.#invariants;
  }

  /** The rims' distances from the centroid, in order, and then those from the rims' own mean. */
  get rimPlaces(): number[] {
    if (this.#rimPlaces) return this.#rimPlaces;
    const { rims } = this.invariants;
    const mean = rims.reduce((sum, { middle }) => sum.addScaledVector(middle, 1 / rims.length), new Vector3());
    this.#rimPlaces = [this.centroid, mean].flatMap((origin) =>
      rims.map(({ middle }) => middle.distanceTo(origin)).sort(ascending),
    );
    return this.#rimPlaces;
  }

  /** Of each CAD face, in order, with 0 for one that has none. */
  get radii(): number[] | undefined {
    this.#radii ??= brepOf(this.geometry)
      ?.faces.map((face) =>
        face.type === 'cylinder' || face.type === 'sphere' || face.type === 'torus' ? face.radius : 0,
      )
      .map((radius) => radius * Math.cbrt(Math.abs(this.#linear.determinant())))
      .sort(ascending);
    return this.#radii;
  }
}

/** Gives a function that numbers placed geometries from 1, with one number for those that are the same solid. */
export function shapeCounter(): (geometry: BufferGeometry, matrix: Matrix4) => number {
  const bySize = new Map<number, { shape: Shape; number: number }[]>();
  const numbersOf = once((_geometry: BufferGeometry) => new Map<string, number>());
  let count = 0;
  const numberOf = (shape: Shape): number => {
    const key = Math.round(shape.measures[0] / MOST_FACETING);
    for (const near of [key, key - 1, key + 1]) {
      const known = bySize.get(near)?.find((other) => areCongruent(shape, other.shape));
      if (known) return known.number;
    }
    addTo(bySize, key, { shape, number: ++count });
    return count;
  };
  return (geometry, matrix) => {
    const [numbers, key] = [numbersOf(geometry), scalingKey(matrix)];
    if (!numbers.has(key)) numbers.set(key, numberOf(new Shape(geometry, matrix)));
    return numbers.get(key) as number;
  };
}

/** The same for matrices that differ by a turn and a move. */
function scalingKey(matrix: Matrix4): string {
  const linear = new Matrix3().setFromMatrix4(matrix);
  const { elements: metric } = linear.clone().transpose().multiply(linear);
  const scale = metric[0] + metric[4] + metric[8];
  const rounded = [Math.log(scale), ...metric.map((value) => value / scale)].map((value) => Math.round(1e5 * value));
  return `${linear.determinant() < 0} ${rounded}`;
}

function areCongruent(a: Shape, b: Shape): boolean {
  // As many facets fall as far short of a curve.
  const isMeshedAlike = a.cornerCount === b.cornerCount;
  if (!agree(a.measures, b.measures, isMeshedAlike ? ROUNDING : MOST_FACETING)) return false;
  if (a.hand * b.hand < -(HANDED ** 2)) return false;
  const rounding = ROUNDING * a.size;
  if (isMeshedAlike && agree(a.edgeLengths, b.edgeLengths, rounding)) return true;

  const [radii, otherRadii] = [a.radii, b.radii];
  if (radii && otherRadii && !agree(radii, otherRadii, rounding)) return false;
  const sag = isMeshedAlike ? 0 : Math.max(a.invariants.sag, b.invariants.sag);
  return (
    a.invariants.eulerCharacteristic === b.invariants.eulerCharacteristic &&
    agree(a.measures, b.measures, ROUNDING + (2 * sag) / a.size) &&
    // Moments hardly feel a small hole, but its rim has a length and a place.
    agree(a.rimPlaces, b.rimPlaces, rounding + sag) &&
    areAsLong(a.invariants.rims, b.invariants.rims, rounding)
  );
}

function areAsLong(rims: Rim[], others: Rim[], rounding: number): boolean {
  return rims.every(({ length, shortfall }, i) => {
    const slack = Math.max(rounding, ROUNDING * length) + Math.max(shortfall, others[i].shortfall);
    return Math.abs(length - others[i].length) <= slack;
  });
}

function agree(a: ArrayLike<number>, b: ArrayLike<number>, tolerance: number): boolean {
  for (let i = 0; i < a.length; i++) if (!(Math.abs(a[i] - b[i]) <= tolerance)) return false;
  return a.length === b.length;
}

const ascending = (a: number, b: number): number => a - b;
