import { Vector3 } from 'three';
import { findFeatures } from '../../../cad/features/index.js';
import type { Features } from '../../../cad/features/types.js';
import { grouped } from '../../../mesh/grouped.js';
import { type DimensionSpec, FEATURE_KEYS, type Landmarks } from '../../../spec/drawing.js';
import { once } from '../../../spec/once.js';
import type { ViewBasis } from '../../../stage/camera/views.js';
import type { Measure, Numbers } from '../measure.js';
import type { Wording } from '../wording/context.js';
import { pointOf, quoted } from './entries.js';
import { newFeatureWarnings, type Resolved, splitLengths } from './gaps.js';
import { slackOf } from './landmarks.js';
import { angleFor, lengthFor, type Setting, tableFor } from './lengths.js';
import { noteFor, takenBy } from './notes.js';
import { Revision } from './revision.js';
import { boxOf, type PlacedPart, Snapper } from './snap.js';
import { targetsOf } from './targets.js';

/** What the dimensions measure. An assembly's features are only those of the whole, so its parts are asked too. */
export interface Measured {
  features: Features;
  parts: PlacedPart[];
}

/** A note on an assembly is tried on so many of the parts whose boxes hold its point, the smallest first. */
const MOST_PARTS_TRIED = 6;

/**
 * Measures the scene file's dimensions on the model. `bases` are the views by name, the default first. With the
 * `landmarks` of the model that they were saved for, each follows its feature to where that is now.
 */
export function resolveDimensions(
  specs: DimensionSpec[],
  { features, parts }: Measured,
  bases: Map<string, ViewBasis>,
  numbers: Numbers,
  landmarks?: Landmarks,
): { measures: Measure[]; warnings: string[]; isRevised: boolean } {
  const groups = targetsOf(features);
  const [targets, slack] = [groups.flat(), slackOf(features, numbers)];
  const revision = landmarks && new Revision(features, landmarks, numbers, groups);
  const taken = takenBy(specs, targets, slack);
  const setting: Setting = {
    targets,
    taken,
    slack,
    revision,
    snapper: new Snapper(features, parts, targets, taken, slack),
  };
  const ownOf = once(({ geometry, matrix }: PlacedPart) => {
    const own = findFeatures(geometry, matrix);
    return { features: own, targets: targetsOf(own).flat() };
  });

  function measure(spec: DimensionSpec, wording: Wording): Measure | string {
    if (spec.holeTable) return tableFor(new Vector3(...spec.holeTable), setting, wording);
    const key = FEATURE_KEYS.find((own) => spec[own]);
    if (!key) return spec.vertex ? angleFor(spec, setting, wording) : lengthFor(spec, setting, wording);
    const point = new Vector3(...pointOf(spec));
    const note = noteFor(key, point, setting, wording, parts.length > 1);
    if (typeof note !== 'string' || parts.length < 2 || revision?.featureAt(point, ['hole'])) return note;
    const holders = parts
      .map((part) => ({ part, box: boxOf(part) }))
      .filter(({ box }) => box.distanceToPoint(point) < box.min.distanceTo(box.max) / 20)
      .sort((a, b) => a.box.min.distanceTo(a.box.max) - b.box.min.distanceTo(b.box.max))
      .slice(0, MOST_PARTS_TRIED);
    for (const isStrict of [true, false]) {
      for (const own of holders.map(({ part }) => ownOf(part))) {
        const found = noteFor(
          key,
          point,
          { ...setting, ...own, revision: undefined },
          { ...wording, ...own },
          isStrict,
        );
        if (typeof found !== 'string') return found;
      }
    }
    return note;
  }

  const [resolved, warnings]: [Resolved[], string[]] = [[], []];
  for (const [index, entry] of specs.entries()) {
    const name = entry.in ?? [...bases.keys()][0];
    const basis = bases.get(name);
    const wording = basis && { features, numbers, name, basis };
    if (!wording) continue;
    const found = measure(entry, wording);
    if (typeof found === 'string') warnings.push(`Dimension ${index + 1}, ${quoted(entry)}, is left out: ${found}.`);
    else resolved.push({ measure: { ...found, spec: merged(found.spec, entry) }, entry, wording });
  }
  for (const [name, own] of grouped(specs, (entry) => entry.in)) {
    if (name === undefined || bases.has(name)) continue;
    const views = [...bases.keys()].join(', ');
    warnings.push(
      `There is no view "${name}", so its dimensions (${own.length}) are left out. The views are ${views}.`,
    );
  }
  const isRevised = revision?.isChanged ?? false;
  const measures = resolved.map((own) => own.measure);
  if (revision && isRevised) measures.push(...splitLengths(resolved, revision, slack));
  if (revision) warnings.push(...newFeatureWarnings(measures, revision, features.frame, numbers, slack));
  return { measures, warnings, isRevised };
}

/** The points where they now are, and then the author's words and place. */
function merged(measured: DimensionSpec, written: DimensionSpec): DimensionSpec {
  const set = Object.fromEntries(Object.entries(measured).filter(([, value]) => value !== undefined));
  return { ...set, ...written, ...set };
}
