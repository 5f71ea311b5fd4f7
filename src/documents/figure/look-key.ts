import { contentKeyOf, viewKeyOf } from './content-key.js';
import type { ShownFigure } from './figure.js';
import { hasPlainSmallParts, looksOf } from './looks.js';

/** What the surfaces of a posed figure look like, under its annotation. */
export function lookKeyOf({ scene, style, stage }: Pick<ShownFigure, 'scene' | 'style' | 'stage'>): unknown[] {
  const { name, title, caption, font, callouts, partsTable, dimensions, details, ...settings } = scene;
  const { camera, models, items, manual, drawing, figures, ...rest } = settings;
  // The stage has given each part what its rules say. Their styles also bear on the figure as a whole.
  const looks = looksOf(scene).flatMap(({ style, parameters, material, distortion }) =>
    (style ?? parameters ?? material ?? distortion) ? { style, parameters, material, distortion } : [],
  );
  return [contentKeyOf(stage.scene, true), rest, looks, style, stage.up, stage.bounds];
}

/** What the painter makes of a posed figure, without its annotation. */
export function pixelsKeyOf(figure: ShownFigure): unknown[] {
  const { views, picture } = figure.layout;
  return ['pixels', lookKeyOf(figure), views.map(viewKeyOf), picture, hasPlainSmallParts(figure.scene)];
}
