import { Box3, Vector3 } from 'three';
import type { LandmarkKind } from '../../../spec/drawing.js';
import { isCentred, type Target } from '../author/targets.js';
import { CHANGE_COST, FOLLOW_REACH, SLIGHT_RESIZING } from '../author/thresholds.js';
import { bestOf, isAlong, sumOf } from '../directions.js';

/** A feature as it was when the dimensions were saved. */
export interface Mark {
  kind: LandmarkKind;
  size: number;
  axis?: Vector3;
  at: Vector3;
  /** Where it would be had it stayed, kept its distance from the nearest planes, or been stretched between them. */
  guesses: Vector3[];
}

interface Pair {
  mark: Mark;
  target: Target;
  distance: number;
}

/** What each feature has become. Groups of equals are matched first, the likeliest first, and then their members. */
export function matchFeatures(before: Mark[][], after: Target[][], diagonal: number, slack: number): Map<Mark, Target> {
  const isKin = (mark: Mark, target: Target): boolean =>
    mark.kind === target.kind && (!mark.axis || isAlong(mark.axis, target.axis));
  const offers = before.flatMap((marks) =>
    after
      .filter(([target]) => isKin(marks[0], target))
      .flatMap((targets) => {
        const [{ kind, size }, [target]] = [marks[0], targets];
        const pairs = pairUp(marks, targets, slack);
        const move = sumOf(pairs, (pair) => moveOf(pair.mark, pair.target)) / pairs.length;
        const isResized = Math.abs(size - target.size) > slack;
        const isRecounted = isCentred(kind) && marks.length !== targets.length;
        const overlaps = move < Math.max(size, target.size) / (isCentred(kind) ? 2 : 1);
        const resizing = isResized ? changeBetween(size, target.size) : 0;
        const isFar = move > FOLLOW_REACH * diagonal && resizing > SLIGHT_RESIZING;
        if (isResized && !overlaps && (isRecounted || !isCentred(kind) || isFar)) return [];
        const recounting = isRecounted ? changeBetween(marks.length, targets.length) : 0;
        // A turned step is known by its place alone.
        const change =
          kind === 'diameter' ? 0 : Number(isResized) / 2 + resizing + Number(isRecounted) / 4 + recounting;
        return [{ marks, targets, pairs, cost: move / diagonal + CHANGE_COST * change }];
      }),
  );
  const [matches, used] = [new Map<Mark, Target>(), new Set<unknown>()];
  const accept = ({ mark, target }: Pair): void => {
    matches.set(mark, target);
    used.add(target);
  };
  for (const { marks, targets, pairs } of offers.sort((a, b) => a.cost - b.cost)) {
    if (used.has(marks) || used.has(targets)) continue;
    used.add(marks).add(targets);
    pairs.forEach(accept);
  }
  // One that has left its group, by a change of size, is known by its place.
  const left = after.flat().filter((target) => !used.has(target));
  for (const mark of before.flat().filter((own) => !matches.has(own))) {
    const target = bestOf(
      left.filter((own) => !used.has(own) && isKin(mark, own)),
      (own) => -moveOf(mark, own),
    );
    if (target && moveOf(mark, target) < Math.max(mark.size, target.size) / 2) accept({ mark, target, distance: 0 });
  }
  return matches;
}

/** As a share of the greater. */
const changeBetween = (a: number, b: number): number => 1 - Math.min(a, b) / Math.max(a, b);

const moveOf = ({ guesses }: Mark, target: Target): number =>
  Math.min(...guesses.map((guess) => target.distanceTo(guess)));

/** Takes the guess that puts the most exactly on a target, and does the same with what that leaves. */
function pairUp(marks: Mark[], targets: Target[], slack: number): Pair[] {
  if (marks.length === 0 || targets.length === 0) return [];
  const layouts = marks[0].guesses.map((_, way) => marks.map(({ guesses }) => guesses[way]));
  if (marks.length === targets.length && isCentred(marks[0].kind))
    layouts.push(
      fittedTo(
        targets,
        marks.map(({ at }) => at),
        slack,
      ),
    );
  const isExact = ({ distance }: Pair): boolean => distance < slack;
  const tries = layouts.map((points) => nearestPairs(marks, points, targets));
  const most = Math.max(...tries.map((pairs) => pairs.filter(isExact).length));
  const best = bestOf(
    tries.filter((pairs) => pairs.filter(isExact).length === most),
    (pairs) => -sumOf(pairs, ({ distance }) => distance),
  ) as Pair[];
  if (most === 0) return best;
  const exact = best.filter(isExact);
  const done = new Set<unknown>(exact.flatMap(({ mark, target }) => [mark, target]));
  const isLeft = (own: unknown): boolean => !done.has(own);
  return [...exact, ...pairUp(marks.filter(isLeft), targets.filter(isLeft), slack)];
}

/** Moved and stretched into the targets' box, as a new pitch or a new bolt circle leaves them. */
function fittedTo(targets: Target[], points: Vector3[], slack: number): Vector3[] {
  const [from, to] = [points, targets.map(({ at }) => at)].map((own) => new Box3().setFromPoints(own));
  const [span, newSpan] = [from, to].map((box) => box.getSize(new Vector3()));
  const scale = newSpan.divide(span.max(new Vector3().setScalar(slack)));
  return points.map((point) => point.clone().sub(from.min).multiply(scale).add(to.min));
}

function nearestPairs(marks: Mark[], points: Vector3[], targets: Target[]): Pair[] {
  const taken = new Set<unknown>();
  return marks
    .flatMap((mark, at) => targets.map((target) => ({ mark, target, distance: target.distanceTo(points[at]) })))
    .sort((a, b) => a.distance - b.distance)
    .filter(({ mark, target }) => !taken.has(mark) && !taken.has(target) && taken.add(mark).add(target));
}
