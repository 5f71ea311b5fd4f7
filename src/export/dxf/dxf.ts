import type { LengthUnit } from '../../io/model.js';
import { leavesOf } from '../../page/items.js';
import type { Group, Item, Layer, Page, Pen } from '../../page/types.js';
import { packRgb } from '../../spec/color.js';
import { once } from '../../spec/once.js';
import type { Rgba } from '../../spec/parameters.js';
import { dimensionEntity, dimensionStyleOf } from './dimensions.js';
import { DxfDocument, type DxfLinetype, tags } from './document.js';
import { type Entity, entitiesOf, fillEntity, Plane } from './geometry.js';
import { escapeText, partTags, textEntity } from './text.js';

const INSUNITS: Record<LengthUnit, number> = { in: 1, ft: 2, mm: 4, cm: 5, m: 6, um: 13 };

/** The only line weights that DXF allows, in hundredths of a millimetre. */
const LINEWEIGHTS = [5, 9, 13, 15, 18, 20, 25, 30, 35, 40, 50, 53, 60, 70, 80, 90, 100, 106, 120, 140, 158, 200, 211];

/** Lines and text in the model's own space. A DXF has no paper, so the background and images are left out. */
export function writeDxf(page: Page): Uint8Array {
  const { widthMm, heightMm, layers, modelSpace } = page;
  const plane = new Plane(page);
  const leaves = leavesOf(layers);
  const linetypes = new Map<string, DxfLinetype>();
  for (const { pen } of [...layers, ...leaves.filter((item) => item.type === 'shape')]) {
    const name = pen && linetypeOf(pen);
    if (!name || !pen.dash || linetypes.has(name)) continue;
    linetypes.set(name, { name, pattern: pen.dash.map((mm) => plane.length(mm)) });
  }
  const fontPath = leaves.find((item) => item.type === 'text')?.typeface.path;
  const dxf = new DxfDocument({
    units: modelSpace.unit ? INSUNITS[modelSpace.unit] : 0,
    extents: { left: plane.x(0), bottom: plane.y(heightMm), right: plane.x(widthMm), top: plane.y(0) },
    layers: layers.map(({ name, pen }) => ({
      name: name.toUpperCase(),
      lineweight: lineweightOf(pen),
      linetype: linetypeOf(pen),
    })),
    dimensions: dimensionStyleOf(dimensionsIn(layers), plane),
    linetypes: [...linetypes.values()],
    font: fontPath ? escapeText(fontPath.split('/').at(-1) as string) : 'arial.ttf',
  });
  for (const layer of layers) addLayer(dxf, layer, page, plane);
  return new TextEncoder().encode(dxf.toString());
}

function addLayer(dxf: DxfDocument, layer: Layer, { paper }: Page, plane: Plane): void {
  const name = layer.name.toUpperCase();
  // The layer's own colour is left to the reader: black on white, white on black.
  const colorTags = (color: Rgba): string =>
    packRgb(color) === packRgb(layer.pen.color) ? '' : tags([420, packRgb(color)]);
  const penTags = once((pen: Pen): string => {
    const linetype = linetypeOf(pen);
    return `${linetype ? tags([6, linetype]) : ''}${colorTags(pen.color)}${tags([370, lineweightOf(pen)])}`;
  });
  const parts = new Map<string | undefined, string>([[undefined, '']]);
  const add = ([type, body]: Entity, look: string, part?: string): void => {
    if (!parts.has(part)) parts.set(part, partTags(part as string));
    dxf.add(type, name, look, body + parts.get(part));
  };
  const addItems = (items: readonly Item[], outerPart?: string): void => {
    for (const item of items) {
      if (item.type === 'image') continue;
      const { part = outerPart } = item;
      const { dimensions: style } = dxf.setup;
      if (item.type === 'group' && item.dimension && style) {
        const block = dxf.addBlock(() => addItems(item.items));
        add(dimensionEntity(item, item.dimension, block, plane, style), '');
      } else if (item.type === 'group') addItems(item.items, part);
      else if (item.type === 'text') add(textEntity(item, plane), colorTags(item.color), part);
      else if (!item.isBlank) {
        const { paths, pen, fill } = item;
        if (fill && packRgb(fill) !== packRgb(paper)) add(fillEntity(paths, plane), colorTags(fill), part);
        if (!pen) continue;
        for (const path of paths) {
          for (const entity of entitiesOf(path, plane, Boolean(pen.dash))) add(entity, penTags(pen), part);
        }
      }
    }
  };
  addItems(layer.items);
}

const dimensionsIn = (items: readonly (Item | Layer)[]): Group[] =>
  items.flatMap((item) =>
    'dimension' in item && item.dimension ? item : 'items' in item ? dimensionsIn(item.items) : [],
  );

/** LibreCAD knows a line type by its name alone, and draws one that is not AutoCAD's own unbroken. */
function linetypeOf({ name, dash }: Pen): string | undefined {
  if (!dash?.[0]) return undefined;
  return dash.length > 2 ? 'CENTER2' : name.toUpperCase();
}

function lineweightOf({ width }: Pen): number {
  const error = (weight: number): number => Math.abs(weight - 100 * width);
  return LINEWEIGHTS.reduce((best, weight) => (error(weight) < error(best) ? weight : best));
}
