import { Vector3 } from 'three';
import { findFeatures } from '../../../cad/features/index.js';
import type { Features } from '../../../cad/features/types.js';
import { type DimensionSpec, FEATURE_KEYS, type Landmarks } from '../../../spec/drawing.js';
import { once } from '../../../spec/once.js';
import type { Vec3 } from '../../../spec/parameters.js';
import type { ViewBasis } from '../../../stage/camera/views.js';
import type { Measure, Numbers } from '../measure.js';
import { savedPoint, type Wording, writerOf } from '../wording/context.js';
import { slackOf } from './landmarks.js';
import { angleFor, lengthFor, type Setting, tableFor } from './lengths.js';
import { noteFor, takenBy } from './notes.js';
import { Revision } from './revision.js';
import { boxOf, type PlacedPart, Snapper } from './snap.js';
import { type Target, targetsOf } from './targets.js';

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
): { measures: Measure[]; warnings: string[] } {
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

  const [measures, warnings]: [Measure[], string[]] = [[], []];
  for (const [index, spec] of specs.entries()) {
    const name = spec.in ?? [...bases.keys()][0];
    const basis = bases.get(name);
    const found = basis
      ? measure(spec, { features, numbers, name, basis })
      : `the views are ${[...bases.keys()].join(', ')}`;
    if (typeof found === 'string') warnings.push(`Dimension ${index + 1}, ${quoted(spec)}, is left out: ${found}.`);
    else measures.push({ ...found, spec: { ...spec, ...withoutUnset(found.spec) } });
  }
  const isNoted = (group: Target[]): boolean =>
    measures.some(({ spec }) =>
      FEATURE_KEYS.some((key) => {
        const point = spec[key] && new Vector3(...spec[key]);
        return point && (key === 'holeTable' ? group[0].hole : group.some((own) => own.distanceTo(point) < slack));
      }),
    );
  for (const group of revision?.added ?? []) {
    const [{ kind, at, size, hole }] = group;
    const key = kind === 'boss' ? 'diameter' : kind;
    if (['centre', 'radius', 'chamfer'].includes(kind) || hole?.isBore || isNoted(group)) continue;
    warnings.push(
      `The model has a new ${kind === 'diameter' ? 'step' : kind} of size ${writerOf({ numbers })(size)}, which no dimension gives. ` +
        `Add ${quoted({ [key]: savedPoint(at, numbers) })}, or delete the dimensions to have them all chosen again.`,
    );
  }
  return { measures, warnings };
}

const withoutUnset = (spec: DimensionSpec): DimensionSpec =>
  Object.fromEntries(Object.entries(spec).filter(([, value]) => value !== undefined));

/** That of a note. */
export const pointOf = (spec: DimensionSpec): Vec3 => FEATURE_KEYS.map((key) => spec[key]).find(Boolean) as Vec3;

/** Its view and its points, as a scene file has them. */
export function quoted(spec: DimensionSpec): string {
  const points = ([...FEATURE_KEYS, 'vertex', 'from', 'to'] as const).flatMap((key) =>
    spec[key] ? `${key}: [${spec[key].join(', ')}]` : [],
  );
  return `{ ${[...(spec.in ? [`in: ${spec.in}`] : []), ...points].join(', ')} }`;
}
