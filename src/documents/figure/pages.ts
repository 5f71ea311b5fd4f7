import { type OrthographicCamera, Vector3 } from 'three';
import type { Drawing } from '../../lines/types.js';
import type { Group, Image, Layer, ModelSpace, Page } from '../../page/types.js';
import type { ShownFigure } from './figure.js';
import { figureLayers } from './layers.js';
import { pxPerMmOf } from './layout/paper.js';
import { paperOf } from './looks.js';

/**
 * One frame of a figure as a display list, and any pages that its table runs on to.
 * `drawings` has one for each of the layout's views. `shading` is the picture
 * with no lines, to lie under the strokes, and `fills` are vectors in its place.
 */
export function pagesOf(figure: ShownFigure, drawings: Drawing[], shading?: Image[], fills?: Group[][]): Page[] {
  const { scene, style, layout } = figure;
  const picture = { ...layout.picture, pxPerMm: pxPerMmOf(layout.picture) };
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
  const background = scene.background ?? style.background;
  const page: Page = {
    name: scene.name,
    bookmark: scene.title?.trim(),
    ...(layout.page ?? { widthMm: picture.width / picture.pxPerMm, heightMm: picture.height / picture.pxPerMm }),
    picture,
    isPaper: layout.page !== undefined,
    background: shading ? [0, 0, 0, 0] : background,
    paper: paperOf(scene, style),
    layers,
    modelSpace: modelSpaceOf(figure),
  };
  return [page, ...layout.morePages.map((more) => ({ ...page, bookmark: undefined, background, layers: more }))];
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
