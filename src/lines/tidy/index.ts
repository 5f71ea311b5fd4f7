import { joinPaths } from '../chain/join.js';
import { CORNER_COS, type Path } from '../chain/path.js';
import { pruneSpurs } from '../chain/spurs.js';
import { isGuide, Kind } from '../kinds.js';
import type { Settings } from '../options.js';
import { fair, isOfSmoothShape } from '../smooth/fairing.js';
import { bridgeContours } from '../smooth/gaps.js';
import { SMOOTH } from '../smooth/thresholds.js';
import type { Steps } from '../steps.js';
import { samePointPx, type ViewMap } from '../view-map.js';
import { isOutline, splitAtCorners, type Tidying } from './contours.js';
import { limitDensity } from './density.js';
import { dropNearDuplicates } from './near-duplicates.js';
import { lightenSlivers } from './slivers.js';
import { dropSpecks } from './specks.js';
import { THRESHOLDS } from './thresholds.js';

type Operator = (paths: Path[], tidying: Tidying) => Path[];

/** In the order in which they run. None opens a closed path, or leaves out an outline or the rim of a hole. */
export const OPERATORS = {
  slivers: lightenSlivers,
  sides: (paths) => paths.flatMap(splitAtCorners),
  spurs: (paths, { view, samePx, lineWidthPx }) =>
    pruneSpurs(paths, view, {
      mayBeSpur: (path) => !isOutline(path) && path.kind !== Kind.tangent && !isGuide(path.kind),
      longestPx: THRESHOLDS.spurs.longest * lineWidthPx,
      longestHuggingPx: THRESHOLDS.spurs.longestHugging * lineWidthPx,
      huggingPx: THRESHOLDS.spurs.hugging * lineWidthPx,
      samePx,
    }),
  nearDuplicates: dropNearDuplicates,
  density: limitDensity,
  rejoin: (paths, { samePx, lineWidthPx }) =>
    joinPaths(paths, { gapPx: Math.max(samePx, lineWidthPx), leastCos: CORNER_COS, samePx, lookBackPx: lineWidthPx }),
  gaps: (paths, { view, lineWidthPx }) => bridgeContours(paths, view, lineWidthPx),
  specks: dropSpecks,
  fairing: (paths, { lineWidthPx }) =>
    paths.map((path) => (isOfSmoothShape(path) ? fair(path, SMOOTH.fairings.contour, lineWidthPx) : path)),
} satisfies Record<string, Operator>;

/** Makes an illustrator's lines of exact ones, for the width that they will be drawn at. */
export function* tidy({ view, chains, traits }: ViewMap, { kinds, lineWidthPx }: Settings): Steps<Path[]> {
  const tidying = { view, traits, kinds, lineWidthPx, samePx: samePointPx(view) };
  const operators: Operator[] = Object.values(OPERATORS);
  let paths = chains;
  for (const [done, operator] of operators.entries()) {
    yield done / operators.length;
    paths = operator(paths, tidying);
  }
  return paths;
}
