import { loadOptionsFor, needsBrowser, needsNormals, needsPixels, styleFor } from '../../documents/figure/figure.js';
import { withFillsFor } from '../../documents/figure/fills/kind.js';
import { texturePathsIn } from '../../documents/figure/textures.js';
import { hasPages, pictureFormatOf } from '../../documents/lay-out-document.js';
import { share } from '../../documents/share.js';
import type { LoadOptions, Model } from '../../io/index.js';
import { grouped } from '../../mesh/grouped.js';
import type { Overrides } from '../../parse/index.js';
import { InkwrightError } from '../../spec/errors.js';
import type { TaskOptions } from '../../spec/resolver.js';
import { NoBrowserError } from '../browser/find.js';
import { Inputs, jobsAtRisk, settleDestinations } from '../files/clashes.js';
import { DiskResolver } from '../files/disk-resolver.js';
import { stampOf } from '../files/paths.js';
import { fillWholeFile } from '../files/whole-file.js';
import type { Input } from '../input.js';
import { type RenderOptions, UsageError } from '../options.js';
import type { WarmUp } from '../page/protocol.js';
import { readModel } from '../read-model.js';
import type { Session } from '../session.js';
import { Books } from './books.js';
import { drawJob } from './draw-job.js';
import type { Kept, Written } from './kept.js';
import { type Job, planInput } from './plan.js';

/** How much of a figure's progress reading its models takes. */
const READING_SHARE = 0.3;

interface Reading {
  /** Figures whose readings have one key share the model. Inputs do not: each has its own fence and watched files. */
  key: string;
  source: string;
  options: LoadOptions;
}

/** One run over some inputs: all are planned and checked, and then drawn in turn. */
export class Batch {
  readonly written: string[] = [];
  readonly failures: Error[] = [];
  private readonly resolvers = new Map<Input, DiskResolver>();
  private readonly inputs = new Inputs();
  private readonly warned = new Set<string>();
  /** Kept from a model's first figure to its last, failed ones too. */
  private readonly models = new Map<string, Promise<Model>>();
  private readonly books = new Books();
  /** The sources that some figure shows in pixels, and which so need normals. */
  private shaded = new Set<string>();

  /** With what an earlier run has `kept`, only what has changed since is read, drawn and written. */
  constructor(
    private readonly session: Session,
    private readonly options: RenderOptions,
    private readonly kept?: Kept,
  ) {}

  /** The files that were read, or looked for, on behalf of an input, with their stamps. */
  filesUsedBy(input: Input): Map<string, string> {
    return this.resolvers.get(input)?.asked ?? new Map();
  }

  /** `only` picks the inputs to draw; the others still count when outputs are checked. */
  async run(inputs: Input[], output: string | undefined, only: Input[] = inputs): Promise<void> {
    const planned = await this.plan(inputs, output);
    const drawn = new Set(only.map((input) => this.resolvers.get(input)));
    // A PDF is written whole, so all of its figures are drawn when one is.
    const jobs = planned.filter((job) => (job.book ?? [job]).some(({ resolver }) => drawn.has(resolver)));
    const painted = planned.filter(
      ({ scene, format }) => format === 'html' || needsNormals(scene, pictureFormatOf(scene, format)),
    );
    this.shaded = new Set(painted.flatMap(({ scene }) => scene.models.map(({ source }) => source)));
    const first = jobs.find(({ scene, format }) => needsBrowser(scene, pictureFormatOf(scene, format)));
    const browser = first && (await this.session.warmUp(warmUpOf(first)));
    await browser?.letLoad();
    await this.learnInputs(planned);
    await this.drawInTurn(jobs);
  }

  /** While the page or a worker draws one figure, this thread reads and stages the next. Files and messages keep their order. */
  private async drawInTurn(jobs: Job[]): Promise<void> {
    const { signal, onProgress } = this.options;
    const lastUse = new Map(jobs.flatMap((job) => readingsOf(job).map(({ key }) => [key, job] as const)));
    const distinct = new Map(jobs.flatMap(readingsOf).map((reading) => [reading.key, reading]));
    const bySource = grouped([...distinct.values()], ({ source }) => source);
    let laterFigures = jobs.filter(isVectorFigure).length;
    let finished = 0;
    let latest: Promise<void> = Promise.resolve();
    for (const [done, job] of jobs.entries()) {
      if (isVectorFigure(job)) laterFigures--;
      const report = (fraction: number): void => {
        if (done !== finished) return;
        onProgress?.({ label: job.label, done, total: jobs.length, fraction: (done + fraction) / jobs.length });
      };
      const turn = latest.then(() => report(0));
      turn.catch(() => undefined);
      await new Promise<void>((startNext, stop) => {
        latest = this.draw(job, turn, startNext, { signal, onProgress: report, laterFigures })
          .catch((error) => turn.then(() => this.fail(error, job)))
          .then(() => turn)
          .then(() => this.reportUnwritten(job))
          .finally(() => {
            finished++;
            this.trim(job.scene.models.flatMap(({ source }) => bySource.get(source) ?? []));
            for (const { key } of readingsOf(job)) if (lastUse.get(key) === job) this.models.delete(key);
          });
        latest.then(startNext, stop);
      });
    }
    await latest;
  }

  /** Only a model's first figure asks the cache for it, so the later ones must say that they still need it. */
  private trim(needed: Reading[]): void {
    for (const reading of needed) this.kept?.holdModel(reading.source, this.optionsOf(reading));
    this.kept?.cache.trim();
  }

  private async plan(inputs: Input[], output: string | undefined): Promise<Job[]> {
    const { overrides = {}, views = [overrides.view], styles = [overrides.style], roots } = this.options;
    const { save, figuresOnly, onWarning } = this.options;
    const variants = styles.flatMap((style) => views.map((view): Overrides => ({ ...overrides, view, style })));
    const jobs: Job[] = [];
    for (const input of inputs) {
      const named = [input, overrides.font, ...styles].filter((path) => typeof path === 'string');
      const resolver = new DiskResolver(named, roots);
      this.resolvers.set(input, resolver);
      const path = typeof input === 'string' ? input : undefined;
      await planInput(input, { output, save, figuresOnly, variants, resolver, onWarning }).then(
        (figures) => jobs.push(...figures),
        (error) => {
          this.fail(error, { label: path ?? 'scene', input: path });
          if (output) this.books.withhold();
        },
      );
    }
    settleDestinations(jobs);
    return jobs;
  }

  private async learnInputs(jobs: Job[]): Promise<void> {
    for (const { scene } of jobs)
      this.inputs.add([...scene.models.map(({ source }) => source), ...texturePathsIn(scene)]);
    for (const job of jobsAtRisk(jobs)) {
      // A model that cannot be read is reported when its turn comes.
      for (const reading of readingsOf(job)) await this.read(job, reading).catch(() => undefined);
    }
    for (const { asked } of this.resolvers.values()) this.inputs.add(asked.keys());
  }

  private optionsOf({ source, options }: Reading): LoadOptions {
    return { ...options, normals: options.normals || this.shaded.has(source) };
  }

  private read({ resolver }: Job, reading: Reading, task: TaskOptions = {}): Promise<Model> {
    const { source } = reading;
    const all = { ...this.optionsOf(reading), ...task };
    return this.kept ? this.kept.model(source, resolver, all) : readModel(source, resolver, all);
  }

  private async draw(
    job: Job,
    earlier: Promise<void>,
    onIdle: () => void,
    { laterFigures, ...task }: TaskOptions & { laterFigures: number },
  ): Promise<void> {
    const { tilePx, timeoutS, onWritten } = this.options;
    task.signal?.throwIfAborted();
    // What it has to say before its turn waits for that.
    let early: string[] | undefined = [];
    const turn = earlier.then(() => {
      const messages = early ?? [];
      early = undefined;
      for (const message of messages) this.warn(message, job);
    });
    turn.catch(() => undefined);
    const models: Model[] = [];
    for (const reading of readingsOf(job)) {
      const model = this.models.get(reading.key) ?? this.read(job, reading, share(task, 0, READING_SHARE));
      this.models.set(reading.key, model);
      models.push(await model);
    }
    const checkPath = (path: string): void => {
      this.inputs.add(job.resolver.asked.keys());
      this.inputs.refuseToReplace(path);
    };
    checkPath(job.output);
    job.scene = withFillsFor(job.scene, styleFor(job.scene, job.format), models);
    const written: Written = { stamps: new Map(), warnings: new Set() };
    const warn = (message: string): void => {
      written.warnings.add(message);
      if (early) early.push(message);
      else this.warn(message, job);
    };
    const before = this.kept?.writtenBy(job, models);
    if (before) return before.warnings.forEach(warn);
    for (const model of models) model.warnings.forEach(warn);
    const draw = hasPages(job.scene, job.format) ? (await import('./document-job.js')).drawDocumentJob : drawJob;
    await draw(job, models, {
      ...share(task, READING_SHARE, 1),
      tilePx,
      timeoutS,
      cache: this.kept?.cacheOf(job, models),
      warn,
      onIdle,
      // Under `watch`, each view's lines are kept by this thread.
      workers: this.kept ? undefined : await this.session.workers(),
      laterFigures,
      browser: () => turn.then(() => this.session.browser()),
      gather: (pages) => turn.then(() => this.books.gather(job, pages)),
      publish: async (path, fill, { mayBeInput, page } = {}) => {
        await turn;
        const pageStamp = page && this.kept?.pageStamps.get(page);
        if (pageStamp && pageStamp === stampOf(path)) return void written.stamps.set(path, pageStamp);
        if (!mayBeInput) checkPath(path);
        await fillWholeFile(path, fill);
        const stamp = stampOf(path);
        written.stamps.set(path, stamp);
        if (page) this.kept?.pageStamps.set(page, stamp);
        this.written.push(path);
        onWritten?.(path);
      },
    });
    if (!this.books.leavesUnwritten(job)) this.kept?.note(job, models, written);
  }

  private reportUnwritten(job: Job): void {
    if (!this.books.leavesUnwritten(job)) return;
    this.options.onWarning?.(`${job.output} was not written, since some of its pages could not be drawn.`);
  }

  private warn(message: string, job: Job): void {
    const named = naming(message, job);
    if (!this.warned.has(named)) this.options.onWarning?.(named);
    this.warned.add(named);
  }

  /** Records a figure's failure, or throws one that would befall all the others too. */
  private fail(thrown: unknown, job: Pick<Job, 'label' | 'input'>): void {
    this.options.signal?.throwIfAborted();
    if (thrown instanceof UsageError || thrown instanceof NoBrowserError) throw thrown;
    const error = thrown instanceof Error ? thrown : new InkwrightError(String(thrown));
    if (this.failures.includes(error)) return;
    error.message = naming(error.message, job);
    // One figure in several formats fails alike in each.
    if (this.failures.some(({ message }) => message === error.message)) return;
    this.failures.push(error);
    this.options.onError?.(error);
  }
}

const isVectorFigure = ({ scene, format }: Job): boolean => !hasPages(scene, format) && !needsPixels(scene, format);

function warmUpOf({ scene, format }: Job): WarmUp {
  return { style: styleFor(scene, format).name, size: scene.size };
}

function readingsOf({ scene, format, input }: Job): Reading[] {
  const options = loadOptionsFor(scene, pictureFormatOf(scene, format));
  return scene.models.map(({ source, encoding }) => ({
    key: `${options.creaseAngleDeg} ${options.pictureSidePx} ${encoding} ${input}\0${source}`,
    source,
    options: { ...options, encoding },
  }));
}

/** A message that says which input it is about. */
function naming(message: string, { label, input }: Pick<Job, 'label' | 'input'>): string {
  return input && message.includes(input.replace(/^.*\//, '')) ? message : `${label}: ${message}`;
}
