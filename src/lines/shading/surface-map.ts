import { type Camera, Matrix3, Matrix4, Triangle, Vector3 } from 'three';
import { CAP } from '../../mesh/attributes.js';
import { edgeKindsOf } from '../../mesh/features/edge-kinds.js';
import { once } from '../../spec/once.js';
import { DepthMap } from '../depth-map.js';
import { Grid } from '../grid.js';
import { type MaterialRole, type MeshSource, materialRoleAt } from '../project/gather.js';
import type { ProjectedTriangles } from '../project/projected-triangles.js';
import type { View } from '../view.js';
import { smoothPatchesOf } from './smooth-patches.js';

/** The patch of a cell that shows nothing, or what takes no shading: a section's cap, or a cut-out. */
export const NO_PATCH = -1;

const MOST_CELLS = 12e6;
/** Neighbours that differ in depth by this many cells more than their slopes explain are not on one surface. */
const LEAST_STEP = 2.5;

export interface Patch {
  part: number;
  materialRole: MaterialRole;
  isOrganic: boolean;
}

export interface ShadedScene {
  view: View;
  camera: Camera;
  meshes: MeshSource[];
  surfaces: ProjectedTriangles;
  creaseAngleDeg: number;
}

/**
 * The nearest opaque surface at the centre of each cell of the picture. Points are in cells, with whole numbers at
 * the centres; x runs right, y down and a normal's z toward the viewer. The cells along the edge are empty.
 */
export class SurfaceMap {
  readonly grid: Grid;
  readonly columns: number;
  readonly patches: Patch[] = [];
  readonly patchOf: Int32Array;
  /** In screen space; infinite on the background. */
  readonly z: Float64Array;
  readonly normals: Float32Array;
  /** The cells that have a patch. */
  readonly shown: Uint32Array;
  /** Whether a cell's surface runs on into the next cell to the right, and the next one down. */
  readonly runsRight: Uint8Array;
  readonly runsDown: Uint8Array;

  constructor(
    readonly subject: ShadedScene,
    finestCellPx: number,
  ) {
    const { view, surfaces } = subject;
    const cellPx = Math.max(finestCellPx, Math.sqrt((view.width * view.height) / MOST_CELLS));
    this.grid = Grid.over(view, cellPx, 2);
    const { size, columns } = this.grid;
    const depths = DepthMap.of(surfaces, this.grid);
    this.columns = columns;
    this.z = depths.z;
    this.patchOf = new Int32Array(size).fill(NO_PATCH);
    this.normals = new Float32Array(3 * size);
    this.shown = this.#describe(depths.nearest);
    this.runsRight = this.#runsOn(1, 0);
    this.runsDown = this.#runsOn(columns, 1);
  }

  /** -1 outside the grid. */
  cellAt(x: number, y: number): number {
    const column = Math.round(x);
    const row = Math.round(y);
    return column >= 0 && row >= 0 && column < this.columns && row < this.grid.rows ? row * this.columns + column : -1;
  }

  toPx = (cells: number): number => this.grid.bounds.left + (cells + 0.5) * this.grid.cellPx;
  toCells = (px: number): number => (px - this.grid.bounds.left) * this.grid.perPx - 0.5;

  /** Depth in cells, at the scale of x and y there. */
  heightAt(cell: number): number {
    const z = this.z[cell];
    return z === Infinity ? z : this.subject.view.heightPxAt(z) * this.grid.perPx;
  }

  /** Whether one surface covers two cells that are side by side, or corner to corner. */
  isJoined(a: number, b: number): boolean {
    const { columns, runsRight, runsDown } = this;
    const upper = Math.min(a, b);
    const lower = Math.max(a, b);
    if (upper < 0) return false;
    if (lower - upper <= 1) return lower === upper || runsRight[upper] === 1;
    if (lower - upper === columns) return runsDown[upper] === 1;
    const isRightward = lower - upper > columns;
    return (
      (runsDown[upper] === 1 && runsRight[isRightward ? lower - 1 : lower] === 1) ||
      (runsRight[isRightward ? upper : upper - 1] === 1 && runsDown[lower - columns] === 1)
    );
  }

  #describe(nearest: Int32Array): Uint32Array {
    const { z, patchOf, normals, columns } = this;
    const sampler = this.#triangleSampler();
    const slots = new Int32Array(this.subject.surfaces.count).fill(-1);
    const planes: number[] = [];
    const shown = new Uint32Array(z.length);
    let count = 0;
    for (let cell = 0; cell < z.length; cell++) {
      if (z[cell] === Infinity) continue;
      if (slots[nearest[cell]] < 0) slots[nearest[cell]] = planes.push(...sampler(nearest[cell])) - 10;
      const at = slots[nearest[cell]];
      if (planes[at] === NO_PATCH) continue;
      const column = cell % columns;
      const row = (cell - column) / columns;
      const x = planes[at + 1] + planes[at + 2] * column + planes[at + 3] * row;
      const y = planes[at + 4] + planes[at + 5] * column + planes[at + 6] * row;
      const toViewer = planes[at + 7] + planes[at + 8] * column + planes[at + 9] * row;
      const length = Math.sqrt(x * x + y * y + toViewer * toViewer) || 1;
      normals[3 * cell] = x / length;
      normals[3 * cell + 1] = y / length;
      normals[3 * cell + 2] = toViewer / length;
      patchOf[cell] = planes[at];
      shown[count++] = cell;
    }
    return shown.subarray(0, count);
  }

  /** Gives a triangle's patch, and for each coordinate of its normal the value at the origin and its two slopes. */
  #triangleSampler(): (triangle: number) => number[] {
    const { meshes, surfaces, camera, creaseAngleDeg, view } = this.subject;
    const sourceOf = new Map(meshes.map((source) => [source.part, source]));
    const prepared = once((source: MeshSource) => {
      const { geometry, placement, part } = source;
      const edges = edgeKindsOf(geometry, placement.topology, source.creaseAngleDeg ?? creaseAngleDeg);
      const viewFromLocal = new Matrix4().multiplyMatrices(camera.matrixWorldInverse, placement.worldFromLocal);
      const isSmooth = Boolean(surfaces.traits[part]?.isSmooth) || geometry.hasAttribute('skinIndex');
      const smooth = smoothPatchesOf(source, edges, isSmooth);
      return {
        smooth,
        turn: new Matrix3().getNormalMatrix(viewFromLocal),
        numbers: new Map<string, number>(),
      };
    });
    const [whole, point, weights, facet] = [new Triangle(), new Vector3(), new Vector3(), new Float32Array(3)];
    return (triangle) => {
      const source = sourceOf.get(surfaces.partOfShell[surfaces.shells[triangle]]) as MeshSource;
      const own = surfaces.sources[triangle];
      const materialRole = materialRoleAt(source, own);
      const { positions, topology, worldFromLocal } = source.placement;
      const isCap = source.geometry.attributes[CAP]?.getX(topology.sourceCorners[3 * own]);
      if (!materialRole || materialRole.cutout || isCap) return [NO_PATCH, ...new Array(9).fill(0)];
      const { smooth, turn, numbers } = prepared(source);
      const key = `${smooth.patchOf[own]} ${source.materialOfTriangle?.[own]}`;
      if (!numbers.has(key))
        numbers.set(key, this.patches.push({ part: source.part, materialRole, isOrganic: smooth.isOrganic }) - 1);

      surfaces.normalOnScreen(triangle, view, facet, 0);
      const facing = new Vector3(-facet[0], -facet[1], facet[2]);
      const atCorners = [whole.a, whole.b, whole.c].map((corner, k) => {
        corner.fromArray(positions, 3 * topology.triangles[3 * own + k]).applyMatrix4(worldFromLocal);
        const { x, y, z } = point.fromArray(smooth.normals, 3 * smooth.vertexOf[3 * own + k]).applyNormalMatrix(turn);
        const normal = x || y || z ? new Vector3(x, -y, z) : facing.clone();
        return normal.dot(facing) < 0 ? normal.negate() : normal;
      });
      // What is drawn may be a piece that clipping has left of the mesh's triangle.
      const [a, b, c] = [0, 1, 2].map((k) => {
        const at = 3 * surfaces.triangles[3 * triangle + k];
        whole.getBarycoord(point.fromArray(surfaces.world, at), weights);
        const normal = atCorners.reduce(
          (sum, one, j) => sum.addScaledVector(one, weights.getComponent(j)),
          new Vector3(),
        );
        return { x: this.toCells(surfaces.screen[at]), y: this.toCells(surfaces.screen[at + 1]), normal };
      });
      const perArea = 1 / ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));
      const planes = (['x', 'y', 'z'] as const).flatMap((axis) => {
        const [toB, toC] = [b.normal[axis] - a.normal[axis], c.normal[axis] - a.normal[axis]];
        const perColumn = (toB * (c.y - a.y) - toC * (b.y - a.y)) * perArea || 0;
        const perRow = (toC * (b.x - a.x) - toB * (c.x - a.x)) * perArea || 0;
        return [a.normal[axis] - perColumn * a.x - perRow * a.y, perColumn, perRow];
      });
      return [numbers.get(key) as number, ...planes];
    };
  }

  #runsOn(step: number, axis: number): Uint8Array {
    const { patchOf, normals, shown } = this;
    const runs = new Uint8Array(patchOf.length);
    const slopeAt = (cell: number): number => normals[3 * cell + axis] / Math.max(normals[3 * cell + 2], 0.1);
    for (const cell of shown) {
      if (patchOf[cell + step] !== patchOf[cell]) continue;
      const slope = (slopeAt(cell) + slopeAt(cell + step)) / 2;
      const rise = this.heightAt(cell + step) - this.heightAt(cell);
      runs[cell] = Number(Math.abs(rise - slope) < LEAST_STEP + Math.abs(slope));
    }
    return runs;
  }
}
