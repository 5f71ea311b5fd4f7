import { DataTable } from '../../gpu/data-table.js';
import type { UniformValues } from '../../gpu/gpu.js';
import type { Frame, ShaderPiece, Tile } from '../frame.js';
import code from './deferred.glsl?raw';
import { listLights } from './light-lists.js';
import { lightTexels } from './light-texels.js';
import { sampleViewOf } from './sample-view.js';
import { viewLightsOf } from './view-lights.js';

/** Every pass that reads the light, in either layer, shares one set of lists. */
const uniformsByTile = new WeakMap<Tile, UniformValues>();

/** Sums the lights in the pass that reads them, from the list of each sample's own cell. */
export function deferredSums(frame: Frame): ShaderPiece {
  return {
    code,
    uniforms() {
      const uniforms = uniformsByTile.get(frame.tile) ?? uploadLists(frame);
      uniformsByTile.set(frame.tile, uniforms);
      return uniforms;
    },
  };
}

function uploadLists(frame: Frame): UniformValues {
  const { direct } = viewLightsOf(frame);
  const lights = [...direct.filter(({ cone }) => !cone), ...direct.filter(({ cone }) => cone)];
  const { shape, texels } = listLights(sampleViewOf(frame.tile), lights);
  const { count, origin, scale, offset } = shape.slicing;
  const { cache } = frame.gpu;
  return {
    inkSources: cache.get('light sources', () => new DataTable()).fill(lightTexels(lights)),
    inkFirstSpot: lights.findLastIndex(({ cone }) => !cone) + 1,
    inkLightLists: cache.get('light lists', () => new DataTable()).fill(texels),
    inkLightGrid: [shape.columns, shape.rows, 1 / shape.tileSamples],
    inkLightSlicing: [origin, scale, offset, count - 1],
  };
}
