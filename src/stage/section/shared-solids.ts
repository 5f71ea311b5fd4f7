import { BufferAttribute, BufferGeometry, type Matrix4, Triangle, Vector3 } from 'three';
import type { CutPlane } from '../../mesh/cut/cut.js';
import { addTo } from '../../mesh/grouped.js';
import { cornersOf, floatsOf } from '../../mesh/read-attribute.js';
import { bodiesOf } from '../../mesh/topology/bodies.js';
import type { Part } from '../instances.js';

/** As much of a part as a section needs. */
export type Cuttable = Pick<Part, 'object' | 'name' | 'offset' | 'standIn' | 'isAway'> & {
  rule: Pick<Part['rule'], 'merge' | 'hatch'>;
  rig: Pick<Part['rig'], 'isAnimated'>;
};

/** Triangles of other parts that close a part's surface, as each part's vertices, three to a triangle. */
export type Closure = Map<Cuttable, number[]>;

/** Past this many open triangles, as in foliage, no shared solids are looked for. */
const MOST_OPEN_TRIANGLES = 2_000_000;
/** What a triangle that no plane crosses counts for, beside one that is cut. */
const UNCUT_WEIGHT = 1e-6;

export const isOpen = ({ object }: Cuttable): boolean => bodiesOf(object.geometry).solid.includes(0);

/**
 * Exporters spread the surface of one solid over several meshes, by material or by group. Each such solid goes to the
 * part that has the most of it at the planes, which is given the rest of the surface, so that it can be capped.
 */
export function closuresOf(
  parts: readonly Cuttable[],
  planes: readonly CutPlane[],
  middle: Vector3,
): Map<Cuttable, Closure> {
  const open = parts.filter(isOpen);
  const triangleCount = open.reduce((sum, { object }) => sum + bodiesOf(object.geometry).bodyOf.length, 0);
  if (open.length < 2 || triangleCount > MOST_OPEN_TRIANGLES) return new Map();

  const sheets: Closure = new Map(open.map((part) => [part, openVertices(part)]));
  const owners = [...sheets].flatMap(([part, vertices]) => Array<Cuttable>(vertices.length / 3).fill(part));
  const vertices = [...sheets.values()].flat();
  const positions = assembledPositions(sheets, middle);
  const { topology, bodyOf, solid } = bodiesOf(
    new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3)),
  );
  const solids = new Map<number, Set<number>>();
  for (const [piece, body] of bodyOf.entries()) {
    if (solid[body]) solids.set(body, (solids.get(body) ?? new Set<number>()).add(topology.sourceTriangles[piece]));
  }

  const isCrossed = (triangle: number): boolean =>
    planes.some(({ axis, at }) => {
      const heights = [0, 3, 6].map((corner) => positions[9 * triangle + corner + axis] + middle.getComponent(axis));
      return Math.min(...heights) <= at && at <= Math.max(...heights);
    });
  const closures = new Map<Cuttable, Closure>();
  for (const triangles of solids.values()) {
    const shares = new Map<Cuttable, number>();
    for (const triangle of triangles) {
      const share = areaOf(positions, triangle) * (isCrossed(triangle) ? 1 : UNCUT_WEIGHT);
      shares.set(owners[triangle], (shares.get(owners[triangle]) ?? 0) + share);
    }
    const [owner] = [...shares].reduce((most, entry) => (entry[1] > most[1] ? entry : most));
    const closure: Closure = closures.get(owner) ?? new Map();
    for (const triangle of triangles) {
      if (owners[triangle] === owner) continue;
      for (let corner = 0; corner < 3; corner++) addTo(closure, owners[triangle], vertices[3 * triangle + corner]);
    }
    closures.set(owner, closure);
  }
  return closures;
}

/** The corners of these triangles where they lie when assembled, measured from `origin`. */
export function assembledPositions(closure: Closure, origin: Vector3): Float32Array {
  const positions: number[] = [];
  const point = new Vector3();
  for (const [{ object, offset }, vertices] of closure) {
    for (const vertex of facingAsPlaced(Uint32Array.from(vertices), object.matrix)) {
      object.getVertexPosition(vertex, point).applyMatrix4(object.matrix).sub(offset).sub(origin);
      positions.push(point.x, point.y, point.z);
    }
  }
  return Float32Array.from(positions);
}

/** A geometry that was baked by `matrix`, followed by further triangles that look like its first vertex. */
export function withTriangles(baked: BufferGeometry, matrix: Matrix4, positions: Float32Array): BufferGeometry {
  const own = facingAsPlaced(cornersOf(baked), matrix);
  const [count, added] = [baked.attributes.position.count, positions.length / 3];
  const whole = Object.assign(new BufferGeometry(), { groups: baked.groups, userData: baked.userData });
  for (const [name, attribute] of Object.entries(baked.attributes)) {
    const { itemSize } = attribute;
    const values = new Float32Array(itemSize * (count + added));
    values.set(floatsOf(attribute));
    const first = values.subarray(itemSize * own[0], itemSize * (own[0] + 1));
    if (name === 'position') values.set(positions, 3 * count);
    else for (let vertex = count; vertex < count + added; vertex++) values.set(first, itemSize * vertex);
    whole.setAttribute(name, new BufferAttribute(values, itemSize));
  }
  const index = new Uint32Array(own.length + added).map((_, at) => own[at] ?? count + at - own.length);
  return whole.setIndex(new BufferAttribute(index, 1));
}

/** Rewinds, in place, triangles that a mirror has turned over. */
function facingAsPlaced(corners: Uint32Array, matrix: Matrix4): Uint32Array {
  if (matrix.determinant() < 0) for (let at = 0; at < corners.length; at += 3) corners.subarray(at, at + 3).reverse();
  return corners;
}

function openVertices({ object: { geometry } }: Cuttable): number[] {
  const { topology, bodyOf, solid } = bodiesOf(geometry);
  const corners = cornersOf(geometry);
  const triangles = new Set(topology.sourceTriangles.filter((_, piece) => !solid[bodyOf[piece]]));
  return [...triangles].flatMap((triangle) => [...corners.subarray(3 * triangle, 3 * triangle + 3)]);
}

const scratch = new Triangle();

function areaOf(positions: Float32Array, triangle: number): number {
  for (const [k, corner] of [scratch.a, scratch.b, scratch.c].entries())
    corner.fromArray(positions, 9 * triangle + 3 * k);
  return scratch.getArea();
}
