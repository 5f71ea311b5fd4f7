import {
  DepthStencilFormat,
  DepthTexture,
  FloatType,
  HalfFloatType,
  LessEqualCompare,
  LinearFilter,
  NearestFilter,
  RedFormat,
  RGBAFormat,
  RGBAIntegerFormat,
  RGFormat,
  UnsignedByteType,
  UnsignedInt248Type,
  UnsignedIntType,
  WebGLRenderTarget,
} from 'three';
import type { Pool } from '../graph/frame-graph.js';
import type { Disposable } from './frame-cache.js';

const FORMATS = {
  r8: { format: RedFormat, type: UnsignedByteType },
  rgba8: { format: RGBAFormat, type: UnsignedByteType },
  rgba16f: { format: RGBAFormat, type: HalfFloatType },
  r32f: { format: RedFormat, type: FloatType },
  rg32f: { format: RGFormat, type: FloatType },
  rgba32f: { format: RGBAFormat, type: FloatType },
  rgba32ui: { format: RGBAIntegerFormat, type: UnsignedIntType },
} as const;

const BYTES: Record<keyof typeof FORMATS, number> = {
  r8: 1,
  rgba8: 4,
  rgba16f: 8,
  r32f: 4,
  rg32f: 8,
  rgba32f: 16,
  rgba32ui: 16,
};
const DEPTH_BYTES = 4;

const COMPARED = { compareFunction: LessEqualCompare, minFilter: LinearFilter, magFilter: LinearFilter } as const;

export interface TargetSpec {
  /** One for each attachment. */
  formats: readonly (keyof typeof FORMATS)[];
  /** How many samples of the tile one texel stands for, across and up: powers of two. Default: one each way. */
  cell?: readonly [number, number];
  /** The picture does not depend on where its cells fall, so tiles need not line up with them. */
  isUnaligned?: boolean;
  /** A size that does not depend on the tile. */
  size?: readonly [number, number];
  /** Targets of one size that give the same name here share a depth buffer. */
  depth?: string;
  /** Its depth buffer has a stencil buffer beside it, as must all of that name. */
  stencil?: boolean;
  /** The size of something that its pass keeps outside the graph, and that must fit beside the targets. */
  keptBytes?: number;
  /** Its depth buffer is read through a `sampler2DShadow`. */
  comparesDepth?: boolean;
  /** Reads blend between texels, in those of its formats that have 8 or 16 bits. */
  smooth?: boolean;
}

/** Calls to render for which the targets of a size are kept unused: enough for the viewports of one screen. */
const KEPT_FRAMES = 16;

/** All that is held for one size. */
interface Shelf {
  targets: { key: string; target: WebGLRenderTarget }[];
  depths: Map<string, DepthTexture>;
  kept: Map<string, Disposable>;
  bytes: number;
  usedInFrame: number;
  /** The size of the tile that used it last. */
  usedByTile: string;
}

/**
 * Keeps render targets from frame to frame, shelved by size. Viewports that take turns each keep theirs. The sizes that
 * a window passes through while it is resized never come back, and are freed as soon as they exceed the budget.
 */
export class TargetPool implements Pool<TargetSpec, WebGLRenderTarget> {
  readonly #shelves = new Map<string, Shelf>();
  readonly #inUse = new Set<WebGLRenderTarget>();
  /** Recent sizes of tile. One recurs when it has come back after another. */
  readonly #tiles = new Map<string, { usedInFrame: number; recurs: boolean }>();
  #tileSize: readonly [number, number] = [1, 1];
  #budgetBytes = Infinity;
  #frame = 0;

  /** Sets the size in samples that the next targets follow. With no budget, nothing of other sizes is kept. */
  beginTile(width: number, height: number, budgetBytes: number): void {
    const known = this.#tiles.get(`${width},${height}`);
    const isChange = `${this.#tileSize}` !== `${width},${height}`;
    if (isChange && budgetBytes === 0) this.dispose();
    const recurs = known !== undefined && (known.recurs || isChange);
    this.#tileSize = [width, height];
    this.#tiles.set(`${this.#tileSize}`, { usedInFrame: this.#frame, recurs });
    this.#budgetBytes = budgetBytes;
  }

  acquire(spec: TargetSpec): WebGLRenderTarget {
    const [width, height] = spec.size ?? this.#tileSize.map((side, axis) => Math.ceil(side / (spec.cell?.[axis] ?? 1)));
    const shelf = this.#shelfFor(width, height);
    const key = keyOf(spec);
    let target = shelf.targets.find((entry) => entry.key === key && !this.#inUse.has(entry.target))?.target;
    if (!target) {
      shelf.bytes += width * height * bytesOf(spec, spec.depth !== undefined && !shelf.depths.has(spec.depth));
      this.#makeRoom();
      target = createTarget(spec, width, height, shelf.depths);
      shelf.targets.push({ key, target });
    }
    this.#inUse.add(target);
    return target;
  }

  release(target: WebGLRenderTarget): void {
    this.#inUse.delete(target);
  }

  /** Something that holds a result from frame to frame. There is one for each size of tile, freed with its targets. */
  kept<T extends Disposable>(key: string, create: () => T): T {
    const { kept } = this.#shelfFor(...this.#tileSize);
    if (!kept.has(key)) kept.set(key, create());
    return kept.get(key) as T;
  }

  endFrame(): void {
    const oldest = ++this.#frame - KEPT_FRAMES;
    for (const [size, shelf] of this.#shelves) if (shelf.usedInFrame < oldest) this.#free(size, shelf);
    for (const [size, tile] of this.#tiles) if (tile.usedInFrame < oldest) this.#tiles.delete(size);
  }

  /** Drops every result that was kept, so that it is drawn again. */
  forgetKept(): void {
    for (const { kept } of this.#shelves.values()) {
      for (const value of kept.values()) value.dispose();
      kept.clear();
    }
  }

  dispose(): void {
    for (const [size, shelf] of this.#shelves) this.#free(size, shelf);
  }

  #shelfFor(width: number, height: number): Shelf {
    const use = { usedInFrame: this.#frame, usedByTile: `${this.#tileSize}` };
    const shelf = this.#shelves.get(`${width},${height}`) ?? {
      targets: [],
      depths: new Map(),
      kept: new Map(),
      bytes: 0,
    };
    this.#shelves.set(`${width},${height}`, Object.assign(shelf, use));
    return shelf as Shelf;
  }

  /** Frees the shelves of other tiles, the oldest first, until what is held fits the budget. */
  #makeRoom(): void {
    const shelves = [...this.#shelves].sort(([, a], [, b]) => a.usedInFrame - b.usedInFrame);
    let bytes = shelves.reduce((sum, [, shelf]) => sum + shelf.bytes, 0);
    for (const [size, shelf] of shelves) {
      if (bytes <= this.#budgetBytes) return;
      if (shelf.usedByTile === `${this.#tileSize}` || this.#tiles.get(shelf.usedByTile)?.recurs) continue;
      bytes -= shelf.bytes;
      this.#free(size, shelf);
    }
  }

  #free(size: string, { targets, depths, kept }: Shelf): void {
    for (const { target } of targets) target.dispose();
    for (const value of [...depths.values(), ...kept.values()]) value.dispose();
    this.#shelves.delete(size);
  }
}

const bytesOf = ({ formats }: TargetSpec, hasNewDepth: boolean): number =>
  formats.reduce((sum, name) => sum + BYTES[name], hasNewDepth ? DEPTH_BYTES : 0);

/** Targets of one size and key can stand in for each other. */
const keyOf = ({ formats, depth, smooth }: TargetSpec): string => `${formats} ${depth} ${smooth}`;

/** Takes the place of a TargetPool, to add up what that would allocate. */
export class TargetTally implements Pool<TargetSpec, string> {
  bytesPerSample = 0;
  /** Of the targets whose size does not follow the tile's. */
  fixedBytes = 0;
  readonly #free: string[] = [];
  readonly #depths = new Set<string>();

  acquire(spec: TargetSpec): string {
    this.fixedBytes += spec.keptBytes ?? 0;
    const { size, cell: [across, up] = [1, 1], depth } = spec;
    const shelf = size ? `${size}` : `${across}/${up}`;
    const key = `${shelf} ${keyOf(spec)}`;
    if (this.#free.includes(key)) return this.#free.splice(this.#free.indexOf(key), 1)[0];
    const hasNewDepth = depth !== undefined && !this.#depths.has(`${shelf} ${depth}`);
    this.#depths.add(`${shelf} ${depth}`);
    const bytes = bytesOf(spec, hasNewDepth);
    if (size) this.fixedBytes += bytes * size[0] * size[1];
    else this.bytesPerSample += bytes / (across * up);
    return key;
  }

  release(key: string): void {
    this.#free.push(key);
  }
}

export function createTarget(
  spec: TargetSpec,
  width: number,
  height: number,
  depths: Shelf['depths'],
): WebGLRenderTarget {
  const target = new WebGLRenderTarget(width, height, {
    count: spec.formats.length,
    depthBuffer: spec.depth !== undefined,
    stencilBuffer: spec.stencil === true,
  });
  for (const [index, name] of spec.formats.entries()) {
    const filter = spec.smooth && !name.includes('32') ? LinearFilter : NearestFilter;
    Object.assign(target.textures[index], FORMATS[name], { name, minFilter: filter, magFilter: filter });
  }
  if (spec.depth !== undefined) {
    target.depthTexture = depths.get(spec.depth) ?? new DepthTexture(width, height, FloatType);
    if (spec.stencil) Object.assign(target.depthTexture, { format: DepthStencilFormat, type: UnsignedInt248Type });
    if (spec.comparesDepth) Object.assign(target.depthTexture, COMPARED);
    depths.set(spec.depth, target.depthTexture);
  }
  return target;
}
