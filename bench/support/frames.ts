import { WebGLRenderer } from 'three';
import { median } from './median.js';

/** Draws the frame of this number, and returns only when the device has finished it. */
export type Contender = (frame: number) => unknown;

/** One sample a pixel, on a canvas of its own. */
export function benchRenderer(width = 1280, height = 720): WebGLRenderer {
  const renderer = new WebGLRenderer({ antialias: false });
  renderer.setSize(width, height, false);
  return renderer;
}

/** A call to draw merely queues work. Reading a pixel back waits for all of it. */
export function toCompletion(renderer: WebGLRenderer, draw: (frame: number) => void): Contender {
  const gl = renderer.getContext();
  const pixel = new Uint8Array(4);
  return (frame) => {
    draw(frame);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    if (gl.isContextLost()) throw new Error('The WebGL context was lost');
  };
}

/**
 * Each contender's median milliseconds for a frame. They take turns frame by frame, so that a change in the machine's
 * load hits all alike. The first frames compile shaders, and are not counted.
 */
export async function timeFrames<Name extends string>(
  contenders: Record<Name, Contender>,
  { frames = 15, warmUp = 2 } = {},
): Promise<Record<Name, number>> {
  const entries = Object.entries<Contender>(contenders);
  const timesMs = entries.map((): number[] => []);
  for (let frame = 0; frame < warmUp + frames; frame++) {
    for (const [index, [, draw]] of entries.entries()) {
      const startMs = performance.now();
      await draw(frame);
      if (frame >= warmUp) timesMs[index].push(performance.now() - startMs);
    }
  }
  return Object.fromEntries(entries.map(([name], index) => [name, median(timesMs[index])])) as Record<Name, number>;
}
