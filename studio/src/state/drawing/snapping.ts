import { signal } from '@preact/signals';
import { type MappedView, type Point, plane, type Snap } from 'inkwright/figure';
import { pageMaker } from '../pages/pages.js';
import { pxPerMm } from '../pages/zoom.js';
import { sheet } from './sheet.js';

/** In pixels of the screen: how near a pointer snaps, how much nearer a corner counts, and the pull of a guide. */
export const SNAP_PX = { mouse: 9, touch: 20, corner: 6, guide: 5 };
/** What an arrow key counts each millimetre to the side as, in finding the next snap. */
const SIDEWAYS = 2.5;

export const inMm = (px: number): number => px / pxPerMm.peek();

const loaded = signal<Record<string, Snap[]>>({});
const asked = new Map<string, Promise<void>>();

// The old ones serve until the new ones come, as they are counted from their view's origin.
sheet.subscribe(() => asked.clear());

export function loadSnaps({ name }: MappedView): Promise<void> {
  const load = async (): Promise<void> => {
    const snaps = (await pageMaker?.snapsIn(name)) ?? [];
    loaded.value = { ...loaded.peek(), [name]: snaps };
  };
  if (!asked.has(name)) asked.set(name, load());
  return asked.get(name) as Promise<void>;
}

export const snapsIn = ({ name }: MappedView): Snap[] => (Object.hasOwn(loaded.value, name) ? loaded.value[name] : []);

export const isPoint = ({ kind }: Snap): boolean => kind === 'corner' || kind === 'centre';

/** The nearest to a point of the view. A corner wins over the edges that meet in it. */
export function snapNear(snaps: readonly Snap[], point: Point, reachPx: number): Snap | undefined {
  let [best, least] = [undefined as Snap | undefined, inMm(reachPx)];
  for (const snap of snaps) {
    const gap = isPoint(snap)
      ? plane.distance(snap.at, point) - (snap.kind === 'corner' ? inMm(SNAP_PX.corner) : 0)
      : Math.min(...snap.runs.map((run) => plane.distanceToLine(point, run)));
    if (gap < least - 1e-3) [best, least] = [snap, gap];
  }
  return best;
}

/** The next one from a point, in the direction of an arrow key. */
export function snapTowards<T extends { at: Point }>(snaps: readonly T[], from: Point, along: Point): T | undefined {
  const ahead = snaps.flatMap((snap) => {
    const away = plane.minus(snap.at, from);
    const cost = plane.dot(away, along) + SIDEWAYS * Math.abs(plane.cross(away, along));
    return plane.dot(away, along) > 0.05 ? { snap, cost } : [];
  });
  return ahead.sort((a, b) => a.cost - b.cost)[0]?.snap;
}

/** The nearest of these that pulls on a value, or else the value. */
export function pulled(value: number, guides: readonly number[]): number {
  const [nearest] = guides.toSorted((a, b) => Math.abs(a - value) - Math.abs(b - value));
  return Math.abs(nearest - value) < inMm(SNAP_PX.guide) ? nearest : value;
}

/** The centre that a line through a point all but meets. A cutting line is mostly meant to pass through one. */
export function centreOnLine(view: MappedView, point: Point, normal: Point): Snap | undefined {
  const middle: Snap = { kind: 'centre', at: [0, 0], runs: [], point: view.centre };
  const centres = [...snapsIn(view).filter(({ kind }) => kind === 'centre'), middle];
  const level = pulled(
    plane.dot(point, normal),
    centres.map(({ at }) => plane.dot(at, normal)),
  );
  return centres.find(({ at }) => plane.dot(at, normal) === level);
}
