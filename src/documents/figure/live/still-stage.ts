import { Box3, type Camera, Matrix4, type Mesh, type Scene } from 'three';
import { grouped } from '../../../mesh/grouped.js';
import { posedBounds } from '../../../mesh/measure/posed-bounds.js';
import type { Scene as Description } from '../../../spec/scene.js';
import { UP_AXES } from '../../../spec/views.js';
import { upVector } from '../../../stage/camera/views.js';
import type { StageCamera } from '../../../stage/types.js';
import { pxPerMmOnPage } from '../../paper.js';
import type { ShownStage } from '../figure.js';
import type { Layout } from '../layout/types.js';

/** A snapshot of a host's scene, in the place of a stage. */
export function stillStageOf(objects: Scene, camera: Camera, unit: ShownStage['unit']): ShownStage {
  const meshes: Mesh[] = [];
  const bounds = new Box3();
  objects.updateMatrixWorld(true);
  objects.traverseVisible((object) => {
    if (!(object as Mesh).isMesh || !object.userData.inkId) return;
    meshes.push(object as Mesh);
    bounds.union(
      posedBounds(object as Mesh)
        .clone()
        .applyMatrix4(object.matrixWorld),
    );
  });
  const parts = [...grouped(meshes, ({ name }) => name)].flatMap(([name, alike]) =>
    alike.map((mesh, at) => ({
      mesh,
      hidden: false,
      selector: alike.length > 1 || !name ? `${name || 'Mesh'}#${at + 1}` : name,
    })),
  );
  const up = UP_AXES.reduce((best, axis) =>
    upVector(axis).dot(camera.up) > upVector(best).dot(camera.up) ? axis : best,
  );
  return { scene: objects, parts, bounds, up, unit };
}

export const aspectOf = ({ projectionMatrix: { elements } }: Camera): number => Math.abs(elements[5] / elements[0]);

/** All that the camera sees, as large as it fits in the middle of the picture. The camera is widened to the whole. */
export function layoutOf(scene: Description, camera: StageCamera): Layout {
  const { size, page } = scene;
  const picture = { ...size, ...(page && { pxPerMm: pxPerMmOnPage(scene, page) }) };
  const aspect = aspectOf(camera);
  const width = Math.min(picture.width, Math.round(picture.height * aspect));
  const height = Math.min(picture.height, Math.round(picture.width / aspect));
  const [x, y] = [Math.floor((picture.width - width) / 2), Math.floor((picture.height - height) / 2)];
  camera.projectionMatrix.premultiply(new Matrix4().makeScale(width / picture.width, height / picture.height, 1));
  camera.projectionMatrixInverse.copy(camera.projectionMatrix).invert();
  return { picture, page, views: [{ camera, x, y, width, height }], annotation: [], morePages: [], warnings: [] };
}
