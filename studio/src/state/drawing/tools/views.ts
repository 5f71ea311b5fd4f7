import {
  type MappedView,
  nextLetter,
  type Point,
  plane,
  ratioText,
  type SavedView,
  type SheetMap,
  savedMm,
  savedPoint,
  scalesDownFrom,
} from 'inkwright/figure';
import { Vector3 } from 'three';
import {
  boxAbout,
  boxData,
  circleData,
  directionIn,
  lineData,
  roundedIn,
  roundedPointIn,
  sectionThrough,
  spanAlong,
  toPage,
  toView,
} from '../geometry.js';
import { LEAST_DETAIL_MM } from '../moves.js';
import type { Ghost } from '../sheet.js';
import { centreOnLine } from '../snapping.js';
import type { Aim, Step, Tool } from './types.js';

// The tools that add a view.

/** In millimetres: the shortest cutting line, how far it is drawn past its view, and the arrows at its ends. */
const CUT_MM = { least: 4, overshoot: 8, arrow: 8, barb: 2.5 };
/** A line that is drawn within this sine of level or upright is meant to be so. */
const SQUARE = 0.1;
/** In millimetres: the least gap to a new view, and how far beside its parent's sides it is still in projection. */
const PROJECTION_MM = { gap: 5, lane: 10 };
/** A detail is magnified at least twice, and until it has about this radius in millimetres. */
const DETAIL = { leastZoom: 2.5, mostZoom: 10, radiusMm: 30 };
const SIDES: Record<string, Point> = { right: [1, 0], left: [-1, 0], top: [0, -1], bottom: [0, 1] };
const ISO_ELEVATION_DEG = 35.264;

const isSquareOn = ({ kind }: MappedView): boolean => kind === 'view' || kind === 'section';
const savedAt = ([x, y]: Point): [number, number] => [savedMm(x), savedMm(y)];
const scaleOf = ({ scale }: MappedView, map: SheetMap): string | undefined =>
  scale === map.scale ? undefined : ratioText(scale);

const adding = (view: SavedView, hint: string, ghost: Ghost): Step => ({
  hint,
  ghost,
  finish(edit) {
    edit.addView(view);
    return { name: view.name };
  },
});

/** A view that is seen from, or in first angle towards, one side of another: in projection if the aim is in its lane. */
function beside({ view, at, isFree }: Aim, side: Point, map: SheetMap): { place: MappedView['place']; lines: string } {
  const across = plane.leftTurn(side);
  const depth = spanAlong(map.corners, new Vector3(...view.back)) * view.mmPerUnit;
  const [low, high] = [-plane.extentOf(view.box, plane.reversed(across)), plane.extentOf(view.box, across)];
  const isInLane = Math.abs(plane.dot(at, across) - (low + high) / 2) < (high - low) / 2 + PROJECTION_MM.lane;
  const isAligned = isInLane && !isFree && side[0] * side[1] === 0;
  const edge = plane.extentOf(view.box, side);
  const gap = savedMm(Math.max(PROJECTION_MM.gap, plane.dot(at, side) - edge - depth / 2));
  const inLine = plane.moved(plane.moved([0, 0], side, edge + gap + depth / 2), across, (low + high) / 2);
  const middle = toPage(view, isAligned ? inLine : at);
  const corners = [
    [1, 1],
    [1, -1],
    [-1, -1],
    [-1, 1],
  ].map(([a, b]) => plane.moved(plane.moved(middle, side, (a * depth) / 2), across, (b * (high - low)) / 2));
  return { place: isAligned ? { gap } : { at: savedAt(middle) }, lines: `${lineData(...corners)}Z` };
}

/** The plane of a line between two aims: a point of the model, and the line's direction on the paper. */
function cutThrough(first: Aim, second: Aim): { point: Vector3; along: Point } {
  const { view, isFree } = second;
  let along = plane.towards(first.at, second.at);
  const isSquare = Math.min(...along.map(Math.abs)) < (isFree || (first.snap && second.snap) ? 1e-6 : SQUARE);
  if (isSquare) along = Math.abs(along[0]) > Math.abs(along[1]) ? [1, 0] : [0, 1];
  const snap = first.snap ?? second.snap ?? (isFree ? undefined : centreOnLine(view, first.at, plane.leftTurn(along)));
  return { point: snap ? new Vector3(...snap.point) : roundedPointIn(view, first.at), along };
}

export const sectionTool: Tool = {
  snapsTo: (pickCount) => (pickCount < 2 ? ['corner', 'centre'] : []),
  worksOn: isSquareOn,
  isDrawn: true,
  step({ map, picks: [first, second], aim, angle }) {
    if (!first) return { hint: 'Draw the cutting line across a view.', pick: aim };
    const hint = second
      ? 'Click where the section goes. Its side sets the arrows.'
      : 'Click the other end of the cutting line.';
    if (!aim || (!second && plane.distance(first.at, aim.at) < CUT_MM.least)) return { hint };
    const { view } = aim;
    const { point, along } = cutThrough(first, second ?? aim);
    const on = toView(view, point.toArray());
    const ends = [along, plane.reversed(along)].map((way) =>
      toPage(view, plane.moved(on, way, plane.extentOf(view.box, way) - plane.dot(on, way) + CUT_MM.overshoot)),
    );
    if (!second) return { hint, pick: aim, ghost: { lines: lineData(...ends) } };

    const normal = plane.leftTurn(along);
    const side = plane.dot(aim.at, normal) > 0 ? normal : plane.reversed(normal);
    const from = angle === 'third' ? side : plane.reversed(side);
    const arrows = ends.map((tip) => {
      const [left, right] = [-1, 1].map((way) =>
        plane.moved(plane.moved(tip, from, CUT_MM.barb), along, (way * CUT_MM.barb) / 2),
      );
      return lineData(tip, plane.moved(tip, from, CUT_MM.arrow)) + lineData(left, tip, right);
    });
    const { place, lines } = beside(aim, side, map);
    const section = sectionThrough(point, directionIn(view, from), map.numbers);
    const added = { name: nextLetter(map.views), of: view.name, section, scale: scaleOf(view, map), ...place };
    return adding(added, hint, { lines: lineData(...ends) + arrows.join('') + lines });
  },
};

export const detailTool: Tool = {
  snapsTo: (pickCount) => (pickCount === 0 ? ['corner', 'centre'] : []),
  worksOn: isSquareOn,
  isDrawn: true,
  step({ map, picks: [first, second], aim }) {
    if (!first) return { hint: 'Drag a circle from the middle of what to magnify.', pick: aim };
    const hint = second ? 'Click where the detail goes.' : 'Click the rim of the circle.';
    if (!aim || (!second && plane.distance(first.at, aim.at) < LEAST_DETAIL_MM)) return { hint };
    const { view } = aim;
    const radius = roundedIn(view, plane.distance(first.at, (second ?? aim).at) / view.mmPerUnit);
    const [middle, radiusMm] = [toPage(view, first.at), radius * view.mmPerUnit];
    if (!second) return { hint, pick: aim, ghost: { lines: circleData(middle, radiusMm) } };

    const zoom = Math.min(DETAIL.mostZoom, Math.max(DETAIL.leastZoom, DETAIL.radiusMm / radiusMm));
    const [scale] = scalesDownFrom(zoom * view.scale);
    const point = first.snap ? new Vector3(...first.snap.point) : roundedPointIn(view, first.at);
    const detail = { at: [...savedPoint(point, map.numbers)], radius };
    const at = toPage(view, aim.at);
    const hiddenLines = view.hasHiddenLines ? ('dashed' as const) : undefined;
    const added = {
      name: nextLetter(map.views),
      of: view.name,
      detail,
      scale: ratioText(scale),
      hiddenLines,
      at: savedAt(at),
    };
    return adding(added, hint, {
      lines: circleData(middle, radiusMm) + circleData(at, (radiusMm * scale) / view.scale),
    });
  },
};

export const viewTool: Tool = {
  snapsTo: () => [],
  worksOn: ({ kind }) => kind === 'view',
  isDrawn: false,
  step({ map, picks: [first], aim, angle }) {
    if (!first) {
      const lines = aim && boxData(plane.shifted(plane.grown(aim.view.box, 2), aim.view.origin));
      return { hint: 'Click the view to project from.', pick: aim, ghost: { lines } };
    }
    const hint = 'Click beside it, or off a corner for an isometric view.';
    if (!aim) return { hint };
    const { view, at } = aim;
    const named = (stem: string): string => {
      const names = [stem, ...map.views.map((_, count) => `${stem} ${count + 2}`)];
      return names.find((name) => map.views.every((other) => other.name !== name)) as string;
    };
    const [[, side], [, other]] = Object.entries(SIDES).sort(([, a], [, b]) => beyond(b) - beyond(a));
    function beyond(way: Point): number {
      return plane.dot(at, way) - plane.extentOf(view.box, way);
    }
    if (beyond(other) < PROJECTION_MM.lane) {
      const from = angle === 'third' ? side : plane.reversed(side);
      const seenFrom = Object.keys(SIDES).find((name) => plane.dot(SIDES[name], from) > 0) as string;
      const { place, lines } = beside(aim, side, map);
      return adding(
        { name: named(seenFrom), of: view.name, view: seenFrom, scale: scaleOf(view, map), ...place },
        hint,
        { lines },
      );
    }
    const [x, y] = plane.moved(side, other, 1);
    const back = directionIn(view, [x, y]).add(new Vector3(...view.back));
    const right = new Vector3(...view.up).cross(back).normalize();
    const [width, height] = [right, back.cross(right).normalize()].map(
      (way) => spanAlong(map.corners, way) * view.mmPerUnit,
    );
    const direction = x > 0 && y < 0 ? 'iso' : `${45 * x}:${-ISO_ELEVATION_DEG * y}`;
    const added = {
      name: named('iso'),
      of: view.name,
      view: direction,
      scale: ratioText(view.scale),
      at: savedAt(toPage(view, at)),
    };
    return adding(added, hint, { lines: boxData(boxAbout(toPage(view, at), [width, height])) });
  },
};
