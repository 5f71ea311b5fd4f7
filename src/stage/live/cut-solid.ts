import { Box3, type BufferGeometry, type Matrix4, type Mesh, Vector3 } from 'three';
import { type CrossSection, crossSectionsOf, trimTriangles } from '../../mesh/cut/cross-section.js';
import type { CutPlane } from '../../mesh/cut/cut.js';
import type { Capped } from '../section/caps.js';
import { IN_PLANE } from './planes.js';
import type { Solid } from './solids.js';

/** A point this near the line between its neighbours, as a share of the solid's size, is left out of a cap. */
const STRAIGHT = 1e-6;
const STILL = new Vector3();

/** The caps of one mesh or instance. */
export interface LiveCaps extends Capped {
  key: string;
  mesh: Mesh;
  instance?: number;
  /** The caps take this material, and the colour and texture coordinates of this vertex. */
  donor: { geometry: BufferGeometry; vertex: number; materialIndex: number };
  /** False where the plane only grazes a face of the solid. */
  isCut: boolean;
}

/** A solid placed in a section's frame, so that moving a plane costs one pass over its triangles. */
export class CutSolid {
  readonly box = new Box3();
  caps: LiveCaps[] = [];
  readonly #origin = new Vector3();
  /** Measured from `#origin`, to stay precise. */
  readonly #points: Float32Array;
  readonly #frameFromLocal: Matrix4;
  #cutBy = '';

  constructor(private readonly solid: Solid) {
    const { positions, frameFromLocal } = solid;
    const point = new Vector3();
    const placed = (at: number): Vector3 => point.fromArray(positions, at).applyMatrix4(frameFromLocal);
    for (let at = 0; at < positions.length; at += 3) this.box.expandByPoint(placed(at));
    this.box.getCenter(this.#origin);
    this.#points = new Float32Array(positions.length);
    for (let at = 0; at < positions.length; at += 3) placed(at).sub(this.#origin).toArray(this.#points, at);
    this.#frameFromLocal = frameFromLocal;
  }

  isStill({ positions, frameFromLocal }: Solid): boolean {
    return positions === this.solid.positions && frameFromLocal.equals(this.#frameFromLocal);
  }

  /** Cuts at `depth` into the kept side. Tells whether that changed anything. */
  cut(given: readonly CutPlane[], depth: number): boolean {
    const cutBy = JSON.stringify([given, depth]);
    if (cutBy === this.#cutBy) return false;
    this.#cutBy = cutBy;
    const { bodies, frameFromLocal, members, key, instance } = this.solid;
    const [origin, size] = [this.#origin, this.box.min.distanceTo(this.box.max)];
    const planes = given.map(({ axis, at, sign }) => ({
      axis,
      sign,
      at: at - sign * depth - origin.getComponent(axis),
    }));
    const isCut = given.every(
      ({ axis, at, sign }) => (this.box[sign > 0 ? 'max' : 'min'].getComponent(axis) - at) * sign > IN_PLANE * size,
    );
    const byMember = new Map<number, LiveCaps>();
    for (const [index, plane] of planes.entries()) {
      const isMirrored = frameFromLocal.determinant() < 0;
      for (const section of crossSectionsOf(bodies, this.#points, plane, isMirrored, STRAIGHT * size)) {
        const triangles = beyondOthers(section.triangles, plane, planes);
        if (triangles.length === 0) continue;
        const { member, donor } = this.#donorOf(section);
        const own: LiveCaps = byMember.get(member) ?? {
          key: `${key} ${member}`,
          mesh: members[member].mesh,
          instance,
          donor,
          isCut,
          origin,
          offset: STILL,
          planes,
          caps: planes.map(() => []),
          isMerged: false,
          coveredBy: new Set(),
        };
        for (const value of triangles) own.caps[index].push(value);
        byMember.set(member, own);
      }
    }
    this.caps = [...byMember.values()];
    return true;
  }

  /** From the mesh and the material that have the most of the rim. */
  #donorOf({ rim }: CrossSection): { member: number; donor: LiveCaps['donor'] } {
    const { members, bodies } = this.solid;
    const shares = new Map<number, { member: number; corner: number; materialIndex: number; length: number }>();
    const isPlain = members.length === 1 && !Array.isArray(members[0].mesh.material);
    for (const { triangle, length } of isPlain ? rim.slice(0, 1) : rim) {
      const source = bodies.topology.sourceTriangles[triangle];
      const member = members.findLastIndex(({ firstTriangle }) => firstTriangle <= source);
      const corner = 3 * (source - members[member].firstTriangle);
      const group = members[member].geometry.groups.find(
        ({ start, count }) => corner >= start && corner < start + count,
      );
      const materialIndex = group?.materialIndex ?? 0;
      const share = shares.get(member + members.length * materialIndex) ?? { member, corner, materialIndex, length: 0 };
      share.length += length;
      shares.set(member + members.length * materialIndex, share);
    }
    const { member, corner, materialIndex } = [...shares.values()].reduce((a, b) => (b.length > a.length ? b : a));
    const { geometry } = members[member];
    return { member, donor: { geometry, vertex: geometry.index?.getX(corner) ?? corner, materialIndex } };
  }
}

/** A plane's cap shows only where all the other planes take the material away too. */
function beyondOthers(triangles: number[], own: CutPlane, planes: readonly CutPlane[]): number[] {
  return planes.reduce((left, other, index) => {
    if (other === own) return left;
    if (other.axis !== own.axis) return trimTriangles(left, (other.axis - own.axis + 2) % 3, other.at, other.sign);
    const height = (own.at - other.at) * other.sign;
    // Of a plane that is given twice, the first has the cap.
    return height > 0 || (height === 0 && other.sign === own.sign && index > planes.indexOf(own)) ? left : [];
  }, triangles);
}
