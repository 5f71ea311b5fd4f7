import type { Drawing } from '../../lines/types.js';
import type { Group } from '../../page/types.js';
import type { TaskOptions } from '../../spec/resolver.js';
import type { ShownFigure } from '../figure/figure.js';
import { fillsForPage } from '../figure/fills/fills.js';
import { linesForPage } from '../figure/lines.js';
import { receiveFigure, type SentFigure } from './figure-snapshot.js';

/** A share of a figure's vectors. It is a pure function of the figure, so any thread gives the same. */
export type Task = { type: 'lines'; view: number } | { type: 'fills' };
export type TaskResult = Drawing[] | Group[][];

export interface TaskMessage {
  task: Task;
  figure: SentFigure;
  /** The keys of the geometries and images that the worker is to hold afterwards. */
  kept: number[];
}

export function runTask(task: Task, figure: ShownFigure, options: TaskOptions = {}): Promise<TaskResult> {
  if (task.type === 'fills') return fillsForPage(figure, 0, options);
  return linesForPage({ ...figure, layout: { ...figure.layout, views: [figure.layout.views[task.view]] } }, 0, options);
}

/** What a worker does with its messages. With each geometry that it holds, it keeps its topology and its edges' kinds. */
export function taskRunner(): (message: TaskMessage) => Promise<TaskResult> {
  let held = new Map<number, unknown>();
  return ({ task, figure: sent, kept }) => {
    const { figure, used } = receiveFigure(sent, held);
    held = new Map(kept.map((key) => [key, used.get(key) ?? held.get(key)]));
    return runTask(task, figure);
  };
}
