import { printTable } from './support/measure.js';
import { withPage } from './support/page.js';

const SCENES = ['knot', 'meadow'];

console.log('An interactive frame at 1280×720, against a plain three.js frame of the same scene\n');
await withPage(new URL('pages/crayon.ts', import.meta.url), {}, async (call) => {
  const rows = [];
  for (const scene of SCENES) {
    const { plain, crayon } = await call<Record<string, number>>('timeScene', scene);
    rows.push({ scene, 'three.js, ms': plain, 'crayon, ms': crayon, ratio: crayon / plain });
  }
  printTable(rows);
});
