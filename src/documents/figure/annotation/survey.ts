import type { Object3D } from 'three';
import { type PartInScene, type Survey, surveyParts } from '../../../page/balloons/spots.js';
import type { PictureSize } from '../../../spec/lines.js';
import { type DocumentCache, kept } from '../../cache.js';
import { shapesKeyOf, viewKeyOf } from '../content-key.js';
import type { FigureView } from '../layout/types.js';

/** Of the maps that a survey answers from. */
const SURVEY_BYTES = 2 ** 24;

export interface Surveyed {
  scene: Object3D;
  view: FigureView;
  size: PictureSize;
  parts: PartInScene[];
}

export function surveyKeyOf({ scene, view, size, parts }: Surveyed): unknown[] {
  const named = parts.map(({ mesh, ...rest }) => [mesh.userData.inkId, rest]);
  return [shapesKeyOf(scene), viewKeyOf(view), size, named];
}

/** Where each of these parts is seen well in a view. */
export function surveyOf(surveyed: Surveyed, cache?: DocumentCache): Survey {
  const { scene, view, size, parts } = surveyed;
  const key = (): unknown[] => ['survey', surveyKeyOf(surveyed)];
  return kept(cache, key, () => surveyParts(scene, view.camera, size, parts), SURVEY_BYTES);
}
