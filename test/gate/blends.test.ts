import { expect, test } from 'vitest';
import { workspace } from '../support/workspace.js';
import { measureStlAccuracy, overlayPath } from './accuracy.js';
import { BLENDED_PARTS, blendedPart } from './blended-parts.js';
import { writeOverlay } from './overlay.js';

const LEAST_FOUND_PERCENT = 95;
const MOST_FALSE_PERCENT = 2;

test.each(BLENDED_PARTS.map((name, k) => [name, 11 + k] as const))(
  "the STLs of a %s (seed %i) have OpenCascade's lines",
  async (name, seed) => {
    const measured = await measureStlAccuracy(blendedPart(name, seed), workspace().folder);
    for (const [source, accuracy] of Object.entries(measured)) {
      const { foundPercent, falsePercent } = accuracy;
      const overlay = overlayPath(name, 'iso', source);
      if (foundPercent < LEAST_FOUND_PERCENT || falsePercent > MOST_FALSE_PERCENT)
        await writeOverlay(overlay, accuracy);
      expect.soft(foundPercent, `Found, red in ${overlay}`).toBeGreaterThanOrEqual(LEAST_FOUND_PERCENT);
      expect.soft(falsePercent, `False, blue in ${overlay}`).toBeLessThanOrEqual(MOST_FALSE_PERCENT);
    }
  },
  240_000,
);
