import { expose } from 'comlink';
import { tessellationJobs } from '../../workers/tessellation.js';
import { ViewerEngine } from './engine.js';
import { openFile } from './staged.js';

export const serveOn = (port: MessagePort): void =>
  expose(Object.assign(new ViewerEngine(openFile), tessellationJobs), port);
