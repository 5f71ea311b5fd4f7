import { OrthographicCamera, PerspectiveCamera } from 'three';
import { changedFields, type Fields, typeOf, withFields } from '../../io/packing/fields.js';
import type { StageCamera } from '../types.js';

const CAMERAS = { OrthographicCamera, PerspectiveCamera };
const FIELDS = 'position quaternion up userData near far zoom view fov aspect left right top bottom'.split(' ');

/** Plain data. */
export interface SentCamera {
  type: keyof typeof CAMERAS;
  fields: Fields;
}

export function sendCamera(camera: StageCamera): SentCamera {
  const type = typeOf(CAMERAS, camera);
  return { type, fields: changedFields(camera, CAMERAS[type], FIELDS) };
}

export function receiveCamera({ type, fields }: SentCamera): StageCamera {
  const camera = withFields(new CAMERAS[type](), fields);
  camera.updateProjectionMatrix();
  camera.updateMatrixWorld(true);
  return camera;
}
