import {
  AlwaysDepth,
  GLSL3,
  GreaterDepth,
  NoBlending,
  RawShaderMaterial,
  type ShaderMaterialParameters,
  type WebGLRenderTarget,
} from 'three';
import frameCode from '../../glsl/frame.glsl?raw';
import precision from '../../glsl/precision.glsl?raw';
import quads from '../../glsl/quads.glsl?raw';
import { BLEND_OVER, type UniformValues } from '../../gpu/gpu.js';
import type { Rgba } from '../../spec/parameters.js';
import type { Frame, ShaderPiece, Target } from '../frame.js';
import screenVertex from './screen.vert?raw';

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
   * `marked` runs only where the output's depth buffer was drawn to, and `mark` draws to it wherever the shader does
   * not discard; `add` does so without clearing it first. Software GL runs both sides of every branch, so only this
   * and `quads` skip work there.
   */
  mask?: keyof typeof MASKS;
  /** Runs on rectangles that a vertex shader places, one for each texel of a target, instead of everywhere. */
  quads?: { vertex: string; oneFor: Target };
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
  frame.graph.add({
    name: draw.name,
    reads: inputsOf(draw.pieces),
    writes: [draw.output],
    reachPx: draw.reachPx,
    run(targetOf) {
      const uniforms = uniformsOf(frame, draw.pieces, targetOf);
      const state = { ...(draw.mask && MASKS[draw.mask]), ...(draw.blend && BLEND_OVER) };
      const material = screenMaterial(frame, draw.name, draw.pieces, uniforms, state, draw.quads?.vertex);
      frame.gpu.bind(targetOf(draw.output), { color: draw.clear, depth: draw.mask === 'mark' });
      const grid = draw.quads && targetOf(draw.quads.oneFor);
      if (grid) frame.gpu.drawQuads(material, uniforms, grid.width * grid.height);
      else frame.gpu.drawScreen(material, uniforms);
    },
  });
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
