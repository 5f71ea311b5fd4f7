import {
  type Camera,
  Group,
  type Material,
  type Mesh,
  type Object3D,
  type WebGLRenderer,
  WebGLRenderTarget,
} from 'three';
import { nextTask } from '../../lines/steps.js';
import type { Gpu } from './gpu.js';
import { BorrowedRenderer } from './renderer-state.js';
import { TargetPool, type TargetSpec } from './target-pool.js';

/** How long warming up may go on making things before the page gets a turn. */
const SLICE_MS = 12;
const POLL_MS = 4;
/** For each call to three's `compile`, which looks through the whole scene for lights. */
const OBJECTS_AT_ONCE = 8;

/** three's own record of a program. */
interface Program {
  isReady(): boolean;
  getUniforms(): unknown;
}

/** Unwinds a frame that has used up its slice. What it has made is cached, so the next one gets further. */
class SliceOver extends Error {}

/** While nothing is drawn, a target's size plays no part. */
class TinyTargets extends TargetPool {
  override acquire(spec: TargetSpec): WebGLRenderTarget {
    return super.acquire({ ...spec, size: [1, 1] });
  }
}

/**
 * Shader warm-up by running real frames where they cannot be seen, so that it covers every pass with no help from any.
 * The first frames only compile. The last one draws, since drivers leave much of their work until then. The page runs
 * between the steps, and may go on drawing with the same renderer.
 */
export class ShaderWarmUp {
  readonly #renderer: WebGLRenderer;
  /** Where the host was about to draw, and what takes its place. */
  readonly #output: WebGLRenderTarget | null;
  readonly #standIn: WebGLRenderTarget;
  readonly #tinyTargets = new TinyTargets();
  readonly #compiled = new Set<string>();
  /** Each with its material, and whether a fault in it is ours to report. */
  readonly #programs = new Map<Program, { material: Material; isOurs: boolean }>();
  readonly #disposals: number;
  #sliceEndMs: number | undefined;

  constructor(private readonly gpu: Gpu) {
    this.#renderer = gpu.renderer;
    this.#disposals = gpu.disposals;
    const host = new BorrowedRenderer(gpu.renderer);
    host.giveBack();
    const { antialias, stencil } = gpu.renderer.getContextAttributes();
    const { width, height } = gpu.renderer.domElement;
    this.#output = host.target;
    this.#standIn =
      host.target?.clone() ??
      new WebGLRenderTarget(width, height, { samples: antialias ? 4 : 0, stencilBuffer: stencil });
    this.#standIn.viewport.copy(host.viewport);
  }

  /** Makes all that a frame needs, and waits until its programs are linked. */
  async compile(frame: () => void): Promise<void> {
    while (this.#isWanted && !this.#compileSlice(frame)) await pause(0);
    await this.#idle();
    for (const [program, { material, isOurs }] of this.#programs) {
      while (this.#isWanted && !program.isReady()) await pause(POLL_MS);
      if (!this.#isWanted) return;
      // three asks the driver about a program when it first uses it, which would wait for every draw before.
      if (isOurs) this.gpu.noteFailuresIn(() => program.getUniforms(), material);
      else program.getUniforms();
      await pause(0);
    }
    this.#programs.clear();
  }

  /** Draws a frame, and waits for the device to finish it. */
  async draw(frame: () => void): Promise<void> {
    if (this.#isWanted) this.#unseen(frame);
    await this.#idle();
  }

  dispose(): void {
    this.#standIn.dispose();
    this.#tinyTargets.dispose();
  }

  get #isWanted(): boolean {
    return this.gpu.disposals === this.#disposals && !this.#renderer.getContext().isContextLost();
  }

  /** Tells whether the frame ran to its end. */
  #compileSlice(frame: () => void): boolean {
    const { gpu } = this;
    const [{ targets }, { render }] = [gpu, this.#renderer];
    this.#sliceEndMs = undefined;
    this.#renderer.render = (root, camera) => this.#compileAll(root, camera);
    gpu.targets = this.#tinyTargets;
    gpu.cache.beforeWork = () => this.#checkSlice();
    try {
      this.#unseen(frame);
      return true;
    } catch (error) {
      if (error instanceof SliceOver) return false;
      throw error;
    } finally {
      gpu.cache.beforeWork = undefined;
      gpu.targets = targets;
      this.#renderer.render = render;
    }
  }

  /** A slice counts from the first thing that it makes, so each makes at least one. */
  #checkSlice(): void {
    this.#sliceEndMs ??= performance.now() + SLICE_MS;
    if (performance.now() > this.#sliceEndMs) throw new SliceOver();
  }

  #compileAll(root: Object3D, camera: Camera): void {
    const renderer = this.#renderer;
    const fresh = new Map<string, Object3D>();
    root.traverseVisible((object) => {
      const { geometry, material } = object as Mesh;
      if (!material) return;
      const ids = [material].flat().map((own) => own && this.gpu.cache.idOf(own));
      const key = [ids, object.type, 'isInstancedMesh' in object, Object.keys(geometry.attributes)].join();
      if (!this.#compiled.has(key)) fresh.set(key, object);
    });
    for (const waiting = [...fresh]; waiting.length > 0; ) {
      this.#checkSlice();
      const batch = waiting.splice(0, OBJECTS_AT_ONCE);
      // Only its `traverse` is used. A list of materials has gaps where another pass draws.
      const list = Object.assign(new Group(), {
        traverse(visit: (object: Object3D) => void): void {
          for (const [, object] of batch) visit(withoutGaps(object as Mesh));
        },
      });
      for (const material of renderer.compile(list, camera, root as never)) {
        const { currentProgram } = renderer.properties.get(material) as { currentProgram: Program };
        this.#programs.set(currentProgram, { material, isOurs: this.gpu.isChecking });
      }
      for (const [key] of batch) this.#compiled.add(key);
    }
  }

  /** Runs a frame that believes that it draws to the output. */
  #unseen(frame: () => void): void {
    const [renderer, output, standIn] = [this.#renderer, this.#output, this.#standIn];
    const host = new BorrowedRenderer(renderer);
    host.giveBack();
    const { getRenderTarget, setRenderTarget } = renderer;
    renderer.setRenderTarget = (target, ...levels) =>
      target === output ? setRenderTarget.call(renderer, standIn) : setRenderTarget.call(renderer, target, ...levels);
    renderer.getRenderTarget = () =>
      getRenderTarget.call(renderer) === standIn ? output : getRenderTarget.call(renderer);
    this.gpu.isWarmingUp = true;
    try {
      renderer.setRenderTarget(output);
      frame();
    } finally {
      this.gpu.isWarmingUp = false;
      Object.assign(renderer, { getRenderTarget, setRenderTarget });
      host.bindOutput();
    }
  }

  /** Waits for all that the device has been given. A fence can be asked without stalling. */
  async #idle(): Promise<void> {
    const gl = this.#renderer.getContext() as WebGL2RenderingContext;
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    while (fence && gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) await pause(POLL_MS);
    gl.deleteSync(fence);
  }
}

const pause = (ms: number): Promise<void> => (ms > 0 ? new Promise((resolve) => setTimeout(resolve, ms)) : nextTask());

function withoutGaps(mesh: Mesh): Mesh {
  const { material } = mesh;
  if (!Array.isArray(material) || material.every(Boolean)) return mesh;
  return Object.create(mesh, { material: { value: material.filter(Boolean) } });
}
