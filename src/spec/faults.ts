import { LIMITS } from './limits.js';

/** What is wrong with a file, worded to follow its name. `loadModel` turns it into an InkwrightError. */
export class Fault extends Error {}

const COUNTED = {
  fileBytes: 'bytes',
  unpackedBytes: 'bytes when unpacked',
  triangles: 'triangles',
  drawnTriangles: 'triangles with its instances',
  instances: 'objects',
  nesting: 'levels of nesting',
  lights: 'lights',
  textureSidePx: 'pixels on a side of an image',
} as const;

export function checkLimit(limit: keyof typeof COUNTED, count: number): void {
  if (count <= LIMITS[limit]) return;
  const [found, most] = [count, LIMITS[limit]].map((number) => Math.ceil(number).toLocaleString('en-US'));
  throw new Fault(`is too large: it has ${found} ${COUNTED[limit]}, and the limit is ${most}`);
}

export function cutOff(detail: string): Fault {
  return new Fault(`is cut off: ${detail}; copy or export it again`);
}

export function damaged(detail: string): Fault {
  return new Fault(`is damaged: ${detail}`);
}

/** The item that a file refers to by number or id, which must exist. */
export function referred<T>(item: T | undefined, what: string): T {
  if (item === undefined || item === null) throw damaged(`it refers to ${what}, which it does not hold`);
  return item;
}

/**
 * Refuses a graph of nodes that loops, or that would unfold into a tree too deep or too large, before that tree is
 * built. A node that is reached in several ways counts once for each.
 */
export function checkTree<T>(roots: Iterable<T>, childrenOf: (node: T) => Iterable<T>): void {
  const measured = new Map<T, { size: number; height: number } | 'open'>();
  function measure(nodes: Iterable<T>, depth: number): { size: number; height: number } {
    const total = { size: 0, height: 0 };
    for (const node of nodes) {
      let below = measured.get(node);
      if (below === 'open') throw damaged('one of its objects contains itself');
      checkLimit('nesting', depth + (below?.height ?? 0));
      if (!below) {
        measured.set(node, 'open');
        below = measure(childrenOf(node), depth + 1);
        measured.set(node, below);
      }
      total.size += below.size + 1;
      total.height = Math.max(total.height, below.height + 1);
    }
    checkLimit('instances', total.size);
    return total;
  }
  measure(roots, 1);
}
