import { type InstancedMesh, Matrix4, type Mesh, type MeshStandardMaterial } from 'three';
import { materialsOf } from '../io/objects/materials.js';
import { addTo } from '../mesh/grouped.js';
import { principalValues } from '../mesh/moments.js';
import { placedMoments } from './shapes.js';

/** Copies of one mesh agree to within rounding; two meshings of one solid, which have one name, less well. */
const SAME_MESH = 1e-4;
const SAME_SOLID = 3e-3;
/** Below this, a shape's handedness may be that of its triangles only. */
const HANDED = 1e-3;

interface Kind {
  item: number;
  name: string;
  /** The name without the number that tells copies apart. */
  stem: string;
  colors: string;
  corners: number;
  /** Its size, as a logarithm, and then its proportions. No turn or move changes them. */
  measures: number[];
  hand: number;
}

/** A placed mesh, and the file's own mesh that it shows. */
interface Part {
  name: string;
  object: Mesh;
  source: Mesh;
}

export const copiesOf = ({ object }: Part): number =>
  (object as InstancedMesh).isInstancedMesh ? (object as InstancedMesh).count : 1;

export type ItemOf = (part: Part, instance?: number) => number;

/**
 * Parts are identical when they have one shape and size, are not mirror images, and agree in name or in the file's
 * colour. Most pictures need no numbers, so the shapes are compared only when the first is asked for.
 */
export function itemFinder(parts: readonly Part[]): ItemOf {
  let items: Map<Part, number[]> | undefined;
  return (part, instance = 0) => {
    items ??= numberItems(parts);
    return (items.get(part) as number[])[instance];
  };
}

function numberItems(parts: readonly Part[]): Map<Part, number[]> {
  const byShape = new Map<number, Kind[]>();
  const meshingsByName = new Map<string, Map<number, Kind>>();
  let count = 0;
  const itemOf = (kind: Kind): number => {
    const key = Math.round((kind.measures[0] + kind.measures[2]) / (2 * SAME_MESH));
    const meshings = meshingsByName.get(kind.name) ?? new Map<number, Kind>();
    const candidates = [...[key, key - 1, key + 1].flatMap((near) => byShape.get(near) ?? []), ...meshings.values()];
    const known = candidates.find((other) => areIdentical(kind, other));
    if (known) return known.item;
    kind.item = ++count;
    addTo(byShape, key, kind);
    meshingsByName.set(kind.name, meshings.set(kind.corners, kind));
    return count;
  };
  const matrix = new Matrix4();
  return new Map(
    parts.map((part) => {
      const { name, object, source } = part;
      const stem = name.replace(/[\s\d_.:#<>()[\]-]{1,16}$/, '');
      const colors = materialsOf(source)
        .map((material) => (material as MeshStandardMaterial).color?.getHex())
        .join();
      const corners = (object.geometry.index ?? object.geometry.attributes.position).count;
      const items = Array.from({ length: copiesOf(part) }, (_, instance) => {
        matrix.identity();
        (object as InstancedMesh).getMatrixAt?.(instance, matrix);
        return itemOf({ item: 0, name, stem, colors, corners, ...shapeOf(part, matrix.premultiply(object.matrix)) });
      });
      return [part, items];
    }),
  );
}

function shapeOf({ object }: Part, matrix: Matrix4): Pick<Kind, 'measures' | 'hand'> {
  const { area, spread, facing, skew } = placedMoments(object.geometry, matrix);
  const values = principalValues(spread);
  const squareSize = values[0] + values[1] + values[2] || 1;
  const lopsided = skew.clone().divideScalar(squareSize ** 1.5);
  const once = lopsided.clone().applyMatrix3(spread).divideScalar(squareSize);
  const twice = once.clone().applyMatrix3(spread).divideScalar(squareSize);
  const proportions = [...values.map((value) => value / squareSize), ...principalValues(facing), lopsided.length()];
  return {
    measures: [Math.log(squareSize) / 2, Math.log((area || 1) / squareSize) / 2, ...proportions],
    // Three directions that the shape itself fixes: a mirror changes the sign of the volume between them.
    hand: Math.cbrt(lopsided.dot(once.cross(twice))),
  };
}

function areIdentical(a: Kind, b: Kind): boolean {
  const isNamesake = a.name === b.name;
  if (!isNamesake && (a.corners !== b.corners || (a.stem !== b.stem && a.colors !== b.colors))) return false;
  if (a.hand * b.hand < -(HANDED ** 2)) return false;
  const tolerance = isNamesake && a.corners !== b.corners ? SAME_SOLID : SAME_MESH;
  return a.measures.every((measure, i) => Math.abs(measure - b.measures[i]) < tolerance);
}
