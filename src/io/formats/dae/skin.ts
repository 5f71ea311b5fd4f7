import { Matrix4 } from 'three';
import { damaged, referred } from '../../../spec/faults.js';
import { Influences } from '../../animation/skinning.js';
import type { XmlElement } from '../../bytes/xml.js';
import type { Polygons } from '../../objects/polygon-mesh.js';
import { type Collada, namesOf, numbersOf } from './document.js';
import { rowMajor } from './motion.js';

export interface DaeSkin {
  jointNames: string[];
  /** One for each joint, and a last for vertices that no joint moves. */
  jointsFromMesh: Matrix4[];
  attributes: Polygons['attributes'];
}

export function readSkin(document: Collada, skin: XmlElement, vertexCount: number): DaeSkin {
  const jointNames = namesOf(document.input(skin.first('joints'), 'JOINT'));
  const inverses = document.pool(
    referred(document.input(skin.first('joints'), 'INV_BIND_MATRIX'), 'bind matrices'),
  ).values;
  const shape = numbersOf(skin.first('bind_shape_matrix'));
  const bindShape = shape.length === 16 ? rowMajor(shape) : new Matrix4();

  const table = referred(skin.first('vertex_weights'), 'skin weights');
  const weights = document.pool(referred(document.input(table, 'WEIGHT'), 'skin weights')).values;
  const [jointAt, weightAt] = ['JOINT', 'WEIGHT'].map((semantic) =>
    Number(table.all('input').find(({ attributes }) => attributes.semantic === semantic)?.attributes.offset),
  );
  const stride = Math.max(jointAt, weightAt) + 1;
  const pairs = numbersOf(table.first('v'));
  const influences = new Influences(vertexCount);
  let at = 0;
  for (const [vertex, count] of numbersOf(table.first('vcount')).entries()) {
    if (!(stride > 1 && at + count * stride <= pairs.length)) throw damaged('the weights of a skin do not add up');
    for (let pair = 0; pair < count; pair++, at += stride) {
      const joint = pairs[at + jointAt];
      influences.add(vertex, joint < 0 ? jointNames.length : joint, weights[pairs[at + weightAt]]);
    }
  }
  const jointsFromMesh = [
    ...jointNames.map((_, joint) => rowMajor(inverses, 16 * joint).multiply(bindShape)),
    bindShape,
  ];
  return { jointNames, jointsFromMesh, attributes: influences.pools(jointNames.length) };
}
