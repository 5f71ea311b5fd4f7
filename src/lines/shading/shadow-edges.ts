import type { LineKind } from '../../spec/lines.js';
import { type Path, pathWith } from '../chain/path.js';
import { pointOnArc } from '../curves/arcs.js';
import { Kind } from '../kinds.js';
import type { Stroke } from '../types.js';
import { LIGHT_TRAVEL } from './patent.js';
import type { SurfaceMap } from './surface-map.js';

const CASTING_KINDS: LineKind[] = ['outline', 'silhouette', 'border', 'sharp', 'crease'];
/** In cells: how far to each side of an edge the surfaces are looked at, and the least step between them. */
const ASIDE = 2;
const LEAST_DROP = 2;
/** An edge that runs nearly with the light casts no shadow. */
const LEAST_CROSSING = 0.12;
/** A vote over this many cells to each side evens out what one cell gets wrong, as at a corner. */
const VOTERS = 4;

/**
 * The stretches of edges that throw a shadow: those beyond which, going with the light, the surface drops away or
 * turns from the light. Patent drawings make them heavy.
 */
export function shadowEdges(map: SurfaceMap, strokes: readonly Stroke[]): Path[] {
  return strokes
    .filter(({ kind, hidden }) => !hidden && CASTING_KINDS.includes(kind))
    .flatMap((stroke) => {
      const points = samplesOf(stroke, map.grid.cellPx);
      const count = points.length / 2 - 1;
      const casts = Array.from({ length: count }, (_, segment) => castsShadow(map, points, 2 * segment));
      const paths: Path[] = [];
      let run: number[] = [];
      for (let segment = 0; segment <= count; segment++) {
        const voters = casts.slice(Math.max(0, segment - VOTERS), segment + VOTERS + 1);
        const isHeavy = segment < count && 2 * voters.filter(Boolean).length > voters.length;
        if (isHeavy || run.length > 0) run.push(points[2 * segment], points[2 * segment + 1], 0);
        if (isHeavy) continue;
        if (run.length > 3 * VOTERS) paths.push(pathWith({ kind: Kind.shadow, hidden: false, part: stroke.part }, run));
        run = [];
      }
      return paths;
    });
}

function castsShadow(map: SurfaceMap, points: number[], at: number): boolean {
  const [x, y] = [0, 1].map((k) => map.toCells((points[at + k] + points[at + 2 + k]) / 2));
  const [dx, dy] = [points[at + 2] - points[at], points[at + 3] - points[at + 1]];
  const crossing = (LIGHT_TRAVEL.x * dy - LIGHT_TRAVEL.y * dx) / Math.hypot(dx, dy);
  if (!(Math.abs(crossing) > LEAST_CROSSING)) return false;
  const scale = (Math.sign(crossing) * ASIDE) / Math.hypot(dx, dy);
  const [stepX, stepY] = [scale * dy, -scale * dx];
  const [before, beyond] = [map.cellAt(x - stepX, y - stepY), map.cellAt(x + stepX, y + stepY)];
  if (before < 0 || beyond < 0 || map.z[before] === Infinity) return false;
  const { normals } = map;
  const riseAt = (cell: number): number =>
    (normals[3 * cell] * stepX + normals[3 * cell + 1] * stepY) / Math.max(normals[3 * cell + 2], 0.15);
  const drop = map.heightAt(beyond) - riseAt(beyond) - map.heightAt(before) - riseAt(before);
  if (Math.abs(drop) > LEAST_DROP + Math.abs(riseAt(before)) + Math.abs(riseAt(beyond))) return drop > 0;
  const lightOn = (cell: number): number =>
    0.7 * normals[3 * cell + 2] - LIGHT_TRAVEL.x * normals[3 * cell] - LIGHT_TRAVEL.y * normals[3 * cell + 1];
  return riseAt(beyond) > riseAt(before) && lightOn(beyond) < 0 && lightOn(before) > 0;
}

/** Points along a stroke's true curves, at most a step apart. Those of a closed one end where they began. */
function samplesOf({ points, closed, arcs = [] }: Stroke, stepPx: number): number[] {
  const samples = [points[0], points[1]];
  const arcsByStart = new Map(arcs.map((arc) => [arc.from, arc]));
  for (let from = 0; from < points.length / 2 - Number(!closed); from = arcsByStart.get(from)?.to ?? from + 1) {
    const arc = arcsByStart.get(from);
    const [x0, y0, x1, y1] = [0, 1, 2, 3].map((k) => points[(2 * from + k) % points.length]);
    const count = Math.ceil((arc ? arc.radiusX * Math.abs(arc.sweepRad) : Math.hypot(x1 - x0, y1 - y0)) / stepPx);
    for (let step = 1; step <= count; step++) {
      const share = step / count;
      samples.push(
        ...(arc
          ? pointOnArc(arc, arc.startRad + share * arc.sweepRad)
          : [x0 + share * (x1 - x0), y0 + share * (y1 - y0)]),
      );
    }
  }
  return samples;
}
