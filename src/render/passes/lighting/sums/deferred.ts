import { DataTable } from '../../../gpu/data-table.js';
import type { UniformValues } from '../../../gpu/gpu.js';
import type { Frame, ShaderPiece } from '../../frame.js';
import { memoized } from '../../memoized.js';
import { viewLightsOf } from '../frame-lights.js';
import type { DirectLight } from '../view-lights.js';
import code from './deferred.glsl?raw';
import { type SampleView, sampleViewOf } from './light-grid.js';
import { listLights } from './light-lists.js';
import { FLOATS_PER_LIGHT, lightTexels, needsAnyLight } from './light-texels.js';

/**
 * A light costs a third as much from uniforms as from a list, so one that would be in most lists goes there. Software
 * GL pays for every slot that deferred.glsl writes out, used or not, so only scenes with point lights get any.
 */
const BROAD_SLOTS = 8;
/** The least radius of a broad light, as a share of the tile's shorter side. */
const BROAD_SHARE = 0.25;

/** Every pass that reads the light, in either layer, shares one set of lists. */
const uploadOnce = memoized(upload, ({ tile }) => tile);

/** Sums the lights in the pass that reads them, from the list of each sample's own cell. */
export function deferredSums(frame: Frame): ShaderPiece {
  const { direct } = viewLightsOf(frame);
  const isAny = needsAnyLight(direct);
  const slots = !isAny && frame.lights.some((light) => 'isPointLight' in light) ? BROAD_SLOTS : 0;
  return {
    code,
    defines: { ...(slots > 0 && { INK_BROAD_LIGHTS: 1 }), ...(isAny && { INK_ANY_LIGHT: 1 }) },
    uniforms: () => uploadOnce(frame, direct, slots),
  };
}

function upload({ tile, gpu }: Frame, lights: readonly DirectLight[], slots: number): UniformValues {
  const view = sampleViewOf(tile);
  const broad = lights.filter((light) => isBroad(view, light)).slice(0, slots);
  const listed = lights.filter((light) => !broad.includes(light));
  const { shape, texels } = listLights(view, listed);
  const { count, origin, scale, offset } = shape.slicing;
  const inkBroadLights = new Float32Array(slots * FLOATS_PER_LIGHT);
  inkBroadLights.set(lightTexels(broad));
  return {
    inkBroadLights,
    inkSources: gpu.cache.get('light sources', () => new DataTable()).fill(lightTexels(listed)),
    inkLightLists: gpu.cache.get('light lists', () => new DataTable()).fill(texels),
    inkLightGrid: [shape.columns, shape.rows, 1 / shape.tileSamples],
    inkLightSlicing: [origin, scale, offset, count - 1],
  };
}

function isBroad({ width, height, ray, isPerspective }: SampleView, { position, radius }: DirectLight): boolean {
  const sampleSize = Math.abs(ray[1] * (isPerspective ? position.z : 1));
  return radius > BROAD_SHARE * Math.min(width, height) * sampleSize;
}
