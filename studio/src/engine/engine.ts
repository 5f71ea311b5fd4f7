import { expose } from 'comlink';
import { tessellationJobs } from 'inkwright/figure';
import { jobs } from './jobs.js';
import { Planner } from './manual/planner.js';
import { PageMaker } from './pages/page-maker.js';
import { Viewer } from './viewer.js';

const engine = {
  ...jobs,
  ...tessellationJobs,
  viewer: new Viewer(),
  pageMaker: new PageMaker(),
  planner: new Planner(),
};

export type Engine = typeof engine;

export const serveOn = (port: MessagePort): void => expose(engine, port);
