import { Vector3, type Vector3Like } from 'three';
import type { Move } from '../../../assembly/types.js';
import { distance } from '../../../page/plane.js';
import type { Item, Pen, Point } from '../../../page/types.js';
import type { Rgba } from '../../../spec/parameters.js';
import type { Sightlines } from '../../../stage/build/sightlines.js';
import type { Design } from '../design.js';
import { type Action, apparentSizeOf, offsetOf } from './action.js';
import { arrowhead } from './marks.js';
import type { Viewport } from './viewport.js';

/** On A4, for a small piece and for a large one. */
const ARROWS = {
  small: { width: 0.5, head: 2.3, headWidth: 1.9, least: 3.6, most: 10 },
  large: { width: 1.1, head: 4, headWidth: 3.6, least: 6, most: 20 },
};
/** A piece that is larger than this on the page takes the large arrow. */
const LARGE_PIECE = 15;
/** Kept clear at each end of an arrow. */
const END_GAP = 0.9;
/** The gaps that are tried between a piece and an arrow behind it, which the piece itself may hide. */
const BEHIND = [1.5, 4, 7, 11];
/** A way that is foreshortened to less than this has no direction on the page. */
const END_ON = 0.2;
/** In sizes of the piece. */
const NEAR_TRAIL = 0.3;
const SAMPLE_SPACING = 0.7;
const MOST_SAMPLES = 60;

type ArrowSize = (typeof ARROWS)['small'];

/** What a move's arrow is placed by, in any view. It is plain data, which a manual's web page holds too. */
export interface Course {
  bodies: number[];
  /** From the piece, where it stands off, to its seat. */
  ways: Vector3Like[][];
  size: number;
  isFastened: boolean;
  isBent: boolean;
  /** Against the first leg of its way. */
  outward: Vector3Like;
  /** Of the piece, where it stands off. */
  tail: Vector3Like;
  middle: Vector3Like;
}

type Projection = Pick<Viewport, 'basis' | 'scale' | 'region' | 'onPage' | 'shows'>;

interface Inks {
  unit: number;
  ink: Rgba;
  halo: Pen;
}

/** `lines` are for others to avoid. */
interface Arrows {
  items: Item[];
  lines: Point[][];
}

export function drawArrows(moves: readonly Move[], viewport: Viewport, { unit, pens, lettering }: Design): Arrows {
  return drawCourses(coursesOf(moves, viewport.action), viewport, { unit, ink: lettering.ink, halo: pens.halo });
}

export function coursesOf(
  moves: readonly Move[],
  { arrows, step, sightlines }: Pick<Action, 'arrows' | 'step' | 'sightlines'>,
): Course[] {
  return moves.flatMap((move) => {
    const { piece, path, joint, direction } = move;
    const isAlongside = (other: Move): boolean => other.joint === joint && other.direction.dot(direction) > 0.99;
    // One arrow on each side serves all that lies on a screw.
    if (path.length === 0 || (joint && moves.findLast(isAlongside) !== move)) return [];
    return {
      bodies: piece.bodies,
      ways: (arrows.get(move) ?? []).map((way) => ontoTrail(way, move, step.moves)),
      size: apparentSizeOf(piece),
      isFastened: Boolean(joint),
      isBent: path.length > 1,
      outward: outwardOf(move),
      tail: tailOf(move, sightlines, 0),
      middle: piece.box.getCenter(new Vector3()).add(offsetOf(move)),
    };
  });
}

/** An arrow for each course, on the longest stretch of its way that can be seen. */
export function drawCourses(courses: readonly Course[], viewport: Projection, inks: Inks): Arrows {
  const { unit } = inks;
  const arrows = courses.flatMap((course) => {
    const looks = course.size * viewport.scale > LARGE_PIECE * unit ? [ARROWS.large, ARROWS.small] : [ARROWS.small];
    const ways = course.ways.map((way) => runsOf(way.map(vectorOf), viewport, unit));
    const behind = lineBehind(course, viewport, looks[0], unit);
    // A screw's arrow stays beside it, and not beyond what it passes through.
    const runs = ways.map((own) =>
      course.isFastened && behind ? own[0] : own.reduce((best, run) => (lengthOf(run) > lengthOf(best) ? run : best)),
    );
    for (const look of looks) {
      const fitting = runs.filter((run) => lengthOf(run) >= (look.least + 2 * END_GAP) * unit);
      const most = course.isBent ? Infinity : look.most * unit;
      if (fitting.length > 0)
        return fitting.map((run) => ({
          look,
          line: middleStretch(run, Math.min(most, lengthOf(run) - 2 * END_GAP * unit)),
        }));
    }
    const line = behind ?? lineOver(course, viewport, looks[0], unit);
    return line ? [{ look: looks[0], line }] : [];
  });
  return {
    items: arrows.map(({ line, look }) => drawArrow(line, look, inks)),
    lines: arrows.map(({ line }) => line),
  };
}

const vectorOf = (point: Vector3Like): Vector3 => new Vector3().copy(point);

/** An arrow close beside the trail of a screw would read as a second way, so it goes onto that. */
function ontoTrail(way: Vector3[], { piece, direction, joint, path }: Move, moves: readonly Move[]): Vector3[] {
  if (joint || path.length > 1) return way;
  const [shift] = moves
    .flatMap(
      ({ joint: other }) =>
        (other?.stack.some(({ bodies }) => piece.bodies.includes(bodies[0])) && other.fastener.axis) || [],
    )
    .filter((axis) => Math.abs(axis.direction.dot(direction)) > 0.99)
    .map((axis) => axis.point.clone().sub(way[0]).projectOnPlane(direction))
    .sort((a, b) => a.lengthSq() - b.lengthSq());
  return shift && shift.length() < NEAR_TRAIL * apparentSizeOf(piece)
    ? way.map((point) => point.clone().add(shift))
    : way;
}

/** The stretches that can be seen. The first is empty if the way starts out of sight. */
function runsOf(way: Vector3[], viewport: Projection, unit: number): Point[][] {
  const runs: Point[][] = [[]];
  for (const [leg, to] of way.slice(1).entries()) {
    const from = way[leg];
    const length = lengthOf([from, to].map((point) => viewport.onPage(point)));
    const count = Math.min(MOST_SAMPLES, Math.ceil(length / (SAMPLE_SPACING * unit))) || 1;
    for (let at = leg > 0 ? 1 : 0; at <= count; at++) {
      const point = from.clone().lerp(to, at / count);
      const run = runs[runs.length - 1];
      if (viewport.shows(point)) run.push(viewport.onPage(point));
      else if (run.length > 0 || (runs.length === 1 && at > count / 4)) runs.push([]);
    }
  }
  return runs;
}

/** Where the gap is too short or hidden, the arrow pushes the piece from behind. */
function lineBehind(
  { outward, tail }: Course,
  viewport: Projection,
  look: ArrowSize,
  unit: number,
): Point[] | undefined {
  const { scale, basis } = viewport;
  const across = Math.hypot(basis.right.dot(outward), basis.up.dot(outward));
  if (across < END_ON) return undefined;
  const ends = BEHIND.map((gap) =>
    [gap + 1.3 * look.least, gap].map((mm) =>
      vectorOf(outward)
        .multiplyScalar((mm * unit) / scale / across)
        .add(tail),
    ),
  );
  return ends.find((own) => own.every((end) => viewport.shows(end)))?.map((end) => viewport.onPage(end));
}

/** Failing that too, it lies on a piece that is large enough to bear it. */
function lineOver(course: Course, viewport: Projection, look: ArrowSize, unit: number): Point[] | undefined {
  const { basis, scale, region } = viewport;
  const [outward, tip] = [course.outward, course.middle].map(vectorOf);
  const across = Math.hypot(outward.dot(basis.right), outward.dot(basis.up));
  const length = 1.3 * look.least * unit;
  if (across < END_ON || course.size * scale < 1.5 * length) return undefined;
  const line = [tip.clone().addScaledVector(outward, length / scale / across), tip].map((end) => viewport.onPage(end));
  return line.every((end) => region(...end) > 0) ? line : undefined;
}

const outwardOf = ({ path, direction }: Move): Vector3 =>
  path.length > 1 ? path[0].clone().sub(path[1]).normalize() : direction;

/** The point that lies this far behind a piece where it stands off. */
export function tailOf(move: Move, sightlines: Sightlines, behind: number): Vector3 {
  const outward = outwardOf(move);
  const tail = Math.max(
    ...sightlines.samplesOf(move.piece).map(({ point }) => point.clone().sub(move.anchor).dot(outward)),
  );
  return move.anchor
    .clone()
    .add(offsetOf(move))
    .addScaledVector(outward, tail + behind);
}

const lengthOf = (line: Point[]): number =>
  line.slice(1).reduce((sum, point, at) => sum + distance(point, line[at]), 0);

function middleStretch(line: Point[], length: number): Point[] {
  const spare = (lengthOf(line) - length) / 2;
  return stretchOf(line, spare, spare + length);
}

/** From one distance along a line to another, with its corners alone. */
function stretchOf(line: Point[], from: number, to: number): Point[] {
  const points: Point[] = [];
  let gone = 0;
  for (const [at, end] of line.slice(1).entries()) {
    const [start, length] = [line[at], distance(line[at], end)];
    const pointAt = (along: number): Point =>
      [0, 1].map((k) => start[k] + ((end[k] - start[k]) * (along - gone)) / length) as unknown as Point;
    if (length > 0 && gone + length > from && gone < to) {
      if (points.length === 0) points.push(pointAt(from));
      const next = pointAt(Math.min(to, gone + length));
      const [before, last] = points.slice(-2);
      if (last && distance(before, last) + distance(last, next) - distance(before, next) < 1e-6) points.pop();
      points.push(next);
    }
    gone += length;
  }
  return points;
}

/** In a rim of the paper's colour, so that it reads over any lines. */
function drawArrow(line: Point[], look: ArrowSize, { unit, ink, halo }: Inks): Item {
  const length = lengthOf(line);
  const shaft = stretchOf(line, 0, length - 0.9 * look.head * unit);
  const head = {
    points: arrowhead(line[line.length - 1], shaft[shaft.length - 1], look.head * unit, look.headWidth * unit),
    closed: true,
  };
  const paths = [{ points: shaft.flat(), closed: false }];
  const pen = { name: 'arrow', color: ink, width: look.width * unit };
  return {
    type: 'group',
    role: 'arrow',
    items: [
      { type: 'shape', paths, pen: { ...halo, width: pen.width + halo.width }, isBlank: true },
      { type: 'shape', paths: [head], pen: halo, isBlank: true },
      { type: 'shape', paths, pen },
      { type: 'shape', role: 'arrowhead', paths: [head], fill: ink },
    ],
  };
}
