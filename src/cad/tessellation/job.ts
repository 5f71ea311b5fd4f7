import type { CadNode } from '../model.js';

/** Work for OpenCascade. The result depends on nothing else, so it can be cached by this content. */
export interface TessellationJob {
  /** One body of a STEP file as a file of its own, or a whole IGES file. */
  format: 'step' | 'iges';
  bytes: Uint8Array;
  /** How far a chord may stray from its curve: in millimetres, or as a share of the mean side of the shape's box. */
  deflection: { mm: number } | { share: number };
}

/** Plain data, which can be posted and stored. Empty when OpenCascade found no shape. */
export type Tessellation = CadNode[];

/** Rejects with a Fault when this job alone failed, worded to follow "OpenCascade". */
export type Tessellator = (job: TessellationJob, signal?: AbortSignal) => Promise<Tessellation>;

const PICTURE_SIDE_PX = { usual: 1600, least: 800, most: 8192 };
const DEFLECTION_PX = 0.25;

/** The share of a model's size by which a chord may stray, for it to look round in a picture of this size. */
export function deflectionShare(pictureSidePx: number | undefined): number {
  const { usual, least, most } = PICTURE_SIDE_PX;
  return DEFLECTION_PX / Math.min(most, Math.max(least, pictureSidePx || usual));
}
