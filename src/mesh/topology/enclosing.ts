import { grouped } from '../grouped.js';
import { TriangleSides } from '../measure/triangle-sides.js';
import { BORDER, JUNCTION, nextCorner, triangleOf } from './half-edges.js';
import type { Topology } from './topology.js';

const sides = new TriangleSides();
const cache = new WeakMap<Topology, Uint8Array>();

/**
 * For each shell, 1 when it faces out of a volume, so that its front hides its back. Besides the closed ones, these are
 * solids that touch themselves or others along edges, as those of an assembly in one STL file do.
 */
export function enclosingShellsOf(topology: Topology): Uint8Array {
  const { closedShells, isNonWatertight } = topology;
  if (isNonWatertight || !closedShells.includes(0)) return closedShells;
  let enclosing = cache.get(topology);
  if (!enclosing) {
    const volumes = volumesOfCycles(topology);
    enclosing = closedShells.map((isClosed, shell) => isClosed || Number(volumes[shell] > 0));
    cache.set(topology, enclosing);
  }
  return enclosing;
}

/** Six times the volume of each open shell that runs along each of its edges as often one way as the other; else NaN. */
function volumesOfCycles({ positions: p, triangles, twins, shells, closedShells }: Topology): Float64Array {
  const volumes = new Float64Array(closedShells.length);
  const apexes = new Int32Array(closedShells.length).fill(-1);
  const atJunctions: number[] = [];
  for (let first = 0; first < triangles.length; first += 3) {
    const shell = shells[triangleOf(first)];
    if (closedShells[shell] || Number.isNaN(volumes[shell])) continue;
    if (apexes[shell] < 0) apexes[shell] = 3 * triangles[first];
    const apex = apexes[shell];
    const { x, y, z, nx, ny, nz } = sides.read(p, triangles, triangleOf(first));
    volumes[shell] += (x - p[apex]) * nx + (y - p[apex + 1]) * ny + (z - p[apex + 2]) * nz;
    for (let edge = first; edge < first + 3; edge++) {
      if (twins[edge] === JUNCTION) atJunctions.push(edge);
      else if (twins[edge] === BORDER || triangles[twins[edge]] === triangles[edge]) volumes[shell] = Number.NaN;
    }
  }
  const vertexCount = p.length / 3;
  for (const [shell, edges] of grouped(atJunctions, (edge) => shells[triangleOf(edge)])) {
    const [forwards, backwards] = [new Float64Array(edges.length), new Float64Array(edges.length)];
    for (let k = 0; k < edges.length; k++) {
      forwards[k] = triangles[edges[k]] * vertexCount + triangles[nextCorner(edges[k])];
      backwards[k] = triangles[nextCorner(edges[k])] * vertexCount + triangles[edges[k]];
    }
    backwards.sort();
    if (forwards.sort().some((key, k) => key !== backwards[k])) volumes[shell] = Number.NaN;
  }
  return volumes;
}
