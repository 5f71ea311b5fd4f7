import { type Face, facesOf } from '../../../lines/regions/faces.js';
import type { Loop, LoopTracer } from '../../../lines/regions/loops.js';
import type { Regions } from '../../../lines/regions/types.js';
import { glazeOf } from '../../../page/glaze.js';
import type { Gradient } from '../../../page/types.js';
import { packRgb } from '../../../spec/color.js';
import type { Rgba } from '../../../spec/parameters.js';
import type { Gleam, Toning } from '../../../styles/toning.js';
import { FaceLight, gleamAmount } from './face-light.js';
import type { Field } from './field.js';
import type { Paint, Paints } from './paints.js';
import { colorDistance, type Ramp } from './ramp.js';

/** In steps of 1/255: the step from one band to the next, which the eye barely finds. Half of it passes for flat. */
const BAND_STEP = 3;
/** A face smaller than this lies under its own lines. */
const LEAST_SHADED_AREA_PX = 12;
/** One of this area takes steps that are greater by √2, and a smaller one greater still. */
const SMALL_FACE_PX = 150;
/** How far the light may turn across a cell, in radians: where borders of bands show, and as a share of a highlight's reach. */
const MOST_TURN = { steps: 0.12, bands: 0.4, gleam: 0.25 };

/** A piece of shading, in pixels. */
export interface Tint {
  role: 'tone' | 'gleam';
  loops: Loop[];
  /** Set for a band, whose outline need be no truer than its step in colour shows. */
  isSoft?: boolean;
  fill: Rgba;
  gradient?: Gradient;
  /** The flat colour that it lies on. Unset when `fill` is already a glaze. */
  over?: Rgba;
}

/**
 * Shades a paint's region as an illustrator would: one flat shape in the lightest tone, and over it each plane flat, each
 * cylinder with a gradient, and other curves in bands that lie one on another, so that no crack opens between them.
 */
export class Shader {
  constructor(
    private readonly regions: Regions,
    private readonly field: Field,
    private readonly tracer: LoopTracer,
    private readonly paints: Paints,
  ) {}

  /** The lightest tone. */
  baseOf({ toning, color }: Paint, cells: number[]): Rgba {
    if (!toning) return color;
    this.field.lighting.use(toning);
    this.field.light(cells[cells.length >> 1]);
    return toning.colorAt(color, 1, this.field.lighting.tint);
  }

  shade(paint: Paint, cells: number[]): Tint[] {
    const { field, tracer } = this;
    const toning = paint.toning as Toning;
    const base = this.baseOf(paint, cells);
    if (toning.steps) return this.steps(paint, cells, toning.steps);
    const flats = new Map<number, { color: Rgba; cells: number[][] }>();
    const tints: Tint[] = [];
    for (const face of facesOf(this.regions, field.subdivision, cells)) {
      const { color, cells: refined } = this.shadeFace(paint, face, base, tints);
      if (!color || colorDistance(color, base) < 1) continue;
      if (!flats.has(packRgb(color))) flats.set(packRgb(color), { color, cells: [] });
      flats.get(packRgb(color))?.cells.push(refined);
    }
    const planes = [...flats.values()].map(
      ({ color, cells }): Tint => ({ role: 'tone', loops: tracer.outline(cells.flat()), fill: color, over: base }),
    );
    return [...planes, ...tints];
  }

  private steps(paint: Paint, given: number[], steps: number[]): Tint[] {
    const { field } = this;
    for (const cell of given) field.light(cell);
    const { tint } = field.lighting;
    const cells = field.refine(given, MOST_TURN.steps, -Infinity, 0);
    const colors = [1, ...steps.map((tone) => tone - 1e-6)].map((tone) =>
      (paint.toning as Toning).colorAt(paint.color, tone, tint),
    );
    return this.tracer
      .levelSets(
        cells,
        field.shades,
        steps.map((tone) => -tone),
      )
      .map((loops, level) => ({ role: 'tone', loops, fill: colors[level + 1], over: colors[level] }));
  }

  /** Adds what is not flat to `tints`, and gives the flat colour that is to lie under it, if any. */
  private shadeFace(
    paint: Paint,
    { cells: face, isPlane }: Face,
    base: Rgba,
    tints: Tint[],
  ): { color?: Rgba; cells: number[] } {
    const { field, tracer } = this;
    const isEven = isPlane && field.lighting.isParallel;
    for (const cell of isEven ? [face[0]] : face) field.light(cell);
    const ramp = this.paints.rampOf(paint, field.lighting.tint);
    const { gleam } = paint.toning as Toning;
    const flatAt = (tone: number, nearness: number): Rgba =>
      gleam ? gleam.on(ramp.colorAt(tone), gleamAmount(gleam, nearness ** 2)) : ramp.colorAt(tone);
    if (isEven) return { color: flatAt(-field.shades[face[0]], field.nearness[face[0]]), cells: face };
    const step = BAND_STEP / paint.color[3];
    const reach = gleam ? reachOf(gleam, ramp.colorAt(0.5), step / 2) : -Infinity;
    const refined = (cells: number[]): number[] => field.refine(cells, MOST_TURN.bands, reach, MOST_TURN.gleam * reach);
    // Under a lamp or in perspective, a highlight may lie in the middle of a plane, where no corner tells of it.
    const given = field.lighting.isParallel ? face : refined(face);
    const light = new FaceLight(field, given, ramp);
    const [darkest, lightest] = [ramp.distanceAt(light.leastTone), ramp.distanceAt(light.mostTone)];
    const isMatt = -light.mostNearness > reach || light.mostNearness - light.leastNearness < 0.01;
    if ((lightest - darkest < step / 2 && isMatt) || light.area < LEAST_SHADED_AREA_PX) {
      return { color: flatAt(light.meanTone, (light.leastNearness + light.mostNearness) / 2), cells: given };
    }
    const loops = tracer.outline(given);
    const widthPx = (2 * light.area) / loops.reduce((sum, loop) => sum + perimeterOf(loop), 0);
    // A glaze takes none, since a gradient of varying alpha is a soft mask in PDF, which many printers get wrong.
    const fit = paint.isGlazed ? undefined : light.fitGradient(gleam, widthPx);
    if (fit)
      tints.push({ role: 'tone', loops, fill: ramp.colorAt(light.meanTone), gradient: fit.gradient, over: base });
    if (fit?.hasGleam) return { cells: given };

    // The tone changes by up to half of what the light turns.
    const mayGleam = gleam && -light.mostNearness < reach + 2 * light.coarseness;
    const isCoarse = mayGleam || light.coarseness > MOST_TURN.bands / 3;
    const cells = field.lighting.isParallel && isCoarse ? refined(given) : given;
    const ownStep = step * (1 + SMALL_FACE_PX / light.area) ** 0.5;
    const color = fit ? undefined : this.addBands(cells, ramp, light, ownStep, tints);
    if (mayGleam) this.addGleam(cells, gleam, ramp, light.steepness.stepAt(light.toneAtGleam, ownStep), tints);
    return { color, cells };
  }

  /** Gives the colour of the lightest band, on which the others lie. */
  private addBands(cells: number[], ramp: Ramp, light: FaceLight, step: number, tints: Tint[]): Rgba {
    const tones = light.steepness.bandsBetween(light.leastTone, light.mostTone, ramp, step);
    const levels = tones.filter((_, half) => half % 2 === 1).map((tone) => -tone);
    const colors = tones.filter((_, half) => half % 2 === 0).map((tone) => ramp.colorAt(tone));
    for (const [level, loops] of this.tracer.levelSets(cells, this.field.shades, levels).entries()) {
      tints.push({ role: 'tone', loops, isSoft: true, fill: colors[level + 1], over: colors[level] });
    }
    return colors[0];
  }

  private addGleam(cells: number[], gleam: Gleam, ramp: Ramp, step: number, tints: Tint[]): void {
    const { field } = this;
    const { nexts } = field.subdivision;
    let peak = cells[0];
    for (const cell of cells) {
      for (let edge = nexts[cell]; edge !== cell; edge = nexts[edge]) {
        if (field.nearness[edge] > field.nearness[peak]) peak = edge;
      }
    }
    const under = ramp.colorAt(-field.shades[peak]);
    const most = gleamAmount(gleam, field.nearness[peak] ** 2);
    const count = Math.round(colorDistance(under, gleam.on(under, most)) / step);
    const amountAt = (band: number): number => (most * band) / count;
    const levels = Array.from({ length: count }, (_, level) => -distanceFor(gleam, amountAt(level + 0.5)));
    if (count === 0) return;
    for (const [level, loops] of this.tracer.levelSets(cells, field.nearness, levels).entries()) {
      const [before, after] = [level, level + 1].map((band) => gleam.on(under, amountAt(band)));
      tints.push({ role: 'gleam', loops, isSoft: true, fill: glazeOf(after, before) });
    }
  }
}

/** How far apart a highlight's two unit vectors are where it has this amount. */
const distanceFor = ({ exponent }: Gleam, amount: number): number => Math.sqrt(2 - 2 * amount ** (1 / exponent));

/** Beyond this distance, a highlight changes the colour by less than `faintest`. */
function reachOf(gleam: Gleam, under: Rgba, faintest: number): number {
  const amount = faintest / (100 * colorDistance(under, gleam.on(under, 0.01)));
  return amount < 1 ? distanceFor(gleam, amount) : -Infinity;
}

function perimeterOf({ points }: Loop): number {
  let length = 0;
  for (let from = points.length - 2, to = 0; to < points.length; from = to, to += 2) {
    length += Math.sqrt((points[to] - points[from]) ** 2 + (points[to + 1] - points[from + 1]) ** 2);
  }
  return length;
}
