import type { Inspection } from 'inkwright';
import type { Axis, Scene, StagedPart, UnmatchedError, UpAxis, Vec3 } from 'inkwright/figure';
import type { Handles } from './hand/types.js';

/** Reads a file of the project, from a worker. */
export type ReadFile = (path: string) => Promise<Uint8Array>;

/** What a scene is drawn from, besides its own text. */
export interface Sources {
  /** A key for each of its models. */
  models: string[];
  /** Changes with its font and its textures. */
  filesVersion: string;
}

export interface FrameRequest extends Sources {
  scene: Scene;
  /** The width of the sheet on the screen, in device pixels. */
  widthPx: number;
  /** Since the scene's `time`. Set while the scene plays: it is then framed on its whole motion. */
  elapsedS?: number;
  inspect?: Inspection;
  /** Set during a drag that leaves the page as it is laid out. The balloons of these parts are left off. */
  held?: number[];
}

export type PartInfo = Omit<
  StagedPart,
  'mesh' | 'move' | 'balloon' | 'instance' | 'item' | 'itemName' | 'ancestors'
> & {
  /** The nodes above it, each one object for all its parts. */
  ancestors?: { name: string }[];
  color: string;
  item?: number;
};

/** A pattern of the scene file that matches no part. */
export type Unmatched = Pick<UnmatchedError, 'setting' | 'pattern' | 'message'>;

/** What the page needs to know of a staged scene. */
export interface StageInfo {
  parts: PartInfo[];
  durationS: number;
  up: UpAxis;
  /** Of all that is shown. A turntable's axis passes through it. */
  center: Vec3;
  isFolded: boolean;
  /** With a section: from where to where the model lies along each axis, as it is placed. */
  extents?: Record<Axis, [number, number]>;
}

export interface CameraPose {
  position: Vec3;
  target: Vec3;
  /** The picture's own upward direction. */
  upward: Vec3;
  /** What the camera is kept level by. */
  up: Vec3;
  /** One of these two is set, by the projection. */
  fovDeg?: number;
  height?: number;
}

export interface Frame {
  bitmap: ImageBitmap;
  pose: CameraPose;
  handles: Handles;
  /** Left out while the stage is the one of the frame before. */
  stage?: StageInfo;
  warnings: string[];
  /** The picture is drawn without them. */
  unmatched: Unmatched[];
  milliseconds: number;
  passes: string[];
  meshDraws: number;
}

/** These are slow to read, name no other file, and have normals of their own. */
export const isCadFile = (path: string): boolean => /\.(ste?p|stpz|ige?s)$/i.test(path);
