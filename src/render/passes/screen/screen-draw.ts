import {
  AlwaysDepth,
  GLSL3,
  GreaterDepth,
  NoBlending,
  RawShaderMaterial,
  type ShaderMaterialParameters,
  type WebGLRenderTarget,
} from 'three';
import type { Rgba } from '../../../spec/parameters.js';
import frameCode from '../../glsl/frame.glsl?raw';
import precision from '../../glsl/precision.glsl?raw';
import quads from '../../glsl/quads.glsl?raw';
import { BLEND_OVER, type UniformValues } from '../../gpu/gpu.js';
import type { Frame, ShaderPiece, Target } from '../frame.js';
import blocksVertex from './blocks.vert?raw';
import screenVertex from './screen.vert?raw';

/** The samples within reach of marked ones; see regions.ts. */
export interface Region {
  blocks: Target;
  reachSamples: number;
  /** Stands instead for every block that those samples do not fill. */
  isRemainder?: boolean;
}

export interface ScreenDraw {
  /** Named in errors and statistics. */
  name: string;
  output: Target;
  /** They follow frame.glsl, in order; the last has `main`. */
  pieces: readonly ShaderPiece[];
  clear?: Rgba;
  /** Lays premultiplied colour over the output. */
  blend?: boolean;
  /**
   * `marked` writes only where the output's depth buffer was drawn to, and `mark` draws to it wherever the shader does
   * not discard; `add` does so without clearing it first.
   */
  mask?: keyof typeof MASKS;
  /** It need run only here. Software GL shades every sample of a triangle, whatever the depth test or a branch says. */
  within?: Region;
  reachPx?: number;
}

const MARKS = { depthTest: true, depthFunc: AlwaysDepth, depthWrite: true, defines: { INK_MARKS: 1 } } as const;
const MASKS = {
  marked: { depthTest: true, depthFunc: GreaterDepth },
  mark: MARKS,
  add: MARKS,
} as const;

/** Adds a pass that runs a fragment shader over its output. */
export function addScreenDraw(frame: Frame, draw: ScreenDraw): void {
  const { name, output, mask, blend, clear, reachPx } = draw;
  frame.graph.add({
    name,
    reads: readsOf(draw),
    writes: [output],
    reachPx,
    run(targetOf) {
      frame.gpu.bind(targetOf(output), { color: clear, depth: mask === 'mark' });
      runScreenDraw(frame, draw, { ...(mask && MASKS[mask]), ...(blend && BLEND_OVER) }, targetOf);
    },
  });
}

export function readsOf({ pieces, within }: ScreenDraw): Target[] {
  return [...inputsOf(pieces), ...(within ? [within.blocks] : [])];
}

/** Draws to whatever is bound, which must be the size of the draw's output. */
export function runScreenDraw(
  frame: Frame,
  { name, output, pieces, within }: ScreenDraw,
  state: ShaderMaterialParameters,
  targetOf: (target: Target) => WebGLRenderTarget,
): void {
  const uniforms = uniformsOf(frame, pieces, targetOf);
  if (!within) {
    frame.gpu.drawScreen(screenMaterial(frame, name, pieces, uniforms, state), uniforms);
    return;
  }
  const { texture, width, height } = targetOf(within.blocks);
  Object.assign(uniforms, {
    inkBlocks: texture,
    inkBlockSide: within.blocks.spec.cell?.[0],
    inkBlockReach: within.reachSamples,
    inkOutputCell: output.spec.cell ?? [1, 1],
  });
  const defines = {
    ...state.defines,
    ...(within.reachSamples > 0 && { INK_REACHES: 1, ...(within.isRemainder && { INK_REMAINDER: 1 }) }),
  };
  const material = screenMaterial(frame, name, pieces, uniforms, { ...state, defines }, blocksVertex);
  frame.gpu.drawQuads(material, uniforms, width * height);
}

export function inputsOf(pieces: readonly ShaderPiece[]): Target[] {
  return pieces.flatMap(({ inputs = {} }) =>
    Object.values(inputs).map((input) => ('spec' in input ? input : input[0])),
  );
}

export function uniformsOf(
  frame: Frame,
  pieces: readonly ShaderPiece[],
  targetOf: (target: Target) => WebGLRenderTarget,
): UniformValues {
  const values = { ...frame.tile.uniforms };
  for (const { uniforms, inputs = {} } of pieces) {
    Object.assign(values, typeof uniforms === 'function' ? uniforms() : uniforms);
    for (const [name, input] of Object.entries(inputs)) {
      const [target, attachment] = 'spec' in input ? [input, 0] : input;
      values[name] = attachment === 'depth' ? targetOf(target).depthTexture : targetOf(target).textures[attachment];
    }
  }
  return values;
}

export function screenMaterial(
  frame: Frame,
  name: string,
  pieces: readonly ShaderPiece[],
  uniforms: UniformValues,
  state: ShaderMaterialParameters,
  quadVertex?: string,
): RawShaderMaterial {
  const fragmentShader = [precision, frameCode, ...pieces.map((piece) => piece.code)].join('\n');
  const defines = Object.assign({}, state.defines, ...pieces.map((piece) => piece.defines));
  // three settles which uniforms to upload at a material's first draw, so their names are part of its identity.
  const key = [name, JSON.stringify([defines, state]), Object.keys(uniforms), fragmentShader].join('\n');
  return frame.gpu.cache.get(
    key,
    () =>
      new RawShaderMaterial({
        name,
        glslVersion: GLSL3,
        vertexShader: quadVertex ? [precision, quads, quadVertex].join('\n') : screenVertex,
        fragmentShader,
        blending: NoBlending,
        depthTest: false,
        depthWrite: false,
        toneMapped: false,
        ...state,
        defines,
      }),
  );
}
