import type { Camera, Object3D } from 'three';
import { BORDER } from '../mesh/topology/half-edges.js';
import type { TaskOptions } from '../spec/resolver.js';
import { sectionFrameOf } from '../stage/live/planes.js';
import { connect } from './chain/connect.js';
import type { Path } from './chain/path.js';
import { closeFits } from './curves/fits.js';
import { viewEdgeFinder } from './curves/view-edges.js';
import { type Settings, settingsOf } from './options.js';
import { withoutCopies } from './project/copies.js';
import { gatherSources } from './project/gather.js';
import { project } from './project/project.js';
import { sectioned } from './sectioned.js';
import { shadeStrokes } from './shading/shade.js';
import { fitIn } from './smooth/fit-in.js';
import { isFragment, strokesOfFragments } from './smooth/sketch.js';
import { runAtOnce, type Steps, within } from './steps.js';
import { strokesOf } from './strokes.js';
import { tidy } from './tidy/index.js';
import type { Drawing, DrawingOptions } from './types.js';
import { settleChains, type ViewMap, withoutShingles } from './view-map.js';
import { findPieces } from './visibility/find-pieces.js';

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
  const settings = settingsOf(options);
  const sources = yield* within(0, 0.2, gatherSources(scene, camera, options));
  const { view } = sources;
  sources.meshes = withoutCopies(sources.meshes, view);
  const projected = yield* within(0.2, 0.35, project(sources, settings));
  const pieces = yield* within(0.35, 0.82, findPieces(sources, projected, settings));
  const { surfaces } = projected;
  const { traits } = surfaces;
  const edgeOf = viewEdgeFinder(sources, pieces, traits, view, settings);
  closeFits(pieces, edgeOf);
  const connected = connect(pieces, surfaces.vertexCount, edgeOf);
  const chains = yield* within(0.84, 0.96, finishChains({ view, chains: connected, traits }, settings));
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

/** Exact lines are only settled. Others are tidied, and the fragments of smooth shapes are fitted in among them. */
function* finishChains(connected: ViewMap, settings: Settings): Steps<Path[]> {
  const { view, traits } = connected;
  if (settings.lineWidthPx === 0) return withoutShingles(yield* settleChains(connected), view);
  const fragments = connected.chains.filter((path) => isFragment(path, traits));
  const others = connected.chains.filter((path) => !isFragment(path, traits));
  const settled = yield* within(0, 0.3, settleChains({ view, chains: others, traits }));
  const chains = yield* within(0.3, 1, tidy({ view, chains: settled, traits }, settings));
  if (fragments.length === 0) return chains;
  return fitIn(strokesOfFragments(fragments, { view, chains, traits }, settings), chains, view, settings.lineWidthPx);
}
