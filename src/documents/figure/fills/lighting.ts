import { MathUtils, OrthographicCamera, PerspectiveCamera, Sphere, Vector3 } from 'three';
import type { Sampler } from '../../../lines/regions/sampler.js';
import { LightAt } from '../../../render/passes/lighting/light-at.js';
import { balanceAt, CAMERA_KEY, toViewSpace } from '../../../render/passes/lighting/view-lights.js';
import { cornersOf } from '../../../render/passes/shadow/casters.js';
import { keyLightOf } from '../../../render/passes/shadow/key-light.js';
import type { Vec3 } from '../../../spec/parameters.js';
import type { StageCamera } from '../../../stage/types.js';
import type { Toning } from '../../../styles/toning.js';
import type { ShownFigure } from '../figure.js';
import { lightsOf } from './night.js';
import { WHITE_LIGHT } from './paints.js';

/** Tints go in steps of this, so that faces of like tint share their colours. */
const TINT_STEP = 1 / 64;

/** How the light falls at a point of a view. */
export class Lighting {
  tone = 0;
  /** The difference of the two unit vectors that meet at the middle of a highlight. */
  readonly gleam = new Vector3();
  private readonly sceneLight?: LightAt;
  private readonly hasLamps: boolean = false;
  private toning?: Toning;
  /** In view space, where the toning has a light of its own. */
  private lamp?: Vector3;
  private readonly toLight = new Vector3();
  private readonly toEye = new Vector3(0, 0, 1);
  private readonly isPerspective: boolean;

  constructor(
    figure: ShownFigure,
    private readonly camera: StageCamera,
    private readonly sampler: Sampler,
  ) {
    this.isPerspective = 'fov' in camera;
    const lights = lightsOf(figure);
    if (lights.length === 0) return;
    const inView = toViewSpace(lights, camera);
    this.hasLamps = inView.direct.some(({ isParallel }) => !isParallel);
    const middle = figure.stage.bounds.getCenter(new Vector3()).applyMatrix4(camera.matrixWorldInverse);
    this.sceneLight = new LightAt(inView, balanceAt(inView, middle));
  }

  use(toning: Toning): void {
    this.toning = toning;
    const { light } = toning;
    if (Array.isArray(light)) this.lamp = new Vector3(...light).applyMatrix4(this.camera.matrixWorldInverse);
    else this.lamp = light && (light !== 'camera' || !this.sceneLight) ? new Vector3() : undefined;
  }

  /** Whether the light and the eye lie in the same direction from every point. */
  get isParallel(): boolean {
    return !this.isPerspective && !this.lamp && !this.hasLamps;
  }

  /** Of the light at the latest point. */
  get tint(): Vec3 {
    if (this.lamp || !this.sceneLight) return WHITE_LIGHT;
    const [red, green, blue] = [...this.sceneLight.tint].map((value) => Math.round(value / TINT_STEP) * TINT_STEP);
    return [red, green, blue];
  }

  moveTo(triangle: number, x: number, y: number, isInShadow: boolean): void {
    const { sampler, lamp, sceneLight, toEye, gleam } = this;
    sampler.moveTo(triangle, x, y);
    const { position, normal } = sampler;
    let toLight = CAMERA_KEY;
    if (lamp) toLight = this.toLight.subVectors(lamp, position).normalize();
    else if (sceneLight) {
      sceneLight.moveTo(position, normal);
      toLight = sceneLight.direction;
    }
    const facing = normal.dot(toLight);
    this.tone = sceneLight && !lamp ? sceneLight.tone : 0.5 + 0.5 * facing;
    if (isInShadow && this.toning?.hasShadow) this.tone = 0;
    if (this.isPerspective) toEye.copy(position).negate().normalize();
    if (this.toning?.gleam?.model === 'phong')
      gleam
        .copy(normal)
        .multiplyScalar(2 * facing)
        .sub(toLight)
        .sub(toEye);
    else gleam.addVectors(toLight, toEye).normalize().sub(normal);
  }
}

/** A camera in the place of the light that casts shadows, as in pixels, if there is one. */
export function shadowCameraOf(figure: ShownFigure, camera: StageCamera): StageCamera | undefined {
  const { stage } = figure;
  const lights = toViewSpace(lightsOf(figure), camera);
  const corners = cornersOf(stage.bounds).map((corner) => corner.applyMatrix4(camera.matrixWorldInverse));
  const key = keyLightOf(lights, [{ corners }], (all) => [...all]);
  if (!key) return undefined;
  const { center, radius } = stage.bounds.getBoundingSphere(new Sphere());
  const backward = key.backward.clone().transformDirection(camera.matrixWorld);
  const place = new Vector3().copy(key.place).applyMatrix4(camera.matrixWorld);
  const light =
    key.place.w === 0
      ? new OrthographicCamera(-radius, radius, radius, -radius, 0, 4 * radius)
      : new PerspectiveCamera(
          2 * MathUtils.radToDeg(Math.atan(key.widest)),
          1,
          radius / 1000,
          place.distanceTo(center) + radius,
        );
  light.position.copy(key.place.w === 0 ? center.addScaledVector(backward, 2 * radius) : place);
  light.quaternion.setFromUnitVectors(new Vector3(0, 0, 1), backward);
  light.updateMatrixWorld();
  return light;
}
