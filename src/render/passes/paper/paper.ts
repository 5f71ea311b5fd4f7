import {
  MathUtils,
  NearestFilter,
  RedIntegerFormat,
  type RenderTargetOptions,
  RepeatWrapping,
  type Texture,
  UnsignedIntType,
  WebGLRenderTarget,
} from 'three';
import { pictureScale } from '../../../spec/lines.js';
import color from '../../glsl/color.glsl?raw';
import noise from '../../glsl/noise.glsl?raw';
import type { Frame, Layer, ShaderPiece, Target } from '../frame.js';
import { addScreenDraw, type Region, type ScreenDraw, screenMaterial } from '../screen/screen-draw.js';
import { readerOf } from '../screen/stages.js';
import { patchPiece, readsStrokes } from '../strokes/strokes.js';
import bareCode from './bare.frag?raw';
import channel from './channel.glsl?raw';
import grainCode from './grain.glsl?raw';
import levelsCode from './levels.frag?raw';
import sheetCode from './sheet.frag?raw';
import tooth from './tooth.glsl?raw';

/** The side of the cells that carry swatches of grain, in units of the paper. In larger ones the grain would slip more. */
const GRAIN_CELL = 16;
/** An interactive frame does not blend its swatches, and in smaller ones it would show more borders than grain. */
const LEAST_GRAIN_CELL_PX = 10;
/** The side of the stock from which swatches are cut, in units of the paper. */
const STOCK_SIDE = 192;
/** A final picture reads between the stock's texels, which must be fine enough for that not to blur the tooth. */
const FINAL_STOCK_TEXELS = 512;
/** Below this the tooth is finer than a pixel. Moved by fractions of one, it would only flicker, so it lies still. */
const LEAST_SMOOTH_UNIT_PX = 0.4;
/** An interactive picture's stock has a texel for each pixel, within these limits, and so keeps the tooth crisp as it moves. */
const STOCK_TEXELS = [64, 1024] as const;

const NEAREST = { minFilter: NearestFilter, magFilter: NearestFilter } as const;
const TILED = { wrapS: RepeatWrapping, wrapT: RepeatWrapping } as const;
const STORAGE = {
  paper: { ...NEAREST, format: RedIntegerFormat, type: UnsignedIntType },
  'crisp grain': { ...NEAREST, ...TILED },
  'smooth grain': TILED,
} satisfies Record<string, RenderTargetOptions>;

/** Paper is dear to make and does not change from frame to frame, so the latest tile's piece is kept. */
class KeptSheet {
  readonly target: WebGLRenderTarget;
  /** All that its content depends on. */
  shows = '';

  constructor(options: RenderTargetOptions) {
    this.target = new WebGLRenderTarget(1, 1, { ...options, depthBuffer: false });
  }

  dispose(): void {
    this.target.dispose();
  }
}

interface Paper {
  image?: Texture;
  /** Pixels of the picture for each unit of the paper. */
  unitPx: number;
  /** Samples for each texel. */
  cell: number;
}

/**
 * The `paper` channel. A picture has one sheet, set by `paper` and `grain` of the first style that reads it. Its grain rides
 * on the strokes' patches, where there are any. A user's image stays whole and still, since it may have a pattern.
 */
export function paperChannel(frame: Frame, layer: Layer): ShaderPiece {
  const { paper: given, grain } = readerOf(frame.looks, 'paper')?.uniforms ?? {};
  const image = (given as Texture | null | undefined)?.isTexture ? (given as Texture) : undefined;
  const unitPx = pictureScale(frame.picture) * (typeof grain === 'number' && grain > 0 ? grain : 1);
  // Oversampling adds nothing to a tooth that spans pixels.
  const paper: Paper = { image, unitPx, cell: unitPx >= 1 ? frame.samplesPerPx : 1 };
  const sheet = addSheet(frame, paper);
  const still = {
    inputs: { inkPaperMade: sheet.made },
    uniforms: () => ({ inkPaperSheet: sheet.texture(), inkPaperCell: paper.cell }),
  };
  const isFinal = frame.quality === 'final';
  if (image || !readsStrokes(frame.looks) || (isFinal && unitPx < LEAST_SMOOTH_UNIT_PX))
    return { code: channel, ...still };

  const side = isFinal ? FINAL_STOCK_TEXELS : MathUtils.clamp(Math.round(STOCK_SIDE * unitPx), ...STOCK_TEXELS);
  const inkGrainStockPx = isFinal ? STOCK_SIDE * unitPx : Math.max(side, Math.round(STOCK_SIDE * unitPx));
  const stock = addSheet(frame, { unitPx, cell: (inkGrainStockPx * frame.samplesPerPx) / side }, side);
  const patches = patchPiece(frame, layer);
  return {
    code: [patches.code, tooth, grainCode, channel].join('\n'),
    defines: { INK_GRAIN_RIDES: 1 },
    inputs: { ...patches.inputs, ...still.inputs, inkStockMade: stock.made },
    uniforms: () => ({
      ...patches.uniforms,
      ...still.uniforms(),
      inkGrainStock: stock.texture(),
      inkGrainStockPx,
      inkGrainCellPx: Math.max(GRAIN_CELL * unitPx, isFinal ? 0 : LEAST_GRAIN_CELL_PX),
    }),
  };
}

/** Makes the piece of paper under the tile or, given its side in texels, the stock of grain. */
function addSheet(
  frame: Frame,
  { image, unitPx, cell }: Paper,
  stockSide?: number,
): { made: Target; texture(): Texture } {
  const { gpu } = frame;
  const name = !stockSide ? 'paper' : frame.quality === 'final' ? 'smooth grain' : 'crisp grain';
  const levels = image && addLevels(frame, image);
  const keptSheet = (): KeptSheet =>
    gpu.targets.kept(`${name} ${stockSide ? '' : cell}`, () => new KeptSheet(STORAGE[name]));
  const defines = { ...(image && { INK_PAPER_IMAGE: 1 }), ...(stockSide && { INK_GRAIN_STOCK: 1 }) };
  const pieces = [{ code: [color, noise, tooth, sheetCode].join('\n'), defines }];

  // The graph holds no target from one frame to the next; this one only orders the pass before its readers.
  const made: Target = { name, spec: { formats: ['r32f'], size: [1, 1], keptBytes: 4 * (stockSide ?? 0) ** 2 } };
  frame.graph.add({
    name,
    reads: levels ? [levels] : [],
    writes: [made],
    run(targetOf) {
      const { width, height, originPx } = frame.tile;
      const [size, inkTileOriginPx] = stockSide
        ? [
            [stockSide, stockSide],
            [0, 0],
          ]
        : [[width / cell, height / cell], originPx];
      const sheet = keptSheet();
      // three starts its records afresh when a lost context comes back, with every target blank.
      const context = gpu.cache.idOf(gpu.renderer.properties);
      const shows = [context, size, inkTileOriginPx, frame.samplesPerPx, unitPx, image?.id, image?.version].join();
      if (shows === sheet.shows) return;
      const uniforms = {
        ...frame.tile.uniforms,
        inkTileOriginPx,
        inkPaperUnit: unitPx,
        inkPaperCell: cell,
        ...(levels && { inkPaperImage: image, inkPaperLevels: targetOf(levels).texture }),
      };
      sheet.target.setSize(size[0], size[1]);
      gpu.bind(sheet.target);
      gpu.drawScreen(screenMaterial(frame, 'paper', pieces, uniforms, {}), uniforms);
      sheet.shows = shows;
    },
  });
  return { made, texture: () => keptSheet().target.texture };
}

/** Shows the paper on an opaque background, wherever a style that draws only within `drawn` may leave a gap. */
export function barePaper(paper: ShaderPiece, output: Target, drawn?: Region): ScreenDraw {
  const within = drawn && { ...drawn, isRemainder: true };
  return { name: 'bare paper', output, pieces: [paper, { code: bareCode }], within };
}

function addLevels(frame: Frame, inkPaperImage: Texture): Target {
  const output: Target = { name: 'paper levels', spec: { formats: ['rg32f'], size: [1, 1] } };
  const code = [color, levelsCode].join('\n');
  addScreenDraw(frame, { name: 'paper levels', output, pieces: [{ code, uniforms: { inkPaperImage } }] });
  return output;
}
