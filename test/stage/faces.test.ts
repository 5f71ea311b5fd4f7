import { BufferGeometry, CircleGeometry, CylinderGeometry, Float32BufferAttribute, RingGeometry, Vector3 } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { describe, expect, test } from 'vitest';
import { listItems } from '../../src/documents/parts-list.js';
import { box, fanned } from '../io/writers/shapes.js';
import { group, part, staged, worldVertices } from './support.js';

const bare = (geometry) =>
  (geometry.index ? geometry.toNonIndexed() : geometry).deleteAttribute('uv').deleteAttribute('normal');

function boxFaces(corner: number[], sides = [2, 1, 2]) {
  const { points, faces } = box('', corner, sides);
  return faces.map((face) => {
    const corners = fanned({ faces: [face] })
      .flat()
      .flatMap((vertex) => points[vertex]);
    return new BufferGeometry().setAttribute('position', new Float32BufferAttribute(corners, 3));
  });
}

/** Each face has its own number of sides, so that no two share their vertices. */
function wheelFaces(y: number, radius: number, bore = 0) {
  const end = (sides: number, sign: number) =>
    (bore ? new RingGeometry(bore, radius, sides) : new CircleGeometry(radius, sides))
      .rotateX((-sign * Math.PI) / 2)
      .translate(0, sign / 2, 0);
  const wall = (size: number, sides: number) => new CylinderGeometry(size, size, 1, sides, 1, true);
  const faces = [end(17, 1), end(23, -1), wall(radius, 29), ...(bore ? [wall(bore, 19).scale(-1, 1, 1)] : [])];
  return faces.map((face) => bare(face).translate(0, y, 0));
}

const meshes = (faces, stem = 'Face') =>
  faces.map((face, at) => part(`${stem}${at + 1}`, face, [0, 0, 0], at ? '#888888' : '#0000ff'));
const names = ({ parts }) => parts.map(({ name }) => name);
const colorsOf = ({ mesh }) => [...new Set([mesh.material].flat().map(({ color }) => color.getHexString()))];
const corners = ({ parts }) =>
  worldVertices(parts)
    .map((point) => [...point].map((value) => Math.round(value * 1e3) + 0).join())
    .sort();
const LISTED = { callouts: true };

describe('a mesh for each face', () => {
  const stack = () => [
    group('Base', ...meshes(boxFaces([0, 0, 0]))),
    group('Lid', group('Body1', ...meshes(boxFaces([0, 1, 0], [2, 0.5, 2])))),
  ];

  test('under a named node is one part of that name, with the colours of its faces', () => {
    const { parts } = staged(stack(), LISTED);
    expect(parts.map(({ name, item }) => [name, item])).toEqual([
      ['Base', 1],
      ['Lid', 2],
    ]);
    expect(colorsOf(parts[0])).toEqual(['0000ff', '888888']);
  });

  test('explodes as solids', () => {
    const [base, lid] = staged(stack(), { explode: 1 }).parts.map(({ mesh }) =>
      new Vector3().setFromMatrixPosition(mesh.matrixWorld),
    );
    expect(lid.y - base.y).toBeGreaterThan(0.2);
  });

  test('stays where it was, through wrappers, turns and mirrors', () => {
    const model = () => {
      const wrapped = meshes(boxFaces([0, 0, 0])).map((face, at) => {
        face.geometry.translate(-at, 0, 0).scale(at % 2 ? -1 : 1, 1, 1);
        face.scale.x = at % 2 ? -1 : 1;
        return group('', face).translateX(at);
      });
      return [
        group('Block', ...wrapped)
          .rotateY(0.5)
          .translateZ(3),
      ];
    };
    expect(names(staged(model(), LISTED))).toEqual(['Block']);
    expect(corners(staged(model(), LISTED))).toEqual(corners(staged(model())));
  });

  test('with no node for each part, is sorted into solids that touch face to face', () => {
    const model = () => meshes([...boxFaces([0, 0, 0]), ...boxFaces([0, 1, 0]), ...boxFaces([2, 0, 0])]);
    const stage = staged(model(), { ...LISTED, parts: [{ pattern: 'model 2', color: [1, 0, 0, 1] }] });
    expect(names(stage)).toEqual(['model 1', 'model 2', 'model 3']);
    expect(corners({ parts: [stage.parts[1]] })).toEqual(corners(staged(meshes(boxFaces([0, 1, 0])))));
    expect(colorsOf(stage.parts[1])).toEqual(['ff0000']);
  });

  test('with no node for each part, takes the name that its faces share', () => {
    const model = [...meshes(boxFaces([0, 0, 0]), 'Base_'), ...meshes(boxFaces([0, 1, 0]), 'Lid.00')];
    expect(names(staged(model, LISTED))).toEqual(['Base', 'Lid']);
  });

  test('can still be coloured, hidden and framed by its own name', () => {
    const red = staged(stack(), { ...LISTED, parts: [{ pattern: 'Base/Face2', color: [1, 0, 0, 1] }] });
    expect([names(red), colorsOf(red.parts[0])]).toEqual([
      ['Base', 'Lid'],
      ['0000ff', 'ff0000', '888888'],
    ]);
    const { parts } = staged(stack(), { ...LISTED, parts: [{ pattern: 'Base/Face2', hidden: true }] });
    expect(parts.map(({ name, hidden }) => [name, hidden])).toEqual([
      ['Base', false],
      ['Face2', true],
      ['Lid', false],
    ]);
    expect(names(staged(stack(), { ...LISTED, camera: { frame: ['Base/Face2', 'Lid'] } }))).toEqual([
      'Base',
      'Face2',
      'Lid',
    ]);
  });

  test.each([{ hidden: true }, { highlight: true }])('is listed as before when one face is %o', (rule) => {
    const model = ['A', 'B', 'A', 'C'].map((name, at) => group(name, ...meshes(boxFaces([5 * at, 0, 0]))));
    const { parts } = staged(model, { ...LISTED, parts: [{ pattern: 'A/Face1#1', ...rule }] });
    expect(listItems(parts).map(({ text, name, quantity }) => [text, name, quantity].join())).toEqual([
      '1,A,2',
      '2,B,1',
      '3,C,1',
    ]);
  });

  test('is not joined to sheets that close nothing', () => {
    const [back, , floor, , side] = boxFaces([0, 0, 0]);
    expect(
      names(staged([group('Room', part('Back', back), part('Floor', floor), part('Side', side))], LISTED)),
    ).toHaveLength(3);
  });
});

describe('patches whose borders do not match', () => {
  // Two wheels lie on each other, and a plug fills the bore of the first, flush at both ends.
  const solids = () => [wheelFaces(0, 5, 1), wheelFaces(1, 3, 1.5), wheelFaces(0, 0.98)];
  const triangleCounts = ({ parts }) => parts.map(({ mesh }) => mesh.geometry.index.count / 3);
  const expected = solids().map((faces) => mergeGeometries(faces).attributes.position.count / 3);

  test('close into solids within one mesh', () => {
    expect(triangleCounts(staged([part('gears', mergeGeometries(solids().flat()))], LISTED))).toEqual(expected);
  });

  test('close into solids as separate meshes', () => {
    expect(triangleCounts(staged(meshes(solids().flat()), LISTED))).toEqual(expected);
  });
});
