import { grouped } from '../../mesh/grouped.js';
import { clipPath } from '../../page/clip.js';
import { flatten, type Path } from '../../page/curves.js';
import { FillMap } from '../../page/fill-map.js';
import { leavesOf } from '../../page/items.js';
import type { Group, Layer, Shape } from '../../page/types.js';
import type { PageSpec } from '../../spec/scene.js';

/** In half widths of the stroke. */
const LONGEST_STUB = 3;

/**
 * Gathers each instance's fills and strokes into one group of a layer `parts`. Trails keep their layer, and so do hidden
 * lines where there are fills, since they lie over other parts.
 */
export function groupByPart(layers: Layer[], { widthMm, heightMm }: PageSpec): Layer[] {
  const fills = (layers.find(({ name }) => name === 'fills')?.items ?? []) as Group[];
  const joining = ['shading', 'section', 'visible', ...(fills.length > 0 ? [] : ['hidden'])];
  const strokes = leavesOf(layers.filter(({ name }) => joining.includes(name))) as Shape[];
  const [fillsOf, strokesOf] = [
    grouped(fills, ({ instance }) => instance),
    grouped(strokes, ({ instance }) => instance),
  ];
  // Glass comes last among the fills, and a part with no fill hides nothing.
  const order = [...new Set([...fills, ...strokes].map(({ instance }) => instance))];
  const map = new FillMap(widthMm, heightMm);
  for (const [place, instance] of order.entries()) {
    for (const shape of leavesOf(fillsOf.get(instance) ?? []) as Shape[]) {
      if (shape.role === 'fill' && shape.fill?.[3] === 1) map.add(shape.paths, place);
    }
  }
  const borrowed = order.map((): Shape[] => []);
  for (const [place, instance] of fills.length > 0 ? order.entries() : []) {
    for (const stroke of strokesOf.get(instance) ?? []) lend(stroke, place, map, borrowed);
  }
  const items = order.map((instance, place): Group => {
    const [own, lines] = [fillsOf.get(instance) ?? [], strokesOf.get(instance) ?? []];
    const { part, selector } = own[0] ?? lines[0];
    const inner: Group[] = [
      { type: 'group', label: 'fills', items: own.flatMap((group) => group.items) },
      { type: 'group', label: 'lines', items: [...borrowed[place], ...lines] },
    ];
    return {
      type: 'group',
      id: selector ?? part,
      label: selector ?? part,
      part,
      selector,
      instance,
      items: inner.filter((group) => group.items.length > 0),
    };
  });
  const { pen } = layers.find(({ name }) => name === 'visible') as Layer;
  return [{ name: 'parts', pen, items }, ...layers.filter(({ name }) => name !== 'fills' && !joining.includes(name))];
}

/**
 * Parts interlock, so in no order do all strokes lie over all fills. Where a later part's fill would cover half of a
 * stroke, that part draws the stroke again, which also closes its outline when it is moved.
 */
function lend({ paths, pen }: Shape, place: number, map: FillMap, borrowed: Shape[][]): void {
  if (!pen) return;
  const reachMm = pen.width / 2 + map.cellMm;
  const stepMm = Math.max(reachMm, 2 * map.cellMm);
  for (const path of paths) {
    const points = flatten(path, map.cellMm / 4);
    const later = new Set<number>();
    for (let at = 2; at < points.length; at += 2) {
      const [x0, y0, x1, y1] = points.slice(at - 2, at + 2);
      const steps = Math.ceil(Math.hypot(x1 - x0, y1 - y0) / stepMm);
      for (let step = 0.5; step < steps; step++) {
        later.add(map.highestNear(x0 + ((x1 - x0) * step) / steps, y0 + ((y1 - y0) * step) / steps, reachMm));
      }
    }
    for (const other of later) {
      if (other <= place) continue;
      const isNear = (x: number, y: number): number => (map.highestNear(x, y, reachMm) === other ? 0 : -stepMm);
      // A stroke that only ends there loses no more than its cap, and would leave a stub behind.
      const pieces = clipPath(path, isNear, stepMm).filter((piece) => lengthOf(piece) > LONGEST_STUB * reachMm);
      if (pieces.length > 0) borrowed[other].push({ type: 'shape', paths: pieces, pen });
    }
  }
}

function lengthOf(path: Path): number {
  const points = flatten(path, 0.01);
  let length = 0;
  for (let at = 2; at < points.length; at += 2)
    length += Math.hypot(points[at] - points[at - 2], points[at + 1] - points[at - 1]);
  return length;
}
