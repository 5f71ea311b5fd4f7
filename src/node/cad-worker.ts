import { parentPort, workerData } from 'node:worker_threads';
import type { Tessellation, TessellationJob } from '../cad/tessellation/job.js';
import { localTessellator } from '../cad/tessellation/tessellator.js';
import { Fault } from '../spec/faults.js';

export type CadReply = { result: Tessellation } | { fault: string };

const tessellate = localTessellator(workerData as WebAssembly.Module);
const reply = (message: CadReply): void => parentPort?.postMessage(message);

parentPort?.on('message', async (job: TessellationJob) => {
  try {
    reply({ result: await tessellate(job) });
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    reply({ fault: error.message });
  }
});
