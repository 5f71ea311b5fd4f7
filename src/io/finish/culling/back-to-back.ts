import { addTo, grouped } from '../../../mesh/grouped.js';
import { hashOfThree } from '../../../mesh/topology/weld.js';
import { once } from '../../../spec/once.js';
import { type Submesh, sampleTriangles } from './submesh.js';

const SAMPLES = 32;
/** Most triangles are ruled out by a table of this many bits of their hash. */
const TABLE_BITS = 20;

interface Sample {
  submesh: Submesh;
  first: number;
  /** The materials of the triangles that are this one, wound the other way. */
  backs: Submesh['material'][];
}

/** The submeshes that lie wholly back to back with others, as when a surface is stored once for each of its colours. */
export function findBackToBack(submeshes: Submesh[]): Submesh[] {
  const hashesOf = once(vertexHashes);
  const byMesh = grouped(submeshes, ({ mesh }) => mesh);
  const table = new Uint8Array(submeshes.length > 0 ? 2 ** TABLE_BITS : 0);
  const places = grouped(byMesh.keys(), ({ matrixWorld }) => matrixWorld.elements.join());
  const found = new Map<string, number[]>();
  return [...places.values()].flatMap((meshes) => {
    // Copies in one place need no second look, nor does the same set of things in another place.
    const together = meshes.flatMap((mesh) => byMesh.get(mesh) ?? []);
    if (together.every(({ material }) => material === together[0].material)) return [];
    const key = together.map(({ mesh, material }) => `${mesh.geometry.id} ${material.uuid}`).join();
    if (!found.has(key)) found.set(key, backedAmong(together, hashesOf, table));
    return (found.get(key) as number[]).map((submesh) => together[submesh]);
  });
}

function backedAmong(submeshes: Submesh[], hashesOf: typeof vertexHashes, table: Uint8Array): number[] {
  const byHash = new Map<number, Sample[]>();
  const samples = submeshes.map((submesh) => {
    const hashes = hashesOf(submesh.positions);
    return sampleTriangles(submesh, SAMPLES).flatMap((first): Sample[] => {
      const [a, b, c] = [0, 1, 2].map((corner) => hashes[submesh.corners[first + corner]]);
      if (a === b || b === c || c === a) return [];
      const sample = { submesh, first, backs: [] };
      addTo(byHash, (a + b + c) | 0, sample);
      return [sample];
    });
  });
  for (const hash of byHash.keys()) table[hash >>> (32 - TABLE_BITS)] = 1;
  for (const submesh of submeshes) {
    const { corners } = submesh;
    const hashes = hashesOf(submesh.positions);
    for (let first = 0; first < corners.length; first += 3) {
      const hash = (hashes[corners[first]] + hashes[corners[first + 1]] + hashes[corners[first + 2]]) | 0;
      if (table[hash >>> (32 - TABLE_BITS)] === 0) continue;
      for (const sample of byHash.get(hash) ?? [])
        if (isReverse(sample, submesh, first)) sample.backs.push(submesh.material);
    }
  }
  for (const hash of byHash.keys()) table[hash >>> (32 - TABLE_BITS)] = 0;
  return [...submeshes.keys()].filter(
    (submesh) =>
      samples[submesh].every(({ backs }) => backs.length > 0) &&
      samples[submesh].some(({ backs }) => backs.some((material) => material !== submeshes[submesh].material)),
  );
}

function isReverse({ submesh, first }: Sample, other: Submesh, otherFirst: number): boolean {
  if (submesh === other && first === otherFirst) return false;
  const coincide = (own: number, theirs: number): boolean =>
    [0, 1, 2].every(
      (axis) =>
        submesh.positions[3 * submesh.corners[first + own] + axis] ===
        other.positions[3 * other.corners[otherFirst + theirs] + axis],
    );
  return [3, 4, 5].some((start) => [0, 1, 2].every((corner) => coincide(corner, (start - corner) % 3)));
}

function vertexHashes(positions: ArrayLike<number>): Int32Array {
  const floats = new Float32Array(3);
  const bits = new Int32Array(floats.buffer);
  const hashes = new Int32Array(positions.length / 3);
  for (let vertex = 0; vertex < hashes.length; vertex++) {
    // Adding zero turns -0 into 0.
    for (let axis = 0; axis < 3; axis++) floats[axis] = positions[3 * vertex + axis] + 0;
    hashes[vertex] = hashOfThree(bits[0], bits[1], bits[2]);
  }
  return hashes;
}
