import { type Box3, Group, type LineSegments, Matrix4, Mesh, Vector3 } from 'three';
import { type Cut, type CutPlane, cutGeometry } from '../../mesh/cut/cut.js';
import { cornersOf } from '../../mesh/read-attribute.js';
import { bodiesOf } from '../../mesh/topology/bodies.js';
import { firstFew } from '../../spec/first-few.js';
import type { CameraSpec, SectionPlane } from '../../spec/scene.js';
import type { UpAxis } from '../../spec/views.js';
import { viewAngles, viewBasis } from '../camera/views.js';
import { seatedBoundsOf } from '../support-function.js';
import { bake } from './bake.js';
import { arrangeCaps, type Capped, regionsOf } from './caps.js';
import { hatchGuideOf, inkHatching } from './guide.js';
import { type HatchView, hatchingOf } from './hatch.js';
import { assembledPositions, type Closure, type Cuttable, closuresOf, isOpen, withTriangles } from './shared-solids.js';

const AXES = ['x', 'y', 'z'];
const MOST_NAMED = 3;
/** How far a cap stands above one that it overlaps, as a share of the model's size. */
const LIFT = 5e-5;

interface CutPart extends Capped {
  part: Cuttable;
  mesh: Mesh;
}

/** A scene's planes among the assembled parts, and a warning for each that misses them. */
export function cutPlanesOf(given: readonly SectionPlane[], bounds: Box3): { planes: CutPlane[]; warnings: string[] } {
  const warnings: string[] = [];
  const planes = given.map(({ axis, at, removes }) => {
    const [least, most] = [bounds.min[axis], bounds.max[axis]];
    if (at !== undefined && !(at > least && at < most)) {
      const [from, to] = [least, most].map((value) => Number(value.toPrecision(6)));
      warnings.push(`The section at ${axis}=${at} misses the model, which runs from ${axis}=${from} to ${to}.`);
    }
    return { axis: AXES.indexOf(axis), at: at ?? (least + most) / 2, sign: removes === 'greater' ? 1 : -1 };
  });
  return { planes, warnings };
}

/** Stands a cut copy in for each part that the planes pass through, and hides those that lie beyond them. */
export class Section {
  /** Holds the hatching. */
  readonly guides = Object.assign(new Group(), { name: 'hatching' });
  readonly warnings: string[] = [];
  private readonly cuts = new Map<Cuttable, CutPart>();
  private readonly uncapped = new Set<Cuttable>();
  private closures = new Map<Cuttable, Closure>();
  /** The hatching of each region that is shown, by its first part, and all that it depends on but that part's offset. */
  private hatched = new Map<CutPart, { stamp: string; lines?: LineSegments; seat: Vector3 }>();

  private constructor(
    readonly planes: CutPlane[],
    private readonly parts: readonly Cuttable[],
    private readonly bounds: Box3,
  ) {}

  /** Yields the share that is done. `bounds` are those of the assembled parts. */
  static *cutting(planes: CutPlane[], parts: readonly Cuttable[], bounds: Box3): Generator<number, Section> {
    const section = new Section(planes, parts, bounds);
    for (const [done, part] of parts.entries()) {
      section.cut(part);
      yield (done + 1) / parts.length;
    }
    if ([...section.cuts.keys()].some(isOpen)) {
      section.closures = closuresOf(parts, planes, bounds.getCenter(new Vector3()));
      for (const part of section.closures.keys()) section.cut(part);
    }
    section.arrange();
    const { closures, uncapped, warnings } = section;
    // What closes another part's solid is capped with that.
    for (const closure of closures.values()) for (const part of closure.keys()) uncapped.delete(part);
    if (uncapped.size > 0) warnings.push(uncappedWarning(uncapped));
    return section;
  }

  /** Cuts again the parts that a clip has moved. */
  update(): void {
    for (const part of this.parts) if (part.rig.isAnimated) this.cut(part);
    this.arrange();
    this.place();
  }

  /** Moves the cut copies by their parts' offsets. */
  place(): void {
    for (const { part, mesh, origin } of this.cuts.values()) {
      mesh.position.addVectors(origin, part.offset);
      mesh.updateMatrix();
    }
  }

  /** A region whose part has merely moved keeps its lines, so that a new pose makes no geometry. */
  hatch(view: HatchView): void {
    const before = this.hatched;
    this.hatched = new Map();
    const cuts = [...this.cuts.values()].filter(({ part }) => part.rule.hatch !== false && !part.isAway);
    const numbers = new Map([...this.cuts.values()].map((cut, number) => [cut as Capped, number]));
    for (const region of regionsOf(cuts)) {
      const cut = region.find(({ mesh }) => mesh.visible) ?? region[0];
      const { offset, origin, coveredBy, part } = cut;
      const covers = [...coveredBy].filter((other) => other.offset.equals(offset));
      const seen = [...view.right, ...view.up, view.shorterSideAt(origin)];
      const stamp = `${seen} ${[region, covers].map((own) => own.map((one) => numbers.get(one))).join(' ')}`;
      let hatched = before.get(cut);
      if (hatched?.stamp !== stamp) {
        const ends = hatchingOf(region, view);
        const lines = ends.length > 0 ? hatchGuideOf(part.object, ends) : undefined;
        hatched = { stamp, lines, seat: lines?.position.clone().sub(offset) ?? origin };
      }
      hatched.lines?.position.addVectors(hatched.seat, offset);
      if (hatched.lines) inkHatching(hatched.lines, part.object);
      this.hatched.set(cut, hatched);
    }
    for (const [cut, old] of before) if (this.hatched.get(cut) !== old) old.lines?.geometry.dispose();
    this.guides.children = [...this.hatched.values()].flatMap(({ lines }) => lines ?? []);
    for (const lines of this.guides.children) lines.parent = this.guides;
  }

  facingView(camera: CameraSpec, up: UpAxis): CameraSpec {
    return facingView(camera, this.planes, up);
  }

  /** A cap that lies on another is lifted by a hair, so that it covers it. */
  private arrange(): void {
    arrangeCaps([...this.cuts.values()], this.bounds);
    const size = this.bounds.min.distanceTo(this.bounds.max);
    for (const cut of this.cuts.values()) {
      // A part that no clip moves keeps the lift that it was given.
      if (cut.level && cut.mesh.visible && !cut.mesh.geometry.userData.isLifted) lift(cut, cut.level * LIFT * size);
    }
    for (const hatched of this.hatched.values()) hatched.stamp = '';
  }

  /** A part is cut where it lies when assembled, in the world's axes, so that its cap is exactly flat. */
  private cut(part: Cuttable): void {
    const { object } = part;
    const box = seatedBoundsOf(part);
    const closure = this.closures.get(part);
    for (const other of closure?.keys() ?? []) box.union(seatedBoundsOf(other));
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
      offset: part.offset,
      isMerged: Boolean(part.rule.merge),
      planes,
      caps: cut?.caps ?? planes.map(() => []),
      pattern,
      coveredBy: new Set(),
    });
  }
}

function uncappedWarning(parts: Set<Cuttable>): string {
  const names = [...new Set([...parts].map(({ name }) => name))];
  return `The section has no cap or hatching where it cuts an open mesh, which has no inside: ${firstFew(names, MOST_NAMED)}.`;
}

/** The planes and the result are measured from `origin`. */
function cutAbout(
  origin: Vector3,
  { object, offset }: Cuttable,
  planes: CutPlane[],
  closure?: Closure,
): Cut | undefined {
  const centredFromLocal = new Matrix4().makeTranslation(origin.clone().add(offset).negate()).multiply(object.matrix);
  const baked = bake(object, centredFromLocal);
  if (!closure) return cutGeometry(baked, bodiesOf(object.geometry), planes, object.matrix.determinant() < 0);
  const whole = withTriangles(baked, centredFromLocal, assembledPositions(closure, origin));
  return cutGeometry(whole, bodiesOf(whole), planes, false, cornersOf(baked).length / 3);
}

function lift({ mesh: { geometry }, planes }: CutPart, height: number): void {
  const { array } = geometry.attributes.position;
  for (const plane of planes) {
    const lifted = Math.fround(plane.at + plane.sign * height);
    for (let at = plane.axis; at < array.length; at += 3) if (array[at] === plane.at) array[at] = lifted;
    plane.at = lifted;
  }
  geometry.userData.isLifted = true;
}

/** Of the eight isometric views, the one nearest the default that faces the cuts. */
export function facingView(camera: CameraSpec, planes: readonly CutPlane[], up: UpAxis): CameraSpec {
  if (!camera.viewIsDefault) return camera;
  const { elevationDeg } = viewAngles('iso');
  const views = [elevationDeg, -elevationDeg].flatMap((elevationDeg) =>
    [45, -45, 135, -135].map((azimuthDeg) => ({ azimuthDeg, elevationDeg })),
  );
  const facing = views.map(
    (view) => planes.filter(({ axis, sign }) => viewBasis(view, up).back.getComponent(axis) * sign > 0).length,
  );
  return { ...camera, view: views[facing.indexOf(Math.max(...facing))] };
}
