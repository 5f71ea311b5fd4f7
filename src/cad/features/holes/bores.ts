import { endOf, WAYS, type Way } from '../solid/ends.js';
import { bordersOf, type Face, isFacing, middleOf } from '../solid/face.js';
import { across, bestOf, chained, offsetFrom, overlapOf, pointAt, radiusOf, stationOf } from '../solid/lines.js';
import type { Solid } from '../solid/solid.js';
import { type Band, facesOfBands, isRuled, type Spindle } from '../solid/spindles.js';
import { isWhole, surrounds } from '../solid/sweep.js';
import { DRAFT_RAD } from '../thresholds.js';

/** An unbroken stretch of a hole: all of it, or its way through one wall. */
export interface Bore {
  bands: Band[];
  /** The narrowest that is a cylinder or a slight taper; or else a cone that runs to a knife's edge or a point. */
  core: Band;
  /** Against the spindle's axis, and along it. */
  ends: [BoreEnd, BoreEnd];
  /** The flat faces between its bands and at its bottom. */
  floors: Face[];
}

export interface BoreEnd {
  station: number;
  isClosed: boolean;
  /** Closed by a flat face. */
  isFlat: boolean;
  isClear: boolean;
}

/** From how many of a band's triangles the way to the axis is tried. */
const PROBES = 5;

export const isStraight = (band: Band): boolean => isRuled(band) && band.shape.halfAngleRad < DRAFT_RAD;
export const narrowest = ({ radii }: Band): number => Math.min(...radii);
export const widest = ({ radii }: Band): number => Math.max(...radii);

export function boresOf(solid: Solid, spindle: Spindle): Bore[] {
  const inner = spindle.bands.filter(({ isInner }) => isInner);
  const round = inner.filter((band) => isRuled(band) && surrounds(band) && isHollow(solid, spindle, band));
  // The roots of a spline or a thread lie behind its crests.
  const isBehind = (band: Band, other: Band): boolean =>
    isStraight(other) &&
    widest(other) < narrowest(band) - solid.tolerance &&
    overlapOf(band.range, other.range) > (band.range[1] - band.range[0]) / 2;
  const members = new Set(round.filter((band) => !round.some((other) => isBehind(band, other))));
  // A drill's point or a countersink belongs however little is left of it.
  for (const member of members) {
    const neighbours = new Set(bordersOf(member.faces).map(({ face }) => face));
    for (const band of inner) if (!isStraight(band) && band.faces.some((own) => neighbours.has(own))) members.add(band);
  }
  return chained([...members], ({ range }) => range, solid.tolerance).flatMap((run) => {
    const bands = spindle.bands.filter((band) => run.includes(band));
    const bore = boreOf(solid, spindle, bands);
    return bore ? [bore] : [];
  });
}

/** The outer wall of a ring groove faces the axis too, but has material in between. */
function isHollow(solid: Solid, spindle: Spindle, { faces }: Band): boolean {
  const triangles = faces.flatMap((face) => face.triangles);
  return [...Array(PROBES).keys()].some((probe) => {
    const from = middleOf(triangles[Math.floor(((probe + 0.5) * triangles.length) / PROBES)]);
    const inward = offsetFrom(spindle, from).negate();
    const radius = inward.length();
    return (solid.hit(from, inward.normalize(), solid.tolerance)?.distance ?? Infinity) >= radius;
  });
}

function boreOf(solid: Solid, spindle: Spindle, bands: Band[]): Bore | undefined {
  const thinnest = (own: Band[]): Band | undefined => bestOf(own, (band) => -narrowest(band));
  const core = thinnest(bands.filter(isStraight)) ?? thinnest(bands.filter((band) => isRuled(band) && isWhole(band)));
  if (!core) return undefined;
  const ends = WAYS.map((way) => boreEndOf(solid, spindle, bands, core, way)) as Bore['ends'];
  if (ends.every(({ isClosed }) => isClosed)) return undefined;
  const faces = facesOfBands(bands);
  const neighbours = [...new Set(bordersOf(faces).map(({ face }) => face))];
  const flats = neighbours.filter((face) => isFacing(face, spindle.axis));
  if (!isStraight(core) && !ends.some(({ isClosed }) => isClosed)) {
    // A lone cone may be only the chamfer of a hole of some other shape.
    const throat = core.range[core.radii[0] < core.radii[1] ? 0 : 1];
    if (!flats.some(({ shape }) => solid.isSame(stationOf(spindle, shape.origin), throat))) return undefined;
  }
  const outerRadius = Math.max(...bands.map(widest)) + solid.tolerance;
  const isMouth = ({ shape }: Face): boolean =>
    ends.some(({ isClosed, station }) => !isClosed && solid.isSame(station, stationOf(spindle, shape.origin)));
  const floors = flats.filter(
    (face) => !isMouth(face) && face.points.every((own) => radiusOf(spindle, own) < outerRadius),
  );
  return { bands, core, ends, floors };
}

function boreEndOf(solid: Solid, spindle: Spindle, bands: Band[], core: Band, way: Way): BoreEnd {
  const side = way > 0 ? 1 : 0;
  const faces = facesOfBands(bands);
  const { station, isFloor } = endOf(solid, spindle, faces, way, false);
  const middle = (core.range[0] + core.range[1]) / 2;
  // Just off the axis, since a ray along it may slip through the tip of a cone.
  const [u, v] = across(spindle.axis);
  const from = pointAt(spindle, middle).addScaledVector(u.addScaledVector(v, 0.37), 1e-3 * widest(core));
  const hit = solid.hit(from, spindle.axis.clone().multiplyScalar(way));
  const last = bands[side * (bands.length - 1)];
  const isPoint = last !== core && !isStraight(last) && last.radii[side] < narrowest(core) / 2;
  const isBottom = (face: Face): boolean =>
    faces.includes(face) || bordersOf(last.faces).some((border) => border.face === face && border.turn !== 'convex');
  const isClosed = isFloor || isPoint || (hit !== undefined && isBottom(hit.face));
  return {
    station:
      isClosed && !isFloor && hit && !faces.includes(hit.face) && !isPoint ? middle + way * hit.distance : station,
    isClosed,
    isFlat: isFloor,
    isClear: !isClosed && !hit,
  };
}
