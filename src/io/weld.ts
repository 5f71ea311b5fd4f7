/** For each vertex, the first one that lies in the same place. */
export function weldVertices(positions: Float32Array): Uint32Array {
  const count = positions.length / 3;
  let reach = 0;
  for (let at = 0; at < positions.length; at++) reach = Math.max(reach, Math.abs(positions[at]));
  const cellsPerUnit = 2 ** 21 / reach;
  const cell = (at: number): number => Math.round(positions[at] * cellsPerUnit);
  const mask = 2 ** Math.ceil(Math.log2(1.5 * count + 2)) - 1;
  const table = new Int32Array(mask + 1).fill(-1);
  const welded = new Uint32Array(count);
  for (let vertex = 0; vertex < count; vertex++) {
    const x = cell(3 * vertex) | 0;
    const y = cell(3 * vertex + 1) | 0;
    const z = cell(3 * vertex + 2) | 0;
    const hash = Math.imul(x, 0x9e3779b1) ^ Math.imul(y, 0x85ebca6b) ^ Math.imul(z, 0xc2b2ae35);
    let slot = (hash ^ (hash >>> 15)) & mask;
    for (; table[slot] >= 0; slot = (slot + 1) & mask) {
      const at = 3 * table[slot];
      if ((cell(at) | 0) === x && (cell(at + 1) | 0) === y && (cell(at + 2) | 0) === z) break;
    }
    if (table[slot] < 0) table[slot] = vertex;
    welded[vertex] = table[slot];
  }
  return welded;
}
