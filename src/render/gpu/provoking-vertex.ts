import type { WebGLRenderer } from 'three';

interface Extension {
  FIRST_VERTEX_CONVENTION_WEBGL: number;
  LAST_VERTEX_CONVENTION_WEBGL: number;
  PROVOKING_VERTEX_WEBGL: number;
  provokingVertexWEBGL(convention: number): void;
}

const NAME = 'WEBGL_provoking_vertex';

/**
 * Which corner of a triangle gives its `flat` varyings. GL takes the last, Metal and D3D11 the first, so there a
 * browser rewrites the indices or adds a geometry shader. It offers this extension only where that is so.
 */
export class ProvokingVertex {
  #state?: { extension: Extension; found: number; current: number };

  constructor(private readonly renderer: WebGLRenderer) {}

  /** The first suits any shader whose flat varyings are the same at every corner, as ours are. */
  use(corner: 'first' | 'last'): void {
    if (!this.#state) {
      if (!this.renderer.extensions.has(NAME)) return;
      const extension = this.renderer.extensions.get(NAME) as Extension;
      const found = this.renderer.getContext().getParameter(extension.PROVOKING_VERTEX_WEBGL);
      this.#state = { extension, found, current: found };
    }
    const { extension, current } = this.#state;
    const wanted =
      corner === 'first' ? extension.FIRST_VERTEX_CONVENTION_WEBGL : extension.LAST_VERTEX_CONVENTION_WEBGL;
    if (wanted !== current) extension.provokingVertexWEBGL(wanted);
    this.#state.current = wanted;
  }

  /** Leaves the convention as the host had it. */
  restore(): void {
    const { extension, found, current } = this.#state ?? {};
    if (found !== current) extension?.provokingVertexWEBGL(found as number);
    this.#state = undefined;
  }
}
