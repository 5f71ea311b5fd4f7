import { Box3, type BufferGeometry, type Matrix4, Triangle, Vector3 } from 'three';
import { DisjointSets } from '../../../mesh/disjoint-sets.js';
import { grouped } from '../../../mesh/grouped.js';
import { RayTarget } from '../../../mesh/rays.js';
import { nextCorner, triangleOf } from '../../../mesh/topology/half-edges.js';
import { SAME_IN_ROUNDINGS, SAME_LENGTH, TANGENT_RAD } from '../thresholds.js';
import { alignAxes } from './alignment.js';
import { type Border, type Face, middleOf, outwardAt } from './face.js';
import { isParallel, sumOf } from './lines.js';
import { isSameShape, normalOf } from './shape.js';
import { type Tables, tablesOf } from './tables.js';

/** A part as a graph of faces whose borders are convex, concave or tangent: Joshi and Chang's attributed adjacency graph. */
export class Solid {
  readonly faces: Face[];
  readonly points: Vector3[];
  readonly centre: Vector3;
  readonly size: number;
  readonly tolerance: number;
  /** The faces that a feature has accounted for. */
  readonly claimed = new Set<Face>();
  readonly #tables: Tables;
  readonly #faceOfTriangle: Face[] = [];
  #rays?: RayTarget;

  constructor(geometry: BufferGeometry, matrix: Matrix4) {
    const tables = tablesOf(geometry, matrix);
    const box = new Box3().setFromPoints(tables.points);
    this.#tables = tables;
    this.points = tables.points;
    this.centre = box.getCenter(new Vector3());
    this.size = box.getSize(new Vector3()).length();
    this.tolerance = Math.max(SAME_LENGTH * this.size, SAME_IN_ROUNDINGS * tables.rounding);
    this.faces = this.#mergeFaces();
    alignAxes(this.faces, this.tolerance);
    this.#linkFaces();
  }

  isSame(a: number, b: number): boolean {
    return Math.abs(a - b) < this.tolerance;
  }

  /** A length without the digits that are only noise. */
  tidy(length: number): number {
    const perUnit = 10 ** -Math.floor(Math.log10(this.tolerance / 4));
    return Math.round(length * perUnit) / perUnit;
  }

  claim(faces: Iterable<Face>): void {
    for (const face of faces) this.claimed.add(face);
  }

  /** The first face that a ray meets, further off than `beyond`. */
  hit(from: Vector3, along: Vector3, beyond: number = 0): { face: Face; distance: number } | undefined {
    this.#rays ??= new RayTarget(
      Float32Array.from(this.points.flatMap((point) => point.clone().sub(this.centre).toArray())),
      this.#tables.corners,
    );
    let first: { face: Face; distance: number } | undefined;
    this.#rays.cast(from.clone().sub(this.centre), along, (triangle, distance) => {
      if (distance > beyond && !(first && first.distance < distance))
        first = { face: this.#faceOfTriangle[triangle], distance };
    });
    return first;
  }

  #mergeFaces(): Face[] {
    const { shapes, idOfTriangle, corners, twins, points, isReversed } = this.#tables;
    const sets = new DisjointSets(shapes.length);
    const tried = new Set<number>();
    twins.forEach((twin, edge) => {
      const [own, other] = [idOfTriangle[triangleOf(edge)], twin < 0 ? -1 : idOfTriangle[triangleOf(twin)]];
      if (own >= other || tried.has(own * shapes.length + other)) return;
      tried.add(own * shapes.length + other);
      if (isSameShape(shapes[own], shapes[other], points[corners[edge]], this.tolerance)) sets.join(own, other);
    });
    return [...grouped(idOfTriangle.keys(), (at) => sets.leaderOf(idOfTriangle[at]))].map(([leader, numbers]) => {
      const shape = shapes[leader];
      const triangles = numbers.map((at) => {
        const [a, b, c] = [0, 1, 2].map((corner) => points[corners[3 * at + corner]]);
        return isReversed(at) ? new Triangle(a, c, b) : new Triangle(a, b, c);
      });
      const normal = new Vector3();
      const agreement = (own: Triangle): number =>
        own.getArea() * own.getNormal(normal).dot(normalOf(shape, middleOf(own)));
      const isConvex = shape.type === 'freeform' || sumOf(triangles, agreement) > 0;
      if (shape.type === 'plane' && !isConvex) shape.axis.negate();
      const face: Face = {
        ids: [...new Set(numbers.map((at) => idOfTriangle[at]))],
        shape,
        isConvex: isConvex || shape.type === 'plane',
        triangles,
        points: [...new Set(triangles.flatMap(({ a, b, c }) => [a, b, c]))],
        area: sumOf(triangles, (own) => own.getArea()),
        borders: [],
      };
      for (const at of numbers) this.#faceOfTriangle[at] = face;
      return face;
    });
  }

  #linkFaces(): void {
    const { twins } = this.#tables;
    const faceOf = (edge: number): Face => this.#faceOfTriangle[triangleOf(edge)];
    const crossing = [...twins.keys()].filter((edge) => twins[edge] >= 0 && faceOf(edge) !== faceOf(twins[edge]));
    for (const [face, own] of grouped(crossing, faceOf)) {
      for (const [other, edges] of grouped(own, (edge) => faceOf(twins[edge])))
        face.borders.push(this.#borderAlong(edges, face, other));
    }
  }

  #borderAlong(edges: number[], face: Face, other: Face): Border {
    const { corners, twins, points, isReversed } = this.#tables;
    const normalAt = (own: Face, edge: number, point: Vector3): Vector3 => {
      if (own.shape.type !== 'freeform') return outwardAt(own, point);
      const [a, b, c] = [edge, nextCorner(edge), nextCorner(nextCorner(edge))].map((at) => points[corners[at]]);
      return Triangle.getNormal(a, b, c, new Vector3()).multiplyScalar(isReversed(triangleOf(edge)) ? -1 : 1);
    };
    const pieces = edges.map((edge) => {
      const [from, to] = [points[corners[edge]], points[corners[nextCorner(edge)]]];
      const along = (isReversed(triangleOf(edge)) ? from.clone().sub(to) : to.clone().sub(from)).normalize();
      const middle = from.clone().lerp(to, 0.5);
      const [near, far] = [normalAt(face, edge, middle), normalAt(other, twins[edge], middle)];
      const cos = near.dot(far);
      return { from, to, along, length: from.distanceTo(to), angle: Math.atan2(near.cross(far).dot(along), cos) };
    });
    const length = sumOf(pieces, (piece) => piece.length);
    const angle = sumOf(pieces, (piece) => piece.length * piece.angle) / length;
    const kink = sumOf(pieces, (piece) => piece.length * Math.abs(piece.angle)) / length;
    const isExact = face.shape.type !== 'freeform' && other.shape.type !== 'freeform';
    return {
      face: other,
      turn: kink < TANGENT_RAD[isExact ? 'exact' : 'freeform'] ? 'tangent' : angle > 0 ? 'convex' : 'concave',
      points: [...new Set(pieces.flatMap(({ from, to }) => [from, to]))],
      length,
      direction: pieces.every(({ along }) => isParallel(along, pieces[0].along)) ? pieces[0].along : undefined,
    };
  }
}
