import type { Camera, Object3D } from 'three';
import { BORDER } from '../geometry/half-edges.js';
import { findIntersections } from '../geometry/intersections.js';
import type { TaskOptions } from '../spec/resolver.js';
import { traceCrests } from './crests.js';
import { dropPlainFlaws } from './flaws.js';
import { gatherSources, type Sources } from './gather.js';
import { has, Kind } from './kinds.js';
import { type Settings, settle } from './options.js';
import { Projector } from './projector.js';
import { sampleRelief } from './relief.js';
import { Segments, Side } from './segments.js';
import { runAtOnce, runInSlices, type Steps, within } from './steps.js';
import { makeStrokes } from './strokes.js';
import { Surfaces } from './surfaces.js';
import type { Drawing, DrawingOptions } from './types.js';
import { View } from './view.js';
import { resolveVisibility } from './visibility.js';

export type { Drawing, DrawingOptions, DrawnPart, Stroke } from './types.js';

/** A smaller shell in a cracked scan is a flake of its surface, not a body that pierces it. */
const SCRAP_TRIANGLES = 200;
/** Enough that few drawings have to grow their lists. */
const RESERVED_SEGMENTS = 2 ** 17;

/** The lines of a scene, with exact visibility. Lets other tasks run meanwhile; leave the scene as it is until the end. */
export function drawLines(scene: Object3D, camera: Camera, options: DrawingOptions & TaskOptions): Promise<Drawing> {
  return runInSlices(draw(scene, camera, options), options);
}

/** The same drawing as `drawLines` gives, at once. */
export function drawLinesSync(scene: Object3D, camera: Camera, options: DrawingOptions & TaskOptions): Drawing {
  return runAtOnce(draw(scene, camera, options), options);
}

function* draw(scene: Object3D, camera: Camera, options: DrawingOptions): Steps<Drawing> {
  const { width, height } = options;
  const settings = settle(options);
  if (scene.matrixWorldAutoUpdate) scene.updateMatrixWorld();
  if (camera.parent === null && camera.matrixWorldAutoUpdate) camera.updateMatrixWorld();
  const view = new View(camera, width, height);
  const planes = [...view.depthPlanes, ...(options.clippingPlanes ?? [])];
  const sources = yield* within(0, 0.2, gatherSources(scene, camera, planes, options));
  const { surfaces, segments } = yield* within(0.2, 0.35, project(sources, view, settings));
  if (has(settings.kinds, Kind.intersection)) yield* within(0.35, 0.5, addIntersections(surfaces, segments));
  const isRagged = surfaces.traits.some((part) => part?.isRagged);
  const wantsCrests = has(settings.kinds, Kind.crease);
  const relief = settings.lineWidthPx > 0 && (isRagged || wantsCrests) ? sampleRelief(view, surfaces) : undefined;
  if (relief && isRagged) dropPlainFlaws(segments, surfaces.traits, relief, view, settings.hidden);
  yield 0.52;
  const pieces = yield* within(0.52, 0.82, resolveVisibility(view, surfaces, segments, settings));
  const creaseRad = (settings.creaseAngleDeg * Math.PI) / 180;
  const crests = relief && wantsCrests ? traceCrests(relief, creaseRad) : [];
  yield 0.85;
  const strokes = yield* within(0.85, 1, makeStrokes(pieces, crests, surfaces.traits, view, settings));
  const topologies = new Set(sources.meshes.map(({ placement }) => placement.topology));
  const hasOpenMeshes = [...topologies].some(({ twins }) => twins.includes(BORDER));
  return { width, height, parts: sources.parts, strokes, hasOpenMeshes };
}

function* project(
  { meshes, guides }: Sources,
  view: View,
  settings: Settings,
): Steps<{ surfaces: Surfaces; segments: Segments }> {
  const vertices = meshes.reduce((sum, { placement }) => sum + placement.positions.length / 3, 0);
  const triangles = meshes.reduce((sum, { placement }) => sum + placement.topology.shells.length, 0);
  // Clipping adds a few of each.
  const surfaces = new Surfaces(Math.ceil(1.1 * vertices), Math.ceil(1.1 * triangles));
  const segments = new Segments(view, Math.min(triangles, RESERVED_SEGMENTS));
  const projector = new Projector(view, surfaces, segments, settings);
  for (const [done, source] of meshes.entries()) {
    projector.addMesh(source);
    yield (done + 1) / meshes.length;
  }
  for (const guide of guides) projector.addGuide(guide);
  return { surfaces, segments };
}

function addIntersections(surfaces: Surfaces, segments: Segments): Steps<void> {
  const { world, triangles, shells, count, partOfShell, isScan, traits } = surfaces;
  const isScrap = (shell: number, triangleCount: number): boolean =>
    triangleCount < SCRAP_TRIANGLES && isScan[shell] && Boolean(traits[partOfShell[shell]]?.isRagged);
  const soup = { positions: world, triangles, shells: shells.subarray(0, count), shellCount: isScan.length, isScrap };
  return findIntersections(soup, (ends, shell) =>
    segments.addInWorld(ends, 1 << Kind.intersection, partOfShell[shell], Side.none),
  );
}
