import { computed } from '@preact/signals';
import type { JSX } from 'preact';
import { ghost, grip, liveEdit } from '../../../state/hand/live.js';
import { problems, scene } from '../../../state/scene.js';
import { frame, inspection, liveCamera, liveTimeS, outline } from '../../../state/view.js';
import { Bitmap } from '../../controls/bitmap.js';
import { marquee } from '../picking.js';
import { balloonHandles, insetHandles, type Shown } from './annotation.js';
import { dimensionHandles } from './dimensions.js';
import { Gizmo, isPartDrag } from './gizmo.js';
import { planeHandles } from './planes.js';
import './hand.css';

/** There are none while the whole picture moves, or is not that of the scene file. */
const handles = computed(() => {
  const isMoving = liveCamera.value || liveTimeS.value !== undefined || (liveEdit.value && !liveEdit.value.held);
  return isMoving || inspection.value || problems.value.length > 0 ? undefined : frame.value?.handles;
});

/** All that can be dragged but parts, from the bottom to the top. */
export const shownHandles = computed((): Shown[] => {
  const [own, figure] = [handles.value, scene.value];
  if (!own || !figure) return [];
  return [
    ...own.insets.flatMap((inset, index) => insetHandles(own, figure, inset, index)),
    ...dimensionHandles(own, figure),
    ...own.balloons.flatMap((balloon, index) => balloonHandles(own, balloon, index)),
    ...planeHandles(own, figure),
  ];
});

/** Lies on the picture: the ring around the selection, the draft of a drag, and the handles. */
export function Overlay(): JSX.Element | null {
  const [own, dragged] = [handles.value, ghost.value];
  if (!own || !scene.value) return null;
  const { width, height } = own.picture;
  const { x = 0, y = 0 } = dragged?.shift ?? {};
  const shifted = { translate: `${(100 * x) / width}% ${(100 * y) / height}%` };
  return (
    <>
      {dragged?.under && <Bitmap class="backdrop" image={dragged.under} />}
      {dragged?.sprite && (
        <div class="layer" style={shifted}>
          <Bitmap image={dragged.sprite} />
        </div>
      )}
      <div class="layer" style={isPartDrag(dragged?.id) ? shifted : undefined}>
        {/* In four views, each ring would have to go its own way. */}
        <Bitmap image={scene.value.sheet && isPartDrag(dragged?.id) ? undefined : outline.value} />
      </div>
      {/* biome-ignore lint/a11y/useSemanticElements: a fieldset cannot hold SVG's shapes */}
      <svg class="handles" viewBox={`0 0 ${width} ${height}`} role="group" aria-label="Handles">
        {shownHandles.value.map(({ element }) => element)}
        {grip.value && <Gizmo handles={own} scene={scene.value} grip={grip.value} />}
        {marquee.value && <rect class="marquee" {...marquee.value} />}
      </svg>
    </>
  );
}
