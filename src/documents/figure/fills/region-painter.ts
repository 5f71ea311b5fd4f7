import { type Loop, LoopTracer } from '../../../lines/regions/loops.js';
import { type Outline, Outliner } from '../../../lines/regions/outlines.js';
import type { Regions } from '../../../lines/regions/regions.js';
import { NO_FACET } from '../../../lines/regions/subdivision.js';
import type { Visible } from '../../../lines/regions/visible.js';
import { addTo } from '../../../mesh/grouped.js';
import type { Path } from '../../../page/curves.js';
import { glazeOf, placeGradient } from '../../../page/glaze.js';
import { pathOfStroke } from '../../../page/paths.js';
import type { Shape } from '../../../page/types.js';
import type { Rgba } from '../../../spec/parameters.js';
import { Field } from './field.js';
import type { Lighting } from './lighting.js';
import type { Paint, Paints } from './paints.js';
import { Shader, type Tint } from './shader.js';

/** How far an outline may stray from its region where it has no true curve, and that of a soft band. */
const STRAY_PX = { sharp: 0.04, soft: 0.3 };
/** A speck of a soft band with less area than this does not show. */
const LEAST_BAND_AREA_PX = 1.5;
/** Wide enough to lie under every pixel that two fills share. */
const SEAM_PX = 1.5;

/** What painting the regions of one view needs of the figure. */
export interface View {
  regions: Regions;
  paints: Paints;
  paintOf(facet: number): number;
  lighting: Lighting;
  /** Whether a line is sure to cover the border between two parts. */
  isLined(part: number, other: number): boolean;
  mmPerPx: number;
}

/** The shapes of each part, in millimetres, with the parts in their order from back to front. */
export function* paintRegions(view: View, { subdivision, cells }: Visible): Generator<number, Map<number, Shape[]>> {
  const { regions, paints, mmPerPx } = view;
  const { facets, projection } = regions;
  const tracer = new LoopTracer(subdivision, facets.count);
  const outliner = new Outliner(projection, facets, subdivision);
  const shader = new Shader(regions, new Field(subdivision, facets, view.lighting), tracer, paints);
  const pathsOf = (outlines: Outline[]): Path[] => outlines.map((outline) => pathOfStroke(outline, mmPerPx));

  const paintOfFacet: (Paint | undefined)[] = new Array(facets.count);
  const cellsByPaint = new Map<Paint, number[]>();
  const nearest = new Map<number, number>();
  for (const cell of cells) {
    const facet = subdivision.owners[cell];
    paintOfFacet[facet] ??= paints.list[view.paintOf(facet)];
    const paint = paintOfFacet[facet];
    if (paint) addTo(cellsByPaint, paint, cell);
  }
  for (const [{ part }, own] of cellsByPaint) {
    const depthOf = (cell: number): number => facets.cornerZ(subdivision.owners[cell]);
    nearest.set(
      part,
      own.reduce((least, cell) => Math.min(least, depthOf(cell)), nearest.get(part) ?? Infinity),
    );
  }
  const depthOf = ({ part }: Paint): number => nearest.get(part) as number;
  const order = [...cellsByPaint.keys()].sort((a, b) => depthOf(b) - depthOf(a) || a.part - b.part);

  const shapes = new Map<number, Shape[]>();
  const waiting = new Set(order);
  for (const paint of order) {
    waiting.delete(paint);
    const own = cellsByPaint.get(paint) as number[];
    const alpha = paint.color[3];
    const loops = tracer.outline(own);
    const paths = pathsOf(outliner.outlinesOf(loops, STRAY_PX.sharp));
    if (paths.length === 0) continue;
    // Two fills that meet let the paper through at their edge pixels, so the earlier one runs on under the later.
    const seams = runsOf(loops, (edge) => {
      const owner = subdivision.owners[edge ^ 1];
      const other = owner === NO_FACET ? undefined : paintOfFacet[owner];
      return alpha === 1 && other !== undefined && waiting.has(other) && !view.isLined(paint.part, other.part);
    }).map(({ points, edges }) => outliner.follow(points, edges, STRAY_PX.soft));
    const { base, tints } = paint.toning ? shader.shade(paint, own) : { base: paint.color, tints: [] };
    const fill: Rgba = [base[0], base[1], base[2], alpha];
    const pen = { name: 'seam', color: fill, width: SEAM_PX * mmPerPx };
    if (seams.length > 0) addTo(shapes, paint.part, { type: 'shape', paths: pathsOf(seams), pen });
    addTo(shapes, paint.part, { type: 'shape', role: 'fill', paths, fill });
    for (const tint of tints) {
      const [strayPx, leastAreaPx] = tint.isSoft ? [STRAY_PX.soft, LEAST_BAND_AREA_PX] : [STRAY_PX.sharp, 0];
      const paths = pathsOf(outliner.outlinesOf(tint.loops, strayPx, leastAreaPx));
      if (paths.length > 0)
        addTo(shapes, paint.part, { type: 'shape', role: tint.role, paths, ...lookOf(tint, alpha, mmPerPx) });
    }
    yield 1 - waiting.size / order.length;
  }
  return shapes;
}

/** On glass, shading is a glaze as faint as the glass. */
function lookOf(
  { fill, gradient, over }: Tint,
  alpha: number,
  mmPerPx: number,
): Pick<Shape, 'fill' | 'gradient' | 'over'> {
  if (alpha === 1) return { fill, over, gradient: gradient && placeGradient(gradient, mmPerPx) };
  const [red, green, blue, own] = over ? glazeOf(fill, over) : fill;
  return { fill: [red, green, blue, own * alpha] };
}

/** The stretches of the loops along the half-edges that are wanted, each with one point more than it has edges. */
function runsOf(loops: Loop[], isWanted: (edge: number) => boolean): Loop[] {
  const runs: Loop[] = [];
  for (const { points, edges } of loops) {
    let run: Loop | undefined;
    for (const [at, edge] of edges.entries()) {
      if (!isWanted(edge)) {
        run = undefined;
        continue;
      }
      if (!run) {
        run = { points: [points[2 * at], points[2 * at + 1]], edges: [] };
        runs.push(run);
      }
      run.points.push(points[(2 * at + 2) % points.length], points[(2 * at + 3) % points.length]);
      run.edges.push(edge);
    }
  }
  return runs;
}
