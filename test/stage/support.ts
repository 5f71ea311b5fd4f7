import { BoxGeometry, Group, LatheGeometry, Line3, Mesh, MeshStandardMaterial, Vector2, Vector3 } from 'three';
import type { Model } from '../../src/io/model.js';
import type { Scene } from '../../src/spec/scene.js';
import { stage } from '../../src/stage/index.js';

export function part(name, geometry, position = [0, 0, 0], color = '#888888') {
  const mesh = new Mesh(geometry, new MeshStandardMaterial({ color }));
  mesh.name = name;
  mesh.position.fromArray(position);
  return mesh;
}

export const box = (name, size = [1, 1, 1], position = [0, 0, 0]) => part(name, new BoxGeometry(...size), position);

export function group(name, ...children) {
  return Object.assign(new Group().add(...children), { name });
}

export function modelOf(objects, more: Partial<Model> = {}): Model {
  const root = new Group();
  for (const object of objects) root.add(object);
  return { name: 'model', root, clips: [], up: 'y', warnings: [], ...more };
}

export function sceneOf({ camera = {}, animation = {}, parts = [], ...more } = {}): Scene {
  return {
    name: 'figure',
    models: [{ source: 'model.glb', parts }],
    camera: { projection: 'orthographic', view: 'iso', ...camera },
    parameters: {},
    size: { width: 800, height: 600 },
    hiddenLines: 'none',
    lighting: 'deferred',
    showLights: false,
    lights: [],
    animation: { turntable: false, fps: 25, ...animation },
    explode: 0,
    callouts: false,
    sheet: false,
    figures: [],
    ...more,
  };
}

export const staged = (objects, settings = {}, options = {}) => stage(sceneOf(settings), [modelOf(objects)], options);

/** The slow, obvious way: every corner of every triangle, posed by three. */
export function worldVertices(parts) {
  return parts.flatMap(({ mesh, instance }) => {
    const { index, attributes } = mesh.geometry;
    const matrix = mesh.matrixWorld.clone();
    if (instance !== undefined) {
      mesh.getMatrixAt(instance, matrix);
      matrix.premultiply(mesh.matrixWorld);
    }
    return Array.from({ length: (index ?? attributes.position).count }, (_, i) =>
      mesh.getVertexPosition(index ? index.getX(i) : i, new Vector3()).applyMatrix4(matrix),
    );
  });
}

/** A solid about the y axis, from its outline as radius and height, anticlockwise. */
export const turned = (outline, sides = 24) =>
  new LatheGeometry(
    outline.map((point) => new Vector2(...point)),
    sides,
  );

export const tube = (outer, inner, height, sides = 24) =>
  turned(
    [
      [inner, -height / 2],
      [outer, -height / 2],
      [outer, height / 2],
      [inner, height / 2],
      [inner, -height / 2],
    ],
    sides,
  );

export function guideEnds({ scene }, kind, name?) {
  const lines = [];
  scene.traverse((guide) => {
    if (guide.userData.ink?.guide !== kind || (name && guide.name !== name)) return;
    const { position } = guide.geometry.attributes;
    for (let i = 0; i < position.count; i += 2) {
      lines.push(
        new Line3(...[i, i + 1].map((end) => new Vector3().fromBufferAttribute(position, end))).applyMatrix4(
          guide.matrixWorld,
        ),
      );
    }
  });
  return lines;
}
