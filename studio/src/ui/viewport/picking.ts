import { signal } from '@preact/signals';
import { viewer } from '../../engine/client.js';
import type { Point, Rectangle } from '../../engine/hand/types.js';
import { activeHandle } from '../../state/hand/live.js';
import { trailTo } from '../../state/parts/parts.js';
import { isAdding, select } from '../../state/parts/selection.js';
import { frame, selection, showPanel } from '../../state/view.js';
import type { Gesture, Pointer } from '../controls/drag.js';

type Place = Pick<MouseEvent, 'clientX' | 'clientY'>;

/** While it is on, a drag draws a box in place of turning the model. */
export const isMarqueeOn = signal(false);
/** In pixels of the figure. */
export const marquee = signal<Rectangle | undefined>(undefined);

function onPicture({ clientX, clientY }: Place): Point {
  const { x, y, width } = (document.querySelector('.desk .sheet') as Element).getBoundingClientRect();
  const scale = (frame.value?.handles.picture.width ?? 1) / width;
  return { x: scale * (clientX - x), y: scale * (clientY - y) };
}

function showPicked(): void {
  activeHandle.value = undefined;
  if (selection.value.length > 0 && !document.querySelector('.shows-code')) showPanel('parts');
}

/** Picks the one part under the pointer, or with `withNamesakes` all of its name in its group. */
export async function pick(event: MouseEvent, withNamesakes = false): Promise<void> {
  const hit = await viewer.pick(onPicture(event));
  const named = hit && withNamesakes ? trailTo([hit.part]).find(({ kind }) => kind === 'parts') : undefined;
  if (named) select([...(isAdding(event) ? selection.value : []), ...named.parts]);
  else select(hit ? [hit.part] : [], event);
  showPicked();
}

/** Picks the parts that lie wholly within a box. */
export function marqueeFrom(down: PointerEvent): Gesture {
  const boxTo = (pointer: Pointer): Rectangle => {
    const [a, b] = [onPicture(down), onPicture(pointer)];
    return { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), width: Math.abs(a.x - b.x), height: Math.abs(a.y - b.y) };
  };
  const cancel = (): void => {
    marquee.value = undefined;
  };
  return {
    move(pointer) {
      marquee.value = boxTo(pointer);
    },
    async drop(pointer) {
      const within = await viewer.pickWithin(boxTo(pointer));
      select([...(isAdding(down) ? selection.value : []), ...within]);
      isMarqueeOn.value = false;
      cancel();
      showPicked();
    },
    cancel,
    click: pick,
  };
}
