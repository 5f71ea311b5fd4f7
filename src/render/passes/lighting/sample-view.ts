import type { Tile } from '../frame.js';
import type { SampleView } from './light-grid.js';

export function sampleViewOf({ width, height, uniforms }: Tile): SampleView {
  const [near, far] = uniforms.inkNearFar as number[];
  return { width, height, near, far, ray: uniforms.inkRay as number[], isPerspective: uniforms.inkPerspective === 1 };
}
