import { type Box3, type Mesh, Vector3 } from 'three';
import type { CameraSpec, Scene } from '../../spec/scene.js';
import type { UpAxis } from '../../spec/views.js';
import { type Part, shownMesh } from '../instances.js';
import { requireParts } from '../names.js';
import type { Arrangement } from '../parts/arrange.js';
import type { Motion } from '../pose/motion.js';
import { boundsOf, type Pivot, type Shape } from '../support-function.js';
import type { Framing, StageCamera } from '../types.js';
import { frameCamera } from './camera.js';
import { withoutStrays } from './strays.js';
import { upVector } from './views.js';

export interface ViewfinderInputs {
  scene: Scene;
  arrangement: Arrangement;
  motion: Motion;
  up: UpAxis;
  /** Frames the whole clip or turn instead of one pose. */
  moving: boolean;
  /** Is framed in place of the parts. */
  screen?: Shape;
  /** Of all else that must lie between the near and far planes. */
  depthBounds?: Box3;
}

/** Measures what a stage shows in one pose of its plan, and frames cameras on that. */
export class Viewfinder {
  readonly bounds: Box3;
  readonly depthBounds: Box3;
  /** What a turntable turns about. */
  readonly pivot: Pivot;
  readonly warnings: string[];
  readonly #shown: Shape[];
  readonly #sweep?: Pivot;

  constructor(
    private readonly subject: ViewfinderInputs,
    trails: readonly Shape[],
  ) {
    const { scene, arrangement, motion, up, moving, screen, depthBounds } = subject;
    const all = [
      ...arrangement.parts.filter((part) => shownMesh(part).visible).map((part) => this.#framedMesh(part)),
      ...arrangement.wires.map(({ object }) => object).filter(({ visible }) => visible),
    ];
    // A camera that the user aims may be meant for a speck.
    const isAimed = scene.camera.position ?? scene.camera.target ?? scene.camera.frame;
    const { shapes, warnings } = isAimed ? { shapes: all, warnings: [] } : withoutStrays(all);
    this.#shown = screen ? [screen] : shapes.concat(trails);
    this.warnings = warnings;
    const still = boundsOf(motion.supportOver(this.#shown));
    const framed = scene.camera.frame ? boundsOf(motion.supportOver(this.#framedBy(scene.camera.frame))) : still;
    this.pivot = { point: framed.getCenter(new Vector3()), axis: upVector(up) };
    this.#sweep = moving && scene.animation.turntable && !screen ? this.pivot : undefined;
    this.bounds = this.#sweep && !still.isEmpty() ? boundsOf(motion.supportOver(this.#shown, this.#sweep)) : still;
    this.depthBounds = depthBounds ? this.bounds.clone().union(depthBounds) : this.bounds;
  }

  frame(spec: CameraSpec, framing: Framing): StageCamera {
    const { arrangement, motion, up } = this.subject;
    return frameCamera({ ...spec, view: arrangement.views.of(spec) }, framing, {
      support: motion.supportOver(this.#framedBy(spec.frame), this.#sweep),
      depthBounds: this.depthBounds,
      up,
    });
  }

  #framedBy(patterns?: string[]): Shape[] {
    if (!patterns?.length) return this.#shown;
    const parts = patterns.flatMap((pattern) => requireParts(pattern, this.subject.arrangement.parts, 'camera.frame'));
    return parts.map((part) => this.#framedMesh(part));
  }

  /** What a clip carries through a section is framed uncut, which spares cutting every pose in advance. */
  #framedMesh(part: Part): Mesh {
    return this.subject.moving && part.rig.isAnimated ? part.object : shownMesh(part);
  }
}
