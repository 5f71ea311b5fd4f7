import { checkLimit, Fault } from '../../spec/faults.js';
import type { TaskOptions } from '../../spec/resolver.js';
import { facesOf, type Held } from '../brep/faces.js';
import type { Body } from '../products/bodies.js';
import type { Drawn } from '../products/occurrences.js';
import type { Product } from '../products/products.js';
import { bodyText } from './body-text.js';
import { deflectionsOf } from './deflection.js';
import type { Tessellation, Tessellator } from './job.js';
import { readyTriangles } from './ready-triangles.js';
import { wireSegments } from './wires.js';

export interface DrawOptions extends TaskOptions {
  tessellator: Tessellator;
  /** See `deflectionShare`. */
  share: number;
}

/** The triangles or segments of each body, or else why it has none. `roots` give the size of the whole model. */
export async function drawBodies(
  bodies: Body[],
  roots: Product[],
  { tessellator, share, signal, onProgress }: DrawOptions,
): Promise<{ drawn: Map<Body, Drawn>; failures: Map<Body, string> }> {
  const [drawn, failures] = [new Map<Body, Drawn>(), new Map<Body, string>()];
  const texts = new Map<Body, ReturnType<typeof bodyText> & { faces: Held[] }>();
  let [totalBytes, doneBytes] = [0, 0];
  for (const body of bodies) {
    if (body.kind === 'curves') drawn.set(body, { curves: wireSegments(body, share) });
    else if (body.kind === 'triangles') drawn.set(body, readyTriangles(body));
    else if (body.kind === 'unread') failures.set(body, `${body.items[0].entity.type} is not read`);
    else {
      const faces = facesOf(body.items);
      try {
        texts.set(body, { ...bodyText(body, faces), faces });
      } catch (error) {
        if (!(error instanceof Fault)) throw error;
        failures.set(body, error.message);
      }
      totalBytes += texts.get(body)?.bytes.length ?? 0;
      checkLimit('unpackedBytes', totalBytes);
    }
  }
  const deflections = deflectionsOf(roots, (body) => texts.get(body)?.box, share);
  const tessellate = sharingTwins(tessellator);
  await Promise.all(
    [...texts].map(async ([body, { bytes, faces }]) => {
      try {
        const [node] = await tessellate(
          { format: 'step', bytes, deflection: deflections.get(body) ?? { share } },
          signal,
        );
        const mesh = node?.parts.flatMap((part) => ('pieces' in part ? part.pieces : []))[0]?.mesh;
        if (!mesh || mesh.corners.length === 0) throw new Fault('made no triangles of it');
        drawn.set(body, { mesh, faces });
      } catch (error) {
        if (!(error instanceof Fault)) throw error;
        failures.set(body, `OpenCascade ${error.message}`);
      }
      doneBytes += bytes.length;
      onProgress?.(doneBytes / totalBytes);
    }),
  );
  return { drawn, failures };
}

/** Exporters write a part anew for each of its instances. Jobs with the same text are run once, and give one mesh. */
function sharingTwins(tessellator: Tessellator): Tessellator {
  const results = new Map<string, { bytes: Uint8Array; result: Promise<Tessellation> }>();
  return (job, signal) => {
    const { bytes } = job;
    let hash = 0;
    for (let at = 0; at < bytes.length; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
    const key = `${hash} ${bytes.length}`;
    const twin = results.get(key);
    if (twin?.bytes.every((byte, at) => byte === bytes[at])) return twin.result;
    const result = tessellator(job, signal);
    results.set(key, { bytes, result });
    return result;
  };
}
