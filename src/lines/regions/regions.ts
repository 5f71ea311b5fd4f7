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
  const hasColors = coats.some(({ material }) => material?.vertexColors);
  const colors = new VertexColors(projection, hasColors ? coatOfTriangle : []);
  const wanted = coats.map((coat) => !coat.material || (isWanted?.(coat, projection.parts[coat.part]) ?? true));
  if (wanted.includes(false)) dropUnwanted(projection, coatOfTriangle, wanted);
  const facets = facetsOf({ projection, coats, coatOfTriangle, colors }, shadows);

  const isGlass = (facet: number): boolean => coats[coatOfTriangle[facets.triangles[facet]]].isGlass;
  const all = new Int32Array(countUp(0, facets.count).buffer);
  const hiding = coats.some((coat) => coat.isGlass) ? all.filter((facet) => !isGlass(facet)) : all;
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

/** Leaves out the triangles that are nowhere near one of a wanted coat. */
function dropUnwanted(projection: Projection, coatOfTriangle: Int32Array, wanted: boolean[]): void {
  const footprint = new Footprint(projection);
  for (let triangle = 0; triangle < coatOfTriangle.length; triangle++) {
    if (coatOfTriangle[triangle] >= 0 && wanted[coatOfTriangle[triangle]]) footprint.add(triangle);
  }
  for (let triangle = 0; triangle < coatOfTriangle.length; triangle++) {
    if (!footprint.meets(triangle)) coatOfTriangle[triangle] = -1;
  }
}

/** Where a shadow falls on a triangle, it is all in shadow, and its lit pieces lie over it with a higher rank. */
function facetsOf(
  { projection, coats, coatOfTriangle, colors }: Omit<Regions, 'facets' | 'solid'>,
  shadows?: Shadows,
): Facets {
  const { screen, triangles, masked, roundingPx, sources, count } = projection.surfaces;
  const facets = new Facets(projection.view, count);
  const addPolygons = (polygons: Polygon[], triangle: number, rank: number, part: number): void => {
    for (const polygon of polygons.flatMap((whole) => colors.piecesOf(triangle, whole))) {
      const points = Float64Array.from(polygon.flatMap((point) => point.toArray()));
      projection.view.project(points, points, 0, polygon.length);
      for (let at = 6; at < points.length; at += 3) facets.add(points, 0, at - 3, at, triangle, rank, roundingPx[part]);
    }
  };
  for (let triangle = 0; triangle < count; triangle++) {
    if (coatOfTriangle[triangle] < 0) continue;
    const { part, rank, material } = coats[coatOfTriangle[triangle]];
    const mask = masked.size > 0 ? masked.get(triangle)?.masked : undefined;
    const first = facets.count;
    if (mask || (material.vertexColors && colors.blends(triangle))) {
      const corners = projection.cornersOf(triangle);
      addPolygons(mask ? maskedPieces(corners, mask) : [corners], triangle, 2 * rank, part);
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
    const lit = shadows && !projection.isClipped(triangle) ? shadows.litPiecesOf(part, sources[triangle]) : undefined;
    if (!lit) continue;
    facets.inShadow.fill(1, first, facets.count);
    addPolygons(lit, triangle, 2 * rank + 1, part);
  }
  return facets;
}
