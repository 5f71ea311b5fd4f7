import { DataTable } from '../../gpu/data-table.js';
import type { UniformValues } from '../../gpu/gpu.js';
import type { Frame, ShaderPiece, Tile } from '../frame.js';
import code from './deferred.glsl?raw';
import { listLights } from './light-lists.js';
import { lightTexels, needsAnyLight } from './light-texels.js';
import { sampleViewOf } from './sample-view.js';
import { viewLightsOf } from './view-lights.js';

/** Every pass that reads the light, in either layer, shares one set of lists. */
const uniformsByTile = new WeakMap<Tile, UniformValues>();

/** Sums the lights in the pass that reads them, from the list of each sample's own cell. */
export function deferredSums(frame: Frame): ShaderPiece {
  return {
    code,
    defines: needsAnyLight(viewLightsOf(frame).direct) ? { INK_ANY_LIGHT: 1 } : {},
    uniforms() {
      const uniforms = uniformsByTile.get(frame.tile) ?? uploadLists(frame);
      uniformsByTile.set(frame.tile, uniforms);
      return uniforms;
    },
  };
}

function uploadLists(frame: Frame): UniformValues {
  // The device draws the meshes while the lists are made.
  frame.gpu.renderer.getContext().flush();
  const lights = viewLightsOf(frame).direct;
  const { shape, texels } = listLights(sampleViewOf(frame.tile), lights);
  const { count, origin, scale, offset } = shape.slicing;
  const { cache } = frame.gpu;
  return {
    inkSources: cache.get('light sources', () => new DataTable()).fill(lightTexels(lights)),
    inkLightLists: cache.get('light lists', () => new DataTable()).fill(texels),
    inkLightGrid: [shape.columns, shape.rows, 1 / shape.tileSamples],
    inkLightSlicing: [origin, scale, offset, count - 1],
  };
}
