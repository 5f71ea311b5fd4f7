import type { OrthographicCamera } from 'three';
import { mmPerUnit } from '../../../io/units.js';
import type { Point } from '../../../page/balloons/types.js';
import { scaleLayer } from '../../../page/items.js';
import type { Style } from '../../../spec/effect.js';
import { InkwrightError } from '../../../spec/errors.js';
import { type PictureSize, resolveLineStyle } from '../../../spec/lines.js';
import type { Resolver } from '../../../spec/resolver.js';
import type { Scene } from '../../../spec/scene.js';
import { MARGIN } from '../../../stage/camera/camera.js';
import type { Stage } from '../../../stage/types.js';
import { PAGE_MARGIN_MM, pxPerMmOf, pxPerMmOnPage, requireFit } from './paper.js';
import { sheetViews } from './sheet.js';
import type { FigureView, Layout } from './types.js';
import { perspectiveWithRoom, singleView } from './views.js';

export interface LayoutOptions {
  style: Style;
  /** Reads the scene's `font`. */
  resolver?: Resolver;
}

/** Settles the figure's size on paper, its cameras and its callouts. `scene` has been through `fitToPage`. */
export async function layOutFigure(scene: Scene, stage: Stage, { style, resolver }: LayoutOptions): Promise<Layout> {
  if (scene.scale !== undefined && !scene.sheet && scene.camera.projection === 'perspective') {
    throw new InkwrightError(
      'A perspective view has no scale. Leave out the scale, or use the orthographic projection.',
    );
  }
  const lettering = scene.callouts && (await (await import('./lettering.js')).letteringOf(scene, style, resolver));
  const balloons = lettering ? new (await import('./callouts.js')).Callouts(scene, stage, lettering) : undefined;
  const views = frameViews(scene, stage, balloons?.roomIn(scene.size));
  const layout: Layout = { ...sizeOnPaper(scene, stage, views[0]), views, annotation: [], warnings: [] };
  if (!balloons) return layout;
  const thinPx = resolveLineStyle(style, scene.parameters, layout.picture).pens.crease.widthPx;
  const { callouts, layer, warnings } = balloons.place(views[views.length - 1], scene.size, thinPx);
  return { ...layout, callouts, annotation: [scaleLayer(layer, 1 / pxPerMmOf(layout.picture))], warnings };
}

function frameViews(scene: Scene, stage: Stage, balloonRoom?: Point): FigureView[] {
  const { camera: spec, size, page, scale, sheet } = scene;
  const room = balloonRoom ?? { x: 0, y: 0 };
  const arrange = sheet ? sheetViews : singleView;
  if (page && scale !== undefined) {
    const arrangement = arrange(stage, spec, size, room);
    const pxPerMm = pxPerMmOnPage(scene, page);
    const fullSize = pxPerMm * mmPerUnit(stage.unit);
    requireFit(scale, arrangement.greatestScale(PAGE_MARGIN_MM * pxPerMm) / fullSize, page);
    return arrangement.views(scale * fullSize);
  }
  const isPerspective = spec.projection === 'perspective';
  const isFramedByUser = isPerspective ? spec.position !== undefined : spec.height !== undefined;
  if (!sheet && (!balloonRoom || isFramedByUser)) return [{ camera: stage.camera, x: 0, y: 0, ...size }];
  if (!sheet && isPerspective) return [{ camera: perspectiveWithRoom(stage, spec, size, room), x: 0, y: 0, ...size }];
  const arrangement = arrange(stage, spec, size, room);
  return arrangement.views(arrangement.greatestScale(MARGIN * Math.min(size.width, size.height)));
}

/** With a scale and no page, the page is as large as the picture is at that scale. */
function sizeOnPaper(scene: Scene, stage: Stage, { camera }: FigureView): Pick<Layout, 'picture' | 'page'> {
  const { size, page, scale } = scene;
  const on = (pxPerMm: number): PictureSize => ({ ...size, pxPerMm });
  if (page) return { picture: on(pxPerMmOnPage(scene, page)), page };
  if (scale === undefined) return { picture: size };
  const { top, bottom } = camera as OrthographicCamera;
  const heightMm = (top - bottom) * mmPerUnit(stage.unit) * scale;
  return { picture: on(size.height / heightMm), page: { widthMm: (heightMm * size.width) / size.height, heightMm } };
}
