import { MathUtils } from 'three';
import type { Frame, Layer, Target } from '../frame.js';
import blocksCode from './blocks.frag?raw';
import patchesCode from './patches.frag?raw';
import { addScreenDraw, type Region } from './screen-draw.js';

const PATCH_SAMPLES = 4;
const SURFACE_BLOCK_SAMPLES = 32;
const LARGEST_BLOCK_SAMPLES = 256;

/** Finds where the detected edges are, in blocks of at least `leastSide` samples. No region reaches further. */
export function addEdgeBlocks(frame: Frame, edges: Target, leastSide: number): { patches: Target; blocks: Target } {
  const patches = addPatches(frame, 'edges', [edges, 0]);
  return { patches, blocks: gatherPatches(frame, patches, MathUtils.ceilPowerOfTwo(leastSide)) };
}

function addPatches(frame: Frame, name: 'edges' | 'surfaces', source: readonly [Target, number]): Target {
  const patches: Target = { name, spec: { formats: ['rgba32f'], cell: [PATCH_SAMPLES, PATCH_SAMPLES] } };
  addScreenDraw(frame, {
    name: `${name} in patches`,
    output: patches,
    pieces: [{ code: patchesCode, inputs: { inkMarks: source }, defines: name === 'edges' ? { INK_EDGES: 1 } : {} }],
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

const patchesByLayer = new WeakMap<Layer, { patches: Target; blocks: Map<number, Target> }>();

/** The layer's surfaces, and all within so many samples of them. */
export function nearSurfaces(frame: Frame, layer: Layer, reachSamples = 0): Region | undefined {
  const side = MathUtils.ceilPowerOfTwo(Math.max(reachSamples, SURFACE_BLOCK_SAMPLES));
  if (side > LARGEST_BLOCK_SAMPLES) return undefined;
  const known = patchesByLayer.get(layer) ?? {
    patches: addPatches(frame, 'surfaces', [layer.gbuffer, 1]),
    blocks: new Map<number, Target>(),
  };
  const blocks = known.blocks.get(side) ?? gatherPatches(frame, known.patches, side);
  known.blocks.set(side, blocks);
  patchesByLayer.set(layer, known);
  return { blocks, reachSamples };
}
