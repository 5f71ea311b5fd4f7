import type { Vector3 } from 'three';
import { DisjointSets } from '../../../mesh/disjoint-sets.js';
import { grouped } from '../../../mesh/grouped.js';
import type { Side } from '../../../spec/drawing.js';
import { bestOf, isAlong, sumOf } from '../directions.js';
import type { SheetView } from '../views/view.js';
import { datumOf, endsOf, isGivenByDiameter } from './overall.js';
import { ESSENTIAL, type Link, type Plan, type Station } from './plan.js';

/** A length to give, before its side and so its points are chosen. */
export interface Span {
  view: SheetView;
  axis: number;
  from: Vector3[];
  to: Vector3[];
  /** Of different features whose centres it fixes: its extension line must reach a point of each. */
  through?: Vector3[][];
  as?: 'ordinate' | 'pitch';
  side?: Side;
  weight: number;
}

/** From this many places along one direction of a view, ordinates are clearer than rows of dimension lines. */
const ORDINATES_FROM = 6;
/** Faces and arcs that are located along one direction of a view. The smallest of any more are left to the model. */
const MOST_MINOR = 14;

const ORDER: Link['kind'][] = ['overall', 'known', 'pitch', 'size'];
/** Among ordinates, a row of no more holes than this has an ordinate for each. */
const SHORT_ROW = 4;

const givesWay = ({ kind, between = [] }: Link): boolean =>
  kind === 'optional' || (kind === 'pitch' && between.length + 2 <= SHORT_ROW);

/**
 * Ties every station along an axis to the datum by exactly one chain of dimensions, so that none is missing and none is
 * given twice: a spanning tree, by Kruskal's method, with sizes first. Also counts the stations that are left out.
 */
export function spansAlong(axis: number, plan: Plan, front: SheetView): { spans: Span[]; leftOut: number } {
  const { subject, numbers } = plan;
  const near = Math.max(10 * subject.features.tolerance, (0.5 * 10 ** -numbers.decimals) / numbers.perModelUnit);
  const datum = datumOf(axis, subject, front);
  const ends = endsOf(axis, subject);
  const stations = plan.stations.filter((station) => station.axis === axis).sort((a, b) => a.at - b.at);
  const indices = new Map(stations.map((station, index) => [station, index + 1]));
  const sets = new DisjointSets(stations.length + 1);
  const nodeOf = (station: Station): number => sets.leaderOf(indices.get(station) as number);
  const join = (a: Station, b: Station): void => sets.join(nodeOf(a), nodeOf(b));

  // Stations in one place are one, unless one is a centre that another view shows: nothing tells that they are in line.
  const isEnd = ({ at }: Station): boolean => ends.some((end) => Math.abs(end.at - at) < near);
  for (const [index, station] of stations.entries()) {
    const needsNoPlace = isEnd(station) && (subject.isAssembly || isGivenByDiameter(axis, subject));
    if (Math.abs(station.at - datum.at) < near || needsNoPlace) sets.join(0, index + 1);
    for (let before = index - 1; before >= 0 && station.at - stations[before].at < near; before--) {
      const other = stations[before];
      if (other.view === station.view || !(other.isCentre || station.isCentre) || isEnd(station)) join(other, station);
    }
  }
  const samePlace = sets.leaders().slice();
  const fellowsOf = (station: Station): Station[] =>
    stations.filter(
      (other, index) =>
        other.view === station.view &&
        samePlace[index + 1] === samePlace[indices.get(station) as number] &&
        Math.abs(other.at - station.at) < near,
    );

  const { turned, frame } = subject.features;
  const isAboutAxis = turned !== undefined && !isAlong(turned.axis, frame[axis]);
  const spans: Span[] = [];
  const links = plan.links.filter(({ from }) => from.axis === axis);
  const apply = ({ from, to, kind, between = [], side }: Link): void => {
    if (nodeOf(from) === nodeOf(to) && kind !== 'overall' && between.every((one) => nodeOf(one) === nodeOf(from)))
      return;
    for (const station of [to, ...between]) join(from, station);
    // What is even about a turned part's axis needs no place.
    if (isAboutAxis && Math.abs(from.at + to.at - 2 * datum.at) < near && !from.isCentre) sets.join(0, nodeOf(from));
    const as = kind === 'pitch' ? kind : undefined;
    const weight = kind === 'overall' ? 2 * ESSENTIAL : Math.min(from.weight, to.weight);
    if (kind !== 'known') spans.push({ view: from.view, axis, from: from.points, to: to.points, as, side, weight });
  };
  for (const kind of ORDER) for (const link of links) if (link.kind === kind && !givesWay(link)) apply(link);

  let leftOut = 0;
  const fromDatum = ({ at }: Station): number => Math.abs(at - datum.at);
  const looseIn = (view: SheetView): Station[][] => [
    ...grouped(
      stations.filter((station) => station.view === view && nodeOf(station) !== 0),
      nodeOf,
    ).values(),
  ];
  for (const view of new Set(stations.map((station) => station.view))) {
    const weightOf = (group: Station[]): number => Math.max(...group.map(({ weight }) => weight));
    const minor = looseIn(view)
      .filter((group) => weightOf(group) < ESSENTIAL)
      .sort((a, b) => weightOf(b) - weightOf(a));
    const dropped = new Set(minor.slice(MOST_MINOR).flat());
    leftOut += Math.max(0, minor.length - MOST_MINOR);
    const spared = links.filter((link) => givesWay(link) && link.from.view === view);
    const hasOrdinates =
      looseIn(view).length - sumOf(spared, ({ between }) => between?.length ?? 0.5) >= ORDINATES_FROM;
    if (!hasOrdinates) for (const link of spared) apply(link);
    for (const group of looseIn(view).filter(([first]) => !dropped.has(first))) {
      // A face is measured from the nearer flat end, as a depth or a thickness is; a centre always from the datum.
      const isFromEnd =
        !hasOrdinates && group.every(({ isCentre }) => !isCentre) && ends.some(({ at }) => at === datum.at);
      const starts = isFromEnd ? [datum, ...ends.filter(({ area }) => area > 0)] : [datum];
      const centres = group.filter(({ isCentre }) => isCentre);
      const pairs = starts.flatMap((start) =>
        (centres.length > 0 ? centres : group).map((station) => ({ start, station })),
      );
      const { start, station } =
        bestOf(pairs, (pair) => -Math.abs(pair.station.at - pair.start.at) - 1e-3 * fromDatum(pair.station)) ??
        pairs[0];
      const as = hasOrdinates ? 'ordinate' : undefined;
      const fellows = fellowsOf(station);
      const through = fellows.filter(({ isCentre }) => isCentre).map(({ points }) => points);
      spans.push({
        view,
        axis,
        from: start.pointsIn(view),
        to: fellows.flatMap(({ points }) => points),
        through,
        as,
        weight: weightOf(group),
      });
      sets.join(0, nodeOf(station));
    }
  }
  return { spans, leftOut };
}
