import { BoxGeometry, DoubleSide, Mesh, MeshStandardMaterial, OrthographicCamera, Scene } from 'three';
import type { Painter } from '../../documents/figure/paint/painter.js';
import { STYLES } from '../../index.js';
import type { Drawing } from '../../lines/types.js';
import type { WarmUp } from './protocol.js';

const SPECK_PX = 32;
/** In a larger picture, the overlap around even a speck is much work. */
const LARGEST_PICTURE_PX = 4096;

/**
 * Draws a speck of a box and a line, and does not wait for it. The driver then compiles a built-in style's shaders while
 * the real model is still being read. In software that takes three times as long as the picture itself.
 */
export function warmUpShaders({ webgl, ink }: Painter, { style, size: picture }: WarmUp): void {
  if (!Object.hasOwn(STYLES, style) || Math.max(picture.width, picture.height) > LARGEST_PICTURE_PX) return;
  const box = new Mesh(new BoxGeometry().deleteAttribute('uv'), new MeshStandardMaterial({ side: DoubleSide }));
  box.userData.inkId = 'box';
  const [x, y] = [picture.width, picture.height].map((side) => Math.max(0, Math.round(side / 4 - SPECK_PX / 2)));
  const line = { points: Float64Array.of(x, y, x + SPECK_PX, y + SPECK_PX), depths: new Float32Array(2) };
  const drawing: Drawing = {
    ...picture,
    parts: [{ name: 'box', id: 'box' }],
    strokes: [{ ...line, kind: 'outline', hidden: false, part: 0, closed: false }],
    hasOpenMeshes: false,
  };
  webgl.setSize(SPECK_PX, SPECK_PX, false);
  ink.style = STYLES[style];
  // The picture's size decides the oversampling, and with it the shaders.
  ink.render(new Scene().add(box), new OrthographicCamera(-1, 1, 1, -1, -1, 1), { picture, offset: { x, y }, drawing });
  // ANGLE holds a pass back, flushed or not, until its framebuffer is done with.
  webgl.setSize(1, 1, false);
  webgl.getContext().flush();
}
