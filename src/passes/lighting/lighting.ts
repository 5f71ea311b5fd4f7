import type { ShaderPiece } from '../frame.js';
import code from './channel.glsl?raw';

/** The `light` channel. */
export function lightChannel(): ShaderPiece {
  return { code };
}
