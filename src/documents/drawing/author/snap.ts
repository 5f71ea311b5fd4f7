import { Box3, type BufferGeometry, type Line3, type Matrix4, Vector3 } from 'three';
import { findEdges } from '../../../cad/features/index.js';
import type { Circle, Edges, Features } from '../../../cad/features/types.js';
import { bestOf, crossingOf, distanceAcross, isAlong, isSquareTo, offsetBy } from '../directions.js';
import { diagonalOf, stationsOf } from '../revision/stations.js';
import { isCentred, type Target } from './targets.js';
import { FEATURE_REACH, SIDEWAYS_WEIGHT, SNAP_REACH } from './thresholds.js';

export interface PlacedPart {
  geometry: BufferGeometry;
  matrix: Matrix4;
}

/** A point of the model. One on a straight edge is free to slide along `line`. */
export interface Snapped {
  point: Vector3;
  line?: Line3;
}

export function boxOf({ geometry, matrix }: PlacedPart): Box3 {
  if (!geometry.boundingBox) geometry.computeBoundingBox();
  return (geometry.boundingBox ?? new Box3()).clone().applyMatrix4(matrix);
}

const foundEdges = new WeakMap<PlacedPart, Edges>();

export function edgesOf(part: PlacedPart): Edges {
  if (!foundEdges.has(part)) foundEdges.set(part, findEdges(part.geometry, part.matrix));
  return foundEdges.get(part) as Edges;
}

/** Brings the ends of lengths onto the model, so that their numbers never come from the file. */
export class Snapper {
  readonly #stations: number[][];
  readonly #centres: Target[];
  readonly #diagonal: number;

  /** `taken` are the features that some dimension points at exactly, and so no other's that has moved. */
  constructor(
    private readonly features: Features,
    private readonly parts: PlacedPart[],
    targets: Target[],
    private readonly taken: Set<Target>,
    private readonly slack: number,
  ) {
    this.#stations = stationsOf(features);
    this.#centres = targets.filter(({ kind }) => isCentred(kind));
    this.#diagonal = diagonalOf(features);
  }

  /** With a direction, an edge counts only if all of it gives the same number. */
  snap(point: Vector3, along?: Vector3): Snapped | undefined {
    const reach = SNAP_REACH * this.#diagonal;
    const edges = this.#edgesNear(point, reach);
    const anchors = this.#anchorsOf(point, edges, along);
    const exact = anchors.find((anchor) => anchor.point.distanceTo(point) < this.slack);
    if (exact) return exact;
    const onPlane = along && (this.#toStation(point, along, this.slack) ?? this.#toEdgeLevel(point, along));
    const found = onPlane ?? this.#toCentre(point, along, 0) ?? (along && this.#slide(point, along));
    if (found) return { point: found };
    const costOf = (anchor: Snapped): number => {
      const offset = anchor.point.clone().sub(point);
      // A corner wins over the edges that meet in it.
      if (!along) return offset.length() + (anchor.line ? reach / 4 : 0);
      return Math.hypot(offset.dot(along), SIDEWAYS_WEIGHT * offset.cross(along).length());
    };
    const nearest = bestOf(anchors, (anchor) => -costOf(anchor));
    if (nearest && costOf(nearest) < reach) {
      const centre = this.#toCentre(nearest.point, along, 0);
      return centre ? { point: centre } : nearest;
    }
    const last =
      this.#toCentre(point, along, FEATURE_REACH * this.#diagonal) ?? (along && this.#toEnd(point, along, reach));
    return last && { point: last };
  }

  /** The nearest point of an edge that lies as far along, for an extension line to start from. */
  settle(point: Vector3, along: Vector3): Vector3 {
    const level = this.#anchorsOf(point, this.#edgesNear(point, this.#diagonal / 2), along)
      .map((anchor) => anchor.point)
      .filter((own) => Math.abs(own.dot(along) - point.dot(along)) < this.slack);
    const nearest = bestOf(level, (own) => -own.distanceTo(point)) ?? point;
    return offsetBy(nearest, along, point.dot(along) - nearest.dot(along));
  }

  /** Where two straight edges would meet but for a fillet or a chamfer. If `isExact`, the point must be there. */
  sharpCornerNear(point: Vector3, isExact: boolean): Vector3 | undefined {
    const reach = isExact ? this.slack : SNAP_REACH * this.#diagonal;
    const gapTo = (line: Line3, own: Vector3): number =>
      line.closestPointToPoint(own, false, new Vector3()).distanceTo(own);
    const lines = this.#edgesNear(point, SNAP_REACH * this.#diagonal).lines.filter(
      (line) => line.distanceSq() > 0 && gapTo(line, point) < reach,
    );
    const corners = lines.flatMap((line, at) =>
      lines.slice(at + 1).flatMap((other) => {
        const [way, otherWay] = [line, other].map((own) => own.delta(new Vector3()).normalize());
        if (isAlong(way, otherWay)) return [];
        const corner = crossingOf(line.start, way, other.start, otherWay);
        return gapTo(other, corner) < this.slack && corner.distanceTo(point) < reach ? corner : [];
      }),
    );
    return bestOf(corners, (corner) => -corner.distanceTo(point));
  }

  #edgesNear(point: Vector3, reach: number): Edges {
    const near = this.parts.filter((part) => this.parts.length === 1 || boxOf(part).distanceToPoint(point) < reach);
    const all = near.map(edgesOf);
    return {
      corners: all.flatMap(({ corners }) => corners),
      lines: all.flatMap(({ lines }) => lines),
      circles: all.flatMap(({ circles }) => circles),
    };
  }

  #anchorsOf(point: Vector3, { corners, lines, circles }: Edges, along?: Vector3): Snapped[] {
    const axes = this.#centres.filter(({ axis }) => along && isSquareTo(axis, along)).map((own) => footOn(own, point));
    const points = [
      ...corners,
      ...this.#centres.map(({ at }) => at),
      ...circles.flatMap((circle) => [circle.centre, ...rimPointsOf(circle, point, along)]),
      ...axes,
    ];
    const sliding = lines
      .filter((line) => line.distanceSq() > 0 && (!along || isSquareTo(line.delta(new Vector3()).normalize(), along)))
      .map((line) => ({ point: line.closestPointToPoint(point, true, new Vector3()), line }));
    return [...points.map((own) => ({ point: own })), ...sliding];
  }

  #stationsAlong(along: Vector3): number[] {
    const { frame, farthest } = this.features;
    const axis = frame.findIndex((own) => isAlong(own, along));
    if (axis >= 0) return this.#stations[axis].map((at) => at * Math.sign(frame[axis].dot(along)));
    return [along.clone().negate(), along].map((way) => farthest(way).dot(along));
  }

  #toStation(point: Vector3, along: Vector3, reach: number): Vector3 | undefined {
    const move = bestOf(
      this.#stationsAlong(along).map((at) => at - point.dot(along)),
      (own) => -Math.abs(own),
    );
    return move !== undefined && Math.abs(move) < reach ? offsetBy(point, along, move) : undefined;
  }

  /** A corner that a fillet has taken off still lies level with the edges beside it. */
  #toEdgeLevel(point: Vector3, along: Vector3): Vector3 | undefined {
    const reach = 2 * FEATURE_REACH * this.#diagonal;
    const isLevel = (line: Line3): boolean =>
      [line.start, line.end].every((end) => Math.abs(end.dot(along) - point.dot(along)) < this.slack) &&
      line.closestPointToPoint(point, true, new Vector3()).distanceTo(point) < reach;
    const line = this.#edgesNear(point, reach).lines.find(isLevel);
    return line && offsetBy(point, along, line.start.dot(along) - point.dot(along));
  }

  /** A point in a hole or on its rim means its centre. */
  #toCentre(point: Vector3, along: Vector3 | undefined, reach: number): Vector3 | undefined {
    const isWithin = (target: Target): boolean =>
      target.distanceTo(point) < widthOf(target) / 2 + this.slack ||
      (reach > 0 && !this.taken.has(target) && target.distanceTo(point) < Math.max(reach, 2 * target.size));
    const holes = this.#centres.filter(
      (own) => own.kind === 'hole' && (!along || isSquareTo(own.axis, along)) && isWithin(own),
    );
    const hole = bestOf(holes, (own) => -own.distanceTo(point));
    if (!hole) return undefined;
    const ends = [hole.at, offsetBy(hole.at, hole.axis, hole.hole?.depth ?? 0)];
    return bestOf(ends, (end) => -end.distanceTo(point));
  }

  /** A point on an edge or an axis that runs along the dimension is a corner that has moved. */
  #slide(point: Vector3, along: Vector3): Vector3 | undefined {
    const { corners, circles } = this.#edgesNear(point, this.#diagonal / 2);
    const coaxial = circles.filter(({ axis }) => isAlong(axis, along));
    const stops = [
      ...corners,
      ...coaxial.flatMap((circle) => [circle.centre, ...rimPointsOf(circle, point, along)]),
    ].filter((own) => distanceAcross(own, point, along) < this.slack);
    const stop = bestOf(stops, (own) => -own.distanceTo(point));
    if (!stop || stops.every((own) => own.distanceTo(stop) < this.slack)) return undefined;
    // The corner that was meant lies beyond a fillet or a chamfer.
    const { rounds, chamfers } = this.features;
    const blends = [...rounds.map(({ radius }) => radius), ...chamfers.flatMap(({ legs }) => legs)];
    const sharp = this.#toStation(stop, along, Infinity) as Vector3;
    return blends.some((size) => Math.abs(size - sharp.distanceTo(stop)) < this.slack) ? sharp : stop;
  }

  /** The end of a model that has no edges there, or that has become shorter. */
  #toEnd(point: Vector3, along: Vector3, reach: number): Vector3 | undefined {
    const ends = [along.clone().negate(), along].map((way) => ({ way, end: this.features.farthest(way) }));
    const isNear = ({ way, end }: (typeof ends)[0]): boolean =>
      point.dot(way) > end.dot(way) - reach &&
      point.distanceTo(end) < this.#diagonal &&
      point.dot(way) < end.dot(way) + this.#diagonal / 2;
    return ends.find(isNear)?.end;
  }
}

const widthOf = ({ size, hole }: Target): number =>
  Math.max(size, ...(hole?.near ?? []).map(({ diameter }) => diameter));

const footOn = ({ at, axis, hole }: Target, point: Vector3): Vector3 =>
  offsetBy(at, axis, Math.max(0, Math.min(hole?.depth ?? 0, point.clone().sub(at).dot(axis))));

/** Any point of a circle that is square to the dimension gives the same number. Of others, only the two furthest do. */
function rimPointsOf({ centre, axis, radius, points }: Circle, point: Vector3, along?: Vector3): Vector3[] {
  if (!along) return [];
  const isLevel = isAlong(axis, along);
  const spoke = (isLevel ? point.clone().sub(centre) : along.clone()).projectOnPlane(axis).setLength(radius);
  // An arc has a vertex near each of its points.
  const isOnArc = (own: Vector3): boolean => points.some((vertex) => vertex.distanceTo(own) < radius / 3);
  return (isLevel ? [1] : [-1, 1]).map((way) => offsetBy(centre, spoke, way)).filter(isOnArc);
}
