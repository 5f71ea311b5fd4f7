import { batch, computed } from '@preact/signals';
import { proxy } from 'comlink';
import type { Scene } from 'inkwright/figure';
import { handOver, viewer } from '../../engine/client.js';
import type { Frame, FrameRequest } from '../../engine/types.js';
import { filesVersionOf, readFile } from '../files.js';
import { ghost, grip, landing, liveEdit } from '../hand/live.js';
import { messageOf } from '../notices.js';
import { isAllHidden } from '../parts/parts.js';
import { type Drawable, drawable } from '../scene.js';
import * as view from '../view.js';

/** A draft shrinks until it takes about this long. */
const DRAFT_MS = 70;
const DRAFT_SCALES = [1, 0.75, 0.56, 0.42];
const LEAST_DRAFT_PX = 320;
/** How long nothing must change before the picture is refined. */
const STILL_MS = 180;
const THUMBNAIL_PX = 136;

/** As text, so that an edit which changes nothing in the picture draws nothing. */
const wanted = computed((): string | undefined => {
  if (!drawable.value || view.sheetWidthPx.value === 0) return undefined;
  const { project, scene, models } = drawable.value;
  const request: FrameRequest = {
    scene: { ...scene, ...liveEdit.value?.changes, camera: view.liveCamera.value ?? scene.camera, figures: [] },
    models: models.map(({ key }) => key),
    filesVersion: filesVersionOf(project, scene),
    widthPx: view.sheetWidthPx.value,
    elapsedS: view.liveTimeS.value,
    inspect: view.inspection.value,
    held: liveEdit.value?.held,
  };
  return JSON.stringify(request);
});

/** What each kind of picture was last drawn for. */
const done = { draft: '', final: '', outline: '', tree: '', thumbnails: new Map<string, string>() };
let changedAt = 0;
let draftLevel = 0;
/** Jobs that wait their turn with the viewer. */
const errands: (() => Promise<void>)[] = [];
let wake = (): void => {};

/** Draws whatever is out of date, the most pressing first, and then sleeps until something changes. */
export async function runViewer(): Promise<void> {
  const read = (path: string): Promise<Uint8Array> => readFile((drawable.peek() as Drawable).project, path);
  try {
    const device = await viewer.start(proxy(read));
    view.device.value = device;
    console.info(`Inkwright draws with ${device.driver}, which has ${device.extensions.join(', ')}`);
    if (device.missing.length > 0)
      throw new Error(`This device lacks the WebGL extension ${device.missing.join(' and ')}.`);
  } catch (error) {
    view.deviceFault.value = messageOf(error);
    return;
  }
  wanted.subscribe(() => {
    changedAt = performance.now();
    done.final = '';
    view.refinement.value = 0;
    void viewer.interrupt();
    wake();
  });
  for (const wish of [view.wantedThumbnails, view.liveCamera, ghost]) wish.subscribe(() => wake());
  // What is picked or dropped does not wait for exact lines.
  for (const wish of [view.selection, landing]) {
    wish.subscribe(() => {
      void viewer.interrupt();
      wake();
    });
  }
  view.selection.subscribe(() => {
    grip.value = undefined;
  });
  shownSources.subscribe(forgetOtherModels);

  for (;;) {
    const request = wanted.peek();
    const job = request === undefined ? undefined : nextJob(request);
    if (!job) await sleep();
    else {
      await job().catch((error) => {
        view.drawFailure.value = messageOf(error);
        if (isAllHidden.peek()) view.frame.value = view.outline.value = undefined;
      });
    }
  }
}

/** The viewport's picture at the sheet's full size: the finished one, unless the scene plays. */
export function fullPicture(): Promise<ImageBitmap | undefined> {
  const text = wanted.peek();
  if (text === undefined || done.final === text) return Promise.resolve(view.frame.peek()?.bitmap);
  const request: FrameRequest = JSON.parse(text);
  const draw = async (): Promise<ImageBitmap> => {
    const isStill = request.elapsedS === undefined;
    const frame = (isStill && (await viewer.refine(request, proxy(Boolean)))) || (await viewer.draft(request));
    show(frame, request);
    return frame.bitmap;
  };
  return new Promise((resolve, reject) => {
    errands.push(() => draw().then(resolve, reject));
    wake();
  });
}

function sleep(milliseconds?: number): Promise<void> {
  return new Promise((resolve) => {
    wake = resolve;
    if (milliseconds !== undefined) setTimeout(resolve, milliseconds);
  });
}

function nextJob(text: string): (() => Promise<void>) | undefined {
  const request: FrameRequest = JSON.parse(text);
  if (errands.length > 0 && done.draft !== '') return errands.shift();
  if (landing.peek() === 'drawing') return () => drawLanding(text, request);
  if (done.draft !== text) return () => draft(text, request);
  if (view.drawFailure.peek() && !view.stageInfo.peek() && done.tree !== text) return () => listParts(text, request);
  if (view.drawFailure.peek() || view.liveCamera.peek() || request.elapsedS !== undefined) return undefined;
  if (liveEdit.peek() || ghost.peek() || landing.peek()) return undefined;

  const selection = view.selection.peek();
  const outlineKey = `${selection} ${done.final === text} ${text}`;
  const stillForMs = performance.now() - changedAt;
  if (stillForMs < STILL_MS) return () => sleep(STILL_MS - stillForMs);
  if (done.outline !== outlineKey) {
    done.outline = outlineKey;
    return () => drawOutline(request);
  }
  if (done.final !== text) return () => refine(text, request);

  const name = view.wantedThumbnails.peek().find((style) => done.thumbnails.get(style) !== thumbnailKeyOf(request));
  return name === undefined ? undefined : () => drawThumbnail(name, request);
}

async function drawOutline({ widthPx }: FrameRequest, then?: () => void): Promise<void> {
  const selection = view.selection.peek();
  const drawn = selection.length > 0 ? await viewer.outline(selection, widthPx) : undefined;
  batch(() => {
    view.outline.value = drawn?.ring;
    grip.value = selection === view.selection.peek() ? drawn?.grip : undefined;
    then?.();
  });
}

/** The first picture after a drop has all in its place, so that nothing blinks when it takes over from the drag's draft. */
async function drawLanding(text: string, request: FrameRequest): Promise<void> {
  const dropped = ghost.peek();
  const end = (): void => {
    if (ghost.peek() === dropped) ghost.value = undefined;
    if (landing.peek() === 'drawing') landing.value = undefined;
  };
  try {
    // Nothing has changed if the drop was refused.
    if (done.draft !== text) await draft(text, request, !liveEdit.peek());
    if (dropped?.under) ghost.value = undefined;
    await drawOutline(request, end);
  } finally {
    end();
  }
}

function thumbnailKeyOf({ models, scene }: FrameRequest): string {
  const { style, parameters, background, hiddenLines, callouts, title, caption, ...seen } = scene;
  return JSON.stringify([models, seen]);
}

async function drawThumbnail(name: string, request: FrameRequest): Promise<void> {
  done.thumbnails.set(name, thumbnailKeyOf(request));
  const bitmap = await viewer.thumbnail(name, THUMBNAIL_PX);
  if (isOfShownModels(request)) view.thumbnails.value = { ...view.thumbnails.peek(), [name]: bitmap };
}

async function draft(text: string, request: FrameRequest, isComplete = false): Promise<void> {
  Object.assign(done, { draft: text, outline: '' });
  await handOver(viewer, (drawable.peek() as Drawable).models);
  if (!view.stageInfo.peek()) await viewer.describeAgain();
  const finished = await viewer.recall(request);
  if (finished) return showFinished(text, finished, request);
  const startedAt = performance.now();
  const widthPx = Math.max(
    Math.min(request.widthPx, LEAST_DRAFT_PX),
    Math.ceil(request.widthPx * DRAFT_SCALES[draftLevel]),
  );
  const frame = await viewer.draft(isComplete ? request : { ...request, widthPx }, isComplete);
  if (isComplete) {
    show(frame, request);
    return;
  }
  if (frame.milliseconds > 1.5 * DRAFT_MS) draftLevel = Math.min(draftLevel + 1, DRAFT_SCALES.length - 1);
  else if (frame.milliseconds < 0.5 * DRAFT_MS) draftLevel = Math.max(draftLevel - 1, 0);
  const rate = 1000 / (performance.now() - startedAt);
  view.framesPerSecond.value = 0.7 * (view.framesPerSecond.peek() || rate) + 0.3 * rate;
  const hasTurned = view.frame.peek()?.pose.position.join() !== frame.pose.position.join();
  if (hasTurned || request.elapsedS !== undefined) view.outline.value = undefined;
  show(frame, request);
  // A scene that plays is never still, so its first thumbnails go between its frames.
  const missing = view.wantedThumbnails.peek().find((name) => !done.thumbnails.has(name));
  if (missing && request.elapsedS !== undefined && isOfShownModels(request)) await drawThumbnail(missing, request);
}

/** The tree of a scene that cannot be drawn, so that what is hidden can be shown again. */
async function listParts(text: string, request: FrameRequest): Promise<void> {
  done.tree = text;
  const models = request.scene.models.map((model) => ({ ...model, parts: [] }));
  const scene = { ...request.scene, models, section: undefined };
  const frame = await viewer.draft({ ...request, scene, widthPx: THUMBNAIL_PX }).catch(() => undefined);
  if (frame?.stage && isOfShownModels(request)) view.stageInfo.value = frame.stage;
}

async function refine(text: string, request: FrameRequest): Promise<void> {
  const onProgress = (fraction: number): void => {
    if (wanted.peek() === text && done.final !== text) view.refinement.value = 0.95 * fraction;
  };
  const frame = await viewer.refine(request, proxy(onProgress));
  if (frame) showFinished(text, frame, request);
}

function showFinished(text: string, frame: Frame, request: FrameRequest): void {
  show(frame, request);
  if (wanted.peek() !== text) return;
  done.final = text;
  view.refinement.value = 1;
}

function show(frame: Frame, request: FrameRequest): void {
  if (!isOfShownModels(request)) return;
  batch(() => {
    view.frame.value = frame;
    view.drawFailure.value = undefined;
    if (!frame.stage) return;
    // A mesh of separate bodies becomes several parts once it is cut or exploded.
    if (frame.stage.parts.length !== view.stageInfo.peek()?.parts.length) view.selection.value = [];
    view.stageInfo.value = frame.stage;
  });
}

const sourcesOf = (scene?: Scene): string | undefined => scene?.models.map(({ source }) => source).join('\n');
const shownSources = computed(() => sourcesOf(drawable.value?.scene));
const isOfShownModels = ({ scene }: FrameRequest): boolean => sourcesOf(scene) === shownSources.peek();

/** Nothing of one model is left on the screen while the next is first drawn. */
function forgetOtherModels(): void {
  done.draft = '';
  done.thumbnails.clear();
  view.frame.value = view.stageInfo.value = view.outline.value = view.drawFailure.value = undefined;
  view.selection.value = [];
  view.thumbnails.value = {};
}
