const FILE_HEADER_BYTES = 14;
const [UNCOMPRESSED, RUN_LENGTH_8] = [0, 1];
const [END_OF_ROW, END_OF_IMAGE, JUMP] = [0, 1, 2];

/** The usual forms: with a palette, run-length coded or not, and of 24 or 32 bits. Undefined for any other. */
export function decodeBmp(bytes: Uint8Array): Omit<ImageData, 'colorSpace'> | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [start, headerBytes, width, signedHeight, compression] = [10, 14, 18, 22, 30].map((at) =>
    view.getInt32(at, true),
  );
  const bits = view.getUint16(28, true);
  const isRunLength = compression === RUN_LENGTH_8 && bits === 8;
  if (headerBytes < 40 || !(isRunLength || (compression === UNCOMPRESSED && bits !== 16))) return undefined;
  const height = Math.abs(signedHeight);
  const data = new Uint8ClampedArray(4 * width * height);
  /** From the blue, green and red at a place in the file. */
  const paint = (x: number, row: number, at: number): void => {
    if (x >= width || row >= height) return;
    const pixel = 4 * (x + width * (signedHeight < 0 ? row : height - 1 - row));
    for (let channel = 0; channel < 3; channel++) data[pixel + channel] = view.getUint8(at + 2 - channel);
    data[pixel + 3] = 255;
  };
  const inPalette = (index: number): number => FILE_HEADER_BYTES + headerBytes + 4 * index;

  const rowBytes = 4 * Math.ceil((width * bits) / 32);
  for (let row = 0; row < height && !isRunLength; row++) {
    for (let x = 0; x < width; x++) {
      const at = start + row * rowBytes + ((x * bits) >> 3);
      paint(x, row, bits > 8 ? at : inPalette((view.getUint8(at) >> (8 - bits - ((x * bits) % 8))) % 2 ** bits));
    }
  }
  for (let at = start, x = 0, row = 0; isRunLength && row < height; at += 2) {
    const [count, code] = [view.getUint8(at), view.getUint8(at + 1)];
    if (count > 0) for (let step = 0; step < count; step++) paint(x++, row, inPalette(code));
    else if (code === END_OF_ROW) [x, row] = [0, row + 1];
    else if (code === END_OF_IMAGE) break;
    else if (code === JUMP) [x, row, at] = [x + bytes[at + 2], row + bytes[at + 3], at + 2];
    else {
      for (let step = 0; step < code; step++) paint(x++, row, inPalette(bytes[at + 2 + step]));
      at += code + (code % 2);
    }
  }
  return { width, height, data };
}
