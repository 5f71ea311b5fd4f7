import { type Loop, LoopTracer } from '../../../lines/regions/loops.js';
import { Outliner, type Precision } from '../../../lines/regions/outlines.js';
import { NO_FACET } from '../../../lines/regions/partition/subdivision.js';
import type { Visible } from '../../../lines/regions/partition/visible.js';
import type { Regions } from '../../../lines/regions/types.js';
import type { Steps } from '../../../lines/steps.js';
import { addTo, grouped } from '../../../mesh/grouped.js';
import type { Path } from '../../../page/curves.js';
import { glazeOf, placeGradient } from '../../../page/glaze.js';
import { pathOfStroke } from '../../../page/paths.js';
import type { Shape } from '../../../page/types.js';
import type { Rgba } from '../../../spec/parameters.js';
import { Field } from './field.js';
import type { Lighting } from './lighting.js';
import type { Paint, Paints } from './paints.js';
import { Shader, type Tint } from './shader.js';

const SHARP: Precision = { strayPx: 0.04, leastBulgePx: 0, leastAreaPx: 0 };
/** For a band, whose faint step in colour hides much, and on a cracked scan also the flakes. */
const SOFT: Precision = { strayPx: 0.25, leastBulgePx: 0.35, leastAreaPx: 1.5 };
const FLAKY: Precision = { strayPx: 0.5, leastBulgePx: 0.5, leastAreaPx: 16 };
/** A part with more colours than this is shaded once, as if it had this grey. */
const MOST_SHADED_APART = 24;
const GREY = 0.7;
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
export function* paintRegions(view: View, visible: Visible): Steps<Map<number, Shape[]>> {
  const painter = new RegionPainter(view, visible);
  const parts = grouped(painter.backToFront(), ({ part }) => part);
  const shapes = new Map<number, Shape[]>();
  for (const [part, paints] of parts) {
    shapes.set(part, painter.paintPart(paints));
    yield shapes.size / parts.size;
  }
  return shapes;
}

class RegionPainter {
  private readonly tracer: LoopTracer;
  private readonly outliner: Outliner;
  private readonly shader: Shader;
  /** An index into the list of paints, or -1. */
  private readonly paintOfFacet: Int32Array;
  /** The cells of each paint that is still to be laid. */
  private readonly waiting = new Map<Paint, number[]>();

  constructor(
    private readonly view: View,
    private readonly visible: Visible,
  ) {
    const { regions, paints, lighting } = view;
    const { subdivision, cells } = visible;
    this.tracer = new LoopTracer(subdivision, regions.facets.count);
    this.outliner = new Outliner(regions.projection, regions.facets, subdivision);
    this.shader = new Shader(regions, new Field(subdivision, regions.facets, lighting), this.tracer, paints);
    this.paintOfFacet = new Int32Array(regions.facets.count).fill(-1);
    for (const cell of cells) this.sort(cell);
  }

  /** By each part's farthest point, so that a housing lies under what it holds. */
  backToFront(): Paint[] {
    const { facets } = this.view.regions;
    const { owners } = this.visible.subdivision;
    const farthest = new Map<number, number>();
    for (const [{ part }, cells] of this.waiting) {
      const own = cells.reduce((most, cell) => Math.max(most, facets.middle(owners[cell], 2)), -Infinity);
      farthest.set(part, Math.max(own, farthest.get(part) ?? -Infinity));
    }
    const depthOf = ({ part }: Paint): number => farthest.get(part) as number;
    return [...this.waiting.keys()].sort((a, b) => depthOf(b) - depthOf(a) || a.part - b.part);
  }

  paintPart(paints: Paint[]): Shape[] {
    const cells = paints.map((paint) => this.waiting.get(paint) as number[]);
    const bases = paints.flatMap((paint, at) => this.baseOf(paint, cells[at]));
    // Shading each of many colours apart would cut it to shreds, and glazes suit any colour.
    const [{ color, ...first }] = paints;
    const shading =
      paints.length > MOST_SHADED_APART
        ? this.shadingOf({ ...first, color: [GREY, GREY, GREY, color[3]], isGlazed: true }, cells.flat())
        : paints.flatMap((paint, at) => this.shadingOf(paint, cells[at]));
    return [...bases, ...shading].filter(({ paths }) => paths.length > 0);
  }

  private baseOf(paint: Paint, cells: number[]): Shape[] {
    this.waiting.delete(paint);
    const loops = this.tracer.outline(cells);
    const paths = this.pathsOf(loops, SHARP);
    const [red, green, blue] = this.shader.baseOf(paint, cells);
    const fill: Rgba = [red, green, blue, paint.color[3]];
    const pen = { name: 'seam', color: fill, width: SEAM_PX * this.view.mmPerPx };
    return [
      { type: 'shape', paths: paths.length > 0 ? this.seamsOf(paint, loops) : [], pen },
      { type: 'shape', role: 'fill', paths, fill },
    ];
  }

  private shadingOf(paint: Paint, cells: number[]): Shape[] {
    const { regions, mmPerPx } = this.view;
    const soft = regions.projection.surfaces.traits[paint.part]?.isNonWatertight ? FLAKY : SOFT;
    return (paint.toning ? this.shader.shade(paint, cells) : []).map((tint) => {
      const paths = this.pathsOf(tint.loops, tint.isSoft ? soft : SHARP);
      return { type: 'shape', role: tint.role, paths, ...lookOf(tint, paint, mmPerPx) };
    });
  }

  private sort(cell: number): void {
    const facet = this.visible.subdivision.owners[cell];
    if (this.paintOfFacet[facet] < 0) this.paintOfFacet[facet] = this.view.paintOf(facet);
    if (this.paintOfFacet[facet] >= 0) addTo(this.waiting, this.view.paints.list[this.paintOfFacet[facet]], cell);
  }

  private pathsOf(loops: Loop[], precision: Precision): Path[] {
    return this.outliner.outlinesOf(loops, precision).map((outline) => pathOfStroke(outline, this.view.mmPerPx));
  }

  /** Two fills that meet let the paper through at their edge pixels, so the earlier one runs on under the later. */
  private seamsOf({ part, color }: Paint, loops: Loop[]): Path[] {
    const { paints, isLined, mmPerPx } = this.view;
    const runs = runsOf(color[3] === 1 ? loops : [], (edge) => {
      const owner = this.visible.subdivision.owners[edge ^ 1];
      const other =
        owner === NO_FACET || this.paintOfFacet[owner] < 0 ? undefined : paints.list[this.paintOfFacet[owner]];
      return other !== undefined && this.waiting.has(other) && !isLined(part, other.part);
    });
    return runs.map(({ points, edges }) => pathOfStroke(this.outliner.follow(points, edges, SOFT), mmPerPx));
  }
}

/** On glass, shading is a glaze as faint as the glass. */
function lookOf(
  { fill, gradient, over }: Tint,
  { color, isGlazed }: Paint,
  mmPerPx: number,
): Pick<Shape, 'fill' | 'gradient' | 'over'> {
  if (!isGlazed) return { fill, over, gradient: gradient && placeGradient(gradient, mmPerPx) };
  const [red, green, blue, own] = over ? glazeOf(fill, over) : fill;
  return { fill: [red, green, blue, own * color[3]] };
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
