import { type FigureSnapshot, triangleCountOf } from './figure-snapshot.js';
import type { Task, TaskMessage, TaskResult } from './tasks.js';

/** A thread that hands each message in turn to a `taskRunner`. It takes over the buffers in `moved`. */
export interface TaskWorker {
  run(message: TaskMessage, moved: ArrayBuffer[]): Promise<TaskResult>;
}

/** An image file takes about as much memory as this many triangles. */
const IMAGE_TRIANGLES = 20_000;
/** In triangles. A worker that has drawn only small parts still keeps them. */
const LEAST_HELD = 250_000;

/** A worker, and what it holds, so that each geometry is sent to it once. */
export class Seat {
  /** The work that it has in hand, in triangles. Infinite once it has failed, since what it holds is then unknown. */
  load = 0;
  /** The triangles of each geometry by key, from the least to the most recently used. */
  readonly #held = new Map<number, number>();
  #worker?: TaskWorker;
  /** Those of the largest snapshot so far. */
  #mostTriangles = 0;

  constructor(private readonly startWorker: () => TaskWorker) {}

  async run(task: Task, snapshot: FigureSnapshot, load: number): Promise<TaskResult> {
    this.load += load;
    try {
      this.#worker ??= this.startWorker();
      const figure = snapshot.send(this.#held.keys());
      this.#hold(snapshot);
      return await this.#worker.run({ task, figure, kept: [...this.#held.keys()] }, [
        figure.arrays.buffer as ArrayBuffer,
      ]);
    } catch (error) {
      this.load = Infinity;
      throw error;
    } finally {
      this.load -= load;
    }
  }

  /** All that the snapshot uses, and the latest of the rest: enough for a whole assembly while one part is drawn. */
  #hold({ objects: { bulk } }: FigureSnapshot): void {
    const held = this.#held;
    let used = 0;
    for (const [key, item] of bulk) {
      const triangles = 'attributes' in item ? triangleCountOf(item) : IMAGE_TRIANGLES;
      held.delete(key);
      held.set(key, triangles);
      used += triangles;
    }
    this.#mostTriangles = Math.max(this.#mostTriangles, used);
    let room = Math.max(LEAST_HELD, 2 * this.#mostTriangles);
    for (const [key, triangles] of [...held].reverse()) {
      room -= triangles;
      if (room < 0) held.delete(key);
    }
  }
}
