import { addTo } from '../../mesh/grouped.js';
import { DepthMap } from '../depth-map.js';
import { Grid } from '../grid.js';
import type { MeshSource } from '../project/gather.js';
import type { ProjectedTriangles } from '../project/projected-triangles.js';
import type { View } from '../view.js';

/** Along the picture's longer side. */
const CELLS = 200;
/** A vertex that lies this many cells behind all that is around it may still be at the bottom of a groove. */
const GROOVE = 4;

/** What shows of one part. */
export interface Sight {
  /** For each vertex of its topology, 1 when it is seen or nearly so. */
  vertices: Uint8Array;
  /** At their mean depth. */
  pxPerUnit: number;
}

/** Tells roughly what is seen, so that no curvature is worked out for the rest. It errs on the side of seen. */
export class InSight {
  private readonly depths: DepthMap;
  /** For each cell, the farthest of it and its neighbours. */
  private readonly farZ: Float64Array;
  /** For each part, the triangles of its topology that are nearest in some cell. */
  private readonly nearest = new Map<number, number[]>();

  constructor(
    private readonly view: View,
    private readonly surfaces: ProjectedTriangles,
  ) {
    const { partOfShell, shells, sources } = surfaces;
    const grid = Grid.over(view, Math.max(view.width, view.height) / CELLS, 2);
    this.depths = DepthMap.of(surfaces, grid);
    const { z, nearest } = this.depths;
    this.farZ = z.slice();
    for (let cell = 0; cell < z.length; cell++) {
      if (z[cell] === Infinity) continue;
      for (let k = 0; k < 9; k++) {
        this.farZ[cell] = Math.max(this.farZ[cell], z[cell + (k % 3) - 1 + grid.columns * (Math.floor(k / 3) - 1)]);
      }
      addTo(this.nearest, partOfShell[shells[nearest[cell]]], sources[nearest[cell]]);
    }
  }

  /** The part's vertices are those of `surfaces` from `firstVertex` on. Undefined when none is seen. */
  of({ part, placement: { topology } }: MeshSource, firstVertex: number): Sight | undefined {
    const { view, farZ } = this;
    const { grid } = this.depths;
    const { left, top, right, bottom } = grid.bounds;
    const { screen } = this.surfaces;
    const vertices = new Uint8Array(topology.sourceVertices.length);
    // A large triangle may show though none of its corners does.
    for (const triangle of this.nearest.get(part) ?? []) vertices[topology.triangles[3 * triangle]] = 1;
    let count = 0;
    let unitsPerPx = 0;
    for (let vertex = 0, at = 3 * firstVertex; vertex < vertices.length; vertex++, at += 3) {
      const z = screen[at + 2];
      if (!(screen[at] > left && screen[at] < right && screen[at + 1] > top && screen[at + 1] < bottom)) continue;
      if (view.isPerspective && z > 0) continue;
      if ((z - farZ[grid.cellAt(screen[at], screen[at + 1])]) * view.zScaleAt(z) > GROOVE * grid.cellPx) continue;
      vertices[vertex] = 1;
      unitsPerPx += 1 / view.pxPerUnitAt(z);
      count++;
    }
    return count > 0 ? { vertices, pxPerUnit: count / unitsPerPx } : undefined;
  }
}
