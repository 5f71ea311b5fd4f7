import type { Texture } from 'three';
import type { Pose } from '../../documents/figure/paint/composition.js';
import { Painter, type PaintOptions } from '../../documents/figure/paint/painter.js';
import { withKnownTextures, withTextures } from '../../documents/figure/textures.js';
import { share } from '../../documents/share.js';
import { encodeFilm } from '../../export/encode/film.js';
import { isFilm } from '../../export/formats.js';
import type { Pixels } from '../../export/pixels.js';
import { describeDevice } from '../../index.js';
import { InkwrightError } from '../../spec/errors.js';
import type { Resolver } from '../../spec/resolver.js';
import { timeOfFrame } from '../../spec/scene.js';
import { receiveCamera } from '../../stage/send/camera.js';
import { StageCopy } from '../../stage/send/copy.js';
import { type Device, type FigureTask, type Outcome, type Task, unpackDrawings, type WarmUp } from './protocol.js';
import { warmUpShaders } from './warm-up.js';

const POST_PIXELS = 2 ** 22;

let painter: Painter | undefined;
/** Outlives a task, so that the figures of one model share its geometry and its images. */
const stage = new StageCopy();
const textures = new Map<string, Texture>();

/** Relative to the page's base, which holds the session's secret. */
async function post(route: string, argument: string | number = '', body?: BodyInit): Promise<Response> {
  const response = await fetch(`${route}?${encodeURIComponent(argument)}`, { method: 'POST', body });
  if (!response.ok) throw new Error(`The request for ${route} was refused`);
  return response;
}

async function ask(route: string, argument: string | number, body?: string): Promise<ArrayBuffer> {
  return (await post(route, argument, body)).arrayBuffer();
}

const resolver: Resolver = { read: async (path) => new Uint8Array(await ask('file', path)) };

function currentPainter(): Painter {
  if (!painter || painter.isLost) painter = new Painter();
  return painter;
}

const LOSS_NOTICE_MS = 200;

/** A post is copied several times on its way, so a poster's band goes in parts. */
async function sendBand({ width, data }: Pixels, send: typeof post): Promise<void> {
  const step = Math.floor(POST_PIXELS / width) * width * 4;
  for (let at = 0; at < data.length; at += step) await send('band', '', data.subarray(at, at + step));
}

/** Sends the pixels or the film as they are made, and gives the warnings that arose. */
async function paintFigure({ composition: sent, format, tilePx }: FigureTask, send: typeof post): Promise<string[]> {
  for (const texture of textures.values()) texture.dispose();
  textures.clear();
  const { scene, style } = await withTextures({ scene: sent.scene, style: sent.style }, resolver, textures);
  const views = sent.views.map((view) => ({ ...view, camera: receiveCamera(view.camera) }));
  const composition = { ...sent, scene, style, views };
  const { frameCount, isBare } = composition;

  const warnings: string[] = [];
  const poseAt = async (frame: number): Promise<Pose> => {
    const snapshot = new Uint8Array(await ask('stage', frame, JSON.stringify(stage.keys)));
    warnings.push(...(await stage.follow(snapshot, scene.name, (own) => withKnownTextures(own, textures))));
    const drawings = isBare ? [] : unpackDrawings(await ask('lines', frame));
    return { objects: stage.scene, drawings, timeS: timeOfFrame(scene, frame) };
  };
  const painter = currentPainter();
  const options: PaintOptions = { tilePx, onProgress: (fraction) => void post('progress', fraction) };
  if (isFilm(format)) {
    await encodeFilm(format, painter.film(composition, poseAt, options), async (bytes, position) => {
      await send('bytes', position, bytes);
    });
  } else {
    for (let frame = 0; frame < frameCount; frame++) {
      const task = share(options, frame / frameCount, (frame + 1) / frameCount);
      const bands = painter.bands(composition, await poseAt(frame), { ...options, ...task });
      for await (const band of bands) await sendBand(band, send);
    }
  }
  return warnings;
}

/** A browser that has only just started sometimes loses its first context. Until pixels have gone out, that is no loss. */
async function paintWithSecondChance(task: FigureTask): Promise<string[]> {
  let hasSent = false;
  const send: typeof post = (...request) => {
    hasSent = true;
    return post(...request);
  };
  try {
    return await paintFigure(task, send);
  } catch (error) {
    if (hasSent) throw error;
    // The page hears of the loss a moment after its calls begin to fail.
    await new Promise((resolve) => setTimeout(resolve, LOSS_NOTICE_MS));
    if (!painter?.isLost) throw error;
    return paintFigure(task, send);
  }
}

async function examine(): Promise<Device> {
  const { getEncodableVideoCodecs } = await import('../../export/encode/video.js');
  return {
    ...describeDevice(currentPainter().webgl),
    version: /Chrome\/(\d+)/.exec(navigator.userAgent)?.[1] ?? 'unknown',
    videoCodecs: await getEncodableVideoCodecs(),
  };
}

async function perform(task: Task): Promise<Outcome> {
  try {
    return { value: await (task.kind === 'figure' ? paintWithSecondChance(task) : examine()) };
  } catch (error) {
    const { message = String(error), stack } = error as Error;
    return { error: { message, stack, isExpected: error instanceof InkwrightError } };
  }
}

// Never answered: it breaks off when the page crashes, which is how Node learns of that.
void post('alive');
try {
  const warmUp: WarmUp | null = JSON.parse(decodeURIComponent(location.hash.slice(1)));
  if (warmUp) {
    // A context that was made while the browser changed drivers is lost in the next task, and its shaders with it.
    currentPainter();
    await new Promise((resolve) => setTimeout(resolve));
    warmUpShaders(currentPainter(), warmUp);
  }
} catch {
  // The first task meets the same fault, and reports it.
}
for (let outcome: Outcome = {}; ; ) {
  outcome = await perform(await (await post('next', '', JSON.stringify(outcome))).json());
}
