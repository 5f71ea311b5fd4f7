import { LINE_KINDS, type ShadeLines } from '../../spec/lines.js';
import { orderForPlotting } from '../chain/order.js';
import { type Path, pathWith } from '../chain/path.js';
import { cornersOf } from '../chain/simplify.js';
import { has, Kind } from '../kinds.js';
import type { Stroke } from '../types.js';
import { Form } from './form.js';
import { hatchLines } from './hatch.js';
import { patentLines } from './patent.js';
import { shadowEdges } from './shadow-edges.js';
import { type ShadedScene, SurfaceMap } from './surface-map.js';

/** The surfaces are sampled this many times between two of the closest lines. */
const CELLS_PER_SPACING = 3.2;
/** In cells: how far a stroke may lie from the points that were traced. */
const FLATNESS = 0.08;

/** Shading as strokes for a pen, in the order that spares it. `strokes` are the drawing's others. */
export function shadeStrokes(
  subject: ShadedScene,
  strokes: readonly Stroke[],
  kinds: number,
  settings: ShadeLines,
): Stroke[] {
  const map = new SurfaceMap(subject, settings.spacingPx / CELLS_PER_SPACING);
  if (map.shown.length === 0) return [];
  const heavy = has(kinds, Kind.shadow) ? shadowEdges(map, strokes) : [];
  const shade = has(kinds, Kind.shade) ? shadePaths(map, settings) : [];
  const flatnessPx = FLATNESS * map.grid.cellPx;
  return [shade, heavy].flatMap(orderForPlotting).map(({ kind, part, points, edges }) => {
    const kept = cornersOf(points, edges, flatnessPx);
    const depthAt = (at: number): number => subject.view.depthAt(nearestZ(map, points[at], points[at + 1]));
    return {
      kind: LINE_KINDS[kind],
      hidden: false,
      part,
      points: Float64Array.from(kept.flatMap((at) => [points[at], points[at + 1]])),
      depths: Float32Array.from(kept, depthAt),
      closed: false,
    };
  });
}

function shadePaths(map: SurfaceMap, settings: ShadeLines): Path[] {
  // A map that is held to its greatest size has larger cells, and lines must not come closer than those can tell.
  const spacing = CELLS_PER_SPACING;
  const form = new Form(map);
  const lines =
    settings.method === 'hatch' ? hatchLines(map, form, spacing, settings) : patentLines(map, form, spacing);
  return lines.flatMap((cells) => {
    const middle = 2 * (cells.length >> 2);
    const patch = map.patches[map.patchOf[map.cellAt(cells[middle], cells[middle + 1])]];
    const points: number[] = [];
    for (let at = 0; at < cells.length; at += 2) points.push(map.toPx(cells[at]), map.toPx(cells[at + 1]), 0);
    return patch ? pathWith({ kind: Kind.shade, hidden: false, part: patch.part }, points) : [];
  });
}

/** Of the surfaces around a point of the picture, since a stroke may lie on the rim of its own. */
function nearestZ(map: SurfaceMap, xPx: number, yPx: number): number {
  const cell = map.cellAt(map.toCells(xPx), map.toCells(yPx));
  if (Number.isFinite(map.z[cell])) return map.z[cell];
  const around = [-1, 1, -2, 2].flatMap((step) => [cell + step, cell + step * map.columns]);
  return around.map((near) => map.z[near]).find(Number.isFinite) ?? map.z[map.shown[0]];
}
