import { grouped } from '../../../mesh/grouped.js';
import { type DimensionSpec, FEATURE_KEYS, type Landmarks } from '../../../spec/drawing.js';
import { withoutUnset } from '../../../spec/without-unset.js';
import type { ViewBasis } from '../../../stage/camera/views.js';
import type { Measure, Numbers } from '../measure.js';
import { newFeatureWarnings, type Resolved, splitLengths } from '../revision/gaps.js';
import { quoted } from './entries.js';
import { type Measured, Measurer } from './measurer.js';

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
  const measurer = new Measurer({ features, parts }, numbers, specs, landmarks);
  const { revision, slack } = measurer.setting;
  const [resolved, warnings]: [Resolved[], string[]] = [[], []];
  for (const [index, entry] of specs.entries()) {
    const name = entry.in ?? [...bases.keys()][0];
    const basis = bases.get(name);
    const wording = basis && { features, numbers, name, basis };
    if (!wording) continue;
    const found = measurer.measure(entry, wording);
    if (typeof found === 'string') warnings.push(`Dimension ${index + 1}, ${quoted(entry)}, is left out: ${found}.`);
    else resolved.push({ measure: { ...found, spec: merged(found.spec, entry), entry: index }, entry, wording });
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
  const set = withoutUnset(measured);
  // The `diameter` of a hole has become a `hole`.
  const kept = Object.entries(written).filter(([key]) => !FEATURE_KEYS.some((own) => own === key));
  return { ...set, ...Object.fromEntries(kept), ...set };
}
