import { Box3, type Vector3 } from 'three';
import type { Brep, BrepEdge } from '../../mesh/brep.js';
import { addTo } from '../../mesh/grouped.js';
import { subdivided } from '../geometry/b-spline.js';
import { edgeCurveOf, polyline, type TrueCurve } from '../geometry/curves.js';
import { pointOf } from '../geometry/placement.js';
import { surfaceOf, type TrueSurface } from '../geometry/surfaces.js';
import type { Units } from '../geometry/units.js';
import type { Entity } from '../part21/file.js';
import { continuityOf } from './continuity.js';
import { edgesOf, loopsOf, surfaceEntityOf } from './faces.js';

export interface TrueFace {
  surface?: TrueSurface;
  /** Of points on its edges. */
  box: Box3;
}

interface TrueEdge {
  curve: TrueCurve;
  path: Vector3[];
  faces: number[];
}

/** How many chords stand for an edge. */
const CHORDS = { line: 1, circle: 4, ellipse: 4, freeform: 8 };
/** The rims of two faces that lie closer than this are one edge. */
const SEWING_MM = 0.01;

/** The surfaces of these faces, and the edges between them. Seams, which have one face on both sides, are left out. */
export function readBrep(entities: Entity[], units: Units): { brep: Brep; faces: TrueFace[] } {
  const edges = new Map<number | string, TrueEdge | undefined>();
  const faces = entities.map((face, place): TrueFace => {
    const box = new Box3();
    for (const [key, read] of loopsOf(face).flatMap((loop) => sidesOf(loop, units))) {
      if (!edges.has(key)) edges.set(key, edgeAlong(read()));
      const edge = edges.get(key);
      edge?.faces.push(place);
      for (const point of edge?.path ?? []) box.expandByPoint(point);
    }
    return { surface: surfaceOf(surfaceEntityOf(face), units), box };
  });
  const listed = sewn([...edges.values()].filter((edge) => edge !== undefined)).flatMap(
    ({ curve, path, faces: users }): BrepEdge[] => {
      const [first, ...others] = new Set(users);
      return (users.length === 1 ? [-1] : others).map((other) => {
        const [near, far] = [faces[first].surface, faces[other]?.surface];
        const continuity = near && far ? continuityOf(curve, near, far) : 'sharp';
        return { curve: curve.form, faces: [first, other], continuity, path: path.map((point) => point.toArray()) };
      });
    },
  );
  return { brep: { faces: faces.map(({ surface }) => surface?.form ?? { type: 'freeform' }), edges: listed }, faces };
}

/** Each side of a loop, under a key that the face across it has too. */
function sidesOf(loop: Entity, units: Units): [key: number | string, read: () => TrueCurve | undefined][] {
  if (loop.type !== 'POLY_LOOP') return edgesOf(loop).map((edge) => [edge.id, () => edgeCurveOf(edge, units)]);
  return loop.entities(1).map((corner, place, corners) => {
    const ends = [corner, corners[(place + 1) % corners.length]].sort((a, b) => a.id - b.id);
    return [`${ends[0].id} ${ends[1].id}`, () => polyline(ends.map((end) => pointOf(end, units)))];
  });
}

function edgeAlong(curve: TrueCurve | undefined): TrueEdge | undefined {
  if (!curve) return undefined;
  const path = subdivided([0, curve.breaks[curve.breaks.length - 1]], CHORDS[curve.form.type]).map((t) => curve.at(t));
  return { curve, path, faces: [] };
}

/** Loose faces each have their own copy of an edge. Those whose ends and middles coincide become one. */
function sewn(edges: TrueEdge[]): TrueEdge[] {
  const rims = new Map<number, TrueEdge[]>();
  return edges.filter((edge) => {
    if (edge.faces.length !== 1) return true;
    const [start, end] = [edge.path[0], edge.path[edge.path.length - 1]];
    // Along a slanted axis, so that few rims of a boxy part share a cell.
    const cell = Math.floor(
      (0.13 * (start.x + end.x) + 0.17 * (start.y + end.y) + 0.19 * (start.z + end.z)) / SEWING_MM,
    );
    const twin = [cell, cell - 1, cell + 1]
      .flatMap((own) => rims.get(own) ?? [])
      .find((other) => other.faces.length === 1 && coincide(edge, other));
    if (twin) twin.faces.push(edge.faces[0]);
    else addTo(rims, cell, edge);
    return !twin;
  });
}

function coincide(a: TrueEdge, b: TrueEdge): boolean {
  const isNear = (one: Vector3, other: Vector3): boolean => one.distanceTo(other) < SEWING_MM;
  const [ends, others] = [a, b].map(({ path }) => [path[0], path[path.length - 1]]);
  if (![0, 1].some((first) => isNear(ends[0], others[first]) && isNear(ends[1], others[1 - first]))) return false;
  const middle = a.curve.at(a.curve.breaks[a.curve.breaks.length - 1] / 2);
  const t = b.curve.parameterOf(middle);
  return t <= b.curve.breaks[b.curve.breaks.length - 1] && isNear(middle, b.curve.at(t));
}
