import type { ShownFigure } from 'inkwright/figure';
import { DoubleSide, MeshBasicMaterial, type Object3D, type WebGLRenderer } from 'three';
import { blankPaper, type Paper } from './render-context.js';

const RINGS = [
  { color: '#fff', share: 1 / 230 },
  { color: '#3d56e0', share: 1 / 340 },
];
const RING_STEPS = 12;
const MASK_LAYER = 31;

const maskMaterial = new MeshBasicMaterial({ side: DoubleSide, depthTest: false });

/** A ring around these parts, on a clear ground. It leaves their colours to be seen. The mask is clear but for them. */
export function paintSelection(
  renderer: WebGLRenderer,
  figure: ShownFigure,
  parts: number[],
  widthPx: number,
): { ring: ImageBitmap; mask: OffscreenCanvas } {
  const { stage, layout } = figure;
  const size = [widthPx, Math.max(1, Math.round((widthPx * layout.picture.height) / layout.picture.width))] as const;
  const [mask, rings] = [blankPaper(...size), blankPaper(...size)];
  const meshes = parts.flatMap((index) => stage.parts[index]?.mesh ?? []);
  paintMask(renderer, mask, figure, meshes);

  mask.globalCompositeOperation = 'source-in';
  for (const { color, share } of RINGS) {
    mask.fillStyle = color;
    mask.fillRect(0, 0, ...size);
    const radiusPx = Math.max(share * widthPx, share * 600);
    for (let step = 0; step < RING_STEPS; step++) {
      const angle = (2 * Math.PI * step) / RING_STEPS;
      rings.drawImage(mask.canvas, radiusPx * Math.cos(angle), radiusPx * Math.sin(angle));
    }
  }
  rings.globalCompositeOperation = 'destination-out';
  rings.drawImage(mask.canvas, 0, 0);
  return { ring: rings.canvas.transferToImageBitmap(), mask: mask.canvas };
}

/** Fills the shape of `objects` in each of the main views, whatever stands in front of them. */
function paintMask(
  renderer: WebGLRenderer,
  paper: Paper,
  { stage: { scene }, layout }: ShownFigure,
  objects: Object3D[],
): void {
  const { width, height } = paper.canvas;
  renderer.setSize(width, height, false);
  for (const object of objects) object.layers.enable(MASK_LAYER);
  scene.overrideMaterial = maskMaterial;
  try {
    for (const view of layout.views.filter(({ isDetail }) => !isDetail)) {
      const camera = view.camera.clone();
      camera.layers.set(MASK_LAYER);
      renderer.render(scene, camera);
      const [x, y, w, h] = [view.x, view.y, view.width, view.height].map((px) => (px * width) / layout.picture.width);
      paper.drawImage(renderer.domElement, x, y, w, h, x, y, w, h);
    }
  } finally {
    scene.overrideMaterial = null;
    for (const object of objects) object.layers.disable(MASK_LAYER);
  }
}
