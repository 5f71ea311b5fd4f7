declare module 'gifenc/dist/gifenc.esm.js' {
  type Palette = number[][];

  interface FrameOptions {
    palette: Palette;
    /** In milliseconds. */
    delay: number;
    first: boolean;
    transparent: boolean;
    transparentIndex: number;
  }

  export function GIFEncoder(options: { auto: boolean }): {
    writeHeader(): void;
    writeFrame(indices: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    bytes(): Uint8Array<ArrayBuffer>;
    reset(): void;
  };
  export function quantize(rgba: Uint8Array | Uint8ClampedArray, colors: number): Palette;
  export function nearestColorIndexWithDistance(palette: Palette, color: number[]): [number, number];
}
