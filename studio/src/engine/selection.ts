import type { Figure } from 'inkwright/figure';
import { Raycaster, Vector2 } from 'three';
import { blankPaper, type RenderContext } from './render-context.js';

const RINGS = [
  { color: '#fff', share: 1 / 230 },
  { color: '#3d56e0', share: 1 / 340 },
];
const RING_STEPS = 12;

/** The index of the nearest part under a spot of the picture, given from 0 to 1. */
export function partAt({ stage, layout }: Figure, x: number, y: number): number | undefined {
  const [px, py] = [x * layout.picture.width, y * layout.picture.height];
  const view = layout.views.findLast(
    (area) => px >= area.x && py >= area.y && px <= area.x + area.width && py <= area.y + area.height,
  );
  if (!view) return undefined;
  const raycaster = new Raycaster();
  raycaster.setFromCamera(new Vector2(2 * x - 1, 1 - 2 * y), view.camera);
  const meshes = new Set(stage.parts.filter(({ hidden }) => !hidden).map(({ mesh }) => mesh));
  const [hit] = raycaster.intersectObjects([...meshes], false);
  return (
    hit &&
    stage.parts.findIndex(
      ({ mesh, instance }) => mesh === hit.object && (instance ?? hit.instanceId) === hit.instanceId,
    )
  );
}

/** A ring around these parts, on a clear ground. It leaves their colours to be seen. */
export function paintSelection(
  renderContext: RenderContext,
  { stage, layout }: Figure,
  parts: number[],
  widthPx: number,
): ImageBitmap {
  const size = [widthPx, Math.max(1, Math.round((widthPx * layout.picture.height) / layout.picture.width))] as const;
  const [mask, rings] = [blankPaper(...size), blankPaper(...size)];
  const meshes = parts.flatMap((index) => stage.parts[index]?.mesh ?? []);
  for (const { camera } of layout.views) renderContext.paintMask(mask, stage.scene, camera, meshes);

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
  return rings.canvas.transferToImageBitmap();
}
