import type { Camera, Object3D } from 'three';
import { findIntersections } from '../mesh/features/intersections.js';
import { BORDER } from '../mesh/topology/half-edges.js';
import type { TaskOptions } from '../spec/resolver.js';
import { sectionFrameOf } from '../stage/live/planes.js';
import { connect } from './chain/connect.js';
import type { Path } from './chain/path.js';
import { closeFits } from './curves/fits.js';
import { viewEdgeFinder } from './curves/view-edges.js';
import { has, Kind } from './kinds.js';
import { type Settings, settle } from './options.js';
import { withoutCopies } from './project/copies.js';
import { gatherSources, type Sources } from './project/gather.js';
import { Occlusion } from './project/occlusion.js';
import { ProjectedTriangles } from './project/projected-triangles.js';
import { Projector } from './project/projector.js';
import { Segments } from './project/segments.js';
import { selfIntersectionsOf } from './project/self-intersections.js';
import { Trimmer } from './project/trimmer.js';
import { placeVertices } from './project/vertices.js';
import { sectioned } from './sectioned.js';
import { shadeStrokes } from './shading/shade.js';
import { fitIn } from './smooth/fit-in.js';
import { isFragment, strokesOfFragments } from './smooth/sketch.js';
import { addSmoothLines } from './smooth/smooth-lines.js';
import { runAtOnce, type Steps, within } from './steps.js';
import { strokesOf } from './strokes.js';
import { tidy } from './tidy/index.js';
import type { Drawing, DrawingOptions } from './types.js';
import { View } from './view.js';
import { settleChains, withoutShingles } from './view-map.js';
import { dropCovered } from './visibility/covered.js';
import { sampleDepths } from './visibility/depth-buffer.js';
import { dropPlainFlaws } from './visibility/flaws.js';
import { Pieces } from './visibility/pieces.js';
import { resolveVisibility } from './visibility/visibility.js';

/** A smaller shell in a cracked scan is a flake of its surface, not a body that pierces it. */
const SCRAP_TRIANGLES = 200;
/** Enough that few drawings have to grow their lists. */
const RESERVED_SEGMENTS = 2 ** 20;

/** The same drawing as `drawLines` gives, at once. It decodes no image, so a mask that is still a file is solid. */
export function drawLinesSync(scene: Object3D, camera: Camera, options: DrawingOptions & TaskOptions): Drawing {
  return runAtOnce(draw(scene, camera, options), options);
}

export function* draw(scene: Object3D, camera: Camera, options: DrawingOptions): Steps<Drawing> {
  const frame = sectionFrameOf(options.section);
  if (!frame) return yield* drawUncut(scene, camera, options);
  const { root, ownPart } = yield* within(0, 0.4, sectioned(scene, camera, frame));
  const drawing = yield* within(0.4, 1, drawUncut(root, camera, options));
  return { ...drawing, parts: drawing.parts.map(ownPart) };
}

function* drawUncut(scene: Object3D, camera: Camera, options: DrawingOptions): Steps<Drawing> {
  const { width, height } = options;
  const settings = settle(options);
  if (scene.matrixWorldAutoUpdate) scene.updateMatrixWorld();
  if (camera.parent === null && camera.matrixWorldAutoUpdate) camera.updateMatrixWorld();
  const view = new View(camera, width, height);
  const planes = [...view.depthPlanes, ...(options.clippingPlanes ?? [])];
  const sources = yield* within(0, 0.2, gatherSources(scene, camera, planes, options));
  sources.meshes = withoutCopies(sources.meshes, view);
  const { surfaces, segments, trimmer } = yield* within(0.2, 0.35, project(sources, view, settings));
  const wantsIntersections = has(settings.kinds, Kind.intersection);
  // Hidden lines are drawn where covered triangles cross, too.
  const thinOut = (): Uint8Array | undefined => {
    const isCovered = dropCovered(surfaces, view);
    return settings.hidden ? undefined : isCovered;
  };
  if (wantsIntersections) yield* within(0.35, 0.5, addIntersections(surfaces, trimmer, thinOut));
  const isNonWatertight = surfaces.traits.some((part) => part?.isNonWatertight);
  const buffer = settings.lineWidthPx > 0 && isNonWatertight ? sampleDepths(view, surfaces) : undefined;
  if (buffer) dropPlainFlaws(segments, surfaces.traits, buffer, view, settings.hidden);
  yield 0.52;
  const pieces = new Pieces();
  const piercings = yield* within(0.52, 0.8, resolveVisibility(view, surfaces, segments, settings, pieces));
  if (wantsIntersections) {
    const crossings = selfIntersectionsOf(sources.meshes, piercings, view, surfaces, segments);
    yield* within(0.8, 0.82, resolveVisibility(view, surfaces, crossings, settings, pieces));
  }
  const { traits, vertexCount } = surfaces;
  const edgeOf = viewEdgeFinder(sources, pieces, traits, view, settings);
  closeFits(pieces, edgeOf);
  const connected = connect(pieces, vertexCount, edgeOf);
  const isSketched = (path: Path): boolean => settings.lineWidthPx > 0 && isFragment(path, traits);
  const fragments = connected.filter(isSketched);
  let chains = connected.filter((path) => !isSketched(path));
  chains = yield* within(0.84, 0.88, settleChains({ view, chains, traits }));
  if (settings.lineWidthPx > 0) chains = yield* within(0.88, 0.96, tidy({ view, chains, traits }, settings));
  else chains = withoutShingles(chains, view);
  if (fragments.length > 0)
    chains = fitIn(
      strokesOfFragments(fragments, { view, chains, traits }, settings),
      chains,
      view,
      settings.lineWidthPx,
    );
  yield 0.98;
  let strokes = strokesOf({ view, chains, traits }, settings.curveStrayPx);
  if (options.shadeLines) {
    const subject = { view, camera, meshes: sources.meshes, surfaces, creaseAngleDeg: settings.creaseAngleDeg };
    strokes = strokes.concat(shadeStrokes(subject, strokes, settings.kinds, options.shadeLines));
  }
  const unlined = new Set(sources.meshes.filter(({ hasLines }) => !hasLines).map(({ part }) => part));
  if (unlined.size > 0) strokes = strokes.filter(({ part }) => !unlined.has(part));
  const topologies = new Set(sources.meshes.map(({ placement }) => placement.topology));
  const hasOpenMeshes = [...topologies].some(({ twins }) => twins.includes(BORDER));
  return { width, height, parts: sources.parts, strokes, hasOpenMeshes };
}

function* project(
  { meshes, guides }: Sources,
  view: View,
  settings: Settings,
): Steps<{ surfaces: ProjectedTriangles; segments: Segments; trimmer: Trimmer }> {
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

function addIntersections(
  surfaces: ProjectedTriangles,
  trimmer: Trimmer,
  thinOut: () => Uint8Array | undefined,
): Steps<void> {
  const { world, triangles, lined, shells, count, partOfShell, isScan, isHidden, traits } = surfaces;
  const isScrap = (shell: number, triangleCount: number): boolean =>
    triangleCount < SCRAP_TRIANGLES && isScan[shell] && Boolean(traits[partOfShell[shell]]?.isNonWatertight);
  const soup = { positions: world, triangles, lined, shells: shells.subarray(0, count), shellCount: isScan.length };
  return findIntersections({ ...soup, isHidden, isScrap, thinOut }, (ends, first, second) =>
    trimmer.addIntersection(ends, first, second),
  );
}
