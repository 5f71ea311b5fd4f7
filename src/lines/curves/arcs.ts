import type { Arc } from '../types.js';

export type EllipticArc = Omit<Arc, 'from' | 'to'>;

export function pointOnArc({ x, y, radiusX, radiusY, rotationRad }: EllipticArc, angleRad: number): [number, number] {
  const [along, across] = [radiusX * Math.cos(angleRad), radiusY * Math.sin(angleRad)];
  const [cos, sin] = [Math.cos(rotationRad), Math.sin(rotationRad)];
  return [x + cos * along - sin * across, y + sin * along + cos * across];
}
