import start, { type Occt, type OcctMesh, type OcctResult } from 'occt-import-js';
import { surfaceNormals } from '../../mesh/fields/surface-normals.js';
import { decoderMissing } from '../../spec/errors.js';
import { Fault } from '../../spec/faults.js';
import type { BodyMesh } from '../model.js';
import type { TessellationJob } from './job.js';

/** The widest step around a circle, however small: it keeps holes round when a picture shows only a detail. */
const STEP_ANGLE_RAD = 0.35;
/** OpenCascade never gives memory back, so an instance is dropped once it has read this much. */
const MOST_BYTES_READ = 2 ** 25;

/** The triangles of one of OpenCascade's faces, with vertices of their own. */
export interface Patch {
  positions: Float64Array;
  corners: Uint32Array;
  /** Without them, they are estimated from the triangles. */
  normals?: Float32Array;
  color?: number[];
}

/** OpenCascade in this thread, from its compiled WebAssembly or the address of that. It starts when first needed. */
export class OpenCascade {
  #instance?: Promise<Occt>;
  #bytesRead = 0;

  constructor(private readonly wasm: WebAssembly.Module | string) {}

  /** In millimetres. One call at a time. */
  async read({ format, bytes, deflection }: TessellationJob): Promise<OcctResult | undefined> {
    if (!this.#instance || this.#bytesRead > MOST_BYTES_READ) [this.#instance, this.#bytesRead] = [this.#start(), 0];
    const occt = await this.#instance;
    this.#bytesRead += bytes.length;
    try {
      const result = occt.ReadFile(format, bytes, {
        linearUnit: 'millimeter',
        linearDeflectionType: 'mm' in deflection ? 'absolute_value' : 'bounding_box_ratio',
        linearDeflection: 'mm' in deflection ? deflection.mm : deflection.share,
        angularDeflection: STEP_ANGLE_RAD,
      });
      return result.success ? result : undefined;
    } catch (cause) {
      this.#instance = undefined;
      throw new Fault('failed on it', { cause });
    }
  }

  #start(): Promise<Occt> {
    const { wasm } = this;
    const silent = { print: (): void => {}, printErr: (): void => {} };
    if (typeof wasm === 'string') {
      return start({ ...silent, locateFile: () => wasm }).catch((cause) => {
        this.#instance = undefined;
        throw decoderMissing('STEP and IGES', wasm, cause);
      });
    }
    return new Promise((resolve, reject) => {
      const instantiateWasm = (imports: WebAssembly.Imports, receive: (own: WebAssembly.Instance) => void): void =>
        void WebAssembly.instantiate(wasm, imports).then(receive).catch(reject);
      start({ ...silent, instantiateWasm }).then(resolve, reject);
    });
  }
}

export function patchesOf({ attributes, index, brep_faces }: OcctMesh): Patch[] {
  const [positions, corners] = [new Float64Array(attributes.position.array), new Uint32Array(index.array)];
  return brep_faces.map(({ first, last, color }) => {
    const own = corners.subarray(3 * first, 3 * last + 3);
    const low = own.reduce((least, vertex) => Math.min(least, vertex), positions.length);
    const high = own.reduce((most, vertex) => Math.max(most, vertex), -1);
    return {
      positions: positions.subarray(3 * low, 3 * high + 3),
      corners: own.map((vertex) => vertex - low),
      color: color ?? undefined,
    };
  });
}

/** `faceOfPatch` numbers the faces, of which there are `faceCount`. */
export function meshOf(patches: Patch[], faceOfPatch: number[], faceCount: number): BodyMesh {
  const positions = new Float64Array(patches.reduce((sum, patch) => sum + patch.positions.length, 0));
  const corners = new Uint32Array(patches.reduce((sum, patch) => sum + patch.corners.length, 0));
  const normals = new Float32Array(positions.length);
  const faceOfVertex = new Uint32Array(positions.length / 3);
  const lost = new Set(Array(faceCount).keys());
  let [vertexCount, cornerCount] = [0, 0];
  for (const [place, patch] of patches.entries()) {
    if (patch.corners.length > 0) lost.delete(faceOfPatch[place]);
    positions.set(patch.positions, 3 * vertexCount);
    normals.set(patch.normals ?? surfaceNormals(patch.positions, patch.corners), 3 * vertexCount);
    for (const vertex of patch.corners) corners[cornerCount++] = vertexCount + vertex;
    faceOfVertex.fill(faceOfPatch[place], vertexCount, vertexCount + patch.positions.length / 3);
    vertexCount += patch.positions.length / 3;
  }
  return { positions, normals, corners, faceOfVertex, faceCount, lostFaces: [...lost] };
}
