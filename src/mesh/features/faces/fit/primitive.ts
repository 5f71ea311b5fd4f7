import { Vector3 } from 'three';
import type { Surface } from '../../../brep.js';

export type PrimitiveType = 'plane' | 'cylinder' | 'cone' | 'sphere' | 'torus';

/** A surface of revolution whose profile is a line or a circle, in a form that can be fitted. */
export class Primitive {
  readonly origin: Vector3;
  readonly axis: Vector3;
  /** Of a cylinder, a sphere or a torus's tube. For a cone, how far its profile passes from the origin. */
  offset = 0;
  /** A cone's half angle, in radians. */
  slant = 0;
  /** From the axis to the middle of a torus's tube. It is negative for a barrel. */
  ringRadius = 0;

  // The point that was last measured: its distances from the axis and along it, and the unit vector away from the axis.
  radial = 0;
  axial = 0;
  readonly outward = new Vector3();
  // The surface's normal there, in the plane of the profile.
  normalRadial = 0;
  normalAxial = 0;

  constructor(
    readonly type: PrimitiveType,
    origin: Vector3,
    axis: Vector3,
  ) {
    this.origin = origin.clone();
    this.axis = axis.clone();
  }

  /** Whether its profile is a line. */
  get isRuled(): boolean {
    return this.type !== 'sphere' && this.type !== 'torus';
  }

  clone(): Primitive {
    const copy = new Primitive(this.type, this.origin, this.axis);
    copy.offset = this.offset;
    copy.slant = this.slant;
    copy.ringRadius = this.ringRadius;
    return copy;
  }

  /** The signed distance of a vertex, positive on the convex side. */
  measure(positions: Float32Array, vertex: number): number {
    return this.measurePoint(positions[3 * vertex], positions[3 * vertex + 1], positions[3 * vertex + 2]);
  }

  measurePoint(worldX: number, worldY: number, worldZ: number): number {
    const { origin, axis, outward } = this;
    let x = worldX - origin.x;
    let y = worldY - origin.y;
    let z = worldZ - origin.z;
    const axial = x * axis.x + y * axis.y + z * axis.z;
    x -= axial * axis.x;
    y -= axial * axis.y;
    z -= axial * axis.z;
    const radial = Math.sqrt(x * x + y * y + z * z);
    const scale = radial > 0 ? 1 / radial : 0;
    outward.x = x * scale;
    outward.y = y * scale;
    outward.z = z * scale;
    this.radial = radial;
    this.axial = axial;
    if (this.type === 'plane') {
      this.normalRadial = 0;
      this.normalAxial = 1;
      return axial;
    }
    if (this.type === 'cylinder') {
      this.normalRadial = 1;
      this.normalAxial = 0;
      return radial - this.offset;
    }
    if (this.type === 'cone') {
      this.normalRadial = Math.cos(this.slant);
      this.normalAxial = -Math.sin(this.slant);
      return radial * this.normalRadial + axial * this.normalAxial - this.offset;
    }
    const across = radial - this.ringRadius;
    const distance = Math.sqrt(across * across + axial * axial);
    this.normalRadial = across / distance;
    this.normalAxial = axial / distance;
    return distance - this.offset;
  }

  /** The unit normal at the point that was last measured. */
  normal(target: Vector3): Vector3 {
    return target.copy(this.outward).multiplyScalar(this.normalRadial).addScaledVector(this.axis, this.normalAxial);
  }

  /** The normal curvature at the point that was last measured, along a unit tangent, by Euler's formula. */
  curvatureAlong(tangent: Vector3): number {
    if (this.type === 'plane') return 0;
    if (this.type === 'sphere') return 1 / this.offset;
    const inProfile = (tangent.dot(this.outward) * this.normalAxial - tangent.dot(this.axis) * this.normalRadial) ** 2;
    return (this.isRuled ? 0 : inProfile / this.offset) + ((1 - inProfile) * this.normalRadial) / this.radial;
  }

  toSurface(): Surface {
    const { type, offset, slant, ringRadius } = this;
    const [origin, axis] = [this.origin.toArray(), this.axis.toArray()];
    if (type === 'plane') return { type, origin, axis };
    if (type === 'cylinder') return { type, origin, axis, radius: offset };
    if (type === 'sphere') return { type, origin, radius: offset };
    if (type === 'torus')
      return ringRadius > 0 ? { type, origin, axis, radius: ringRadius, tubeRadius: offset } : { type: 'freeform' };
    const halfAngleRad = Math.atan(Math.tan(slant));
    const widening = this.axis.clone().multiplyScalar(Math.sign(halfAngleRad));
    const radius = offset / Math.cos(slant);
    return { type, origin, axis: widening.toArray(), radius, halfAngleRad: Math.abs(halfAngleRad) };
  }
}
