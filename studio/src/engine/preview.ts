import type { Composition, LiveSection, PaintOptions, Pose, StageCamera } from 'inkwright/figure';
import { Vector3 } from 'three';
import type { RenderContext } from './render-context.js';
import type { CameraPose } from './types.js';

/** A picture by the loop that paints files. */
export function paintPreview(
  renderContext: RenderContext,
  composition: Composition,
  pose: Pose,
  { planes, ...options }: PaintOptions & { planes?: LiveSection },
): Promise<ImageData> {
  return renderContext.use(async (painter) => {
    const picture = new ImageData(composition.picture.width, composition.picture.height);
    painter.ink.section = planes;
    let filled = 0;
    for await (const { data } of painter.bands(composition, pose, options)) {
      picture.data.set(data, filled);
      filled += data.length;
    }
    return picture;
  });
}

/** `share` is how much of the picture's height the drawing has to itself, which a placed camera's view would fill. */
export function cameraPoseOf(camera: StageCamera, share: number): CameraPose {
  const lens = 'fov' in camera ? { fovDeg: camera.fov } : { height: share * (camera.top - camera.bottom) };
  const upward = new Vector3(0, 1, 0).applyQuaternion(camera.quaternion).toArray();
  return {
    position: camera.position.toArray(),
    target: camera.userData.target,
    upward,
    up: camera.up.toArray(),
    ...lens,
  };
}
