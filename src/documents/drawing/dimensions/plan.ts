import type { Vector3 } from 'three';
import type { Side } from '../../../spec/drawing.js';
import { isAlong, isSquareTo } from '../directions.js';
import type { Measure, Numbers } from '../measure.js';
import type { Subject } from '../subject.js';
import type { SheetView } from '../views/view.js';
import type { Wording } from '../wording/context.js';

/** Something that the sheet has to tell. Views are chosen for the wants that they meet. */
export interface Want {
  /** What it is, in the plural, for a report. */
  kind: string;
  /** A view is worth adding for a gain of `WORTH_A_VIEW`. */
  weight: number;
  /** From 0, if the view cannot tell it, to 1. */
  fitness(view: SheetView): number;
  give(view: SheetView, plan: Plan): void;
}

export const WORTH_A_VIEW = 1.6;
/** Of what no sheet may lack. */
export const ESSENTIAL = 10;

/** A place along one axis of the frame, which one dimension must fix. */
export interface Station {
  axis: number;
  at: number;
  view: SheetView;
  /** Where an extension line may start. */
  points: Vector3[];
  isCentre: boolean;
  weight: number;
}

/** Two stations whose distance is a size in its own right. */
export interface Link {
  from: Station;
  to: Station;
  /** `pitch` fixes `between` too. One that is `known` is told by a note, and `optional` gives way to ordinates. */
  kind: 'overall' | 'size' | 'pitch' | 'known' | 'optional';
  between?: Station[];
  side?: Side;
}

/** What the wants have asked for. */
export class Plan {
  readonly measures: Measure[] = [];
  readonly stations: Station[] = [];
  readonly links: Link[] = [];

  constructor(
    readonly subject: Subject,
    readonly numbers: Numbers,
  ) {}

  wordingIn({ name, basis }: SheetView): Wording {
    return { features: this.subject.features, numbers: this.numbers, name, basis };
  }

  /** Those of the frame that run level or upright in a view. */
  axesIn({ basis: { right, up } }: SheetView): number[] {
    return [0, 1, 2].filter((axis) => [right, up].some((side) => isAlong(side, this.subject.features.frame[axis])));
  }

  station(view: SheetView, axis: number, points: Vector3[], weight: number, isCentre: boolean = false): Station {
    const station = { axis, at: points[0].dot(this.subject.features.frame[axis]), view, points, isCentre, weight };
    this.stations.push(station);
    return station;
  }

  /** Fixes a point in both directions of a view. */
  locate(view: SheetView, point: Vector3, weight: number, isCentre: boolean = true): Station[] {
    return this.axesIn(view).map((axis) => this.station(view, axis, [point], weight, isCentre));
  }
}

export const showsTrue = (view: SheetView, direction: Vector3): boolean => isSquareTo(view.basis.back, direction);
