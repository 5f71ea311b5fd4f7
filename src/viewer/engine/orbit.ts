import { type Box3, MathUtils, OrthographicCamera, PerspectiveCamera, Quaternion, Vector3 } from 'three';
import { fitDepthRange } from '../../stage/camera/camera.js';
import type { StageCamera } from '../../stage/types.js';
import type { Gesture } from '../protocol.js';
import type { Shot } from './framing.js';

/** For a drag as long as the picture is high. */
const TURN_RAD = 1.2 * Math.PI;
const ZOOMS = { least: 0.25, most: 60 };
/** The camera stands this many diagonals of the scene from its target, in a parallel projection. */
const STAND_OFF = 2;

const X = new Vector3(1, 0, 0);

/** What the user has done to the camera. It is kept apart from the home shot, which follows the pose and the size. */
export class Orbit {
  #turnRad = 0;
  #tiltRad = 0;
  #zoom = 1;
  readonly #shift = new Vector3();
  #left?: Shot;
  #shown?: Shot;

  /** Forgets the user's moves. The camera glides home from where it was last shown. */
  leave(): void {
    [this.#turnRad, this.#tiltRad, this.#zoom, this.#left] = [0, 0, 1, this.#shown];
    this.#shift.setScalar(0);
  }

  /** The target stays among the `bounds`, so that the model cannot be lost. */
  apply(gesture: Gesture, home: Shot, bounds: Box3): void {
    if (gesture.type === 'reset') this.leave();
    else if (gesture.type === 'turn') {
      const riseRad = Math.PI / 2 - new Vector3(0, 0, 1).applyQuaternion(home.worldFromView).angleTo(home.up);
      this.#turnRad -= TURN_RAD * gesture.x;
      this.#tiltRad =
        MathUtils.clamp(riseRad + this.#tiltRad + TURN_RAD * gesture.y, -Math.PI / 2, Math.PI / 2) - riseRad;
    } else {
      const { worldFromView, target, height } = this.#moved(home);
      let share = -1;
      if (gesture.type === 'zoom') {
        const zoom = MathUtils.clamp(this.#zoom * gesture.factor, ZOOMS.least, ZOOMS.most);
        // What lies under the pointer stays there.
        [share, this.#zoom] = [1 - this.#zoom / zoom, zoom];
      }
      target.addScaledVector(new Vector3(gesture.x, -gesture.y, 0).applyQuaternion(worldFromView), share * height);
      const room = bounds
        .clone()
        .expandByPoint(home.target)
        .expandByScalar(home.height / 2);
      this.#shift.copy(room.clampPoint(target, target)).sub(home.target);
    }
  }

  /** `arrival` is how far it has come since it left, from 0 to 1. */
  camera(home: Shot, arrival: number, aspect: number, bounds: Box3): StageCamera {
    const [from, shot] = [this.#left, this.#moved(home)];
    if (from && arrival < 1) {
      const left = 1 - MathUtils.smoothstep(arrival, 0, 1);
      shot.worldFromView.slerp(from.worldFromView, left);
      shot.target.lerp(from.target, left);
      shot.height *= (from.height / shot.height) ** left;
    }
    this.#shown = shot;
    const { worldFromView, target, fovDeg } = shot;
    const half = shot.height / 2;
    const camera = fovDeg
      ? new PerspectiveCamera(fovDeg, aspect)
      : new OrthographicCamera(-half * aspect, half * aspect, half, -half);
    const distance = fovDeg
      ? half / Math.tan(MathUtils.degToRad(fovDeg / 2))
      : STAND_OFF * bounds.min.distanceTo(bounds.max);
    camera.position.set(0, 0, distance).applyQuaternion(worldFromView).add(target);
    camera.quaternion.copy(worldFromView);
    camera.up.copy(shot.up);
    camera.userData.target = target.toArray();
    fitDepthRange(camera, bounds);
    return camera;
  }

  #moved(home: Shot): Shot {
    const worldFromView = new Quaternion()
      .setFromAxisAngle(home.up, this.#turnRad)
      .multiply(home.worldFromView)
      .multiply(new Quaternion().setFromAxisAngle(X, -this.#tiltRad));
    return { ...home, worldFromView, target: home.target.clone().add(this.#shift), height: home.height / this.#zoom };
  }
}
