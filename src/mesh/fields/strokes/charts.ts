import { MathUtils, Vector3 } from 'three';
import type { DirectionField } from './directions.js';
import { addLine, LINE_FLOATS, lineProduct, strongestLine } from './lines.js';

/** A flat sheet of parallel strokes, projected through the model along `facing`. All three are unit vectors. */
export interface Chart {
  along: Vector3;
  across: Vector3;
  facing: Vector3;
}

/** Matches the shaders. */
export const MOST_CHARTS = 8;
/** The rest are kept for small faces that would otherwise see every chart edge on. */
const MOST_CHOSEN = 6;
const GOOD_SQUARENESS = 0.55;
const LEAST_SQUARENESS = 0.42;
/** A further chart brings further borders between strokes, and must raise the mean fit by this much. */
const LEAST_GAIN = 0.018;
const MOST_TILT = 0.9;
const MOST_SAMPLES = 400;
const MOST_CANDIDATES = 24;

/** From 0 to 1: how squarely the chart meets the surface at a vertex, and how nearly its strokes run the wanted way. */
export function fitOf({ across, facing }: Chart, { normals, directions }: DirectionField, vertex: number): number {
  const squareness = Math.abs(dotAt(normals, vertex, facing));
  // Strokes are where planes of equal `across` cut the surface, so only the part of it in the surface counts.
  const inSurface = 1 - dotAt(normals, vertex, across) ** 2;
  const astray = Math.min(Math.abs(dotAt(directions, vertex, across)) / Math.sqrt(Math.max(inSurface, 1e-6)), 1);
  // Where those planes touch the surface, strokes would close into rings.
  const openness = Math.min(inSurface * 4, 1);
  const facingFit = Math.min(squareness * (2 - squareness) * (0.75 + 0.25 * squareness), 3 * squareness * squareness);
  return facingFit * (1 - 0.55 * astray) * (0.5 + 0.5 * openness);
}

/** A few charts that between them fit the whole field: chosen greedily, then each moved to the middle of its share. */
export function chartsFor(field: DirectionField): Chart[] {
  const samples = samplesOf(field.areas);
  const stride = Math.ceil(samples.length / MOST_CANDIDATES);
  const candidates = samples.filter((_, at) => at % stride === 0).map((vertex) => chartAt(field, vertex));
  const fits = candidates.map((chart) => samples.map((vertex) => fitOf(chart, field, vertex)));
  let charts: Chart[] = [];
  let best = samples.map(() => 0);
  while (charts.length < MOST_CHOSEN) {
    const gains = fits.map((row) => row.reduce((sum, fit, at) => sum + Math.max(fit - best[at], 0), 0));
    // Rounding must not decide between equals, or a model's scale would.
    const most = Math.max(0, ...gains);
    if (most <= LEAST_GAIN * samples.length) break;
    const winner = gains.findIndex((gain) => gain > 0.999 * most);
    charts.push(candidates[winner]);
    best = best.map((fit, at) => Math.max(fit, fits[winner][at]));
  }
  for (let round = 0; round < 3; round++) charts = centred(charts, field, samples);

  // The last to be chosen make room, if no other way leaves a chart for every face.
  for (let kept = charts.length; ; kept--) {
    const all = charts.slice(0, kept);
    let worst = worstServed(all, field);
    for (; worst.squareness < GOOD_SQUARENESS && all.length < MOST_CHARTS; worst = worstServed(all, field)) {
      all.push(chartAt(field, worst.vertex));
    }
    if (worst.squareness > LEAST_SQUARENESS || kept === 0) return all;
  }
}

/** The vertex that sees even its squarest chart most nearly edge on. */
function worstServed(charts: Chart[], { areas, normals }: DirectionField): { vertex: number; squareness: number } {
  const worst = { vertex: 0, squareness: 1 };
  for (let vertex = 0; vertex < areas.length; vertex++) {
    let squareness = areas[vertex] > 0 ? 0 : 1;
    for (let at = 0; at < charts.length && squareness < worst.squareness; at++) {
      squareness = Math.max(squareness, Math.abs(dotAt(normals, vertex, charts[at].facing)));
    }
    if (squareness < worst.squareness) Object.assign(worst, { vertex, squareness });
  }
  return worst;
}

function dotAt(vectors: Float32Array, vertex: number, { x, y, z }: Vector3): number {
  return vectors[3 * vertex] * x + vectors[3 * vertex + 1] * y + vectors[3 * vertex + 2] * z;
}

function chartOf(facing: Vector3, along: Vector3): Chart {
  return { along, across: new Vector3().crossVectors(facing, along), facing };
}

function chartAt({ normals, directions }: DirectionField, vertex: number): Chart {
  return chartOf(new Vector3().fromArray(normals, 3 * vertex), new Vector3().fromArray(directions, 3 * vertex));
}

/** Vertices, drawn in proportion to their area. The golden ratio keeps a regular mesh's rows from lining up with them. */
function samplesOf(areas: Float32Array): number[] {
  const total = areas.reduce((sum, area) => sum + area, 0);
  const count = Math.min(MOST_SAMPLES, 4 * areas.length);
  const samples: number[] = [];
  let passed = 0;
  for (let vertex = 0; vertex < areas.length && total > 0; vertex++) {
    passed += (areas[vertex] / total) * count;
    while (samples.length + (((samples.length + 1) * 0.618034) % 1) < passed) samples.push(vertex);
  }
  return samples;
}

function centred(charts: Chart[], field: DirectionField, samples: number[]): Chart[] {
  const facings = charts.map(() => new Vector3());
  const lines = new Float64Array(LINE_FLOATS * charts.length);
  const vector = new Vector3();
  for (const vertex of samples) {
    const fits = charts.map((chart) => fitOf(chart, field, vertex));
    const owner = fits.indexOf(Math.max(...fits));
    // A high power lets a flat face that is fitted exactly keep its chart.
    const weight = fits[owner] ** 6;
    vector.fromArray(field.normals, 3 * vertex);
    facings[owner].addScaledVector(vector, weight * Math.sign(vector.dot(charts[owner].facing)));
    addLine(lines, owner, vector.fromArray(field.directions, 3 * vertex), weight);
  }
  return facings.flatMap((facing, index) => {
    const along = new Vector3();
    if (facing.lengthSq() === 0 || strongestLine(lines, index, facing.normalize(), along) === 0) return [];
    const chart = chartOf(facing, along.dot(charts[index].along) < 0 ? along.negate() : along);
    // On a cone, rings lie in planes that are not square to the surface. This tilt fits the strokes best.
    const stiffness = 0.004 * lineProduct(lines, index, along, along);
    const tilt =
      -lineProduct(lines, index, chart.across, facing) / (lineProduct(lines, index, facing, facing) + stiffness);
    chart.across.addScaledVector(facing, MathUtils.clamp(tilt, -MOST_TILT, MOST_TILT)).normalize();
    return chart;
  });
}
