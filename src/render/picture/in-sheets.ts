import type { Item } from '../order/render-list.js';
import { addOthers, takesShadows } from '../order/three-layers.js';
import { addDistortion } from '../passes/distortion/distortion.js';
import { addStrokePass } from '../passes/edges/stroke-pass.js';
import type { Frame, Layer, Target } from '../passes/frame.js';
import { addSheetOutput, type Sheet } from '../passes/output/output-pass.js';
import { addLayOver, addOwnLines, addSheet } from '../passes/output/sheets.js';
import { addLightSprites } from '../passes/sprites/light-sprites.js';
import { addGlass, addLines, addOutput, type Ground, type PictureInputs } from './steps.js';

/** three draws straight to the output, to look as it always does. So lines and glass follow it there, sheet by sheet. */
export function addInSheets(frame: Frame, ground: Ground, inputs: PictureInputs): boolean {
  const { guides, order, lights, output } = inputs;
  const { picture, opaque, shaded, strokes } = ground;
  const lay = (target: Target, settings: Omit<Sheet, 'target' | 'under'>): void => {
    addDistortion(frame, opaque, target);
    addSheetOutput(frame, opaque, { ...settings, target, under: picture }, output);
    addLayOver(frame, target, picture);
  };
  const byThree = [order.opaque, ...order.layers.flatMap(({ kind, items }) => (kind === 'others' ? [items] : []))];
  const [first, firstLit] = [
    byThree.find((items) => items.length > 0),
    byThree.find((items) => items.some(takesShadows)),
  ];
  const addThree = (items: Item[]): void =>
    addOthers(frame, items, output, { lights, isFirst: items === first, updatesShadows: items === firstLit });

  const lines = addSheet(frame, 'lines', picture);
  for (const look of new Set(opaque.surfaces.map((surface) => surface.look))) {
    const channel = look.style.lines === 'own' && shaded.channelOf('lines');
    if (channel) addOwnLines(frame, opaque, look, channel, { picture, sheet: lines });
  }
  addLines(frame, ground, guides, lines);
  addDistortion(frame, opaque, picture);
  const hasLines = frame.graph.writersOf(lines).length > 1;
  const nearestGlass = order.layers.findLast(({ kind }) => kind !== 'others');
  const isFused = addOutput(frame, ground, inputs, !(hasLines || nearestGlass || frame.showLights || output.into));
  if (order.opaque.length > 0) addThree(order.opaque);
  if (hasLines) lay(lines, { depthTest: true, depthWrite: order.layers.some(({ kind }) => kind === 'others') });

  let glass: Layer | undefined;
  for (const [at, layer] of order.layers.entries()) {
    if (layer.kind === 'others') {
      addThree(layer.items);
      continue;
    }
    const sheet = addSheet(frame, 'glass', picture);
    glass = addGlass(frame, opaque, layer, order, sheet);
    if (layer === nearestGlass) addStrokePass(frame, opaque, strokes.glass, sheet);
    // Glass hides what three draws behind it later, as it does in three; but it never hides other glass needlessly.
    const hides = layer.kind === 'glass' && layer.items.every(({ material }) => material.depthWrite);
    lay(sheet, {
      glass,
      depthTest: layer.kind !== 'on top',
      depthWrite: hides && order.layers[at + 1]?.kind === 'others',
    });
  }
  if (!frame.showLights) return isFused;
  const glows = addSheet(frame, 'lights', picture);
  addLightSprites(frame, opaque, glass, glows);
  lay(glows, { depthTest: false, depthWrite: false });
  return false;
}
