import type { Decoder, DecoderModule, Mesh, Status } from 'draco3d';
import createDecoderModule from 'draco3d/draco_decoder_nodejs.js';
import { decoderMissing } from '../../../spec/errors.js';
import { checkLimit, damaged } from '../../../spec/faults.js';
import { dracoWasmUrl } from '../../wasm-urls.js';

export interface DracoMesh {
  index: Uint32Array;
  /** By glTF's names, and not yet normalised. */
  attributes: Record<string, Float32Array>;
}

/** Missing from the published types. */
interface ArrayDecoder {
  DecodeArrayToMesh(bytes: Uint8Array, length: number, mesh: Mesh): Status;
}

let loading: Promise<DecoderModule> | undefined;

export async function decodeDraco(bytes: Uint8Array, attributeIds: Record<string, number>): Promise<DracoMesh> {
  const silent = (): void => {};
  loading ??= createDecoderModule({ locateFile: dracoWasmUrl, print: silent, printErr: silent });
  const draco = await loading.catch((cause) => {
    loading = undefined;
    throw decoderMissing('Draco', dracoWasmUrl(), cause);
  });
  const decoder = new draco.Decoder() as Decoder & ArrayDecoder;
  const mesh = new draco.Mesh();
  const copyOut = (count: number, write: (byteLength: number, pointer: number) => void): ArrayBuffer => {
    const pointer = draco._malloc(4 * count);
    write(4 * count, pointer);
    const buffer = draco.HEAPU8.slice(pointer, pointer + 4 * count).buffer;
    draco._free(pointer);
    return buffer;
  };
  try {
    if (!decoder.DecodeArrayToMesh(bytes, bytes.length, mesh).ok()) throw damaged('its Draco data cannot be unpacked');
    checkLimit('triangles', mesh.num_faces());
    const index = copyOut(3 * mesh.num_faces(), (size, pointer) =>
      decoder.GetTrianglesUInt32Array(mesh, size, pointer),
    );
    const attributes: DracoMesh['attributes'] = {};
    for (const [name, id] of Object.entries(attributeIds)) {
      const attribute = decoder.GetAttributeByUniqueId(mesh, id);
      const values = copyOut(mesh.num_points() * attribute.num_components(), (size, pointer) =>
        decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, draco.DT_FLOAT32, size, pointer),
      );
      attributes[name] = new Float32Array(values);
    }
    draco.destroy(mesh);
    draco.destroy(decoder);
    return { index: new Uint32Array(index), attributes };
  } catch (error) {
    // Bad data may have left the decoder's memory in any state.
    loading = undefined;
    throw error;
  }
}
