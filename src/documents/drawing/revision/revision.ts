import { Vector3 } from 'three';
import type { Features, Level } from '../../../cad/features/types.js';
import type { LandmarkKind, Landmarks } from '../../../spec/drawing.js';
import { isCentred, type Target, targetsOf } from '../author/targets.js';
import { bestOf, distanceAcross, isAlong, isSquareTo, offsetBy } from '../directions.js';
import type { Numbers } from '../measure.js';
import { slackOf } from './landmarks.js';
import { type Mark, matchFeatures } from './matching.js';
import { diagonalOf, StationMap, stationsOf } from './stations.js';

/** Where a saved point has gone. Unless `isExact`, it is only a guess, and has yet to snap. */
export type Followed = { point: Vector3; isExact: boolean; target?: Target } | 'lost';

/** The model as its landmarks say it was, matched with the model as it is. */
export class Revision {
  /** The groups of features that it did not have. */
  readonly added: Target[][];
  /** The flat faces that it did not have, the largest first. */
  readonly addedLevels: Level[];
  readonly isChanged: boolean;
  readonly #maps: StationMap[];
  readonly #groups: Mark[][];
  readonly #matches: Map<Mark, Target>;
  readonly #slack: number;

  constructor(
    private readonly features: Features,
    landmarks: Landmarks,
    numbers: Numbers,
    targets: Target[][] = targetsOf(features),
  ) {
    const slack = slackOf(features, numbers);
    const before = [landmarks.x, landmarks.y, landmarks.z].map((own) => own.toSorted((a, b) => a - b));
    this.#slack = slack;
    const stations = stationsOf(features);
    this.#maps = stations.map((after, axis) => new StationMap(before[axis], after, slack));
    this.#groups = landmarks.features.map(({ kind, size, axis, at: points }) =>
      points.map((given) => {
        const at = new Vector3(...given);
        // A step lies between its shoulders, wherever those have gone.
        const stretched = this.#moved(at, 'stretched');
        const guesses = kind === 'diameter' ? [stretched] : [at, this.#moved(at, 'carried'), stretched];
        return { kind, size, axis: axis && new Vector3(...axis).normalize(), at, guesses };
      }),
    );
    this.#matches = matchFeatures(this.#groups, targets, diagonalOf(features), slack);
    const matched = new Set(
      [...this.#matches].filter(([mark, { size }]) => this.#isLike(mark, size)).map(([, own]) => own),
    );
    this.added = targets.filter((group) => !group.some((target) => matched.has(target)));
    this.addedLevels = features.levels
      .filter(
        ({ axis, at }) => stations[axis].some((own) => Math.abs(own - at) < slack) && !this.#maps[axis].leadsTo(at),
      )
      .sort((a, b) => b.area - a.area);
    this.isChanged =
      [...this.#matches].some(([mark, { size }]) => Math.abs(size - mark.size) > slack) ||
      before.some((own, axis) =>
        own.some((at) => !(Math.abs((this.#maps[axis].at(at)?.to ?? Infinity) - at) < slack)),
      ) ||
      this.#groups.flat().some((mark) => !((this.#matches.get(mark)?.distanceTo(mark.at) ?? Infinity) < slack));
  }

  /** What has become of the feature that a note pointed at, or of its equals. Unset if there was none there. */
  featureAt(point: Vector3, kinds: LandmarkKind[]): Followed | undefined {
    const isOn = ({ kind, at, axis, size }: Mark): boolean =>
      kinds.includes(kind) &&
      (axis ? distanceAcross(point, at, axis) < size / 2 + this.#slack : at.distanceTo(point) < this.#slack);
    const mark = bestOf(this.#groups.flat().filter(isOn), ({ at }) => -at.distanceTo(point));
    if (!mark) return undefined;
    // A note speaks for a group, and stays with the most of it.
    const targets = this.#groupOf(mark).flatMap((own) => this.#matches.get(own) ?? []);
    const own = this.#matches.get(mark);
    const shareOf = (target: Target): number =>
      targets.filter(({ size }) => Math.abs(size - target.size) < this.#slack).length +
      Number(Math.abs(target.size - mark.size) < this.#slack) / 2 +
      Number(target === own) / 4;
    const target = bestOf(targets, shareOf);
    return target ? { point: this.#moved(point, 'stretched'), isExact: true, target } : 'lost';
  }

  /** Of the end of a length in a direction, or of any point. */
  follow(point: Vector3, along?: Vector3): Followed {
    const guess = this.#moved(point, 'stretched');
    const marks = this.#groups
      .flat()
      .filter(
        ({ axis, at }) => axis && !(along && isAlong(axis, along)) && distanceAcross(point, at, axis) < this.#slack,
      )
      .sort((a, b) => a.at.distanceTo(point) - b.at.distanceTo(point));
    const target = marks.map((mark) => this.#matches.get(mark) ?? this.#standInFor(mark, along)).find(Boolean);
    if (target) {
      const { at, axis } = target;
      const isAtMouth = marks[0].at.distanceTo(point) < this.#slack && this.#matches.get(marks[0]) === target;
      const depth = isAtMouth && !this.#isFlipped(marks[0], target) ? 0 : guess.clone().sub(at).dot(axis);
      return { point: offsetBy(at, axis, depth), isExact: !along || Math.abs(along.dot(axis)) < 1e-6, target };
    }
    const axis = along ? this.features.frame.findIndex((own) => isAlong(own, along)) : -1;
    const station = along && this.#maps[axis]?.at(point.dot(this.features.frame[axis]));
    if (station ? station.to === undefined : marks.length > 0) return 'lost';
    return { point: guess, isExact: Boolean(station) };
  }

  /** The features that had their axes at this place along a direction, as they are now. */
  formerlyAt(place: number, along: Vector3): Target[] {
    return [...this.#matches]
      .filter(([{ axis, at }]) => axis && isSquareTo(axis, along) && Math.abs(at.dot(along) - place) < this.#slack)
      .map(([, target]) => target);
  }

  /** Where a cutting plane lies now. One that ran along the axes of features stays with the largest of them. */
  followPlane(normal: Vector3, at: number): number {
    const cut = [...this.#matches].filter(
      ([mark]) => mark.axis && isSquareTo(mark.axis, normal) && Math.abs(mark.at.dot(normal) - at) < this.#slack,
    );
    const [, target] = bestOf(cut, ([{ size }]) => size) ?? [];
    return (target?.at ?? this.#moved(normal.clone().multiplyScalar(at), 'stretched')).dot(normal);
  }

  #isFlipped({ axis }: Mark, target: Target): boolean {
    return Boolean(axis && axis.dot(target.axis) < 0);
  }

  /** Whether a feature of this size is what the mark's group has become, and has not merely split off from it. */
  #isLike(mark: Mark, size: number): boolean {
    const followed = isCentred(mark.kind) ? this.featureAt(mark.at, [mark.kind]) : undefined;
    return typeof followed !== 'object' || Math.abs((followed.target as Target).size - size) < this.#slack;
  }

  /** A length to one hole of a column serves the others too. */
  #standInFor(mark: Mark, along: Vector3 | undefined): Target | undefined {
    const mates = this.#groupOf(mark).filter(
      ({ at }) => along && Math.abs(at.dot(along) - mark.at.dot(along)) < this.#slack,
    );
    return mates.map((mate) => this.#matches.get(mate)).find(Boolean);
  }

  #groupOf(mark: Mark): Mark[] {
    return this.#groups.find((group) => group.includes(mark)) as Mark[];
  }

  #moved(point: Vector3, how: 'carried' | 'stretched'): Vector3 {
    return this.features.frame.reduce((moved, direction, axis) => {
      const [map, place] = [this.#maps[axis], point.dot(direction)];
      return moved.addScaledVector(direction, map.at(place)?.to ?? map[how](place));
    }, new Vector3());
  }
}
