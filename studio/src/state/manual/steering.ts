import { basisOf, type OutlineEntry, type StepShot, type StepView, type UpAxis, viewAngles } from 'inkwright/figure';
import { MathUtils, Vector2, Vector3 } from 'three';

type Path = OutlineEntry['path'];
type Vec3 = Path[number];
export type Rectangle = StepShot['frame'];

const TURN_DEG_PER_PX = 0.5;
/** With Shift, a turn goes in these steps. */
const SNAP_DEG = 15;
/** A part leaves its own trail for an axis when the pointer is this far from it, and that many times nearer the axis. */
const LEAVE = { px: 24, ratio: 2.5 };
/** An axis that is foreshortened to less than this share cannot be dragged along. */
const LEAST_SEEN = 0.15;
/** A part stands off by at least this much of the page. */
const LEAST_MM = 0.5;
const AXES = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];

export const grown = ({ x, y, width, height }: Rectangle, by: number): Rectangle => ({
  x: x - by,
  y: y - by,
  width: width + 2 * by,
  height: height + 2 * by,
});

/** The view after a drag by so many pixels, in whole degrees. */
export function turned({ view, upsideDown }: StepView, dx: number, dy: number, snaps: boolean): StepView {
  const { azimuthDeg, elevationDeg } = viewAngles(view);
  const [rate, step] = [upsideDown ? -TURN_DEG_PER_PX : TURN_DEG_PER_PX, snaps ? SNAP_DEG : 1];
  const stepped = (degrees: number): number => step * Math.round(degrees / step) + 0;
  return {
    view: {
      azimuthDeg: 180 - MathUtils.euclideanModulo(180 - stepped(azimuthDeg - rate * dx), 360),
      elevationDeg: MathUtils.clamp(stepped(elevationDeg + rate * dy), -90, 90),
    },
    upsideDown,
  };
}

/** The work on its head, or back on its feet, seen from as high above the bench. */
export function turnedOver({ view, upsideDown }: StepView): StepView {
  const { azimuthDeg, elevationDeg } = viewAngles(view);
  return { view: { azimuthDeg, elevationDeg: 0 - elevationDeg }, upsideDown: !upsideDown };
}

/** What an offset in the model comes to on the page, in millimetres. */
function onPage(offset: Vector3, { view, scale }: StepShot, upAxis: UpAxis): Vector2 {
  const { right, up } = basisOf(view, upAxis);
  return new Vector2(offset.dot(right), -offset.dot(up)).multiplyScalar(scale);
}

/** Where the middle of an entry lies on the page, at an offset from its seat. */
export function pointOf({ middle }: OutlineEntry, offset: Vec3 | undefined, shot: StepShot, up: UpAxis): Vector2 {
  const point = new Vector3(...middle).add(new Vector3(...(offset ?? []))).sub(new Vector3(...shot.pivot));
  return onPage(point, shot, up).add(new Vector2(...shot.at));
}

/** The first leg of a path, from the corner or the seat that it leads to. */
const legOf = ([start, corner]: Path): Vector3 => new Vector3(...start).sub(new Vector3(...(corner ?? [])));

/** Those of a step's entries that are of one kind with this one, and go in the same way. */
export const patternOf = (entry: OutlineEntry, all: readonly OutlineEntry[]): OutlineEntry[] =>
  all.filter(
    ({ kind, path }) => kind === entry.kind && path.length > 0 && legOf(path).angleTo(legOf(entry.path)) < 0.01,
  );

/**
 * The paths of entries when the first is dragged by `byMm`. It keeps to the line of its trail, or else to the nearest
 * axis of the model. The others go as much further along their own trails, or take the same axis.
 */
export function draggedPaths(
  entries: readonly OutlineEntry[],
  byMm: Vector2,
  { shot, up, pxPerMm }: { shot: StepShot; up: UpAxis; pxPerMm: number },
): Path[] {
  const leg = legOf(entries[0].path);
  const target = onPage(leg, shot, up).add(byMm);
  const lines = [leg.clone().normalize(), ...AXES].map((direction) => {
    const seen = onPage(direction, shot, up);
    const isSeen = seen.length() > LEAST_SEEN * shot.scale;
    const offMm = isSeen ? Math.abs(seen.cross(target)) / seen.length() : Infinity;
    return { direction, offMm, length: isSeen ? target.dot(seen) / seen.lengthSq() : leg.length() };
  });
  const [own] = lines;
  const nearest = lines.reduce((best, line) => (line.offMm < best.offMm ? line : best));
  const leaves =
    byMm.length() * pxPerMm > LEAVE.px && own.offMm * pxPerMm > LEAVE.px && own.offMm > LEAVE.ratio * nearest.offMm;
  const { direction, length } = leaves ? nearest : own;
  return entries.map(({ path }) => {
    const old = legOf(path);
    const distance = Math.max(LEAST_MM / shot.scale, Math.abs(length) + old.length() - leg.length());
    const start = (leaves ? direction.clone() : old.normalize())
      .multiplyScalar((length < 0 ? -1 : 1) * +distance.toPrecision(3))
      .add(new Vector3(...(path[1] ?? [])));
    // Five digits of its length keep a slanting way true.
    const decimals = MathUtils.clamp(4 - Math.floor(Math.log10(start.length())), 0, 20);
    const [x, y, z] = start.toArray().map((value) => +value.toFixed(decimals) + 0);
    return path.with(0, [x, y, z]);
  });
}
