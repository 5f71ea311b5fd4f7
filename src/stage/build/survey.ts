import { Vector3 } from 'three';
import type { Move, Step } from '../../assembly/types.js';
import { grouped } from '../../mesh/grouped.js';
import { type Placed, placedIn, type Sightlines } from './sightlines.js';

/** How well one view shows one move. Each is from 0 to 1. */
export interface Sight {
  /** The share of the piece that can be seen where it stands off. */
  piece: number;
  /** What would be seen of it half way into its seat, against the most that any view would show. */
  seat: number;
  /** The size of its picture, against the largest in any view. */
  breadth: number;
}

/** A step from every side that is tried. */
export interface Survey {
  /** By view, then by move. */
  sights: Sight[][];
  /** Bodies that are drawn see-through, since the step's pieces go inside them. */
  ghosts: number[];
  /** All the others. */
  opaque: Placed[];
}

/** A piece is plain to see from the first share on, and lost under the second. */
export const SHARES = { plain: 0.7, lost: 0.35 };
/** Where no view shows this share of a piece at its seat, the samples say little of which is better. */
const TELLING = 0.2;
/** Fewer lost pieces than this get an inset instead, if one view shows them all. */
const MANY_LOST = 3;
const MOST_GHOSTS = 2;

export const opaqueIn = (step: Step, ghosts: number[]): Placed[] =>
  placedIn(step).filter(({ body }) => !ghosts.includes(body));

/** `toViewers` has a direction for each view. Only the first `usual` of them are compared with each other. */
export function surveyStep(step: Step, sightlines: Sightlines, toViewers: Vector3[], usual: number): Survey {
  const surveyOf = (ghosts: number[]): Survey => {
    const opaque = opaqueIn(step, ghosts);
    const sights = toViewers.map((toViewer) =>
      step.moves.map((move) => {
        const shareAt = (offset: Vector3): number => sightlines.seen(move, offset, toViewer, opaque).share;
        const breadth = sightlines
          .samplesOf(move.piece)
          .reduce((sum, { normal }) => sum + Math.abs(normal.dot(toViewer)), 0);
        if (move.path.length === 0) return { piece: shareAt(new Vector3()), seat: 0, breadth };
        const halfIn = move.direction
          .clone()
          .multiplyScalar(Math.min(move.clear, move.path[move.path.length - 1].length()) / 2);
        return { piece: shareAt(move.path[0]), seat: shareAt(halfIn), breadth };
      }),
    );
    for (const index of step.moves.keys()) {
      const broadest = Math.max(...sights.slice(0, usual).map((own) => own[index].breadth));
      for (const own of sights) own[index].breadth = own[index].breadth / broadest || 1;
      const best = Math.max(...sights.slice(0, usual).map((own) => own[index].seat));
      for (const own of sights) own[index].seat = Math.min(1, 1 - (best - own[index].seat) / Math.max(best, TELLING));
    }
    return { sights, ghosts, opaque };
  };
  /** In the view that loses the fewest. */
  const lostIn = ({ sights }: Survey): { lost: Move[]; toViewer: Vector3 } =>
    sights
      .slice(0, usual)
      .map((own, view) => ({
        lost: step.moves.filter((_, index) => own[index].piece < SHARES.lost),
        toViewer: toViewers[view],
      }))
      .reduce((best, other) => (other.lost.length < best.lost.length ? other : best));

  let survey = surveyOf([]);
  while (survey.ghosts.length < MOST_GHOSTS) {
    const { lost, toViewer } = lostIn(survey);
    const showsAll = (own: Sight[]): boolean =>
      lost.every((move) => own[step.moves.indexOf(move)].piece >= SHARES.lost);
    if (lost.length < MANY_LOST && survey.sights.slice(0, usual).some(showsAll)) break;
    const still = survey.opaque.filter(({ move }) => !move?.path.length);
    const hits = lost.flatMap((move) => sightlines.hidingPiece(move, toViewer, still));
    const [worst] = [...grouped(hits, ({ body }) => body)].sort((a, b) => b[1].length - a[1].length);
    const next = worst && surveyOf([...survey.ghosts, worst[0]]);
    if (!next || lostIn(next).lost.length > lost.length / 2) break;
    survey = next;
  }
  return survey;
}
