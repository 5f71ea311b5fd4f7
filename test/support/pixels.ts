import { Mesh, MeshStandardMaterial, OrthographicCamera, Scene, Vector3, WebGLRenderer } from 'three';
import { InkRenderer, type InkRendererOptions } from '../../src/index.js';

/** Premultiplied RGBA bytes, with y counted from the top. */
export class Picture {
  constructor(
    readonly width: number,
    readonly height: number,
    readonly data: Uint8Array,
  ) {}

  at(x: number, y: number) {
    const start = 4 * (Math.floor(y) * this.width + Math.floor(x));
    return [...this.data.subarray(start, start + 4)];
  }

  /** How dark a pixel is, from 0 to 1. */
  ink(x: number, y: number) {
    const [red, green, blue] = this.at(x, y);
    return 1 - (red + green + blue) / 765;
  }

  /** The darkness of a rectangle, summed: the area of black lines on white. */
  inkIn(left = 0, top = 0, right = this.width, bottom = this.height) {
    let sum = 0;
    for (let y = Math.round(top); y < Math.round(bottom); y++) {
      for (let x = Math.round(left); x < Math.round(right); x++) sum += this.ink(x, y);
    }
    return sum;
  }

  /** The darkest pixel within a radius. */
  inkNear([x, y]: number[], radius = 1) {
    let darkest = 0;
    for (let dy = -radius; dy <= radius; dy++) {
      for (let dx = -radius; dx <= radius; dx++) darkest = Math.max(darkest, this.ink(x + dx, y + dy));
    }
    return darkest;
  }

  /** The share of pixels that differ from the other's by more than so many levels in some channel. */
  shareDiffering(other: Picture, levels = 2) {
    let count = 0;
    for (let start = 0; start < this.data.length; start += 4) {
      for (let at = start; at < start + 4; at++) {
        if (Math.abs(this.data[at] - other.data[at]) <= levels) continue;
        count++;
        break;
      }
    }
    return count / (this.width * this.height);
  }

  /** Where a point of the world lies on the picture. */
  place(camera, x: number, y: number, z: number) {
    const clip = new Vector3(x, y, z).project(camera);
    return [((1 + clip.x) / 2) * this.width, ((1 - clip.y) / 2) * this.height];
  }
}

export function readPicture(renderer: WebGLRenderer) {
  const gl = renderer.getContext();
  const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
  const bottomUp = new Uint8Array(4 * width * height);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bottomUp);
  const data = new Uint8Array(bottomUp.length);
  for (let y = 0; y < height; y++) {
    data.set(bottomUp.subarray(4 * width * y, 4 * width * (y + 1)), 4 * width * (height - 1 - y));
  }
  return new Picture(width, height, data);
}

let shared: InkRenderer | undefined;

/** One renderer for a whole test file, so that each shader compiles once. */
export function sharedInk() {
  shared ??= new InkRenderer(new WebGLRenderer({ alpha: true }));
  return shared;
}

export function draw(scene, camera, options: InkRendererOptions & { size?: number[] } = {}) {
  const { size: [width, height] = [200, 200], ...settings } = options;
  const ink = sharedInk();
  const { stats: _, ...defaults } = new InkRenderer(ink.renderer);
  Object.assign(ink, defaults, settings);
  ink.renderer.setSize(width, height, false);
  ink.render(scene, camera);
  return readPicture(ink.renderer);
}

export function sceneOf(...objects) {
  return objects.length > 0 ? new Scene().add(...objects) : new Scene();
}

export function meshOf(geometry, material = {}, position = [0, 0, 0]) {
  const mesh = new Mesh(geometry, new MeshStandardMaterial(material));
  mesh.position.fromArray(position);
  return mesh;
}

/** An orthographic camera that shows `span` units each way, looking at `target` from the given direction. */
export function cameraFrom(direction: number[], span = 4, target = [0, 0, 0]) {
  const camera = new OrthographicCamera(-span / 2, span / 2, span / 2, -span / 2, 0.1 * span, 4 * span);
  const focus = new Vector3().fromArray(target);
  camera.position
    .fromArray(direction)
    .setLength(2 * span)
    .add(focus);
  camera.lookAt(focus);
  camera.updateMatrixWorld();
  return camera;
}
