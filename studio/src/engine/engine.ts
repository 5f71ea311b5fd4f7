import { expose } from 'comlink';
import { jobs } from './jobs.js';
import { Viewer } from './viewer.js';

const engine = { ...jobs, viewer: new Viewer() };

export type Engine = typeof engine;

export const serveOn = (port: MessagePort): void => expose(engine, port);
