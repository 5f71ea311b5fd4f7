import {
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
  UnsignedIntType,
  WebGLRenderTarget,
} from 'three';
import type { Pool } from '../graph/frame-graph.js';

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
  /** Its depth buffer is read through a `sampler2DShadow`. */
  comparesDepth?: boolean;
  /** Reads blend between texels. For 8 and 16-bit formats only. */
  smooth?: boolean;
}

interface Shelf {
  targets: { key: string; target: WebGLRenderTarget }[];
  depths: Map<string, DepthTexture>;
  used: boolean;
}

/** Keeps render targets from frame to frame, shelved by size. */
export class TargetPool implements Pool<TargetSpec, WebGLRenderTarget> {
  readonly #shelves = new Map<string, Shelf>();
  readonly #inUse = new Set<WebGLRenderTarget>();
  #tileSize: readonly [number, number] = [1, 1];

  /** Sets the size in samples that the next targets follow. */
  beginTile(width: number, height: number): void {
    if (width !== this.#tileSize[0] || height !== this.#tileSize[1]) this.dispose();
    this.#tileSize = [width, height];
  }

  acquire(spec: TargetSpec): WebGLRenderTarget {
    const [width, height] = spec.size ?? this.#tileSize.map((side, axis) => Math.ceil(side / (spec.cell?.[axis] ?? 1)));
    const shelf: Shelf = this.#shelves.get(`${width}x${height}`) ?? { targets: [], depths: new Map(), used: true };
    this.#shelves.set(`${width}x${height}`, shelf);
    shelf.used = true;

    const key = keyOf(spec);
    let target = shelf.targets.find((entry) => entry.key === key && !this.#inUse.has(entry.target))?.target;
    if (!target) {
      target = createTarget(spec, width, height, shelf.depths);
      shelf.targets.push({ key, target });
    }
    this.#inUse.add(target);
    return target;
  }

  release(target: WebGLRenderTarget): void {
    this.#inUse.delete(target);
  }

  /** Frees every size that the frame did not use. */
  endFrame(): void {
    for (const [size, shelf] of this.#shelves) {
      if (!shelf.used) this.#free(size, shelf);
      shelf.used = false;
    }
  }

  dispose(): void {
    for (const [size, shelf] of this.#shelves) this.#free(size, shelf);
  }

  #free(size: string, shelf: Shelf): void {
    for (const { target } of shelf.targets) target.dispose();
    for (const depth of shelf.depths.values()) depth.dispose();
    this.#shelves.delete(size);
  }
}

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
    const { formats, size, cell: [across, up] = [1, 1], depth } = spec;
    const shelf = size ? `${size}` : `${across}/${up}`;
    const key = `${shelf} ${keyOf(spec)}`;
    if (this.#free.includes(key)) return this.#free.splice(this.#free.indexOf(key), 1)[0];
    const hasNewDepth = depth !== undefined && !this.#depths.has(`${shelf} ${depth}`);
    this.#depths.add(`${shelf} ${depth}`);
    const bytes = formats.reduce((sum, name) => sum + BYTES[name], hasNewDepth ? DEPTH_BYTES : 0);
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
  const filter = spec.smooth ? LinearFilter : NearestFilter;
  const target = new WebGLRenderTarget(width, height, {
    count: spec.formats.length,
    depthBuffer: spec.depth !== undefined,
    minFilter: filter,
    magFilter: filter,
  });
  for (const [index, name] of spec.formats.entries()) Object.assign(target.textures[index], FORMATS[name], { name });
  if (spec.depth !== undefined) {
    target.depthTexture = depths.get(spec.depth) ?? new DepthTexture(width, height, FloatType);
    if (spec.comparesDepth) Object.assign(target.depthTexture, COMPARED);
    depths.set(spec.depth, target.depthTexture);
  }
  return target;
}
