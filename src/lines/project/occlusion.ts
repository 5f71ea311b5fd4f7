import type { Plane } from 'three';
import { heightOver } from '../../mesh/cut/clipping.js';
import { enclosingShellsOf } from '../../mesh/topology/enclosing.js';
import { nextCorner, triangleOf } from '../../mesh/topology/half-edges.js';
import { Grid } from '../grid.js';
import { withRoom } from '../grow.js';
import type { View } from '../view.js';
import { isOpaque, type MeshSource, materialRoleAt } from './gather.js';
import type { ProjectedTriangles } from './projected-triangles.js';
import { MOST_ROUNDING } from './vertices.js';

/** Along the picture's longer side. */
const CELLS = 256;
/** In cells: the area of a triangle that starts a patch, and how far from its plane the others may lie. */
const SEED_AREA = 16;
const FLATNESS = 0.25;
/** In tolerances: more than visibility allows a line to lie behind a surface, or looks beside one. */
const BEHIND = 2 * MOST_ROUNDING + 8;
const BESIDE = 8;
const NONE = -1;

/**
 * Occlusion culling that never errs. Large, nearly flat patches of surface are scan converted by their boundaries, so
 * that it does not matter how they are triangulated, and each cell keeps the nearest patch that covers all of it.
 */
export class Occlusion {
  private readonly grid: Grid;
  /** For each cell, where its patch starts in `planes`, or NONE. */
  private readonly covers: Int32Array;
  /** For each patch a, b, c: it hides what has a z above ax + by + c. */
  private readonly planes: number[] = [];
  /** For each cell, the last patch whose boundary ran through it, and how the winding number changes at its centre. */
  private readonly crossedBy: Int32Array;
  private readonly windingSteps: Int32Array;
  /** For each triangle of the mesh in hand, the last patch that took it. Patches count from 1 over all meshes. */
  private patchOf = new Int32Array(0);
  private patch = 0;
  /** For each vertex of the mesh in hand, its cell if it is hidden there, or NONE. */
  private hiddenIn = new Int32Array(0);

  /** It reads only the vertices of `surfaces`. */
  constructor(
    private readonly view: View,
    private readonly surfaces: ProjectedTriangles,
  ) {
    this.grid = Grid.over(view, Math.max(view.width, view.height) / CELLS, 0, BESIDE * view.tolerancePx);
    this.covers = new Int32Array(this.grid.size).fill(NONE);
    this.crossedBy = new Int32Array(this.grid.size);
    this.windingSteps = new Int32Array(this.grid.size);
  }

  addOccluders(source: MeshSource, firstVertex: number): void {
    // Its cracks would run through most cells.
    if (source.placement.topology.isNonWatertight) return;
    const { triangles, shells } = source.placement.topology;
    const enclosing = enclosingShellsOf(source.placement.topology);
    const screen = this.surfaces.screen.subarray(3 * firstVertex);
    const leastArea = 2 * SEED_AREA * this.grid.cellPx ** 2;
    const frontSign = this.view.frontSign * Math.sign(source.placement.worldFromLocal.determinant());
    const earlier = this.patch;
    this.patchOf = withRoom(this.patchOf, shells.length);
    for (let triangle = 0; triangle < shells.length; triangle++) {
      const area = doubleAreaOf(screen, triangles, triangle);
      // The front of a solid hides all that its back does.
      if (!((enclosing[shells[triangle]] ? area * frontSign : Math.abs(area)) > leastArea)) continue;
      if (this.patchOf[triangle] <= earlier) this.addPatch(source, firstVertex, triangle, earlier);
    }
  }

  /** Sets `isHidden` to 1 or 0 for each triangle of a mesh, and gives how many are. Clipped vertices have no place on screen. */
  findHidden({ placement }: MeshSource, firstVertex: number, isClipped: Uint8Array, isHidden: Uint8Array): number {
    const { triangles, shells, sourceVertices } = placement.topology;
    const screen = this.surfaces.screen.subarray(3 * firstVertex);
    isHidden.fill(0, 0, shells.length);
    if (this.planes.length === 0 || !this.findHiddenVertices(screen, sourceVertices.length, isClipped)) return 0;
    const { hiddenIn } = this;
    let count = 0;
    for (let triangle = 0; triangle < shells.length; triangle++) {
      const a = triangles[3 * triangle];
      const b = triangles[3 * triangle + 1];
      const c = triangles[3 * triangle + 2];
      if ((hiddenIn[a] | hiddenIn[b] | hiddenIn[c]) < 0) continue;
      const isInOneCell = hiddenIn[a] === hiddenIn[b] && hiddenIn[a] === hiddenIn[c];
      if (!isInOneCell && !this.hides(screen, 3 * a, 3 * b, 3 * c)) continue;
      isHidden[triangle] = 1;
      count++;
    }
    return count;
  }

  /** Tells whether there are any. */
  private findHiddenVertices(screen: Float64Array, count: number, isClipped: Uint8Array): boolean {
    this.hiddenIn = withRoom(this.hiddenIn, count).fill(NONE, 0, count);
    const { grid, covers, hiddenIn, view } = this;
    let isAnyHidden = false;
    for (let vertex = 0, at = 0; vertex < count; vertex++, at += 3) {
      const isInPicture =
        screen[at] >= 0 && screen[at] <= view.width && screen[at + 1] >= 0 && screen[at + 1] <= view.height;
      if (isClipped[vertex] || !isInPicture) continue;
      const cell = grid.cellAt(screen[at], screen[at + 1]);
      if (covers[cell] === NONE || !this.isBehind(covers[cell], screen, at)) continue;
      hiddenIn[vertex] = cell;
      isAnyHidden = true;
    }
    return isAnyHidden;
  }

  private hides(screen: Float64Array, a: number, b: number, c: number): boolean {
    const { grid, covers } = this;
    let passed = NONE;
    for (let k = grid.cover(screen, a, b, c) - 1; k >= 0; k--) {
      const plane = covers[grid.found[k]];
      if (plane === NONE) return false;
      if (plane === passed) continue;
      if (!(this.isBehind(plane, screen, a) && this.isBehind(plane, screen, b) && this.isBehind(plane, screen, c)))
        return false;
      passed = plane;
    }
    return true;
  }

  private isBehind(plane: number, screen: Float64Array, at: number): boolean {
    return screen[at + 2] > this.zAt(plane, screen[at], screen[at + 1]);
  }

  private zAt(plane: number, x: number, y: number): number {
    return this.planes[plane] * x + this.planes[plane + 1] * y + this.planes[plane + 2];
  }

  /** Grows a patch from a seed, over the triangles of its material that face its way and lie near its plane. */
  private addPatch(source: MeshSource, firstVertex: number, seed: number, earlier: number): void {
    const materialRole = materialRoleAt(source, seed);
    if (!materialRole || !isOpaque(materialRole)) return;
    const { triangles, twins } = source.placement.topology;
    const { view, grid, patchOf } = this;
    const screen = this.surfaces.screen.subarray(3 * firstVertex);
    const world = this.surfaces.world.subarray(3 * firstVertex);
    const clippingPlanes = [...materialRole.clipping.any, ...materialRole.clipping.all];
    const isWhole = (corner: number): boolean => !isBehindAny(clippingPlanes, world, 3 * triangles[corner]);
    if (!(isWhole(3 * seed) && isWhole(3 * seed + 1) && isWhole(3 * seed + 2))) return;

    const [a, b, c] = planeOf(screen, triangles, seed);
    // What z gains over a pixel along the plane's normal, as in `Occluders`.
    const zPerPx = Math.hypot(a, b, view.isPerspective ? (a * view.centreX + b * view.centreY + c) / view.focalPx : 1);
    const sign = Math.sign(doubleAreaOf(screen, triangles, seed));
    const patch = ++this.patch;
    const pending = [seed];
    const boundary: number[] = [];
    let doubleArea = 0;
    let perimeter = 0;
    let deepest = 0;
    patchOf[seed] = patch;
    for (let triangle = pending.pop(); triangle !== undefined; triangle = pending.pop()) {
      doubleArea += sign * doubleAreaOf(screen, triangles, triangle);
      for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        const twin = twins[edge];
        const from = 3 * triangles[edge];
        const to = 3 * triangles[nextCorner(edge)];
        if (twin >= 0 && 3 * triangles[twin] === to) {
          const other = triangleOf(twin);
          if (patchOf[other] === patch) continue;
          const farCorner = nextCorner(nextCorner(twin));
          const far = 3 * triangles[farCorner];
          const depth = screen[far + 2] - a * screen[far] - b * screen[far + 1] - c;
          const isFlat = Math.abs(depth) <= FLATNESS * grid.cellPx * zPerPx;
          const isFree = patchOf[other] <= earlier && materialRoleAt(source, other) === materialRole;
          if (isFlat && isFree && sign * doubleAreaOf(screen, triangles, other) >= 0 && isWhole(farCorner)) {
            deepest = Math.max(deepest, depth);
            patchOf[other] = patch;
            pending.push(other);
            continue;
          }
        }
        boundary.push(from, to);
        perimeter += Math.abs(screen[to] - screen[from]) + Math.abs(screen[to + 1] - screen[from + 1]);
      }
    }
    // A narrow patch covers few cells, if any.
    if (!(doubleArea > perimeter * grid.cellPx)) return;
    const plane = this.planes.push(a, b, c + deepest + BEHIND * view.tolerancePx * zPerPx) - 3;
    this.fill(screen, boundary, plane);
  }

  /** Offers a plane to the cells that the boundary winds round and does not touch. It is pairs of places in `screen`. */
  private fill(screen: Float64Array, boundary: number[], plane: number): void {
    const { grid, covers, crossedBy, windingSteps, patch } = this;
    const { columns, rows, perPx, cellPx } = grid;
    let [top, bottom, left, right] = [rows, -1, columns, -1];
    for (let at = 0; at < boundary.length; at += 2) {
      const from = boundary[at];
      const to = boundary[at + 1];
      for (let k = grid.cover(screen, from, to, to) - 1; k >= 0; k--) crossedBy[grid.found[k]] = patch;
      // In cells, from the centre of the first.
      const x = screen[from] * perPx - 0.5;
      const y = screen[from + 1] * perPx - 0.5;
      const endY = screen[to + 1] * perPx - 0.5;
      const slope = ((screen[to] - screen[from]) * perPx) / (endY - y);
      const endRow = Math.min(rows, Math.ceil(Math.max(y, endY)));
      for (let row = Math.max(0, Math.ceil(Math.min(y, endY))); row < endRow; row++) {
        const column = Math.max(0, Math.min(columns, Math.ceil(x + (row - y) * slope)));
        if (column < columns) windingSteps[row * columns + column] += endY > y ? 1 : -1;
        top = Math.min(top, row);
        bottom = Math.max(bottom, row);
        left = Math.min(left, column);
        right = Math.max(right, Math.min(column, columns - 1));
      }
    }
    for (let row = top; row <= bottom; row++) {
      for (let column = left, cell = row * columns + left, winding = 0; column <= right; column++, cell++) {
        winding += windingSteps[cell];
        windingSteps[cell] = 0;
        if (winding === 0 || crossedBy[cell] === patch) continue;
        const x = (column + 0.5) * cellPx;
        const y = (row + 0.5) * cellPx;
        if (covers[cell] === NONE || this.zAt(plane, x, y) < this.zAt(covers[cell], x, y)) covers[cell] = plane;
      }
    }
  }
}

function isBehindAny(planes: Plane[], world: Float64Array, at: number): boolean {
  for (const plane of planes) if (!(heightOver(plane, world, at) >= 0)) return true;
  return false;
}

/** Signed, on screen. */
function doubleAreaOf(screen: Float64Array, triangles: Uint32Array, triangle: number): number {
  const a = 3 * triangles[3 * triangle];
  const b = 3 * triangles[3 * triangle + 1];
  const c = 3 * triangles[3 * triangle + 2];
  return (
    (screen[b] - screen[a]) * (screen[c + 1] - screen[a + 1]) -
    (screen[b + 1] - screen[a + 1]) * (screen[c] - screen[a])
  );
}

/** a, b, c of z = ax + by + c. */
function planeOf(screen: Float64Array, triangles: Uint32Array, triangle: number): [number, number, number] {
  const p = 3 * triangles[3 * triangle];
  const q = 3 * triangles[3 * triangle + 1];
  const r = 3 * triangles[3 * triangle + 2];
  const area = doubleAreaOf(screen, triangles, triangle);
  const [uz, vz] = [screen[q + 2] - screen[p + 2], screen[r + 2] - screen[p + 2]];
  const a = (uz * (screen[r + 1] - screen[p + 1]) - vz * (screen[q + 1] - screen[p + 1])) / area;
  const b = (vz * (screen[q] - screen[p]) - uz * (screen[r] - screen[p])) / area;
  return [a, b, screen[p + 2] - a * screen[p] - b * screen[p + 1]];
}
