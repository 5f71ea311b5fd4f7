import { withReadableLines } from '../../documents/figure/contrast.js';
import type { Look } from '../../documents/web-manual/recording.js';
import { styleOf } from '../../render/looks.js';
import type { Style } from '../../spec/effect.js';
import { widthParameterPx } from '../../spec/lines.js';
import type { Scene } from '../../spec/scene.js';
import { toRgba } from '../../styles/colors.js';
import type { Wishes } from '../protocol.js';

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
  const look = {
    ...given,
    background,
    parameters: lineWidth === undefined ? parameters : { ...parameters, lineWidth },
  };
  return { ...withReadableLines({ ...(look as Scene), models: [] }, style), style };
}
