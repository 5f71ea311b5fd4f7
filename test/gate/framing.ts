import { readFile } from 'node:fs/promises';
import { type Matrix4, type OrthographicCamera, Vector2, Vector3 } from 'three';
import { loadModel, parseScene, stage } from '../../dist/figure.js';
import { tessellator } from '../support/tessellator.js';
import type { Polyline } from './polyline.js';

export interface Framing {
  worldFromView: Matrix4;
  mmPerPx: number;
  /** Takes a line in millimetres along the view's x and y, from the world's origin. */
  toPicture(line: Polyline): Polyline;
}

/** Where the default camera of each view puts a model whose unit is the millimetre. Nothing is fitted. */
export async function framingsOf(source: string, views: string[]): Promise<Framing[]> {
  const resolver = { read: (path: string) => readFile(path) };
  const model = await loadModel(source, resolver, { normals: false, tessellator });
  const framingOf = async (view: string): Promise<Framing> => {
    const scene = await parseScene({ version: 1, models: [{ source }], camera: { view } }, { resolver });
    const { left, top, bottom, matrixWorld, matrixWorldInverse } = stage(scene, [model]).camera as OrthographicCamera;
    const origin = new Vector3().applyMatrix4(matrixWorldInverse);
    const mmPerPx = (top - bottom) / scene.size.height;
    return {
      worldFromView: matrixWorld,
      mmPerPx,
      toPicture: (line) =>
        line.map(({ x, y }) => new Vector2(origin.x + x - left, top - origin.y - y).divideScalar(mmPerPx)),
    };
  };
  return Promise.all(views.map(framingOf));
}
