import { BORDER, firstKind, has, Kind, NO_KIND, SILHOUETTE } from '../kinds.js';
import type { Settings } from '../options.js';
import type { ProjectedTriangles, Traits } from '../project/projected-triangles.js';
import { type Segments, Side } from '../project/segments.js';
import { SMOOTH } from '../smooth/thresholds.js';
import { Spans } from '../spans.js';
import { type Steps, within } from '../steps.js';
import type { View } from '../view.js';
import { binTriangles } from './bins.js';
import { Flaw, possibleFlaw } from './flaws.js';
import { Occluders } from './occluders.js';
import { CRUMB, type Pieces } from './pieces.js';
import { SEAM_OFFSETS, SeamTest } from './seams.js';

/** How far beside a line the background is looked for, in tolerances. */
const PROBE = 3;
/** How far in from its ends a piece of a small part is judged, as a share of its way. */
const END_INSET = 0.1;
const SEGMENTS_PER_STEP = 4096;

/** Drafting leaves out hidden tangent edges, and guides have no hidden form. */
const NEVER_HIDDEN = (1 << Kind.tangent) | (1 << Kind.hatch) | (1 << Kind.trail);
const EDGES = (1 << Kind.sharp) | (1 << Kind.crease);

/**
 * Cuts the segments into outline, visible and hidden pieces of the wanted kinds, and adds those to `pieces`. Yields the
 * share that is done, and gives the `piercings` of `Occluders`.
 */
export function* resolveVisibility(
  view: View,
  surfaces: ProjectedTriangles,
  segments: Segments,
  settings: Settings,
  pieces: Pieces,
): Steps<number[]> {
  const { lineWidthPx } = settings;
  if (segments.count === 0) return [];
  const bins = yield* within(
    0,
    0.4,
    binTriangles(
      surfaces,
      segments,
      (PROBE + 2) * view.tolerancePx,
      Math.max(...SEAM_OFFSETS, SMOOTH.mostSlack) * lineWidthPx,
    ),
  );
  const occluders = new Occluders(view, surfaces, bins);
  const seams = new SeamTest(view, surfaces, bins, lineWidthPx);
  const cutter = new Cutter(view, occluders, seams, segments, settings, pieces);
  for (let start = 0; start < segments.count; start += SEGMENTS_PER_STEP) {
    cutter.cutRange(start, Math.min(segments.count, start + SEGMENTS_PER_STEP), surfaces);
    yield 0.4 + (0.6 * start) / segments.count;
  }
  return occluders.piercings;
}

class Cutter {
  private readonly hiddenSpans = new Spans();
  private readonly coveredSpans = new Spans();
  private readonly outlineSpans = new Spans();

  constructor(
    private readonly view: View,
    private readonly occluders: Occluders,
    private readonly seams: SeamTest,
    private readonly segments: Segments,
    private readonly settings: Settings,
    private readonly pieces: Pieces,
  ) {}

  cutRange(start: number, end: number, { roundingPx, traits }: ProjectedTriangles): void {
    for (let segment = start; segment < end; segment++) {
      const part = this.segments.parts[segment];
      this.occluders.roundingPx = roundingPx[part] + this.segments.slacksPx[segment];
      this.occluders.number = segment;
      this.occluders.part = part;
      this.cut(segment, this.settings.lineWidthPx > 0 ? traits[part] : undefined);
    }
  }

  private cut(segment: number, traits: Traits | undefined): void {
    const { segments, occluders, hiddenSpans, settings } = this;
    const given = segments.kindSets[segment];
    const flaw = segments.slacksPx[segment] > 0 ? Flaw.none : possibleFlaw(given, traits);
    const mayBeCrack = flaw === Flaw.crack;
    // A crack that turns out to be a real edge is part of a contour, and should join it.
    const kindSet = (mayBeCrack && given & BORDER ? given | SILHOUETTE : given) & settings.kinds;
    const openSides = has(settings.kinds, Kind.outline) ? segments.openSides[segment] : Side.none;
    if (kindSet === 0 && openSides === Side.none) return;
    // A small part has no lines within its contour.
    const isSmall = traits?.isSmall === true && segments.halfEdges[segment] >= 0;
    if (isSmall && segments.openSides[segment] === Side.none && this.isInner(segment, 0.5, Side.both)) return;
    for (let k = 0; k < 6; k++) occluders.segment[k] = segments.ends[6 * segment + k];
    this.cover(hiddenSpans, false);
    // On a scan, creases come and go along a contour, which should stay whole.
    const keepsEdge = !settings.edgesAsSilhouettes && !traits?.hasScan;
    const visibleKind = isSmall ? Kind.silhouette : firstKind((keepsEdge && kindSet & EDGES) || kindSet);
    const hiddenSet = settings.hidden && !mayBeCrack && segments.slacksPx[segment] === 0 ? kindSet & ~NEVER_HIDDEN : 0;
    const hiddenKind = firstKind(hiddenSet & EDGES || hiddenSet);
    for (let run = 0; run <= 2 * hiddenSpans.count; run++) {
      const start = hiddenSpans.cut(run);
      const end = hiddenSpans.cut(run + 1);
      if (end <= start) continue;
      if (run % 2 === 1) {
        this.emit(segment, start, end, hiddenKind, true);
        continue;
      }
      if (flaw !== Flaw.none && this.seams.runsAcross(segments.ends, 6 * segment, (start + end) / 2, !mayBeCrack))
        continue;
      if (openSides === Side.none) this.emit(segment, start, end, visibleKind, false);
      else this.cutOutline(segment, start, end, visibleKind, openSides, isSmall);
    }
  }

  /** A visible piece is outline wherever a parallel just beside it runs over empty background. */
  private cutOutline(
    segment: number,
    start: number,
    end: number,
    kind: number,
    openSides: number,
    isSmall: boolean,
  ): void {
    const { coveredSpans, outlineSpans } = this;
    const { ends } = this.segments;
    const probe = this.occluders.segment;
    const at = 6 * segment;
    const dx = ends[at + 3] - ends[at];
    const dy = ends[at + 4] - ends[at + 1];
    // The outline of a smooth shape is that of its facets, so a contour that runs along it only repeats it.
    const slackPx = this.segments.slacksPx[segment];
    const outline = slackPx > 0 ? NO_KIND : Kind.outline;
    const offset = (PROBE * this.view.tolerancePx + slackPx) / Math.sqrt(dx * dx + dy * dy);
    outlineSpans.reset(0);
    let isBackgroundLeft = false;
    for (let side: number = Side.left; side <= Side.right; side++) {
      if (!(openSides & side)) continue;
      const step = side === Side.left ? offset : -offset;
      probe[0] = ends[at] + start * dx - step * dy;
      probe[1] = ends[at + 1] + start * dy + step * dx;
      probe[3] = ends[at] + end * dx - step * dy;
      probe[4] = ends[at + 1] + end * dy + step * dx;
      this.cover(coveredSpans, true);
      for (let run = 0; run <= 2 * coveredSpans.count; run += 2) {
        if (coveredSpans.cut(run + 1) > coveredSpans.cut(run))
          outlineSpans.add(coveredSpans.cut(run), coveredSpans.cut(run + 1));
      }
      if (side === Side.left) isBackgroundLeft = outlineSpans.count > 0;
    }
    for (let run = 0; run <= 2 * outlineSpans.count; run++) {
      if (outlineSpans.cut(run + 1) <= outlineSpans.cut(run)) continue;
      // An outline runs with the background on its left.
      const turn = run % 2 === 1 && !isBackgroundLeft ? 1 : 0;
      const first = outlineSpans.cut(run + turn);
      const last = outlineSpans.cut(run + 1 - turn);
      const from = (1 - first) * start + first * end;
      const to = (1 - last) * start + last * end;
      const inset = END_INSET * (to - from);
      const mayBeInner = isSmall && run % 2 === 0;
      if (mayBeInner && this.isInner(segment, from + inset, openSides) && this.isInner(segment, to - inset, openSides))
        continue;
      this.emit(segment, from, to, run % 2 ? outline : kind, false, kind);
    }
  }

  /** Whether the segment's own part shows on these sides of it, at this share of its way. */
  private isInner(segment: number, share: number, sides: number): boolean {
    const { ends, parts } = this.segments;
    const offsetPx = PROBE * this.view.tolerancePx;
    return (
      (sides === Side.right || this.seams.partBeside(ends, 6 * segment, share, offsetPx) === parts[segment]) &&
      (sides === Side.left || this.seams.partBeside(ends, 6 * segment, share, -offsetPx) === parts[segment])
    );
  }

  private cover(spans: Spans, atAnyDepth: boolean): void {
    const { segment } = this.occluders;
    const lengthPx = Math.sqrt((segment[3] - segment[0]) ** 2 + (segment[4] - segment[1]) ** 2);
    const crumb = Math.min(0.5, (CRUMB * this.view.tolerancePx) / lengthPx);
    spans.reset(crumb);
    this.occluders.cover(spans, atAnyDepth);
    spans.tidy(crumb);
  }

  private emit(
    segment: number,
    start: number,
    end: number,
    kind: number,
    hidden: boolean,
    innerKind: number = kind,
  ): void {
    if (kind !== NO_KIND) this.pieces.add(this.segments, segment, start, end, kind, hidden, innerKind);
  }
}
