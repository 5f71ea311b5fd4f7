import type { Content, Reading } from '../../reading.js';
import { tessellate } from './occt.js';
import { buildSolids } from './solids.js';

export async function read(reading: Reading): Promise<Content> {
  const result = await tessellate('step', reading.bytes, reading);
  return { root: buildSolids(result, reading.name), up: 'z', unit: 'mm' };
}
