import { type Box3, Group, Matrix4, Mesh, Vector3 } from 'three';
import { storedTriangles } from '../../io/describe.js';
import { type Cut, type CutPlane, cutGeometry } from '../../mesh/cut/cut.js';
import { bodiesOf } from '../../mesh/topology/bodies.js';
import { firstFew } from '../../spec/first-few.js';
import type { CameraSpec, SectionSpec } from '../../spec/scene.js';
import { type Up, viewAngles, viewBasis } from '../camera/views.js';
import type { Part } from '../instances.js';
import { requireParts } from '../names.js';
import { boundsOf, supportOf } from '../support-function.js';
import type { StageCamera } from '../types.js';
import { bake } from './bake.js';
import { arrangeCaps, type CutPart, regionsOf } from './caps.js';
import { hatchingOf } from './hatch.js';
import { assembledPositions, type Closure, closuresOf, isOpen, withTriangles } from './shared-solids.js';

const AXES = ['x', 'y', 'z'];
const MOST_NAMED = 3;

/** Stands a cut copy in for each part that the planes pass through, and hides those that lie beyond them. */
export class Section {
  /** Holds the hatching. */
  readonly guides = new Group();
  readonly warnings: string[] = [];
  readonly planes: CutPlane[];
  private readonly parts: Part[];
  private readonly cuts = new Map<Part, CutPart>();
  private readonly uncapped = new Set<Part>();
  private closures = new Map<Part, Closure>();

  /** `bounds` are those of the assembled parts. */
  constructor(
    spec: SectionSpec,
    all: readonly Part[],
    private readonly bounds: Box3,
  ) {
    const whole = new Set(spec.except.flatMap((pattern) => requireParts(pattern, all, 'section.except')));
    this.parts = all.filter((part) => part.object.visible && !whole.has(part));
    this.guides.name = 'hatching';
    this.planes = spec.planes.map(({ axis, at, removes }) => {
      const [least, most] = [bounds.min[axis], bounds.max[axis]];
      if (at !== undefined && !(at > least && at < most)) {
        const [from, to] = [least, most].map((value) => Number(value.toPrecision(6)));
        this.warnings.push(`The section at ${axis}=${at} misses the model, which runs from ${axis}=${from} to ${to}.`);
      }
      return { axis: AXES.indexOf(axis), at: at ?? (least + most) / 2, sign: removes === 'greater' ? 1 : -1 };
    });
    for (const part of this.parts) this.cut(part);
    if ([...this.cuts.keys()].some(isOpen)) {
      this.closures = closuresOf(this.parts, this.planes, bounds.getCenter(new Vector3()));
      for (const part of this.closures.keys()) this.cut(part);
    }
    arrangeCaps([...this.cuts.values()], bounds);
    // What closes another part's solid is capped with that.
    for (const closure of this.closures.values()) for (const part of closure.keys()) this.uncapped.delete(part);
    if (this.uncapped.size > 0) this.warnings.push(uncappedWarning(this.uncapped));
  }

  /** Cuts again the parts that a clip has moved. */
  update(): void {
    for (const part of this.parts) if (part.rig.isAnimated) this.cut(part);
    arrangeCaps([...this.cuts.values()], this.bounds);
    this.place();
  }

  /** Moves the cut copies by their parts' offsets. */
  place(): void {
    for (const { part, mesh, origin } of this.cuts.values()) {
      mesh.position.addVectors(origin, part.offset);
      mesh.updateMatrix();
    }
  }

  hatch(camera: StageCamera): void {
    for (const lines of this.guides.children) (lines as Mesh).geometry.dispose();
    this.guides.clear();
    const hatched = [...this.cuts.values()].filter(({ part }) => part.rule.hatch !== false && !part.isAway);
    for (const lines of regionsOf(hatched).flatMap((cuts) => hatchingOf(cuts, camera))) this.guides.add(lines);
  }

  /** Of the eight isometric views, the one nearest the default that faces the cuts. */
  facingView(camera: CameraSpec, up: Up): CameraSpec {
    if (!camera.viewIsDefault) return camera;
    const { elevationDeg } = viewAngles('iso');
    const views = [elevationDeg, -elevationDeg].flatMap((elevationDeg) =>
      [45, -45, 135, -135].map((azimuthDeg) => ({ azimuthDeg, elevationDeg })),
    );
    const facing = views.map(
      (view) => this.planes.filter(({ axis, sign }) => viewBasis(view, up).back.getComponent(axis) * sign > 0).length,
    );
    return { ...camera, view: views[facing.indexOf(Math.max(...facing))] };
  }

  /** A part is cut where it lies when assembled, in the world's axes, so that its cap is exactly flat. */
  private cut(part: Part): void {
    const { object } = part;
    const box = assembledBox(part);
    const closure = this.closures.get(part);
    for (const other of closure?.keys() ?? []) box.union(assembledBox(other));
    // Merged parts are measured from one point, so that their caps make one region.
    const origin = (part.rule.merge ? this.bounds : box).getCenter(new Vector3());
    const planes = this.planes.map((plane) => ({
      ...plane,
      at: Math.fround(plane.at - origin.getComponent(plane.axis)),
    }));
    const heightsOver = ({ axis, at, sign }: CutPlane): number[] =>
      [box.min, box.max].map((corner) => (corner.getComponent(axis) - origin.getComponent(axis) - at) * sign);
    const isClear = planes.some((plane) => Math.max(...heightsOver(plane)) <= 0);
    const isBeyond = planes.every((plane) => Math.min(...heightsOver(plane)) > 0);
    const cut = isClear || isBeyond ? undefined : cutAbout(origin, part, planes, closure);

    if (cut?.isUncapped) this.uncapped.add(part);
    else this.uncapped.delete(part);
    object.visible = !cut && !isBeyond;
    // A part that a clip carries through the plane needs its stand-in from the start.
    if (!cut && !part.rig.isAnimated) return;
    part.standIn ??= Object.assign(new Mesh(undefined, object.material), {
      name: object.name,
      userData: object.userData,
    });
    part.standIn.geometry.dispose();
    part.standIn.visible = Boolean(cut?.geometry.index?.count);
    if (cut) part.standIn.geometry = cut.geometry;
    const { pattern } = this.cuts.get(part) ?? {};
    this.cuts.set(part, {
      part,
      mesh: part.standIn,
      origin,
      planes,
      caps: cut?.caps ?? planes.map(() => []),
      pattern,
      coveredBy: new Set(),
    });
  }
}

function uncappedWarning(parts: Set<Part>): string {
  const names = [...new Set([...parts].map(({ name }) => name))];
  return `The section has no cap or hatching where it cuts an open mesh, which has no inside: ${firstFew(names, MOST_NAMED)}.`;
}

const assembledBox = ({ object, offset }: Part): Box3 =>
  boundsOf(supportOf([object])).translate(offset.clone().negate());

/** The planes and the result are measured from `origin`. */
function cutAbout(origin: Vector3, { object, offset }: Part, planes: CutPlane[], closure?: Closure): Cut | undefined {
  const centredFromLocal = new Matrix4().makeTranslation(origin.clone().add(offset).negate()).multiply(object.matrix);
  const baked = bake(object, centredFromLocal);
  if (!closure) return cutGeometry(baked, bodiesOf(object.geometry), planes, object.matrix.determinant() < 0);
  const whole = withTriangles(baked, centredFromLocal, assembledPositions(closure, origin));
  return cutGeometry(whole, bodiesOf(whole), planes, false, storedTriangles(baked));
}
