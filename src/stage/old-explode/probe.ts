import { type BufferGeometry, Vector3 } from 'three';
import { RayTarget } from '../../mesh/rays.js';
import { topologyOf } from '../../mesh/topology/topology.js';
import { WORLD_AXES } from '../support-function.js';
import type { Piece } from './piece.js';

/** What one part meets of another when it moves one way. Shares are of the smaller part's outline. */
export interface Obstruction {
  share: number;
  /** The share that it meets at once, and the area of that. */
  contact: number;
  contactArea: number;
}

/** Points spread evenly over what faces forwards along an axis, and over what faces back, in a geometry's space. */
interface Faces {
  area: number;
  points: [forwards: Vector3[], back: Vector3[]];
}

/** The least `contact` of parts that touch. */
export const TOUCHING = 0.05;

/** As shares of the smaller part's size: how far inside its surface a ray starts, and how near is touching. */
const INSET = 2e-3;
const CONTACT = 0.04;
/** Steps of a sequence that covers a square evenly. */
const EVEN_STEPS = [0.754877666, 0.569840291];

/** Finds what stands in a part's way, by rays from the smaller of two parts at the larger. */
export class Prober {
  private readonly targets = new Map<BufferGeometry, RayTarget>();
  private readonly byGeometry = new Map<BufferGeometry, Map<string, Faces>>();
  private readonly byAxis = new Map<Vector3, Faces[]>();

  constructor(private readonly raysPerSide: number) {}

  /** For `mover` going forwards along the axis, and going back. */
  between(mover: Piece, other: Piece, axis: Vector3): Obstruction[] {
    const areaOf = (piece: Piece): number => this.facesOf(piece, axis).area * Math.abs(piece.fromLocal.determinant());
    // Each slanted axis would mean a new look at the whole of a large part.
    const isDwarfed = !WORLD_AXES.includes(axis) && 4 * mover.size < other.size;
    const [small, large] = isDwarfed || areaOf(mover) <= areaOf(other) ? [mover, other] : [other, mover];
    const target = this.targetOf(large.geometry);
    const largeFromSmall = large.toLocal.clone().multiply(small.fromLocal);
    const size = Math.min(small.size, large.size);
    const from = new Vector3();
    const found = this.facesOf(small, axis).points.map((points, side) => {
      const along = localDirection(large, axis).multiplyScalar(side === 0 ? 1 : -1);
      let [hits, contacts] = [0, 0];
      for (const point of points) {
        let nearest = Infinity;
        let isInside = false;
        target.cast(
          from
            .copy(point)
            .applyMatrix4(largeFromSmall)
            .addScaledVector(along, -INSET * size),
          along,
          (_, distance, leaves) => {
            if (distance < nearest) [nearest, isInside] = [distance, leaves];
          },
        );
        if (nearest < Infinity) hits++;
        if (isInside || nearest < CONTACT * size) contacts++;
      }
      const contact = contacts / this.raysPerSide;
      return { share: hits / this.raysPerSide, contact, contactArea: contact * areaOf(small) };
    });
    return small === mover ? found : found.reverse();
  }

  private targetOf(geometry: BufferGeometry): RayTarget {
    let target = this.targets.get(geometry);
    if (!target) {
      const { positions, triangles } = topologyOf(geometry);
      target = new RayTarget(positions, triangles);
      this.targets.set(geometry, target);
    }
    return target;
  }

  private facesOf(piece: Piece, axis: Vector3): Faces {
    const byPiece = this.byAxis.get(axis) ?? [];
    this.byAxis.set(axis, byPiece);
    if (byPiece[piece.id]) return byPiece[piece.id];
    const known = this.byGeometry.get(piece.geometry) ?? new Map<string, Faces>();
    const along = localDirection(piece, axis);
    const key = along.toArray().join();
    const faces = known.get(key) ?? sampleFaces(piece.geometry, along, this.raysPerSide);
    this.byGeometry.set(piece.geometry, known.set(key, faces));
    byPiece[piece.id] = faces;
    return faces;
  }
}

/** Not of unit length: distances along it are those of the world. */
function localDirection({ toLocal }: Piece, axis: Vector3): Vector3 {
  return axis.clone().applyMatrix4(toLocal).sub(new Vector3().setFromMatrixPosition(toLocal));
}

function sampleFaces(geometry: BufferGeometry, along: Vector3, count: number): Faces {
  const { positions, triangles, shells, closedShells } = topologyOf(geometry);
  const [corner, first, second] = [new Vector3(), new Vector3(), new Vector3()];
  const load = (triangle: number): void => {
    corner.fromArray(positions, 3 * triangles[3 * triangle]);
    first.fromArray(positions, 3 * triangles[3 * triangle + 1]).sub(corner);
    second.fromArray(positions, 3 * triangles[3 * triangle + 2]).sub(corner);
  };
  const shadows = new Float64Array(shells.length).map((_, triangle) => {
    load(triangle);
    return first.cross(second).dot(along) / 2;
  });
  let area = 0;
  const [forwards, back] = [1, -1].map((sign) => {
    // A sheet faces both ways.
    const weights = shadows.map((shadow, triangle) =>
      closedShells[shells[triangle]] ? Math.max(0, sign * shadow) : Math.abs(shadow),
    );
    area = weights.reduce((sum, weight) => sum + weight, 0);
    const points: Vector3[] = [];
    let passed = 0;
    for (let triangle = 0; triangle < weights.length; triangle++) {
      for (passed += weights[triangle]; ((points.length + 0.5) / count) * area < passed; ) {
        const [u, v] = EVEN_STEPS.map((step) => ((points.length + 1) * step) % 1);
        load(triangle);
        points.push(
          corner
            .clone()
            .addScaledVector(first, Math.sqrt(u) * v)
            .addScaledVector(second, Math.sqrt(u) * (1 - v)),
        );
      }
    }
    return points;
  });
  return { area, points: [forwards, back] };
}
