import {
  type DeviceDescription,
  describeDevice,
  type FrameOptions,
  InkRenderer,
  type InkRendererOptions,
} from 'inkwright';
import { InkwrightError } from 'inkwright/figure';
import { type Camera, DoubleSide, MeshBasicMaterial, type Object3D, type Scene, WebGLRenderer } from 'three';

export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

export type Paper = OffscreenCanvasRenderingContext2D;

const ATTRIBUTES = { alpha: true, antialias: false, powerPreference: 'high-performance' } as const;
const MASK_LAYER = 31;

export const blankPaper = (width: number, height: number): Paper =>
  new OffscreenCanvas(width, height).getContext('2d') as Paper;

/** Owns the GL context. When the context is lost, the next piece of work gets a new one. */
export class RenderContext {
  #ink?: InkRenderer;
  readonly #maskMaterial = new MeshBasicMaterial({ side: DoubleSide, depthTest: false });

  get ink(): InkRenderer {
    if (this.#ink && !this.#ink.renderer.getContext().isContextLost()) return this.#ink;
    this.#ink?.dispose();
    this.#ink?.renderer.dispose();
    const canvas = new OffscreenCanvas(1, 1);
    const context = canvas.getContext('webgl2', ATTRIBUTES);
    if (!context) throw new InkwrightError('This browser gives no WebGL 2.');
    this.#ink = new InkRenderer(new WebGLRenderer({ canvas, context, ...ATTRIBUTES }));
    return this.#ink;
  }

  describe(): DeviceDescription {
    return describeDevice(this.ink.renderer);
  }

  /** Draws one piece of a picture onto `paper`, and returns when the device has finished it. */
  paint(
    paper: Paper,
    piece: Rectangle,
    scene: Scene,
    camera: Camera,
    settings: InkRendererOptions,
    frame: FrameOptions,
  ): void {
    this.#copyTo(paper, piece, (ink) => {
      Object.assign(ink, settings).render(scene, camera, { ...frame, offset: piece });
    });
  }

  /** Fills the shape of `objects`, whatever stands in front of them. */
  paintMask(paper: Paper, scene: Scene, camera: Camera, objects: Object3D[]): void {
    const { width, height } = paper.canvas;
    const maskCamera = camera.clone();
    maskCamera.layers.set(MASK_LAYER);
    for (const object of objects) object.layers.enable(MASK_LAYER);
    scene.overrideMaterial = this.#maskMaterial;
    try {
      this.#copyTo(paper, { x: 0, y: 0, width, height }, ({ renderer }) => renderer.render(scene, maskCamera));
    } finally {
      scene.overrideMaterial = null;
      for (const object of objects) object.layers.disable(MASK_LAYER);
    }
  }

  #copyTo(paper: Paper, { x, y, width, height }: Rectangle, draw: (ink: InkRenderer) => void): void {
    for (let attempt = 0; attempt < 2; attempt++) {
      const { ink } = this;
      const canvas = ink.renderer.domElement;
      const gl = ink.renderer.getContext();
      if (canvas.width !== width || canvas.height !== height) ink.renderer.setSize(width, height, false);
      try {
        draw(ink);
      } catch (error) {
        if (!gl.isContextLost()) throw error;
      }
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      if (gl.isContextLost()) continue;
      paper.drawImage(canvas, x, y);
      return;
    }
    throw new InkwrightError(
      'The graphics driver keeps giving up on this picture. Try a simpler style or a smaller window.',
    );
  }
}
