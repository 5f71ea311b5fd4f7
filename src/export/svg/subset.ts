import { toUint8Array } from 'js-base64';

const MEMORY_MODE_WRITABLE = 2;
const FLAG_NO_HINTING = 1;

type HarfBuzz = Record<string, (...values: number[]) => number> & { memory: WebAssembly.Memory };

let compiled: WebAssembly.Module | undefined;

/**
 * HarfBuzz's subsetter, on a file's first font. It keeps the glyphs and layout rules that these characters can reach,
 * so ligatures, kerning and joining scripts still work. Undefined when the font is damaged.
 */
export async function subsetFont(file: Uint8Array, characters: string): Promise<Uint8Array | undefined> {
  const { default: uri } = await import('harfbuzzjs/dist/harfbuzz-subset.wasm?url&inline');
  compiled ??= await WebAssembly.compile(toUint8Array(uri.slice(uri.indexOf(',') + 1)) as BufferSource);
  // An instance serves one call, so nothing in it need be freed.
  const hb = (await WebAssembly.instantiate(compiled)).exports as HarfBuzz;
  hb._initialize();
  const address = hb.malloc(file.length);
  if (!address) return undefined;
  new Uint8Array(hb.memory.buffer).set(file, address);
  const face = hb.hb_face_create(hb.hb_blob_create(address, file.length, MEMORY_MODE_WRITABLE, 0, 0), 0);
  const input = hb.hb_subset_input_create_or_fail();
  hb.hb_subset_input_set_flags(input, FLAG_NO_HINTING);
  for (const character of characters) {
    hb.hb_set_add(hb.hb_subset_input_unicode_set(input), character.codePointAt(0) as number);
  }
  const subset = hb.hb_subset_or_fail(face, input);
  const blob = subset && hb.hb_face_reference_blob(subset);
  const [start, length] = blob ? [hb.hb_blob_get_data(blob, 0), hb.hb_blob_get_length(blob)] : [0, 0];
  return length > 0 ? new Uint8Array(hb.memory.buffer, start, length).slice() : undefined;
}
