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
parentPort?.postMessage('ready');
