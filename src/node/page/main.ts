import { share } from '../../documents/figure/lines.js';
import { Painter, type PaintOptions } from '../../documents/figure/paint/painter.js';
import { encodeFilm } from '../../export/encode/film.js';
import { isFilm, isVector } from '../../export/formats.js';
import type { Pixels } from '../../export/pixels.js';
import { describeDevice, STYLES } from '../../index.js';
import type { Model } from '../../io/model.js';
import { unpackModel } from '../../io/packing/unpack.js';
import { InkwrightError } from '../../spec/errors.js';
import type { Resolver } from '../../spec/resolver.js';
import { type Device, type FigureTask, type Outcome, type Task, unpackDrawings, type WarmUp } from './protocol.js';

const POST_PIXELS = 2 ** 22;

let painter: Painter | undefined;
let heldModels = new Map<number, Model>();

/** Relative to the page's base, which holds the session's secret. */
async function post(route: string, argument: string | number = '', body?: BodyInit): Promise<Response> {
  const response = await fetch(`${route}?${encodeURIComponent(argument)}`, { method: 'POST', body });
  if (!response.ok) throw new Error(`The request for ${route} was refused`);
  return response;
}

async function ask(route: string, argument: string | number): Promise<ArrayBuffer> {
  return (await post(route, argument)).arrayBuffer();
}

const resolver: Resolver = { read: async (path) => new Uint8Array(await ask('file', path)) };

function currentPainter(): Painter {
  if (!painter || painter.webgl.getContext().isContextLost()) painter = new Painter();
  return painter;
}

async function fetchModels(ids: number[]): Promise<Model[]> {
  heldModels = new Map([...heldModels].filter(([id]) => ids.includes(id)));
  for (const id of ids) {
    if (!heldModels.has(id)) heldModels.set(id, unpackModel(new Uint8Array(await ask('model', id))));
  }
  return ids.map((id) => heldModels.get(id) as Model);
}

const LOSS_NOTICE_MS = 200;

/** A post is copied several times on its way, so a poster's band goes in parts. */
async function sendBand({ width, data }: Pixels, send: typeof post): Promise<void> {
  const step = Math.floor(POST_PIXELS / width) * width * 4;
  for (let at = 0; at < data.length; at += step) await send('band', '', data.subarray(at, at + step));
}

/** Sends the pixels or the film as they are made, and gives the warnings that arose. */
async function paintFigure(
  { scene, format, moving, tilePx, modelIds }: FigureTask,
  send: typeof post,
): Promise<string[]> {
  const fetching = fetchModels(modelIds);
  const painter = currentPainter();
  const models = await fetching;
  const figure = await painter.prepare(scene, models, { format, resolver, moving });
  const options: PaintOptions = {
    tilePx,
    bare: isVector(format),
    linesOf: async (frame) => unpackDrawings(await ask('lines', frame)),
    onProgress: (fraction) => void post('progress', fraction),
  };
  if (isFilm(format)) {
    await encodeFilm(format, painter.film(figure, options), async (bytes, position) => {
      await send('bytes', position, bytes);
    });
  } else {
    for (let frame = 0; frame < figure.frameCount; frame++) {
      const task = share(options, frame / figure.frameCount, (frame + 1) / figure.frameCount);
      for await (const band of painter.bands(figure, frame, { ...options, ...task })) await sendBand(band, send);
    }
  }
  return models.flatMap((model) => model.warnings);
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
    if (!painter?.webgl.getContext().isContextLost()) throw error;
    return paintFigure(task, send);
  }
}

async function examine(): Promise<Device> {
  const { getEncodableVideoCodecs } = await import('mediabunny');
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
  if (warmUp && Object.hasOwn(STYLES, warmUp.style)) currentPainter().warmUpShaders(warmUp.style, warmUp.size);
} catch {
  // The first task meets the same fault, and reports it.
}
for (let outcome: Outcome = {}; ; ) {
  outcome = await perform(await (await post('next', '', JSON.stringify(outcome))).json());
}
