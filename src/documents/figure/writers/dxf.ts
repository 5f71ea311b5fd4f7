import { type OrthographicCamera, Vector3 } from 'three';
import type { LengthUnit } from '../../../io/model.js';
import { packRgb } from '../../../spec/color.js';
import { CSS_PX_PER_MM, type PenName, resolveLineStyle } from '../../../spec/lines.js';
import { toRgba } from '../../../styles/colors.js';
import { type Ink, type InkedStroke, inkStrokes, LAYER_NAMES, type LayerName } from '../artwork.js';
import type { Callouts, VectorFigure } from '../layout-types.js';
import { APPLICATION, DxfDocument, type DxfLayer, type Tags, tags } from './dxf-document.js';
import { capHeightEm, singleLine } from './text.js';

const INSUNITS: Record<LengthUnit, number> = { in: 1, ft: 2, mm: 4, cm: 5, m: 6, um: 13 };

/** The only line weights that DXF allows, in hundredths of a millimetre. */
const LINEWEIGHTS = [5, 9, 13, 15, 18, 20, 25, 30, 35, 40, 50, 53, 60, 70, 80, 90, 100, 106, 120, 140, 158, 200, 211];

const LAYER_PENS: Record<LayerName, PenName> = {
  visible: 'sharp',
  hidden: 'hidden',
  section: 'hatch',
  trails: 'trail',
};
const CALLOUTS = 'CALLOUTS';

/** Polyline flags. With the second, dashes run on around corners instead of starting again at each point. */
const CLOSED = 1;
const CONTINUOUS_DASHES = 128;

/** An extended-data string holds 255 bytes. */
const NAME_BYTES = 255;

/** Pixels of the picture to drawing units, with y upward. */
interface Plane {
  x(px: number): number;
  y(px: number): number;
  length(px: number): number;
  lineweight(px: number): number;
}

export function writeDxf(figure: VectorFigure): Uint8Array {
  const { scene, style, stage, layout } = figure;
  const { picture, views, callouts } = layout;
  const plane = drawingPlane(figure);
  const { pens } = resolveLineStyle(style, scene.parameters, picture);
  const layers = LAYER_NAMES.map((name): DxfLayer => {
    const { widthPx, dashPx } = pens[LAYER_PENS[name]];
    const dashes = dashPx?.[0] ? ([plane.length(dashPx[0]), plane.length(dashPx[1])] as const) : undefined;
    return { name: name.toUpperCase(), lineweight: plane.lineweight(widthPx), dashes };
  });
  layers.push({ name: CALLOUTS, lineweight: plane.lineweight(callouts?.lineWidthPx ?? pens.sharp.widthPx) });
  const isTrueToScale = (views[0].camera as OrthographicCamera).isOrthographicCamera;
  const dxf = new DxfDocument({
    units: isTrueToScale && stage.unit ? INSUNITS[stage.unit] : 0,
    extents: { left: plane.x(0), bottom: plane.y(picture.height), right: plane.x(picture.width), top: plane.y(0) },
    layers,
    font: scene.font ? escapeText(scene.font.split('/').at(-1) as string) : 'arial.ttf',
  });

  // A DXF has no paper, so the style's own line colour is left to the layer: black on white, white on black.
  const styleColor = style.parameters.lineColor?.default;
  const layerRgb = styleColor === undefined ? undefined : packRgb(toRgba(styleColor, 'lineColor'));
  const strokes = inkStrokes(figure);
  for (const [index, name] of LAYER_NAMES.entries()) addStrokes(dxf, layers[index], strokes[name], plane, layerRgb);
  if (callouts) addCallouts(dxf, callouts, plane);
  return new TextEncoder().encode(dxf.toString());
}

/** In an orthographic view the model's origin is the drawing's. A perspective one is true to size at the model's middle. */
function drawingPlane({ stage, layout }: VectorFigure): Plane {
  const { width, height, pxPerMm = CSS_PX_PER_MM } = layout.picture;
  const { camera } = layout.views[0];
  const isOrthographic = (camera as OrthographicCamera).isOrthographicCamera;
  const origin = isOrthographic ? new Vector3() : stage.bounds.getCenter(new Vector3());
  const depth = isOrthographic ? 1 : Math.abs(origin.clone().applyMatrix4(camera.matrixWorldInverse).z) || 1;
  const unitsPerPx = (2 * depth) / (camera.projectionMatrix.elements[5] * height);
  const ndc = isOrthographic ? origin.project(camera) : { x: -1, y: -1 };
  const [originX, originY] = [((1 + ndc.x) * width) / 2, ((1 - ndc.y) * height) / 2];
  const stepsPerUnit = 10 ** Math.ceil(5 - Math.log10(unitsPerPx));
  const length = (px: number): number => Math.round(px * unitsPerPx * stepsPerUnit) / stepsPerUnit;
  return {
    length,
    x: (px) => length(px - originX),
    y: (px) => length(originY - px),
    lineweight(px) {
      const error = (weight: number): number => Math.abs(weight - (100 * px) / pxPerMm);
      return LINEWEIGHTS.reduce((best, weight) => (error(weight) < error(best) ? weight : best));
    },
  };
}

function addStrokes(dxf: DxfDocument, layer: DxfLayer, strokes: InkedStroke[], plane: Plane, layerRgb?: number): void {
  const inkTags = new Map<Ink, { look: string; part: string }>();
  for (const { points, closed, ink } of strokes) {
    let own = inkTags.get(ink);
    if (!own) {
      const rgb = packRgb(ink.color);
      const look = tags(layer.dashes ? [6, layer.name] : [], rgb === layerRgb ? [] : [420, rgb], [
        370,
        plane.lineweight(ink.widthPx),
      ]);
      own = { look, part: partTags(ink.part) };
      inkTags.set(ink, own);
    }
    if (points.length === 4) {
      dxf.add('LINE', layer.name, own.look, lineTags(plane, points[0], points[1], points[2], points[3]) + own.part);
      continue;
    }
    const flags = (closed ? CLOSED : 0) | (layer.dashes ? CONTINUOUS_DASHES : 0);
    let body = `100\nAcDbPolyline\n90\n${points.length / 2}\n70\n${flags}\n`;
    for (let i = 0; i < points.length; i += 2) body += `10\n${plane.x(points[i])}\n20\n${plane.y(points[i + 1])}\n`;
    dxf.add('LWPOLYLINE', layer.name, own.look, body + own.part);
  }
}

function lineTags(plane: Plane, x0: number, y0: number, x1: number, y1: number): string {
  return `100\nAcDbLine\n10\n${plane.x(x0)}\n20\n${plane.y(y0)}\n30\n0\n11\n${plane.x(x1)}\n21\n${plane.y(y1)}\n31\n0\n`;
}

function addCallouts(dxf: DxfDocument, { items, typeface, fontSizePx, dotRadiusPx }: Callouts, plane: Plane): void {
  const textHeight = plane.length(fontSizePx * capHeightEm(typeface));
  /** A polyline's point; a bulge of 1 makes the piece that follows a half circle. */
  const vertex = (x: number, y: number, bulge: number): Tags => [10, plane.x(x), 20, plane.y(y), 42, bulge];
  const loop = (count: number): Tags => [100, 'AcDbPolyline', 90, count, 70, CLOSED];
  for (const { text, part, x, y, radius, stretch, from, to, textWidthPx, baselineY } of items) {
    const add = (type: string, body: string): void => dxf.add(type, CALLOUTS, '', body + partTags(part));
    add('LINE', lineTags(plane, from.x, from.y, to.x, to.y));
    // A ring as wide as its own diameter is DXF's filled dot.
    const dotEnds = [-0.5, 0.5].map((side) => vertex(to.x + side * dotRadiusPx, to.y, 1));
    add('LWPOLYLINE', tags(loop(2), [43, plane.length(dotRadiusPx)], ...dotEnds));
    if (stretch === 0) {
      add('CIRCLE', tags([100, 'AcDbCircle', 10, plane.x(x), 20, plane.y(y), 30, 0, 40, plane.length(radius)]));
    } else {
      const [left, right, top, bottom] = [x - stretch, x + stretch, y - radius, y + radius];
      const corners = [vertex(left, bottom, 0), vertex(right, bottom, 1), vertex(right, top, 0), vertex(left, top, 1)];
      add('LWPOLYLINE', tags(loop(4), ...corners));
    }
    const start = [10, plane.x(x - textWidthPx / 2), 20, plane.y(baselineY), 30, 0];
    const centred = [72, 1, 11, plane.x(x), 21, plane.y(baselineY), 31, 0];
    add('TEXT', tags([100, 'AcDbText'], start, [40, textHeight, 1, escapeText(text)], centred, [100, 'AcDbText']));
  }
}

function partTags(name: string): string {
  const text = singleLine(name);
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(NAME_BYTES));
  return tags([1001, APPLICATION, 1000, text.slice(0, read)]);
}

/**
 * In TEXT, `^` starts a control character, `%%` a symbol, `%<` a field and `\U+` a code point. Readers agree on an
 * escape for the first alone, so the others are broken up by a joiner that has no width.
 */
function escapeText(text: string): string {
  return singleLine(text)
    .replaceAll('^', '^ ')
    .replace(/%(?=[%<])|\\(?=[UM]\+)/gi, '$&\u200c');
}
