import { MathUtils, Vector2, Vector3 } from 'three';
import { FLAT_RADIUS, type Form } from './form.js';
import { traceStreamlines } from './streamlines.js';
import type { SurfaceMap } from './surface-map.js';

/** The way that light travels over the paper: from the upper left, at 45° (37 CFR 1.84(m)). */
export const LIGHT_TRAVEL = new Vector2(1, 1).normalize();

/** Where lines begin across a cylinder, from 0 at its middle to 1 at its outline. */
const ONSET = { dark: 0.25, lit: 0.78, organic: 0.15 };
/** A line that has begun runs on until it is this much lighter, so that noise does not break it. */
const HYSTERESIS = 0.12;
/** The rest are in the least spacing of lines. */
const WIDEST_SPACING = { least: 3, most: 10, perRadius: 0.14, organic: 2.6 };
/** A rounding of a smaller radius is told by its edges. */
const LEAST_RADIUS = { start: 3.4, end: 2.2 };
const SHORTEST = { mechanical: 1.5, organic: 7 };
const FLAT_MARK = { leastRoom: 5, mostRoom: 13, spacing: 1.5, apart: 110 };
/** The strokes of the mark on a flat: how long each is, and how far it is shifted, in shares of the longest. */
const FLAT_STROKES = [
  [0.4, -0.1],
  [0.8, 0.08],
  [1, -0.02],
  [0.55, 0.12],
];
/** Marks on a flat lie across this, so they slant and are not taken for edges. */
const SLANT = new Vector3(-0.72, -0.62, 0.3).normalize();

/** Shade lines as x, y pairs in cells. They run along a round form and crowd toward its dark side. */
export function patentLines(map: SurfaceMap, form: Form, spacing: number): number[][] {
  const { normals, patches, patchOf } = map;
  const tangent = new Vector3();
  const directionAt = (cell: number, target: Vector2): Vector2 => {
    const { x, y } = form.tangentAt(cell, 0, undefined, tangent);
    return target.set(x, y).normalize();
  };
  const darknessAt = (cell: number, { x: dx, y: dy }: Vector2, isStart: boolean): number => {
    const curvature = form.curvatures[cell];
    const { isOrganic } = patches[patchOf[cell]];
    const isTight = !isOrganic && curvature * LEAST_RADIUS[isStart ? 'start' : 'end'] * spacing > 1;
    if (curvature * FLAT_RADIUS < 1 || isTight) return -Infinity;
    // On a cylinder, the normal's part across the line is the place across its picture.
    const across = normals[3 * cell + 1] * dx - normals[3 * cell] * dy;
    const away = Math.sign(across) * (LIGHT_TRAVEL.y * dx - LIGHT_TRAVEL.x * dy);
    const onset = MathUtils.lerp(ONSET.lit, ONSET.dark, MathUtils.smoothstep(away, -0.5, 0.4));
    return (Math.abs(across) - onset - (isOrganic ? ONSET.organic : 0)) / (1 - ONSET.dark);
  };
  const direction = new Vector2();
  const seeds = Array.from(map.shown.filter((_, index) => index % 7 === 0))
    .map((cell) => ({
      cell,
      darkness: form.curvatures[cell] > 0 ? darknessAt(cell, directionAt(cell, direction), true) : 0,
    }))
    .filter(({ darkness }) => darkness > 0)
    .sort((a, b) => b.darkness - a.darkness);
  const lines = traceStreamlines(map, {
    directionAt,
    spacingAt(cell, heading, isStart) {
      const darkness = darknessAt(cell, heading, isStart);
      if (!(darkness > (isStart ? 0 : -HYSTERESIS))) return 0;
      const { least, most, perRadius, organic } = WIDEST_SPACING;
      const byRadius = MathUtils.clamp(perRadius / (form.curvatures[cell] * spacing), least, most);
      return spacing * (patches[patchOf[cell]].isOrganic ? organic : byRadius) ** (1 - Math.max(darkness, 0));
    },
    seeds: seeds.map(({ cell }) => cell),
    shortest: SHORTEST.mechanical * spacing,
    clearance: 0.8 * spacing,
  });
  const isLongEnough = (points: number[]): boolean =>
    !patches[patchOf[map.cellAt(points[0], points[1])]].isOrganic || points.length / 2 > SHORTEST.organic * spacing;
  return [...lines.map(({ points }) => points).filter(isLongEnough), ...flatMarks(map, form, spacing)];
}

/** A few short strokes where a flat has the most room, and again where it is large. */
function flatMarks(map: SurfaceMap, form: Form, spacing: number): number[][] {
  const { columns, normals, patchOf } = map;
  const rooms = roomOnFlats(map, form);
  const places = map.shown
    .filter((cell) => rooms[cell] >= FLAT_MARK.leastRoom * spacing)
    .sort((a, b) => rooms[b] - rooms[a]);
  const marked = new Map<number, Vector2[]>();
  const lines: number[][] = [];
  const point = new Vector2();
  for (const cell of places) {
    const others = marked.get(patchOf[cell]) ?? [];
    point.set(cell % columns, Math.floor(cell / columns));
    if (others.some((other) => other.distanceTo(point) < FLAT_MARK.apart * spacing)) continue;
    marked.set(patchOf[cell], [...others, point.clone()]);
    const across = new Vector3().fromArray(normals, 3 * cell).cross(SLANT);
    const { x: dx, y: dy } = new Vector2(across.x || 1e-9, across.y).normalize();
    const room = Math.min(rooms[cell], FLAT_MARK.mostRoom * spacing);
    const strokes = room < 1.6 * FLAT_MARK.leastRoom * spacing ? FLAT_STROKES.slice(1) : FLAT_STROKES;
    for (const [lane, [length, shift]] of strokes.entries()) {
      const aside = (lane - (strokes.length - 1) / 2) * FLAT_MARK.spacing * spacing;
      const ends = [shift - length, shift + length].map((share) => 0.72 * room * share);
      lines.push(ends.flatMap((along) => [point.x + along * dx - aside * dy, point.y + along * dy + aside * dx]));
    }
  }
  return lines;
}

/** Each flat cell's distance from the rim of what is seen of its flat, by a chamfer transform. */
function roomOnFlats({ shown, columns, runsRight, runsDown, patches, patchOf }: SurfaceMap, form: Form): Float32Array {
  const rooms = new Float32Array(patchOf.length);
  const inner = shown.filter(
    (cell) =>
      form.curvatures[cell] * FLAT_RADIUS < 1 &&
      !patches[patchOf[cell]].isOrganic &&
      runsRight[cell] & runsRight[cell - 1] & runsDown[cell] & runsDown[cell - columns],
  );
  for (const cell of inner) rooms[cell] = Infinity;
  for (const way of [1, -1]) {
    for (const cell of way > 0 ? inner : inner.reverse()) {
      const row = cell - way * columns;
      const straight = Math.min(rooms[cell - way], rooms[row]) + 1;
      rooms[cell] = Math.min(rooms[cell], straight, Math.min(rooms[row - 1], rooms[row + 1]) + Math.SQRT2);
    }
  }
  return rooms;
}
