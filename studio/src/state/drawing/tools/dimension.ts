import { type Offer, type Point, plane, savedMm, sketchAt } from 'inkwright/figure';
import { boxAbout, boxData, lineData, toPage } from '../geometry.js';
import { placeNear } from '../moves.js';
import type { Tool } from './types.js';

export const dimensionTool: Tool = {
  snapsTo: (pickCount) => (pickCount < 2 ? ['corner', 'centre', 'edge', 'circle'] : []),
  worksOn: () => true,
  isDrawn: false,
  step({ map, picks: [first, second], aim, offers }) {
    if (!first) return { hint: 'Click a corner, an edge or a hole.', pick: aim?.snap && aim };
    const another = 'another corner, edge or hole';
    const hint = second
      ? offers.length > 0
        ? 'Click where the dimension goes.'
        : 'Nothing lies between these to measure. Click to start again.'
      : offers.length > 0
        ? `Click where it goes, or ${another}.`
        : `Click ${another}.`;
    if (!aim) return { hint };
    const { view, at, snap, isFree = false } = aim;
    if (snap && plane.distance(snap.at, first.snap?.at as Point) > 0) {
      return { hint, pick: aim, ghost: { guides: lineData(toPage(view, first.at), toPage(view, at)) } };
    }
    const [offer] = offers.toSorted((a, b) => fitnessOf(b, at) - fitnessOf(a, at));
    if (!offer) return { hint, isSpent: Boolean(second) };
    const { kind, table } = offer;
    if (table) {
      const box = boxAbout(toPage(view, at), table);
      const place = { table: { at: [savedMm(box.minX), savedMm(box.minY)] as [number, number] } };
      return {
        hint,
        kind,
        ghost: { lines: boxData(box) },
        finish: (edit) => ({ entry: edit.addDimension(offer, place) }),
      };
    }
    // A note keeps to the feature that was clicked.
    const place = placeNear({ ...offer, ends: offer.ends.slice(0, 1) }, view, at, map, isFree);
    // An ordinate joins the row that its side already has.
    const inRow = map.dimensions.find(
      (own) => own.view === view.name && own.flat.type === 'ordinate' && own.place?.side === place.side,
    );
    if (offer.flat.type === 'ordinate' && inRow) place.offset = inRow.place?.offset;
    return {
      hint,
      kind,
      ghost: { sketches: [{ origin: view.origin, sketch: sketchAt(offer, view, place) }] },
      // A double click on a feature must not drop its note on it.
      finish: snap
        ? undefined
        : (edit) => ({ entry: edit.addDimension(offer, { ...place, shift: place.shift || undefined }) }),
    };
  },
};

/** As in CAD programs: above or below two points a length is level, beside them upright, and elsewhere aligned. */
function fitnessOf({ flat, spec }: Offer, at: Point): number {
  if (flat.type === 'note' || spec.diameter) return Number.MAX_VALUE;
  if (flat.type === 'angle') {
    const [from, to] = [flat.from, flat.to].map((end) => plane.towards(flat.vertex, end));
    return plane.dot(plane.towards([0, 0], plane.moved(from, to, 1)), plane.towards(flat.vertex, at));
  }
  if (!spec.along) return Number.MIN_VALUE;
  const beyond = (way: Point): number => {
    const [from, to, own] = [flat.from, flat.to, at].map((point) => plane.dot(point, way));
    return Math.max(0, Math.min(from, to) - own, own - Math.max(from, to));
  };
  return beyond(plane.leftTurn(flat.along)) - 2 * beyond(flat.along);
}
