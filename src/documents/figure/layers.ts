import type { Drawing } from '../../lines/types.js';
import { placeItem } from '../../page/items.js';
import { circle } from '../../page/paths.js';
import type { Group, Item, Layer, Pen } from '../../page/types.js';
import { pxPerMmOf } from '../paper.js';
import { groupByPart } from './by-part.js';
import type { ShownFigure } from './figure.js';
import { groundShadowOf, groundShadowStrength } from './ground/shadow.js';
import type { FigureView } from './layout/types.js';
import { insetsOver } from './layout/views.js';
import { paperOf } from './looks.js';
import { strokeLayers } from './strokes.js';

/** A figure's fills and strokes, from the bottom to the top. Both have an entry for each view, if any. */
export function figureLayers(figure: ShownFigure, drawings: Drawing[], fills: Group[][] = []): Layer[] {
  const layers = strokeLayers(figure, drawings);
  const { pen } = layers[layers.length - 1];
  const { views, picture } = figure.layout;
  const blankUnder = (view: FigureView): Item[] => {
    if (!views.some((other) => insetsOver(other, views).includes(view))) return [];
    const [x, y, radius] = [view.x, view.y, view.width / 2].map((px) => px / pxPerMmOf(picture));
    const fill = paperOf(figure.scene, figure.style);
    return [{ type: 'shape', paths: [circle(x + radius, y + radius, radius)], fill, isBlank: true }];
  };
  const hasFills = fills.some((own) => own.length > 0);
  const fillsOf = (isDetail: boolean): Item[] =>
    views.flatMap((view, at) =>
      hasFills && Boolean(view.isDetail) === isDetail ? [...blankUnder(view), ...fills[at]] : [],
    );
  const [main, magnified] = [fillsOf(false), fillsOf(true)];
  if (magnified.length > 0) {
    const strokes = layers.at(-1)?.name === 'details' ? (layers.pop() as Layer).items : [];
    layers.push({ name: 'details', pen, items: [...magnified, ...strokes] });
  }
  if (main.length > 0) layers.unshift({ name: 'fills', pen, items: main });
  const ground = main.length > 0 ? groundLayer(figure, pen) : [];
  if (figure.scene.group !== 'parts') return [...ground, ...layers];
  const [widthMm, heightMm] = [picture.width, picture.height].map((px) => px / pxPerMmOf(picture));
  return [...ground, ...groupByPart(layers, { widthMm, heightMm })];
}

function groundLayer({ scene, style, stage, layout: { picture, views } }: ShownFigure, pen: Pen): Layer[] {
  const strength = groundShadowStrength(scene, style);
  const shapes = views.flatMap((view) =>
    strength > 0 ? groundShadowOf(stage.scene, stage.up, view, picture, strength) : [],
  );
  return shapes.length > 0
    ? [{ name: 'ground', pen, items: shapes.map((shape) => placeItem(shape, 1 / pxPerMmOf(picture))) }]
    : [];
}
