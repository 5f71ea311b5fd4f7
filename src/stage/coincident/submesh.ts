import { Box3, type BufferGeometry, type Matrix4, Triangle, Vector3 } from 'three';
import { BoxTree } from '../../mesh/box-tree.js';
import { countUp } from '../../mesh/counting.js';
import { triangleBoxes } from '../../mesh/features/intersections.js';
import { measureFaces } from '../../mesh/fields/normals.js';
import { cornersOf, floatsOf } from '../../mesh/read-attribute.js';
import { nodeMeets } from '../box-search.js';

/** A surface is tried by this many of its largest triangles for each of the six ways that they may face. */
const SAMPLES_PER_WAY = 6;
/** The area vectors of a closed surface cancel to within this share of its area. */
const CLOSED = 1e-3;
/** Triangles that overlap by less than this many tolerances merely lie side by side. */
const LEAST_OVERLAP = 20;
/** In tolerances. The plane of a small triangle is unsure far from it, so it only tells which others are worth a look. */
const NEAR = 200;

/** The triangles of a geometry, or of one of its materials, for finding those that lie on another's. */
export class Submesh {
  readonly box = new Box3();
  readonly area: number = 0;
  private readonly isOpen: boolean;
  private readonly positions: Float32Array;
  private readonly corners: Uint32Array;
  private readonly samples: number[];
  private tree?: BoxTree;

  constructor(geometry: BufferGeometry, materialIndex?: number) {
    const groups = geometry.groups.filter((group) => group.materialIndex === materialIndex);
    this.positions = floatsOf(geometry.attributes.position, 3);
    this.corners =
      materialIndex === undefined
        ? cornersOf(geometry)
        : Uint32Array.from(groups.flatMap((group) => [...cornersOf(geometry, group)]));
    const { normals, areas } = measureFaces(this.positions, this.corners);
    const [sum, point] = [new Vector3(), new Vector3()];
    const byWay = Array.from({ length: 6 }, (): number[] => []);
    for (let triangle = 0; triangle < areas.length; triangle++) {
      if (areas[triangle] === 0) continue;
      for (let k = 0; k < 3; k++)
        this.box.expandByPoint(point.fromArray(this.positions, 3 * this.corners[3 * triangle + k]));
      const { x, y, z } = point.fromArray(normals, 3 * triangle);
      this.area += areas[triangle];
      sum.addScaledVector(point, areas[triangle]);
      const axis = x * x >= y * y && x * x >= z * z ? 0 : y * y >= z * z ? 1 : 2;
      const largest = byWay[2 * axis + Number(point.getComponent(axis) < 0)];
      if (areas[triangle] <= (areas[largest[SAMPLES_PER_WAY - 1]] ?? 0)) continue;
      let place = Math.min(largest.length, SAMPLES_PER_WAY - 1);
      for (; place > 0 && areas[largest[place - 1]] < areas[triangle]; place--) largest[place] = largest[place - 1];
      largest[place] = triangle;
    }
    this.isOpen = sum.length() > CLOSED * this.area;
    this.samples = byWay.flat();
  }

  /** Whether one of its larger triangles overlaps one of the other's, in the same plane to within a share of the other's size. */
  liesOn(other: Submesh, otherFromOwn: Matrix4, share: number): boolean {
    const tolerance =
      share * (other.box.min.distanceTo(other.box.max) + other.box.getCenter(new Vector3()).length() / 8);
    // Solids that face each other hide their joint, but a sheet shows from both sides.
    const way = this.isOpen || other.isOpen ? 0 : Math.sign(otherFromOwn.determinant());
    return this.samples.some((sample) => {
      const points = this.pointsOf(sample).map((point) => point.applyMatrix4(otherFromOwn));
      return other.holds(points, way, tolerance);
    });
  }

  private pointsOf(triangle: number): Vector3[] {
    return [0, 1, 2].map((k) => new Vector3().fromArray(this.positions, 3 * this.corners[3 * triangle + k]));
  }

  private holds(points: Vector3[], way: number, tolerance: number): boolean {
    const box = new Box3().setFromPoints(points).expandByScalar(tolerance);
    if (!box.intersectsBox(this.box)) return false;
    if (!this.tree) {
      const soup = { positions: this.positions, triangles: this.corners };
      this.tree = new BoxTree(triangleBoxes(soup, countUp(0, this.corners.length / 3)));
      this.tree.addNode(0, this.corners.length / 3);
    }
    // The tree's boxes are measured from the first corner.
    box.translate(this.pointsOf(0)[0].negate());
    const normal = Triangle.getNormal(points[0], points[1], points[2], new Vector3());
    const { positions, corners } = this;
    const point = new Vector3();
    const isNear = (corner: number): boolean =>
      Math.abs(
        point
          .fromArray(positions, 3 * corners[corner])
          .sub(points[0])
          .dot(normal),
      ) <=
      NEAR * tolerance;
    let isHeld = false;
    const meets = (nodes: Float32Array, at: number): boolean => !isHeld && nodeMeets(nodes, at, box);
    this.tree.search(0, meets, (triangle) => {
      if (isHeld || !isNear(3 * triangle) || !isNear(3 * triangle + 1) || !isNear(3 * triangle + 2)) return;
      const own = this.pointsOf(triangle);
      const ownNormal = Triangle.getNormal(own[0], own[1], own[2], new Vector3());
      isHeld =
        ownNormal.dot(normal) * way >= 0 &&
        points.every((corner) => Math.abs(point.subVectors(corner, own[0]).dot(ownNormal)) <= tolerance) &&
        !isBeside(own, ownNormal, points, tolerance) &&
        !isBeside(points, normal, own, tolerance);
    });
    return isHeld;
  }
}

/** Whether a side of the triangle has all the points beyond it. */
function isBeside(triangle: Vector3[], normal: Vector3, points: Vector3[], tolerance: number): boolean {
  return triangle.some((from, k) => {
    const inwards = normal
      .clone()
      .cross(triangle[(k + 1) % 3].clone().sub(from))
      .normalize();
    return points.every((point) => point.clone().sub(from).dot(inwards) < LEAST_OVERLAP * tolerance);
  });
}
