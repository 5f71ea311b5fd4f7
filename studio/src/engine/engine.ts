import { expose } from 'comlink';
import { jobs } from './jobs.js';
import { tessellationJobs } from './tessellation.js';
import { Viewer } from './viewer.js';

const engine = { ...jobs, ...tessellationJobs, viewer: new Viewer() };

export type Engine = typeof engine;

export const serveOn = (port: MessagePort): void => expose(engine, port);
