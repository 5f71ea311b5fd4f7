import type { SceneFile, SectionPlane, SectionSpec } from 'inkwright/figure';
import { editScene, rounded, setSetting } from '../edit.js';
import { land, liveEdit } from '../hand/live.js';
import { scene } from '../scene.js';
import { stageInfo } from '../view.js';
import { placeCamera } from './camera.js';

function written({ planes, except }: SectionSpec): SceneFile['section'] {
  const texts = planes.map(
    ({ axis, at, removes }) => `${removes === 'lesser' ? '-' : ''}${axis}${at === undefined ? '' : `=${at}`}`,
  );
  if (except.length > 0 && planes.length > 0) return { planes: texts, except };
  return texts.length > 1 ? texts : (texts[0] ?? 'none');
}

export const setSection = (section: SectionSpec): void => setSetting('section', written(section));

/** Where a plane lies, and between what it can, on the model as it is placed. Undefined until that is known. */
export function rangeOf({ axis, at }: SectionPlane): { min: number; max: number; at: number } | undefined {
  const [min, max] = stageInfo.value?.extents?.[axis] ?? [];
  if (min === undefined || max === undefined) return undefined;
  return { min, max, at: at ?? rounded((min + max) / 2, max - min, 3) };
}

export function withPlaneAt(index: number, at: number | undefined): SectionSpec {
  const section = scene.value?.section as SectionSpec;
  return { ...section, planes: section.planes.with(index, { ...section.planes[index], at }) };
}

export function showPlaneAt(index: number, at: number): void {
  liveEdit.value = { changes: { section: withPlaneAt(index, at) }, held: [] };
}

/** Writes the section that a drag has shown. With `holdsFrame` the camera is placed where it is, and does not fit anew. */
export function dropPlane(holdsFrame = false): void {
  const section = liveEdit.value?.changes.section;
  if (!section) return;
  void land((gesture) => {
    if (holdsFrame) placeCamera(gesture);
    editScene((text, figure) => text.set([...figure, 'section'], written(section)), holdsFrame ? gesture : 'section');
  });
}
