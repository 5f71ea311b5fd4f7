import { Box3, Vector3 } from 'three';
import { measureFaces } from '../../mesh/fields/normals.js';
import { grouped } from '../../mesh/grouped.js';
import { triangulatePolygon } from '../../mesh/polygons.js';
import { nextCorner } from '../../mesh/topology/half-edges.js';
import { overhang } from '../brep/pairing.js';
import type { TrueFace } from '../brep/tables.js';
import type { Patch } from './occt.js';

/** Of a face's size: triangles that fall short of its edges by more than this have failed. */
const SHORTFALL = 0.25;
/** Of the square of a flat face's size: triangles with less area than this are slivers along its outline. */
const SLIVER_AREA = 1e-5;
/** Of an outline's area: a smaller loop is a flaw in a neighbour's rim. */
const SPECK_AREA = 1e-4;
/** Of a face's size: how far from its plane its neighbours' rims may lie. */
const OFF_PLANE = 2e-3;

export interface FacePatch extends Patch {
  face: number;
}

type Side = [from: Vector3, to: Vector3];

const keyOf = ({ x, y, z }: Vector3): string => `${x} ${y} ${z}`;

/**
 * On a flawed outline OpenCascade gives a face no triangles, or a few slivers. A flat one is filled between its
 * neighbours' rims instead. `partial` lists the others that have slivers, and leave a hole.
 */
export function repairFailedFaces(given: FacePatch[], faces: TrueFace[]): { patches: FacePatch[]; partial: number[] } {
  const boxes = faces.map(() => new Box3());
  const areas = new Float64Array(faces.length);
  for (const { face, positions, corners } of given) {
    boxes[face].union(new Box3().setFromArray(positions));
    if (faces[face].surface?.form.type !== 'plane') areas[face] = Infinity;
    else areas[face] += measureFaces(positions, corners).areas.reduce((sum, area) => sum + area, 0);
  }
  const sizeOf = (face: number): number => faces[face].box.getSize(new Vector3()).length();
  const hasFailed = (face: number): boolean =>
    areas[face] <= SLIVER_AREA * sizeOf(face) ** 2 || overhang(faces[face].box, boxes[face]) > SHORTFALL * sizeOf(face);
  const failed = new Set([...faces.keys()].filter(hasFailed));
  if (failed.size === 0) return { patches: given, partial: [] };
  const patches = given.filter(({ face }) => !failed.has(face));
  const rims = openSides(patches);
  const holes = openSides(given);
  const partial: number[] = [];
  for (const face of failed) {
    const { surface, box } = faces[face];
    const near = box.clone().expandByScalar(SHORTFALL * sizeOf(face));
    const liesOnIt = (point: Vector3): boolean =>
      near.containsPoint(point) && Math.abs(surface?.footOf(point).distance ?? 0) < OFF_PLANE * sizeOf(face);
    const filling = surface?.form.type === 'plane' && filled(rims.filter((side) => side.every(liesOnIt)));
    if (filling) patches.push({ ...filling, face });
    else {
      patches.push(...given.filter((patch) => patch.face === face));
      if (!boxes[face].isEmpty() && holes.some((side) => side.every(liesOnIt))) partial.push(face);
    }
  }
  return { patches, partial };
}

/** The sides of triangles that have none across them, each running as the missing one's would. */
function openSides(patches: Patch[]): Side[] {
  const open = new Map<string, Side>();
  for (const { positions, corners } of patches) {
    for (let corner = 0; corner < corners.length; corner++) {
      const [to, from] = [corner, nextCorner(corner)].map((own) =>
        new Vector3().fromArray(positions, 3 * corners[own]),
      );
      const [start, end] = [keyOf(from), keyOf(to)];
      if (start !== end && !open.delete(`${end} ${start}`)) open.set(`${start} ${end}`, [from, to]);
    }
  }
  return [...open.values()];
}

/** Undefined unless the sides close into one outline, with holes that run the other way. */
function filled(sides: Side[]): Patch | undefined {
  const loops = (loopsOf(sides) ?? []).map((points) => {
    const spokes = points.map((point) => point.clone().sub(points[0]));
    const area = new Vector3();
    for (let at = 1; at < spokes.length; at++) area.add(spokes[at - 1].clone().cross(spokes[at]));
    return { points, area };
  });
  const [outline, ...others] = loops.sort((a, b) => b.area.length() - a.area.length());
  const holes = others.filter(({ area }) => area.length() > SPECK_AREA * outline.area.length());
  if (!outline || holes.some(({ area }) => area.dot(outline.area) > 0)) return undefined;
  const positions = Float64Array.from(
    [outline, ...holes].flatMap(({ points }) => points.flatMap((point) => point.toArray())),
  );
  let count = 0;
  const [rim, ...inner] = [outline, ...holes].map(({ points }) => points.map(() => count++));
  return { positions, corners: Uint32Array.from(triangulatePolygon(positions, rim, inner)) };
}

/** A walk that comes back to one of its points has closed a loop. Undefined if one finds no way on. */
function loopsOf(sides: Side[]): Vector3[][] | undefined {
  const unused = grouped(sides, ([from]) => keyOf(from));
  const loops: Vector3[][] = [];
  for (const [start, leaving] of unused) {
    const path: Vector3[] = [];
    const places = new Map<string, number>();
    for (let at = start; path.length > 0 || leaving.length > 0; ) {
      const side = unused.get(at)?.pop();
      if (!side) return undefined;
      places.set(at, path.push(side[0]) - 1);
      at = keyOf(side[1]);
      if (!places.has(at)) continue;
      loops.push(path.splice(places.get(at) as number));
      for (const point of loops[loops.length - 1]) places.delete(keyOf(point));
    }
  }
  return loops;
}
