import { parentPort, workerData } from 'node:worker_threads';
import type { Tessellation, TessellationJob } from '../cad/tessellation/job.js';
import { localTessellator } from '../cad/tessellation/tessellator.js';

export type CadReply = { result: Tessellation } | { fault: string };

const tessellate = localTessellator(workerData as WebAssembly.Module);
const reply = (message: CadReply): void => parentPort?.postMessage(message);

parentPort?.on('message', (job: TessellationJob) =>
  tessellate(job).then(
    (result) => reply({ result }),
    ({ message }: Error) => reply({ fault: message }),
  ),
);
// OpenCascade sets up its tables of STEP's entities at the first reading, even of nothing.
await tessellate({ format: 'step', bytes: new Uint8Array(), deflection: { share: 1 } });
parentPort?.postMessage('ready');
