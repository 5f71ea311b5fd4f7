export const STL_HEADER_BYTES = 84;
export const STL_FACET_BYTES = 50;

export function declaredStlFacets(bytes: Uint8Array): number {
  return new DataView(bytes.buffer, bytes.byteOffset).getUint32(STL_HEADER_BYTES - 4, true);
}

/** A binary STL has no signature: it is known by having just the length that its header declares. */
export function isWholeBinaryStl(bytes: Uint8Array): boolean {
  if (bytes.length < STL_HEADER_BYTES) return false;
  return bytes.length === STL_HEADER_BYTES + STL_FACET_BYTES * declaredStlFacets(bytes);
}
