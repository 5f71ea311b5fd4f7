import { expect, test } from 'vitest';
import { corpusPath, hasCorpus } from '../support/corpus.js';
import { workspace } from '../support/workspace.js';
import { measureAccuracy, overlayPath } from './accuracy.js';
import { writeOverlay } from './overlay.js';

const LEAST_FOUND_FROM_STEP_PERCENT = 99;
const MOST_FALSE_PERCENT = { step: 1, coarse: 0.5, fine: 0.2 };

/** This plate's countersinks pass through its pocket's faces. We draw the crossings, of which OpenCascade knows nothing. */
const CROSSINGS_IN_STL_PERCENT = { 'parts/motor-plate.step': 1.6 };

/** The least percentage found from either of each file's STLs. Tidying drops a little, and a few faint borders leave no trace in a mesh. */
const LEAST_FOUND_FROM_STL_PERCENT = {
  'assemblies/belt-tightener.step': 99.3,
  'assemblies/sheet-mould.step': 99.5,
  'parts/barrel-flange.step': 99.5,
  'parts/motor-plate.step': 99.5,
  'parts/nist-ctc-01-ap242.step': 99.5,
  'parts/nist-ctc-03-inch.step': 99.5,
  'parts/nist-ctc-04.step': 99,
  'parts/nist-ctc-05-inch.step': 98.5,
  'parts/thumbwheel-drive-screw.step': 99.5,
  'step/Amazing Hand Parts - Gimbal.step': 99.5,
  'step/box_sides.STEP': 98,
  'step/featuretype.STEP': 99.5,
  'step/linbearhouse.step': 99.5,
  'step/Rotation_Pitch_SO101.step': 99.5,
  'step/transmission_pulley_at3_t10_center.STEP': 99.5,
};

test.skipIf(!hasCorpus).each(Object.entries(LEAST_FOUND_FROM_STL_PERCENT))(
  "%s has OpenCascade's lines",
  async (file, leastFromStl) => {
    const [measured] = await measureAccuracy(corpusPath(file), ['iso'], workspace().folder);
    for (const source of ['step', 'coarse', 'fine'] as const) {
      const { foundPercent, falsePercent } = measured[source];
      const [least, most] = [
        source === 'step' ? LEAST_FOUND_FROM_STEP_PERCENT : leastFromStl,
        MOST_FALSE_PERCENT[source] + (source === 'step' ? 0 : (CROSSINGS_IN_STL_PERCENT[file] ?? 0)),
      ];
      const overlay = overlayPath(file, 'iso', source);
      if (foundPercent < least || falsePercent > most) await writeOverlay(overlay, measured[source]);
      expect.soft(foundPercent, `Found, red in ${overlay}`).toBeGreaterThanOrEqual(least);
      expect.soft(falsePercent, `False, blue in ${overlay}`).toBeLessThanOrEqual(most);
    }
  },
);
