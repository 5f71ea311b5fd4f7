import { BufferAttribute, BufferGeometry, type Material, Matrix3, Matrix4, Mesh, Vector3 } from 'three';
import { materialsOf } from '../../io/objects/materials.js';
import { addTo, grouped } from '../../mesh/grouped.js';
import { cornersOf, floatsOf } from '../../mesh/read-attribute.js';
import { once } from '../../spec/once.js';
import type { Part } from '../instances.js';
import { partsMatching } from '../names.js';
import { type Face, type FacedSolid, placesKey } from './solids.js';

const ATTRIBUTES = ['position', 'normal', 'color', 'uv', 'uv1', 'uv2', 'uv3'];

/** Copies of a part share their geometry, and with it all that is worked out about it. */
const cache = new WeakMap<BufferGeometry, Map<string, BufferGeometry>>();

/**
 * Makes one part of each solid's faces, once the scene's rules are applied to them. Each face keeps its colour. One
 * that a rule sets apart in any other way, or that the camera is to frame by its own name, stays a mesh of its own,
 * but is listed with its solid unless it has a label of its own.
 */
export function joinFaces(parts: Part[], solids: FacedSolid[], framed: readonly string[] = []): Part[] {
  let count = 0;
  const idOf = once((_value: unknown) => count++);
  const ruleKey = ({ part }: Face): string =>
    JSON.stringify(
      Object.entries({ ...part.rule, hidden: Boolean(part.rule.hidden) })
        .filter(([key]) => key !== 'color' && key !== 'pattern' && (key !== 'isAccented' || part.rule.isAccented))
        .map(([key, value]) => [key, key === 'style' || key === 'material' ? idOf(value) : value])
        .sort(),
    );
  const framings = framed.map((pattern) => ({
    stem: pattern.replace(/#\d+$/, ''),
    faces: new Set(partsMatching(pattern, parts)),
  }));
  const replaced = new Map<Part, Part[]>();
  for (const solid of solids) {
    const apart = framings.filter(({ stem }) => partsMatching(stem, [solid]).length === 0);
    const free = solid.faces.filter(({ part }) => !apart.some(({ faces }) => faces.has(part)));
    const [faces = []] = [...grouped(free, ruleKey).values()].sort((a, b) => b.length - a.length);
    const whole = faces.length < solid.faces.length ? joinedPart(solid) : undefined;
    const { label } = (faces[0] ?? solid.faces[0]).part.rule;
    for (const { part } of solid.faces) if (part.rule.label === label) replaced.set(part, [{ ...part, whole }]);
    if (faces.length < 2) continue;
    for (const { part } of faces) replaced.set(part, []);
    replaced.set(faces[0].part, [{ ...joinedPart({ ...solid, faces }), whole }]);
  }
  return parts.flatMap((part) => replaced.get(part) ?? part);
}

function joinedPart({ name, numberedAfter, path, ancestors, holder, faces }: FacedSolid): Part {
  const [{ part: first, holderFromFace }] = faces;
  const looks = new Map<string, { slot: number; material: Material; color: Part['rule']['color'] }>();
  const slots = faces.map(({ part: { object, rule } }) =>
    materialsOf(object).map((material) => {
      const key = `${material.uuid} ${rule.color}`;
      const look = looks.get(key) ?? { slot: looks.size, material, color: rule.color };
      looks.set(key, look);
      return look.slot;
    }),
  );
  const nodeFromObject = new Matrix4().copyPosition(holderFromFace);
  const known = cache.get(first.object.geometry) ?? new Map<string, BufferGeometry>();
  const key = `${slots} ${placesKey(faces)}`;
  const geometry = known.get(key) ?? mergeFaces(faces, slots, nodeFromObject.clone().invert());
  cache.set(first.object.geometry, known.set(key, geometry));

  const materials = [...looks.values()].map(({ material }) => material);
  const source = Object.assign(new Mesh(geometry, materials.length > 1 ? materials : materials[0]), { name });
  const colors = [...looks.values()].map(({ color }) => color);
  const isOneColor = colors.every((color) => String(color) === String(colors[0]));
  return {
    ...first,
    name,
    numberedAfter,
    path,
    ancestors,
    source,
    object: source.clone(),
    node: first.rig.nodeOf(holder),
    nodeFromObject,
    offset: new Vector3(),
    rule: { ...first.rule, color: isOneColor ? colors[0] : undefined },
    faceColors: isOneColor ? undefined : colors,
  };
}

/** `slots` gives, for each material of each face, its place among the joined part's. */
function mergeFaces(faces: Face[], slots: number[][], objectFromHolder: Matrix4): BufferGeometry {
  const geometries = faces.map(({ part }) => part.object.geometry);
  const vertexCount = geometries.reduce((sum, { attributes }) => sum + attributes.position.count, 0);
  const merged = new BufferGeometry();
  for (const name of ATTRIBUTES) {
    const itemSize = geometries.reduce((most, { attributes }) => Math.max(most, attributes[name]?.itemSize ?? 0), 0);
    if (itemSize > 0)
      merged.setAttribute(
        name,
        new BufferAttribute(new Float32Array(itemSize * vertexCount).fill(Number(name === 'color')), itemSize),
      );
  }
  const runs = new Map<number, Uint32Array[]>();
  let firstVertex = 0;
  for (const [face, geometry] of geometries.entries()) {
    const matrix = objectFromHolder.clone().multiply(faces[face].holderFromFace);
    for (const [name, target] of Object.entries(merged.attributes)) {
      if (!geometry.hasAttribute(name)) continue;
      const { itemSize } = geometry.attributes[name];
      const own = new BufferAttribute(floatsOf(geometry.attributes[name]).slice(), itemSize);
      if (name === 'position') own.applyMatrix4(matrix);
      if (name === 'normal') own.applyNormalMatrix(new Matrix3().getNormalMatrix(matrix));
      for (let at = 0; at < own.array.length; at++)
        target.array[(firstVertex + Math.floor(at / itemSize)) * target.itemSize + (at % itemSize)] = own.array[at];
    }
    const groups = slots[face].length > 1 ? geometry.groups : [{ start: 0, count: Infinity, materialIndex: 0 }];
    for (const group of groups) {
      const corners = cornersOf(geometry, group).map((vertex) => firstVertex + vertex);
      if (matrix.determinant() < 0) corners.reverse();
      addTo(runs, slots[face][group.materialIndex ?? 0], corners);
    }
    firstVertex += geometry.attributes.position.count;
  }
  const index = new Uint32Array([...runs.values()].flat().reduce((sum, { length }) => sum + length, 0));
  const hasSeveralSlots = slots.flat().some((slot) => slot > 0);
  let end = 0;
  for (const [slot, own] of runs) {
    const start = end;
    for (const corners of own) {
      index.set(corners, end);
      end += corners.length;
    }
    if (hasSeveralSlots) merged.addGroup(start, end - start, slot);
  }
  return merged.setIndex(new BufferAttribute(index, 1));
}
