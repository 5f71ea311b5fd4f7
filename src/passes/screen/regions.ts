import { MathUtils } from 'three';
import type { Frame, Layer, Target } from '../frame.js';
import blocksCode from './blocks.frag?raw';
import patchesCode from './patches.frag?raw';
import { addScreenDraw, type Region } from './screen-draw.js';

const PATCH_SAMPLES = 4;
const SURFACE_BLOCK_SAMPLES = 32;

/**
 * Finds where the marks are, block by block. `mark` is GLSL that makes a number of the source's `texel`: above 0 where
 * it is marked, and 0 elsewhere. A block's side is at least `leastSide` samples, and no region reaches further.
 */
export function addBlocks(
  frame: Frame,
  name: string,
  source: readonly [Target, number],
  mark: string,
  leastSide: number,
): Target {
  const side = MathUtils.ceilPowerOfTwo(leastSide);
  const patches: Target = { name, spec: { formats: ['rgba32f'], cell: [PATCH_SAMPLES, PATCH_SAMPLES] } };
  const blocks: Target = { name, spec: { formats: ['rgba32f'], cell: [side, side] } };
  addScreenDraw(frame, {
    name: `${name} in patches`,
    output: patches,
    pieces: [{ code: `#define INK_MARK ${mark}\n${patchesCode}`, inputs: { inkMarks: source } }],
  });
  addScreenDraw(frame, {
    name: `${name} in blocks`,
    output: blocks,
    pieces: [
      { code: blocksCode, inputs: { inkPatches: patches }, uniforms: { inkBlockPatches: side / PATCH_SAMPLES } },
    ],
  });
  return blocks;
}

const blocksByLayer = new WeakMap<Layer, Target>();

/** The layer's surfaces, and all within so many samples of them. */
export function nearSurfaces(frame: Frame, layer: Layer, reachSamples = 0): Region | undefined {
  if (reachSamples > SURFACE_BLOCK_SAMPLES) return undefined;
  const blocks =
    blocksByLayer.get(layer) ?? addBlocks(frame, 'surfaces', [layer.gbuffer, 1], 'texel.z', SURFACE_BLOCK_SAMPLES);
  blocksByLayer.set(layer, blocks);
  return { blocks, reachSamples };
}
