import { readableInk } from '../../spec/color.js';
import type { Style } from '../../spec/effect.js';
import type { Scene } from '../../spec/scene.js';
import { toRgba } from '../../styles/colors.js';

/** A style that is only lines would vanish on a background of their own tone, so there they turn black or white. */
export function withReadableLines(scene: Scene, style: Style): Scene {
  const { background, parameters } = scene;
  const usual = style.parameters.lineColor?.default;
  if (style.shaded || usual === undefined || parameters.lineColor !== undefined) return scene;
  if (!background || background[3] <= 0.5) return scene;
  const own = toRgba(usual, 'lineColor');
  const lineColor = readableInk(own, background);
  return lineColor === own ? scene : { ...scene, parameters: { ...parameters, lineColor } };
}
