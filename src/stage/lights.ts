import {
  AmbientLight,
  Box3,
  Color,
  DirectionalLight,
  Group,
  type Light,
  MathUtils,
  PointLight,
  SpotLight,
  SRGBColorSpace,
  Vector3,
} from 'three';
import type { LightPath, LightSpec } from '../spec/scene.js';
import type { UpAxis } from '../spec/views.js';
import { basisLookingFrom, upVector } from './camera/views.js';

const SPOT_ANGLE_DEG = 30;
const SPOT_PENUMBRA = 0.2;

/** A scene file's lights. Each is marked `userData.inkFalloff`, since its units and fall-off are not three's. */
export class StagedLights {
  readonly group = new Group();
  /** Of everywhere that a point or spot light goes. */
  readonly bounds = new Box3();
  private readonly moving: { light: Light; path: LightPath; first: Vector3; second: Vector3 }[] = [];

  constructor(specs: readonly LightSpec[], up: UpAxis) {
    this.group.name = 'lights';
    for (const spec of specs) {
      const light = lightOf(spec);
      light.userData.inkFalloff = 'smooth';
      this.group.add(light);
      if (light instanceof SpotLight || light instanceof DirectionalLight) {
        light.target.position.set(...(spec.target ?? [0, 0, 0]));
        this.group.add(light.target);
      }
      if (spec.position) light.position.set(...spec.position);
      else if (spec.type === 'directional') light.position.set(...(spec.target ?? [0, 0, 0])).add(upVector(up));
      else light.position.set(0, 0, 0);
      if (spec.path) this.moving.push({ light, path: spec.path, ...pathAxes(spec.path) });
      if (spec.type === 'point' || spec.type === 'spot') {
        const middle = spec.path ? new Vector3(...spec.path.center) : light.position;
        this.bounds.union(new Box3().expandByPoint(middle).expandByScalar(Math.abs(spec.path?.radius ?? 0)));
      }
    }
  }

  seek(timeS: number): void {
    for (const { light, path, first, second } of this.moving) {
      const angle = 2 * Math.PI * (timeS / path.periodS + path.phase);
      light.position
        .set(...path.center)
        .addScaledVector(first, path.radius * Math.cos(angle))
        .addScaledVector(second, path.radius * Math.sin(angle));
    }
  }
}

/** A path starts as near to +x as its plane allows (+y about the x axis), and runs anticlockwise about its axis. */
function pathAxes(path: LightPath): { first: Vector3; second: Vector3 } {
  const axis = new Vector3(...path.axis).normalize();
  const { right, up } = basisLookingFrom(axis, axis);
  return { first: right, second: up };
}

function lightOf(spec: LightSpec): Light {
  const [red, green, blue] = spec.color;
  const color = new Color().setRGB(red, green, blue, SRGBColorSpace);
  switch (spec.type) {
    case 'ambient':
      return new AmbientLight(color, spec.intensity);
    case 'directional':
      return new DirectionalLight(color, spec.intensity);
    case 'point':
      return new PointLight(color, spec.intensity, spec.radius ?? 0, 0);
    case 'spot': {
      const angle = MathUtils.degToRad(spec.angleDeg ?? SPOT_ANGLE_DEG);
      return new SpotLight(color, spec.intensity, spec.radius ?? 0, angle, spec.penumbra ?? SPOT_PENUMBRA, 0);
    }
  }
}
