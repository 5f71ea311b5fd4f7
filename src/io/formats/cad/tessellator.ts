import type { Tessellator } from '../../../cad/tessellation/job.js';
import { occtWasmUrl } from '../../wasm-urls.js';

/** Runs OpenCascade in the calling thread. Its code is imported, and `wasm` compiled if not given, at the first job. */
export function threadTessellator(wasm?: WebAssembly.Module): Tessellator {
  let started: Promise<Tessellator> | undefined;
  return async (job, signal) => {
    started ??= import('../../../cad/tessellation/tessellator.js').then(({ localTessellator }) =>
      localTessellator(wasm ?? occtWasmUrl()),
    );
    return (await started)(job, signal);
  };
}
