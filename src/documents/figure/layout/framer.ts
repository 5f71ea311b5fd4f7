import type { OrthographicCamera, Vector2Like } from 'three';
import { mmPerUnit } from '../../../io/units.js';
import type { Rectangle } from '../../../page/types.js';
import type { Scene } from '../../../spec/scene.js';
import { fitDepthRange, MARGIN } from '../../../stage/camera/camera.js';
import type { Stage } from '../../../stage/types.js';
import { PAGE_MARGIN_MM, pxPerMmOnPage, requireFit } from '../../paper.js';
import { sheetViews } from './sheet.js';
import type { FigureView, Layout } from './types.js';
import { type Arrangement, perspectiveWithRoom, reframe, singleView } from './views.js';

const NO_ROOM = { x: 0, y: 0 };

/** Frames a figure's drawing in an area of its picture. `room` is what balloons need at its sides, if there are any. */
export class Framer {
  /** In pixels to a unit of the model: the scale that is asked for on a page, or else 0. */
  readonly leastScale: number;
  #measured?: Arrangement;

  constructor(
    private readonly scene: Scene,
    private readonly stage: Stage,
  ) {
    const { page, scale } = scene;
    this.leastScale = page && scale ? scale * pxPerMmOnPage(scene, page) * mmPerUnit(stage.unit) : 0;
  }

  get #arrangement(): Arrangement {
    const { sheet, camera, size } = this.scene;
    this.#measured ??= (sheet ? sheetViews : singleView)(this.stage, camera, size);
    return this.#measured;
  }

  greatestScale(area: Rectangle, room: Vector2Like = NO_ROOM): number {
    const { page } = this.scene;
    const gapPx =
      page && this.leastScale
        ? PAGE_MARGIN_MM * pxPerMmOnPage(this.scene, page)
        : MARGIN * Math.min(area.width, area.height);
    return this.#arrangement.greatestScale(area, room, gapPx);
  }

  /**
   * With a scale and no page, the page is as large as the picture is at that scale. `mostPxPerMm` then leaves paper
   * around a small drawing, so that text of a size in pixels can be read.
   */
  frame(
    area: Rectangle,
    room?: Vector2Like,
    mostPxPerMm: number = Infinity,
  ): Pick<Layout, 'views' | 'picture' | 'page'> {
    const { size, page, scale } = this.scene;
    const views = this.#viewsIn(area, room, mostPxPerMm);
    if (page) return { views, picture: { ...size, pxPerMm: pxPerMmOnPage(this.scene, page) }, page };
    if (scale === undefined) return { views, picture: size };
    const { top, bottom } = views[0].camera as OrthographicCamera;
    const heightMm = (top - bottom) * mmPerUnit(this.stage.unit) * scale;
    const widthMm = (heightMm * size.width) / size.height;
    return { views, picture: { ...size, pxPerMm: size.height / heightMm }, page: { widthMm, heightMm } };
  }

  #viewsIn(area: Rectangle, room: Vector2Like | undefined, mostPxPerMm: number): FigureView[] {
    const { stage, leastScale } = this;
    const { camera: spec, size, page, scale, sheet } = this.scene;
    if (page && scale) {
      requireFit(scale, (scale * this.greatestScale(area, room)) / leastScale, page);
      return this.#arrangement.views(area, room ?? NO_ROOM, leastScale);
    }
    const isPerspective = spec.projection === 'perspective';
    const isFramedByUser = isPerspective ? spec.position !== undefined : spec.height !== undefined;
    const makesRoom = room && !isFramedByUser;
    const mostScale = scale ? scale * mmPerUnit(stage.unit) * mostPxPerMm : Infinity;
    if (sheet || (!isPerspective && !isFramedByUser && (room || mostScale < Infinity))) {
      return this.#arrangement.views(area, room ?? NO_ROOM, Math.min(this.greatestScale(area, room), mostScale));
    }
    const isWhole = area.width === size.width && area.height === size.height;
    if (isWhole && !makesRoom && !spec.steady) return [{ camera: stage.camera, ...area }];
    const camera = makesRoom ? perspectiveWithRoom(stage, spec, area, room) : stage.frame(spec, area);
    return [{ camera: isWhole ? camera : reframe(camera, area, size), ...area }];
  }
}

/** What `frame` gives. For a steady camera, it is called as if the author had placed no part and no balloon. */
export function framed<T extends Pick<Layout, 'views'>>({ camera: spec }: Scene, stage: Stage, frame: () => T): T {
  if (!spec.steady) return frame();
  const result = stage.withoutPlacings(frame);
  for (const { camera } of result.views) fitDepthRange(camera, stage.depthBounds, spec);
  return result;
}
