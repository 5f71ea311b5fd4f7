import { BoxGeometry, Plane, Vector3 } from 'three';
import { meshOf } from '../support/pixels.js';

/** Takes away what has a greater coordinate than `at` along the axis. */
export const beyond = (axis: 'x' | 'y' | 'z', at = 0) => new Plane(Object.assign(new Vector3(), { [axis]: -1 }), at);

export function boxOf(size: number | number[], position = [0, 0, 0], color = '#c0c0c0') {
  const [width, height, depth] = typeof size === 'number' ? [size, size, size] : size;
  return meshOf(new BoxGeometry(width, height, depth), { color }, position);
}

/** Counts the GPU objects that are made from now on, and holds those that are still alive. */
export function watchAllocations(renderer) {
  const gl = renderer.getContext();
  const watch = { made: [] as string[], alive: new Set() };
  for (const kind of ['Texture', 'Buffer', 'Framebuffer', 'Renderbuffer', 'Program', 'Shader', 'VertexArray']) {
    const [create, remove] = [gl[`create${kind}`].bind(gl), gl[`delete${kind}`].bind(gl)];
    gl[`create${kind}`] = (...given) => {
      const object = create(...given);
      watch.made.push(kind);
      watch.alive.add(object);
      return object;
    };
    gl[`delete${kind}`] = (object) => {
      watch.alive.delete(object);
      remove(object);
    };
  }
  for (const name of ['texStorage2D', 'texImage2D', 'bufferData', 'renderbufferStorage']) {
    const allocate = gl[name].bind(gl);
    gl[name] = (...given) => {
      watch.made.push(name);
      allocate(...given);
    };
  }
  return watch;
}
