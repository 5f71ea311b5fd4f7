import { BufferAttribute, BufferGeometry, Color, Group, LineSegments, Matrix3, Matrix4, type Object3D } from 'three';
import type { Appearance, CadNode, CadPart, Piece } from '../../../cad/model.js';
import { CAD_FACE } from '../../../mesh/attributes.js';
import { type Brep, transformBrep } from '../../../mesh/brep.js';
import { checkLimit } from '../../../spec/faults.js';
import { once } from '../../../spec/once.js';
import { lineMaterial, surfaceMaterial } from '../../objects/materials.js';
import { nodeObject, placeBy } from '../../objects/placing.js';
import { shapedMesh } from '../../objects/polygon-mesh.js';

/** Instances of a part share a geometry, also where their colours differ but lie on the same faces. */
export function objectsOf(nodes: CadNode[]): Object3D {
  const material = once((key: string) => {
    const { color, opacity }: Appearance = JSON.parse(key);
    return surfaceMaterial({ color: color && new Color().fromArray(color), opacity });
  });
  const keyOf = once(({ color, opacity }: Appearance) => JSON.stringify({ color, opacity }));
  let [meshCount, triangleCount] = [0, 0];
  const numberOf = once((_mesh: Piece['mesh']) => meshCount++);
  const geometries = new Map<string, BufferGeometry>();

  const makerOf = once((part: CadPart): (() => Object3D) => {
    const { name } = part;
    if ('segments' in part) {
      const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(part.segments, 3));
      const paint = lineMaterial({ color: part.appearance.color && new Color().fromArray(part.appearance.color) });
      return () => Object.assign(new LineSegments(geometry, paint), { name });
    }
    const slotOf = new Map<string, number>();
    const slots = part.pieces.flatMap(({ appearances }) =>
      appearances.map(keyOf).map((key) => slotOf.get(key) ?? slotOf.set(key, slotOf.size).size - 1),
    );
    const key = JSON.stringify([part.pieces.map(({ mesh, matrix }) => [numberOf(mesh), matrix]), slots]);
    if (!geometries.has(key)) {
      for (const { mesh } of part.pieces) triangleCount += mesh.corners.length / 3;
      checkLimit('triangles', triangleCount);
      geometries.set(key, geometryOf(part.pieces, slots, slotOf.size));
    }
    return () => {
      const mesh = shapedMesh(name, geometries.get(key) as BufferGeometry, [...slotOf.keys()].map(material));
      Object.assign(mesh.userData, part.identity);
      return mesh;
    };
  });

  function build({ name, matrix, parts, children }: CadNode): Object3D {
    const drawn = parts.map((part) => makerOf(part)());
    const object = nodeObject(name, drawn, children.length > 0);
    if (matrix) placeBy(object, new Matrix4().fromArray(matrix));
    for (const child of children) object.add(build(child));
    return object;
  }
  const root = new Group();
  for (const node of nodes) root.add(build(node));
  return root;
}

/** `slots` holds the material of each face, piece after piece. Positions are still doubles. */
function geometryOf(pieces: Piece[], slots: number[], slotCount: number): BufferGeometry {
  const vertexCount = pieces.reduce((sum, { mesh }) => sum + mesh.faceOfVertex.length, 0);
  const [positions, normals] = [new Float64Array(3 * vertexCount), new Float32Array(3 * vertexCount)];
  const faces = new Float32Array(vertexCount);
  const cornersBySlot = Array.from({ length: slotCount }, (): number[] => []);
  const brep: Brep = { faces: [], edges: [] };
  let [firstVertex, firstFace] = [0, 0];
  for (const { mesh, matrix: elements } of pieces) {
    const { corners, faceOfVertex } = mesh;
    const [start, end] = [3 * firstVertex, 3 * firstVertex + mesh.positions.length];
    const matrix = elements && new Matrix4().fromArray(elements);
    positions.set(mesh.positions, start);
    normals.set(mesh.normals, start);
    if (matrix) {
      new BufferAttribute(positions.subarray(start, end), 3).applyMatrix4(matrix);
      new BufferAttribute(normals.subarray(start, end), 3).applyNormalMatrix(new Matrix3().getNormalMatrix(matrix));
    }
    for (let vertex = 0; vertex < faceOfVertex.length; vertex++)
      faces[firstVertex + vertex] = firstFace + faceOfVertex[vertex];
    const turn = matrix && matrix.determinant() < 0 ? 1 : 0;
    for (let at = 0; at < corners.length; at += 3) {
      const list = cornersBySlot[slots[firstFace + faceOfVertex[corners[at]]]];
      list.push(firstVertex + corners[at], firstVertex + corners[at + 1 + turn], firstVertex + corners[at + 2 - turn]);
    }
    if (mesh.brep) appendTables(brep, matrix ? transformBrep(mesh.brep, matrix) : mesh.brep);
    firstVertex += faceOfVertex.length;
    firstFace += mesh.faceCount;
  }
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
  if (normals.some(Boolean)) geometry.setAttribute('normal', new BufferAttribute(normals, 3));
  if (!pieces[0].mesh.isPlain) geometry.setAttribute(CAD_FACE, new BufferAttribute(faces, 1));
  if (brep.faces.length > 0) geometry.userData.brep = brep;
  const index = new Uint32Array(cornersBySlot.reduce((sum, { length }) => sum + length, 0));
  cornersBySlot.reduce((start, corners, slot) => {
    index.set(corners, start);
    if (slotCount > 1 && corners.length > 0) geometry.addGroup(start, corners.length, slot);
    return start + corners.length;
  }, 0);
  return geometry.setIndex(new BufferAttribute(index, 1));
}

function appendTables(whole: Brep, { faces, edges }: Brep): void {
  const first = whole.faces.length;
  for (const face of faces) whole.faces.push(face);
  for (const edge of edges) {
    const [near, far] = edge.faces;
    whole.edges.push(first === 0 ? edge : { ...edge, faces: [first + near, far < 0 ? far : first + far] });
  }
}
