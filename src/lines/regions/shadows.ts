import type { Vector3 } from 'three';
import { addTo } from '../../mesh/grouped.js';
import { Cell } from './partition/cell.js';
import { STRIDE } from './partition/facets.js';
import type { Polygon } from './pieces.js';
import type { Regions } from './types.js';

/** A triangle counts as wholly lit, or wholly in shadow, but for this much of the light's own picture. */
const LEAST_AREA_PX = 1e-3;
/** More than any mesh has triangles. */
const PART_STRIDE = 2 ** 32;

/** What a light reaches, which is what a camera in its place would see. */
export class Shadows {
  /** By part and triangle of its topology: the area that faces the light, less the area that is lit. */
  private readonly darkAreas = new Map<number, number>();
  private readonly litCells = new Map<number, number[]>();
  private readonly cell: Cell;

  constructor(private readonly fromLight: Regions) {
    const { projection, facets, solid, coats, coatOfTriangle } = fromLight;
    const keyOf = (facet: number): number =>
      projection.meshOf(facets.triangles[facet]).part * PART_STRIDE +
      projection.surfaces.sources[facets.triangles[facet]];
    const add = (key: number, area: number): unknown => this.darkAreas.set(key, (this.darkAreas.get(key) ?? 0) + area);
    this.cell = new Cell(solid.subdivision);
    for (let facet = 0; facet < facets.count; facet++) {
      const [ax, ay, , bx, by, , cx, cy] = facets.numbers.subarray(STRIDE * facet, STRIDE * facet + 8);
      const area = ((bx - ax) * (cy - ay) - (by - ay) * (cx - ax)) / 2;
      if (!coats[coatOfTriangle[facets.triangles[facet]]].isGlass) add(keyOf(facet), area);
    }
    for (const edge of solid.cells) {
      const key = keyOf(solid.subdivision.owners[edge]);
      this.cell.load(edge);
      add(key, -this.cell.area());
      addTo(this.litCells, key, edge);
    }
  }

  /** The lit pieces of a triangle, or nothing when no shadow falls on it. On one that is turned away, the tone takes over. */
  litPiecesOf(part: number, source: number): Polygon[] | undefined {
    const key = part * PART_STRIDE + source;
    const cells = this.litCells.get(key) ?? [];
    const darkArea = this.darkAreas.get(key) ?? 0;
    if (cells.length > 0 ? darkArea < LEAST_AREA_PX : darkArea === 0) return undefined;
    const { projection, facets, solid } = this.fromLight;
    return cells.map((edge) => {
      this.cell.load(edge);
      const { corners, count } = this.cell;
      return Array.from({ length: count }, (_, corner): Vector3 => {
        const [x, y] = [corners[2 * corner], corners[2 * corner + 1]];
        return projection.worldAt(x, y, facets.zAt(solid.subdivision.owners[edge], x, y));
      });
    });
  }
}
