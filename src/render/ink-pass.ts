import type { Camera, Scene, WebGLRenderer, WebGLRenderTarget } from 'three';
import type { InkRenderer } from './ink-renderer.js';

/** Takes the place of `RenderPass` in an `EffectComposer`. It has the shape of three's Pass without importing it. */
export class InkPass {
  readonly isPass = true;
  enabled = true;
  needsSwap = false;
  clear = true;
  renderToScreen = false;

  constructor(
    readonly ink: InkRenderer,
    public scene: Scene,
    public camera: Camera,
  ) {}

  render(renderer: WebGLRenderer, _writeBuffer: WebGLRenderTarget, readBuffer: WebGLRenderTarget): void {
    const { autoClear } = renderer;
    renderer.autoClear = this.clear;
    renderer.setRenderTarget(this.renderToScreen ? null : readBuffer);
    try {
      this.ink.render(this.scene, this.camera, { pixelRatio: renderer.getPixelRatio() });
    } finally {
      renderer.autoClear = autoClear;
    }
  }

  /** The InkRenderer follows the size of its target by itself. */
  setSize(): void {}

  dispose(): void {
    this.ink.dispose();
  }
}
