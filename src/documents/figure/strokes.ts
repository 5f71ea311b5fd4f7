import { Object3D } from 'three';
import { objectsById } from '../../lines/part-ids.js';
import type { Drawing, Stroke } from '../../lines/types.js';
import { clipPath, type Region } from '../../page/clip.js';
import { scalePen } from '../../page/items.js';
import { pathOfStroke } from '../../page/paths.js';
import type { Group, Layer, Pen, Shape } from '../../page/types.js';
import { type PenName, resolveLineStyle } from '../../spec/lines.js';
import { once } from '../../spec/once.js';
import { inkOptionsOf } from '../../spec/part.js';
import { inkOn } from '../../stage/pens.js';
import { toRgba } from '../../styles/colors.js';
import { pxPerMmOf } from '../paper.js';
import type { ShownFigure } from './figure.js';
import { Night } from './fills/night.js';
import { insetsOver, uncoveredRegionOf } from './layout/views.js';
import { lineStyleOf } from './looks.js';
import { labelsOf } from './part-labels.js';

/** From the bottom to the top, each with the pen that stands for it. */
const LAYER_PENS = { shading: 'shade', hidden: 'hidden', section: 'hatch', trails: 'trail', visible: 'sharp' } as const;
type LayerName = keyof typeof LAYER_PENS;

/**
 * Gives each stroke its pen, and sorts the strokes into layers and parts without changing their order. `drawings`
 * has one for each of the layout's views. The strokes of details have a last layer to themselves.
 */
export function strokeLayers({ scene, style, stage, layout }: ShownFigure, drawings: Drawing[]): Layer[] {
  const { darkness } = new Night({ scene, style, stage });
  const { picture, views } = layout;
  const mmPerPx = 1 / pxPerMmOf(picture);
  const objects = objectsById(stage.scene);
  const usual = resolveLineStyle(style, scene.parameters, picture);
  const pensOf = once((object: Object3D) => {
    const options = inkOptionsOf(object) || {};
    const lines = options.style || options.parameters ? lineStyleOf(options, scene, style, picture) : usual;
    const pens: Partial<Record<PenName, Pen>> = {};
    return (name: PenName): Pen => {
      if (!pens[name]) {
        const { color, widthPx, dashPx } = inkOn(object, name, lines, darkness);
        pens[name] = scalePen({ name, color, width: widthPx, dash: dashPx }, mmPerPx);
      }
      return pens[name];
    };
  });

  const [main, magnified] = [0, 1].map(
    (): Record<LayerName, Group[]> => ({ shading: [], hidden: [], section: [], trails: [], visible: [] }),
  );
  // Hatching that only a magnified view is fine enough to have is no object of the stage.
  const unknown = new Object3D();
  for (const [index, { parts, strokes }] of drawings.entries()) {
    const view = views[index];
    const labels = labelsOf(stage, parts);
    const groups = view.isDetail ? magnified : main;
    const isWhole =
      view.width === picture.width && view.height === picture.height && insetsOver(view, views).length === 0;
    const inView = uncoveredRegionOf(view, views);
    const region: Region = (x, y) => inView(x / mmPerPx, y / mmPerPx) * mmPerPx;
    for (const stroke of strokes) {
      const { id, name } = parts[stroke.part];
      const pen = pensOf(objects.get(id) ?? unknown)(stroke.hidden ? 'hidden' : stroke.kind);
      if (pen.width === 0) continue;
      const layer = groups[layerOf(stroke)];
      const whole = pathOfStroke(stroke, mmPerPx);
      for (const path of isWhole ? [whole] : clipPath(whole, region, mmPerPx / 2)) {
        if (layer.at(-1)?.label !== name) layer.push({ type: 'group', label: name, items: [] });
        const last = layer[layer.length - 1].items.at(-1) as Shape | undefined;
        // A part's shading is one object for an illustrator, and thousands of elements would be slow to edit.
        if (stroke.kind === 'shade' && last?.pen === pen && last.instance === labels(stroke.part).instance)
          last.paths.push(path);
        else layer[layer.length - 1].items.push({ type: 'shape', paths: [path], pen, ...labels(stroke.part) });
      }
    }
  }

  const color = toRgba(style.parameters.lineColor?.default ?? [0, 0, 0, 1], 'lineColor');
  const kept = Object.entries(LAYER_PENS).filter(([layer]) => layer !== 'shading' || main.shading.length > 0);
  const layers = kept.map(([layer, name]) => {
    const { widthPx, dashPx } = usual.pens[name];
    const pen = scalePen({ name, color, width: widthPx, dash: dashPx }, mmPerPx);
    return { name: layer, pen, items: main[layer as LayerName] };
  });
  const items = Object.values(magnified).flat();
  return items.length > 0 ? [...layers, { ...layers[layers.length - 1], name: 'details', items }] : layers;
}

function layerOf({ hidden, kind }: Stroke): LayerName {
  if (hidden) return 'hidden';
  if (kind === 'shade') return 'shading';
  if (kind === 'hatch') return 'section';
  return kind === 'trail' ? 'trails' : 'visible';
}
