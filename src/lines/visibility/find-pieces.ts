import { findIntersections } from '../../mesh/features/intersections.js';
import { has, Kind } from '../kinds.js';
import type { Settings } from '../options.js';
import type { Sources } from '../project/gather.js';
import type { Projected } from '../project/project.js';
import { selfIntersectionsOf } from '../project/self-intersections.js';
import { type Steps, within } from '../steps.js';
import type { View } from '../view.js';
import { dropCovered } from './covered.js';
import { sampleDepths } from './depth-buffer.js';
import { dropPlainFlaws } from './flaws.js';
import { Pieces } from './pieces.js';
import { resolveVisibility } from './visibility.js';

/** A smaller shell in a cracked scan is a flake of its surface, not a body that pierces it. */
const SCRAP_TRIANGLES = 200;

/** Adds the intersections to the segments, and cuts all into the visible and hidden pieces that are to be drawn. */
export function* findPieces({ view, meshes }: Sources, projected: Projected, settings: Settings): Steps<Pieces> {
  const { surfaces, segments } = projected;
  const wantsIntersections = has(settings.kinds, Kind.intersection);
  if (wantsIntersections) yield* within(0, 0.3, addIntersections(projected, view, settings));
  const isNonWatertight = surfaces.traits.some((part) => part?.isNonWatertight);
  const buffer = settings.lineWidthPx > 0 && isNonWatertight ? sampleDepths(view, surfaces) : undefined;
  if (buffer) dropPlainFlaws(segments, surfaces.traits, buffer, view, settings.hidden);
  yield 0.35;
  const pieces = new Pieces();
  const piercings = yield* within(0.35, 0.95, resolveVisibility(view, surfaces, segments, settings, pieces));
  if (wantsIntersections) {
    const crossings = selfIntersectionsOf(meshes, piercings, view, surfaces, segments);
    yield* within(0.95, 1, resolveVisibility(view, surfaces, crossings, settings, pieces));
  }
  return pieces;
}

function addIntersections({ surfaces, trimmer }: Projected, view: View, { hidden }: Settings): Steps<void> {
  const thinOut = (): Uint8Array | undefined => {
    const isCovered = dropCovered(surfaces, view);
    // Hidden lines are drawn where covered triangles cross, too.
    return hidden ? undefined : isCovered;
  };
  const { world, triangles, lined, shells, count, partOfShell, isScan, isHidden, traits } = surfaces;
  const isScrap = (shell: number, triangleCount: number): boolean =>
    triangleCount < SCRAP_TRIANGLES && isScan[shell] && Boolean(traits[partOfShell[shell]]?.isNonWatertight);
  const soup = { positions: world, triangles, lined, shells: shells.subarray(0, count), shellCount: isScan.length };
  return findIntersections({ ...soup, isHidden, isScrap, thinOut }, (ends, first, second) =>
    trimmer.addIntersection(ends, first, second),
  );
}
