import type { OcctNode, OcctResult } from 'occt-import-js';
import { Fault } from '../../spec/faults.js';
import { facesOf } from '../brep/faces.js';
import { pairFaces } from '../brep/pairing.js';
import { readBrep } from '../brep/tables.js';
import { unitsOf } from '../geometry/units.js';
import { authored, type CadNode, type CadPart } from '../model.js';
import { StepFile } from '../part21/file.js';
import { repairFailedFaces } from './failed-faces.js';
import type { Tessellation, Tessellator } from './job.js';
import { meshOf, OpenCascade, patchesOf } from './occt.js';
import { withTrueNormals } from './true-normals.js';

/** Runs jobs in this thread, one after another. */
export function localTessellator(wasm: WebAssembly.Module | string): Tessellator {
  const occt = new OpenCascade(wasm);
  let last: Promise<unknown> = Promise.resolve();
  return (job, signal) => {
    const result = last.then(async () => {
      signal?.throwIfAborted();
      const read = await occt.read(job);
      if (!read) return [];
      try {
        return job.format === 'step'
          ? stepBody(job.bytes, read)
          : read.root.children.map((node) => igesNode(node, read));
      } catch (cause) {
        throw new Fault('read it, but its faces are damaged', { cause });
      }
    });
    // A turn of the event loop lets progress be shown, and a signal fire.
    last = result.catch(() => undefined).then(() => new Promise((resume) => setTimeout(resume)));
    return result;
  };
}

/** One piece, whose faces are numbered as the text has them. */
function stepBody(bytes: Uint8Array, { meshes }: OcctResult): Tessellation {
  const [representation] = new StepFile(bytes).all('SHAPE_REPRESENTATION');
  const entities = facesOf(representation.entities(1).map((entity) => ({ entity }))).map(({ entity }) => entity);
  const { brep, faces } = readBrep(entities, unitsOf(representation));
  const patches = faces.length > 0 ? meshes.flatMap(patchesOf) : [];
  const faceOfPatch = pairFaces(
    patches.map(({ positions }) => positions),
    faces,
  );
  const paired = patches
    .map((patch, place) => ({ ...patch, face: faceOfPatch[place] }))
    .filter(({ face }) => face >= 0);
  const repaired = repairFailedFaces(paired, faces);
  const shaded = repaired.patches.map((patch) => withTrueNormals(patch, faces[patch.face].surface));
  const mesh = {
    ...meshOf(
      shaded,
      repaired.patches.map(({ face }) => face),
      faces.length,
    ),
    brep,
  };
  mesh.lostFaces.push(...repaired.partial);
  return [{ name: '', parts: [{ name: '', pieces: [{ mesh, appearances: [] }] }], children: [] }];
}

function igesNode(node: OcctNode, read: OcctResult): CadNode {
  const parts = node.meshes.map((number): CadPart => {
    const body = read.meshes[number];
    const patches = patchesOf(body);
    const appearances = patches.map(({ color = body.color }) => (color ? { color } : {}));
    return {
      name: authored(body.name),
      pieces: [{ mesh: meshOf(patches, [...patches.keys()], patches.length), appearances }],
    };
  });
  return { name: authored(node.name), parts, children: node.children.map((child) => igesNode(child, read)) };
}
