import { type OrthographicCamera, Vector3 } from 'three';
import type { Format } from '../../export/formats.js';
import type { Drawing } from '../../lines/types.js';
import type { Group, Image, Layer, ModelSpace, Page } from '../../page/types.js';
import type { TaskOptions } from '../../spec/resolver.js';
import { pageOn, pxPerMmOf } from '../paper.js';
import { share } from '../share.js';
import type { ShownFigure } from './figure.js';
import { fillsForPage } from './fills/fills.js';
import { figureLayers } from './layers.js';
import { linesForPage } from './lines.js';

/** How much of the progress bar finding the lines takes. */
const LINES_SHARE = 0.6;

/** A frame's strokes and vector fills, each with an entry for each view. A DXF file holds no fills. */
export async function vectorsOf(
  figure: ShownFigure,
  frame: number,
  { format, ...task }: TaskOptions & { format: Format },
): Promise<{ drawings: Drawing[]; fills: Group[][] }> {
  const drawings = await linesForPage(figure, frame, share(task, 0, LINES_SHARE));
  return { drawings, fills: format === 'dxf' ? [] : await fillsForPage(figure, frame, share(task, LINES_SHARE, 1)) };
}

/**
 * One frame of a figure as a display list, and any pages that its table runs on to.
 * `drawings` has one for each of the layout's views. `shading` is the picture
 * with no lines, to lie under the strokes, and `fills` are vectors in its place.
 */
export function pagesOf(figure: ShownFigure, drawings: Drawing[], shading?: Image[], fills?: Group[][]): Page[] {
  const { scene, style, layout } = figure;
  const strokes = figureLayers(figure, drawings, fills);
  const { pen } = strokes.findLast(({ name }) => ['visible', 'parts'].includes(name)) as Layer;
  const layers: Layer[] = [...strokes];
  for (const layer of layout.annotation) {
    const same = layers.find(({ name }) => name === layer.name);
    if (same) same.items = same.items.concat(layer.items);
    else layers.push(layer);
  }
  if (!layout.callouts) layers.push({ name: 'callouts', pen, items: [] });
  if (shading) layers.unshift({ name: 'shading', pen, items: shading });
  const paper = {
    scene: { ...scene, size: layout.picture, page: layout.page },
    style,
    pxPerMm: pxPerMmOf(layout.picture),
  };
  const common = { name: scene.name, modelSpace: modelSpaceOf(figure) };
  const first = pageOn(paper, { ...common, bookmark: scene.title?.trim(), layers });
  if (shading) first.background = [0, 0, 0, 0];
  return [first, ...layout.morePages.map((more) => pageOn(paper, { ...common, layers: more }))];
}

/** In an orthographic view the model's origin is the drawing's. A perspective one is true to size at the model's middle. */
function modelSpaceOf({ stage, layout: { picture, views } }: ShownFigure): ModelSpace {
  const [widthMm, heightMm] = [picture.width, picture.height].map((px) => px / pxPerMmOf(picture));
  const [{ camera }] = views;
  const unitsPerMm = 2 / (camera.projectionMatrix.elements[5] * heightMm);
  if ((camera as OrthographicCamera).isOrthographicCamera) {
    const { x, y } = new Vector3().project(camera);
    return { x: ((1 + x) * widthMm) / 2, y: ((1 - y) * heightMm) / 2, unitsPerMm, unit: stage.unit };
  }
  const depth = Math.abs(stage.bounds.getCenter(new Vector3()).applyMatrix4(camera.matrixWorldInverse).z) || 1;
  return { x: 0, y: heightMm, unitsPerMm: unitsPerMm * depth };
}
