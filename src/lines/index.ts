import type { Camera, Object3D } from 'three';
import { findIntersections } from '../mesh/features/intersections.js';
import { BORDER } from '../mesh/topology/half-edges.js';
import type { TaskOptions } from '../spec/resolver.js';
import { connect } from './chain/connect.js';
import { closeFits } from './curves/fits.js';
import { viewEdgeFinder } from './curves/view-edges.js';
import { has, Kind } from './kinds.js';
import { type Settings, settle } from './options.js';
import { gatherSources, type Sources } from './project/gather.js';
import { ProjectedTriangles } from './project/projected-triangles.js';
import { Projector } from './project/projector.js';
import { Segments, Side } from './project/segments.js';
import { traceCrests } from './smooth/crests.js';
import { sampleDepthAndNormals } from './smooth/depth-normal-buffer.js';
import { fitIn } from './smooth/fit-in.js';
import { runAtOnce, runInSlices, type Steps, within } from './steps.js';
import { strokesOf } from './strokes.js';
import { tidy } from './tidy/index.js';
import type { Drawing, DrawingOptions } from './types.js';
import { View } from './view.js';
import { settleChains } from './view-map.js';
import { dropPlainFlaws } from './visibility/flaws.js';
import { resolveVisibility } from './visibility/visibility.js';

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
  const isNonWatertight = surfaces.traits.some((part) => part?.isNonWatertight);
  const wantsCrests = has(settings.kinds, Kind.crease);
  const buffer =
    settings.lineWidthPx > 0 && (isNonWatertight || wantsCrests) ? sampleDepthAndNormals(view, surfaces) : undefined;
  if (buffer && isNonWatertight) dropPlainFlaws(segments, surfaces.traits, buffer, view, settings.hidden);
  yield 0.52;
  const pieces = yield* within(0.52, 0.82, resolveVisibility(view, surfaces, segments, settings));
  const { traits, vertexCount } = surfaces;
  const edgeOf = viewEdgeFinder(sources, pieces, view, settings);
  closeFits(pieces, edgeOf);
  const connected = connect(pieces, vertexCount, edgeOf);
  let chains = yield* within(0.84, 0.88, settleChains(connected, view));
  if (settings.lineWidthPx > 0) chains = yield* within(0.88, 0.96, tidy({ view, chains, traits }, settings));
  if (buffer && wantsCrests) {
    const crests = traceCrests(buffer, (settings.creaseAngleDeg * Math.PI) / 180);
    chains = fitIn(crests, chains, view, settings.lineWidthPx);
  }
  yield 0.98;
  const strokes = strokesOf({ view, chains, traits }, settings.curveStrayPx);
  const topologies = new Set(sources.meshes.map(({ placement }) => placement.topology));
  const hasOpenMeshes = [...topologies].some(({ twins }) => twins.includes(BORDER));
  return { width, height, parts: sources.parts, strokes, hasOpenMeshes };
}

function* project(
  { meshes, guides }: Sources,
  view: View,
  settings: Settings,
): Steps<{ surfaces: ProjectedTriangles; segments: Segments }> {
  const vertices = meshes.reduce((sum, { placement }) => sum + placement.positions.length / 3, 0);
  const triangles = meshes.reduce((sum, { placement }) => sum + placement.topology.shells.length, 0);
  // Clipping adds a few of each.
  const surfaces = new ProjectedTriangles(Math.ceil(1.1 * vertices), Math.ceil(1.1 * triangles));
  const segments = new Segments(view, Math.min(triangles, RESERVED_SEGMENTS));
  const projector = new Projector(view, surfaces, segments, settings);
  for (const [done, source] of meshes.entries()) {
    projector.addMesh(source);
    yield (done + 1) / meshes.length;
  }
  for (const guide of guides) projector.addGuide(guide);
  return { surfaces, segments };
}

function addIntersections(surfaces: ProjectedTriangles, segments: Segments): Steps<void> {
  const { world, triangles, shells, count, partOfShell, isScan, traits } = surfaces;
  const isScrap = (shell: number, triangleCount: number): boolean =>
    triangleCount < SCRAP_TRIANGLES && isScan[shell] && Boolean(traits[partOfShell[shell]]?.isNonWatertight);
  const soup = { positions: world, triangles, shells: shells.subarray(0, count), shellCount: isScan.length, isScrap };
  return findIntersections(soup, (ends, shell) =>
    segments.addInWorld(ends, 1 << Kind.intersection, partOfShell[shell], Side.none),
  );
}
