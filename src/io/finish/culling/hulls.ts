import { Box3, Vector3 } from 'three';
import { BoxTree } from '../../../mesh/box-tree.js';
import { addTo } from '../../../mesh/grouped.js';
import { RayTarget } from '../../../mesh/rays.js';
import { BORDER, pairHalfEdges, unpairedEdges } from '../../../mesh/topology/half-edges.js';
import { weld } from '../../../mesh/topology/weld.js';
import { type Submesh, sampleTriangles } from './submesh.js';

/** A hull holds at least this share of the volume of its box. */
const LEAST_FULLNESS = 1e-3;
/** The wall of a bore, or one face of a solid, has more of its edges on its border. */
const MOST_BORDER_SHARE = 0.15;
/** This share of the rays from a surface must leave through the hull, which may be a room with no ceiling. */
const ENCLOSED_SHARE = 0.75;
const SAMPLES = 8;
const MOST_TRIED = 4;
/** Slanted, so that they do not run along edges. */
const DIRECTIONS = [
  [0.96, 0.23, 0.16],
  [0.17, 0.95, 0.26],
  [0.21, 0.13, 0.97],
].flatMap((direction) => [new Vector3(...direction), new Vector3(...direction).negate()]);

interface Measured extends Submesh {
  isInsideOut: boolean;
  worldBox: Box3;
}

/**
 * The inside-out submeshes that enclose another surface: an outline hull, a sky dome, a room. A solid that is merely
 * wound the wrong way encloses nothing, since what it houses lies in its hollows and not within its walls.
 */
export function findHulls(submeshes: Submesh[]): Submesh[] {
  const measures = new Map<Uint32Array, ReturnType<typeof measure>>();
  const all = submeshes.map((submesh): Measured => {
    const { box, isInsideOut } = measures.get(submesh.corners) ?? measure(submesh);
    measures.set(submesh.corners, { box, isInsideOut });
    return { ...submesh, isInsideOut, worldBox: box.clone().applyMatrix4(submesh.mesh.matrixWorld) };
  });
  const suspects = all.filter(({ isInsideOut }) => isInsideOut);
  if (suspects.length === 0 || suspects.length === all.length) return [];
  const ordered = [...suspects, ...all.filter(({ isInsideOut }) => !isInsideOut)];
  const tree = new BoxTree(Float32Array.from(ordered.flatMap(({ worldBox }) => [...worldBox.min, ...worldBox.max])));
  const within = new Map<Measured, Measured[]>();
  tree.pairs(tree.addNode(0, suspects.length), tree.addNode(suspects.length, ordered.length), (a, b) => {
    const [suspect, other] = [ordered[Math.min(a, b)], ordered[Math.max(a, b)]];
    if (suspect.worldBox.containsBox(other.worldBox)) addTo(within, suspect, other);
  });
  return [...within].filter(([suspect, others]) => encloses(suspect, others)).map(([hull]) => hull);
}

function measure({ positions, corners }: Submesh): { box: Box3; isInsideOut: boolean } {
  const box = new Box3();
  const [apex, a, b, c] = [0, 1, 2, 3].map(() => new Vector3().fromArray(positions, 3 * corners[0]));
  let volume = 0;
  for (let first = 0; first < corners.length; first += 3) {
    box.expandByPoint(a.fromArray(positions, 3 * corners[first]));
    box.expandByPoint(b.fromArray(positions, 3 * corners[first + 1]));
    box.expandByPoint(c.fromArray(positions, 3 * corners[first + 2]));
    volume += a.sub(apex).dot(b.sub(apex).cross(c.sub(apex))) / 6;
  }
  const size = box.getSize(a);
  return { box, isInsideOut: -volume > LEAST_FULLNESS * size.x * size.y * size.z };
}

function encloses(hull: Submesh, others: Measured[]): boolean {
  const { positions, triangles } = weld(Float32Array.from(hull.positions), hull.corners, 0);
  const borders = unpairedEdges(pairHalfEdges(triangles, positions.length / 3), BORDER);
  if (borders.length > MOST_BORDER_SHARE * triangles.length) return false;
  const target = new RayTarget(positions, triangles);
  const sizeOf = ({ worldBox }: Measured): number => worldBox.min.distanceTo(worldBox.max);
  const largest = others.sort((a, b) => sizeOf(b) - sizeOf(a)).slice(0, MOST_TRIED);
  return largest.some((other) => {
    const hullFromOther = hull.mesh.matrixWorld.clone().invert().multiply(other.mesh.matrixWorld);
    const escapes = sampleTriangles(other, SAMPLES).flatMap((first) => {
      const centre = new Vector3();
      for (const vertex of other.corners.subarray(first, first + 3))
        centre.add(new Vector3().fromArray(other.positions, 3 * vertex));
      centre.divideScalar(3).applyMatrix4(hullFromOther);
      return DIRECTIONS.map((direction) => {
        let fronts = 0;
        target.cast(centre, direction, (_triangle, _distance, isBack) => {
          fronts += isBack ? -1 : 1;
        });
        return fronts > 0;
      });
    });
    return escapes.filter(Boolean).length >= ENCLOSED_SHARE * escapes.length;
  });
}
