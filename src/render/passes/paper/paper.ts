import { MathUtils, NearestFilter, RedIntegerFormat, type Texture, UnsignedIntType, WebGLRenderTarget } from 'three';
import { pictureScale } from '../../../spec/lines.js';
import color from '../../glsl/color.glsl?raw';
import noise from '../../glsl/noise.glsl?raw';
import type { Frame, Layer, ShaderPiece, Target } from '../frame.js';
import { addScreenDraw, type Region, type ScreenDraw, screenMaterial } from '../screen/screen-draw.js';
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
/** The side of the stock from which swatches are cut: in units of the paper, and within these limits in texels. */
const STOCK_SIDE = 192;
const STOCK_TEXELS = [64, 1024] as const;

/** Paper is dear to make and does not change from frame to frame, so the latest tile's piece is kept. */
class KeptSheet {
  readonly target = new WebGLRenderTarget(1, 1, {
    format: RedIntegerFormat,
    type: UnsignedIntType,
    minFilter: NearestFilter,
    magFilter: NearestFilter,
    depthBuffer: false,
  });
  /** All that its content depends on. */
  shows = '';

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
 * The `paper` channel. A picture has one sheet, set by `paper` and `grain` of the first style that reads it. Its tooth rides
 * on the strokes' patches, where there are any. A user's image stays whole and still, since it may have a pattern.
 */
export function paperChannel(frame: Frame, layer: Layer): ShaderPiece {
  const reader = frame.looks.flatMap((look) => look.screenPasses).find(({ pass }) => pass.reads?.includes('paper'));
  const { paper: given, grain } = reader?.uniforms ?? {};
  const image = (given as Texture | null | undefined)?.isTexture ? (given as Texture) : undefined;
  const unitPx = pictureScale(frame.picture) * (typeof grain === 'number' && grain > 0 ? grain : 1);
  // Oversampling adds nothing to a tooth that spans pixels.
  const paper: Paper = { image, unitPx, cell: unitPx >= 1 ? frame.samplesPerPx : 1 };
  const sheet = addSheet(frame, paper);
  const still = {
    inputs: { inkPaperMade: sheet.made },
    uniforms: () => ({ inkPaperSheet: sheet.texture(), inkPaperCell: paper.cell }),
  };
  if (image || !readsStrokes(frame.looks)) return { code: channel, ...still };

  const wanted = (STOCK_SIDE * unitPx * frame.samplesPerPx) / paper.cell;
  const side = MathUtils.clamp(Math.round(wanted), ...STOCK_TEXELS);
  const cell = paper.cell * Math.max(wanted / STOCK_TEXELS[1], 1);
  const stock = addSheet(frame, { unitPx, cell }, side);
  const patches = patchPiece(frame, layer);
  return {
    code: [patches.code, tooth, grainCode, channel].join('\n'),
    defines: { INK_GRAIN_RIDES: 1 },
    inputs: { ...patches.inputs, ...still.inputs, inkStockMade: stock.made },
    uniforms: () => ({
      ...patches.uniforms,
      ...still.uniforms(),
      inkGrainStock: stock.texture(),
      inkGrainStockSide: [side, (side * cell) / frame.samplesPerPx],
      inkGrainCellPx: Math.max(GRAIN_CELL * unitPx, frame.quality === 'interactive' ? LEAST_GRAIN_CELL_PX : 0),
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
  const name = stockSide ? 'grain' : 'paper';
  const levels = image && addLevels(frame, image);
  const keptSheet = (): KeptSheet => gpu.targets.kept(`${name} ${cell}`, () => new KeptSheet());
  const pieces = [{ code: [color, noise, tooth, sheetCode].join('\n'), defines: image && { INK_PAPER_IMAGE: 1 } }];

  // The graph holds no target from one frame to the next; this one only orders the pass before its readers.
  const made: Target = { name, spec: { formats: ['r32f'], size: [1, 1] } };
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
        inkIsStock: stockSide !== undefined,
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
