import { Color, MathUtils, type PerspectiveCamera, SRGBColorSpace } from 'three';
import { pictureScale } from '../../../spec/lines.js';
import table from '../../glsl/table.glsl?raw';
import { DataTable } from '../../gpu/data-table.js';
import { BLEND_OVER } from '../../gpu/gpu.js';
import type { Frame, Layer, ShaderPiece, Target } from '../frame.js';
import { viewLightsOf } from '../lighting/frame-lights.js';
import { surfacePiece } from '../screen/pieces.js';
import { inputsOf, screenMaterial, uniformsOf } from '../screen/screen-draw.js';
import { fogPiece } from '../sky/air.js';
import fragment from './sprite.frag?raw';
import vertex from './sprite.vert?raw';

/** A glow's radius as a share of its light's, and the limits of that on the reference picture. */
const GLOW_SHARE = 0.1;
const GLOW_PX = { least: 7, most: 44 };

/** Shows each point and spot light as a glow, hidden by the opaque surfaces and dimmed by glass. */
export function addLightSprites(frame: Frame, opaque: Layer, glass: Layer | undefined, picture: Target): void {
  const sprites = frame.showLights ? spriteTexels(frame) : [];
  if (sprites.length === 0) return;
  const { cache } = frame.gpu;
  const pieces: ShaderPiece[] = [
    surfacePiece(opaque),
    fogPiece(frame),
    {
      code: fragment,
      uniforms: () => ({ inkSprites: cache.get('light sprites', () => new DataTable()).fill(sprites) }),
      ...(glass && {
        inputs: { inkGlassColors: [glass.gbuffer, 0], inkGlassSurfaces: [glass.gbuffer, 1] },
        defines: { INK_GLASS: 1 },
      }),
    },
  ];
  frame.graph.add({
    name: 'light sprites',
    reads: inputsOf(pieces),
    writes: [picture],
    run(targetOf) {
      const uniforms = uniformsOf(frame, pieces, targetOf);
      const material = screenMaterial(frame, 'light sprites', pieces, uniforms, BLEND_OVER, [table, vertex].join('\n'));
      frame.gpu.bind(targetOf(picture));
      frame.gpu.drawQuads(material, uniforms, sprites.length / 8);
    },
  });
}

/** Furthest first, two texels each: the place in the picture's pixels, the depth and the radius; and the colour. */
function spriteTexels(frame: Frame): number[] {
  const { picture } = frame;
  const { near, far, projectionMatrix } = frame.camera as PerspectiveCamera;
  const scale = pictureScale(picture);
  const shade = new Color();
  return viewLightsOf(frame)
    .direct.filter(({ isParallel, position }) => !isParallel && -position.z >= near && -position.z <= far)
    .sort((a, b) => a.position.z - b.position.z)
    .flatMap(({ position, color, radius }) => {
      const { x, y } = position.clone().applyMatrix4(projectionMatrix);
      const clip = projectionMatrix.elements;
      const pxPerUnit = Math.abs((clip[5] * picture.height) / 2 / (clip[15] === 0 ? position.z : 1));
      const radiusPx = MathUtils.clamp(GLOW_SHARE * radius * pxPerUnit, GLOW_PX.least * scale, GLOW_PX.most * scale);
      shade.copy(color).multiplyScalar(1 / Math.max(color.r, color.g, color.b, 1e-30));
      const { r, g, b } = shade.getRGB({ r: 0, g: 0, b: 0 }, SRGBColorSpace);
      return [
        ((1 + x) / 2) * picture.width,
        ((1 + y) / 2) * picture.height,
        -position.z,
        Math.max(radiusPx, 2),
        r,
        g,
        b,
        1,
      ];
    });
}
