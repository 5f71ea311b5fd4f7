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
  readonly hasStencil: boolean;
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
    this.hasStencil = (this.target?.stencilBuffer ?? renderer.getContextAttributes()?.stencil) === true;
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

  /** Binds the output, and keeps `draw` to a box of pixels from the viewport's corner, whatever it binds meanwhile. */
  withScissor(box: Vector4, draw: () => void): void {
    const [renderer, { target, viewport }] = [this.#renderer, this];
    const kept = target?.scissor.clone() ?? renderer.getScissor(new Vector4());
    const wasOn = target?.scissorTest ?? renderer.getScissorTest();
    const set = (scissor: Vector4, scissorTest: boolean): void => {
      if (target) Object.assign(target, { scissorTest }).scissor.copy(scissor);
      else {
        renderer.setScissor(scissor);
        renderer.setScissorTest(scissorTest);
      }
      this.bindOutput();
    };
    const isWhole = box.width === viewport.width && box.height === viewport.height;
    // A quarter of a pixel, since three rounds the canvas's scissor in one place and floors it in another.
    const scissor = new Vector4(viewport.x, viewport.y, 0, 0).add(box);
    if (!target) scissor.addScalar(0.25).divideScalar(renderer.getPixelRatio());
    try {
      if (isWhole) this.bindOutput();
      else set(scissor, true);
      draw();
    } finally {
      if (!isWhole) set(kept, wasOn);
    }
  }

  giveBack(): void {
    this.bindOutput();
    this.#renderer.autoClear = this.#settings.autoClear;
    this.#renderer.xr.enabled = this.#settings.xr;
    this.#renderer.info.autoReset = this.#settings.autoResetInfo;
  }
}
