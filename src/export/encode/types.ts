import type { Pixels } from '../pixels.js';

/** Takes a file's bytes as they are made. A container may come back to fill in its header. */
export type ByteSink = (bytes: Uint8Array<ArrayBuffer>, position: number) => Promise<void> | void;

export interface Film {
  width: number;
  height: number;
  fps: number;
  frameCount: number;
  transparent: boolean;
  /** Pulled one at a time, so that only one is held. */
  frames: AsyncIterable<Pixels>;
}
