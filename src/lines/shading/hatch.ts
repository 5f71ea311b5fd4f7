import { MathUtils, Vector2, Vector3 } from 'three';
import type { ShadeLines } from '../../spec/lines.js';
import type { Form } from './form.js';
import { type Streamline, traceStreamlines } from './streamlines.js';
import type { SurfaceMap } from './surface-map.js';
import { darknessOf } from './tone.js';

/**
 * Each layer's turn on the paper, where no foreshortening can bring two into a moiré, and the darkness at which every
 * other lane is drawn, and then every lane.
 */
const LAYERS = [
  { turnDeg: 0, onsets: [0.16, 0.33] },
  { turnDeg: 48, onsets: [0.5, 0.66] },
  { turnDeg: -55, onsets: [0.78, 0.92] },
];
/** Where the form has no axis, strokes lie across this, and so rise to the right as a hand makes them. */
const SLANT = new Vector3(-0.6, -0.76, 0.22).normalize();
const ORIGIN = new Vector2();
/** How much lanes differ in the darkness at which they begin, which feathers the border of a tone. */
const FEATHER = 0.04;
/** In spacings. Strokes round a tighter fillet would be mere ticks, so they run along it. */
const LEAST_RADIUS = 4.5;
/** In spacings: the shortest stroke, the most that one falls short, and the length and height of a hand's waver. */
const HAND = { shortest: 1.3, shortfall: 0.7, wave: 22, waver: 0.09 };
const WEYL_STEP = 0x6d2b79f5;

/**
 * Pen strokes as x, y pairs in cells. Each layer is a set of evenly spaced curves round the form, of which each is drawn
 * only where the tone calls for it (Hertzmann and Zorin 2000).
 */
export function hatchLines(map: SurfaceMap, form: Form, spacing: number, settings: ShadeLines): number[][] {
  const darkness = darknessOf(map, settings);
  const tangent = new Vector3();
  const random = seededRandom(settings.seed);
  const isTight = form
    .meanCurvatures()
    .map((curvature, patch) => !map.patches[patch].isOrganic && curvature * LEAST_RADIUS * spacing > 1);
  return LAYERS.flatMap(({ turnDeg, onsets }) => {
    const turnRad = MathUtils.degToRad(turnDeg - settings.angleDeg);
    const isWanted = (cell: number): boolean => darkness[cell] > onsets[0] - FEATHER;
    const lanes = traceStreamlines(map, {
      directionAt(cell, target: Vector2) {
        const { x, y } = form.tangentAt(cell, isTight[map.patchOf[cell]] ? 0 : Math.PI / 2, SLANT, tangent);
        return target.set(x, y).normalize().rotateAround(ORIGIN, turnRad);
      },
      spacingAt: (cell) => (isWanted(cell) ? spacing : 0),
      seeds: map.shown.filter((cell, index) => index % 5 === 0 && isWanted(cell)),
      shortest: HAND.shortest * spacing,
      clearance: 1,
    });
    return lanes.flatMap((line) => {
      const onset = onsets[line.lane & 1];
      const feather = FEATHER * (2 * random() - 1);
      const isDark = (cell: number): boolean =>
        darkness[cell] > onset + feather * unevenness(map, darkness, cell, spacing);
      return stretchesOf(map, line, isDark).flatMap((points) => byHand(points, spacing, settings.wobble, random));
    });
  });
}

/** 0 where the tone is even, so that a flat near a threshold gets all of its lanes or none. */
function unevenness({ columns, patchOf }: SurfaceMap, darkness: Float32Array, cell: number, spacing: number): number {
  const slopeAlong = (step: number): number =>
    patchOf[cell + step] === patchOf[cell] ? Math.abs(darkness[cell + step] - darkness[cell]) : 0;
  return Math.min(1, (2 * spacing * (slopeAlong(1) + slopeAlong(columns))) / FEATHER);
}

function stretchesOf(map: SurfaceMap, { points }: Streamline, isDrawn: (cell: number) => boolean): number[][] {
  const stretches: number[][] = [[]];
  for (let at = 0; at < points.length; at += 2) {
    const last = stretches[stretches.length - 1];
    if (isDrawn(map.cellAt(points[at], points[at + 1]))) last.push(points[at], points[at + 1]);
    else if (last.length > 0) stretches.push([]);
  }
  return stretches;
}

/** The stroke a little short at each end and not quite steady, or none where it is too short to make. */
function byHand(points: number[], spacing: number, wobble: number, random: () => number): number[][] {
  const [start, end] = [0, 1].map(() => 2 * Math.round(random() ** 2 * HAND.shortfall * spacing * wobble));
  if (points.length - start - end < 2 * HAND.shortest * spacing) return [];
  const [phase, radPerCell] = [2 * Math.PI * random(), (2 * Math.PI * (0.6 + 0.8 * random())) / (HAND.wave * spacing)];
  const drawn: number[] = [];
  for (let at = start; at < points.length - end; at += 2) {
    const from = Math.min(at, points.length - 4);
    const aside = HAND.waver * spacing * wobble * Math.sin(phase + (radPerCell * at) / 2);
    drawn.push(
      points[at] - aside * (points[from + 3] - points[from + 1]),
      points[at + 1] + aside * (points[from + 2] - points[from]),
    );
  }
  return [drawn];
}

/** Mulberry32. The one in three has a single state, which belongs to the host program. */
function seededRandom(seed: number): () => number {
  let state = seed + WEYL_STEP;
  return () => {
    state += WEYL_STEP;
    const first = Math.imul(state ^ (state >>> 15), state | 1);
    const second = first ^ (first + Math.imul(first ^ (first >>> 7), first | 61));
    return ((second ^ (second >>> 14)) >>> 0) / 2 ** 32;
  };
}
