import type { Style } from '../../spec/effect.js';
import { type LineStyle, type PictureSize, resolveLineStyle } from '../../spec/lines.js';
import { byPrecedence, type Rgba } from '../../spec/parameters.js';
import type { InkOptions } from '../../spec/part.js';
import type { ModelPlacement, PartRule, Scene } from '../../spec/scene.js';
import { STYLES } from '../../styles/index.js';

/** All in a scene that may give parts a look of their own. */
export const looksOf = ({ models }: Scene): (ModelPlacement | PartRule)[] =>
  models.flatMap((model) => [model, ...model.parts]);

export const ownStyleOf = ({ style }: InkOptions): Style | undefined =>
  typeof style === 'string' ? STYLES[style] : style;

/** A part may have a style, or parameters, of its own. */
export function lineStyleOf(options: InkOptions, scene: Scene, style: Style, picture: PictureSize): LineStyle {
  return resolveLineStyle(ownStyleOf(options) ?? style, byPrecedence(options.parameters, scene.parameters), picture);
}

/** Where parts are pointed at or put together, the reader must be able to tell one small part from another. */
export const hasPlainSmallParts = ({ callouts, manual, drawing }: Scene): boolean => !(callouts || manual || drawing);

/** The colour that the figure is read against: its background, or the style's where that is mostly clear. */
export function paperOf({ background }: Scene, style: Style): Rgba {
  const [red, green, blue] = background && background[3] > 0.5 ? background : style.background;
  return [red, green, blue, 1];
}
