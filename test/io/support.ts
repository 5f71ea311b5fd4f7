import { readFile } from 'node:fs/promises';
import { AnimationMixer, type Mesh, type Object3D, Triangle, Vector3 } from 'three';
import { type LoadOptions, loadModel } from '../../src/io/index.js';
import { InkwrightError } from '../../src/spec/errors.js';
import { corpusPath } from '../support/corpus.js';
import { type Content, resolverOf } from './writers/shapes.js';

/** Loads the first of these files. */
export const load = (files: Record<string, Content>, options?: LoadOptions) =>
  loadModel(Object.keys(files)[0], resolverOf(files), options);

export const loadFromDisk = (path: string, options?: LoadOptions) =>
  loadModel(
    path,
    { read: (file) => readFile(file).catch(() => Promise.reject(new InkwrightError(`${file}: no such file`))) },
    options,
  );

export const loadCorpus = (file: string, options?: LoadOptions) => loadFromDisk(corpusPath(file), options);

/** The message of the InkwrightError that loading ends in. */
export async function refusal(files: Record<string, Content>) {
  const error = await load(files).then(
    () => new Error('it loaded'),
    (thrown) => thrown,
  );
  if (!(error instanceof InkwrightError)) throw error;
  return error.message;
}

export const meshesOf = (root: Object3D) => root.getObjectsByProperty('isMesh', true) as Mesh[];

export const colorsOf = (mesh: Mesh) => [mesh.material].flat().map(({ color }) => color.getHexString());

/** The tree of names: a mesh is its name, a group an object. */
export const outline = (object: Object3D): unknown[] =>
  object.children.map((child) => ((child as Mesh).isMesh ? child.name : { [child.name]: outline(child) }));

/** Every triangle as it is posed in the world, with the normals stored at its corners. */
export function trianglesIn(root: Object3D) {
  root.updateMatrixWorld(true);
  return meshesOf(root).flatMap((mesh) => {
    const { index, attributes } = mesh.geometry;
    return Array.from({ length: (index ?? attributes.position).count / 3 }, (_, triangle) => {
      const vertices = [0, 1, 2].map((corner) => index?.getX(3 * triangle + corner) ?? 3 * triangle + corner);
      const points = vertices.map((vertex) =>
        mesh.getVertexPosition(vertex, new Vector3()).applyMatrix4(mesh.matrixWorld),
      );
      const normals = vertices.map(
        (vertex) => attributes.normal && new Vector3().fromBufferAttribute(attributes.normal, vertex),
      );
      return { points, normals: normals as Vector3[], face: new Triangle(...points) };
    });
  });
}

export const areaOf = (root: Object3D) => trianglesIn(root).reduce((sum, { face }) => sum + face.getArea(), 0);

export function pose(root: Object3D, clip: Parameters<AnimationMixer['clipAction']>[0], timeS: number) {
  const mixer = new AnimationMixer(root);
  mixer.clipAction(clip)?.play();
  mixer.setTime(timeS);
  root.updateMatrixWorld(true);
}

export function seededRandom(seed: number) {
  let state = seed;
  return (below: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}
