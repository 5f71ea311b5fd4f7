import { DataTexture, LinearFilter, MathUtils, RepeatWrapping } from 'three';
import type { FrameCache } from '../../gpu/frame-cache.js';

const SIDE = 1024;
const STROKE_WIDTH = 11;
/** How many strokes, side by side, span the sheet. */
export const STROKES_PER_SHEET = SIDE / STROKE_WIDTH;

/** One way of moving the hand. Lengths are in texels. */
interface Coat {
  /** The channel of its pressure. The next one gets a number for each stroke. */
  channel: number;
  /** The hand colours one column after another, and each is as wide as a stroke is long. */
  columns: number;
  /** The step sideways from one stroke to the next. */
  advance: number;
  slantDeg: number;
  width: number;
}

const COATS: Coat[] = [
  { channel: 0, columns: 4, advance: 10.5, slantDeg: 0, width: STROKE_WIDTH },
  { channel: 2, columns: 5, advance: 10, slantDeg: 24, width: 0.8 * STROKE_WIDTH },
];

interface Stroke {
  from: readonly [number, number];
  to: readonly [number, number];
  /** How far its middle bows out. */
  bow: number;
  width: number;
  pressure: number;
  number: number;
}

let sheet: Uint8Array | undefined;

/** A sheet of to-and-fro colouring that repeats without a seam. `inkScribble` tells what its channels hold. */
export function scribbleTexture(cache: FrameCache): DataTexture {
  sheet ??= cache.finish(scribble, scribble);
  const texture = new DataTexture(sheet, SIDE, SIDE);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.minFilter = texture.magFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}

function* scribble(): Generator<void, Uint8Array> {
  const texels = new Uint8Array(4 * SIDE * SIDE);
  let state = 1;
  // A linear congruential generator, so that every machine draws the same sheet.
  const random = (): number => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  for (const coat of COATS) {
    for (let column = 0; column < coat.columns; column++) {
      for (const stroke of zigzag(coat, column, random)) press(texels, coat.channel, stroke, random);
      yield;
    }
  }
  return texels;
}

/** The strokes of one column, in bursts that each have a slant, a reach and a pressure of their own. */
function* zigzag(coat: Coat, column: number, random: () => number): Generator<Stroke> {
  const spread = (amount: number): number => (random() + random() - 1) * amount;
  const columnWidth = SIDE / coat.columns;
  let y = random() * SIDE;
  let number = 0.5;
  const end = y + SIDE;
  while (y < end) {
    const middle = (column + 0.5 + spread(0.22)) * columnWidth;
    const reach = columnWidth * (0.68 + spread(0.15));
    const slope = Math.tan(MathUtils.degToRad(coat.slantDeg + spread(10)));
    const [bow, weight, fan] = [5 + spread(7), 0.54 + spread(0.16), spread(0.007)];
    let side = random() < 0.5 ? -1 : 1;
    let from = [middle - side * reach, y - side * reach * slope] as const;
    for (let left = 7 + Math.floor(random() * 14); left > 0 && y < end; left--, side = -side) {
      y += coat.advance * (1 + spread(0.75));
      const x = side * reach * (1 + spread(0.3));
      const to = [middle + x, y + x * (slope + fan * left)] as const;
      // The pull toward the wrist is firmer than the push away from it.
      const pressure = weight + 0.11 * side + spread(0.34);
      // Neighbours are alike, so that the hand misses a line for a few strokes at a time.
      if (side > 0) number = 0.35 * number + 0.65 * MathUtils.clamp(0.5 + spread(1.1), 0, 1);
      yield { from, to, bow: bow + spread(3), width: coat.width * (1 + spread(0.35)), pressure, number };
      from = to;
    }
  }
}

function press(texels: Uint8Array, channel: number, stroke: Stroke, random: () => number): void {
  const { from, to, bow, width, pressure, number } = stroke;
  // A worn tip leaves streaks along the stroke.
  const tip = Array.from({ length: 7 }, () => 0.76 + 0.4 * random());
  const fade = 0.15 + 0.5 * random();
  for (let x = Math.ceil(Math.min(from[0], to[0])); x < Math.max(from[0], to[0]); x++) {
    const t = (x - from[0]) / (to[0] - from[0]);
    const arch = 4 * t * (1 - t);
    const middle = MathUtils.lerp(from[1], to[1], t) + bow * arch;
    const halfWidth = 0.5 * width * Math.min(0.35 + 3 * arch, 0.85 + 0.25 * arch);
    const force = pressure * (1 + fade * (0.5 - t)) * Math.min(0.5 + 4 * arch, 1);
    for (let y = Math.ceil(middle - halfWidth - 1); y < middle + halfWidth + 1; y++) {
      const across = (y - middle) / (halfWidth + 1);
      const onTip = 3 + 2.99 * across;
      const streak = MathUtils.lerp(tip[Math.floor(onTip)], tip[Math.floor(onTip) + 1], onTip % 1);
      const laid = 255 * force * streak * Math.min(2.4 * (1 - across * across), 1);
      const at = 4 * ((y & (SIDE - 1)) * SIDE + (x & (SIDE - 1))) + channel;
      const before = texels[at];
      // A number that falls off toward the sides gives round ends to the strokes that it sends over a line.
      const sideways = channel === 0 ? 0.55 * across * across : 0;
      if (laid > 0.8 * before) texels[at + 1] = 255 * MathUtils.lerp(number, 0.5, sideways);
      texels[at] = Math.min(Math.max(before, laid) + 0.5 * Math.min(before, laid), 255);
    }
  }
}
