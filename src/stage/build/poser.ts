import type { Matrix4, Mesh, Vector3 } from 'three';
import type { Scene } from '../../spec/scene.js';
import { follow, type Part, shownMesh, type Wire } from '../instances.js';
import { type Emphasis, emphasisOverrides } from '../material-overrides.js';
import { carriersOf } from '../parts/wires.js';
import type { Section } from '../section/section.js';
import { TrailLines } from '../trails/lines.js';
import type { Segment } from '../trails/links.js';

/** Where the bodies of a plan stand, and how they look. */
export interface Pose {
  /** From each body's seat. One that is left out is seated. */
  offsets: (Vector3 | undefined)[];
  /** Unset, all. */
  shown?: ReadonlySet<number>;
  /** If set, the bodies that it leaves out turn pale. */
  emphases?: ReadonlyMap<number, Emphasis>;
  /** Turns a body about its own axis, at its seat. */
  spins?: ReadonlyMap<number, Matrix4>;
  trails: Segment[];
}

/** Gives a stage's objects a pose. It makes no geometry, but for a section's hatching. */
export class Poser {
  readonly trails = new TrailLines();
  /** The mesh that was shown for each part that the pose leaves out. */
  readonly #away = new Map<Part, Mesh | undefined>();
  readonly #carriers: Map<Wire, Part | undefined>;
  readonly #emphasis: ReturnType<typeof emphasisOverrides>;
  readonly #emphases = new Map<Part, Emphasis>();

  /** `parts` are by body. */
  constructor(
    scene: Scene,
    private readonly parts: readonly Part[],
    wires: readonly Wire[],
    private readonly section?: Section,
  ) {
    this.#carriers = carriersOf(wires, parts);
    this.#emphasis = emphasisOverrides(scene);
  }

  show({ offsets, shown, emphases, spins, trails }: Pose): void {
    for (const [body, part] of this.parts.entries()) {
      const offset = offsets[body];
      if (offset) part.offset.copy(offset);
      else part.offset.setScalar(0);
      part.spin = spins?.get(body);
      follow(part);
      this.#setAway(part, shown !== undefined && !shown.has(body));
      this.#emphasise(part, emphases ? (emphases.get(body) ?? 'muted') : 'own');
    }
    for (const [wire, carrier] of this.#carriers) {
      if (carrier) wire.offset.copy(carrier.offset);
      follow(wire);
      const isWhole = shown === undefined || shown.size === this.parts.length;
      wire.object.visible = !wire.rule.hidden && (carrier ? !carrier.isAway : isWhole);
    }
    this.section?.place();
    this.trails.show(trails, this.parts);
  }

  dispose(): void {
    this.#emphasis.dispose();
    this.trails.dispose();
  }

  #setAway(part: Part, isAway: boolean): void {
    if (isAway === Boolean(part.isAway)) return;
    part.isAway = isAway;
    if (isAway) this.#away.set(part, shownMesh(part).visible ? shownMesh(part) : undefined);
    const mesh = this.#away.get(part);
    if (mesh) mesh.visible = !isAway;
  }

  #emphasise(part: Part, emphasis: Emphasis): void {
    if (emphasis === (this.#emphases.get(part) ?? 'own')) return;
    this.#emphases.set(part, emphasis);
    this.#emphasis.apply(part, emphasis);
  }
}
