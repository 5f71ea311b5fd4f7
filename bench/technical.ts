import { printTable } from './support/measure.js';
import { withPage } from './support/page.js';

const WIDTHS_PX = [1, 4, 16];

const timesMs = await withPage(new URL('pages/technical.ts', import.meta.url), {}, (call) =>
  call<Record<string, number>>('timeOutlines', WIDTHS_PX),
);
console.log('An interactive technical frame of a knot of 32,000 vertices, at 1280×720');
printTable(
  WIDTHS_PX.map((width) => ({
    'Line width': `${width} px`,
    Inkwright: `${timesMs[width].toFixed(0)} ms`,
    'three with OutlinePass': `${timesMs.three.toFixed(0)} ms`,
    'Ours / theirs': (timesMs[width] / timesMs.three).toFixed(2),
  })),
);
