import RBush from 'rbush';
import { flatten, type Path } from '../curves.js';
import type { Lettering } from '../lettering.js';
import type { Outline } from '../outline.js';
import { polyline } from '../paths.js';
import {
  angleOf,
  type Bar,
  type Box,
  barAt,
  barBetween,
  barsMeet,
  boxAround,
  cross,
  dot,
  leftTurn,
  minus,
  moved,
  reversed,
} from '../plane.js';
import type { Dimension, Item, Pen, Point, Shape, Text } from '../types.js';
import { runsOf, widthOfRuns } from './runs.js';
import { SAME_MM, SIZES } from './sizes.js';
import type { FlatDimension, Target } from './types.js';

export type InkKind = 'view' | 'extension' | 'dimension' | 'leader' | 'arrow' | 'text';

interface Ink extends Bar {
  kind: InkKind;
  /** The index of the item that it is part of. */
  item?: number;
}

/** Curves are tested as polylines that stray by no more than this. */
const FLATNESS_MM = 0.1;
/** Lines whose directions have a smaller sine between them run along each other. */
const PARALLEL = 0.01;

/** A line of text that is measured, and the room that it needs. */
export interface Label {
  words: string;
  texts: Text[];
  bar: Bar;
}

/** A dimension as it was drawn. */
export interface DrawnDimension {
  items: Item[];
  labels: Label[];
  /** What an author moves it by: its line under the number, its arc, or its leader's elbow. */
  grip: Point;
  /** Where its leader ends. */
  target?: Target;
}

/** One view's annotation while it grows, with an index of all ink, so that nothing new is laid over anything old. */
export class Draft {
  readonly items: Item[] = [];
  readonly placed = new Map<FlatDimension, DrawnDimension>();
  /** Together they hold the view and all that was added. */
  readonly boxes: Box[];
  /** Around `boxes`. */
  extent: Box;
  readonly #view = new RBush<Ink>();
  readonly #added = new RBush<Ink>();
  #marks: Item[] = [];
  #labels: Label[] = [];

  constructor(
    readonly outline: Outline,
    ink: readonly Path[],
    readonly lettering: Lettering,
    readonly pen: Pen,
    /** The length that one millimetre of the page stands for, in the unit of the text. */
    readonly unitsPerMm: number,
  ) {
    this.#view.load(ink.flatMap((path) => inkOf(path, 'view')));
    this.extent = outline.box;
    this.boxes = [outline.box];
  }

  widthOf(text: string, height: number = SIZES.text): number {
    return widthOfRuns(runsOf(text, this.lettering.typeface, height));
  }

  /** With the middle of its capitals at `middle`, written in the direction `along`. */
  label(words: string, middle: Point, along: Point = [1, 0], height: number = SIZES.text): Label {
    const { typeface, ink: color } = this.lettering;
    const runs = runsOf(words, typeface, height);
    const half = widthOfRuns(runs) / 2;
    const angleRad = angleOf(along) || undefined;
    const texts = runs.map(({ text, start, rise, width, role, height: own }): Text => {
      const [x, y] = moved(moved(middle, along, start + width / 2 - half), leftTurn(along), rise - height / 2);
      const size = own / typeface.capHeightEm;
      return { type: 'text', role, text, x, y, anchor: 'middle', size, angleRad, color, typeface };
    });
    return { words, texts, bar: barAt(middle, along, half + SIZES.clearance, height / 2 + SIZES.clearance) };
  }

  /** Whether text may stand there. */
  isFree(bar: Bar): boolean {
    const meets = (ink: Ink): boolean => barsMeet(ink, bar);
    return !this.#added.search(bar).some(meets) && !this.#view.search(bar).some(meets);
  }

  meetsText(bar: Bar): boolean {
    return this.#added.search(bar).some((ink) => ink.kind === 'text' && barsMeet(ink, bar));
  }

  /**
   * What it costs to draw this line, at a price for each kind of ink that it crosses. Text cannot be crossed.
   * With a `berth`, ink that it only comes so near counts too.
   */
  toll(from: Point, to: Point, prices: Partial<Record<InkKind, number>> = {}, berth: number = SAME_MM): number {
    const bar = barBetween(from, to, berth);
    let sum = 0;
    for (const ink of this.#added.search(bar)) {
      if (barsMeet(ink, bar)) sum += ink.kind === 'text' ? Infinity : (prices[ink.kind] ?? 0);
    }
    if (!prices.view || sum === Infinity) return sum;
    for (const ink of this.#view.search(bar)) if (barsMeet(ink, bar)) sum += prices.view;
    return sum;
  }

  /** Whether its letters touch anything but its own lines, which only an author's place can bring about. */
  isCrowded({ items, labels }: DrawnDimension): boolean {
    const own = this.items.findIndex((item) => item.type === 'group' && item.items === items);
    return labels.some(({ bar: { middle, along, halfLength, halfWidth } }) => {
      const bar = barAt(middle, along, halfLength - SIZES.clearance, halfWidth - SIZES.clearance);
      return [...this.#added.search(bar), ...this.#view.search(bar)].some(
        (ink) => ink.item !== own && barsMeet(ink, bar),
      );
    });
  }

  write(label: Label): void {
    this.#marks.push(...label.texts);
    this.#labels.push(label);
    this.#hold({ ...label.bar, kind: 'text' });
  }

  line(kind: InkKind, ...points: Point[]): void {
    this.stroke(kind, polyline(...points.flat()));
  }

  stroke(kind: InkKind, path: Path, pen: Pen = this.pen): void {
    this.add(kind, { type: 'shape', role: kind, paths: [path], pen });
  }

  add(kind: InkKind, shape: Shape): void {
    this.#marks.push(shape);
    for (const path of shape.paths) this.avoid(kind, path);
  }

  /** Takes note of a line that is drawn elsewhere. */
  avoid(kind: InkKind, path: Path): void {
    for (const ink of inkOf(path, kind)) this.#hold(ink);
  }

  /** From a feature to just past `to`. It starts where the view's own line in that direction ends. */
  extension(feature: Point, to: Point, outward: Point, overshoot: number = SIZES.extensionOvershoot): void {
    // A dimension line within the view may lie short of its feature.
    const along = dot(minus(to, feature), outward) < -SAME_MM ? reversed(outward) : outward;
    const length = dot(minus(to, feature), along);
    const path = barBetween(feature, to, SAME_MM);
    const runs = [...this.#view.search(path), ...this.#added.search(path).filter(({ kind }) => kind === 'view')]
      .filter(
        (ink) =>
          Math.abs(cross(ink.along, along)) < PARALLEL && Math.abs(cross(minus(ink.middle, feature), along)) < SAME_MM,
      )
      .map((ink) => ({ middle: dot(minus(ink.middle, feature), along), half: ink.halfLength }))
      .sort((a, b) => a.middle - a.half - (b.middle - b.half));
    let start = 0;
    for (const { middle, half } of runs) if (middle - half <= start + SAME_MM) start = Math.max(start, middle + half);
    start += SIZES.extensionGap;
    if (start < length + overshoot) this.line('extension', moved(feature, along, start), moved(to, along, overshoot));
  }

  /** With its point at `tip`, flying in the direction `along`. */
  arrow(tip: Point, along: Point, size: number = 1): void {
    const base = moved(tip, along, -SIZES.arrowLength * size);
    const half = (SIZES.arrowWidth * size) / 2;
    const corners = [tip, moved(base, leftTurn(along), half), moved(base, leftTurn(along), -half)];
    this.fill('arrow', { points: corners.flat(), closed: true });
    this.#hold({ ...barBetween(base, tip, half), kind: 'arrow' });
  }

  fill(role: string, path: Path): void {
    const shape: Shape = { type: 'shape', role, paths: [path], fill: this.lettering.ink };
    this.#marks.push(shape);
  }

  /** Makes one group of all that was drawn since the last one. */
  finish(
    role: string,
    drawn?: Pick<DrawnDimension, 'grip' | 'target'> & { of: FlatDimension; dimension?: Dimension },
  ): void {
    const [items, labels] = [this.#marks, this.#labels];
    const part = drawn?.of.type === 'note' ? drawn.of.part : undefined;
    this.items.push({ type: 'group', role, part, dimension: drawn?.dimension, items });
    if (drawn) this.placed.set(drawn.of, { items, labels, grip: drawn.grip, target: drawn.target });
    this.#marks = [];
    this.#labels = [];
  }

  #hold(ink: Ink): void {
    ink.item = this.items.length;
    this.#added.insert(ink);
    const { box } = this.outline;
    if (ink.minX >= box.minX && ink.maxX <= box.maxX && ink.minY >= box.minY && ink.maxY <= box.maxY) return;
    this.boxes.push(ink);
    this.extent = boxAround([this.extent, ink]);
  }
}

function inkOf(path: Path, kind: InkKind): Ink[] {
  const flat = flatten(path, FLATNESS_MM);
  const pieces: Ink[] = [];
  for (let at = 2; at < flat.length; at += 2) {
    pieces.push(Object.assign(barBetween([flat[at - 2], flat[at - 1]], [flat[at], flat[at + 1]]), { kind }));
  }
  return pieces;
}
