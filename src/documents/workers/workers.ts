import type { Format } from '../../export/formats.js';
import { materialsOf } from '../../io/objects/materials.js';
import { nextTask } from '../../lines/steps.js';
import type { Drawing } from '../../lines/types.js';
import { maskTextureOf } from '../../mesh/materials/masks.js';
import type { Group } from '../../page/types.js';
import type { TaskOptions } from '../../spec/resolver.js';
import type { ShownFigure, ShownStage } from '../figure/figure.js';
import { hasFills } from '../figure/fills/fills.js';
import { FigureSnapshot, triangleCountOf } from './figure-snapshot.js';
import type { Pending } from './pending.js';
import { Seat, type TaskWorker } from './seat.js';
import { runTask, type Task, type TaskResult } from './tasks.js';

/** What `vectorsOf` gives, with the figure as it was posed. */
export interface Vectors {
  figure: ShownFigure;
  drawings: Drawing[];
  fills: Group[][];
}

interface Job extends TaskOptions {
  task: Task;
  snapshot: FigureSnapshot;
  load: number;
  /** How many of the workers may take it. */
  seatCount: number;
  /** Set once it is over, for good or ill. */
  result?: Promise<TaskResult>;
}

/** What a picture, and each part in it, takes besides its triangles. */
const LOAD_OF = { picture: 2000, part: 200 };
/**
 * The work for which one more worker pays, since it prepares the meshes and compiles the loops again. V8 keeps half a core
 * busy with that for each thread, so where there are few cores it must be five to ten seconds' worth.
 */
const LOAD_PER_WORKER = { onFewCores: 4_000_000, onMany: 400_000 };
const MANY_WORKERS = 3;
/** What all workers together may draw at once, which takes some 600 MB. */
const MOST_LOAD = 4_000_000;
/** Each holds a snapshot. */
const MOST_WAITING = 512;

/**
 * Shares the lines and fills of figures among the calling thread and up to `mostWorkers` others, by fork and join. Workers
 * prefer lines and the caller fills, so that with few threads each loop is compiled once. A task at which a worker
 * fails is done again by the caller, where any error is then thrown.
 */
export class Workers {
  readonly #waiting = new Set<Job>();
  readonly #seats: Seat[] = [];
  #wantedSeats = 0;
  #isHelping = false;
  readonly #sleepers: (() => void)[] = [];

  constructor(
    private readonly startWorker: () => TaskWorker,
    private readonly mostWorkers: number,
  ) {}

  /** Gives itself if workers pay for about `count` pictures of this stage. None starts until a task waits for it. */
  forPictures(stage: Pick<ShownStage, 'parts'>, count: number): Workers | undefined {
    const perWorker = LOAD_PER_WORKER[this.mostWorkers < MANY_WORKERS ? 'onFewCores' : 'onMany'];
    const paying = Math.min(this.mostWorkers, Math.floor((count * loadOf(stage)) / perWorker));
    this.#wantedSeats = Math.max(this.#wantedSeats, paying);
    return paying > 0 || (count > 0 && this.#seats.length > 0) ? this : undefined;
  }

  /**
   * Takes a snapshot of the figure at once. Unset for one that is too large to have twice, and for one with cut-outs, whose
   * masks only this thread has decoded.
   */
  async fork(
    figure: ShownFigure,
    { format, signal }: TaskOptions & { format: Format },
  ): Promise<Pending<Vectors> | undefined> {
    const load = loadOf(figure.stage);
    const seatCount = Math.floor(MOST_LOAD / load);
    const hasMasks = figure.stage.parts.some(({ mesh }) => mesh.visible && materialsOf(mesh).some(maskTextureOf));
    if (seatCount === 0 || hasMasks) return undefined;
    const snapshot = new FigureSnapshot(figure);
    const jobOf = (task: Task): Job => ({ task, snapshot, load, seatCount, signal });
    const lines = figure.layout.views.map((_, view) => jobOf({ type: 'lines', view }));
    const fills = format === 'dxf' || !hasFills(figure) ? [] : [jobOf({ type: 'fills' })];
    const jobs = [...lines, ...fills];
    for (const job of jobs) this.#waiting.add(job);
    this.#deal();
    await this.#helpUntil(() => this.#waiting.size < MOST_WAITING, signal);
    const resultsOf = async (own: Job[]): Promise<unknown[]> =>
      (await Promise.all(own.map(({ result }) => result))).flat();
    return {
      join: async () => {
        await this.#helpUntil(() => jobs.every(({ result }) => result), signal);
        return { figure: snapshot.here, drawings: await resultsOf(lines), fills: await resultsOf(fills) } as Vectors;
      },
    };
  }

  /** Resolves once each task has a thread, which may be this one. */
  dealt(signal?: AbortSignal): Promise<void> {
    return this.#helpUntil(() => this.#waiting.size === 0, signal);
  }

  async #helpUntil(isOver: () => boolean, signal?: AbortSignal): Promise<void> {
    const wake = (): void => this.#wake();
    signal?.addEventListener('abort', wake);
    while (!isOver() && !signal?.aborted) {
      const job = this.#isHelping ? undefined : this.#next('fills', () => true);
      if (job) void this.#doHere(job);
      else await new Promise<void>((resolve) => this.#sleepers.push(resolve));
    }
    signal?.removeEventListener('abort', wake);
    signal?.throwIfAborted();
  }

  #wake(): void {
    for (const resolve of this.#sleepers.splice(0)) resolve();
  }

  /** The first that is fit, and if possible of this type. */
  #next(type: Task['type'], isFit: (job: Job) => boolean): Job | undefined {
    const fit = [...this.#waiting].filter(isFit);
    return fit.find(({ task }) => task.type === type) ?? fit[0];
  }

  async #doHere(job: Job): Promise<void> {
    this.#waiting.delete(job);
    this.#isHelping = true;
    const result = (async () => runTask(job.task, job.snapshot.here, job))();
    await result.catch(() => undefined);
    job.result = result;
    // The workers' answers come in meanwhile.
    await nextTask();
    this.#isHelping = false;
    this.#wake();
  }

  /**
   * The caller may not come back to this for long, so each worker gets as much in hand as is left waiting for it (guided
   * self-scheduling). Only an idle one takes fills.
   */
  #deal(): void {
    for (let hasDealt = true; hasDealt; ) {
      const share = [...this.#waiting].reduce((sum, { load }) => sum + load, 0) / this.#wantedSeats;
      hasDealt = false;
      for (const [index, seat] of this.#seats.entries()) {
        const isFit = ({ task, seatCount }: Job): boolean =>
          index < seatCount && seat.load <= (task.type === 'lines' ? share : 0);
        const job = this.#next('lines', isFit);
        if (job) void this.#doThere(job, seat);
        hasDealt ||= job !== undefined;
      }
      if (!hasDealt) hasDealt = this.#addSeat();
    }
  }

  #addSeat(): boolean {
    const index = this.#seats.length;
    if (index === this.#wantedSeats || ![...this.#waiting].some(({ seatCount }) => index < seatCount)) return false;
    this.#seats.push(new Seat(this.startWorker));
    return true;
  }

  async #doThere(job: Job, seat: Seat): Promise<void> {
    this.#waiting.delete(job);
    try {
      job.result = Promise.resolve(await seat.run(job.task, job.snapshot, job.load));
    } catch {
      this.#waiting.add(Object.assign(job, { seatCount: 0 }));
    }
    this.#deal();
    this.#wake();
  }
}

/** Roughly how long a picture of what a stage shows takes, in triangles. */
function loadOf({ parts }: Pick<ShownStage, 'parts'>): number {
  const loads = parts.map(({ mesh }) => (mesh.visible ? LOAD_OF.part + triangleCountOf(mesh.geometry) : 0));
  return loads.reduce((sum, load) => sum + load, LOAD_OF.picture);
}
