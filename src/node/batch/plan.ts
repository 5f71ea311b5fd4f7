import { resolve } from 'node:path';
import { styleFor } from '../../documents/figure/figure.js';
import { documentsOf, hasPages, pictureFormatOf } from '../../documents/lay-out-document.js';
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
  saving?: Saving;
}

/** Where a document's scene file goes, and what it starts from. */
export interface Saving {
  path: string;
  /** The input's path, if it is a scene file. */
  file?: string;
  content: Uint8Array | SceneFile;
  overrides: Overrides;
}

export interface PlanOptions {
  output?: string;
  save?: string;
  figuresOnly?: boolean;
  /** Each is drawn: the combinations of the asked views and styles, over the other overrides. */
  variants: Overrides[];
  resolver: DiskResolver;
  onWarning?: (message: string) => void;
}

export const FRAME = '{frame}';
export const PAGE = '{page}';

/** Every figure that one input stands for. Reads scene and style files, but no model. */
export async function planInput(input: Input, options: PlanOptions): Promise<Job[]> {
  const { variants, resolver } = options;
  const path = typeof input === 'string' ? withForwardSlashes(input) : undefined;
  const file = path && isSceneFile(path) ? path : undefined;
  const modelAlone: SceneFile = { version: 1, models: [{ source: path ?? '' }] };
  const content = typeof input !== 'string' ? input : file ? await resolver.read(file) : modelAlone;

  const jobs: Job[] = [];
  const views = [...new Set(variants.map(({ view }) => view))];
  for (const overrides of variants) {
    if (isParsed(content) && Object.values(overrides).some((value) => value !== undefined)) {
      throw new UsageError('A parsed scene takes no overrides, views or styles. Give them to parseScene.');
    }
    const scene = isParsed(content)
      ? content
      : await parseScene(content, { file, resolver, overrides, output: options.output }).catch((error) =>
          rethrow(error, overrides),
        );
    const figures = figuresOf(options.figuresOnly ? { ...scene, manual: undefined, drawing: undefined } : scene);
    const figuresBefore = views.indexOf(overrides.view) * Math.max(1, scene.figures.length);
    for (const figure of figures) {
      const kind = figure.manual ? 'manual' : figure.drawing ? 'drawing' : 'figure';
      const which = (figures.length > 1 || scene.figures.length > 0) && `${kind} ${figure.name}`;
      const details = [which, ...differences(overrides, variants)].filter(Boolean);
      const label = `${path ?? scene.name}${details.length > 0 ? ` (${details.join(', ')})` : ''}`;
      for (const pattern of patternsOf(figure, options)) {
        // One output for a whole file may suit its figures and not its manual.
        const misfit = options.output !== undefined && misfitOf(figure, pattern);
        if (misfit && figures.some((other) => !misfitOf(other, pattern))) {
          options.onWarning?.(`${label} is left out. ${misfit}`);
          continue;
        }
        jobs.push({
          label,
          input: path,
          scene: { ...figure, figureNumber: figuresBefore + (figure.figureNumber ?? 1) },
          resolver,
          ...destinationsOf(figure, pattern, label, overrides, options),
        });
      }
    }
  }
  if (options.save !== undefined) {
    const job = jobs.find(({ scene, format }) => hasPages(scene, format));
    if (!job || isParsed(content))
      throw new UsageError('Only the pages of a manual or a drawing can be saved as a scene file.');
    if (!isSceneFile(options.save))
      throw new UsageError(`${options.save} must end in .yaml, .yml or .json to be saved.`);
    if (variants.length > 1) throw new UsageError('A saved scene file holds one view and one style.');
    const target = options.save.replaceAll('{name}', () => asFileName(job.scene.name));
    job.saving = { path: withForwardSlashes(target), file, content, overrides: variants[0] };
  }
  return jobs;
}

/** A file's manual, its drawing and its figures. With none of them, it is a figure itself. */
function figuresOf(scene: Scene): Scene[] {
  const all = [...documentsOf(scene), ...scene.figures];
  return all.length > 0 ? all : [scene];
}

/** Why this kind of scene cannot go to such an output, if it cannot. */
function misfitOf(scene: Scene, pattern: string): string | undefined {
  const format = formatOfPath(pattern);
  if (!format) return undefined;
  if (pattern.includes(hasPages(scene, format) ? FRAME : PAGE)) {
    return `${pattern}: ${PAGE} is for the pages of a manual or a drawing, and ${FRAME} for a moving figure.`;
  }
  if (format === 'html' && !scene.manual) return 'Only a manual can be written as html: see `inkwright manual`.';
  if (format === 'html' && pattern.includes(PAGE))
    return `${pattern}: a web page holds the whole manual, so it has no ${PAGE}.`;
  if (scene.drawing && isFilm(format)) return `A drawing stands still, so it cannot be written as ${format}.`;
  return scene.manual && format === 'dxf' ? 'A manual cannot be written as dxf. Write pdf, svg or png.' : undefined;
}

/** Pages that each need a file of their own are numbered, even where the output has no place for the number. */
export function pagePath(output: string, page: number, pageCount: number): string {
  const pattern = pageCount > 1 && !output.includes(PAGE) ? output.replace(/(?=\.\w+$)/, `-${PAGE}`) : output;
  return pattern.replaceAll(PAGE, String(page + 1).padStart(Math.max(2, String(pageCount).length), '0'));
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
  const usual = `{name}${varies('view', variants) ? '-{view}' : ''}${varies('style', variants) ? '-{style}' : ''}`;
  return eachFormatOf(output ?? scene.output ?? `${usual}.${hasPages(scene, 'pdf') ? 'pdf' : 'png'}`);
}

/** With `{name}`, each figure is meant to have a file of its own, so two that meet in one are a mistake. */
const takesPages = (pattern: string): boolean =>
  formatOfPath(pattern) === 'pdf' && !/\{(name|frame|page)\}/.test(pattern);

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
  const misfit = misfitOf(scene, pattern);
  if (misfit) refuse(Boolean(asked), misfit);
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
    style: styleFor(scene, pictureFormatOf(scene, format)).name,
  };
  const fill = (text: string, isAsked: boolean): string => {
    const path = text.replace(/\{(?!frame\}|page\})(\w+)\}/g, (whole, key: string) =>
      Object.hasOwn(values, key)
        ? asFileName(values[key])
        : refuse(isAsked, `${text} holds ${whole}; an output may hold {name}, {view}, {style}, {frame} and {page}.`),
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
const asFileName = (text: string): string => asPathStep(text).replace(/\{(frame|page)\}/g, '($1)');
