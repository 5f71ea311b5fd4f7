import {
  AddEquation,
  BufferAttribute,
  BufferGeometry,
  type Camera,
  CustomBlending,
  type Material,
  Mesh,
  type Object3D,
  OneFactor,
  OneMinusSrcAlphaFactor,
  OrthographicCamera,
  RGBAFormat,
  RGBAIntegerFormat,
  type ShaderMaterial,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from 'three';
import { InkwrightError } from '../../spec/errors.js';
import type { Rgba } from '../../spec/parameters.js';
import { describeDevice } from './device.js';
import { FrameCache } from './frame-cache.js';
import { ProvokingVertex } from './provoking-vertex.js';
import { describeCompileLog } from './shader-source.js';
import { createTarget, TargetPool, type TargetSpec } from './target-pool.js';

export type UniformValues = Record<string, unknown>;

/** The files that a material's shaders came from, for error messages. */
export interface ShaderFiles {
  vertex: string;
  fragment: string;
}

export const TRANSPARENT: Rgba = [0, 0, 0, 0];

/** Lays premultiplied colour over what is there. */
export const BLEND_OVER = {
  blending: CustomBlending,
  blendEquation: AddEquation,
  blendSrc: OneFactor,
  blendDst: OneMinusSrcAlphaFactor,
} as const;

/** Everything that an InkRenderer keeps on the device, and the few ways in which it draws. */
export class Gpu {
  targets = new TargetPool();
  readonly cache = new FrameCache();
  readonly provokingVertex: ProvokingVertex;
  /** Set during a frame that only warms up, which must not wait for the device. */
  isWarmingUp = false;
  /** Set while a shader that does not compile is an error of ours. */
  isChecking = false;
  /** How often all was freed. */
  disposals = 0;
  readonly #completeTargets = new WeakSet<WebGLRenderTarget>();
  readonly #drawableFormats = new Map<string, boolean>();
  readonly #screenCamera = new OrthographicCamera();
  readonly #screenMesh = new Mesh();
  readonly #coveringTriangle = new BufferGeometry().setAttribute(
    'position',
    new BufferAttribute(new Float32Array([-1, -1, 0, 3, -1, 0, -1, 3, 0]), 3),
  );
  readonly #quads = new BufferGeometry();
  readonly #failures = new Map<string, string>();
  #isSoftware: boolean | undefined;
  #drawing: ShaderMaterial | undefined;
  #failure: string | undefined;

  constructor(readonly renderer: WebGLRenderer) {
    this.#screenMesh.frustumCulled = false;
    this.provokingVertex = new ProvokingVertex(renderer);
  }

  /** Whether the frame only compiles. It should then take in all that a later frame may draw. */
  get isCompiling(): boolean {
    return this.cache.beforeWork !== undefined;
  }

  get isSoftware(): boolean {
    this.#isSoftware ??= !describeDevice(this.renderer).isGpu;
    return this.#isSoftware;
  }

  /** Whether one pass can draw to all these attachments. Apple's GPUs before the A11 hold 256 bits a pixel. */
  canDrawTo(formats: TargetSpec['formats']): boolean {
    if (!this.#drawableFormats.has(String(formats))) {
      const probe = createTarget({ formats }, 1, 1, new Map());
      this.renderer.setRenderTarget(probe);
      const isComplete = this.#isComplete();
      this.renderer.setRenderTarget(null);
      probe.dispose();
      this.#drawableFormats.set(String(formats), isComplete);
    }
    return this.#drawableFormats.get(String(formats)) as boolean;
  }

  /** Makes the target current, and clears the parts of it that are given. The colour is written as it is. */
  bind(target: WebGLRenderTarget, clear: { color?: Rgba; depth?: boolean } = {}): void {
    this.renderer.setRenderTarget(target);
    // GL skips every draw to an incomplete framebuffer in silence. Asking stalls it, so each is asked about once.
    if (!this.isWarmingUp) this.#requireComplete(target);
    this.clear(clear);
  }

  #requireComplete(target: WebGLRenderTarget): void {
    if (!this.#completeTargets.has(target) && !this.#isComplete()) {
      const { width, height, textures } = target;
      throw new InkwrightError(
        `This device cannot draw to a ${width} × ${height} target of ${textures.map(({ name }) => name).join(' + ')}. Try another style, or a smaller picture.`,
      );
    }
    this.#completeTargets.add(target);
  }

  /** Clears the current target, or the canvas. */
  clear(clear: { color?: Rgba; depth?: boolean }): void {
    const { renderer } = this;
    const gl = renderer.getContext() as WebGL2RenderingContext;
    if (clear.color) {
      renderer.state.buffers.color.setMask(true);
      const formats = renderer.getRenderTarget()?.textures.map(({ format }) => format) ?? [RGBAFormat];
      for (const [attachment, format] of formats.entries()) {
        if (format === RGBAIntegerFormat) gl.clearBufferuiv(gl.COLOR, attachment, [0, 0, 0, 0]);
        else gl.clearBufferfv(gl.COLOR, attachment, [...clear.color]);
      }
    }
    if (clear.depth) renderer.clearDepth();
  }

  /** Draws in clip space; by default, a triangle that covers the viewport. */
  drawScreen(material: ShaderMaterial, uniforms: UniformValues, geometry = this.#coveringTriangle): void {
    this.#screenMesh.material = material;
    this.#screenMesh.geometry = geometry;
    this.prepare(material, uniforms);
    this.render(this.#screenMesh, this.#screenCamera);
  }

  /** Draws so many rectangles, which the vertex shader places with quads.glsl. */
  drawQuads(material: ShaderMaterial, uniforms: UniformValues, count: number): void {
    this.#quads.setDrawRange(0, 6 * count);
    this.drawScreen(material, uniforms, this.#quads);
  }

  /** Call just before each draw with one of our materials. */
  prepare(material: ShaderMaterial, uniforms: UniformValues): void {
    for (const name in uniforms) {
      material.uniforms[name] ??= { value: null };
      material.uniforms[name].value = uniforms[name];
    }
    material.uniformsNeedUpdate = true;
    this.provokingVertex.use(material.userData.needsLastVertex ? 'last' : 'first');
    this.#drawing = material;
    // three reports a broken program once only.
    if (this.#failures.size > 0) this.#failure ??= this.#failures.get(sourceOf(material));
  }

  /** Like the renderer's own, but a shader that does not compile is an error. */
  render(root: Object3D, camera: Camera): void {
    this.noteFailuresIn(() => this.renderer.render(root, camera));
    // Thrown only now, since an exception inside three would leave its stacks half popped.
    const failure = this.#failure;
    this.#failure = undefined;
    if (failure) throw new InkwrightError(failure);
  }

  /** Runs work in which three first uses programs: that of `material`, or else those that are prepared meanwhile. */
  noteFailuresIn(work: () => void, material?: Material): void {
    const { debug } = this.renderer;
    const { checkShaderErrors, onShaderError } = debug;
    debug.checkShaderErrors = true;
    debug.onShaderError = (gl, program, vertex, fragment) => this.#noteFailure(gl, program, vertex, fragment);
    if (material) this.#drawing = material as ShaderMaterial;
    this.isChecking = true;
    try {
      work();
    } finally {
      this.isChecking = false;
      Object.assign(debug, { checkShaderErrors, onShaderError });
      // It is thrown when the material is drawn.
      if (material) this.#failure = undefined;
    }
  }

  endFrame(): void {
    this.provokingVertex.restore();
    if (this.isWarmingUp) return;
    this.targets.endFrame();
    this.cache.endFrame();
  }

  dispose(): void {
    this.disposals++;
    this.targets.dispose();
    this.cache.dispose();
    this.#coveringTriangle.dispose();
    this.#quads.dispose();
  }

  /** Of the current target. On a lost context nothing is, but that is no fault of the target. */
  #isComplete(): boolean {
    const gl = this.renderer.getContext();
    return gl.checkFramebufferStatus(gl.FRAMEBUFFER) === gl.FRAMEBUFFER_COMPLETE || gl.isContextLost();
  }

  #noteFailure(gl: WebGLRenderingContext, program: WebGLProgram, vertex: WebGLShader, fragment: WebGLShader): void {
    if (!this.#drawing || gl.isContextLost()) return;
    const { name, userData } = this.#drawing;
    const files: ShaderFiles = userData.files ?? { vertex: name, fragment: name };
    const compileErrors = ([[vertex, files.vertex] as const, [fragment, files.fragment] as const] as const)
      .filter(([shader]) => !gl.getShaderParameter(shader, gl.COMPILE_STATUS))
      .flatMap(([shader, file]) => describeCompileLog(gl.getShaderInfoLog(shader) ?? '', file));
    const both = [...new Set([files.vertex, files.fragment])].join(' and ');
    const errors = compileErrors.length ? compileErrors : describeCompileLog(gl.getProgramInfoLog(program) ?? '', both);
    const failure = errors.join('\n') || `${both}: the shader did not compile`;
    this.#failures.set(sourceOf(this.#drawing), failure);
    this.#failure ??= failure;
  }
}

function sourceOf({ vertexShader, fragmentShader }: ShaderMaterial): string {
  return vertexShader + fragmentShader;
}
