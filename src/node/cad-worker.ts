import { parentPort, workerData } from 'node:worker_threads';
import { loadModel, packModel } from '../io/index.js';
import { InkwrightError } from '../spec/errors.js';

export interface CadRequest {
  path: string;
  bytes: Uint8Array;
  pictureSidePx: number;
  encoding?: string;
}

export type CadReply = { fraction: number } | { packed: Uint8Array } | { refusal: string };

const { path, bytes, pictureSidePx, encoding }: CadRequest = workerData;
const reply = (message: CadReply): void => parentPort?.postMessage(message);

try {
  const model = await loadModel(
    path,
    { read: async () => bytes },
    { pictureSidePx, encoding, onProgress: (fraction) => reply({ fraction }) },
  );
  reply({ packed: packModel(model) });
} catch (error) {
  if (!(error instanceof InkwrightError)) throw error;
  reply({ refusal: error.message });
}
