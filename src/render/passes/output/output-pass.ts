import { PlaneGeometry, type ShaderMaterialParameters } from 'three';
import type { Frame, Layer, ShaderPiece, Target } from '../frame.js';
import { emissionTarget } from '../geometry/material-light.js';
import { surfacePiece } from '../screen/pieces.js';
import { inputsOf, screenMaterial, uniformsOf } from '../screen/screen-draw.js';
import { fogPiece } from '../sky/air.js';
import { holdsGlow, holdsLinear, hostPiece, hostState, type Output } from './host.js';
import main from './output.frag?raw';
import common from './output.glsl?raw';
import vertexShader from './output.vert?raw';
import sheetMain from './sheet.frag?raw';

/** Lines or glass on a clear ground, to be laid over the picture and over what three has drawn since. */
export interface Sheet {
  target: Target;
  /** The picture with all earlier sheets. */
  under: Target;
  /** The surfaces that give it its depth, if not the opaque ones. */
  glass?: Layer;
  depthTest: boolean;
  depthWrite: boolean;
}

/** How far a hand-drawn line strays from its edge, as a multiple of its width. */
const STRAY = 1;

/** Averages the samples into the host's viewport, and leaves the opaque surfaces' depth there. */
export function addOutputPass(frame: Frame, opaque: Layer, picture: Target, output: Output): void {
  addOutput(frame, 'output', opaque, picture, output, { code: main }, hostState(output.blends));
}

export function addSheetOutput(frame: Frame, opaque: Layer, sheet: Sheet, output: Output): void {
  const { target, under, glass, depthTest, depthWrite } = sheet;
  const reachesPx = frame.looks.map(({ style, lines }) => {
    const widestPx = Math.max(...Object.values(lines.pens).map(({ widthPx }) => widthPx));
    return widestPx * (style.lines === 'own' ? 0.5 + STRAY : 0.5) + 2;
  });
  const inkLineReachPx = Math.max(...reachesPx);
  const piece: ShaderPiece = {
    code: sheetMain,
    inputs: { inkOpaqueSurfaces: [opaque.gbuffer, 1], ...(holdsLinear(frame, output) && { inkUnder: under }) },
    uniforms: { inkLineReachPx },
    defines: glass && { INK_GLASS: 1 },
  };
  const state = { ...hostState(true), depthTest, depthWrite };
  addOutput(frame, 'lay sheet', glass ?? opaque, target, output, piece, state, inkLineReachPx);
}

function addOutput(
  frame: Frame,
  name: string,
  layer: Layer,
  picture: Target,
  output: Output,
  own: ShaderPiece,
  state: ShaderMaterialParameters,
  reachPx = 0,
): void {
  const { host, into } = output;
  const emission = holdsGlow(output) ? emissionTarget(frame, layer) : undefined;
  const pieces: ShaderPiece[] = [
    surfacePiece(layer),
    hostPiece(frame, output),
    ...(emission ? [fogPiece(frame), { code: '', inputs: { inkGlows: emission }, defines: { INK_GLOWS: 1 } }] : []),
    {
      code: common,
      inputs: { inkPicture: picture },
      defines: { INK_SAMPLES: into ? 1 : frame.samplesPerPx },
      uniforms: () => placeOf(frame, output),
    },
    own,
  ];
  frame.graph.add({
    name,
    reads: inputsOf(pieces),
    writes: into ? [into] : [],
    isOutput: !into,
    reachPx,
    run(targetOf) {
      const uniforms = uniformsOf(frame, pieces, targetOf);
      const material = screenMaterial(frame, name, pieces, uniforms, { vertexShader, ...state });
      if (into) frame.gpu.bind(targetOf(into));
      else host.bindOutput();
      frame.gpu.drawScreen(
        material,
        uniforms,
        frame.gpu.cache.get('rectangle', () => new PlaneGeometry(2, 2)),
      );
    },
  });
}

/** The uniforms of output.vert. */
function placeOf({ tile }: Frame, { shown, into }: Output): Record<string, number[]> {
  if (into) return { inkClipBox: [-1, -1, 1, 1], inkTileBoxPx: [0, 0, tile.width, tile.height] };
  const { left, bottom, right, top } = tile.finished;
  const [originX, originY] = tile.originPx;
  const clipX = (x: number): number => (2 * (x - shown.left)) / (shown.right - shown.left) - 1;
  const clipY = (y: number): number => (2 * (y - shown.bottom)) / (shown.top - shown.bottom) - 1;
  return {
    inkClipBox: [clipX(left), clipY(bottom), clipX(right), clipY(top)],
    inkTileBoxPx: [left - originX, bottom - originY, right - originX, top - originY],
  };
}
