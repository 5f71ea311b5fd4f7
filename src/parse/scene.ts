import type { Style } from '../spec/effect.js';
import { byPrecedence } from '../spec/parameters.js';
import type { Resolver } from '../spec/resolver.js';
import { DOCUMENT_KINDS, type Scene } from '../spec/scene.js';
import { STYLES } from '../styles/index.js';
import { type Context, createContext } from './context.js';
import { readDocument } from './document.js';
import { buildMaterials } from './effects.js';
import { type Layer, layerOf, mergeSettings } from './figure.js';
import { buildModels } from './models.js';
import { styleParameters } from './parameters.js';
import { SceneError } from './problem.js';
import type { StyleFile } from './schema/effect.js';
import { type Overrides, overridesSchema, type SceneData, type SceneFile, sceneSchema } from './schema/scene.js';
import { loadStyle, readStyle } from './style.js';
import { assignmentsOf, stemOf } from './text.js';

export interface ParseOptions {
  /** The document's path. Messages name it, and the paths in it are relative to it. */
  file?: string;
  /** Reads the style and shader files that it names. Models and textures are not read. */
  resolver?: Resolver;
}

export interface ParseSceneOptions extends ParseOptions {
  /** Their paths go to the resolver as they are. */
  overrides?: Overrides;
  /** The output that replaces the scene's own. Its format picks the style where none is named. */
  output?: string;
  /** Hears each path that the file names, as it is written. */
  onPath?: (reference: string) => void;
}

/** Such as `a.svg`, or `a.svg,pdf`. */
const VECTOR_OUTPUT = /\.(svg|pdf|dxf)(,(svg|pdf|dxf))*$/i;

/** Checks a scene file, given as YAML, JSON or an object. Rejects with a SceneError that holds every mistake. */
export async function parseScene(
  input: string | Uint8Array | SceneFile,
  options: ParseSceneOptions = {},
): Promise<Scene> {
  const context = createContext(options.resolver);
  const { problems } = context;
  const shared = await readDocument(input, sceneSchema, { file: options.file, problems, onPath: options.onPath });
  const overrides = await readOverrides(options.overrides ?? {}, context);
  if (!shared || !overrides) throw new SceneError(problems);
  shared.data = narrowedTo(overrides, shared.data);

  const materials = await buildMaterials(shared, context);
  for (const name of shared.place.source.layout?.keysInOrder(['materials']) ?? []) {
    if (!materials.has(name)) materials.set(name, undefined);
  }
  const figures: Layer[] = (shared.data.figures ?? []).map((data, index) => ({
    data,
    place: shared.place.at('figures', index),
  }));
  const styles = new Map<Layer | undefined, Style | undefined>([[undefined, STYLES.technical]]);
  for (const layer of [shared, ...figures, overrides]) {
    const { data, place } = layer;
    if (data.style) styles.set(layer, await loadStyle(data.style, place.at('style'), context));
  }
  const styleOf = (...layers: Layer[]): Style | undefined => styles.get(layerOf(layers, 'style'));
  /** A flag is checked against what is drawn now. A file that names no style may be drawn to pixels another time. */
  const drawnStyleOf = (...layers: Layer[]): Style | undefined => {
    const output = options.output ?? layerOf(layers, 'output')?.data.output ?? '';
    const isDocument =
      !figures.some((figure) => layers.includes(figure)) && DOCUMENT_KINDS.some((kind) => layerOf(layers, kind));
    return !layerOf(layers, 'style') && (isDocument || VECTOR_OUTPUT.test(output)) ? STYLES.line : styleOf(...layers);
  };
  const sound = (list: (Style | undefined)[]): Style[] => [...new Set(list)].filter((style) => style !== undefined);
  const writtenStyles = sound([styleOf(shared), ...figures.map((figure) => styleOf(shared, figure))]);
  const drawnStyles = sound(
    (figures.length > 0 ? figures : [shared]).map((figure) => drawnStyleOf(shared, figure, overrides)),
  );

  const build = async (name: string, figure?: Layer): Promise<Scene> => {
    const layers = figure ? [shared, figure, overrides] : [shared, overrides];
    // A style with mistakes declares nothing to check against.
    const style = [...styles.values()].includes(undefined) ? undefined : styleOf(...layers);
    const parameters = layers.map((layer) => {
      const [given, place] = [layer.data.parameters, layer.place.at('parameters')];
      if (!style) return undefined;
      if (layer !== overrides)
        return styleParameters(given, place, style, layer === shared ? writtenStyles : sound([styleOf(shared, layer)]));
      // The settings that figures share are not drawn themselves.
      const drawn = figure || figures.length === 0 ? drawnStyleOf(...layers) : drawnStyles[0];
      return drawn && styleParameters(given, place, drawn, drawnStyles);
    });
    return withDocumentDefaults({
      name,
      models: await buildModels(layers, { context, materials, style, otherStyles: writtenStyles }),
      style: layerOf(layers, 'style') && style,
      parameters: byPrecedence(...parameters.reverse()),
      ...mergeSettings(layers, figure !== undefined),
      figures: [],
    });
  };

  const name = overrides.data.name ?? shared.data.name ?? stemOf(options.file ?? shared.data.models?.[0].source ?? '');
  const scene = await build(name);
  for (const [index, figure] of figures.entries()) {
    scene.figures.push({
      ...(await build(figure.data.name ?? `${name}-${index + 1}`, figure)),
      figureNumber: index + 1,
    });
  }
  if (problems.length > 0) throw new SceneError(problems, scene);
  return scene;
}

/** A document stands its models upright and finds their best side, unless it is told otherwise. */
function withDocumentDefaults(scene: Scene): Scene {
  const { models, camera } = scene;
  if (!DOCUMENT_KINDS.some((kind) => scene[kind])) return scene;
  return {
    ...scene,
    models: models.map((model) => ({ ...model, up: model.up ?? 'auto' })),
    camera: camera.viewIsDefault ? { ...camera, view: 'best' } : camera,
  };
}

/** Overrides that ask for a manual or a drawing ask for that alone. The file's `output` may be meant for the rest. */
function narrowedTo({ data: asked }: Layer, data: Partial<SceneData>): Partial<SceneData> {
  const kind = DOCUMENT_KINDS.find((key) => asked[key]);
  if (!kind) return data;
  const { manual, drawing, figures, output, ...settings } = data;
  const isAlone = data[kind] && !(manual && drawing) && !figures?.length;
  return { ...settings, ...(data[kind] && { [kind]: data[kind] }), ...(isAlone && { output }) };
}

/** Tells what `parseScene` gives from what it takes. */
export const isParsed = (scene: unknown): scene is Scene =>
  typeof scene === 'object' && scene !== null && !('version' in scene) && 'animation' in scene;

/** Checks a style file, given as YAML, JSON or an object, with the styles that it extends and its shaders. */
export async function parseStyle(input: string | Uint8Array | StyleFile, options: ParseOptions = {}): Promise<Style> {
  const context = createContext(options.resolver);
  const style = await readStyle(input, options.file, context);
  if (!style || context.problems.length > 0) throw new SceneError(context.problems);
  return style;
}

async function readOverrides(overrides: Overrides, { problems }: Context): Promise<Layer | undefined> {
  const layer = await readDocument(overrides, overridesSchema, { inOverrides: true, problems });
  if (!layer?.data.set) return layer;
  return {
    ...layer,
    data: { ...layer.data, parameters: { ...layer.data.parameters, ...assignmentsOf(layer.data.set) } },
  };
}
