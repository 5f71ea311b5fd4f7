import type { DrawOrder } from '../order/draw-order.js';
import { surfacesOf } from '../order/layers.js';
import { addDistortion } from '../passes/distortion/distortion.js';
import { addStrokePass } from '../passes/edges/stroke-pass.js';
import type { Frame, Target } from '../passes/frame.js';
import { hasEmission } from '../passes/geometry/material-light.js';
import { holdsGlow } from '../passes/output/host.js';
import { addOutputPass } from '../passes/output/output-pass.js';
import { addRetouching } from '../passes/screen/retouch.js';
import { addLightSprites } from '../passes/sprites/light-sprites.js';
import { addInSheets } from './in-sheets.js';
import { addGlass, addGround, addLines, addOutput, type Ground, type PictureInputs } from './steps.js';

/** Adds every pass of a frame to its graph, back to front. Tells whether they must run as one tile. */
export function addPicturePasses(frame: Frame, inputs: PictureInputs): boolean {
  const { order, output } = inputs;
  const ground = addGround(frame, inputs);
  if (frame.looks[0].lastPasses.length > 0) {
    const composed = addComposed(frame, ground, inputs);
    addRetouching(ground.shaded.context, frame.looks[0].lastPasses, composed);
    addOutputPass(frame, ground.opaque, composed, output);
    return false;
  }
  const hasGlowingGlass =
    holdsGlow(output) && order.layers.some((layer) => hasEmission({ surfaces: surfacesOf(layer), isGlass: true }));
  if (hasOthers(order) || hasGlowingGlass) return addInSheets(frame, ground, inputs);
  addInPicture(frame, ground, inputs);
  return addOutput(frame, ground, inputs, true);
}

/** All that the picture shows, three's objects too, in one target. */
function addComposed(frame: Frame, ground: Ground, inputs: PictureInputs): Target {
  if (!hasOthers(inputs.order)) {
    addInPicture(frame, ground, inputs);
    return ground.picture;
  }
  const stencil = inputs.output.host.hasStencil;
  const into: Target = { name: 'composed', spec: { formats: ['rgba8'], depth: 'composed', stencil } };
  addInSheets(frame, ground, { ...inputs, output: { ...inputs.output, blends: false, into } });
  return into;
}

function hasOthers({ opaque, layers }: DrawOrder): boolean {
  return opaque.length > 0 || layers.some(({ kind }) => kind === 'others');
}

/** With nothing of three's between them, lines and glass go straight into the picture. */
function addInPicture(frame: Frame, ground: Ground, { guides, order }: PictureInputs): void {
  const { picture, opaque, strokes } = ground;
  addLines(frame, ground, guides, picture);
  const glass = order.layers.map((layer) => addGlass(frame, opaque, layer, order, picture)).at(-1);
  addStrokePass(frame, opaque, strokes.glass, picture);
  addLightSprites(frame, opaque, glass, picture);
  addDistortion(frame, opaque, picture);
}
