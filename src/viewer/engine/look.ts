import { withReadableLines } from '../../documents/figure/contrast.js';
import { paperOf } from '../../documents/figure/looks.js';
import type { Look } from '../../documents/web-manual/recording.js';
import { readableInk } from '../../spec/color.js';
import type { Style } from '../../spec/effect.js';
import { widthParameterPx } from '../../spec/lines.js';
import type { Rgba } from '../../spec/parameters.js';
import type { Scene } from '../../spec/scene.js';
import { toRgba } from '../../styles/colors.js';
import { styleOf } from '../../styles/define/define-style.js';
import type { Wishes } from '../protocol.js';

const BLACK: Rgba = [0, 0, 0, 1];

export type StyledLook = Look & { style: Style };

/** In a built-in style, if one is named. That takes those of the scene's parameters that it knows. */
export function withStyle({ style: own, parameters }: Look, name?: string): Pick<StyledLook, 'style' | 'parameters'> {
  const style = styleOf(name ?? own ?? 'technical');
  return {
    style,
    parameters: Object.fromEntries(Object.entries(parameters).filter(([key]) => key in style.parameters)),
  };
}

/** The scene's look with the element's wishes. Its lines have the width that they have at the scene's own size. */
export function lookFor(given: Look, wishes: Wishes): StyledLook {
  const { style, parameters } = withStyle(given, wishes.style);
  const background = wishes.background === undefined ? given.background : toRgba(wishes.background, 'background');
  const lineWidth = widthParameterPx('lineWidth', style, parameters, given.size);
  const ink = readableInk(BLACK, paperOf({ background } as Scene, style));
  // Trails run over the paper, where a thin or a dark one would be lost.
  const lines = lineWidth !== undefined && {
    lineWidth,
    trailWidth: lineWidth,
    ...(style.shaded && ink !== BLACK && { trailColor: ink }),
  };
  const look = { ...given, background, parameters: { ...lines, ...parameters } };
  return { ...withReadableLines({ ...(look as Scene), models: [] }, style), style };
}
