import { type Place, placeAt, sketchAt } from 'inkwright/figure';
import { MathUtils } from 'three';
import { viewer } from '../../engine/client.js';
import type { BalloonHandle, Circle, Handles, InsetHandle, PartPoint, Point } from '../../engine/hand/types.js';
import { editScene, rounded } from '../edit.js';
import { notify } from '../notices.js';
import { writeRule } from '../parts/part-rules.js';
import { parts } from '../parts/parts.js';
import { holdFrame } from '../picture/camera.js';
import { scene } from '../scene.js';
import { frame } from '../view.js';
import { land } from './live.js';
import { Projection } from './projection.js';
import { ownList, removeFromRules, targetOfPart } from './rules.js';

/** As much of a shift as keeps a disc on the picture. */
export function keptWithin({ picture }: Handles, { x, y, radius }: Circle, shift: Point): Point {
  return {
    x: MathUtils.clamp(x + shift.x, radius, picture.width - radius) - x,
    y: MathUtils.clamp(y + shift.y, radius, picture.height - radius) - y,
  };
}

const fractionsOf = ({ picture }: Handles, { x, y }: Point): number[] =>
  [x / picture.width, y / picture.height].map((fraction) => rounded(MathUtils.clamp(fraction, 0, 1), 1, 4));

const tidied = (handles: Handles, { point }: PartPoint): number[] =>
  point.map((value) => new Projection(handles).tidy(value, point));

/** Both its middle and its leader's end are written, so that neither moves when the other does. */
export function placeBalloon(handles: Handles, balloon: BalloonHandle, at: Point, to: Point): void {
  void land(async (gesture) => {
    const hit = await viewer.pick(to, balloon.parts);
    const end = hit && balloon.parts.includes(hit.part) ? hit : undefined;
    if (!end && to !== balloon.to) {
      const { name } = parts.value[balloon.parts[0]];
      notify({
        kind: 'note',
        title: 'A leader ends on its own part',
        detail: `Drop this one on ${name || 'its part'}.`,
      });
      return;
    }
    // Dimensions stand around the balloons, and the frame around those.
    if (scene.value?.dimensions?.length) holdFrame(gesture);
    const target = targetOfPart(end?.part ?? balloon.parts[0]);
    const others = balloon.parts.map((index) => parts.value[index]).filter((part) => !target.parts.includes(part));
    const value = { at: fractionsOf(handles, at), ...(end && { to: tidied(handles, end) }) };
    editScene((text, figure) => {
      removeFromRules(text, figure, ['balloon'], others);
      writeRule(text, figure, parts.value, target, ['balloon', value]);
    }, gesture);
  });
}

/** The entry of `details` that an inset of the picture stands for. One that matches no part has no inset. */
export function entryOfInset(index: number): number {
  const unmatched = frame.value?.unmatched.filter(({ setting }) => setting === 'details') ?? [];
  const drawn = scene.value?.details?.flatMap(({ part }, entry) =>
    unmatched.some(({ pattern }) => pattern === part) ? [] : entry,
  );
  return drawn?.[index] ?? index;
}

export function placeInset(handles: Handles, entry: number, at: Point): void {
  void land((gesture) => {
    holdFrame(gesture);
    setEntries('details', [entry], { at: fractionsOf(handles, at) }, gesture);
  });
}

/** Has an inset magnify what lies at this point of the picture, as much as it does now. */
export function aimInset(handles: Handles, entry: number, { part, zoom }: InsetHandle, at: Point): void {
  void land(async (gesture) => {
    const found = await viewer.pointNear(at, part);
    const [pattern] = targetOfPart(found.part).patterns;
    setEntries('details', [entry], { part: pattern, zoom, center: tidied(handles, found) }, gesture);
  });
}

type Dimensions = NonNullable<Handles['dimensions']>;

export const DIMENSION_KEYS = ['side', 'offset', 'shift'];

/** The other lengths are written down where they stand, or they would close ranks. */
export function placeDimension({ picture }: Handles, dimensions: Dimensions, index: number, place: Place): void {
  const { entry } = dimensions.placed[index];
  const { lines, labels } = sketchAt(dimensions.placed[index], dimensions, place);
  const ends = labels.flatMap(({ middle: [x, y], width }) => [x - width / 2, y, x + width / 2, y]);
  const staysWithin = [...lines.split(/[M,]/).slice(1).map(Number), ...ends].every(
    (mm, at) => mm >= 0 && mm * dimensions.pxPerMm <= (at % 2 ? picture.height : picture.width),
  );
  const isFree = (own: number): boolean => scene.value?.dimensions?.[own]?.offset === undefined;
  const others = dimensions.placed.filter(
    (own) => own.entry !== entry && own.flat.type === 'length' && isFree(own.entry),
  );
  void land((gesture) => {
    holdFrame(gesture, staysWithin);
    for (const own of others) setEntries('dimensions', [own.entry], placeAt(own, dimensions, own.grip), gesture);
    setEntries('dimensions', [entry], place, gesture);
  });
}

export function resetEntries(list: 'details' | 'dimensions', indices: number[], keys: string[]): void {
  void land((gesture) => setEntries(list, indices, Object.fromEntries(keys.map((key) => [key, undefined])), gesture));
}

/** A key that is undefined is taken out. */
function setEntries(list: 'details' | 'dimensions', indices: number[], keys: object, gesture: string): void {
  editScene((text, figure) => {
    for (const entry of indices.map((index) => [...ownList(text, figure, list), index])) {
      for (const [key, value] of Object.entries(keys)) {
        if (value === undefined) text.delete([...entry, key]);
        else text.set([...entry, key], value);
      }
    }
  }, gesture);
}
