import type { ViewEdge } from '../chain/path.js';
import { Kind, NO_KIND } from '../kinds.js';
import { Spans } from '../spans.js';
import { groupOf, kindOfGroup, type Pieces, partOfGroup } from '../visibility/pieces.js';
import { parameterNear, type ScreenCurve, ScreenEllipse } from './screen-curve.js';

/**
 * Where a pin fits its bore, the background shows between the chords of their two meshes. A stretch of an ellipse that
 * has background on both sides has none, so its pieces get the kind that they have where they are no outline.
 */
export function closeFits(pieces: Pieces, edgeOf: (piece: number) => ViewEdge): void {
  const { ends, groups, innerKinds } = pieces;
  const outlined = new Map<ScreenCurve, [forwards: Spans, backwards: Spans]>();
  const suspects: { piece: number; middle: number; opposite: Spans }[] = [];
  for (let piece = 0; piece < pieces.count; piece++) {
    const curve = kindOfGroup(groups[piece]) === Kind.outline && edgeOf(piece).curve;
    if (!(curve instanceof ScreenEllipse)) continue;
    const from = curve.parameterOf(ends[6 * piece], ends[6 * piece + 1]);
    const to = parameterNear(curve, ends[6 * piece + 3], ends[6 * piece + 4], from);
    const ways = outlined.get(curve) ?? [new Spans(), new Spans()];
    outlined.set(curve, ways);
    ways[Number(to < from)].add(Math.min(from, to), Math.max(from, to));
    suspects.push({ piece, middle: (from + to) / 2, opposite: ways[Number(to >= from)] });
  }
  for (const { piece, middle, opposite } of suspects) {
    const isFit = [middle - 2 * Math.PI, middle, middle + 2 * Math.PI].some((angle) => opposite.covers(angle, angle));
    if (isFit && innerKinds[piece] !== NO_KIND)
      groups[piece] = groupOf(partOfGroup(groups[piece]), innerKinds[piece], false);
  }
}
