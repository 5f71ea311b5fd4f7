import { workerData } from 'node:worker_threads';
import { localTessellator } from '../cad/tessellation/tessellator.js';
import { serve } from './threads.js';

const tessellate = localTessellator(workerData as WebAssembly.Module);
// OpenCascade sets up its tables of STEP's entities at the first reading, even of nothing.
await tessellate({ format: 'step', bytes: new Uint8Array(), deflection: { share: 1 } });
serve(tessellate);
