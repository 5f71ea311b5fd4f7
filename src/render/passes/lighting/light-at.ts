import { MathUtils, Vector3 } from 'three';
import {
  ambientFlowOf,
  type Balance,
  CAMERA_KEY,
  type DirectLight,
  strengthOf,
  type ViewLights,
} from './view-lights.js';

const { clamp, smoothstep } = MathUtils;
const meanOf = ({ x, y, z }: Vector3): number => (x + y + z) / 3;

/** The `light` channel as plain arithmetic, for vector fills: sums.glsl and scene-light.glsl. All is in view space. */
export class LightAt {
  tone = 0;
  /** Toward the light. */
  readonly direction = CAMERA_KEY.clone();
  readonly tint = new Vector3(1, 1, 1);
  private readonly ambient: Vector3;
  private readonly ambientFlow: Vector3;
  private readonly diffuse = new Vector3();
  private readonly arriving = new Vector3();
  private readonly flow = new Vector3();
  private readonly scratch = new Vector3();

  constructor(
    private readonly lights: ViewLights,
    private readonly balance: Balance,
  ) {
    this.ambient = new Vector3().setFromColor(lights.ambient);
    this.ambientFlow = lights.direct.length === 0 ? ambientFlowOf(lights) : new Vector3();
  }

  moveTo(position: Vector3, normal: Vector3): void {
    const { diffuse, arriving, flow, direction, ambient } = this;
    for (const sum of [diffuse, arriving, flow]) sum.set(0, 0, 0);
    for (const light of this.lights.direct) this.add(light, position, normal);
    const strength = meanOf(arriving) + meanOf(ambient) + 1e-12;
    direction.addVectors(flow, this.ambientFlow).divideScalar(strength);
    direction.addScaledVector(CAMERA_KEY, Math.max(0.1 - direction.length(), 0) + 1e-6).normalize();
    const presence = 1 - Math.max(1 - strength / this.balance.fullStrength, 0) ** 2;
    const direct = meanOf(diffuse);
    const fill = (direct - Math.max(normal.dot(flow), 0)) / Math.min(strength, this.balance.daylight + direct);
    this.tone = presence * MathUtils.lerp(0.5 + 0.5 * normal.dot(direction), 1, clamp(1.6 * fill, 0, 1));
    const { x, y, z } = diffuse
      .addScaledVector(arriving, 0.1)
      .addScaledVector(ambient, 0.5)
      .addScalar(0.5 * meanOf(ambient) + 1e-12);
    const most = Math.max(x, y, z);
    this.tint.set(Math.sqrt(x / most), Math.sqrt(y / most), Math.sqrt(z / most));
  }

  /** The strength of the direct lights at a place, whichever way a surface faces. */
  arrivingAt(position: Vector3): number {
    this.moveTo(position, CAMERA_KEY);
    return meanOf(this.arriving);
  }

  private add(
    { position: place, color, isParallel, radius, decay, cone }: DirectLight,
    position: Vector3,
    normal: Vector3,
  ): void {
    const toLight = this.scratch.copy(place);
    let share = 1;
    if (!isParallel) {
      const squared = toLight.sub(position).lengthSq() + 1e-36;
      const outward = squared / radius ** 2;
      toLight.divideScalar(Math.sqrt(squared));
      share = Math.max(1 - outward * (decay === undefined ? 1 : outward), 0) ** 2;
      share /= Math.max(squared ** (0.5 * (decay ?? 0)), 0.01);
      if (cone) share *= smoothstep(toLight.dot(cone.axis), cone.outerCosine, cone.innerCosine);
    }
    this.flow.addScaledVector(toLight, share * strengthOf(color));
    const facing = Math.max(normal.dot(toLight), 0);
    const rgb = this.scratch.setFromColor(color);
    this.diffuse.addScaledVector(rgb, share * facing);
    this.arriving.addScaledVector(rgb, share);
  }
}
