import type { BufferAttribute, BufferGeometry, InstancedMesh, Material, Mesh, Object3D } from 'three';
import { materialsOf } from '../../io/objects/materials.js';
import { partIdsOf } from '../../lines/part-ids.js';
import { CAD_FACE } from '../../mesh/attributes.js';
import { topologyOf } from '../../mesh/topology/topology.js';
import { once } from '../../spec/once.js';
import { inkOptionsOf } from '../../spec/part.js';
import { posedWith } from '../../stage/send/snapshot.js';
import { digestOf } from '../digest.js';
import type { FigureView } from './layout/types.js';

// What each costly step of a figure depends on, for a `DocumentCache`. A key names what it leaves out and holds all the
// rest, so that a new setting costs time until it is listed here, and never gives a stale picture.

/** The tables of a CAD part are large, and never change. */
const tableDigests = new WeakMap<object, string>();

/** The shapes that a posed stage shows, whatever their colours: all that its lines and its balloons can see of it. */
export const shapesKeyOf = (scene: Object3D): string => contentKeyOf(scene, false);

export function viewKeyOf({ camera, ...place }: FigureView): unknown[] {
  camera.updateMatrixWorld();
  return [place, camera.matrixWorld, camera.projectionMatrix, camera.near, camera.far];
}

/** By content, since each staging makes its own objects, materials, cuts and guides. */
export function contentKeyOf(scene: Object3D, hasColors: boolean): string {
  scene.updateMatrixWorld();
  const ids = partIdsOf(scene);
  const shown: Mesh[] = [];
  scene.traverseVisible((object) => ('geometry' in object || 'isLight' in object) && shown.push(object as Mesh));
  const [geometryKey, descriptionKey] = [once(geometryKeyOf), once(digestOf)];
  const materialKey = once((material: Material) => materialKeyOf(material, hasColors));
  let count = 0;
  const numberOf = once((_: Material) => count++);
  // A crack or a fold between two parts of one material is no line. Closed CAD solids have neither.
  const sharingCounts = hasColors || !shown.every((mesh) => !mesh.isMesh || isCadSolid(mesh.geometry));
  return digestOf(
    shown.map((object) => {
      const { name, geometry, morphTargetInfluences, instanceMatrix, instanceColor, count } = object as InstancedMesh;
      const { lineColor, style, material, ...ink } = inkOptionsOf(object) || {};
      const materials = materialsOf(object);
      return [
        [ids.get(object), name, geometry && geometryKey(geometry), morphTargetInfluences, instanceMatrix?.array, count],
        posedWith(object).map(({ matrixWorld }) => matrixWorld.elements),
        materials.map((own) => [materialKey(own), sharingCounts ? numberOf(own) : materials.indexOf(own)]),
        [ink, descriptionKey(style), descriptionKey(material), hasColors && [lineColor, instanceColor?.array]],
      ];
    }),
  );
}

const isCadSolid = (geometry: BufferGeometry): boolean =>
  geometry.hasAttribute(CAD_FACE) && !topologyOf(geometry).isNonWatertight;

function geometryKeyOf({ index, attributes, morphAttributes, groups, userData }: BufferGeometry): string {
  const { brep, ...marks } = userData;
  if (brep && !tableDigests.has(brep)) tableDigests.set(brep, digestOf(brep));
  const valuesOf = ([name, attribute]: [string, unknown]): unknown[] => [
    name,
    ([attribute].flat() as BufferAttribute[]).map(({ array, itemSize }) => [array, itemSize]),
  ];
  const values = [attributes, morphAttributes].map((named) => Object.entries(named).map(valuesOf));
  return digestOf([index?.array, values, groups, marks, tableDigests.get(brep)]);
}

function materialKeyOf(material: Material, hasColors: boolean): string {
  const { uuid, version, _listeners, ...fields } = material as Material & Record<string, unknown>;
  const { color, emissive, userData, ...shape } = fields;
  return digestOf(hasColors ? fields : [shape, { ...userData, isPainted: undefined }]);
}
