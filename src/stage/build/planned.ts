import { type Box3, Matrix4, type Mesh, type Object3D, Vector3 } from 'three';
import { planAssembly } from '../../assembly/plan/plan.js';
import type { Body, Plan, PlanOptions } from '../../assembly/types.js';
import { selectorsOf } from '../../io/selectors.js';
import { grouped } from '../../mesh/grouped.js';
import { InkwrightError } from '../../spec/errors.js';
import { once } from '../../spec/once.js';
import type { TaskOptions } from '../../spec/resolver.js';
import type { Scene } from '../../spec/scene.js';
import type { UpAxis } from '../../spec/views.js';
import { withoutStrays } from '../camera/strays.js';
import { upVector } from '../camera/views.js';
import { type Part, shownMesh } from '../instances.js';
import type { Arrangement } from '../parts/arrange.js';
import { bake } from '../section/bake.js';
import { boundsOf, isDeformed, supportOf } from '../support-function.js';
import { planAsAuthored } from './given-steps.js';
import type { Whole } from './wholes.js';

/** An axis this near a section's plane, as a share of the assembly's size, lies in it. */
const ON_PLANE = 1e-3;

/** The figures of a guide, and the studio's every change of colour, stage one assembly again and again. */
const latestPlans = new WeakMap<Object3D, Partial<Record<'unaided' | 'authored', { key: string; plan: Plan }>>>();

/** A stage's parts at their seats, and the plan of their assembly, which is made when it is first asked for. */
export class Planned {
  /** By body. A hidden part has none. */
  readonly parts: Part[];
  /** By body: its mesh, and what a section leaves of it, if anything. */
  readonly #seats: { whole: Seat; shown?: Seat }[];
  #seated?: Mesh[];
  #shown?: (Mesh | undefined)[];
  #bodies?: Body[];
  #plan?: Plan;
  #bounds?: Box3;

  /** The parts must not have left their seats yet. */
  constructor(
    readonly scene: Scene,
    private readonly arrangement: Arrangement,
    readonly up: UpAxis,
    private readonly task: TaskOptions,
  ) {
    const { parts, authored } = arrangement;
    if (authored && scene.manual) authored.units = () => this.#boughtUnits();
    this.parts = parts.filter(({ rule }) => !rule.hidden);
    this.#seats = this.parts.map((part) => {
      const [whole, mesh] = [seatOf(part.object), shownMesh(part)];
      if (!mesh.visible) return { whole };
      return { whole, shown: mesh === part.object ? whole : seatOf(mesh) };
    });
  }

  /** Each body whole, at its seat however the stage is posed. */
  get seated(): Mesh[] {
    this.#seated ??= this.#seats.map(({ whole }) => fixedCopy(whole));
    return this.#seated;
  }

  /** The same as a section leaves it, if at all. */
  get shown(): (Mesh | undefined)[] {
    this.#shown ??= this.#seats.map(({ whole, shown }, body) =>
      shown === whole ? this.seated[body] : shown && fixedCopy(shown),
    );
    return this.#shown;
  }

  get plan(): Plan {
    this.#plan ??= this.#planOf();
    return this.#plan;
  }

  /** What the plan would be with no steps given. */
  get unaided(): Plan {
    const isNamed = this.scene.manual !== undefined;
    return this.#kept('unaided', isNamed, () =>
      planAssembly(isNamed ? this.#selectable() : this.bodies, this.#options),
    );
  }

  /** Of the assembled parts, without far-off specks. */
  get bounds(): Box3 {
    this.#bounds ??= boundsOf(supportOf(withoutStrays(this.seated).shapes));
    return this.#bounds;
  }

  /** The diagonal of `bounds`. */
  get size(): number {
    return this.bounds.getSize(new Vector3()).length();
  }

  /** False for a point of a seated body that a section has taken away. */
  shows(body: number, point: Vector3): boolean {
    const shown = this.shown[body];
    if (!shown || shown === this.seated[body]) return shown !== undefined;
    const planes = this.arrangement.section?.planes ?? [];
    return planes.some(({ axis, at, sign }) => (point.getComponent(axis) - at) * sign <= ON_PLANE * this.size);
  }

  /** The same for bodies of one shape and size, whatever their names. */
  shapeOf(body: number): number {
    return this.arrangement.items.shapeOf(this.parts[body]);
  }

  /** The least and the greatest dot product of `direction` with these bodies at their seats. */
  extentOf(bodies: readonly number[], direction: Vector3): [number, number] {
    const [most, least] = supportOf(bodies.map((body) => this.seated[body]))([direction, direction.clone().negate()]);
    return [-least, most];
  }

  get bodies(): Body[] {
    const { items, authored } = this.arrangement;
    if (this.parts.some(({ object }) => 'isInstancedMesh' in object)) {
      throw new InkwrightError('The instances of one mesh cannot move apart. Stage the scene with { posable: true }.');
    }
    let count = 0;
    const numberOf = once((_whole: unknown) => count++);
    this.#bodies ??= this.parts.map((part, body) => {
      const whole = authored?.wholeOf(part) ?? part.rule.labelledGroup?.id ?? part.whole;
      const keptWith = whole === undefined ? undefined : numberOf(whole);
      return { ...bodyOf(part, this.seated[body]), item: items.itemOf(part).number, keptWith };
    });
    return this.#bodies;
  }

  get #options(): PlanOptions {
    return { up: upVector(this.up), ...this.task };
  }

  #planOf(): Plan {
    const [steps = [], finder] = [this.scene.manual?.steps, this.arrangement.authored?.finder];
    if (steps.length === 0 || !finder) return this.unaided;
    const indices = new Map(this.parts.map((part, body) => [part, body]));
    // Views and wording do not bear on the plan.
    const order = steps.map(({ builds, add, text }) => [builds, add, Boolean(text?.trim())]);
    return this.#kept('authored', order, () =>
      planAsAuthored(this.#selectable(), {
        ...this.#options,
        steps,
        finder,
        bodyOf: (part) => indices.get(part),
        unaided: () => this.unaided,
      }),
    );
  }

  /** `given` is all that it depends on besides the bodies. */
  #kept(sort: 'unaided' | 'authored', given: unknown, make: () => Plan): Plan {
    const key = JSON.stringify([
      this.up,
      given,
      this.bodies.map(({ geometry, worldFromBody, groups, ...rest }) => [geometry.uuid, worldFromBody.elements, rest]),
    ]);
    const [root] = this.parts[0].ancestors.concat(this.parts[0].source);
    const latest = latestPlans.get(root)?.[sort];
    const plan = latest?.key === key ? latest.plan : make();
    latestPlans.set(root, { ...latestPlans.get(root), [sort]: { key, plan } });
    return plan;
  }

  /** With the names that a manual's warnings use. */
  #selectable(): Body[] {
    const byModel = grouped(this.arrangement.parts, ({ model }) => model);
    const selectors = new Map(
      [...byModel.values()].flatMap((own) => selectorsOf(own).map(([selector], at) => [own[at], selector] as const)),
    );
    return this.bodies.map((body, at) => ({ ...body, selector: selectors.get(this.parts[at]) }));
  }

  #boughtUnits(): Whole<Part>[] {
    const units = this.plan.units.filter(({ bodies }) => bodies.length > 1);
    return units.map(({ name, key, bodies }) => ({ name, key, parts: bodies.map((body) => this.parts[body]) }));
  }
}

interface Seat {
  mesh: Mesh;
  matrix: Matrix4;
}

const seatOf = (mesh: Mesh): Seat => ({ mesh, matrix: mesh.matrix.clone() });

/** Shares all with the mesh but its place. */
function fixedCopy({ mesh, matrix }: Seat): Mesh {
  return Object.assign(Object.create(mesh), { matrix, matrixWorld: matrix });
}

function bodyOf(part: Part, seated: Mesh): Omit<Body, 'item'> {
  const { name, ancestors, source, numberedAfter, rule } = part;
  return {
    geometry: isDeformed(seated) ? bake(seated, new Matrix4()) : seated.geometry,
    worldFromBody: seated.matrix,
    name,
    groups: numberedAfter === undefined ? ancestors : [...ancestors, source],
    explode: explodeRuleOf(rule),
    direction: rule.direction && new Vector3(...rule.direction).normalize(),
  };
}

function explodeRuleOf({ explode, offset, direction, merge }: Part['rule']): Body['explode'] {
  if (offset && !offset.some(Boolean)) return false;
  // A move of its own overrules `"*": { explode: false }`.
  if (offset || direction) return explode || (merge ? 'whole' : true);
  return explode ?? (merge ? 'whole' : undefined);
}
