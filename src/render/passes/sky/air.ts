import { type Fog, type FogExp2, SRGBColorSpace } from 'three';
import fogCode from '../../glsl/fog.glsl?raw';
import { DataTable } from '../../gpu/data-table.js';
import type { Frame, ShaderPiece } from '../frame.js';
import { mayBeNight, nightOf } from '../lighting/frame-lights.js';
import { memoized } from '../memoized.js';
import exemptionsCode from './exemptions.glsl?raw';

/** Whether the sky is a pass under the picture's style, and not merely its background. */
export function paintsSky({ skyColor, backdrop, looks: [{ skyPass, screenPasses }] }: Frame): boolean {
  const laysPaper = screenPasses.some(({ pass }) => pass.covers === 'picture' && pass.reads?.includes('paper'));
  return Boolean(skyColor ?? backdrop) && (skyPass !== undefined || laysPaper);
}

/** Fog, and the darkness of the night. */
export function fogPiece(frame: Frame): ShaderPiece {
  const { fog } = frame.scene;
  const inkNight = nightOf(frame);
  const defines = {
    ...(mayBeNight(frame) && { INK_NIGHT: 1 }),
    ...(paintsSky(frame) && { INK_PAINTED_SKY: 1 }),
    ...(fog && { INK_FOG: 1 }),
  };
  if (!fog) return { code: fogCode, defines, uniforms: { inkNight } };
  const { near = 0, far = Number.MAX_SAFE_INTEGER, density = 0 } = fog as Partial<Fog & FogExp2>;
  const { r, g, b } = fog.color.getRGB({ r: 0, g: 0, b: 0 }, SRGBColorSpace);
  return { code: fogCode, defines, uniforms: { inkNight, inkFogColor: [r, g, b], inkFog: [near, far, density] } };
}

/** Tells the surfaces that take no fog or no shadow. It follows `surfacePiece`. */
export const exemptionsPiece = memoized(exemptionsOf, ({ finishes }) => finishes);

function exemptionsOf({ finishes, meshes, scene, gpu }: Frame): ShaderPiece {
  // A scene that marks no receiver says nothing of shadows, and then all surfaces take them.
  const hasReceivers = meshes.some(({ receiveShadow }) => receiveShadow);
  if (!hasReceivers && !scene.fog) return { code: exemptionsCode };
  const rows = finishes.flatMap(({ takesFog, receivesShadow }) => [
    +!takesFog,
    +(hasReceivers && !receivesShadow),
    0,
    0,
  ]);
  return {
    code: exemptionsCode,
    defines: { INK_EXEMPTIONS: 1 },
    uniforms: () => ({ inkExemptions: gpu.cache.get('exemptions', () => new DataTable()).fill(rows) }),
  };
}
