import { Box3, type BufferGeometry, Matrix3, type Matrix4, Ray, Triangle, Vector3 } from 'three';
import type { Body, Move, Step } from '../../assembly/types.js';
import { RayTarget } from '../../mesh/rays.js';
import { cornersOf, floatsOf } from '../../mesh/read-attribute.js';
import { once } from '../../spec/once.js';

/** On each body. A share that is measured with them is good to about a tenth. */
const SAMPLES = 40;
/** A ray starts this far from its point, in diagonals of that point's body, to clear a flush neighbour. */
const CLEARANCE = 2e-3;
const GOLDEN = (Math.sqrt(5) - 1) / 2;

export interface Sample {
  point: Vector3;
  /** As long as the area that the sample stands for. */
  normal: Vector3;
  clearance: number;
}

/** A body in a step's picture. */
export interface Placed {
  body: number;
  /** From its seat. */
  offset: Vector3;
  /** Set when it is new in the step. */
  move?: Move;
}

interface Solid {
  box: Box3;
  bodyFromWorld: Matrix4;
  linear: Matrix3;
}

const SEATED = new Vector3();

/** The work that is already there, and the step's pieces standing off. */
export function placedIn(step: Step): Placed[] {
  const earlier = step.build.steps.slice(0, step.build.steps.indexOf(step)).flatMap(({ moves }) => moves);
  return [
    ...earlier.flatMap(({ piece }) => piece.bodies.map((body) => ({ body, offset: SEATED }))),
    ...step.moves.flatMap((move) => move.piece.bodies.map((body) => ({ body, offset: move.path[0] ?? SEATED, move }))),
  ];
}

/** What hides what in a parallel view. Rays serve an M2 nut on a frame of two metres as well as the frame. */
export class Sightlines {
  readonly #targetOf = once(
    (geometry: BufferGeometry) => new RayTarget(floatsOf(geometry.attributes.position, 3), cornersOf(geometry)),
  );
  readonly #solids: Solid[];
  readonly #ray = new Ray();

  constructor(private readonly bodies: readonly Pick<Body, 'geometry' | 'worldFromBody'>[]) {
    const boxOf = once((geometry: BufferGeometry) => {
      const [positions, box, point] = [floatsOf(geometry.attributes.position, 3), new Box3(), new Vector3()];
      for (const vertex of cornersOf(geometry)) box.expandByPoint(point.fromArray(positions, 3 * vertex));
      return box;
    });
    this.#solids = bodies.map(({ geometry, worldFromBody }) => {
      const bodyFromWorld = worldFromBody.clone().invert();
      const box = boxOf(geometry).clone().applyMatrix4(worldFromBody);
      return { box, bodyFromWorld, linear: new Matrix3().setFromMatrix4(bodyFromWorld) };
    });
  }

  /** Spread evenly over the seated piece's surface. */
  readonly samplesOf: (piece: { bodies: number[] }) => Sample[] = once(({ bodies }: { bodies: number[] }) => {
    const all = bodies.flatMap((body) => this.#samplesOfBody(body));
    if (bodies.length === 1) return all;
    const areas = all.map(({ normal }) => normal.length());
    const area = areas.reduce((sum, own) => sum + own, 0) / SAMPLES;
    return stratified(areas).map((index) => ({ ...all[index], normal: all[index].normal.clone().setLength(area) }));
  });

  /** Those of `others` that lie between a point and the viewer. It stops at the first, unless `all` are wanted. */
  hiding(point: Vector3, toViewer: Vector3, others: readonly Placed[], all: boolean = false): Placed[] {
    const found: Placed[] = [];
    const { origin, direction } = this.#ray;
    for (const other of others) {
      const { box, bodyFromWorld, linear } = this.#solids[other.body];
      origin.subVectors(point, other.offset);
      direction.copy(toViewer);
      if (!this.#ray.intersectsBox(box)) continue;
      let isHit = false;
      const target = this.#targetOf(this.bodies[other.body].geometry);
      target.cast(origin.applyMatrix4(bodyFromWorld), direction.applyMatrix3(linear), () => {
        isHit = true;
      });
      if (isHit) found.push(other);
      if (isHit && !all) break;
    }
    return found;
  }

  /** The samples of a move's piece, standing at `offset`, that nothing else hides, and their share of its picture. */
  seen(
    move: Move,
    offset: Vector3,
    toViewer: Vector3,
    placed: readonly Placed[],
  ): { share: number; points: Vector3[] } {
    const others = this.#near(move, offset, toViewer, placed);
    const points: Vector3[] = [];
    let [shown, total] = [0, 0];
    for (const { point, normal, clearance } of this.samplesOf(move.piece)) {
      const weight = Math.abs(normal.dot(toViewer));
      const from = point.clone().add(offset).addScaledVector(toViewer, clearance);
      total += weight;
      if (this.hiding(from, toViewer, others).length > 0) continue;
      shown += weight;
      points.push(from);
    }
    return { share: total > 0 ? shown / total : 1, points };
  }

  /** What hides each sample of a piece that stands off, once for each sample. */
  hidingPiece(move: Move, toViewer: Vector3, placed: readonly Placed[]): Placed[] {
    const offset = move.path[0] ?? SEATED;
    const others = this.#near(move, offset, toViewer, placed);
    return this.samplesOf(move.piece).flatMap(({ point, clearance }) =>
      this.hiding(point.clone().add(offset).addScaledVector(toViewer, clearance), toViewer, others, true),
    );
  }

  /** The distances at which a ray passes the surface of a seated body, in order. */
  crossings(body: number, from: Vector3, along: Vector3): number[] {
    const { box, bodyFromWorld, linear } = this.#solids[body];
    if (!this.#ray.set(from, along).intersectsBox(box)) return [];
    const { origin, direction } = this.#ray;
    const distances: number[] = [];
    const target = this.#targetOf(this.bodies[body].geometry);
    target.cast(origin.applyMatrix4(bodyFromWorld), direction.applyMatrix3(linear), (_, distance) =>
      distances.push(distance),
    );
    return distances.sort((a, b) => a - b);
  }

  /** The other bodies that may hide some of a move's piece, largest first. */
  #near(move: Move, offset: Vector3, toViewer: Vector3, placed: readonly Placed[]): Placed[] {
    const { box } = move.piece;
    const [middle, grown] = [box.getCenter(new Vector3()).add(offset), new Box3()];
    const half = box.getSize(new Vector3()).multiplyScalar(0.5);
    const sizeOf = ({ body }: Placed): number =>
      this.#solids[body].box.min.distanceToSquared(this.#solids[body].box.max);
    this.#ray.set(middle, toViewer);
    return placed
      .filter(
        (other) =>
          other.move !== move &&
          this.#ray.intersectsBox(
            grown.copy(this.#solids[other.body].box).translate(other.offset).expandByVector(half),
          ),
      )
      .sort((a, b) => sizeOf(b) - sizeOf(a));
  }

  /** At its seat. */
  boxOf(body: number): Box3 {
    return this.#solids[body].box;
  }

  #samplesOfBody(body: number): Sample[] {
    const { geometry, worldFromBody } = this.bodies[body];
    const clearance = CLEARANCE * this.boxOf(body).getSize(new Vector3()).length();
    const { facets, area } = this.#facetsOf(geometry);
    const areaScale = Math.abs(worldFromBody.determinant()) ** (2 / 3);
    return facets.map((own, index) => {
      const facet = own.clone();
      for (const corner of [facet.a, facet.b, facet.c]) corner.applyMatrix4(worldFromBody);
      // A sequence of low discrepancy, spread evenly over the triangle.
      const [across, along] = [Math.sqrt(((index + 1) * GOLDEN) % 1), ((index + 1) * Math.SQRT2) % 1];
      const point = facet.a.clone().lerp(facet.b.clone().lerp(facet.c, along), across);
      return { point, normal: facet.getNormal(new Vector3()).multiplyScalar((area * areaScale) / SAMPLES), clearance };
    });
  }

  readonly #facetsOf = once((geometry: BufferGeometry) => {
    const [positions, corners] = [floatsOf(geometry.attributes.position, 3), cornersOf(geometry)];
    const read = (index: number, facet: Triangle): Triangle => {
      facet.a.fromArray(positions, 3 * corners[3 * index]);
      facet.b.fromArray(positions, 3 * corners[3 * index + 1]);
      facet.c.fromArray(positions, 3 * corners[3 * index + 2]);
      return facet;
    };
    const spare = new Triangle();
    const areas = Array.from({ length: corners.length / 3 }, (_, index) => read(index, spare).getArea() || 0);
    const area = areas.reduce((sum, own) => sum + own, 0);
    return { area, facets: stratified(areas).map((index) => read(index, new Triangle())) };
  });
}

/** Indices drawn in proportion to their weights, one from each equal stretch of the total. */
function stratified(weights: number[]): number[] {
  const stretch = weights.reduce((sum, weight) => sum + weight, 0) / SAMPLES;
  const drawn: number[] = [];
  let sum = 0;
  for (const [index, weight] of weights.entries()) {
    sum += weight;
    while (drawn.length < SAMPLES && (drawn.length + 0.5) * stretch < sum) drawn.push(index);
  }
  return drawn;
}
