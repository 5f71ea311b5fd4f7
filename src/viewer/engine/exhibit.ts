import type { Mesh, Plane, Scene as ThreeScene } from 'three';
import type { Cue, Look } from '../../documents/web-manual/recording.js';
import type { UpAxis } from '../../spec/views.js';
import type { Sightlines } from '../../stage/build/sightlines.js';
import type { Framing, StageCamera } from '../../stage/types.js';
import type { Contents, PartInfo, Progress, View, Wishes } from '../protocol.js';

export type Pose = Pick<View, 'explode' | 'step' | 'travel'>;

export interface ShownPart {
  info: PartInfo;
  meshes: Mesh[];
  /** Set when the part is one instance of its mesh. */
  instance?: number;
}

/** What the viewer shows: a stage of its own, or the recording of one. */
export interface Exhibit {
  contents: Contents;
  look: Look;
  up: UpAxis;
  objects: ThreeScene;
  parts: ShownPart[];
  /** Those that an entry of the element's `selection` stands for. */
  partsNamed(pattern: string): ShownPart[];
  cues: Cue[];
  /** Of the plan's bodies. */
  sightlines(): Sightlines;
  /** The mesh of one of the plan's bodies. Unset for one that a section has taken away. */
  meshOf(body: number): Mesh | undefined;
  show(pose: Pose): void;
  /** The scene's own camera, on what is shown now. */
  frame(framing: Framing): StageCamera;
}

/** Gives the same exhibit for as long as it can serve the wishes, and the planes that cut it as it is drawn. */
export type Exhibitor = (wishes: Wishes) => Promise<{ exhibit: Exhibit; section: Plane[] }>;

export type Opener = (source: string, onProgress: Progress) => Promise<Exhibitor>;
