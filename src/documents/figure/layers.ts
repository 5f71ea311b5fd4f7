import type { Drawing } from '../../lines/types.js';
import { placeItem } from '../../page/items.js';
import type { Group, Layer, Pen } from '../../page/types.js';
import { groupByPart } from './by-part.js';
import type { Figure } from './figure.js';
import { groundShadowOf, groundShadowStrength } from './ground/shadow.js';
import { pxPerMmOf } from './layout/paper.js';
import { strokeLayers } from './strokes.js';

/** A figure's fills and strokes, from the bottom to the top. Both have an entry for each view, if any. */
export function figureLayers(figure: Figure, drawings: Drawing[], fills: Group[][] = []): Layer[] {
  const layers = strokeLayers(figure, drawings);
  const { pen } = layers[layers.length - 1];
  const fillsOf = (isDetail: boolean): Group[] =>
    fills.filter((_, view) => Boolean(figure.layout.views[view].isDetail) === isDetail).flat();
  const [main, magnified] = [fillsOf(false), fillsOf(true)];
  if (magnified.length > 0) {
    const strokes = layers.at(-1)?.name === 'details' ? (layers.pop() as Layer).items : [];
    layers.push({ name: 'details', pen, items: [...magnified, ...strokes] });
  }
  if (main.length > 0) layers.unshift({ name: 'fills', pen, items: main });
  const { picture } = figure.layout;
  const ground = main.length > 0 ? groundLayer(figure, pen) : [];
  if (figure.scene.group !== 'parts') return [...ground, ...layers];
  const [widthMm, heightMm] = [picture.width, picture.height].map((px) => px / pxPerMmOf(picture));
  return [...ground, ...groupByPart(layers, { widthMm, heightMm })];
}

function groundLayer({ scene, style, stage, layout: { picture, views } }: Figure, pen: Pen): Layer[] {
  const strength = groundShadowStrength(scene, style);
  const shapes = views.flatMap((view) =>
    strength > 0 ? groundShadowOf(stage.scene, stage.up, view, picture, strength) : [],
  );
  return shapes.length > 0
    ? [{ name: 'ground', pen, items: shapes.map((shape) => placeItem(shape, 1 / pxPerMmOf(picture))) }]
    : [];
}
