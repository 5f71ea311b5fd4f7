import { MathUtils } from 'three';
import { GLASS_LINE_ALPHA, LINE_SHADE } from '../../../spec/color.js';
import coverage from '../../glsl/coverage.glsl?raw';
import { TRANSPARENT } from '../../gpu/gpu.js';
import type { Frame, Layer, ShaderPiece, Target } from '../frame.js';
import { finishPiece, surfacePiece } from '../screen/pieces.js';
import { addEdgeBlocks, nearSurfaces } from '../screen/regions.js';
import { addScreenDraw, type Region, type ScreenDraw } from '../screen/screen-draw.js';
import { exemptionsPiece, fogPiece } from '../sky/air.js';
import channel from './channel.glsl?raw';
import detect from './detect.frag?raw';
import kinds from './kinds.glsl?raw';
import measure from './measure.frag?raw';
import { widestDetectedPx } from './pens.js';
import seedCode from './seed.glsl?raw';
import spreadAcross from './spread/across.frag?raw';
import cellSeed from './spread/cell-seed.frag?raw';
import nearest from './spread/nearest.frag?raw';
import paint from './spread/paint.frag?raw';
import tapsCode from './spread/taps.glsl?raw';
import spreadUp from './spread/up.glsl?raw';
import steady from './steady.glsl?raw';
import { addThinning } from './thinning/thinning.js';

/** How far along a line, in samples, its steps are looked for. Lines that step less often are nearly straight. */
const LONGEST_RUN = 12;
/** The most cells on each side in which a sample looks for a seed. Wider lines get larger cells instead. */
const MOST_TAPS = 3;
/** A style that draws its own lines may swell them to this many times their width. */
const SWELL = 1.6;

/** The screen-space detector: finds lines between samples, measures them, and spreads them to their width. */
export class DetectedLines {
  readonly #frame: Frame;
  readonly #layer: Layer;
  readonly #widestPx: number;
  readonly #cell: number;
  readonly #taps: number;
  #blocks: Target | undefined;
  #rows: Target | undefined;

  constructor(frame: Frame, layer: Layer) {
    this.#frame = frame;
    this.#layer = layer;
    const finishes = layer.surfaces.flatMap(({ materials }) => materials.flatMap((own) => own?.finish ?? []));
    this.#widestPx = widestDetectedPx(frame, finishes);
    const swell = layer.surfaces.some(({ look }) => look.style.lines === 'own') ? SWELL : 1;
    // Half the width, half a sample of soft rim, and half a sample by which a seed leaves its own.
    const radius = (this.#widestPx / 2) * swell * frame.samplesPerPx + 1;
    this.#cell = MathUtils.ceilPowerOfTwo(Math.max(radius / MOST_TAPS, 1));
    this.#taps = Math.ceil(radius / this.#cell);
  }

  /** The `lines` channel. */
  channel(): ShaderPiece {
    const output: Target = { name: 'nearest seeds', spec: { formats: ['rgba32ui'] } };
    addScreenDraw(this.#frame, { name: 'nearest line', output, clear: TRANSPARENT, ...this.#spreadUp(nearest) });
    return {
      code: [kinds, seedCode, coverage, channel].join('\n'),
      inputs: { inkNearestSeeds: output },
      uniforms: { inkSeedCell: this.#cell },
      defines: { INK_LINE_SHADE: LINE_SHADE },
    };
  }

  /** Inks the lines that no style draws itself. */
  paint(picture: Target): void {
    if (this.#widestPx === 0 || this.#layer.surfaces.every(({ look }) => look.style.lines === 'own')) return;
    addScreenDraw(this.#frame, { name: 'paint lines', output: picture, blend: true, ...this.#spreadUp(paint) });
  }

  #spreadUp(main: string): Pick<ScreenDraw, 'pieces' | 'within' | 'reachPx'> {
    this.#rows ??= this.#addRows();
    const reachPx = ((this.#taps + 1) * this.#cell) / this.#frame.samplesPerPx;
    return {
      pieces: this.#search([coverage, spreadUp, main].join('\n'), this.#rows),
      within: this.#nearEdges(),
      reachPx,
    };
  }

  #search(code: string, inkSeeds: Target): ShaderPiece[] {
    const taps = { code: tapsCode, defines: { INK_SEED_TAPS: this.#taps } };
    return [{ code: seedCode }, taps, { code, inputs: { inkSeeds }, uniforms: { inkSeedCell: this.#cell } }];
  }

  /** Most of a picture is far from any line, and is skipped. */
  #nearEdges(reachSamples = this.#taps * this.#cell + 1): Region {
    return { blocks: this.#blocks as Target, reachSamples };
  }

  #addRows(): Target {
    const cell = this.#cell;
    let seeds = this.#addSeeds();
    if (cell > 1) {
      const output: Target = { name: 'cell seeds', spec: { formats: ['rgba32ui'], cell: [cell, cell] } };
      addScreenDraw(this.#frame, {
        name: 'cell seeds',
        output,
        pieces: this.#search(cellSeed, seeds),
        clear: TRANSPARENT,
        within: this.#nearEdges(0),
      });
      seeds = output;
    }
    const output: Target = { name: 'row seeds', spec: { formats: ['rgba32ui'], cell: [1, cell] } };
    // Its reach is across, and that of the pass after it up, so the two count as one.
    addScreenDraw(this.#frame, {
      name: 'spread lines',
      output,
      clear: TRANSPARENT,
      pieces: this.#search(spreadAcross, seeds),
      within: this.#nearEdges(),
    });
    return output;
  }

  #addSeeds(): Target {
    const frame = this.#frame;
    const surface = [surfacePiece(this.#layer), { code: kinds }, { code: steady }];
    const inkCreaseCosine = Math.cos(MathUtils.degToRad(frame.looks[0].lines.creaseAngleDeg + 0.1));
    const edges: Target = { name: 'edges', spec: { formats: ['rg32f'], depth: 'edge' } };
    const within = nearSurfaces(frame, this.#layer, 1);
    addScreenDraw(frame, {
      name: 'detect lines',
      output: edges,
      pieces: [
        ...surface,
        { code: detect, uniforms: { inkCreaseCosine }, defines: frame.quality === 'final' ? { INK_FINAL: 1 } : {} },
      ],
      clear: TRANSPARENT,
      mask: 'mark',
      within,
      reachPx: 2 / frame.samplesPerPx,
    });

    const blockSide = Math.max(16 * frame.samplesPerPx, (MOST_TAPS + 1) * this.#cell);
    const { patches, blocks } = addEdgeBlocks(frame, edges, blockSide, within);
    this.#blocks = blocks;
    const thinning = addThinning(frame, this.#layer, patches);

    const seeds: Target = { name: 'seeds', spec: { formats: ['rgba32ui'], depth: 'edge' } };
    const defines = {
      INK_LONGEST_RUN: LONGEST_RUN,
      INK_GLASS_LINE_ALPHA: GLASS_LINE_ALPHA,
      ...(this.#layer.isGlass && { INK_GLASS: 1 }),
    };
    addScreenDraw(frame, {
      name: 'measure lines',
      output: seeds,
      pieces: [
        ...surface,
        fogPiece(frame),
        exemptionsPiece(frame),
        finishPiece(frame),
        { code: seedCode },
        { code: 'uniform sampler2D inkEdges;', inputs: { inkEdges: edges } },
        thinning.piece,
        { code: measure, defines },
      ],
      clear: TRANSPARENT,
      mask: 'marked',
      within: this.#nearEdges(0),
      reachPx: (Math.max(LONGEST_RUN, thinning.reachSamples) + 2) / frame.samplesPerPx,
    });
    return seeds;
  }
}
