import type { Composition, Figure, LiveSection, PaintOptions, Pose } from 'inkwright/figure';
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

/** The placed camera that would show what the figure's own does. */
export function cameraPoseOf({ scene, stage, layout }: Figure): CameraPose {
  const [view] = layout.views;
  const camera = scene.sheet ? stage.camera : view.camera;
  const [right, upward] = [new Vector3(1, 0, 0), new Vector3(0, 1, 0)].map((axis) =>
    axis.applyQuaternion(camera.quaternion),
  );
  const [position, target] = [camera.position.clone(), new Vector3(...camera.userData.target)];
  const pose = (lens: Pick<CameraPose, 'fovDeg' | 'height'>): CameraPose => ({
    position: position.toArray(),
    target: target.toArray(),
    upward: upward.toArray(),
    up: camera.up.toArray(),
    ...lens,
  });
  if ('fov' in camera) return pose({ fovDeg: camera.fov });
  if (scene.sheet) return pose({ height: camera.top - camera.bottom });
  const { area = view, picture } = layout;
  const unitsPerPx = (camera.top - camera.bottom) / picture.height;
  for (const point of [position, target]) {
    point.addScaledVector(right, unitsPerPx * (area.x - view.x + (area.width - view.width) / 2));
    point.addScaledVector(upward, -unitsPerPx * (area.y - view.y + (area.height - view.height) / 2));
  }
  return pose({ height: unitsPerPx * area.height });
}
