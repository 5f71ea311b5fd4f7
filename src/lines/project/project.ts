import type { Settings } from '../options.js';
import { addSmoothLines } from '../smooth/smooth-lines.js';
import { type Steps, within } from '../steps.js';
import type { Sources } from './gather.js';
import { Occlusion } from './occlusion.js';
import { ProjectedTriangles } from './projected-triangles.js';
import { Projector } from './projector.js';
import { Segments } from './segments.js';
import { Trimmer } from './trimmer.js';
import { placeVertices } from './vertices.js';

/** Enough that few drawings have to grow their lists. */
const RESERVED_SEGMENTS = 2 ** 17;

export interface Projected {
  surfaces: ProjectedTriangles;
  segments: Segments;
  trimmer: Trimmer;
}

/** Turns meshes and guides into triangles that hide, and segments that may be drawn. */
export function* project({ view, meshes, guides }: Sources, settings: Settings): Steps<Projected> {
  const vertices = meshes.reduce((sum, { placement }) => sum + placement.positions.length / 3, 0);
  const triangles = meshes.reduce((sum, { placement }) => sum + placement.topology.shells.length, 0);
  // Clipping adds a few of each.
  const surfaces = new ProjectedTriangles(Math.ceil(1.1 * vertices), Math.ceil(1.1 * triangles));
  const segments = new Segments(view, Math.min(triangles, RESERVED_SEGMENTS));
  const trimmer = new Trimmer(meshes, surfaces, segments);
  const occlusion = settings.hidden ? undefined : new Occlusion(view, surfaces);
  const firstVertices: number[] = [];
  for (const [done, source] of meshes.entries()) {
    firstVertices[done] = placeVertices(source, view, surfaces);
    occlusion?.addOccluders(source, firstVertices[done]);
    yield (0.1 * (done + 1)) / meshes.length;
  }
  const projector = new Projector(view, surfaces, segments, trimmer, settings, occlusion);
  for (const [done, source] of meshes.entries()) {
    projector.addMesh(source, firstVertices[done]);
    yield 0.1 + (0.4 * (done + 1)) / meshes.length;
  }
  for (const guide of guides) projector.addGuide(guide);
  if (settings.lineWidthPx > 0)
    yield* within(0.5, 1, addSmoothLines(projector.smoothParts, { view, surfaces, segments, settings }));
  return { surfaces, segments, trimmer };
}
