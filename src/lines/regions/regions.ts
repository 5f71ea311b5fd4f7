import type { Camera, Object3D } from 'three';
import { countUp } from '../../mesh/counting.js';
import { type Steps, within } from '../steps.js';
import type { DrawingOptions, DrawnPart } from '../types.js';
import { type Coat, coatsOf } from './coats.js';
import { Footprint } from './footprint.js';
import { Facets } from './partition/facets.js';
import { findVisible } from './partition/visible.js';
import { maskedPieces, type Polygon } from './pieces.js';
import { type Projection, project } from './projection.js';
import { Shadows } from './shadows.js';
import type { Regions } from './types.js';
import { VertexColors } from './vertex-colors.js';

export interface RegionOptions extends DrawingOptions {
  /** The convex part of the picture to fill, as x, y pairs that run clockwise on screen. Default: all of it. */
  window?: number[];
  /** The result need only be right where such a coat might show. Default: everywhere. */
  isWanted?: (coat: Coat, part: DrawnPart) => boolean;
  /** A camera in the place of a light that casts shadows, whose square view holds all that it shines on. */
  light?: Camera;
}

export function* findRegions(scene: Object3D, camera: Camera, options: RegionOptions): Steps<Regions> {
  const { width, height, window = [0, 0, width, 0, width, height, 0, height], light, isWanted } = options;
  const side = Math.max(width, height);
  const lightOptions = { width: side, height: side, creaseAngleDeg: options.creaseAngleDeg };
  const shadows = light && new Shadows(yield* within(0, 0.4, findRegions(scene, light, lightOptions)));
  const projection = yield* within(light ? 0.4 : 0, light ? 0.5 : 0.2, project(scene, camera, options));
  const { coats, coatOfTriangle } = coatsOf(projection);
  const shown = countUp(0, coatOfTriangle.length).filter((triangle) => coatOfTriangle[triangle] >= 0);
  const hasColors = coats.some(({ material }) => material?.vertexColors);
  const colors = new VertexColors(projection, hasColors ? shown : []);
  const wanted = coats.map((coat) => coat.material && (isWanted?.(coat, projection.parts[coat.part]) ?? true));
  const footprint = new Footprint(projection);
  const isAll = coats.every(({ material }, coat) => wanted[coat] || !material);
  if (!isAll) for (const triangle of shown) if (wanted[coatOfTriangle[triangle]]) footprint.add(triangle);
  const facets = new Facets(projection.view, shown.length);
  for (const triangle of isAll ? shown : shown.filter((triangle) => footprint.meets(triangle))) {
    addFacets(facets, projection, triangle, coats[coatOfTriangle[triangle]], colors, shadows);
  }

  const isGlass = (facet: number): boolean => coats[coatOfTriangle[facets.triangles[facet]]].isGlass;
  const all = new Int32Array(countUp(0, facets.count).buffer);
  const hiding = all.filter((facet) => !isGlass(facet));
  const hasGlass = hiding.length < all.length;
  const solid = yield* within(
    light ? 0.5 : 0.2,
    hasGlass ? 0.7 : 1,
    findVisible(projection.view, facets, hiding, window),
  );
  const regions = { projection, facets, coats, coatOfTriangle, colors, solid };
  if (!hasGlass) return regions;
  const { subdivision, cells } = yield* within(0.7, 1, findVisible(projection.view, facets, all, window));
  return { ...regions, glass: { subdivision, cells: cells.filter((cell) => isGlass(subdivision.owners[cell])) } };
}

/** Where a shadow falls on a triangle, it is all in shadow, and its lit pieces lie over it with a higher rank. */
function addFacets(
  facets: Facets,
  projection: Projection,
  triangle: number,
  { part, rank, material }: Coat,
  colors: VertexColors,
  shadows?: Shadows,
): void {
  const { screen, triangles, masked, roundingPx, sources } = projection.surfaces;
  const lit = shadows && !projection.isClipped(triangle) ? shadows.litPiecesOf(part, sources[triangle]) : undefined;
  const mask = masked.size > 0 ? masked.get(triangle)?.masked : undefined;
  const addPolygons = (polygons: Polygon[], ownRank: number): void => {
    for (const polygon of polygons.flatMap((whole) => colors.piecesOf(triangle, whole))) {
      const points = Float64Array.from(polygon.flatMap((point) => point.toArray()));
      projection.view.project(points, points, 0, polygon.length);
      for (let at = 6; at < points.length; at += 3)
        facets.add(points, 0, at - 3, at, triangle, ownRank, roundingPx[part]);
    }
  };
  const first = facets.count;
  if (mask || (material.vertexColors && colors.blends(triangle))) {
    const corners = projection.cornersOf(triangle);
    addPolygons(mask ? maskedPieces(corners, mask) : [corners], 2 * rank);
  } else {
    const at = 3 * triangle;
    facets.add(
      screen,
      3 * triangles[at],
      3 * triangles[at + 1],
      3 * triangles[at + 2],
      triangle,
      2 * rank,
      roundingPx[part],
    );
  }
  if (!lit) return;
  facets.inShadow.fill(1, first, facets.count);
  addPolygons(lit, 2 * rank + 1);
}
