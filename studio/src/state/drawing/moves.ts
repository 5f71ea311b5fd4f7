import {
  DIMENSION_SIZES,
  freePlaceOf,
  type MappedDimension,
  type MappedTable,
  type MappedView,
  type Movable,
  type Place,
  type Point,
  placeAt,
  plane,
  type SheetEdit,
  type SheetMap,
  savedMm,
  savedPoint,
  sketchAt,
} from 'inkwright/figure';
import { Vector3 } from 'three';
import {
  boxData,
  circleData,
  lineData,
  onPaper,
  roundedIn,
  roundedPointIn,
  sectionThrough,
  toPage,
  toView,
} from './geometry.js';
import { type Ghost, viewNamed } from './sheet.js';
import { centreOnLine, isPoint, pulled, SNAP_PX, snapNear, snapsIn } from './snapping.js';

/** How a thing would look once it is moved by so many millimetres, and the edit that does it. `isFree` ends all pull. */
export type Move = (by: Point, isFree: boolean) => { ghost: Ghost; change(edit: SheetEdit): void };

/** So many rows beside a view pull on a dimension line. */
const ROWS = 8;
/** The least radius of a detail's circle, in millimetres of its parent. */
export const LEAST_DETAIL_MM = 2;

/** At a point of its view, but pulled into a row or in line with another, and with its number pulled to the middle. */
export function placeNear(movable: Movable, view: MappedView, point: Point, map: SheetMap, isFree: boolean): Place {
  const place = placeAt(movable, view, point);
  if (isFree || movable.flat.type !== 'length') return place;
  const { firstRow, rowSpacing } = DIMENSION_SIZES;
  const rows = Array.from({ length: ROWS }, (_, row) => firstRow + row * rowSpacing);
  const others = map.dimensions
    .filter((other) => other !== movable && other.view === view.name && other.flat.type === 'length')
    .flatMap((other) => (other.place?.side === place.side ? (other.place?.offset as number) : []));
  // Its neighbours' lines come before the even rows.
  const inLine = pulled(place.offset as number, others);
  const offset = inLine === place.offset ? pulled(inLine, rows) : inLine;
  return { ...place, offset, shift: pulled(place.shift ?? 0, [0]) };
}

export function moveDimension(dimension: MappedDimension, map: SheetMap): Move {
  const [view, grip] = [viewNamed(dimension.view) as MappedView, dimension.grip as Point];
  const wasCentred = !placeAt(dimension, view, grip).shift;
  return (by, isFree) => {
    const place = placeNear(dimension, view, plane.moved(grip, by, 1), map, isFree);
    return {
      ghost: { sketches: [{ origin: view.origin, sketch: sketchAt(dimension, view, place) }], leaving: [dimension] },
      change: (edit) =>
        edit.setDimension(dimension, { ...place, shift: place.shift || (wasCentred ? undefined : place.shift) }),
    };
  };
}

/** One in projection slides along its line, and takes with it those that are in projection with it. */
export function moveView(view: MappedView, map: SheetMap): Move {
  const { along, box, place: old } = view;
  const parent = viewNamed(view.of);
  const group = [view];
  for (const other of map.views)
    if (other.place.gap !== undefined && group.some(({ name }) => name === other.of)) group.push(other);
  const dimensions = map.dimensions.filter((dimension) => group.some(({ name }) => name === dimension.view));
  return (wanted, isFree) => {
    let [by, guides] = [wanted, ''];
    let place = freePlaceOf({ ...view, origin: toPage(view, by) });
    if (along && parent && !isFree) {
      const away = plane.minus(toPage(view, by), parent.origin);
      const touching = plane.extentOf(parent.box, along) + plane.extentOf(box, plane.reversed(along));
      const gap = savedMm(plane.dot(away, along) - touching);
      if (old.gap !== undefined || (gap >= 0 && pulled(plane.cross(away, along), [0]) === 0)) {
        place = { gap: Math.max(0, gap) };
        const origin = plane.moved(parent.origin, along, touching + Math.max(0, gap));
        [by, guides] = [plane.minus(origin, view.origin), lineData(parent.origin, origin)];
      }
    }
    const sketches = group.flatMap((own) =>
      [
        { lines: own.ink, arrows: '', labels: [] },
        ...dimensions.flatMap(({ view, sketch }) => (view === own.name && sketch) || []),
      ].map((sketch) => ({ origin: toPage(own, by), sketch })),
    );
    return {
      ghost: { sketches, guides, leaving: [...group, ...dimensions] },
      change: (edit) => edit.moveView(view, place),
    };
  };
}

export function moveTable(table: MappedTable): Move {
  return (by) => {
    const box = plane.shifted(table.box, by);
    return {
      ghost: { lines: boxData(box), leaving: [table] },
      change: (edit) => edit.setTable(table, { at: [savedMm(box.minX), savedMm(box.minY)] }),
    };
  };
}

export function moveCut(section: MappedView, { numbers }: SheetMap): Move {
  const [parent, ends] = [viewNamed(section.of) as MappedView, section.cut?.ends as Point[]];
  const back = new Vector3(...section.back);
  const normal = onPaper(parent, back);
  const middle = plane.moved(ends[0], plane.minus(ends[1], ends[0]), 0.5);
  return (by, isFree) => {
    const wanted = plane.moved(middle, normal, plane.dot(by, normal));
    const centre = isFree ? undefined : centreOnLine(parent, wanted, normal);
    const point = centre ? new Vector3(...centre.point) : roundedPointIn(parent, wanted);
    const shift = plane.dot(plane.minus(toView(parent, point.toArray()), middle), normal);
    return {
      ghost: { lines: lineData(...ends.map((end) => toPage(parent, plane.moved(end, normal, shift)))) },
      change: (edit) => edit.setView(section, { section: sectionThrough(point, back, numbers) }),
    };
  };
}

export function moveDetail(view: MappedView, { numbers }: SheetMap, what: 'circle' | 'rim'): Move {
  const [parent, { at, radius }] = [viewNamed(view.of) as MappedView, view.detail as NonNullable<MappedView['detail']>];
  const middle = toView(parent, at);
  return (by, isFree) => {
    const detail = { at: [...at], radius };
    if (what === 'rim')
      detail.radius = roundedIn(
        parent,
        Math.max(LEAST_DETAIL_MM, radius * parent.mmPerUnit + by[0]) / parent.mmPerUnit,
      );
    else {
      const wanted = plane.moved(middle, by, 1);
      const snap = isFree ? undefined : snapNear(snapsIn(parent).filter(isPoint), wanted, SNAP_PX.guide);
      detail.at = [...savedPoint(snap ? new Vector3(...snap.point) : roundedPointIn(parent, wanted), numbers)];
    }
    const [x, y, z] = detail.at;
    return {
      ghost: { lines: circleData(toPage(parent, toView(parent, [x, y, z])), detail.radius * parent.mmPerUnit) },
      change: (edit) => edit.setView(view, { detail }),
    };
  };
}
