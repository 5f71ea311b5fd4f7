import { chained, radiusOf, rangeOf, stationOf, sumOf } from '../solid/lines.js';
import type { Solid } from '../solid/solid.js';
import { type Band, facesOfBands, type Spindle } from '../solid/spindles.js';
import { protractorOf, surrounds, sweepOfSpans } from '../solid/sweep.js';
import { SAME_TURN_RAD, TURNED_SHARE } from '../thresholds.js';
import type { Range } from '../types.js';
import { flatsAbout } from './flats.js';

/** So many of the axes with the most area round them are tried. */
const MOST_TRIED = 3;
/** Of the greatest radius: the points beyond this make the part's outline, as the tips of a gear's teeth do. */
const RIM = 0.98;
/** Of the greatest radius: a square head stands on a shank that is at least this thick. */
const LEAST_SHANK = 0.4;

/** The axis about which the part could be turned from round or hexagonal bar. */
export function turnedSpindleOf(solid: Solid, spindles: Spindle[]): Spindle | undefined {
  const areaOf = ({ bands }: Spindle): number => sumOf(facesOfBands(bands.filter(surrounds)), ({ area }) => area);
  return spindles
    .map((spindle) => ({ spindle, area: areaOf(spindle) }))
    .filter(({ area }) => area > 0)
    .sort((a, b) => b.area - a.area)
    .slice(0, MOST_TRIED)
    .find(({ spindle }) => isTurnedAbout(solid, spindle))?.spindle;
}

function isTurnedAbout(solid: Solid, spindle: Spindle): boolean {
  const outer = spindle.bands.filter((band) => !band.isInner && surrounds(band));
  const [, outerRadius] = rangeOf(solid.points, (point) => radiusOf(spindle, point));
  const [start, end] = rangeOf(solid.points, (point) => stationOf(spindle, point));
  const shareOf = (ranges: Range[]): number =>
    sumOf(
      chained(ranges, (range) => range, 0),
      (run) => Math.max(...run.flat()) - Math.min(...run.flat()),
    ) /
    (end - start);
  const round = outer.map(({ range }) => range);
  const polygons = flatsAbout(solid, spindle).filter(({ count }) => count > 4);
  if (shareOf([...round, ...polygons.map(({ from, to }): Range => [from, to])]) < TURNED_SHARE) return false;
  const isAsWide =
    (share: number) =>
    ({ radii }: Band): boolean =>
      Math.max(...radii) > share * outerRadius;
  if (outer.some(isAsWide(RIM))) return true;
  const { angleOf } = protractorOf(spindle);
  const tips = solid.points.filter((point) => radiusOf(spindle, point) > RIM * outerRadius).map(angleOf);
  const { gapRad } = sweepOfSpans(tips.map((angle) => [angle, angle]));
  const isSquareHeaded =
    gapRad < Math.PI / 2 + SAME_TURN_RAD && outer.some(isAsWide(LEAST_SHANK)) && end - start > 2 * outerRadius;
  return gapRad < Math.PI / 3 + SAME_TURN_RAD || isSquareHeaded;
}
