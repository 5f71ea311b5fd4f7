import { checkLimit, damaged, Fault } from '../spec/faults.js';
import type { TaskOptions } from '../spec/resolver.js';
import { facesOf, type Held, surfaceEntityOf } from './brep/faces.js';
import type { CadNode } from './model.js';
import { productsUnder, readAssembly, type StepReading, type StepSource } from './products/assembly.js';
import type { Body } from './products/bodies.js';
import { type Drawn, unfold } from './products/occurrences.js';
import type { Product } from './products/products.js';
import { bodyText } from './tessellation/body-text.js';
import { deflectionOf, modelSizeOf } from './tessellation/deflection.js';
import type { Tessellation, Tessellator } from './tessellation/job.js';
import { readyTriangles } from './tessellation/ready-triangles.js';
import { wireSegments } from './tessellation/wires.js';

export interface StepOptions extends StepReading, TaskOptions {
  /** For what has none. */
  name: string;
  tessellator: Tessellator;
  /** See `deflectionShare`. */
  share: number;
}

/** A warning names this many, and counts the rest. */
const MOST_NAMED = 5;

/** The tree of a STEP file's parts. What is left out is told to `warn`; if that is everything, the first cause is thrown. */
export async function readStep(source: StepSource, options: StepOptions): Promise<CadNode[]> {
  const { roots, files, faults } = await readAssembly(source, options);
  const owners = new Map<Body, string>();
  for (const { name, bodies } of productsUnder(roots)) {
    for (const body of bodies) owners.set(body, name || body.name || options.name);
  }
  const shown = [...owners.keys()].filter(({ isHidden }) => !isHidden);
  // A file with all its shapes hidden was not exported to be drawn empty.
  const wanted = shown.length > 0 ? shown : [...owners.keys()];
  const bodies = wanted.filter(({ kind }) => kind !== 'construction');
  const { drawn, failures } = await drawBodies(bodies, roots, options);

  const losses = faults.map((fault) => `${fault} (drawn without that part)`);
  const tell = (what: string, names: string[]): void => {
    const more = names.length > MOST_NAMED ? `, and ${names.length - MOST_NAMED} more` : '';
    if (names.length > 0) losses.push(`${what}: ${names.slice(0, MOST_NAMED).join(', ')}${more}`);
  };
  const entityIn = (body: Body, { entity }: Held): string => `#${entity.id} of ${owners.get(body)}`;
  const failed = bodies.filter((body) => !drawn.has(body));
  tell(
    'has shapes that could not be tessellated, and are left out',
    failed.map((body) => `${entityIn(body, body.items[0])} (${failures.get(body)})`),
  );
  const [faces, curves]: string[][] = [[], []];
  for (const body of bodies) {
    const own = drawn.get(body);
    for (const { held, segments } of own && 'curves' in own ? own.curves : []) {
      if (segments.length === 0) curves.push(entityIn(body, held));
    }
    for (const face of own && 'mesh' in own ? own.mesh.lostFaces.map((lost) => own.faces[lost]) : []) {
      faces.push(`${entityIn(body, face)} (${wordsOf(surfaceEntityOf(face.entity).type)})`);
    }
  }
  tell('has faces that could not be tessellated, and are left out', faces);
  const sketched = wanted.filter(({ kind }) => kind === 'construction').map((body) => owners.get(body) as string);
  tell('has construction curves, which are left out, in', [...new Set(sketched)]);
  tell('has curves that could not be read, and are left out', curves);
  tell(
    'is damaged: it refers to entities that it does not hold',
    files.flatMap(({ missing }) => [...missing].map((id) => `#${id}`)),
  );

  const nodes = unfold(roots, drawn, options.name);
  if (nodes.length === 0)
    throw losses.length > 0 ? new Fault(faults[0] ?? losses[0]) : damaged('it holds no shape that can be read as STEP');
  losses.forEach(options.warn);
  return nodes;
}

function wordsOf(type: string): string {
  return /\w/.test(type) ? type.toLowerCase().replaceAll('_', ' ') : 'free-form';
}

async function drawBodies(
  bodies: Body[],
  roots: Product[],
  { tessellator, share, signal, onProgress }: StepOptions,
): Promise<{ drawn: Map<Body, Drawn>; failures: Map<Body, string> }> {
  const [drawn, failures] = [new Map<Body, Drawn>(), new Map<Body, string>()];
  const texts = new Map<Body, ReturnType<typeof bodyText> & { faces: Held[] }>();
  let [totalBytes, doneBytes] = [0, 0];
  for (const body of bodies) {
    if (body.kind === 'curves') drawn.set(body, { curves: wireSegments(body, share) });
    else if (body.kind === 'triangles') drawn.set(body, readyTriangles(body));
    else if (body.kind === 'unread') failures.set(body, `a ${wordsOf(body.items[0].entity.type)} is not read`);
    else {
      const faces = facesOf(body.items);
      const text = bodyText(body, faces);
      texts.set(body, { ...text, faces });
      totalBytes += text.bytes.length;
      checkLimit('unpackedBytes', totalBytes);
    }
  }
  const modelSize = modelSizeOf(roots, (body) => texts.get(body)?.box);
  const tessellate = sharingTwins(tessellator);
  await Promise.all(
    [...texts].map(async ([body, { bytes, box, faces }]) => {
      try {
        const [node] = await tessellate(
          { format: 'step', bytes, deflection: deflectionOf(box, modelSize, share) },
          signal,
        );
        const mesh = node?.parts.flatMap((part) => ('pieces' in part ? part.pieces : []))[0].mesh;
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
