import { NearestFilter, RedIntegerFormat, type Texture, UnsignedIntType, WebGLRenderTarget } from 'three';
import { pictureScale } from '../../../spec/lines.js';
import color from '../../glsl/color.glsl?raw';
import noise from '../../glsl/noise.glsl?raw';
import type { Frame, ShaderPiece, Target } from '../frame.js';
import { addScreenDraw, type Region, type ScreenDraw, screenMaterial } from '../screen/screen-draw.js';
import bareCode from './bare.frag?raw';
import channel from './channel.glsl?raw';
import levelsCode from './levels.frag?raw';
import sheetCode from './sheet.frag?raw';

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

/** The `paper` channel. A picture has one sheet, set by `paper` and `grain` of the first style that reads it. */
export function paperChannel(frame: Frame): ShaderPiece {
  const { gpu } = frame;
  const reader = frame.looks.flatMap((look) => look.screenPasses).find(({ pass }) => pass.reads?.includes('paper'));
  const { paper, grain } = reader?.uniforms ?? {};
  const image = (paper as Texture | null | undefined)?.isTexture ? (paper as Texture) : undefined;
  const inkPaperUnit = pictureScale(frame.picture) * (typeof grain === 'number' && grain > 0 ? grain : 1);
  // Oversampling adds nothing to a tooth that spans pixels.
  const inkPaperCell = inkPaperUnit >= 1 ? frame.samplesPerPx : 1;
  const levels = image && addLevels(frame, image);
  const keptSheet = (): KeptSheet => gpu.targets.kept(`paper ${inkPaperCell}`, () => new KeptSheet());
  const pieces = [{ code: [color, noise, sheetCode].join('\n'), defines: image && { INK_PAPER_IMAGE: 1 } }];

  // The graph holds no target from one frame to the next; this one only orders the pass before its readers.
  const made: Target = { name: 'paper', spec: { formats: ['r32f'], size: [1, 1] } };
  frame.graph.add({
    name: 'paper',
    reads: levels ? [levels] : [],
    writes: [made],
    run(targetOf) {
      const { width, height, originPx } = frame.tile;
      const sheet = keptSheet();
      // three starts its records afresh when a lost context comes back, with every target blank.
      const context = gpu.cache.idOf(gpu.renderer.properties);
      const shows = [
        context,
        width,
        height,
        originPx,
        frame.samplesPerPx,
        inkPaperUnit,
        image?.id,
        image?.version,
      ].join();
      if (shows === sheet.shows) return;
      const uniforms = {
        ...frame.tile.uniforms,
        inkPaperUnit,
        inkPaperCell,
        ...(levels && { inkPaperImage: image, inkPaperLevels: targetOf(levels).texture }),
      };
      sheet.target.setSize(width / inkPaperCell, height / inkPaperCell);
      gpu.bind(sheet.target);
      gpu.drawScreen(screenMaterial(frame, 'paper', pieces, uniforms, {}), uniforms);
      sheet.shows = shows;
    },
  });
  return {
    code: channel,
    inputs: { inkPaperMade: made },
    uniforms: () => ({ inkPaperSheet: keptSheet().target.texture, inkPaperCell }),
  };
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
