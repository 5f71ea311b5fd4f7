import { InkRenderer } from 'inkwright';
import {
  type Camera,
  Mesh,
  MeshLambertMaterial,
  PerspectiveCamera,
  PointLight,
  RenderTarget,
  Scene,
  SRGBColorSpace,
  Vector3,
  type WebGLRenderer,
} from 'three';
import { ClusteredLighting } from 'three/addons/lighting/ClusteredLighting.js';
import { WebGPURenderer } from 'three/webgpu';
import { KNOT_CAMERA, knotGeometry, knotLights } from '../../scripts/samples/knot.js';
import { benchRenderer, type Contender, timeFrames, toCompletion } from '../support/frames.js';

export type Method = 'deferred' | 'standard' | 'forward' | 'clustered';

export interface LightsResult {
  frameMs: Record<Method, number>;
  /** The share of pixels in which each picture is within 3/255 of the deferred one. */
  agreement: Record<Method, number>;
}

const [WIDTH, HEIGHT] = [1280, 720];
const FRAMES_PER_SECOND = 30;

/** Every method draws a scene of its own with the same mesh and the same three.js point lights, in motion. */
export async function compare(count: number, methods: Method[], frames: number): Promise<LightsResult> {
  const camera = new PerspectiveCamera(KNOT_CAMERA.fov, WIDTH / HEIGHT, 20, 90);
  camera.position.fromArray(KNOT_CAMERA.position);
  const contenders = {} as Record<Method, Contender>;
  const drawers: Drawer[] = [];
  for (const method of methods) {
    const { scene, move } = knotScene(count);
    const drawer = method === 'clustered' ? await clustered(scene, camera) : webgl(method, scene, camera);
    drawers.push(drawer);
    contenders[method] = (frame) => {
      move(frame / FRAMES_PER_SECOND);
      return drawer.draw(frame);
    };
  }
  const frameMs = await timeFrames(contenders, { frames });
  const pictures = await Promise.all(drawers.map(({ finish }) => finish()));
  const agreement = methods.map((method, index) => [method, shareAlike(pictures[index], pictures[0])]);
  return { frameMs, agreement: Object.fromEntries(agreement) };
}

function knotScene(count: number): { scene: Scene; move(timeS: number): void } {
  const scene = new Scene().add(new Mesh(knotGeometry(), new MeshLambertMaterial()));
  const orbits = knotLights(count).map(({ color, radius, path }) => {
    const light = new PointLight(color, Math.PI / 2, radius, 0);
    const axis = new Vector3(...path.axis).normalize();
    scene.add(light);
    return {
      light,
      path,
      axis,
      center: new Vector3(...path.center),
      arm: new Vector3(0, 1, 0).cross(axis).setLength(path.radius),
    };
  });
  const move = (timeS: number): void => {
    for (const { light, path, axis, center, arm } of orbits) {
      light.position
        .copy(arm)
        .applyAxisAngle(axis, 2 * Math.PI * (timeS / path.period + path.phase))
        .add(center);
    }
  };
  return { scene, move };
}

interface Drawer {
  draw: Contender;
  /** Gives the last frame's rows from the top, and frees the device. */
  finish(): Promise<Uint8Array[]>;
}

function webgl(method: Exclude<Method, 'clustered'>, scene: Scene, camera: Camera): Drawer {
  const renderer = benchRenderer(WIDTH, HEIGHT);
  const drawer: WebGLRenderer | InkRenderer =
    method === 'forward'
      ? renderer
      : new InkRenderer(renderer, { style: 'lit', lighting: method, background: 'black' });
  return {
    draw: toCompletion(renderer, () => drawer.render(scene, camera)),
    async finish() {
      const gl = renderer.getContext();
      const pixels = new Uint8Array(4 * WIDTH * HEIGHT);
      drawer.render(scene, camera);
      gl.readPixels(0, 0, WIDTH, HEIGHT, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      renderer.forceContextLoss();
      return rowsOf(pixels).reverse();
    },
  };
}

/** It draws to a texture, since a headless browser cannot show a WebGPU canvas. That spares it a pass. */
async function clustered(scene: Scene, camera: Camera): Promise<Drawer> {
  const renderer = new WebGPURenderer({ antialias: false });
  renderer.lighting = new ClusteredLighting();
  renderer.setSize(WIDTH, HEIGHT, false);
  await renderer.init();
  if (!('isWebGPUBackend' in renderer.backend)) throw new Error('This browser has no WebGPU');
  const target = new RenderTarget(WIDTH, HEIGHT, { colorSpace: SRGBColorSpace });
  renderer.setRenderTarget(target);
  return {
    draw() {
      renderer.render(scene, camera);
      return renderer.readRenderTargetPixelsAsync(target, 0, 0, 1, 1);
    },
    async finish() {
      const pixels = await renderer.readRenderTargetPixelsAsync(target, 0, 0, WIDTH, HEIGHT);
      renderer.dispose();
      return rowsOf(pixels as Uint8Array);
    },
  };
}

function rowsOf(pixels: Uint8Array): Uint8Array[] {
  return Array.from({ length: HEIGHT }, (_, y) => pixels.subarray(4 * WIDTH * y, 4 * WIDTH * (y + 1)));
}

function shareAlike(one: Uint8Array[], other: Uint8Array[]): number {
  let alike = 0;
  for (const [y, row] of one.entries()) {
    for (let at = 0; at < row.length; at += 4) {
      if ([0, 1, 2].every((channel) => Math.abs(row[at + channel] - other[y][at + channel]) <= 3)) alike++;
    }
  }
  return alike / (WIDTH * HEIGHT);
}
