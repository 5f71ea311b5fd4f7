import type { OutlineEntry, StepShot } from 'inkwright/figure';
import { Vector2 } from 'three';
import { type Draft, draft } from '../../state/manual/drafts.js';
import { askPlanner, outlined, whenPlanned } from '../../state/manual/outline.js';
import { entriesOf } from '../../state/manual/plan.js';
import { setPaths } from '../../state/manual/plan-edits.js';
import { draggedPaths, patternOf, turned } from '../../state/manual/steering.js';
import { chosenIndex, chosenPlace, editSteps, picked, setHead, steps } from '../../state/manual/steps.js';
import { pxPerMm } from '../../state/pages/zoom.js';
import { isAdding, select } from '../../state/parts/selection.js';
import { showPanel } from '../../state/view.js';
import type { Gesture, Pointer } from '../controls/drag.js';
import { pointOnPage } from '../pages/page-navigation.js';

// What a drag or a click does in the picture of the chosen step, which is seen as in `shot`.

/** A dragged picture may reach this far out of its frame, unless that is a close-up's. */
const BLEED_MM = 30;

const bleedOfStep = (): number => (chosenPlace.value?.isCloseUp ? 0 : BLEED_MM);

/** An earlier drag's draft may still be waiting for its page. */
function undoing(): () => void {
  const before = draft.value?.isDropped ? draft.value : undefined;
  return () => {
    draft.value = before && { ...before };
  };
}

export function turning(shot: StepShot): Gesture {
  const index = chosenIndex.value;
  const draftAt = ({ dx, dy, shiftKey }: Pointer): Draft => ({
    index,
    bleedMm: bleedOfStep(),
    shot: { ...shot, view: turned(shot.view, dx, dy, shiftKey) },
  });
  return {
    move(pointer) {
      draft.value = draftAt(pointer);
    },
    drop(pointer) {
      setHead(index, { view: draftAt(pointer).shot.view, isViewOpen: false });
      draft.value = { ...draftAt(pointer), isDropped: true };
    },
    cancel: undoing(),
  };
}

/** A picked entry takes the other picked ones along, and any other the rest of its pattern. */
export function sliding(entry: OutlineEntry, shot: StepShot): Gesture {
  const index = chosenIndex.value;
  const { entries } = steps.value[index];
  const along = picked.value.includes(entry)
    ? picked.value.filter((other) => entries.includes(other) && other.path.length > 0)
    : patternOf(entry, entries);
  const moved = [...new Set([entry, ...along])];
  const seen = { shot, up: outlined.value?.manual?.up ?? 'y', pxPerMm: pxPerMm.value };
  const pathsAt = ({ dx, dy }: Pointer): [number, OutlineEntry['path']][] =>
    draggedPaths(moved, new Vector2(dx, dy).divideScalar(seen.pxPerMm), seen).map((path, at) => [
      moved[at].bodies[0],
      path,
    ]);
  return {
    move(pointer) {
      draft.value = { index, shot, bleedMm: bleedOfStep(), paths: pathsAt(pointer) };
    },
    drop(pointer) {
      const paths = new Map(pathsAt(pointer));
      editSteps((all) => {
        const own = all[index].entries.filter(({ bodies }) => paths.has(bodies[0]));
        return setPaths(all, index, new Map(own.map((other) => [other, paths.get(other.bodies[0])])));
      });
      draft.value = { index, shot, bleedMm: bleedOfStep(), paths: [...paths], isDropped: true };
    },
    cancel: undoing(),
    click: (event) => pick(entry, event),
  };
}

/** Slides the new part that is under the pointer, and else turns the view. Only the planner can tell which. */
export function grabbing(start: Pointer, handle: Element, shot: StepShot): Gesture {
  const [index, point] = [chosenIndex.value, pointOnPage(handle, start)];
  const body = new Promise<void>(whenPlanned).then(() => askPlanner((planner) => planner.bodyAt(index, shot, point)));
  const gesture = body.then((found): Gesture => {
    const all = steps.value;
    const entry = entriesOf(all, all[index].builds).find(({ bodies }) => bodies.includes(found ?? -1));
    if (entry && entry.path.length > 0 && all[index].entries.includes(entry)) return sliding(entry, shot);
    return { ...turning(shot), click: (event) => pick(entry, event) };
  });
  return {
    move: (pointer) => void gesture.then((own) => own.move(pointer)),
    drop: (pointer) => void gesture.then((own) => own.drop(pointer)),
    cancel: () => void gesture.then((own) => own.cancel()),
    click: (event) => void gesture.then((own) => own.click?.(event)),
  };
}

function pick(entry: OutlineEntry | undefined, event: PointerEvent): void {
  if (entry || !isAdding(event)) select(entry?.bodies ?? [], event);
  if (entry) showPanel('step');
}
