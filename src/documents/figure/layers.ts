import type { Drawing } from '../../lines/types.js';
import type { Group, Layer } from '../../page/types.js';
import { groupByPart } from './by-part.js';
import type { Figure } from './figure.js';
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
  if (figure.scene.group !== 'parts') return layers;
  const { picture } = figure.layout;
  return groupByPart(layers, {
    widthMm: picture.width / pxPerMmOf(picture),
    heightMm: picture.height / pxPerMmOf(picture),
  });
}
