import { readableInk } from '../../spec/color.js';
import type { Style } from '../../spec/effect.js';
import { once } from '../../spec/once.js';
import type { Rgba } from '../../spec/parameters.js';
import type { Scene } from '../../spec/scene.js';
import { toRgba } from '../../styles/colors.js';
import { paperOf } from './looks.js';

/**
 * A style that is only lines would vanish on paper of their own tone, so there they turn black or white. That holds for
 * the figure's style and for a part's own. A colour that the scene gives is kept.
 */
export function withReadableLines(scene: Scene, style: Style): Scene {
  if (scene.parameters.lineColor !== undefined) return scene;
  const paper = paperOf(scene, style);
  const lineColor = scene.background && betterInk(style, paper);
  if (lineColor) return { ...scene, parameters: { ...scene.parameters, lineColor } };

  // As the style's default, it yields to a colour from any of the rules that match the part.
  const onPaper = once((own: Style): Style => {
    const better = betterInk(own, paper);
    return better
      ? { ...own, parameters: { ...own.parameters, lineColor: { ...own.parameters.lineColor, default: better } } }
      : own;
  });
  const readable = <T extends { style?: Style }>(look: T): T =>
    look.style ? { ...look, style: onPaper(look.style) } : look;
  return { ...scene, models: scene.models.map((model) => ({ ...readable(model), parts: model.parts.map(readable) })) };
}

function betterInk({ shaded, parameters }: Style, paper: Rgba): Rgba | undefined {
  const usual = parameters.lineColor?.default;
  if (shaded || usual === undefined) return undefined;
  const own = toRgba(usual, 'lineColor');
  const ink = readableInk(own, paper);
  return ink === own ? undefined : ink;
}
