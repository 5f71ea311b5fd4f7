import { Vector4, type WebGLRenderer, type WebGLRenderTarget } from 'three';

/** The host's renderer, set up for our passes until `giveBack`, and the place that it was about to draw to. */
export class BorrowedRenderer {
  readonly target: WebGLRenderTarget | null;
  /** In device pixels. */
  readonly viewport: Vector4;
  /** Whether the host expects what was in the viewport to be replaced. */
  readonly clears: boolean;
  /** Whether the viewport is all of the canvas or target. */
  readonly isFilled: boolean;
  readonly #renderer: WebGLRenderer;
  readonly #cubeFace: number;
  readonly #mipLevel: number;
  readonly #settings: { autoClear: boolean; xr: boolean; autoResetInfo: boolean };

  constructor(renderer: WebGLRenderer) {
    this.#renderer = renderer;
    this.target = renderer.getRenderTarget();
    this.#cubeFace = renderer.getActiveCubeFace();
    this.#mipLevel = renderer.getActiveMipmapLevel();
    // A renderer that was never sized or bound reports an empty viewport until it is.
    if (renderer.getCurrentViewport(new Vector4()).width === 0) {
      renderer.setRenderTarget(this.target, this.#cubeFace, this.#mipLevel);
    }
    this.viewport = renderer.getCurrentViewport(new Vector4());
    const { width, height } = this.target ?? renderer.domElement;
    this.isFilled = this.viewport.equals(new Vector4(0, 0, width, height));
    this.clears = renderer.autoClear && renderer.autoClearColor;
    this.#settings = { autoClear: renderer.autoClear, xr: renderer.xr.enabled, autoResetInfo: renderer.info.autoReset };
    // The counts then cover the whole frame, as they do for three's own render.
    if (renderer.info.autoReset) renderer.info.reset();
    renderer.info.autoReset = false;
    renderer.autoClear = false;
    renderer.xr.enabled = false;
  }

  bindOutput(): void {
    const renderer = this.#renderer;
    renderer.setRenderTarget(this.target, this.#cubeFace, this.#mipLevel);
    // Binding a target resets a viewport that the host set after binding it.
    if (!renderer.getCurrentViewport(new Vector4()).equals(this.viewport)) {
      renderer.setViewport(renderer.getViewport(new Vector4()));
    }
  }

  giveBack(): void {
    this.bindOutput();
    this.#renderer.autoClear = this.#settings.autoClear;
    this.#renderer.xr.enabled = this.#settings.xr;
    this.#renderer.info.autoReset = this.#settings.autoResetInfo;
  }
}
