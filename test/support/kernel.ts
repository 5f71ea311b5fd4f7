import { setOC } from 'replicad';
import loadKernel from 'replicad-opencascadejs';

/** replicad holds one kernel for a whole process, and shapes of two cannot be mixed. */
export const oc = await loadKernel({ print: () => {} });
setOC(oc);
