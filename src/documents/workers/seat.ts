import { type FigureSnapshot, triangleCountOf } from './figure-snapshot.js';
import type { Task, TaskMessage, TaskResult } from './tasks.js';

/** A thread that hands each message in turn to a `taskRunner`. It takes over the buffers in `moved`. */
export interface TaskWorker {
  run(message: TaskMessage, moved: ArrayBuffer[]): Promise<TaskResult>;
}

/** An image file takes about as much memory as this many triangles. */
const IMAGE_TRIANGLES = 20_000;

/** A worker, and what it holds, so that each geometry is sent to it once. */
export class Seat {
  /** The work that it has in hand, in triangles. Infinite once it has failed, since what it holds is then unknown. */
  load = 0;
  /** The triangles of each geometry by key, from the least to the most recently used. */
  readonly #held = new Map<number, number>();
  #worker?: TaskWorker;

  constructor(
    private readonly startWorker: () => TaskWorker,
    private readonly spareTriangles: number,
  ) {}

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

  /** All that the snapshot uses, and of the rest the latest. */
  #hold({ objects: { bulk } }: FigureSnapshot): void {
    const held = this.#held;
    for (const key of bulk.keys()) held.delete(key);
    let room = this.spareTriangles;
    for (const [key, triangles] of [...held].reverse()) {
      room -= triangles;
      if (room < 0) held.delete(key);
    }
    for (const [key, item] of bulk) held.set(key, 'attributes' in item ? triangleCountOf(item) : IMAGE_TRIANGLES);
  }
}
