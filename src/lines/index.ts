import type { Camera, Object3D } from 'three';
import { decodeMasks } from '../io/images/masks.js';
import type { TaskOptions } from '../spec/resolver.js';
import { draw } from './draw.js';
import { runInSlices } from './steps.js';
import type { Drawing, DrawingOptions } from './types.js';

export { drawLinesSync } from './draw.js';
export type { Drawing, DrawingOptions, DrawnPart, Stroke } from './types.js';

/** The lines of a scene, with exact visibility. Lets other tasks run meanwhile; leave the scene as it is until the end. */
export async function drawLines(
  scene: Object3D,
  camera: Camera,
  options: DrawingOptions & TaskOptions,
): Promise<Drawing> {
  if ((options.cutouts ?? 'trace') === 'trace') await decodeMasks(scene);
  return runInSlices(draw(scene, camera, options), options);
}
