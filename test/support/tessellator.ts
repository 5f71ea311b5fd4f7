import { readFileSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import { threadTessellator } from '../../src/io/formats/cad/tessellator.js';
import type { Tessellator } from '../../src/io/index.js';
import { cached, digestOf } from '../../src/node/files/cache.js';

const tessellate = threadTessellator();
/** The command line's own key, so that the two share their entries. */
const version = digestOf(readFileSync('dist/cad-worker.js'), process.versions.v8.split('.')[0]);

/** For `loadModel`: a body is tessellated once in a run, by whichever test or command first needs it. */
export const tessellator: Tessellator = async (job, signal) =>
  deserialize(
    await cached([version, JSON.stringify([job.format, job.deflection]), job.bytes], async () =>
      serialize(await tessellate(job, signal)),
    ),
  );
