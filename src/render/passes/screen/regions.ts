import { MathUtils } from 'three';
import { once } from '../../../spec/once.js';
import type { Frame, Layer, ShaderPiece, Target } from '../frame.js';
import { memoized } from '../memoized.js';
import blocksCode from './blocks.frag?raw';
import patchesCode from './patches.frag?raw';
import { addScreenDraw, type Region } from './screen-draw.js';

const PATCH_SAMPLES = 4;
const SURFACE_BLOCK_SAMPLES = 32;
const LARGEST_BLOCK_SAMPLES = 256;
/** A box as blocks.frag has it. */
const EMPTY_BOX = [1e6, 1e6, 1e6, 1e6] as const;

/** Finds where the detected edges are, in blocks of at least `leastSide` samples. No region reaches further. */
export function addEdgeBlocks(
  frame: Frame,
  edges: Target,
  leastSide: number,
  within?: Region,
): { patches: Target; blocks: Target } {
  const patches = addPatches(frame, 'edges', { inputs: { inkMarks: edges }, defines: { INK_EDGES: 1 } }, within);
  return { patches, blocks: gatherPatches(frame, patches, MathUtils.ceilPowerOfTwo(leastSide)) };
}

function addPatches(
  frame: Frame,
  name: string,
  marks: Pick<ShaderPiece, 'inputs' | 'defines'>,
  within?: Region,
): Target {
  const patches: Target = { name, spec: { formats: ['rgba32f'], cell: [PATCH_SAMPLES, PATCH_SAMPLES] } };
  addScreenDraw(frame, {
    name: `${name} in patches`,
    output: patches,
    pieces: [{ code: patchesCode, ...marks }],
    within,
    clear: within && EMPTY_BOX,
  });
  return patches;
}

function gatherPatches(frame: Frame, patches: Target, side: number): Target {
  const { name } = patches;
  const blocks: Target = { name, spec: { formats: ['rgba32f'], cell: [side, side], isUnaligned: true } };
  addScreenDraw(frame, {
    name: `${name} in blocks`,
    output: blocks,
    pieces: [
      { code: blocksCode, inputs: { inkPatches: patches }, uniforms: { inkBlockPatches: side / PATCH_SAMPLES } },
    ],
  });
  return blocks;
}

/** Gives the layer's blocks of any side. */
const surfaceBlocks = memoized(
  (frame: Frame, { gbuffer, isGlass }: Layer): ((side: number) => Target) => {
    const patches = addPatches(
      frame,
      'surfaces',
      isGlass ? { inputs: { inkMarks: [gbuffer, 1] } } : { inputs: { inkMarks: gbuffer }, defines: { INK_OPAQUE: 1 } },
    );
    return once((side) => gatherPatches(frame, patches, side));
  },
  (_, layer) => layer,
);

/** The layer's surfaces, and all within so many samples of them. */
export function nearSurfaces(frame: Frame, layer: Layer, reachSamples = 0): Region | undefined {
  const side = MathUtils.ceilPowerOfTwo(Math.max(reachSamples, SURFACE_BLOCK_SAMPLES));
  return side > LARGEST_BLOCK_SAMPLES ? undefined : { blocks: surfaceBlocks(frame, layer)(side), reachSamples };
}
