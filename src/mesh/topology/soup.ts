import { hashOfThree, markWelded } from './weld.js';

/** Triangles as a file holds them: nine little-endian 32-bit floats each, `stride` bytes from one to the next. */
export interface Soup {
  view: DataView;
  stride: number;
  count: number;
}

/** The share of a hash table that may be taken. */
const MOST_LOAD = 0.7;

/** Welds vertices straight from a file's bytes, which spares a list of all corners. Equal bits make one vertex. */
export function weldSoup(soup: Soup): { positions: Float32Array; corners: Uint32Array } {
  const corners = new Uint32Array(3 * soup.count);
  // A closed mesh has a vertex for every two triangles. For any other, the attempts that fail cost less than the last.
  for (let slots = 2 ** (32 - Math.clz32(soup.count + 2)); ; slots *= 2) {
    const bits = new Int32Array(3 * Math.min(corners.length, Math.floor(MOST_LOAD * slots)));
    const vertexCount = weldInto(soup, new Int32Array(slots), bits, corners);
    if (vertexCount >= 0)
      return { positions: markWelded(new Float32Array(bits.slice(0, 3 * vertexCount).buffer)), corners };
  }
}

/** `table` holds welded vertices plus one, by hash. Gives their number, or -1 when `bits` cannot hold them. */
function weldInto({ view, stride, count }: Soup, table: Int32Array, bits: Int32Array, corners: Uint32Array): number {
  const mask = table.length - 1;
  const shift = Math.clz32(mask);
  let vertexCount = 0;
  for (let triangle = 0; triangle < count; triangle++) {
    for (let k = 0; k < 3; k++) {
      const at = stride * triangle + 12 * k;
      const x = withoutMinusZero(view.getInt32(at, true));
      const y = withoutMinusZero(view.getInt32(at + 4, true));
      const z = withoutMinusZero(view.getInt32(at + 8, true));
      let slot = (hashOfThree(x, y, z) >>> shift) - 1;
      let vertex: number;
      do {
        slot = (slot + 1) & mask;
        vertex = table[slot] - 1;
      } while (vertex >= 0 && !(bits[3 * vertex] === x && bits[3 * vertex + 1] === y && bits[3 * vertex + 2] === z));
      if (vertex < 0) {
        if (3 * vertexCount === bits.length) return -1;
        vertex = vertexCount++;
        table[slot] = vertexCount;
        bits[3 * vertex] = x;
        bits[3 * vertex + 1] = y;
        bits[3 * vertex + 2] = z;
      }
      corners[3 * triangle + k] = vertex;
    }
  }
  return vertexCount;
}

function withoutMinusZero(bits: number): number {
  return bits << 1 === 0 ? 0 : bits;
}
