import { deserialize, serialize } from 'node:v8';
import { threadTessellator } from '../../src/io/formats/cad/tessellator.js';
import type { Tessellator } from '../../src/io/index.js';
import { cached } from '../../src/node/files/cache.js';

const tessellate = threadTessellator();

/** For `loadModel` in tests that are not about reading: a body is tessellated once in a run. */
export const tessellator: Tessellator = async (job, signal) =>
  deserialize(
    await cached(['tests', JSON.stringify([job.format, job.deflection]), job.bytes], async () =>
      serialize(await tessellate(job, signal)),
    ),
  );
