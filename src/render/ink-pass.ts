import { type Camera, NoToneMapping, type Scene, type WebGLRenderer, type WebGLRenderTarget } from 'three';
import type { InkRenderer } from './ink-renderer.js';

/**
 * Takes the place of `RenderPass` in an `EffectComposer`: three's own, or that of pmndrs's `postprocessing`. It has the
 * shape of either's Pass without importing it.
 */
export class InkPass<Ink extends Pick<InkRenderer, 'render' | 'dispose'> = InkRenderer> {
  readonly isPass = true;
  enabled = true;
  needsSwap = false;
  clear = true;
  renderToScreen = false;
  /** Has `postprocessing` keep the depth for its effects. */
  readonly needsDepthBlit = true;
  /** The two composers pass their buffers in opposite orders, and only that of `postprocessing` calls `initialize`. */
  #readsFirstBuffer = false;
  #hasWarned = false;

  constructor(
    readonly ink: Ink,
    public scene: Scene,
    public camera: Camera,
  ) {}

  set mainScene(scene: Scene) {
    this.scene = scene;
  }

  set mainCamera(camera: Camera) {
    this.camera = camera;
  }

  initialize(): void {
    this.#readsFirstBuffer = true;
  }

  render(renderer: WebGLRenderer, first: WebGLRenderTarget, second: WebGLRenderTarget): void {
    this.#warnOfToneMapping(renderer);
    const { autoClear } = renderer;
    renderer.autoClear = this.clear;
    renderer.setRenderTarget(this.renderToScreen ? null : this.#readsFirstBuffer ? first : second);
    try {
      this.ink.render(this.scene, this.camera, { pixelRatio: renderer.getPixelRatio() });
    } finally {
      renderer.autoClear = autoClear;
    }
  }

  /** Only three's own composer takes its tone mapping from the renderer. Undoing that here would make the paper bloom. */
  #warnOfToneMapping({ toneMapping }: WebGLRenderer): void {
    if (this.#hasWarned || this.renderToScreen || this.#readsFirstBuffer || toneMapping === NoToneMapping) return;
    this.#hasWarned = true;
    console.warn(
      'An OutputPass tone-maps what InkPass has drawn, which turns its paper grey. Set renderer.toneMapping = NoToneMapping.',
    );
  }

  /** Earlier releases of `postprocessing` 6 call this. The InkRenderer has its renderer already. */
  setRenderer(): void {}

  /** The InkRenderer follows the size of its target by itself. */
  setSize(): void {}

  /** It writes depth, and reads none. */
  getDepthTexture(): null {
    return null;
  }

  setDepthTexture(): void {}

  dispose(): void {
    this.ink.dispose();
  }
}
