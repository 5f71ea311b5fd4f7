import { scaleLayer } from '../../../page/items.js';
import type { Layer } from '../../../page/types.js';
import { resolveLineStyle } from '../../../spec/lines.js';
import type { Scene } from '../../../spec/scene.js';
import type { Stage } from '../../../stage/types.js';
import { letteringOf } from '../../lettering.js';
import { pxPerMmOf } from '../../paper.js';
import { type Framer, framed } from '../layout/framer.js';
import type { Layout, LayoutOptions } from '../layout/types.js';
import { Callouts } from './callouts.js';
import { discsOf, insetsOf, placeDetails } from './details.js';
import { surroundOf } from './surround.js';

/** Lays a figure out from the outside in: its text and table, the drawing in what is left, and what points at that. */
export async function annotate(scene: Scene, stage: Stage, framer: Framer, options: LayoutOptions): Promise<Layout> {
  const { style, hasPages = false, isDraft, cache } = options;
  const lettering = await letteringOf(scene, style, options.resolver);
  const callouts = scene.callouts ? new Callouts(scene, stage, lettering, undefined, cache) : undefined;
  const Dimensions = scene.dimensions?.length ? (await import('./dimensions.js')).Dimensions : undefined;
  const dimensions = Dimensions && new Dimensions(scene, stage, lettering, cache);
  const { surround, views, picture, page } = framed(scene, stage, () => {
    const surround = surroundOf(scene, stage, lettering, {
      style,
      hasPages,
      scaleIn: (area) => framer.greatestScale(area, callouts?.roomIn(area)),
      leastScale: framer.leastScale,
    });
    const { area, mostPxPerMm } = surround;
    const room = callouts?.roomIn(area);
    const unplaced = { ...scene, dimensions: scene.dimensions?.map(({ side, offset, shift, ...spec }) => spec) };
    const fitted = Dimensions && scene.camera.steady ? new Dimensions(unplaced, stage, lettering, cache) : dimensions;
    const inner = fitted?.innerOf(area, (own) => {
      const tried = framer.frame(own, room, mostPxPerMm);
      return { ...tried, balloons: isDraft ? undefined : callouts?.place(tried.views[0], area, 0).layer };
    });
    const frame = framer.frame(inner ?? area, room, mostPxPerMm);
    if (scene.camera.steady && !isDraft) callouts?.hold(frame.views[frame.views.length - 1], area);
    return { surround, ...frame };
  });

  const { area, emPx } = surround;
  const insets = insetsOf(scene, surround.insets);
  const view = views[views.length - 1];
  const thinPx = resolveLineStyle(style, scene.parameters, picture).pens.crease.widthPx;
  const placedInsets = insets.filter((_, index) => scene.details?.[index].at).flatMap((own) => discsOf(own, emPx));
  const balloons = isDraft ? undefined : callouts?.place(view, area, thinPx, placedInsets);
  const measured = dimensions?.place(view, picture, thinPx, balloons?.layer);
  const setting = { view, callouts: balloons?.callouts ?? [], insets, emPx, isShaded: style.shaded, cache };
  const details = isDraft || insets.length === 0 ? undefined : placeDetails(scene, stage, lettering, setting);
  const inMm = (layers: Layer[]): Layer[] => layers.map((layer) => scaleLayer(layer, 1 / pxPerMmOf(picture)));
  return {
    picture,
    page,
    views: [...views, ...(details?.views ?? [])],
    area,
    callouts: balloons?.callouts,
    calloutParts: balloons?.parts,
    details: details?.details,
    dimensions: measured?.dimensions,
    annotation: inMm([...[details, measured, balloons].flatMap((placed) => placed?.layer ?? []), ...surround.layers]),
    morePages: surround.morePages.map(inMm),
    warnings: [balloons, measured, details, surround].flatMap((placed) => placed?.warnings ?? []),
  };
}
