import { WAYS, type Way } from '../solid/ends.js';
import { idsOf } from '../solid/face.js';
import { pointAt } from '../solid/lines.js';
import type { Solid } from '../solid/solid.js';
import { type Band, facesOfBands, radiusAt, type Spindle } from '../solid/spindles.js';
import { degreesOf, protractorOf, TURN } from '../solid/sweep.js';
import type { Hole, Range, Recess } from '../types.js';
import { type Bore, boresOf, isStraight, narrowest, widest } from './bores.js';

/** The way of a drill is probed by so many rays, at this share of its radius, which is within the facets of a mesh. */
const DRILL_PROBES = { count: 5, share: 0.9 };

export function holesOn(solid: Solid, spindle: Spindle): Hole[] {
  const runs: Bore[][] = [];
  for (const bore of boresOf(solid, spindle)) {
    const run = runs[runs.length - 1];
    if (run && continues(solid, spindle, run, bore)) run.push(bore);
    else runs.push([bore]);
  }
  return runs.map((run) => holeThrough(solid, spindle, run));
}

/** Whether one pass of a drill makes this bore too, after crossing a gap. */
function continues(solid: Solid, spindle: Spindle, run: Bore[], next: Bore): boolean {
  const last = run[run.length - 1];
  const [before, after] = [last.bands[last.bands.length - 1], next.bands[0]];
  const isPlain = (band: Band, { core }: Bore): boolean => isStraight(band) && solid.isSame(widest(band), widest(core));
  if (last.ends[1].isClosed || next.ends[0].isClosed || (run[0].ends[0].isClosed && next.ends[1].isClosed))
    return false;
  // A cross hole may part a counterbore, as it may the bore itself.
  const isPartedRecess = isStraight(before) && isStraight(after) && (isPlain(before, last) || isPlain(after, next));
  if (!isPartedRecess || !solid.isSame(before.radii[1], after.radii[0])) return false;
  const from = (before.range[0] + before.range[1]) / 2;
  return from + (solid.hit(pointAt(spindle, from), spindle.axis)?.distance ?? Infinity) > after.range[0];
}

function holeThrough(solid: Solid, spindle: Spindle, run: Bore[]): Hole {
  const bands = run.flatMap((bore) => bore.bands);
  const core = run.map((bore) => bore.core).reduce((a, b) => (narrowest(b) < narrowest(a) - solid.tolerance ? b : a));
  const ends = [run[0].ends[0], run[run.length - 1].ends[1]];
  const isThrough = ends.every(({ isClosed }) => !isClosed);
  const entered = ([1, -1] as Way[]).map((way) => {
    const [near, far] = way > 0 ? ends : ends.toReversed();
    return {
      way,
      near,
      far,
      ...mouthOf(solid, spindle, way > 0 ? bands : bands.toReversed(), core, near.station, way),
    };
  });
  const merits = ({ near, recesses, way }: (typeof entered)[number]): number[] => [
    Number(!near.isClosed),
    Math.max(0, ...recesses.map(({ type, diameter }) => (type === 'counterbore' ? diameter : 0))),
    Math.max(0, ...recesses.map(({ diameter }) => diameter)),
    core.radii[way > 0 ? 0 : 1],
    Number(near.isClear),
  ];
  const [up, down] = entered.map(merits);
  const lead = up.map((merit, at) => merit - down[at]).find((own) => Math.abs(own) > solid.tolerance) ?? 0;
  const [{ way, near, far, recesses }, back] = lead > 0 ? entered : entered.toReversed();

  const depthOf = (station: number): number => solid.tidy(way * (station - near.station));
  const spanOf = (range: number[]): Range => range.map(depthOf).sort((a, b) => a - b) as Range;
  const last = bands[way > 0 ? bands.length - 1 : 0];
  const hasPoint = !isThrough && !far.isFlat && last.shape.type === 'cone' && !isStraight(last);
  const depth = depthOf(hasPoint ? last.range[way > 0 ? 0 : 1] : far.station);
  const isDimple = hasPoint && last === core;
  const recessed = new Set([...entered[way > 0 ? 0 : 1].bands, ...(isThrough ? back.bands : [])]);
  const faces = [...facesOfBands(bands), ...run.flatMap(({ floors }) => floors)];
  // A fillet at its mouth or its bottom is a round like any other.
  solid.claim(faces.filter(({ shape }) => shape.type !== 'torus' && shape.type !== 'sphere'));
  return {
    entry: pointAt(spindle, near.station),
    axis: spindle.axis.clone().multiplyScalar(way),
    diameter: solid.tidy(2 * (isDimple ? widest(core) : narrowest(core))),
    depth,
    isThrough,
    stopsShort: isThrough && meetsMore(solid, spindle, core),
    ...(hasPoint && { pointAngleDeg: degreesOf(2 * last.shape.halfAngleRad) }),
    ...(isStraight(core) && core.shape.type === 'cone' && { taperedFrom: solid.tidy(2 * widest(core)) }),
    near: isDimple ? [] : recesses,
    far: isThrough ? back.recesses : [],
    grooves: bands
      .filter((band) => isStraight(band) && !recessed.has(band) && narrowest(band) > widest(core) + solid.tolerance)
      .map((band) => {
        const [from, to] = spanOf(band.range);
        return { diameter: solid.tidy(2 * widest(band)), from, to };
      }),
    walls: (way > 0 ? run : run.toReversed()).map((bore) => {
      const [from, to] = spanOf(bore.ends.map(({ station }) => station));
      return [from, Math.min(to, depth)];
    }),
    isClear: [near.isClear, far.isClear],
    isBore: false,
    faces: idsOf(faces.filter((face) => solid.claimed.has(face))),
  };
}

/** Whether the core's cylinder, carried on either way, would cut the part. */
function meetsMore(solid: Solid, spindle: Spindle, core: Band): boolean {
  const { count, share } = DRILL_PROBES;
  const { spokeAt } = protractorOf(spindle);
  const middle = pointAt(spindle, (core.range[0] + core.range[1]) / 2);
  return Array.from({ length: count }, (_, at) => spokeAt((TURN * at) / count))
    .map((spoke) => spoke.multiplyScalar(share * narrowest(core)).add(middle))
    .some((from) => WAYS.some((way) => solid.hit(from, spindle.axis.clone().multiplyScalar(way))));
}

/** The counterbores and countersinks met on the way in to the core. What is wider than the way before it is a groove. */
function mouthOf(
  solid: Solid,
  spindle: Spindle,
  ordered: Band[],
  core: Band,
  mouth: number,
  way: Way,
): { recesses: Recess[]; bands: Band[] } {
  const [outer, inner] = way > 0 ? [0, 1] : [1, 0];
  const depthOf = (station: number): number => solid.tidy(Math.max(0, way * (station - mouth)));
  const [recesses, bands]: [Recess[], Band[]] = [[], []];
  let opening = Infinity;
  for (const [at, band] of ordered.entries()) {
    if (isStraight(band) && narrowest(band) < widest(core) + solid.tolerance) break;
    if (band.radii[outer] > opening + solid.tolerance) continue;
    if (isStraight(band)) {
      // A fillet may lie between its wall and its floor.
      const next = ordered[at + 1];
      const isFilleted = next?.shape.type === 'torus' && solid.isSame(next.radii[outer], band.radii[inner]);
      if (solid.isSame(band.radii[outer], opening)) recesses.splice(recesses.findLastIndex(isCounterbore), 1);
      const depth = depthOf((isFilleted ? next : band).range[inner]);
      recesses.push({ type: 'counterbore', diameter: solid.tidy(2 * widest(band)), depth });
      bands.push(band);
      opening = band.radii[inner];
    } else if (band.shape.type === 'cone' && band.radii[outer] > band.radii[inner]) {
      // On a curved face its rim rises and falls, and its size is that where the axis meets the face.
      const top = at === 0 ? mouth : band.range[outer];
      const [diameter, angleDeg] = [2 * radiusAt(spindle, band, top), degreesOf(2 * band.shape.halfAngleRad)];
      const isGrooveSide = solid.isSame(band.radii[inner], opening);
      if (!isGrooveSide)
        recesses.push({ type: 'countersink', diameter: solid.tidy(diameter), angleDeg, depth: depthOf(top) });
    }
  }
  return { recesses, bands };
}

const isCounterbore = ({ type }: Recess): boolean => type === 'counterbore';
