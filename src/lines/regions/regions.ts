import type { Camera, Object3D } from 'three';
import { countUp } from '../../mesh/counting.js';
import { type Steps, within } from '../steps.js';
import type { DrawingOptions } from '../types.js';
import { type Coat, coatsOf } from './coats.js';
import { Facets } from './facets.js';
import { type Projection, project } from './projection.js';
import { findVisible, type Visible } from './visible.js';

export interface RegionOptions extends DrawingOptions {
  /** The convex part of the picture to fill, as x, y pairs that run clockwise on screen. Default: all of it. */
  window?: number[];
}

/** What a ray through each point of the picture meets first, exactly. */
export interface Regions {
  projection: Projection;
  facets: Facets;
  coats: Coat[];
  coatOfTriangle: Int32Array;
  /** The nearest surface that hides. */
  solid: Visible;
  /** Where glass lies before that, the nearest glass. */
  glass?: Visible;
}

export function* findRegions(scene: Object3D, camera: Camera, options: RegionOptions): Steps<Regions> {
  const { width, height, window = [0, 0, width, 0, width, height, 0, height] } = options;
  const projection = yield* within(0, 0.3, project(scene, camera, options));
  const { view, surfaces } = projection;
  const { coats, coatOfTriangle } = coatsOf(projection);
  const facets = new Facets(view, surfaces.count);
  for (let triangle = 0; triangle < surfaces.count; triangle++) {
    if (coatOfTriangle[triangle] < 0) continue;
    const { part, rank } = coats[coatOfTriangle[triangle]];
    const { screen, triangles } = surfaces;
    const at = 3 * triangle;
    facets.add(
      screen,
      3 * triangles[at],
      3 * triangles[at + 1],
      3 * triangles[at + 2],
      triangle,
      rank,
      surfaces.roundingPx[part],
    );
  }
  const isGlass = (facet: number): boolean => coats[coatOfTriangle[facets.triangles[facet]]].isGlass;
  const all = new Int32Array(countUp(0, facets.count).buffer);
  const hiding = all.filter((facet) => !isGlass(facet));
  const hasGlass = hiding.length < all.length;
  const solid = yield* within(0.3, hasGlass ? 0.65 : 1, findVisible(view, facets, hiding, window));
  const regions = { projection, facets, coats, coatOfTriangle, solid };
  if (!hasGlass) return regions;
  const { subdivision, cells } = yield* within(0.65, 1, findVisible(view, facets, all, window));
  return { ...regions, glass: { subdivision, cells: cells.filter((cell) => isGlass(subdivision.owners[cell])) } };
}
