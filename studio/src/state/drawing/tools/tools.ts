import { batch, computed, signal } from '@preact/signals';
import { type MappedView, type Offer, type Point, plane, type Snap } from 'inkwright/figure';
import { laidOut, pageMaker } from '../../pages/pages.js';
import { toPage } from '../geometry.js';
import { editSheet, idOf, selectedIds, sheet, viewNamed } from '../sheet.js';
import { isPoint, loadSnaps, snapNear, snapsIn, snapTowards } from '../snapping.js';
import { dimensionTool } from './dimension.js';
import type { Aim, Step } from './types.js';
import { detailTool, sectionTool, viewTool } from './views.js';

const TOOLS = { dimension: dimensionTool, section: sectionTool, detail: detailTool, view: viewTool };

export type ToolName = keyof typeof TOOLS | 'select';

/** Where the pointer, or the keyboard's cross, is on the page. */
interface Cursor {
  at: Point;
  /** How near it snaps, in pixels. With 0 it is free. */
  reachPx: number;
  /** What an arrow key has put it on. */
  snap?: Snap;
  isKeyed?: boolean;
}

/** How far an arrow key moves the cross, where there is no snap for it. */
const KEY_STEP_MM = 4;

export const toolName = signal<ToolName>('select');
export const tool = computed(() => (toolName.value === 'select' ? undefined : TOOLS[toolName.value]));
export const cursor = signal<Cursor | undefined>(undefined);
export const picks = signal<Aim[]>([]);
export const offers = signal<Offer[]>([]);
/** Unset, the usual one for where the pointer is. */
export const chosenKind = signal<string | undefined>(undefined);

/** The view of the first pick, or else the nearest. */
const aimedView = computed((): MappedView | undefined => {
  const at = cursor.value?.at;
  if (!at || picks.value.length > 0) return viewNamed(picks.value[0]?.view.name);
  const gapTo = ({ box, origin }: MappedView): number => {
    const [x, y] = plane.minus(at, origin);
    return Math.max(box.minX - x, x - box.maxX, box.minY - y, y - box.maxY);
  };
  return sheet.value?.views.filter((view) => tool.value?.worksOn(view)).sort((a, b) => gapTo(a) - gapTo(b))[0];
});

const wantedIn = (view: MappedView): Snap[] => {
  const kinds = tool.value?.snapsTo(picks.value.length) ?? [];
  return snapsIn(view).filter(({ kind }) => kinds.includes(kind));
};

export const aim = computed((): Aim | undefined => {
  const view = aimedView.value;
  if (!view || !cursor.value) return undefined;
  const { reachPx, isKeyed } = cursor.value;
  const at = plane.minus(cursor.value.at, view.origin);
  const snaps = wantedIn(view);
  const snap =
    isKeyed || reachPx === 0 ? snaps.find((own) => own === cursor.value?.snap) : snapNear(snaps, at, reachPx);
  return { view, at: snap && isPoint(snap) ? snap.at : at, snap, isFree: reachPx === 0 };
});

export const step = computed((): Step | undefined => {
  const kind = chosenKind.value;
  return (
    sheet.value &&
    tool.value?.step({
      map: sheet.value,
      picks: picks.value,
      aim: aim.value,
      offers: offers.value.filter((offer) => (kind ? offer.kind === kind : offer.isUsual)),
      angle: laidOut.drawing.value?.scene.drawing?.angle ?? 'third',
    })
  );
});

export function chooseTool(name: ToolName): void {
  batch(() => {
    toolName.value = name;
    if (name !== 'select') selectedIds.value = [];
    if (name === 'select' || cursor.value?.isKeyed) cursor.value = undefined;
    startAgain();
  });
}

export function startAgain(): void {
  batch(() => {
    picks.value = [];
    offers.value = [];
    chosenKind.value = undefined;
  });
}

export function pointAt(next: Cursor | undefined): void {
  cursor.value = next;
  if (aimedView.value) void loadSnaps(aimedView.value);
}

let queue = Promise.resolve();

/** In turn, since each may have to wait for the worker's answer about the one before. */
function inTurn(act: () => Promise<void>): void {
  queue = queue.then(act).catch(reportError);
}

export function clickAt(place: Cursor | undefined): void {
  inTurn(async () => {
    const later = cursor.value;
    if (place) cursor.value = place;
    const clicked = cursor.value;
    if (aimedView.value) await loadSnaps(aimedView.value);
    const since = cursor.value === clicked ? later : cursor.value;
    cursor.value = clicked;
    const { pick, finish, ghost, isSpent } = step.value ?? {};
    cursor.value = since ?? clicked;
    if (pick) await add(pick);
    else if (isSpent) startAgain();
    else if (finish) {
      editSheet((edit) => {
        selectedIds.value = [idOf(finish(edit))];
      }, ghost);
      // Dimensions are mostly added several at a time.
      if (toolName.value === 'dimension') startAgain();
      else chooseTool('select');
    }
  });
}

async function add(pick: Aim): Promise<void> {
  const all = [...picks.value, pick];
  const snaps = all.map(({ snap }) => snap as Snap);
  const name = toolName.value;
  const offered = name === 'dimension' ? await pageMaker?.offersFor(pick.view.name, snaps) : [];
  if (toolName.value !== name) return;
  batch(() => {
    picks.value = all;
    selectedIds.value = [];
    offers.value = offered?.toSorted((a, b) => Number(b.isUsual) - Number(a.isUsual)) ?? [];
    chosenKind.value = undefined;
  });
}

/** An arrow key goes to the next snap that way. It moves by a step if `isStep`, or if there is none. */
export function moveCursor(along: Point, isStep: boolean, then: (at: Point) => void): void {
  inTurn(async () => {
    const views =
      picks.value.length > 0 ? [aimedView.value] : sheet.value?.views.filter((view) => tool.value?.worksOn(view));
    const usable = views?.filter((view) => view !== undefined) ?? [];
    if (usable.length === 0) return;
    await Promise.all(usable.map(loadSnaps));
    const from = cursor.value?.at ?? usable[0].origin;
    const stops = usable.flatMap((view): { at: Point; snap?: Snap }[] =>
      toolName.value === 'view' && picks.value.length === 0
        ? [{ at: view.origin }]
        : wantedIn(view).map((snap) => ({ at: toPage(view, snap.at), snap })),
    );
    const next = (!isStep && snapTowards(stops, from, along)) || { at: plane.moved(from, along, KEY_STEP_MM) };
    cursor.value = { ...next, reachPx: 1, isKeyed: true };
    then(next.at);
  });
}
