import { Vector3 } from 'three';
import { findFeatures } from '../../../cad/features/index.js';
import type { Features } from '../../../cad/features/types.js';
import type { DimensionSpec, Landmarks } from '../../../spec/drawing.js';
import type { Measure, Numbers } from '../measure.js';
import { slackOf } from '../revision/landmarks.js';
import { Revision } from '../revision/revision.js';
import type { Wording } from '../wording/context.js';
import { keyOf, pointOf } from './entries.js';
import { angleFor, lengthFor, type Setting, tableFor } from './lengths.js';
import { noteFor, takenBy } from './notes.js';
import { boxOf, type PlacedPart, Snapper } from './snap.js';
import { type Target, targetsOf } from './targets.js';

/** What the dimensions measure. An assembly's features are only those of the whole, so its parts are asked too. */
export interface Measured {
  features: Features;
  parts: PlacedPart[];
}

/** A note on an assembly is tried on so many of the parts whose boxes hold its point, the smallest first. */
const MOST_PARTS_TRIED = 6;

const ownFeatures = new WeakMap<PlacedPart, { features: Features; targets: Target[] }>();

function ownOf(part: PlacedPart): { features: Features; targets: Target[] } {
  const features = ownFeatures.get(part)?.features ?? findFeatures(part.geometry, part.matrix);
  const own = ownFeatures.get(part) ?? { features, targets: targetsOf(features).flat() };
  ownFeatures.set(part, own);
  return own;
}

/** Finds on the model what an entry of a scene file points at, and words it. */
export class Measurer {
  readonly setting: Setting;
  readonly #parts: PlacedPart[];

  /** `specs` are all the file's entries, and `landmarks` those of the model that they were saved for. */
  constructor({ features, parts }: Measured, numbers: Numbers, specs: DimensionSpec[] = [], landmarks?: Landmarks) {
    const groups = targetsOf(features);
    const [targets, slack] = [groups.flat(), slackOf(features, numbers)];
    const revision = landmarks && new Revision(features, landmarks, numbers, groups);
    const taken = takenBy(specs, targets, slack);
    this.setting = { targets, taken, slack, revision, snapper: new Snapper(features, parts, targets, taken, slack) };
    this.#parts = parts;
  }

  /** Or else why there is nothing to measure. If `isStrict`, a note's point must be on or in its feature. */
  measure(spec: DimensionSpec, wording: Wording, isStrict: boolean = false): Measure | string {
    const [setting, parts] = [this.setting, this.#parts];
    if (spec.holeTable) return tableFor(new Vector3(...spec.holeTable), setting, wording);
    const key = keyOf(spec);
    if (!key) return spec.vertex ? angleFor(spec, setting, wording) : lengthFor(spec, setting, wording);
    const point = new Vector3(...pointOf(spec));
    const isPlaced = Array.isArray(spec.offset);
    const note = noteFor(key, point, setting, wording, { isStrict: isStrict || parts.length > 1, isPlaced });
    if (typeof note !== 'string' || parts.length < 2 || setting.revision?.featureAt(point, ['hole'])) return note;
    const holders = parts
      .map((part) => ({ part, box: boxOf(part) }))
      .filter(({ box }) => box.distanceToPoint(point) < box.min.distanceTo(box.max) / 20)
      .sort((a, b) => a.box.min.distanceTo(a.box.max) - b.box.min.distanceTo(b.box.max))
      .slice(0, MOST_PARTS_TRIED);
    for (const mustTouch of isStrict ? [true] : [true, false]) {
      for (const { part } of holders) {
        const own = ownOf(part);
        const within = { ...setting, ...own, revision: undefined };
        const found = noteFor(key, point, within, { ...wording, ...own }, { isStrict: mustTouch, isPlaced });
        if (typeof found !== 'string') return found;
      }
    }
    return note;
  }
}
