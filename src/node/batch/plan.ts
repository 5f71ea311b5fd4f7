import { resolve } from 'node:path';
import { styleFor } from '../../documents/figure/figure.js';
import { FORMATS, type Format, formatOfPath, isFilm } from '../../export/formats.js';
import { isParsed, type Overrides, parseScene, SceneError, type SceneFile } from '../../parse/index.js';
import { InkwrightError } from '../../spec/errors.js';
import type { Scene } from '../../spec/scene.js';
import type { DiskResolver } from '../files/disk-resolver.js';
import { asPathStep, withForwardSlashes } from '../files/paths.js';
import { type Input, isSceneFile } from '../input.js';
import { UsageError } from '../options.js';

/** One figure to draw, and where it goes. */
export interface Job {
  /** Names the figure in messages. */
  label: string;
  /** The input's path, if it is a file. */
  input?: string;
  scene: Scene;
  resolver: DiskResolver;
  format: Format;
  /** Still holds `{frame}` when each frame is a file. */
  output: string;
  partsList?: string;
  /** Whether other figures with this output may add their pages to it. */
  takesPages: boolean;
  /** All the jobs, in order, whose pages make this one's PDF, when there are several. */
  book?: Job[];
}

export interface PlanOptions {
  output?: string;
  /** Each is drawn: the combinations of the asked views and styles, over the other overrides. */
  variants: Overrides[];
  resolver: DiskResolver;
}

export const FRAME = '{frame}';

/** Every figure that one input stands for. Reads scene and style files, but no model. */
export async function planInput(input: Input, options: PlanOptions): Promise<Job[]> {
  const { variants, resolver } = options;
  const path = typeof input === 'string' ? withForwardSlashes(input) : undefined;
  const file = path && isSceneFile(path) ? path : undefined;
  const modelAlone: SceneFile = { version: 1, models: [{ source: path ?? '' }] };
  const content = typeof input !== 'string' ? input : file ? await resolver.read(file) : modelAlone;

  const jobs: Job[] = [];
  for (const overrides of variants) {
    if (isParsed(content) && Object.values(overrides).some((value) => value !== undefined)) {
      throw new UsageError('A parsed scene takes no overrides, views or styles. Give them to parseScene.');
    }
    const scene = isParsed(content)
      ? content
      : await parseScene(content, { file, resolver, overrides, output: options.output }).catch((error) =>
          rethrow(error, overrides),
        );
    for (const figure of scene.figures.length > 0 ? scene.figures : [scene]) {
      const details = [figure !== scene && `figure ${figure.name}`, ...differences(overrides, variants)].filter(
        Boolean,
      );
      const label = `${path ?? scene.name}${details.length > 0 ? ` (${details.join(', ')})` : ''}`;
      for (const pattern of patternsOf(figure, options)) {
        jobs.push({
          label,
          input: path,
          scene: figure,
          resolver,
          ...destinationsOf(figure, pattern, label, overrides, options),
        });
      }
    }
  }
  return jobs;
}

export const framePath = (output: string, frame: number, frameCount: number): string =>
  output.replaceAll(FRAME, String(frame + 1).padStart(Math.max(4, String(frameCount).length), '0'));

/** A mistake in the overrides is the caller's, unless it is that their style file cannot be read. */
function rethrow(error: unknown, { style }: Overrides): never {
  const problems = error instanceof SceneError ? error.problems : [];
  const mistakes = problems.filter(({ inOverrides, key }) => inOverrides && !(key === 'style' && isStyleFile(style)));
  throw mistakes.length > 0 ? new UsageError(new SceneError(mistakes).message, mistakes) : error;
}

const isStyleFile = (style: unknown): boolean => typeof style === 'string' && isSceneFile(style);

const varies = (key: 'view' | 'style', variants: Overrides[]): boolean =>
  variants.some((variant) => variant[key] !== variants[0][key]);

function differences(overrides: Overrides, variants: Overrides[]): string[] {
  return (['view', 'style'] as const).filter((key) => varies(key, variants)).map((key) => `${key} ${overrides[key]}`);
}

function patternsOf(scene: Scene, { output, variants }: PlanOptions): string[] {
  const usual = `{name}${varies('view', variants) ? '-{view}' : ''}${varies('style', variants) ? '-{style}' : ''}.png`;
  return eachFormatOf(output ?? scene.output ?? usual);
}

/** With `{name}`, each figure is meant to have a file of its own, so two that meet in one are a mistake. */
const takesPages = (pattern: string): boolean => formatOfPath(pattern) === 'pdf' && !/\{(name|frame)\}/.test(pattern);

/** An output that ends in several formats, such as `.png,svg`, stands for one of each. */
function eachFormatOf(pattern: string): string[] {
  const stem = pattern.slice(0, pattern.lastIndexOf('.') + 1);
  return /^\w+(,\w+)+$/.test(pattern.slice(stem.length))
    ? pattern
        .slice(stem.length)
        .split(',')
        .map((format) => stem + format)
    : [pattern];
}

function destinationsOf(
  scene: Scene,
  pattern: string,
  label: string,
  overrides: Overrides,
  { output: asked, resolver }: PlanOptions,
): Pick<Job, 'format' | 'output' | 'partsList' | 'takesPages'> {
  const refuse = (isAsked: boolean, message: string): never => {
    throw isAsked ? new UsageError(message) : new InkwrightError(`${label}: ${message}`);
  };
  const format =
    formatOfPath(pattern) ??
    refuse(asked !== undefined, `The output ${pattern} must end in one of: .${FORMATS.join(', .')}`);
  if (isFilm(format) && pattern.includes(FRAME)) {
    refuse(Boolean(asked), `A ${format} file holds all frames, so ${pattern} cannot have ${FRAME} in it.`);
  }
  if (overrides.turntable && !isFilm(format) && !pattern.includes(FRAME)) {
    refuse(true, `A turntable needs a moving output: gif, webm, mp4, or ${FRAME} in the name. ${pattern} is a still.`);
  }
  if (scene.partsList && (!/\.csv$/i.test(scene.partsList) || scene.partsList.includes(FRAME))) {
    refuse(Boolean(overrides.partsList), `The parts list ${scene.partsList} must be one file that ends in .csv`);
  }

  const { position, view } = scene.camera;
  const values: Record<string, string> = {
    name: scene.name,
    view: position ? 'camera' : typeof view === 'string' ? view : `${view.azimuthDeg}_${view.elevationDeg}`,
    style: styleFor(scene, format).name,
  };
  const fill = (text: string, isAsked: boolean): string => {
    const path = text.replace(/\{(?!frame\})(\w+)\}/g, (whole, key: string) =>
      Object.hasOwn(values, key)
        ? asFileName(values[key])
        : refuse(isAsked, `${text} holds ${whole}; an output may hold {name}, {view}, {style} and {frame}.`),
    );
    // Someone else's scene file must not reach further when it writes than when it reads.
    if (!isAsked && !resolver.allows(path)) {
      refuse(
        false,
        `${resolve(path)} lies outside the working folder and the input's own. Allow its folder with --root.`,
      );
    }
    return path;
  };
  return {
    format,
    takesPages: takesPages(pattern),
    output: fill(pattern, asked !== undefined),
    partsList: scene.partsList && fill(scene.partsList, overrides.partsList !== undefined),
  };
}

/** A name from a file stays one step of a path, and asks for no frames. */
const asFileName = (text: string): string => asPathStep(text).replaceAll(FRAME, '(frame)');
