import { encodeFilm } from '../export/encode/film.js';
import type { Film } from '../export/encode/types.js';
import { type FilmFormat, FORMATS, isFilm } from '../export/formats.js';
import { decodeTextures, loadModel } from '../io/index.js';
import type { Model } from '../io/model.js';
import { isParsed, parseScene, type SceneFile } from '../parse/index.js';
import { InkwrightError } from '../spec/errors.js';
import type { Resolver, TaskOptions } from '../spec/resolver.js';
import type { Scene } from '../spec/scene.js';
import { resourcesOf } from '../stage/resources.js';
import { drawFrame, requireCanvas } from './figure/draw-frame.js';
import {
  type FigureOptions,
  isPaintedFromPage,
  loadOptionsFor,
  needsPixels,
  prepareFigure,
  styleFor,
} from './figure/figure.js';
import { withFillsFor } from './figure/fills/kind.js';
import { compositionOf, type Pose, poseOf } from './figure/paint/composition.js';
import { createPainter } from './figure/paint/create-painter.js';
import type { PaintOptions } from './figure/paint/painter.js';
import { withTextures } from './figure/textures.js';
import { hasPages, pictureFormatOf } from './lay-out-document.js';
import { share } from './share.js';

export interface DrawFigureOptions extends Omit<FigureOptions, 'moving'>, TaskOptions, Pick<PaintOptions, 'tilePx'> {
  /** The scene's models in its order, if they are already loaded. */
  models?: Model[];
  onWarning?: (message: string) => void;
}

/** How much of the progress bar reading the models takes. */
const LOADING_SHARE = 0.3;

/**
 * A scene, parsed or as a scene file holds it, as the bytes of a finished file. Pixels need a browser; a vector file
 * that holds no image can be drawn anywhere.
 */
export async function drawFigure(scene: Scene | SceneFile, options: DrawFigureOptions): Promise<Uint8Array> {
  const [bytes] = await collect(drawFiles(scene, options, false));
  return bytes;
}

/** Each frame of the scene's clip or turn, or each page of its manual, as a file of its own, drawn when it is asked for. */
export function drawFrames(scene: Scene | SceneFile, options: DrawFigureOptions): AsyncGenerator<Uint8Array> {
  return drawFiles(scene, options, true);
}

async function* drawFiles(
  given: Scene | SceneFile,
  options: DrawFigureOptions,
  moving: boolean,
): AsyncGenerator<Uint8Array> {
  const { format, resolver } = options;
  if (!FORMATS.includes(format)) {
    throw new InkwrightError(`The format is ${JSON.stringify(format)}, but must be one of ${FORMATS.join(', ')}.`);
  }
  const parsed = isParsed(given) ? given : await parseScene(given, { resolver });
  if (format === 'html' && !parsed.manual) throw new InkwrightError('Only a manual can be written as html.');
  requireCanvas(parsed, format);
  const models = options.models ?? (await loadModels(parsed, { ...options, ...share(options, 0, LOADING_SHARE) }));
  const scene = withFillsFor(parsed, styleFor(parsed, format), models);
  requireCanvas(scene, format);
  const drawing = { ...options, ...share(options, options.models ? 0 : LOADING_SHARE, 1) };
  const textured = needsPixels(scene, pictureFormatOf(scene, format))
    ? await withImages(scene, models, resolver)
    : scene;
  if (hasPages(scene, format)) {
    yield* (await import('./draw-document.js')).drawDocument(textured, models, drawing, moving);
    return;
  }
  const figure = await prepareFigure(textured, models, { format, resolver, moving });
  for (const warning of new Set([...models.flatMap((model) => model.warnings), ...figure.warnings])) {
    options.onWarning?.(warning);
  }
  const needsGpu = needsPixels(scene, format) && !isPaintedFromPage(figure, format);
  const painter = needsGpu ? await createPainter() : undefined;
  try {
    if (painter && isFilm(format)) {
      const poseAt = (frame: number): Promise<Pose> => poseOf(figure, frame, false, { signal: options.signal });
      yield await filmBytes(format, painter.film(compositionOf(figure), poseAt, drawing));
    } else {
      for (let frame = 0; frame < figure.frameCount; frame++) {
        const task = share(drawing, frame / figure.frameCount, (frame + 1) / figure.frameCount);
        yield await drawFrame(figure, frame, painter, { ...drawing, ...task });
      }
    }
  } finally {
    // The caller's models outlive the painter, and would otherwise keep hold of it.
    if (painter) for (const resource of resourcesOf(figure.stage.scene)) resource.dispose();
    painter?.dispose();
  }
}

async function withImages(scene: Scene, models: Model[], resolver: Resolver): Promise<Scene> {
  for (const model of models) await decodeTextures(model);
  return withTextures(scene, resolver, new Map());
}

async function loadModels(scene: Scene, options: DrawFigureOptions): Promise<Model[]> {
  const keyOf = ({ source, encoding }: Scene['models'][number]): string => `${encoding} ${source}`;
  const files = [...new Map(scene.models.map((model) => [keyOf(model), model]))];
  const models = new Map<string, Model>();
  for (const [index, [key, { source, encoding }]] of files.entries()) {
    const task = share(options, index / files.length, (index + 1) / files.length);
    models.set(
      key,
      await loadModel(source, options.resolver, {
        ...loadOptionsFor(scene, pictureFormatOf(scene, options.format)),
        ...(options.format === 'html' && { normals: true }),
        encoding,
        ...task,
      }),
    );
  }
  return scene.models.map((model) => models.get(keyOf(model)) as Model);
}

async function filmBytes(format: FilmFormat, film: Film): Promise<Uint8Array> {
  const writes: [Uint8Array, number][] = [];
  await encodeFilm(format, film, (bytes, position) => void writes.push([bytes, position]));
  const file = new Uint8Array(writes.reduce((end, [bytes, position]) => Math.max(end, position + bytes.length), 0));
  for (const [bytes, position] of writes) file.set(bytes, position);
  return file;
}

async function collect<T>(items: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}
