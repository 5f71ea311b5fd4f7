import { Box3, MathUtils, type Mesh, type Quaternion, Vector3 } from 'three';
import type { Cue } from '../../documents/web-manual/recording.js';
import { basisOf } from '../../stage/build/step-views.js';
import { upVector } from '../../stage/camera/views.js';
import { rotationOf } from '../../stage/film/shots.js';
import { boundsOf, supportOf } from '../../stage/support-function.js';
import type { Framing } from '../../stage/types.js';
import type { Exhibit } from './exhibit.js';

/** A camera as an orbit sees it. */
export interface Shot {
  worldFromView: Quaternion;
  target: Vector3;
  /** What the picture's height spans at the target. */
  height: number;
  /** The axis that it turns about. */
  up: Vector3;
  /** Unset for a parallel projection. */
  fovDeg?: number;
}

/** On each side, as a share of the picture's shorter one: more than a figure has, since the model will be turned. */
const MARGIN = 0.09;
/** A step closes in until its smallest new piece spans this share of the picture, and its action at most the other. */
const SHARES = { piece: 0.18, action: 0.62 };
/** A smaller zoom is not worth losing the whole, and past the greater one the place is not recognised. */
const ZOOMS = { least: 1.35, most: 3.2 };

/** The scene's own camera, on what is shown now. */
export function homeShot(exhibit: Exhibit, size: Framing): Shot {
  const camera = exhibit.frame({ ...size, margin: MARGIN });
  const target = new Vector3(...camera.userData.target);
  const shot = { worldFromView: camera.quaternion, target, up: camera.up };
  if (!('fov' in camera)) return { ...shot, height: camera.top - camera.bottom };
  const height = 2 * camera.position.distanceTo(target) * Math.tan(MathUtils.degToRad(camera.fov / 2));
  return { ...shot, height, fovDeg: camera.fov };
}

/** Holds a step from start to end, or closes in on its action if that is small. It leaves the exhibit posed. */
export function stepShot(exhibit: Exhibit, step: number, { width, height }: Framing): Shot {
  const { view, moves }: Cue = exhibit.cues[step - 1];
  const worldFromView = rotationOf(basisOf(view, exhibit.up));
  const boxOf = (meshes: Mesh[]): Box3 =>
    boundsOf((axes) => supportOf(meshes)(axes.map((axis) => axis.clone().applyQuaternion(worldFromView))));
  const [work, action] = [new Box3(), new Box3()];
  let smallest = Infinity;
  for (const travel of [0, 1]) {
    exhibit.show({ step, travel });
    work.union(boxOf(exhibit.parts.flatMap(({ meshes }) => meshes.filter(({ visible }) => visible))));
    for (const { piece } of moves) {
      const box = boxOf(piece.bodies.flatMap((body) => exhibit.meshOf(body) ?? []));
      if (!box.isEmpty()) smallest = Math.min(smallest, Math.hypot(box.max.x - box.min.x, box.max.y - box.min.y));
      action.union(box);
    }
  }
  const heightFor = (box: Box3, marginPx: number): number => {
    const { x, y } = box.getSize(new Vector3());
    return height * Math.max(x / (width - 2 * marginPx), y / (height - 2 * marginPx));
  };
  const sidePx = Math.min(width, height);
  const whole = heightFor(work, MARGIN * sidePx) || 1;
  const close = Math.max(
    (smallest * height) / (SHARES.piece * sidePx),
    heightFor(action, 0) / SHARES.action,
    whole / ZOOMS.most,
  );
  const isClose = whole > ZOOMS.least * close;
  const target = work.getCenter(new Vector3());
  if (isClose) {
    // As near to the middle of the work as keeps the action in.
    const half = new Vector3(width / height, 1, 0).multiplyScalar((SHARES.action * close) / 2);
    target.clamp(action.max.clone().sub(half), action.min.clone().add(half)).setZ((action.min.z + action.max.z) / 2);
  }
  return {
    worldFromView,
    target: target.applyQuaternion(worldFromView),
    height: isClose ? close : whole,
    up: upVector(exhibit.up).multiplyScalar(view.upsideDown ? -1 : 1),
  };
}
